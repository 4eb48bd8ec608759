#include "nettrace/names.h"

#include "base/map.h"

#include <string.h>

// `uses` maps each name that is taken to the last number tried after it.
static bool make_unique(struct map *uses, const char **name, struct arena *arena)
{
    const char *given = *name;
    size_t *number = map_find(uses, given, strlen(given));
    while (number && *name && map_find(uses, *name, strlen(*name)))
        *name = arena_format(arena, "%s#%zu", given, ++*number);
    return *name && map_insert(uses, *name, strlen(*name), 1);
}

bool names_make_unique(const char **first, size_t count, size_t size, struct arena *arena)
{
    struct map uses = {0};
    bool had_memory = true;
    for (size_t i = 0; had_memory && count > 1 && i < count; i++)
        had_memory = make_unique(&uses, (const char **)((char *)first + i * size), arena);
    map_free(&uses);
    return had_memory;
}
