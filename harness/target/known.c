#include "target/known.h"

#include "platform/wildcard.h"
#include "target/version.h"

#include <string.h>

static bool parse_explanation(const struct node *node, struct known_failure *failure,
                              struct error *error)
{
    static const char *const natures[] = {"defect", "by-design", NULL};
    unsigned nature = COUNT_OF(natures) - 1;
    if (!node_require(node, "reason", error) ||
        !node_as_text(node_get(node, "reason"), &failure->reason, error) ||
        !node_as_choice(node_get(node, "nature"), natures, &nature, error) ||
        !node_as_text(node_get(node, "link"), &failure->link, error))
        return false;
    failure->nature = natures[nature];
    const char *link = failure->link;
    return !link ||
           ((text_starts_with(link, "https://") || text_starts_with(link, "http://")) &&
            !strpbrk(link, " \t\n")) ||
           NODE_FAIL(node_get(node, "link"), error,
                     "a link is one address that begins with https:// or http://");
}

// No check is sure to fail. Pins are for the first of `check`, so such an entry can have none.
static bool is_race(const struct known_failure *failure)
{
    return failure->may_also_fail.count > 0 && failure->kinds.count == 0 &&
           failure->values.count == 0 && !failure->actual;
}

static bool parse_entry(const struct definitions *definitions, const struct node *node,
                        struct arena *arena, struct known_failure *failure, struct error *error)
{
    static const char *const keys[] = {"scenario", "case",   "target",        "versions", "os",
                                       "arch",     "when",   "unless",        "check",    "kind",
                                       "values",   "actual", "may-also-fail", "reason",   "nature",
                                       "link",     NULL};
    *failure = (struct known_failure){.place = node, .versions = node_get(node, "versions")};
    bool inside;
    return node_expect_keys(node, keys, error) && node_require(node, "scenario", error) &&
           parse_explanation(node, failure, error) &&
           node_as_text(node_get(node, "scenario"), &failure->scenario, error) &&
           node_as_text(node_get(node, "target"), &failure->target, error) &&
           node_as_text(node_get(node, "actual"), &failure->actual, error) &&
           node_add_names(node_get(node, "os"), arena, &failure->systems, error) &&
           node_add_names(node_get(node, "arch"), arena, &failure->processors, error) &&
           gate_parse(definitions, node, "when", arena, &failure->gate, error) &&
           node_add_names(node_get(node, "case"), arena, &failure->cases, error) &&
           node_add_names(node_get(node, "check"), arena, &failure->checks, error) &&
           node_add_names(node_get(node, "kind"), arena, &failure->kinds, error) &&
           conditions_parse(node_get(node, "values"), arena, &failure->values, error) &&
           node_add_names(node_get(node, "may-also-fail"), arena, &failure->may_also_fail, error) &&
           (failure->checks.count > 0 || is_race(failure) ||
            NODE_FAIL(node, error, "the entry needs `check`, the name of the check that fails")) &&
           version_in_ranges(failure->versions, "0", &inside, error);
}

bool known_parse(const struct definitions *definitions, const struct node *document,
                 struct arena *arena, known_failures *failures, struct error *error)
{
    static const char *const keys[] = {"format", "failures", NULL};
    if (!node_expect_format(document, 1, error) || !node_expect_keys(document, keys, error))
        return false;
    const struct node *list = node_get(document, "failures");
    for (size_t i = 0; i < node_item_count(list); i++) {
        struct known_failure failure;
        if (!parse_entry(definitions, node_item(list, i), arena, &failure, error))
            return false;
        if (!ARRAY_PUSH(failures, failure))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool known_load(const struct definitions *definitions, const char *path, struct arena *arena,
                known_failures *failures, struct error *error)
{
    const struct node *document = node_load(path, arena, error);
    return document && known_parse(definitions, document, arena, failures, error);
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

static bool fits_any_case(const struct names *globs, const char *name)
{
    bool fits = globs->count == 0;
    for (size_t i = 0; name && i < globs->count; i++)
        fits |= wildcard_matches_any_case(globs->items[i], name);
    return fits;
}

bool known_fits_machine(const struct known_failure *failure, const char *os, const char *arch)
{
    return fits_any_case(&failure->systems, os) && fits_any_case(&failure->processors, arch);
}

bool known_fits_case(const struct known_failure *failure, const char *scenario, const char *name)
{
    bool fits = failure->cases.count == 0;
    for (size_t i = 0; i < failure->cases.count; i++)
        fits |= fits_glob(failure->cases.items[i], name);
    return fits && strcmp(failure->scenario, scenario) == 0;
}
