// Makes event types from what the trace declares and what the reader's knowledge adds.
#include "nettrace/state.h"

static bool add_to_outline(struct nettrace_type *type, const struct nettrace_field *field)
{
    uint32_t *gap = &type->fixed_part_sizes[type->fixed_part_count - 1];
    if (field->encoding < NETTRACE_AS_STRING) {
        *gap += field->encoding == NETTRACE_AS_POINTER ? type->pointer_size : field->size;
        return true;
    }
    if (field->encoding == NETTRACE_AS_STRING)
        return field->size == 2 && ++type->fixed_part_count <= NETTRACE_MOST_FIXED_PARTS;
    bool is_plain = field->encoding == NETTRACE_AS_OBJECT && !field->is_padded;
    for (size_t i = 0; is_plain && i < field->member_count; i++)
        is_plain = add_to_outline(type, &field->members[i]);
    return is_plain;
}

static bool has_booleans(const struct nettrace_field *field)
{
    bool found = field->encoding == NETTRACE_AS_BOOL;
    for (size_t i = 0; i < field->member_count && !found; i++)
        found = has_booleans(&field->members[i]);
    return found;
}

static void take_declared_fields(struct nettrace_type *type, const struct nettrace_field *declared)
{
    // EventSource.Write wraps its fields in one object with no name.
    type->has_generated_id = declared->member_count == 1 &&
                             declared->members->encoding == NETTRACE_AS_OBJECT &&
                             declared->members->name[0] == '\0';
    type->payload = type->has_generated_id ? *declared->members : *declared;
    type->layout = NETTRACE_LAYOUT_EXACT;
    type->self_describing = true;
}

// Such a source numbers even its declared events in order of first use, and their metadata does not
// show it. EventSourceMessage has the id 0 in any other.
static bool is_from_self_describing_source(const struct nettrace_type *type)
{
    return strcmp(type->provider, "Microsoft-Diagnostics-DiagnosticSource") == 0 ||
           (strcmp(type->name, "EventSourceMessage") == 0 && type->id != 0);
}

static bool fill_in(struct nettrace_reader *reader, struct nettrace_type *type,
                    const struct declaration *declaration)
{
    const struct nettrace_type_lookup *lookup = &reader->options.lookup;
    *type = (struct nettrace_type){
        .index = reader->summary.types.count,
        .provider = declaration->provider,
        .name = declaration->name,
        .is_named_by_trace = declaration->name[0] != '\0',
        .has_invalid_fields = declaration->undecodable,
        .id = declaration->id,
        .version = declaration->version,
        .level = declaration->level,
        .keywords = declaration->keywords,
        .opcode = declaration->opcode,
        .stated = declaration->stated,
        .pointer_size = (uint8_t)reader->summary.header.pointer_size,
        .payload = {.name = "", .encoding = NETTRACE_AS_OBJECT},
    };
    // EventSource lists no fields at all for an event that has one it cannot describe, so an empty
    // list does not promise an empty payload.
    if (!declaration->undecodable && declaration->payload.member_count > 0)
        take_declared_fields(type, &declaration->payload);
    type->has_generated_id |= is_from_self_describing_source(type);
    type->has_strict_booleans = reader->summary.header.format == 6 && has_booleans(&type->payload);
    if (lookup->complete && !lookup->complete(lookup->context, type, &reader->arena))
        return false;
    if (type->name[0] == '\0')
        type->name = arena_format(&reader->arena, "Event%" PRIu32, type->id);
    if (type->self_describing && reader->is_from_collect_linux)
        type->layout = NETTRACE_LAYOUT_PREFIX;
    type->fixed_part_count = 1;
    if (type->layout == NETTRACE_LAYOUT_UNKNOWN || type->has_strict_booleans ||
        !add_to_outline(type, &type->payload))
        type->fixed_part_count = 0;
    return type->name != NULL;
}

struct nettrace_type *types_add(struct nettrace_reader *reader,
                                const struct declaration *declaration)
{
    if (reader->summary.types.count >= LIMIT_TYPES) {
        reader_past_limit(reader, "event types", LIMIT_TYPES);
        return NULL;
    }
    struct nettrace_type *type = arena_allocate(&reader->arena, 1, sizeof *type);
    if (type && fill_in(reader, type, declaration) &&
        ARRAY_PUSH(&reader->declarations, *declaration) && ARRAY_PUSH(&reader->summary.types, type))
        return type;
    reader_out_of_memory(reader);
    return NULL;
}

struct nettrace_type *types_override(struct nettrace_reader *reader,
                                     const struct nettrace_type *type, struct overrides overrides)
{
    overrides.type_index = (uint32_t)type->index;
    const size_t *known = map_find(&reader->variants, &overrides, sizeof overrides);
    if (known)
        return reader->summary.types.items[*known];
    struct declaration declaration = reader->declarations.items[type->index];
    declaration.stated |= overrides.which;
    if (overrides.which & NETTRACE_STATES_OPCODE)
        declaration.opcode = overrides.opcode;
    if (overrides.which & NETTRACE_STATES_KEYWORDS)
        declaration.keywords = overrides.keywords;
    if (overrides.which & NETTRACE_STATES_LEVEL)
        declaration.level = overrides.level;
    if (overrides.which & NETTRACE_STATES_VERSION)
        declaration.version = overrides.version;
    struct nettrace_type *overridden = types_add(reader, &declaration);
    if (overridden &&
        !map_insert(&reader->variants, &overrides, sizeof overrides, overridden->index)) {
        reader_out_of_memory(reader);
        return NULL;
    }
    return overridden;
}

// The provider that gives `dotnet-trace collect-linux` away is declared after the others.
void types_allow_more_bytes(struct nettrace_reader *reader)
{
    for (size_t i = 0; !reader->is_from_collect_linux && i < reader->summary.types.count; i++) {
        if (reader->summary.types.items[i]->self_describing)
            reader->summary.types.items[i]->layout = NETTRACE_LAYOUT_PREFIX;
    }
    reader->is_from_collect_linux = true;
}
