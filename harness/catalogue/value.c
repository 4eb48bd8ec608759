#include "catalogue/payload.h"

#include "base/array.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const struct nettrace_value *child_named(const struct nettrace_value *value,
                                                const char *name, size_t length)
{
    if (value->kind == NETTRACE_ARRAY) {
        char *end;
        unsigned long long index = strtoull(name, &end, 10);
        bool is_index = name[0] >= '0' && name[0] <= '9' && end == name + length;
        return is_index && index < value->children.count ? &value->children.items[index] : NULL;
    }
    for (size_t i = 0; value->kind == NETTRACE_OBJECT && i < value->children.count; i++) {
        const struct nettrace_value *child = &value->children.items[i];
        if (nettrace_field_is_called(child->field, name, length))
            return child;
    }
    return NULL;
}

const struct nettrace_value *nettrace_value_find(const struct nettrace_value *value,
                                                 const char *path)
{
    while (value && *path) {
        size_t length = strcspn(path, ".[]");
        if (length > 0)
            value = child_named(value, path, length);
        path += length > 0 ? length : 1;
    }
    return value;
}

const char *nettrace_value_enum_name(const struct nettrace_value *value)
{
    if (value->kind != NETTRACE_UNSIGNED && value->kind != NETTRACE_SIGNED)
        return NULL;
    return nettrace_enum_name(value->field->names, value->number);
}

size_t nettrace_value_format_real(const struct nettrace_value *value,
                                  char text[NETTRACE_REAL_TEXT_SIZE])
{
    bool is_single = value->field->size == sizeof(float);
    int length = 0;
    for (int digits = is_single ? 6 : 15; digits <= 17; digits++) {
        length = snprintf(text, NETTRACE_REAL_TEXT_SIZE, "%.*g", digits, value->real);
        if ((is_single ? strtof(text, NULL) : strtod(text, NULL)) == value->real)
            break;
    }
    return (size_t)length;
}

static void format_hex(uint64_t number, struct text *text)
{
    text_append(text, "0x");
    text_append_number(text, number, 16);
}

static void format_flags(const struct nettrace_enum *names, uint64_t bits, struct text *text)
{
    const char *separator = "";
    FOR_EACH(const struct nettrace_enum_member, member, names->members, names->member_count) {
        if (member->value != 0 && (bits & member->value) == member->value) {
            text_append(text, separator);
            text_append_safely(text, member->name);
            bits &= ~member->value;
            separator = "|";
        }
    }
    if (bits != 0) {
        text_append(text, separator);
        format_hex(bits, text);
    }
}

static void format_integer(const struct nettrace_value *value, struct text *text)
{
    const struct nettrace_enum *names = value->field->names;
    const char *name = nettrace_value_enum_name(value);
    if (name)
        text_append_safely(text, name);
    else if (names && names->is_flags && value->number != 0)
        format_flags(names, value->number, text);
    else if (value->kind == NETTRACE_POINTER || value->field->role == NETTRACE_ROLE_ADDRESS)
        format_hex(value->number, text);
    else if (value->kind == NETTRACE_SIGNED && value->signed_number < 0)
        text_format(text, "%" PRId64, value->signed_number);
    else
        text_append_number(text, value->number, 10);
}

static void format_children(const struct nettrace_value *value, struct text *text)
{
    bool is_object = value->kind == NETTRACE_OBJECT;
    text_append_char(text, is_object ? '{' : '[');
    for (size_t i = 0; i < value->children.count; i++) {
        const struct nettrace_value *child = &value->children.items[i];
        if (i > 0)
            text_append(text, ", ");
        if (is_object) {
            text_append_safely(text, child->field->name);
            text_append_char(text, '=');
        }
        nettrace_value_format(child, text);
    }
    text_append_char(text, is_object ? '}' : ']');
}

void nettrace_value_format(const struct nettrace_value *value, struct text *text)
{
    char buffer[NETTRACE_GUID_TEXT_SIZE + NETTRACE_REAL_TEXT_SIZE];
    switch (value->kind) {
    case NETTRACE_REAL:
        text_append_bytes(text, buffer, nettrace_value_format_real(value, buffer));
        break;
    case NETTRACE_BOOL:
        text_append(text, value->number ? "true" : "false");
        break;
    case NETTRACE_STRING:
        text_append_quoted(text, value->string.bytes, value->string.length);
        break;
    case NETTRACE_GUID:
        nettrace_guid_format(&value->guid, buffer);
        text_append(text, buffer);
        break;
    case NETTRACE_ARRAY:
    case NETTRACE_OBJECT:
        format_children(value, text);
        break;
    default:
        format_integer(value, text);
    }
}
