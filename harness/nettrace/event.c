#include "nettrace/event.h"

#include <stdlib.h>
#include <string.h>

bool nettrace_guid_is_zero(const struct nettrace_guid *guid)
{
    static const struct nettrace_guid zero;
    return memcmp(guid, &zero, sizeof zero) == 0;
}

void nettrace_guid_format(const struct nettrace_guid *guid, char text[NETTRACE_GUID_TEXT_SIZE])
{
    static const uint8_t order[] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < sizeof order; i++) {
        if (i == 4 || i == 6 || i == 8 || i == 10)
            *text++ = '-';
        *text++ = digits[guid->bytes[order[i]] >> 4];
        *text++ = digits[guid->bytes[order[i]] & 15];
    }
    *text = '\0';
}

// Of two members with one value, the first names it.
static int compare_members(const void *left_item, const void *right_item)
{
    const struct nettrace_enum_member *left =
        *(const struct nettrace_enum_member *const *)left_item;
    const struct nettrace_enum_member *right =
        *(const struct nettrace_enum_member *const *)right_item;
    if (left->value != right->value)
        return left->value < right->value ? -1 : 1;
    return (left > right) - (left < right);
}

bool nettrace_enum_index(struct nettrace_enum *names, struct arena *arena)
{
    enum {
        MOST_WITHOUT_INDEX = 32
    };
    if (names->member_count <= MOST_WITHOUT_INDEX)
        return true;
    names->by_value = arena_allocate(arena, names->member_count, sizeof(void *));
    if (!names->by_value)
        return false;
    for (size_t i = 0; i < names->member_count; i++)
        names->by_value[i] = &names->members[i];
    qsort(names->by_value, names->member_count, sizeof(void *), compare_members);
    return true;
}

static const char *find_in_index(const struct nettrace_enum *names, uint64_t value)
{
    size_t low = 0, high = names->member_count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (names->by_value[middle]->value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return names->by_value[low]->value == value ? names->by_value[low]->name : NULL;
}

const char *nettrace_enum_name(const struct nettrace_enum *names, uint64_t value)
{
    if (names && names->by_value)
        return find_in_index(names, value);
    for (size_t i = 0; names && i < names->member_count; i++) {
        if (names->members[i].value == value)
            return names->members[i].name;
    }
    return NULL;
}

bool nettrace_enum_value(const struct nettrace_enum *names, const char *name, uint64_t *value)
{
    for (size_t i = 0; names && i < names->member_count; i++) {
        if (strcmp(names->members[i].name, name) == 0) {
            *value = names->members[i].value;
            return true;
        }
    }
    return false;
}

static bool is_same(const char *string, const char *name, size_t length)
{
    return string && strncmp(string, name, length) == 0 && string[length] == '\0';
}

bool nettrace_field_is_called(const struct nettrace_field *field, const char *name, size_t length)
{
    return is_same(field->name, name, length) || is_same(field->former_name, name, length);
}

const struct nettrace_field *nettrace_field_member(const struct nettrace_field *object,
                                                   const char *name)
{
    for (size_t i = 0; i < object->member_count; i++) {
        if (nettrace_field_is_called(&object->members[i], name, strlen(name)))
            return &object->members[i];
    }
    return NULL;
}
