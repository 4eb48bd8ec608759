// What the catalogue tells a reader.
#include "base/text.h"
#include "catalogue/catalogue.h"
#include "catalogue/payload.h"

#include <inttypes.h>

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

// The newest version, and for a type that states its own, the newest that is not above it.
static const struct catalogue_event *find_known(const struct catalogue *catalogue,
                                                const struct nettrace_type *type)
{
    return catalogue_find(catalogue, type->provider, type->id,
                          type->stated & NETTRACE_STATES_VERSION ? type->version : UINT32_MAX);
}

// "" if they agree, and NULL when memory runs out.
static const char *compare_with_manifest(const struct nettrace_type *type,
                                         const struct catalogue_event *known, struct arena *arena)
{
    // The bits above these are for sessions and channels, and no manifest's keyword has them.
    const uint64_t own_keywords = UINT64_C(0xfffffffffff);
    if ((type->stated & NETTRACE_STATES_VERSION) &&
        (!known || !known->manifest || known->version != type->version))
        return "the manifest has no such version";
    if ((type->stated & NETTRACE_STATES_LEVEL) && known->level != CATALOGUE_ANY_LEVEL &&
        known->level != type->level)
        return arena_format(arena, "its level is %" PRIu32 ", and the manifest says %" PRIu32,
                            type->level, known->level);
    if ((type->stated & NETTRACE_STATES_KEYWORDS) &&
        ((known->keywords ^ type->keywords) & own_keywords))
        return arena_format(arena,
                            "its keywords are 0x%" PRIx64 ", and the manifest says 0x%" PRIx64,
                            type->keywords, known->keywords);
    return "";
}

static bool hold_to_manifest(const struct catalogue *catalogue, struct nettrace_type *type,
                             struct arena *arena)
{
    const struct catalogue_event *declared =
        catalogue_find(catalogue, type->provider, type->id, UINT32_MAX);
    while (declared && !declared->manifest)
        declared = catalogue_earlier(catalogue, declared);
    if (!declared)
        return true;
    const char *mismatch = compare_with_manifest(
        type, type->stated & NETTRACE_STATES_VERSION ? find_known(catalogue, type) : declared,
        arena);
    type->manifest = declared->manifest;
    type->mismatch = mismatch && *mismatch ? mismatch : NULL;
    return mismatch != NULL;
}

static bool complete(const void *catalogue, struct nettrace_type *type, bool is_opaque,
                     struct arena *arena)
{
    const struct catalogue_event *known = find_known(catalogue, type);
    if (known && (type->name[0] == '\0' || text_starts_with(type->name, "Unknown(")))
        type->name = known->name;
    if (known && !type->self_describing && !is_opaque) {
        type->payload = known->payload;
        type->needs_version = !(type->stated & NETTRACE_STATES_VERSION);
        type->layout = known->version == type->version && !type->needs_version
                           ? NETTRACE_LAYOUT_EXACT
                           : NETTRACE_LAYOUT_PREFIX;
    }
    return (!known || !type->self_describing || annotate(&type->payload, &known->payload, arena)) &&
           hold_to_manifest(catalogue, type, arena);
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

struct nettrace_knowledge catalogue_knowledge(const struct catalogue *catalogue)
{
    return (struct nettrace_knowledge){catalogue ? complete : NULL, find_version,
                                       nettrace_payload_fits, catalogue};
}
