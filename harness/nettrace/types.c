// Makes event types from what the trace declares and what the catalogue adds.
#include "nettrace/state.h"

// The bytes that a field always takes, or NETTRACE_SIZE_VARIES.
static uint32_t fixed_size(const struct nettrace_field *field, uint32_t pointer_size)
{
    uint64_t size = 0;
    switch (field->encoding) {
    case NETTRACE_AS_POINTER:
        return pointer_size;
    case NETTRACE_AS_STRING:
    case NETTRACE_AS_VARINT:
    case NETTRACE_AS_VARUINT:
        return NETTRACE_SIZE_VARIES;
    case NETTRACE_AS_ARRAY:
        size = fixed_size(field->members, pointer_size);
        if (field->length != NETTRACE_LENGTH_FIXED || size == NETTRACE_SIZE_VARIES)
            return NETTRACE_SIZE_VARIES;
        size *= field->count;
        break;
    case NETTRACE_AS_OBJECT:
        for (size_t i = 0; i < field->member_count; i++)
            size += fixed_size(&field->members[i], pointer_size);
        break;
    default:
        return field->size;
    }
    return size < NETTRACE_SIZE_VARIES ? (uint32_t)size : NETTRACE_SIZE_VARIES;
}

// A trace can describe its fields, but only the catalogue has their roles and enums.
static bool annotate(struct nettrace_field *payload, const struct nettrace_field *known,
                     struct arena *arena)
{
    struct nettrace_field *members = arena_allocate(arena, payload->member_count, sizeof *members);
    if (!members)
        return false;
    for (size_t i = 0; i < payload->member_count; i++) {
        members[i] = payload->members[i];
        const struct nettrace_field *twin = nettrace_field_member(known, members[i].name);
        if (twin) {
            members[i].role = twin->role;
            members[i].names = twin->names;
        }
    }
    payload->members = members;
    return true;
}

static bool choose_layout(struct nettrace_type *type, const struct declaration *declaration,
                          const struct catalogue_event *known, struct arena *arena)
{
    type->payload = (struct nettrace_field){.name = "", .encoding = NETTRACE_AS_OBJECT};
    if (declaration->undecodable)
        return true;
    const struct nettrace_field *declared = &declaration->payload;
    // EventSource.Write wraps its fields in one object with no name.
    if (declared->member_count == 1 && declared->members->encoding == NETTRACE_AS_OBJECT &&
        declared->members->name[0] == '\0')
        declared = declared->members;
    if (declaration->payload.member_count > 0) {
        type->payload = *declared;
        type->layout = NETTRACE_LAYOUT_EXACT;
        type->self_describing = true;
        return !known || annotate(&type->payload, &known->payload, arena);
    }
    // EventSource lists no fields at all for an event that has one it cannot describe, so an empty
    // list does not promise an empty payload.
    if (known) {
        type->payload = known->payload;
        type->layout =
            known->version == type->version ? NETTRACE_LAYOUT_EXACT : NETTRACE_LAYOUT_PREFIX;
    }
    return true;
}

static bool fill_in(struct nettrace_reader *reader, struct nettrace_type *type,
                    const struct declaration *declaration)
{
    const struct catalogue *catalogue = reader->options.catalogue;
    const struct catalogue_event *known =
        catalogue ? catalogue_find(catalogue, declaration->provider, declaration->id,
                                   declaration->version)
                  : NULL;
    *type = (struct nettrace_type){
        .index = reader->summary.types.count,
        .provider = declaration->provider,
        .name = declaration->name,
        .id = declaration->id,
        .version = declaration->version,
        .level = declaration->level,
        .keywords = declaration->keywords,
        .opcode = declaration->opcode,
        .pointer_size = (uint8_t)reader->summary.header.pointer_size,
    };
    if (type->name[0] == '\0' || (known && text_starts_with(type->name, "Unknown(")))
        type->name = known ? known->name : arena_format(&reader->arena, "Event%" PRIu32, type->id);
    if (!type->name || !choose_layout(type, declaration, known, &reader->arena))
        return false;
    // `dotnet-trace collect-linux` ends a list of fields at the first that it cannot describe.
    if (type->self_describing && reader->summary.header.format == 6)
        type->layout = NETTRACE_LAYOUT_PREFIX;
    type->fixed_size = type->layout != NETTRACE_LAYOUT_UNKNOWN
                           ? fixed_size(&type->payload, type->pointer_size)
                           : NETTRACE_SIZE_VARIES;
    return true;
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
    if (overrides.which & OVERRIDES_OPCODE)
        declaration.opcode = overrides.opcode;
    if (overrides.which & OVERRIDES_KEYWORDS)
        declaration.keywords = overrides.keywords;
    if (overrides.which & OVERRIDES_LEVEL)
        declaration.level = overrides.level;
    if (overrides.which & OVERRIDES_VERSION)
        declaration.version = overrides.version;
    struct nettrace_type *variant = types_add(reader, &declaration);
    if (variant && !map_insert(&reader->variants, &overrides, sizeof overrides, variant->index)) {
        reader_out_of_memory(reader);
        return NULL;
    }
    return variant;
}
