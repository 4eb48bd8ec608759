// Templates (payload layouts), and the maps and strings that they and events refer to.
#include "base/number.h"
#include "base/suggest.h"
#include "manifest/scope.h"
#include "nettrace/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FIELDS = 256, // in one template or struct; ETW itself allows 128
    MOST_INSERTIONS = 256,
};

static const struct {
    const char *name;
    enum nettrace_encoding encoding;
    uint8_t size;
} types[] = {
    {"win:Int8", NETTRACE_AS_SIGNED, 1},        {"win:UInt8", NETTRACE_AS_UNSIGNED, 1},
    {"win:Int16", NETTRACE_AS_SIGNED, 2},       {"win:UInt16", NETTRACE_AS_UNSIGNED, 2},
    {"win:Int32", NETTRACE_AS_SIGNED, 4},       {"win:UInt32", NETTRACE_AS_UNSIGNED, 4},
    {"win:Int64", NETTRACE_AS_SIGNED, 8},       {"win:UInt64", NETTRACE_AS_UNSIGNED, 8},
    {"win:HexInt32", NETTRACE_AS_UNSIGNED, 4},  {"win:HexInt64", NETTRACE_AS_UNSIGNED, 8},
    {"win:Float", NETTRACE_AS_REAL, 4},         {"win:Double", NETTRACE_AS_REAL, 8},
    {"win:Boolean", NETTRACE_AS_BOOL, 4},       {"win:Binary", NETTRACE_AS_UNSIGNED, 1},
    {"win:Pointer", NETTRACE_AS_POINTER, 0},    {"win:GUID", NETTRACE_AS_GUID, 16},
    {"win:AnsiString", NETTRACE_AS_STRING, 1},  {"win:UnicodeString", NETTRACE_AS_STRING, 2},
    {"win:FILETIME", NETTRACE_AS_FILE_TIME, 8},
};

// In a message, the word before "=%N" or ": %N".
static const char *label_before(struct arena *arena, const char *text, const char *percent)
{
    const char *end = percent;
    while (end > text && end[-1] == ' ')
        end--;
    if (end == text || (end[-1] != '=' && end[-1] != ':'))
        return "";
    const char *start = --end;
    while (start > text && (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
        start--;
    // %n, %t and the like stand for white space.
    if (start > text && start < end && start[-1] == '%')
        start++;
    return arena_copy(arena, start, (size_t)(end - start));
}

// Appends to the list whose end is `*list_end`. With no `label`, each takes the word before it.
static bool find_insertions(struct scope *scope, const char *text, const char *label,
                            unsigned long line, const struct manifest_insertion ***list_end)
{
    size_t count = 0;
    for (const char *at = text; (at = strchr(at, '%')) && at[1] && count < MOST_INSERTIONS;
         at += 2) {
        if (!isdigit((unsigned char)at[1]))
            continue;
        struct manifest_insertion *insertion = arena_allocate(scope->arena, 1, sizeof *insertion);
        const char *shown = label ? label : label_before(scope->arena, text, at);
        if (!insertion || !shown)
            return FAIL_MEMORY(scope->error);
        unsigned long long number = strtoull(at + 1, NULL, 10);
        *insertion = (struct manifest_insertion){
            shown, number > UINT32_MAX ? UINT32_MAX : (uint32_t)number, !label, line, NULL};
        **list_end = insertion;
        *list_end = &insertion->next;
        count++;
    }
    return true;
}

bool template_read_string(struct scope *scope, const struct xml_element *element)
{
    const char *id;
    struct message message = {0};
    const struct manifest_insertion **list_end = &message.insertions;
    if (!scope_text(scope, element, "id", &id) ||
        !scope_text(scope, element, "value", &message.text))
        return false;
    if (!find_insertions(scope, message.text, NULL, element->line, &list_end))
        return false;
    return scope_add(scope, &scope->strings, id,
                     arena_copy_item(scope->arena, &message, sizeof message));
}

bool template_read_map(struct scope *scope, const struct xml_element *element)
{
    struct nettrace_enum_member *members =
        arena_allocate(scope->arena, element->child_count, sizeof *members);
    if (!members)
        return FAIL_MEMORY(scope->error);
    struct nettrace_enum names = {.is_flags = element->name[0] == 'b', .members = members};
    if (!scope_text(scope, element, "name", &names.name))
        return false;
    for (const struct xml_element *child = element->first_child; child; child = child->next) {
        const struct message *message = scope_message(scope, child);
        if (!scope_number(scope, child, "value", UINT64_MAX, &members[names.member_count].value))
            return false;
        if (message)
            members[names.member_count++].name = message->text;
    }
    if (!nettrace_enum_index(&names, scope->arena))
        return FAIL_MEMORY(scope->error);
    return scope_add(scope, &scope->maps, names.name,
                     arena_copy_item(scope->arena, &names, sizeof names));
}

static bool read_scalar(struct scope *scope, const struct xml_element *element,
                        struct nettrace_field *field)
{
    const char *type;
    if (!scope_text(scope, element, "inType", &type))
        return false;
    struct suggestion suggestion = {.typed = type};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        suggestion_offer(&suggestion, types[i].name);
        if (strcmp(types[i].name, type) != 0)
            continue;
        field->encoding = types[i].encoding;
        field->size = types[i].size;
        field->names = map_find_pointer(&scope->maps, xml_attribute(element, "map"));
        const char *shown_as = xml_attribute(element, "outType");
        if (field->encoding == NETTRACE_AS_POINTER ||
            (shown_as && strcmp(shown_as, "win:HexInt64") == 0))
            field->role = NETTRACE_ROLE_ADDRESS;
        return true;
    }
    return FAIL_AT_SUGGEST(scope, element, &suggestion,
                           "the type '%s' is not one that EventPipe writes", type);
}

// Turns fields[index] into an array of itself. `count` is a number or an earlier field's name.
static bool make_array(struct scope *scope, const struct xml_element *element,
                       struct nettrace_field *fields, size_t index, const char *count)
{
    struct nettrace_field *field = &fields[index];
    if (field->encoding == NETTRACE_AS_ARRAY && field->length == NETTRACE_LENGTH_IN_FIELD)
        return FAIL_AT(scope, element, "'%s' has a count, so its length must be a number",
                       field->name);
    const void *single = arena_copy_item(scope->arena, field, sizeof *field);
    if (!single)
        return FAIL_MEMORY(scope->error);
    field->encoding = NETTRACE_AS_ARRAY;
    field->members = single;
    field->member_count = 1;
    uint64_t number = 0;
    bool is_fixed = number_parse_unsigned(count, &number) && number <= UINT16_MAX;
    field->length = is_fixed ? NETTRACE_LENGTH_FIXED : NETTRACE_LENGTH_IN_FIELD;
    field->count = (uint32_t)number;
    for (uint32_t i = 0; i < index && !is_fixed; i++) {
        field->count = i;
        if (strcmp(fields[i].name, count) == 0 && fields[i].encoding <= NETTRACE_AS_UNSIGNED)
            return true;
    }
    return is_fixed || FAIL_AT(scope, element, "no integer field called '%s' comes before '%s'",
                               count, field->name);
}

static bool read_object(struct scope *scope, const struct xml_element *element,
                        struct nettrace_field *object);

static bool read_field(struct scope *scope, const struct xml_element *element,
                       struct nettrace_field *fields, size_t index)
{
    struct nettrace_field *field = &fields[index];
    bool is_struct = strcmp(element->name, "struct") == 0;
    if (!scope_text(scope, element, "name", &field->name) ||
        !(is_struct ? read_object(scope, element, field) : read_scalar(scope, element, field)))
        return false;
    const char *length = xml_attribute(element, "length");
    const char *count = xml_attribute(element, "count");
    if (length && field->encoding == NETTRACE_AS_STRING)
        field->encoding = NETTRACE_AS_CHARACTER;
    if (length && !make_array(scope, element, fields, index, length))
        return false;
    return !count || make_array(scope, element, fields, index, count);
}

static bool read_object(struct scope *scope, const struct xml_element *element,
                        struct nettrace_field *object)
{
    size_t count = element->child_count;
    if (count > MOST_FIELDS)
        return FAIL_AT(scope, element, "there may be at most %d fields", MOST_FIELDS);
    struct nettrace_field *fields = arena_allocate(scope->arena, count, sizeof *fields);
    if (!fields)
        return FAIL_MEMORY(scope->error);
    object->encoding = NETTRACE_AS_OBJECT;
    object->members = fields;
    for (const struct xml_element *child = element->first_child; child; child = child->next) {
        bool is_field = strcmp(child->name, "data") == 0 || strcmp(child->name, "struct") == 0;
        if (is_field && !read_field(scope, child, fields, object->member_count++))
            return false;
    }
    return names_make_unique(&fields->name, object->member_count, sizeof *fields, scope->arena) ||
           FAIL_MEMORY(scope->error);
}

bool template_read(struct scope *scope, const struct xml_element *element)
{
    const char *id;
    struct layout layout = {.payload.name = ""};
    if (!scope_text(scope, element, "tid", &id) || !read_object(scope, element, &layout.payload))
        return false;
    const struct xml_element *user_data = xml_next(element, element, "UserData");
    const struct manifest_insertion **list_end = &layout.insertions;
    for (const struct xml_element *shown = user_data; shown;
         shown = xml_next(user_data, shown, NULL)) {
        if (!find_insertions(scope, shown->text, shown->name, shown->line, &list_end))
            return false;
    }
    return scope_add(scope, &scope->templates, id,
                     arena_copy_item(scope->arena, &layout, sizeof layout));
}
