// A metadata record names a type of event and lists its fields, in one of three dialects:
//   V1  (formats 4 and 5)        type code, [fields], name
//   V2  (a tag after the V1 list) size, name, type code, [element type], [fields]
//   V6                           as V2, with smaller numbers, UTF-8 names and more type codes
#include "nettrace/names.h"
#include "nettrace/state.h"
#include "nettrace/unicode.h"

enum dialect {
    DIALECT_V1,
    DIALECT_V2,
    DIALECT_V6,
};

enum {
    CODE_OBJECT = 1,
    CODE_ARRAY = 19,
    CODE_FIXED_ARRAY = 22,
    CODE_UTF8_UNIT = 23,
    CODE_RELATIVE_ARRAY = 24,
    CODE_ABSOLUTE_ARRAY = 25,
    CODE_BOOLEAN8 = 26,
    CODE_LAST = 26,
    DEEPEST_NESTING = 32,
    SMALLEST_FIELD = 4,
};

struct parser {
    struct nettrace_reader *reader;
    enum dialect dialect;
    size_t fields_left; // how many more the record has room for, since its counts may be wrong
    bool has_counted_strings;
    bool out_of_memory;
    char problem[200];
};

#define PARSE_FAIL(parser, ...)                                                                    \
    (snprintf((parser)->problem, sizeof(parser)->problem, __VA_ARGS__), false)

static const struct {
    enum nettrace_encoding encoding;
    uint8_t size;
} scalars[CODE_LAST + 1] = {
    [3] = {NETTRACE_AS_BOOL, 4},       [4] = {NETTRACE_AS_CHARACTER, 2},
    [5] = {NETTRACE_AS_SIGNED, 1},     [6] = {NETTRACE_AS_UNSIGNED, 1},
    [7] = {NETTRACE_AS_SIGNED, 2},     [8] = {NETTRACE_AS_UNSIGNED, 2},
    [9] = {NETTRACE_AS_SIGNED, 4},     [10] = {NETTRACE_AS_UNSIGNED, 4},
    [11] = {NETTRACE_AS_SIGNED, 8},    [12] = {NETTRACE_AS_UNSIGNED, 8},
    [13] = {NETTRACE_AS_REAL, 4},      [14] = {NETTRACE_AS_REAL, 8},
    [15] = {NETTRACE_AS_DECIMAL, 16},  [16] = {NETTRACE_AS_FILE_TIME, 8},
    [17] = {NETTRACE_AS_GUID, 16},     [18] = {NETTRACE_AS_STRING, 2},
    [20] = {NETTRACE_AS_VARINT, 8},    [21] = {NETTRACE_AS_VARUINT, 8},
    [23] = {NETTRACE_AS_CHARACTER, 1}, [26] = {NETTRACE_AS_BOOL, 1},
};

static bool expect_whole(struct parser *parser, const struct cursor *bytes)
{
    return !bytes->failed || PARSE_FAIL(parser, "its list of fields is cut short");
}

static const char *read_string(struct parser *parser, struct cursor *bytes)
{
    bool is_utf8 = parser->dialect == DIALECT_V6;
    struct cursor units =
        is_utf8 ? reader_string(parser->reader, bytes) : cursor_terminated(bytes, 2);
    const char *string = unicode_copy(&parser->reader->arena, units, is_utf8 ? 1 : 2);
    parser->out_of_memory |= !string;
    return string ? string : "";
}

static struct nettrace_field *new_fields(struct parser *parser, size_t count)
{
    if (count > parser->fields_left) {
        (void)PARSE_FAIL(parser, "it has no room for the %zu fields that it counts%s", count,
                         swap_hint((uint32_t)count, 255));
        return NULL;
    }
    parser->fields_left -= count;
    struct nettrace_field *fields = arena_allocate(&parser->reader->arena, count, sizeof *fields);
    parser->out_of_memory |= !fields;
    return fields;
}

static bool read_fields(struct parser *parser, struct cursor *bytes, struct nettrace_field *object,
                        unsigned depth);

// As format 6 defines it.
static bool has_fixed_size(const struct nettrace_field *field)
{
    if (field->encoding == NETTRACE_AS_ARRAY && field->length != NETTRACE_LENGTH_FIXED)
        return field->length != NETTRACE_LENGTH_PREFIXED;
    for (size_t i = 0; i < field->member_count; i++) {
        if (!has_fixed_size(&field->members[i]))
            return false;
    }
    return field->encoding != NETTRACE_AS_STRING;
}

static bool read_type(struct parser *parser, struct cursor *bytes, struct nettrace_field *field,
                      unsigned depth)
{
    static const uint32_t last_code[] = {CODE_ARRAY - 1, CODE_ARRAY, CODE_LAST};
    uint32_t code = parser->dialect == DIALECT_V6 ? cursor_u8(bytes) : cursor_u32(bytes);
    if (!expect_whole(parser, bytes))
        return false;
    if (depth > DEEPEST_NESTING)
        return PARSE_FAIL(parser, "its fields are nested more than %d deep", DEEPEST_NESTING);
    if (code == CODE_OBJECT)
        return read_fields(parser, bytes, field, depth + 1);
    // Boolean8 came after format 6, for runtimes that write format 4.
    if ((code > last_code[parser->dialect] && code != CODE_BOOLEAN8) || code == 0 || code == 2)
        return PARSE_FAIL(parser,
                          "a field has the type code %" PRIu32 ", which is not valid here%s", code,
                          swap_hint(code, CODE_LAST));
    bool is_counted_string = code == CODE_UTF8_UNIT && depth == 0 && parser->has_counted_strings;
    if (scalars[code].size > 0 && !is_counted_string) {
        field->encoding = scalars[code].encoding;
        field->size = scalars[code].size;
        return true;
    }
    struct nettrace_field *element = new_fields(parser, 1);
    if (!element)
        return false;
    element->name = field->name;
    field->encoding = NETTRACE_AS_ARRAY;
    field->members = element;
    field->member_count = 1;
    field->length = code == CODE_FIXED_ARRAY      ? NETTRACE_LENGTH_FIXED
                    : code == CODE_RELATIVE_ARRAY ? NETTRACE_LENGTH_RELATIVE
                    : code == CODE_ABSOLUTE_ARRAY ? NETTRACE_LENGTH_ABSOLUTE
                                                  : NETTRACE_LENGTH_PREFIXED;
    if (is_counted_string) {
        element->encoding = NETTRACE_AS_CHARACTER;
        element->size = 1;
        return true;
    }
    if (!read_type(parser, bytes, element, depth + 1))
        return false;
    if (code == CODE_FIXED_ARRAY)
        field->count = cursor_u16(bytes);
    return code < CODE_RELATIVE_ARRAY || has_fixed_size(element) ||
           PARSE_FAIL(parser, "the elements of '%s' vary in size, which those of a %s may not",
                      field->name, code == CODE_RELATIVE_ARRAY ? "RelLoc" : "DataLoc");
}

static bool read_field(struct parser *parser, struct cursor *bytes, struct nettrace_field *field,
                       unsigned depth)
{
    if (parser->dialect == DIALECT_V1) {
        if (!read_type(parser, bytes, field, depth))
            return false;
        field->name = read_string(parser, bytes);
        return expect_whole(parser, bytes);
    }
    uint32_t size = parser->dialect == DIALECT_V6 ? cursor_u16(bytes) : cursor_u32(bytes) - 4;
    struct cursor own = cursor_split(bytes, size);
    field->name = read_string(parser, &own);
    return read_type(parser, &own, field, depth) && expect_whole(parser, &own);
}

static bool read_fields(struct parser *parser, struct cursor *bytes, struct nettrace_field *object,
                        unsigned depth)
{
    size_t count = parser->dialect == DIALECT_V6 ? cursor_u16(bytes) : cursor_u32(bytes);
    if (!expect_whole(parser, bytes))
        return false;
    struct nettrace_field *members = new_fields(parser, count);
    if (!members)
        return false;
    object->encoding = NETTRACE_AS_OBJECT;
    object->members = members;
    object->member_count = count;
    for (size_t i = 0; i < count; i++) {
        if (!read_field(parser, bytes, &members[i], depth))
            return false;
    }
    parser->out_of_memory |=
        !names_make_unique(&members->name, count, sizeof *members, &parser->reader->arena);
    return !parser->out_of_memory;
}

static bool read_record_rest_v4(struct parser *parser, struct cursor *bytes,
                                struct nettrace_type *declaration)
{
    enum {
        TAG_OPCODE = 1,
        TAG_V2_FIELDS = 2
    };
    if (cursor_left(bytes) > 0 && !read_fields(parser, bytes, &declaration->payload, 0))
        return false;
    parser->dialect = DIALECT_V2;
    while (cursor_left(bytes) > 0) {
        uint32_t size = cursor_u32(bytes);
        uint8_t tag = cursor_u8(bytes);
        struct cursor content = cursor_split(bytes, size);
        if (content.failed)
            return PARSE_FAIL(parser, "a tag runs past the end of the record%s",
                              swap_hint(size, UINT16_MAX));
        if (tag == TAG_OPCODE && size == 0)
            return PARSE_FAIL(parser, "its opcode tag is empty");
        if (tag == TAG_V2_FIELDS && declaration->payload.member_count > 0)
            return PARSE_FAIL(parser, "it has two lists of fields");
        if (tag == TAG_OPCODE)
            declaration->opcode = cursor_u8(&content);
        if (tag == TAG_V2_FIELDS && !read_fields(parser, &content, &declaration->payload, 0))
            return false;
    }
    return true;
}

static bool read_record_rest_v6(struct parser *parser, struct cursor *bytes,
                                struct nettrace_type *declaration)
{
    enum {
        OPCODE = 1,
        KEYWORDS = 3,
        MESSAGE,
        DESCRIPTION,
        KEY_AND_VALUE,
        PROVIDER_GUID,
        LEVEL,
        VERSION
    };
    if (!read_fields(parser, bytes, &declaration->payload, 0))
        return false;
    struct cursor extras = cursor_split(bytes, cursor_u16(bytes));
    static const enum nettrace_stated properties[] = {[OPCODE] = NETTRACE_STATES_OPCODE,
                                                      [KEYWORDS] = NETTRACE_STATES_KEYWORDS,
                                                      [LEVEL] = NETTRACE_STATES_LEVEL,
                                                      [VERSION] = NETTRACE_STATES_VERSION};
    struct overrides given = {0};
    while (cursor_left(&extras) > 0) {
        uint8_t kind = cursor_u8(&extras);
        if (kind < COUNT_OF(properties) && properties[kind]) {
            types_read_override(&extras, properties[kind], &given);
            types_apply_overrides(declaration, given);
        } else if (kind == PROVIDER_GUID) {
            cursor_take(&extras, sizeof(struct nettrace_guid));
        } else if (kind == MESSAGE || kind == DESCRIPTION || kind == KEY_AND_VALUE) {
            for (int left = kind == KEY_AND_VALUE ? 2 : 1; left > 0; left--)
                reader_string(parser->reader, &extras);
        } else {
            return PARSE_FAIL(parser, "it has an optional entry of unknown kind %d", kind);
        }
    }
    return !extras.failed || PARSE_FAIL(parser, "its optional entries are cut short");
}

static void read_record_start(struct parser *parser, struct cursor *bytes,
                              struct nettrace_type *declaration)
{
    bool is_v6 = parser->dialect == DIALECT_V6;
    declaration->provider = read_string(parser, bytes);
    declaration->id = is_v6 ? reader_varuint32(parser->reader, bytes) : cursor_u32(bytes);
    declaration->name = read_string(parser, bytes);
    // Early versions of `dotnet-trace collect-linux` declare these strings as one code unit.
    parser->has_counted_strings = strcmp(declaration->provider, "Universal.System") == 0;
    if (is_v6 && parser->has_counted_strings)
        parser->out_of_memory |= !types_note_collect_linux(parser->reader);
    if (is_v6)
        return;
    declaration->stated =
        NETTRACE_STATES_KEYWORDS | NETTRACE_STATES_LEVEL | NETTRACE_STATES_VERSION;
    declaration->keywords = cursor_u64(bytes);
    declaration->version = cursor_u32(bytes);
    declaration->level = cursor_u32(bytes);
}

// A record whose fields make no sense still names its events, so reading can go on.
static bool declare_type(struct nettrace_reader *reader, struct cursor bytes, uint64_t offset)
{
    bool is_v6 = reader_is_v6(reader);
    struct parser parser = {
        .reader = reader,
        .dialect = is_v6 ? DIALECT_V6 : DIALECT_V1,
        .fields_left = is_v6 ? cursor_left(&bytes) : cursor_left(&bytes) / SMALLEST_FIELD,
    };
    struct cursor provider = bytes;
    static const struct nettrace_field no_fields = {.name = "", .encoding = NETTRACE_AS_OBJECT};
    struct nettrace_type declaration = {.payload = no_fields};
    read_record_start(&parser, &bytes, &declaration);
    if (bytes.failed)
        return reader_damaged(reader, NETTRACE_METADATA, offset, "a metadata record is cut short");
    if (!is_v6 && (unicode_looks_swapped(cursor_terminated(&provider, 2)) ||
                   *swap_hint(declaration.level, 5)))
        return reader_damaged(reader, NETTRACE_METADATA, offset,
                              "this metadata record is " BYTE_SWAPPED);
    declaration.has_invalid_fields = is_v6 ? !read_record_rest_v6(&parser, &bytes, &declaration)
                                           : !read_record_rest_v4(&parser, &bytes, &declaration);
    if (parser.out_of_memory)
        return reader_out_of_memory(reader);
    if (declaration.has_invalid_fields)
        declaration.payload = no_fields;
    if (!types_add(reader, &declaration))
        return false;
    const struct nettrace_type *type = reader->summary.types.items[reader->summary.types.count - 1];
    if (type->has_invalid_fields)
        reader_violation(reader, NETTRACE_METADATA, offset, "the metadata of %s/%s is wrong: %s",
                         type->provider, type->name, parser.problem);
    return true;
}

bool metadata_read_record(struct nettrace_reader *reader, struct cursor record, uint64_t offset)
{
    bool is_v6 = reader_is_v6(reader);
    uint32_t id = is_v6 ? reader_varuint32(reader, &record) : cursor_u32(&record);
    // Equal records share one type.
    size_t type_count = reader->summary.types.count;
    const size_t *known = map_insert(&reader->records, record.at, cursor_left(&record), type_count);
    if (!known)
        return reader_out_of_memory(reader);
    uint32_t index = (uint32_t)*known;
    if (index == type_count) {
        reader->metadata_size += cursor_left(&record);
        if (reader->metadata_size > LIMIT_METADATA_SIZE)
            return reader_past_limit(reader, "bytes of distinct metadata", LIMIT_METADATA_SIZE);
        if (!declare_type(reader, record, offset))
            return false;
    }
    uint32_t before = id_table_get(&reader->metadata_ids, id);
    if (before != ID_TABLE_NONE) {
        struct nettrace_type *const *types = reader->summary.types.items;
        reader_violation(reader, NETTRACE_METADATA, offset,
                         "metadata id %" PRIu32 " is defined again: it was %s/%s and is now %s/%s",
                         id, types[before]->provider, types[before]->name, types[index]->provider,
                         types[index]->name);
    }
    if (id == 0 && !is_v6)
        reader_violation(reader, NETTRACE_METADATA, offset,
                         "metadata id 0 marks metadata records, and cannot be defined");
    if (id_table_count(&reader->metadata_ids) >= LIMIT_IDS)
        return reader_past_limit(reader, "metadata ids", LIMIT_IDS);
    return id_table_put(&reader->metadata_ids, id, index) || reader_out_of_memory(reader);
}

bool metadata_read_block_v6(struct nettrace_reader *reader)
{
    struct cursor *content = &reader->block.content;
    cursor_take(content, cursor_u16(content));
    while (cursor_left(content) > 0) {
        uint64_t offset = reader_offset_of(reader, content->at);
        struct cursor record = cursor_split(content, cursor_u16(content));
        if (!record.failed && !metadata_read_record(reader, record, offset))
            return false;
    }
    return !content->failed || reader_malformed_block(reader);
}
