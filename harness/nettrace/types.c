// Makes event types from what the trace declares and what the lookup (the catalogue) adds.
#include "nettrace/state.h"

static bool measure_fixed_parts(struct nettrace_type *type, const struct nettrace_field *field)
{
    if (field->encoding < NETTRACE_AS_STRING) {
        type->fixed_part_sizes[type->fixed_part_count - 1] +=
            (uint32_t)nettrace_fixed_size(field, type->pointer_size);
        return true;
    }
    if (field->encoding == NETTRACE_AS_STRING)
        return field->size == 2 && ++type->fixed_part_count <= NETTRACE_MOST_FIXED_PARTS;
    bool is_plain = field->encoding == NETTRACE_AS_OBJECT && !field->is_padded;
    for (size_t i = 0; is_plain && i < field->member_count; i++)
        is_plain = measure_fixed_parts(type, &field->members[i]);
    return is_plain;
}

static bool has_booleans(const struct nettrace_field *field)
{
    bool found = field->encoding == NETTRACE_AS_BOOL;
    for (size_t i = 0; i < field->member_count && !found; i++)
        found = has_booleans(&field->members[i]);
    return found;
}

static void take_declared_fields(struct nettrace_type *type)
{
    const struct nettrace_field *declared = &type->payload;
    // EventSource.Write wraps its fields in one object with no name.
    type->has_generated_id = declared->member_count == 1 &&
                             declared->members->encoding == NETTRACE_AS_OBJECT &&
                             declared->members->name[0] == '\0';
    if (type->has_generated_id)
        type->payload = *declared->members;
    type->layout = NETTRACE_LAYOUT_EXACT;
    type->self_describing = true;
}

// An EventSource with the self-describing format numbers even its declared events in order of first
// use, and their metadata does not show it. EventSourceMessage has the id 0 in any other.
static bool is_from_self_describing_source(const struct nettrace_type *type)
{
    return strcmp(type->provider, "Microsoft-Diagnostics-DiagnosticSource") == 0 ||
           (strcmp(type->name, "EventSourceMessage") == 0 && type->id != 0);
}

static bool complete_type(struct nettrace_reader *reader, struct nettrace_type *type)
{
    const struct nettrace_type_lookup *lookup = &reader->options.lookup;
    type->index = reader->summary.types.count;
    type->is_named_by_trace = type->name[0] != '\0';
    type->pointer_size = (uint8_t)reader->summary.header.pointer_size;
    // EventSource lists no fields at all for an event that has one it cannot describe, so an empty
    // list does not promise an empty payload.
    if (type->payload.member_count > 0)
        take_declared_fields(type);
    type->has_generated_id |= is_from_self_describing_source(type);
    type->has_strict_booleans = reader_is_v6(reader) && has_booleans(&type->payload);
    if (lookup->complete && !lookup->complete(lookup->context, type, &reader->arena))
        return false;
    if (type->name[0] == '\0')
        type->name = arena_format(&reader->arena, "Event%" PRIu32, type->id);
    if (type->self_describing && reader->summary.is_from_collect_linux)
        type->layout = NETTRACE_LAYOUT_PREFIX;
    type->fixed_part_count = 1;
    if (type->layout == NETTRACE_LAYOUT_UNKNOWN || type->has_strict_booleans ||
        !measure_fixed_parts(type, &type->payload))
        type->fixed_part_count = 0;
    return type->name != NULL;
}

bool types_add(struct nettrace_reader *reader, const struct nettrace_type *declaration)
{
    if (reader->summary.types.count >= LIMIT_TYPES)
        return reader_past_limit(reader, "event types", LIMIT_TYPES);
    struct nettrace_type *type = arena_copy_item(&reader->arena, declaration, sizeof *type);
    if (!type || !complete_type(reader, type) || !ARRAY_PUSH(&reader->declarations, *declaration))
        return reader_out_of_memory(reader);
    return ARRAY_PUSH(&reader->summary.types, type) || reader_out_of_memory(reader);
}

void types_read_override(struct cursor *bytes, enum nettrace_stated which, struct overrides *into)
{
    into->which |= (uint8_t)which;
    if (which == NETTRACE_STATES_KEYWORDS)
        into->keywords = cursor_u64(bytes);
    else if (which == NETTRACE_STATES_OPCODE)
        into->opcode = cursor_u8(bytes);
    else if (which == NETTRACE_STATES_LEVEL)
        into->level = cursor_u8(bytes);
    else
        into->version = cursor_u8(bytes);
}

void types_apply_overrides(struct nettrace_type *type, struct overrides overrides)
{
    type->stated |= overrides.which;
    if (overrides.which & NETTRACE_STATES_OPCODE)
        type->opcode = overrides.opcode;
    if (overrides.which & NETTRACE_STATES_KEYWORDS)
        type->keywords = overrides.keywords;
    if (overrides.which & NETTRACE_STATES_LEVEL)
        type->level = overrides.level;
    if (overrides.which & NETTRACE_STATES_VERSION)
        type->version = overrides.version;
}

bool types_override(struct nettrace_reader *reader, struct overrides overrides)
{
    size_t count = reader->summary.types.count;
    overrides.type_index = (uint32_t)reader->type->index;
    const size_t *index =
        map_insert(&reader->overridden_types, &overrides, sizeof overrides, count);
    if (!index)
        return reader_out_of_memory(reader);
    if (*index == count) {
        struct nettrace_type declaration = reader->declarations.items[overrides.type_index];
        types_apply_overrides(&declaration, overrides);
        if (!types_add(reader, &declaration))
            return false;
    }
    reader->event.type = reader->type = reader->summary.types.items[*index];
    return true;
}

// The provider that identifies `dotnet-trace collect-linux` is declared after the others, so the
// types so far are corrected. Another thread may be reading one that has had events, so a copy
// takes its place.
bool types_note_collect_linux(struct nettrace_reader *reader)
{
    for (size_t i = 0; !reader->summary.is_from_collect_linux && i < reader->summary.types.count;
         i++) {
        struct nettrace_type *type = reader->summary.types.items[i];
        if (!type->self_describing)
            continue;
        if (type->event_count > 0)
            type = arena_copy_item(&reader->arena, type, sizeof *type);
        if (!type)
            return false;
        type->layout = NETTRACE_LAYOUT_PREFIX;
        reader->summary.types.items[i] = type;
    }
    reader->summary.is_from_collect_linux = true;
    return true;
}
