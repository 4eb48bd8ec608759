// What the catalogue tells a reader.
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "catalogue/payload.h"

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

static bool complete(const void *catalogue, struct nettrace_type *type, bool is_opaque,
                     struct arena *arena)
{
    const struct catalogue_event *known =
        catalogue_find(catalogue, type->provider, type->id, type->version);
    if (!known)
        return true;
    if (type->name[0] == '\0' || text_starts_with(type->name, "Unknown("))
        type->name = known->name;
    if (type->self_describing)
        return annotate(&type->payload, &known->payload, arena);
    if (!is_opaque) {
        type->payload = known->payload;
        type->layout =
            known->version == type->version ? NETTRACE_LAYOUT_EXACT : NETTRACE_LAYOUT_PREFIX;
    }
    return true;
}

struct nettrace_knowledge catalogue_knowledge(const struct catalogue *catalogue)
{
    return (struct nettrace_knowledge){catalogue ? complete : NULL, nettrace_payload_fits,
                                       catalogue};
}
