#include "target/builds.h"

#include "target/name.h"
#include "target/target.h"
#include "target/version.h"

#include <string.h>

struct range_end {
    struct target_name name;
    struct target target;
    struct names versions;
};

static bool load_end(struct range_end *end, const struct definitions *definitions, const char *text,
                     struct arena *arena, struct error *error)
{
    if (!target_name_parse(text, ".", arena, &end->name, error))
        return false;
    if (!end->name.version)
        return FAIL(error, "'%s' has no version; name a build as NAME@VERSION", text);
    return target_load_with(&end->target, definitions, text, NULL, &end->versions, error);
}

static bool list_names(const struct range_end *from, const struct range_end *to,
                       struct arena *arena, struct names *names, struct error *error)
{
    const char *first = from->target.cached_build.version, *last = to->target.cached_build.version;
    const char *first_name = target_name_format(&from->name, first, arena);
    const char *same_name = target_name_format(&to->name, first, arena);
    *names = (struct names){arena_allocate(arena, from->versions.count + 2, sizeof(char *)), 0};
    if (!first_name || !same_name || !names->items)
        return FAIL_MEMORY(error);
    if (strcmp(first_name, same_name) != 0)
        return FAIL(error, "'%s' and '%s' must differ only in their versions", from->target.name,
                    to->target.name);
    if (version_order(first, last) >= 0)
        return FAIL(error, "'%s' is not older than '%s'", from->target.name, to->target.name);
    bool takes_previews = version_is_prerelease(first) || version_is_prerelease(last);
    names->items[names->count++] = first_name;
    for (size_t i = 0; i <= from->versions.count; i++) {
        const char *version = i < from->versions.count ? from->versions.items[i] : last;
        bool is_between = version_order(first, version) < 0 && version_order(version, last) < 0;
        if (i < from->versions.count &&
            (!is_between || (!takes_previews && version_is_prerelease(version))))
            continue;
        names->items[names->count] = target_name_format(&from->name, version, arena);
        if (!names->items[names->count++])
            return FAIL_MEMORY(error);
    }
    return true;
}

bool builds_between(const struct definitions *definitions, const char *from, const char *to,
                    struct arena *arena, struct names *names, struct error *error)
{
    struct range_end first = {0}, last = {0};
    bool listed = load_end(&first, definitions, from, arena, error) &&
                  load_end(&last, definitions, to, arena, error) &&
                  list_names(&first, &last, arena, names, error);
    target_free(&first.target);
    target_free(&last.target);
    return listed;
}
