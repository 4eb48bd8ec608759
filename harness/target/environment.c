#include "target/environment.h"

#include "platform/system.h"

#include <string.h>

void environment_add_own(struct record *variables, const char *prefix)
{
    for (char *const *entry = system_environment(); *entry; entry++) {
        // On Windows a name may begin with an equals sign.
        const char *equals = **entry ? strchr(*entry + 1, '=') : NULL;
        if (equals)
            record_set(
                variables,
                arena_format(&variables->arena, "%s%.*s", prefix, (int)(equals - *entry), *entry),
                equals + 1);
    }
}

const char **environment_list(const struct record *variables, struct arena *arena)
{
    const char **list = arena_allocate(arena, variables->entries.count + 1, sizeof *list);
    for (size_t i = 0; list && i < variables->entries.count; i++) {
        const struct record_entry *entry = &variables->entries.items[i];
        list[i] = arena_format(arena, "%s=%s", entry->key, entry->value);
        if (!list[i])
            return NULL;
    }
    return variables->failed ? NULL : list;
}
