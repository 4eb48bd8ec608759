// Whether an event's metadata agrees with what a manifest declares.
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "catalogue/layout.h"

#include <inttypes.h>

struct first_difference {
    struct arena *arena;
    const char *message;
};

static void keep_first(void *context, const char *kind, const char *message)
{
    struct first_difference *first = context;
    if (first->message && !*first->message && text_starts_with(kind, "field-"))
        first->message = arena_format(first->arena, "from the manifest to the trace, %s", message);
}

// EventSource gives a char, an IntPtr and an enum one type in its manifest, and another in a trace.
static bool is_same_type(const struct nettrace_field *declared, const struct nettrace_field *field,
                         size_t pointer_size)
{
    if (declared->encoding == NETTRACE_AS_POINTER)
        return field->encoding <= NETTRACE_AS_UNSIGNED && field->size == pointer_size;
    if (declared->encoding != NETTRACE_AS_UNSIGNED || declared->size != field->size)
        return false;
    bool may_be_enum = declared->names || declared->size == 8; // ETW has no maps of 64 bits
    return field->encoding == NETTRACE_AS_CHARACTER || field->encoding == NETTRACE_AS_BOOL ||
           (field->encoding == NETTRACE_AS_SIGNED && may_be_enum);
}

static const char *compare_layout(const struct nettrace_type *type,
                                  const struct nettrace_field *declared, struct arena *arena)
{
    struct nettrace_field payload = type->payload;
    struct nettrace_field *fields =
        arena_copy_item(arena, payload.members, payload.member_count * sizeof *fields);
    if (!fields)
        return NULL;
    for (size_t i = 0; i < payload.member_count && i < declared->member_count; i++) {
        if (is_same_type(&declared->members[i], &fields[i], type->pointer_size)) {
            fields[i] = declared->members[i];
            fields[i].name = payload.members[i].name;
        }
    }
    payload.members = fields;
    struct first_difference first = {arena, ""};
    nettrace_layout_compare(declared, &payload, keep_first, &first, NULL);
    return first.message;
}

static const char *compare_number(const char *what, uint32_t found, uint32_t declared,
                                  struct arena *arena)
{
    return arena_format(arena, "its %s is %" PRIu32 ", and the manifest says %" PRIu32, what, found,
                        declared);
}

// "" if they agree, and NULL when memory runs out.
static const char *compare(const struct nettrace_type *type, const struct catalogue_event *declared,
                           struct arena *arena)
{
    // The bits above these are for sessions, channels and Windows.
    const uint64_t own_keywords = UINT64_C(0xfffffffffff);
    if ((type->stated & NETTRACE_STATES_VERSION) &&
        (!declared || !declared->manifest || declared->version != type->version))
        return "the manifest has no such version";
    if ((type->stated & NETTRACE_STATES_LEVEL) && declared->level != CATALOGUE_UNKNOWN &&
        declared->level != type->level)
        return compare_number("level", type->level, declared->level, arena);
    if ((type->stated & NETTRACE_STATES_KEYWORDS) &&
        ((declared->keywords ^ type->keywords) & own_keywords))
        return arena_format(arena,
                            "its keywords are 0x%" PRIx64 ", and the manifest says 0x%" PRIx64,
                            type->keywords, declared->keywords);
    // A runtime's own events have no name, opcode or fields in their metadata.
    bool has_opcode = type->opcode != 0 || type->is_named_by_trace;
    if (has_opcode && declared->opcode != CATALOGUE_UNKNOWN && declared->opcode != type->opcode)
        return compare_number("opcode", type->opcode, declared->opcode, arena);
    return type->self_describing ? compare_layout(type, &declared->payload, arena) : "";
}

// The manifest's event of this name, if it has that name only under other ids.
static const struct catalogue_event *find_moved(const struct catalogue *catalogue,
                                                const struct nettrace_type *type)
{
    for (const struct catalogue_event *event =
             catalogue_find(catalogue, type->provider, type->id, UINT32_MAX);
         event; event = catalogue_earlier(catalogue, event)) {
        if (event->manifest && strcmp(event->name, type->name) == 0)
            return NULL;
    }
    return catalogue_find_declared(catalogue, type->provider, type->name);
}

bool catalogue_check_manifest(const struct catalogue *catalogue, struct nettrace_type *type,
                              struct arena *arena)
{
    const struct catalogue_event *moved =
        type->is_named_by_trace ? find_moved(catalogue, type) : NULL;
    if (moved) {
        type->manifest = moved->manifest;
        type->mismatch = compare_number("id", type->id, moved->id, arena);
        return type->mismatch != NULL;
    }
    const struct catalogue_event *declared =
        catalogue_find(catalogue, type->provider, type->id, UINT32_MAX);
    while (declared && !declared->manifest)
        declared = catalogue_earlier(catalogue, declared);
    if (!declared)
        return true;
    type->manifest = declared->manifest;
    if (type->stated & NETTRACE_STATES_VERSION)
        declared = catalogue_find(catalogue, type->provider, type->id, type->version);
    const char *mismatch = compare(type, declared, arena);
    type->mismatch = mismatch && *mismatch ? mismatch : NULL;
    return mismatch != NULL;
}
