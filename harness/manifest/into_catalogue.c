// Adds a manifest's events to the catalogue, for --manifest.
#include "base/text.h"
#include "manifest/manifest.h"

// A manifest does not say which fields vary between runs or which structs are padded, so that is
// kept from the catalogue.
static bool copy_roles(struct nettrace_field *field, const struct nettrace_field *known,
                       struct arena *arena)
{
    field->role = known->role;
    field->is_padded = known->is_padded;
    if (field->encoding != known->encoding || field->member_count == 0)
        return true;
    struct nettrace_field *members = arena_allocate(arena, field->member_count, sizeof *members);
    if (!members)
        return false;
    for (size_t i = 0; i < field->member_count; i++) {
        members[i] = field->members[i];
        const struct nettrace_field *known_member = nettrace_field_member(known, members[i].name);
        if (known_member && !copy_roles(&members[i], known_member, arena))
            return false;
    }
    field->members = members;
    return true;
}

static uint32_t number_of(const struct manifest_value *value)
{
    return value->has_number ? (uint32_t)value->number : CATALOGUE_UNKNOWN;
}

static bool add_event(struct catalogue *catalogue, const char *path, const char *provider,
                      const struct manifest_event *event, struct error *error)
{
    struct catalogue_event entry = {.provider = provider,
                                    .name = event->name,
                                    .id = event->id,
                                    .version = event->version,
                                    .payload = event->payload,
                                    .manifest = path,
                                    .level = number_of(&event->level),
                                    .opcode = number_of(&event->opcode),
                                    .keywords = event->keywords};
    const struct catalogue_event *known =
        catalogue_find(catalogue, provider, event->id, event->version);
    // The manifest's MonoProfilerJitDone stays JitDone.
    if (known && text_ends_with(entry.name, known->name))
        entry.name = known->name;
    if (known && !copy_roles(&entry.payload, &known->payload, &catalogue->arena))
        return FAIL_MEMORY(error);
    return catalogue_add(catalogue, &entry, error);
}

bool manifest_add_to_catalogue(struct catalogue *catalogue, const char *path, struct error *error)
{
    struct manifest manifest = {0};
    bool added = manifest_load(&manifest, path, &catalogue->arena, error);
    for (size_t i = 0; added && i < manifest.providers.count; i++) {
        const struct manifest_provider *provider = &manifest.providers.items[i];
        for (size_t j = 0; added && j < provider->events.count; j++)
            added = add_event(catalogue, path, provider->name, &provider->events.items[j], error);
    }
    manifest_free(&manifest);
    return added;
}
