#include "semantic/invariants.h"

#include "base/home.h"
#include "platform/wildcard.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 1 << 20
};

static bool load_file(struct invariants *invariants, const char *path, struct error *error)
{
    struct text content = {0};
    bool loaded = file_read_text(path, LARGEST_FILE, &content, error) &&
                  invariants_parse(invariants, path, text_string(&content), error);
    text_free(&content);
    return loaded;
}

bool invariants_load(struct invariants *invariants, struct error *error)
{
    struct home home;
    if (!home_find(&home, error))
        return false;
    const char *folder = arena_format(&invariants->arena, "%s/fixtures/catalogue", home.data);
    if (!folder)
        return FAIL_MEMORY(error);
    string_array paths = {0};
    bool loaded = file_list(folder, ".invariants", &invariants->arena, &paths, error);
    for (size_t i = 0; loaded && i < paths.count; i++)
        loaded = load_file(invariants, paths.items[i], error);
    free(paths.items);
    return loaded && invariants_check_tables(invariants, error);
}

bool invariants_check_tables(const struct invariants *invariants, struct error *error)
{
    ARRAY_FOR_EACH(const struct table_layout, table, &invariants->tables) {
        if (!table->is_written)
            return FAIL(error, "no invariant writes to @%s", table->name);
        for (size_t i = 0; i < table->column_count; i++) {
            if (!(table->written >> i & 1))
                return FAIL(error, "no invariant writes to @%s.%s", table->name, table->columns[i]);
        }
    }
    return true;
}

void invariants_free(struct invariants *invariants)
{
    free(invariants->all.items);
    free(invariants->blocks.items);
    free(invariants->statements.items);
    free(invariants->tables.items);
    free(invariants->defined.items);
    map_free(&invariants->definitions);
    arena_free(&invariants->arena);
    *invariants = (struct invariants){0};
}

const struct invariant *invariants_find(const struct invariants *invariants, const char *name)
{
    ARRAY_FOR_EACH(const struct invariant, invariant, &invariants->all) {
        if (strcmp(invariant->name, name) == 0)
            return invariant;
    }
    return NULL;
}

size_t invariants_find_table(const struct invariants *invariants, const char *name)
{
    for (size_t i = 0; i < invariants->tables.count; i++) {
        if (strcmp(invariants->tables.items[i].name, name) == 0)
            return i;
    }
    return SIZE_MAX;
}

size_t table_layout_find_column(const struct table_layout *table, const char *name)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (strcmp(table->columns[i], name) == 0)
            return i;
    }
    return SIZE_MAX;
}

// Nearly every pattern fails at its first letter, and each type of each trace meets them all.
static bool matches_one(const char *const *patterns, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        bool may_match = *patterns[i] == *name || *patterns[i] == '*';
        if (may_match && wildcard_matches(patterns[i], name))
            return true;
    }
    return false;
}

bool event_patterns_match(const struct event_patterns *patterns, const char *provider,
                          const char *event)
{
    return matches_one(patterns->events, patterns->event_count, event) &&
           matches_one(patterns->providers, patterns->provider_count, provider);
}
