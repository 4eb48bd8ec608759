#include "nettrace/names.h"

#include "base/map.h"

#include <string.h>

// `uses` maps each name that is taken to the last number tried after it.
static bool claim(struct map *uses, const char **name, struct arena *arena)
{
    const char *given = *name;
    size_t *number = map_find(uses, given, strlen(given));
    while (number && *name && map_find(uses, *name, strlen(*name)))
        *name = arena_format(arena, "%s#%zu", given, ++*number);
    return *name && map_insert(uses, *name, strlen(*name), 1);
}

bool names_set_apart(const char **first, size_t count, size_t size, struct arena *arena)
{
    struct map uses = {0};
    bool claimed = true;
    for (size_t i = 0; claimed && count > 1 && i < count; i++)
        claimed = claim(&uses, (const char **)((char *)first + i * size), arena);
    map_free(&uses);
    return claimed;
}
