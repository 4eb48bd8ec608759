// Parses a catalogue file: words separated by white space, with comments from # to the end of the
// line:
//
//   format 2                            (format 1 lacks `keywords` and `needs`)
//   provider NAME
//   enum NAME  MEMBER=VALUE...          (or: flags NAME ...)
//   keywords  NAME=MASK...
//   needs KEYWORDS LEVEL  EVENT...      (to the next statement)
//   struct NAME  FIELD...               (or: padded NAME ..., for one laid out as C would)
//   event ID NAME  v0 FIELD...  v1+ FIELD...
//
// "v1+" starts with the fields of the version before it. A FIELD is NAME:TYPE, then optionally
// =ENUM, [COUNT] and @ROLE in that order; or ...STRUCT, for that struct's fields. Its NAME may be
// followed by /FORMER, a name that it had in an earlier release.
#include "base/number.h"
#include "base/suggest.h"
#include "base/text.h"
#include "catalogue/catalogue.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FIELDS = 1024, // in one layout, nested ones too
};

struct structure {
    struct nettrace_field object;
    size_t total_fields; // with the nested ones
};

struct parser {
    struct catalogue *catalogue;
    char *rest;
    char *word; // NULL at the end
    size_t line;
    size_t rest_line;
    const char *provider;
    struct map enums;                       // by name: struct nettrace_enum
    struct map structures;                  // by name: struct structure
    ARRAY_OF(struct nettrace_field) fields; // of the layout being read
    size_t total_fields;
    ARRAY_OF(struct nettrace_enum_member) members;
};

static const struct {
    const char *name;
    enum nettrace_encoding encoding;
    uint8_t size;
} types[] = {
    {"u32", NETTRACE_AS_UNSIGNED, 4},  {"u64", NETTRACE_AS_UNSIGNED, 8},
    {"string", NETTRACE_AS_STRING, 2}, {"u16", NETTRACE_AS_UNSIGNED, 2},
    {"u8", NETTRACE_AS_UNSIGNED, 1},   {"pointer", NETTRACE_AS_POINTER, 0},
    {"i8", NETTRACE_AS_SIGNED, 1},     {"i16", NETTRACE_AS_SIGNED, 2},
    {"i32", NETTRACE_AS_SIGNED, 4},    {"i64", NETTRACE_AS_SIGNED, 8},
    {"f32", NETTRACE_AS_REAL, 4},      {"f64", NETTRACE_AS_REAL, 8},
    {"bool", NETTRACE_AS_BOOL, 4},     {"guid", NETTRACE_AS_GUID, 16},
    {"utf8", NETTRACE_AS_STRING, 1},
};

// In the order of enum nettrace_role.
static const char *const roles[] = {"plain",  "address", "thread", "path",  "varies",
                                    "number", "origin",  "heap",   "build", "version",
                                    "clock",  "machine", NULL};

// Words are cut in place, in a copy of the text that the catalogue owns.
static void advance(struct parser *parser)
{
    char *at = parser->rest;
    while (*at == ' ' || *at == '\t' || *at == '\n' || *at == '#') {
        parser->rest_line += *at == '\n';
        at += *at == '#' ? strcspn(at, "\n") : 1;
    }
    parser->word = *at ? at : NULL;
    if (*at)
        parser->line = parser->rest_line;
    at += strcspn(at, " \t\n");
    parser->rest_line += *at == '\n';
    if (*at)
        *at++ = '\0';
    parser->rest = at;
}

// Ends `word` at the mark, and returns what followed it, or NULL.
static char *cut_at(char *word, char mark)
{
    char *place = strchr(word, mark);
    if (place)
        *place++ = '\0';
    return place;
}

static bool read_name(struct parser *parser, const char **name, struct error *error)
{
    advance(parser);
    *name = parser->word;
    return *name || FAIL(error, "the file ends where a name or a number should be");
}

static bool read_number(const char *word, uint32_t *number, struct error *error)
{
    uint64_t wide;
    if (!number_parse_unsigned(word, &wide) || wide > UINT32_MAX)
        return FAIL(error, "'%s' is not a number of at most 32 bits", word);
    *number = (uint32_t)wide;
    return true;
}

static void *copy_items(struct parser *parser, const void *items, size_t count, size_t item_size)
{
    return arena_copy(&parser->catalogue->arena, items, count * item_size);
}

static bool define(struct map *names, const char *name, const void *definition, struct error *error)
{
    if (map_find_pointer(names, name))
        return FAIL(error, "'%s' is defined twice", name);
    return map_add_pointer(names, name, definition) || FAIL_MEMORY(error);
}

static bool read_members(struct parser *parser, struct nettrace_enum *names, struct error *error)
{
    parser->members.count = 0;
    for (advance(parser); parser->word && strchr(parser->word, '='); advance(parser)) {
        struct nettrace_enum_member member = {.name = parser->word};
        const char *value = cut_at(parser->word, '=');
        if (!number_parse_unsigned(value, &member.value))
            return FAIL(error, "'%s' is not a number", value);
        if (!ARRAY_PUSH(&parser->members, member))
            return FAIL_MEMORY(error);
    }
    names->member_count = parser->members.count;
    names->members =
        copy_items(parser, parser->members.items, names->member_count, sizeof *names->members);
    return (names->members && nettrace_enum_index(names, &parser->catalogue->arena)) ||
           FAIL_MEMORY(error);
}

static bool read_enum(struct parser *parser, bool is_flags, struct error *error)
{
    struct nettrace_enum *names =
        copy_items(parser, &(struct nettrace_enum){.is_flags = is_flags}, 1, sizeof *names);
    if (!names)
        return FAIL_MEMORY(error);
    return read_name(parser, &names->name, error) &&
           define(&parser->enums, names->name, names, error) && read_members(parser, names, error);
}

static bool read_keywords(struct parser *parser, struct error *error)
{
    if (!parser->provider)
        return FAIL(error, "`keywords` comes before any provider line");
    struct nettrace_enum *names = arena_allocate(&parser->catalogue->arena, 1, sizeof *names);
    if (!names || !ARRAY_PUSH(&parser->catalogue->keywords, names))
        return FAIL_MEMORY(error);
    *names = (struct nettrace_enum){.name = parser->provider, .is_flags = true};
    return read_members(parser, names, error);
}

static bool read_needs(struct parser *parser, struct error *error)
{
    struct catalogue_need need = {.provider = parser->provider};
    const char *mask, *level;
    if (!need.provider)
        return FAIL(error, "`needs` comes before any provider line");
    if (!read_name(parser, &mask, error) || !read_name(parser, &level, error) ||
        !catalogue_parse_keywords(parser->catalogue, need.provider, mask, &need.keywords, error) ||
        !read_number(level, &need.level, error))
        return false;
    // Event names begin with a capital letter, and statements do not.
    for (advance(parser); parser->word && isupper((unsigned char)*parser->word); advance(parser)) {
        need.event = parser->word;
        if (!ARRAY_PUSH(&parser->catalogue->needs, need))
            return FAIL_MEMORY(error);
    }
    return true;
}

static const struct nettrace_field *use_structure(struct parser *parser, const char *name)
{
    const struct structure *structure = map_find_pointer(&parser->structures, name);
    parser->total_fields += structure ? structure->total_fields : 0;
    return structure ? &structure->object : NULL;
}

static bool set_type(struct parser *parser, struct nettrace_field *field, const char *type,
                     struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(types[i].name, type) == 0) {
            field->encoding = types[i].encoding;
            field->size = types[i].size;
            field->role = field->encoding == NETTRACE_AS_POINTER ? NETTRACE_ROLE_ADDRESS
                                                                 : NETTRACE_ROLE_PLAIN;
            return true;
        }
    }
    const struct nettrace_field *object = use_structure(parser, type);
    if (!object)
        return FAIL(error, "'%s' is neither a type nor a struct defined above", type);
    field->encoding = NETTRACE_AS_OBJECT;
    field->members = object->members;
    field->member_count = object->member_count;
    field->is_padded = object->is_padded;
    return true;
}

static bool set_role(struct nettrace_field *field, const char *role, struct error *error)
{
    field->role = (enum nettrace_role)text_index_in(role, roles);
    if (roles[field->role])
        return true;
    error_set(error, "unknown role '%s'", role);
    suggest_from_list(role, roles, error);
    return false;
}

static bool make_array(struct parser *parser, struct nettrace_field *field, char *count,
                       struct error *error)
{
    const char *after = cut_at(count, ']');
    if (!after || *after)
        return FAIL(error, "the count of '%s' should end with ]", field->name);
    field->members = copy_items(parser, field, 1, sizeof *field);
    if (!field->members)
        return FAIL_MEMORY(error);
    field->member_count = 1;
    field->encoding = NETTRACE_AS_ARRAY;
    field->length = NETTRACE_LENGTH_FIXED;
    if (count[0] >= '0' && count[0] <= '9')
        return read_number(count, &field->count, error);
    field->length = NETTRACE_LENGTH_IN_FIELD;
    for (; field->count < parser->fields.count; field->count++) {
        const struct nettrace_field *earlier = &parser->fields.items[field->count];
        if (strcmp(earlier->name, count) == 0 && earlier->encoding <= NETTRACE_AS_UNSIGNED)
            return true;
    }
    return FAIL(error, "no integer field called '%s' comes before '%s'", count, field->name);
}

static bool read_field(struct parser *parser, struct error *error)
{
    struct nettrace_field field = {.name = parser->word};
    char *type = cut_at(parser->word, ':');
    field.former_name = cut_at(parser->word, '/');
    const char *role = cut_at(type, '@');
    char *count = cut_at(type, '[');
    const char *enum_name = cut_at(type, '=');
    if (!set_type(parser, &field, type, error) || (role && !set_role(&field, role, error)))
        return false;
    field.names = map_find_pointer(&parser->enums, enum_name);
    if (enum_name && !field.names)
        return FAIL(error, "no enum called '%s' is defined above", enum_name);
    if (count && !make_array(parser, &field, count, error))
        return false;
    parser->total_fields++;
    return ARRAY_PUSH(&parser->fields, field) || FAIL_MEMORY(error);
}

static bool include_fields(struct parser *parser, const char *name, struct error *error)
{
    const struct nettrace_field *object = use_structure(parser, name);
    if (!object)
        return FAIL(error, "no struct called '%s' is defined above", name);
    uint32_t shift = (uint32_t)parser->fields.count;
    for (size_t i = 0; i < object->member_count; i++) {
        struct nettrace_field field = object->members[i];
        if (field.encoding == NETTRACE_AS_ARRAY && field.length == NETTRACE_LENGTH_IN_FIELD)
            field.count += shift;
        if (!ARRAY_PUSH(&parser->fields, field))
            return FAIL_MEMORY(error);
    }
    return true;
}

// Reads the fields after the current word. With `extends`, they follow those read last time.
static bool read_layout(struct parser *parser, bool extends, struct nettrace_field *object,
                        struct error *error)
{
    if (!extends)
        parser->fields.count = parser->total_fields = 0;
    for (advance(parser); parser->word; advance(parser)) {
        bool is_inclusion = text_starts_with(parser->word, "...");
        if (!is_inclusion && !strchr(parser->word, ':'))
            break;
        if (is_inclusion ? !include_fields(parser, parser->word + 3, error)
                         : !read_field(parser, error))
            return false;
        if (parser->total_fields > MOST_FIELDS)
            return FAIL(error, "a layout may have at most %d fields", MOST_FIELDS);
    }
    *object = (struct nettrace_field){
        .name = "",
        .encoding = NETTRACE_AS_OBJECT,
        .members = copy_items(parser, parser->fields.items, parser->fields.count, sizeof *object),
        .member_count = parser->fields.count,
    };
    return object->members || FAIL_MEMORY(error);
}

static bool read_structure(struct parser *parser, bool is_padded, struct error *error)
{
    const char *name;
    struct structure structure;
    if (!read_name(parser, &name, error) || !read_layout(parser, false, &structure.object, error))
        return false;
    structure.total_fields = parser->total_fields;
    structure.object.is_padded = is_padded;
    return define(&parser->structures, name, copy_items(parser, &structure, 1, sizeof structure),
                  error);
}

static bool read_event(struct parser *parser, struct error *error)
{
    struct catalogue_event event = {.provider = parser->provider};
    const char *id;
    if (!event.provider)
        return FAIL(error, "an event comes before any provider line");
    if (!read_name(parser, &id, error) || !read_number(id, &event.id, error) ||
        !read_name(parser, &event.name, error))
        return false;
    advance(parser);
    if (!parser->word || parser->word[0] != 'v')
        return FAIL(error, "a version, such as v0, should follow '%s'", event.name);
    parser->fields.count = parser->total_fields = 0;
    while (parser->word && parser->word[0] == 'v') {
        bool extends = cut_at(parser->word, '+') != NULL;
        if (!read_number(parser->word + 1, &event.version, error))
            return false;
        const struct catalogue_event *existing =
            catalogue_find(parser->catalogue, event.provider, event.id, event.version);
        if (existing && existing->version == event.version)
            return FAIL(error, "version %u of event %u is defined twice", event.version, event.id);
        if (!read_layout(parser, extends, &event.payload, error) ||
            !catalogue_add(parser->catalogue, &event, error))
            return false;
    }
    return true;
}

static bool read_statement(struct parser *parser, struct error *error)
{
    static const char *const keywords[] = {"provider", "enum",     "flags", "struct", "padded",
                                           "event",    "keywords", "needs", NULL};
    const char *keyword = parser->word;
    if (strcmp(keyword, "event") == 0)
        return read_event(parser, error);
    if (strcmp(keyword, "keywords") == 0)
        return read_keywords(parser, error);
    if (strcmp(keyword, "needs") == 0)
        return read_needs(parser, error);
    if (strcmp(keyword, "struct") == 0 || strcmp(keyword, "padded") == 0)
        return read_structure(parser, keyword[0] == 'p', error);
    if (strcmp(keyword, "enum") == 0 || strcmp(keyword, "flags") == 0)
        return read_enum(parser, keyword[0] == 'f', error);
    if (strcmp(keyword, "provider") != 0) {
        error_set(error, "unknown word '%s'", keyword);
        suggest_from_list(keyword, keywords, error);
        return false;
    }
    if (!read_name(parser, &parser->provider, error))
        return false;
    advance(parser);
    return true;
}

static bool read_file(struct parser *parser, struct error *error)
{
    const char *version;
    advance(parser);
    if (!parser->word || strcmp(parser->word, "format") != 0)
        return FAIL(error, "a catalogue file starts with 'format 1'");
    if (!read_name(parser, &version, error))
        return false;
    if (strcmp(version, "1") != 0 && strcmp(version, "2") != 0)
        return FAIL(error, "this is format %s, and only formats 1 and 2 can be read", version);
    for (advance(parser); parser->word;) {
        if (!read_statement(parser, error))
            return false;
    }
    return true;
}

bool catalogue_parse(struct catalogue *catalogue, const char *name, const char *text,
                     struct error *error)
{
    struct parser parser = {
        .catalogue = catalogue,
        .rest = arena_copy(&catalogue->arena, text, strlen(text)),
        .line = 1,
        .rest_line = 1,
    };
    if (!parser.rest)
        return FAIL_MEMORY(error);
    bool parsed = read_file(&parser, error) || FAIL_WRAP(error, "%s:%zu", name, parser.line);
    map_free(&parser.enums);
    map_free(&parser.structures);
    free(parser.fields.items);
    free(parser.members.items);
    return parsed;
}
