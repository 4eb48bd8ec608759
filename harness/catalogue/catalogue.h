// Names and payload layouts for events whose metadata has none, which is all of a runtime's own.
// The shipped data is in fixtures/catalogue; docs/traces.md gives its format.
#ifndef CATALOGUE_CATALOGUE_H
#define CATALOGUE_CATALOGUE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/map.h"
#include "nettrace/reader.h"

struct catalogue_event {
    const char *provider;
    const char *name; // the same for every version: GCStart, not GCStart_V2
    uint32_t id;
    uint32_t version;
    struct nettrace_field payload; // an object
    // The rest is known only of events from a manifest.
    const char *manifest;   // its path
    uint32_t level, opcode; // or CATALOGUE_UNKNOWN
    uint64_t keywords;
};

#define CATALOGUE_UNKNOWN UINT32_MAX

// What a session must enable to receive an event: one of the keywords, and at least the level.
struct catalogue_need {
    const char *provider, *event;
    uint64_t keywords;
    uint32_t level;
};

// A zeroed struct catalogue is empty. It must outlive the readers and traces that use it.
struct catalogue {
    ARRAY_OF(struct catalogue_event) events; // one for each version
    struct map latest;                       // provider and id, to the event added last
    ARRAY_OF(size_t) chain; // by event: the one added before it with that provider and id
    struct map declared; // a hash of provider and name, to the last event that a manifest gave them
    ARRAY_OF(const struct nettrace_enum *) keywords; // each has the name of its provider
    ARRAY_OF(struct catalogue_need) needs;
    struct arena arena; // owns the names and the layouts
};

// Adds the shipped catalogue.
bool catalogue_load(struct catalogue *catalogue, struct error *error);
// Adds the text of one catalogue file. `name` is for messages.
bool catalogue_parse(struct catalogue *catalogue, const char *name, const char *text,
                     struct error *error);
// Adds an event, or replaces the one with its provider, id and version. What the event points to
// must live as long as the catalogue.
bool catalogue_add(struct catalogue *catalogue, const struct catalogue_event *event,
                   struct error *error);
void catalogue_free(struct catalogue *catalogue);

// That version, else the highest one below it, else NULL. Providers match in any letter case.
const struct catalogue_event *catalogue_find(const struct catalogue *catalogue,
                                             const char *provider, uint32_t id, uint32_t version);
// The version below this one, or NULL.
const struct catalogue_event *catalogue_earlier(const struct catalogue *catalogue,
                                                const struct catalogue_event *event);
// The next entry with this name after `previous` (NULL for the first), or NULL. A name has an entry
// for each version, and may be in several providers; `provider` may be NULL for any.
const struct catalogue_event *catalogue_next_named(const struct catalogue *catalogue,
                                                   const char *provider, const char *name,
                                                   const struct catalogue_event *previous);
// The last entry with this name that is from a manifest, or NULL.
const struct catalogue_event *catalogue_find_declared(const struct catalogue *catalogue,
                                                      const char *provider, const char *name);
bool catalogue_has_provider(const struct catalogue *catalogue, const char *provider);

// These two return NULL if the catalogue does not say.
const struct nettrace_enum *catalogue_keywords(const struct catalogue *catalogue,
                                               const char *provider);
const struct catalogue_need *catalogue_find_need(const struct catalogue *catalogue,
                                                 const char *provider, const char *event);
// Reads flags or keywords such as "gc+jit" or "Dynamic|0x200": names in any letter case and
// numbers, joined by + or |. `names` may be NULL.
bool catalogue_parse_flags(const struct nettrace_enum *names, const char *text, uint64_t *bits,
                           struct error *error);
// A provider's keywords as dotnet-trace takes them: by name, in hexadecimal, or * for all.
bool catalogue_parse_keywords(const struct catalogue *catalogue, const char *provider,
                              const char *text, uint64_t *keywords, struct error *error);

// Sets the type's `manifest` and `mismatch`, if a manifest declares it. False if memory runs out.
bool catalogue_check_manifest(const struct catalogue *catalogue, struct nettrace_type *type,
                              struct arena *arena);

// For a reader. With NULL, only the payloads that the trace itself describes are checked.
struct nettrace_type_lookup catalogue_lookup(const struct catalogue *catalogue);

#endif
