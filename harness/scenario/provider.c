#include "scenario/provider.h"

#include "base/number.h"
#include "scenario/selector.h"

#include <string.h>

bool provider_parse_level(const char *text, uint32_t *level, struct error *error)
{
    uint64_t number;
    for (uint32_t i = 0; i < level_names.member_count; i++) {
        if (strcasecmp(text, level_names.members[i].name) == 0) {
            *level = i;
            return true;
        }
    }
    if (!number_parse_unsigned(text, &number) || number > UINT32_MAX)
        return FAIL(error, "the level '%s' is not a number or a name such as Verbose", text);
    *level = (uint32_t)number;
    return true;
}

bool provider_parse(const struct catalogue *catalogue, const char *text, struct arena *arena,
                    struct ipc_provider *provider, struct error *error)
{
    char *rest = arena_copy(arena, text, strlen(text));
    if (!rest)
        return FAIL_MEMORY(error);
    *provider =
        (struct ipc_provider){strsep(&rest, ":"), UINT64_MAX, .level = PROVIDER_VERBOSE_LEVEL};
    const char *keywords = strsep(&rest, ":");
    const char *level = strsep(&rest, ":");
    provider->arguments = rest;
    if (*provider->name == '\0' || strchr(provider->name, ','))
        return FAIL(error, "expected one provider, as NAME[:KEYWORDS[:LEVEL]]");
    if (keywords && *keywords &&
        !catalogue_parse_keywords(catalogue, provider->name, keywords, &provider->keywords, error))
        return false;
    return !level || !*level || provider_parse_level(level, &provider->level, error);
}
