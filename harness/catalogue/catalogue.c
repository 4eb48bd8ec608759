#include "catalogue/catalogue.h"

#include "base/file.h"
#include "base/home.h"
#include "platform/libc.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 4 << 20,
    KEY_SIZE = 128,
};

// The id, then the provider in lower case. Longer names may share a key, so they are compared
// again.
static size_t make_key(const char *provider, uint32_t id, unsigned char key[KEY_SIZE])
{
    size_t size = sizeof id;
    memcpy(key, &id, sizeof id);
    for (; *provider && size < KEY_SIZE; provider++)
        key[size++] = (unsigned char)tolower((unsigned char)*provider);
    return size;
}

static size_t make_name_key(const char *provider, const char *name, unsigned char key[KEY_SIZE])
{
    return make_key(provider, map_quick_hash(name, strlen(name)), key);
}

// The index of that version or the highest one below it, or SIZE_MAX.
static size_t find_index(const struct catalogue *catalogue, size_t first, const char *provider,
                         uint32_t version)
{
    const struct catalogue_event *events = catalogue->events.items;
    size_t best = SIZE_MAX;
    for (size_t i = first; i != SIZE_MAX; i = catalogue->chain.items[i]) {
        if (events[i].version <= version && strcasecmp(events[i].provider, provider) == 0 &&
            (best == SIZE_MAX || events[i].version > events[best].version))
            best = i;
    }
    return best;
}

const struct catalogue_event *catalogue_find(const struct catalogue *catalogue,
                                             const char *provider, uint32_t id, uint32_t version)
{
    unsigned char key[KEY_SIZE];
    const size_t *latest = map_find(&catalogue->latest, key, make_key(provider, id, key));
    size_t index = latest ? find_index(catalogue, *latest, provider, version) : SIZE_MAX;
    return index == SIZE_MAX ? NULL : &catalogue->events.items[index];
}

const struct catalogue_event *catalogue_earlier(const struct catalogue *catalogue,
                                                const struct catalogue_event *event)
{
    return event->version == 0
               ? NULL
               : catalogue_find(catalogue, event->provider, event->id, event->version - 1);
}

bool catalogue_add(struct catalogue *catalogue, const struct catalogue_event *event,
                   struct error *error)
{
    unsigned char key[KEY_SIZE];
    size_t key_size = make_key(event->provider, event->id, key);
    size_t *latest = map_insert(&catalogue->latest, key, key_size, SIZE_MAX);
    size_t count = catalogue->events.count;
    if (!latest || !ARRAY_RESERVE(&catalogue->events, count + 1) ||
        !ARRAY_RESERVE(&catalogue->chain, count + 1))
        return FAIL_MEMORY(error);
    size_t index = find_index(catalogue, *latest, event->provider, event->version);
    if (index == SIZE_MAX || catalogue->events.items[index].version != event->version) {
        catalogue->chain.items[catalogue->chain.count++] = *latest;
        index = *latest = catalogue->events.count++;
    }
    catalogue->events.items[index] = *event;
    if (!event->manifest)
        return true;
    size_t *last = map_insert(&catalogue->declared, key,
                              make_name_key(event->provider, event->name, key), index);
    if (last && *last < index)
        *last = index;
    return last || FAIL_MEMORY(error);
}

const struct catalogue_event *catalogue_next_named(const struct catalogue *catalogue,
                                                   const char *provider, const char *name,
                                                   const struct catalogue_event *previous)
{
    size_t first = previous ? (size_t)(previous - catalogue->events.items) + 1 : 0;
    for (size_t i = first; i < catalogue->events.count; i++) {
        const struct catalogue_event *event = &catalogue->events.items[i];
        if (*event->name == *name && strcmp(event->name, name) == 0 &&
            (!provider || strcasecmp(event->provider, provider) == 0))
            return event;
    }
    return NULL;
}

const struct catalogue_event *catalogue_find_declared(const struct catalogue *catalogue,
                                                      const char *provider, const char *name)
{
    if (catalogue->declared.count == 0)
        return NULL;
    unsigned char key[KEY_SIZE];
    const size_t *last = map_find(&catalogue->declared, key, make_name_key(provider, name, key));
    // It is that one, unless hashes collide or a later manifest has replaced it.
    for (size_t i = last ? *last + 1 : 0; i-- > 0;) {
        const struct catalogue_event *event = &catalogue->events.items[i];
        if (event->manifest && strcmp(event->name, name) == 0 &&
            strcasecmp(event->provider, provider) == 0)
            return event;
    }
    return NULL;
}

bool catalogue_has_provider(const struct catalogue *catalogue, const char *provider)
{
    const char *tried = NULL; // the events of a provider lie together, and share its name
    ARRAY_FOR_EACH(const struct catalogue_event, event, &catalogue->events) {
        if (event->provider != tried && strcasecmp(event->provider, provider) == 0)
            return true;
        tried = event->provider;
    }
    return false;
}

bool catalogue_load(struct catalogue *catalogue, struct error *error)
{
    struct home home;
    if (!home_find(&home, error))
        return false;
    const char *folder = arena_format(&catalogue->arena, "%s/fixtures/catalogue", home.data);
    if (!folder)
        return FAIL_MEMORY(error);
    string_array paths = {0};
    bool loaded = file_list(folder, ".events", &catalogue->arena, &paths, error);
    if (loaded && paths.count == 0)
        loaded = FAIL(error, "%s has no .events files", folder);
    for (size_t i = 0; loaded && i < paths.count; i++) {
        struct text content = {0};
        loaded = file_read_text(paths.items[i], LARGEST_FILE, &content, error) &&
                 catalogue_parse(catalogue, paths.items[i], text_string(&content), error);
        text_free(&content);
    }
    free(paths.items);
    return loaded;
}

void catalogue_free(struct catalogue *catalogue)
{
    free(catalogue->events.items);
    free(catalogue->chain.items);
    free(catalogue->keywords.items);
    free(catalogue->needs.items);
    map_free(&catalogue->latest);
    map_free(&catalogue->declared);
    arena_free(&catalogue->arena);
    *catalogue = (struct catalogue){0};
}
