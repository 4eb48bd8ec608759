#include "target/known.h"

#include "platform/wildcard.h"
#include "target/version.h"

#include <string.h>

static bool parse_entry(const struct node *node, struct arena *arena, struct known_failure *failure,
                        struct error *error)
{
    static const char *const keys[] = {"scenario",      "case",   "target", "versions",
                                       "check",         "kind",   "values", "actual",
                                       "may-also-fail", "reason", NULL};
    *failure = (struct known_failure){.place = node, .versions = node_get(node, "versions")};
    bool inside;
    return node_expect_keys(node, keys, error) && node_require(node, "scenario", error) &&
           node_require(node, "reason", error) &&
           node_as_text(node_get(node, "scenario"), &failure->scenario, error) &&
           node_as_text(node_get(node, "target"), &failure->target, error) &&
           node_as_text(node_get(node, "actual"), &failure->actual, error) &&
           node_as_text(node_get(node, "reason"), &failure->reason, error) &&
           node_add_names(node_get(node, "case"), arena, &failure->cases, error) &&
           node_add_names(node_get(node, "check"), arena, &failure->checks, error) &&
           node_add_names(node_get(node, "kind"), arena, &failure->kinds, error) &&
           conditions_parse(node_get(node, "values"), arena, &failure->values, error) &&
           node_add_names(node_get(node, "may-also-fail"), arena, &failure->may_also_fail, error) &&
           (failure->checks.count > 0 ||
            NODE_FAIL(node, error, "the entry needs `check`, the name of the check that fails")) &&
           version_in_ranges(failure->versions, "0", &inside, error);
}

bool known_parse(const struct node *document, struct arena *arena, known_failures *failures,
                 struct error *error)
{
    static const char *const keys[] = {"format", "failures", NULL};
    if (!node_expect_format(document, 1, error) || !node_expect_keys(document, keys, error))
        return false;
    const struct node *list = node_get(document, "failures");
    for (size_t i = 0; i < node_item_count(list); i++) {
        struct known_failure failure;
        if (!parse_entry(node_item(list, i), arena, &failure, error))
            return false;
        if (!ARRAY_PUSH(failures, failure))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool known_load(const char *path, struct arena *arena, known_failures *failures,
                struct error *error)
{
    const struct node *document = node_load(path, arena, error);
    return document && known_parse(document, arena, failures, error);
}

static bool fits_glob(const char *glob, const char *name)
{
    return strcmp(glob, name) == 0 || wildcard_matches(glob, name);
}

bool known_fits_target(const struct known_failure *failure, const char *name, const char *version)
{
    // The ranges were checked when the entry was parsed.
    struct error unused;
    bool inside = false;
    return (!failure->target || fits_glob(failure->target, name)) &&
           version_in_ranges(failure->versions, version, &inside, &unused) && inside;
}

bool known_fits_case(const struct known_failure *failure, const char *scenario, const char *name)
{
    bool fits = failure->cases.count == 0;
    for (size_t i = 0; i < failure->cases.count; i++)
        fits |= fits_glob(failure->cases.items[i], name);
    return fits && strcmp(failure->scenario, scenario) == 0;
}
