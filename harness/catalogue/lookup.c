// Fills in a reader's event types from the catalogue.
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "catalogue/payload.h"

// A trace can describe its fields, but only the catalogue has their roles and enums.
static bool copy_roles_and_enums(struct nettrace_field *payload, const struct nettrace_field *known,
                                 struct arena *arena)
{
    struct nettrace_field *members =
        arena_copy_item(arena, payload->members, payload->member_count * sizeof *members);
    if (!members)
        return false;
    for (size_t i = 0; i < payload->member_count; i++) {
        const struct nettrace_field *known_member = nettrace_field_member(known, members[i].name);
        if (known_member) {
            members[i].role = known_member->role;
            members[i].names = known_member->names;
        }
    }
    payload->members = members;
    return true;
}

static bool complete(const void *catalogue, struct nettrace_type *type, struct arena *arena)
{
    uint32_t version = type->stated & NETTRACE_STATES_VERSION ? type->version : UINT32_MAX;
    const struct catalogue_event *known =
        catalogue_find(catalogue, type->provider, type->id, version);
    if (text_starts_with(type->name, "Unknown("))
        type->is_named_by_trace = false;
    if (known && !type->is_named_by_trace)
        type->name = known->name;
    if (known && !type->self_describing && !type->has_invalid_fields) {
        type->payload = known->payload;
        type->needs_version = !(type->stated & NETTRACE_STATES_VERSION);
        type->layout = known->version == type->version && !type->needs_version
                           ? NETTRACE_LAYOUT_EXACT
                           : NETTRACE_LAYOUT_PREFIX;
    }
    if (known && type->self_describing &&
        !copy_roles_and_enums(&type->payload, &known->payload, arena))
        return false;
    return catalogue_check_manifest(catalogue, type, arena);
}

// The newest version whose layout takes the whole payload.
static bool find_version(const void *catalogue, const struct nettrace_event *event,
                         uint8_t *version)
{
    struct nettrace_type type = *event->type;
    struct nettrace_event trial = *event;
    struct error unused;
    trial.type = &type;
    type.layout = NETTRACE_LAYOUT_EXACT;
    for (const struct catalogue_event *known =
             catalogue_find(catalogue, type.provider, type.id, UINT8_MAX);
         known; known = catalogue_earlier(catalogue, known)) {
        type.payload = known->payload;
        *version = (uint8_t)known->version;
        if (nettrace_payload_fits(&trial, false, &unused))
            return true;
    }
    return false;
}

struct nettrace_type_lookup catalogue_lookup(const struct catalogue *catalogue)
{
    return (struct nettrace_type_lookup){catalogue ? complete : NULL, find_version,
                                         nettrace_payload_fits, catalogue};
}
