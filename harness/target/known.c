#include "target/known.h"

#include "platform/wildcard.h"
#include "target/condition_table.h"
#include "target/findings.h"
#include "target/version.h"

#include <string.h>

// What the entries of one file share.
struct known_file {
    const struct definitions *definitions;
    uint64_t format;
    const struct node *findings; // loaded for the first entry that names one
};

static bool take_finding(struct known_file *file, const struct node *node, struct arena *arena,
                         struct known_failure *failure, struct error *error)
{
    static const char *const replaced[] = {"reason", "nature", "link"};
    for (size_t i = 0; i < COUNT_OF(replaced); i++) {
        if (node_get(node, replaced[i]))
            return NODE_FAIL(node_get_key(node, replaced[i]), error,
                             "`finding` gives the `%s`, so leave one of them out", replaced[i]);
    }
    if (!file->findings)
        file->findings = findings_load(file->definitions, arena, error);
    struct finding finding;
    if (!file->findings ||
        !findings_get(file->findings, node_get(node, "finding"), &finding, error))
        return false;
    failure->finding = finding.id;
    failure->reason = finding.text;
    failure->nature = finding.impact == IMPACT_BY_DESIGN ? "by-design" : "defect";
    if (node_item_count(finding.links) > 0)
        failure->link = node_item(finding.links, 0)->text;
    return true;
}

static bool parse_explanation(struct known_file *file, const struct node *node, struct arena *arena,
                              struct known_failure *failure, struct error *error)
{
    static const char *const natures[] = {"defect", "by-design", NULL};
    if (node_get(node, "finding"))
        return take_finding(file, node, arena, failure, error);
    unsigned nature = COUNT_OF(natures) - 1;
    if (!node_require(node, "reason", error) ||
        !node_as_text(node_get(node, "reason"), &failure->reason, error) ||
        !node_as_choice(node_get(node, "nature"), natures, &nature, error))
        return false;
    failure->nature = natures[nature];
    return node_as_link(node_get(node, "link"), &failure->link, error);
}

static bool is_blank(const struct node *node)
{
    if (node->kind == NODE_SCALAR)
        return node->text[strspn(node->text, " \t\r\n")] == '\0';
    for (size_t i = 0; node->kind == NODE_LIST && i < node->count; i++) {
        if (is_blank(node->items[i]))
            return true;
    }
    return node->count == 0;
}

// An empty value, as a template leaves when its variable is not set, would match every failure.
static bool refuse_empty_values(const struct node *mapping, struct error *error)
{
    for (size_t i = 0; i < mapping->count; i++) {
        const char *key = mapping->keys[i]->text;
        if (is_blank(mapping->items[i]) && strcmp(key, "may-also-fail") != 0)
            return NODE_FAIL(mapping->keys[i], error,
                             "`%s` has an empty value; give it one, or leave the key out", key);
    }
    return true;
}

static bool refuse_empty_substrings(const struct node *matcher, struct error *error)
{
    static const char *const operators[] = {"contains", "starts-with", "ends-with", NULL};
    for (size_t i = 0; i < matcher->count; i++) {
        const struct node *item = matcher->items[i];
        const char *key = matcher->kind == NODE_MAPPING ? matcher->keys[i]->text : "";
        if (operators[text_index_in(key, operators)] && *item->text == '\0')
            return NODE_FAIL(item, error, "`%s` has an empty value, which any text matches", key);
        if (!refuse_empty_substrings(item, error))
            return false;
    }
    return true;
}

bool known_parse_pins(const struct node *node, struct arena *arena, struct known_check *check,
                      struct error *error)
{
    const struct node *values = node_get(node, "values");
    check->place = node;
    if (!node_add_names(node_get(node, "kind"), arena, &check->kinds, error) ||
        !node_as_text(node_get(node, "actual"), &check->actual, error) ||
        !field_matchers_parse(values, arena, &check->values, error))
        return false;
    return !values || refuse_empty_substrings(values, error);
}

bool known_pin_is_specific(const struct matcher *pin)
{
    // A matcher that accepts a whole row is taken to accept any number, or any text.
    static const char *const samples[][3] = {{"0", "1", "4000000000000"},
                                             {"0", "none", "Any other text"}};
    for (size_t row = 0; row < COUNT_OF(samples); row++) {
        size_t accepted = 0;
        for (size_t i = 0; i < COUNT_OF(*samples); i++)
            accepted += matcher_matches_text(pin, samples[row][i]);
        if (accepted == COUNT_OF(*samples))
            return false;
    }
    return !node_get(matcher_node(pin), "missing") || matcher_node(pin)->count > 1;
}

static bool parse_check(const struct node *name, const struct node *node, struct arena *arena,
                        struct known_check *check, struct error *error)
{
    static const char *const keys[] = {"kind", "values", "actual", "intermittent", NULL};
    check->name = name->text;
    if (!node_expect_keys(node, keys, error) || !refuse_empty_values(node, error))
        return false;
    if (!known_parse_pins(node, arena, check, error))
        return false;
    bool is_pinned = check->actual != NULL;
    for (size_t i = 0; i < check->values.count; i++)
        is_pinned |= known_pin_is_specific(check->values.items[i].matcher);
    if (!is_pinned)
        return NODE_FAIL(name, error,
                         "the check '%s' needs `values` that say what went wrong, or the entry "
                         "would cover any failure of "
                         "it; 'epconform run --draft-known-failures FILE' writes them",
                         check->name);
    return node_as_flag(node_get(node, "intermittent"), &check->is_intermittent, error);
}

static bool parse_checks(const struct node *entry, struct arena *arena,
                         struct known_failure *failure, struct error *error)
{
    const struct node *checks = node_get(entry, "checks");
    if (!node_require(entry, "checks", error) || !node_expect_mapping(checks, error))
        return false;
    failure->checks = arena_allocate(arena, checks->count, sizeof *failure->checks);
    if (!failure->checks)
        return FAIL_MEMORY(error);
    failure->check_count = checks->count;
    for (size_t i = 0; i < checks->count; i++) {
        if (!parse_check(checks->keys[i], checks->items[i], arena, &failure->checks[i], error))
            return false;
    }
    return true;
}

bool known_is_for_every_scenario(const struct known_failure *failure)
{
    return strcmp(failure->scenario, KNOWN_EVERY_SCENARIO) == 0;
}

// What covers every case must say exactly what it covers.
static bool narrow_to_invariants(const struct definitions *definitions,
                                 struct known_failure *failure, struct error *error)
{
    if (failure->cases.count > 0)
        return NODE_FAIL(failure->place, error, "an entry for every scenario cannot name a `case`");
    const struct node *checks = node_get(failure->place, "checks");
    for (size_t i = 0; i < failure->check_count; i++) {
        const struct node *values = node_get(checks->items[i], "values");
        if (!text_starts_with(checks->keys[i]->text, SEMANTIC_PREFIX))
            return NODE_FAIL(checks->keys[i], error,
                             "an entry for every scenario can name only `" SEMANTIC_PREFIX
                             "` checks");
        if (!definitions_expect_invariant(definitions, checks->keys[i], error))
            return false;
        if (!node_get(values, "event") || !node_get(values, "field"))
            return NODE_FAIL(checks->keys[i], error,
                             "an entry for every scenario needs `event` and `field` in `values`");
        failure->checks[i].is_intermittent = true;
    }
    return true;
}

// Where the entry holds.
static bool parse_scope(const struct definitions *definitions, const struct node *node,
                        struct arena *arena, struct known_failure *failure, struct error *error)
{
    bool inside;
    if (!node_require(node, "scenario", error) ||
        !node_as_text(node_get(node, "scenario"), &failure->scenario, error) ||
        !node_add_names(node_get(node, "case"), arena, &failure->cases, error))
        return false;
    if (!node_as_text(node_get(node, "target"), &failure->target, error) ||
        !node_add_names(node_get(node, "os"), arena, &failure->systems, error) ||
        !node_add_names(node_get(node, "arch"), arena, &failure->processors, error))
        return false;
    if (!node_add_names(node_get(node, "condition"), arena, &failure->conditions, error))
        return false;
    failure->versions = node_get(node, "versions");
    return requirements_parse(definitions, node, "when", arena, &failure->requirements, error) &&
           version_in_ranges(failure->versions, "0", &inside, error);
}

#define SHARED_KEYS                                                                                \
    "scenario", "case", "target", "versions", "os", "arch", "when", "unless", "reason", "nature",  \
        "link"

static bool parse_entry(struct known_file *file, const struct node *node, struct arena *arena,
                        struct known_failure *failure, struct error *error)
{
    static const char *const keys[] = {SHARED_KEYS, "condition", "checks", "finding", NULL};
    static const char *const format_1_keys[] = {SHARED_KEYS, "check",         "kind", "values",
                                                "actual",    "may-also-fail", NULL};
    const struct definitions *definitions = file->definitions;
    uint64_t format = file->format;
    *failure = (struct known_failure){.place = node};
    if (format == 1 && node_get(node, "checks"))
        return NODE_FAIL(node_get_key(node, "checks"), error,
                         "`checks` needs `format: 2` at the top of the file");
    if (!node_expect_keys(node, format == 1 ? format_1_keys : keys, error) ||
        !refuse_empty_values(node, error))
        return false;
    if (!parse_scope(definitions, node, arena, failure, error) ||
        !parse_explanation(file, node, arena, failure, error))
        return false;
    if (format == 1 && known_is_for_every_scenario(failure))
        return NODE_FAIL(node, error, "an entry for every scenario needs `format: 2`");
    if (format == 1)
        return known_migrate_checks(node, arena, failure, error);
    if (!parse_checks(node, arena, failure, error))
        return false;
    return !known_is_for_every_scenario(failure) ||
           narrow_to_invariants(definitions, failure, error);
}

static bool add_entry(known_failures *failures, struct known_failure entry)
{
    size_t place = failures->count;
    if (!ARRAY_RESERVE(failures, place + 1))
        return false;
    const size_t *first =
        map_insert(&failures->first_places, entry.scenario, strlen(entry.scenario), place);
    if (!first)
        return false;
    struct known_failure *items = failures->items;
    entry.next = SIZE_MAX;
    items[failures->count++] = entry;
    if (*first != place)
        items[items[*first].last].next = place;
    items[*first].last = place;
    return true;
}

bool known_append(known_failures *failures, const known_failures *more)
{
    ARRAY_FOR_EACH(const struct known_failure, entry, more) {
        if (!add_entry(failures, *entry))
            return false;
    }
    return true;
}

void known_free(known_failures *failures)
{
    free(failures->items);
    map_free(&failures->first_places);
    *failures = (known_failures){0};
}

static size_t first_place(const known_failures *failures, const char *scenario)
{
    const size_t *place = map_find(&failures->first_places, scenario, strlen(scenario));
    return place ? *place : SIZE_MAX;
}

struct known_cursor known_of_scenario(const known_failures *failures, const char *scenario)
{
    size_t own = first_place(failures, scenario);
    size_t shared = first_place(failures, KNOWN_EVERY_SCENARIO);
    return (struct known_cursor){failures, own == shared ? SIZE_MAX : own, shared};
}

const struct known_failure *known_next(struct known_cursor *cursor)
{
    size_t *place = cursor->own < cursor->shared ? &cursor->own : &cursor->shared;
    if (*place == SIZE_MAX)
        return NULL;
    const struct known_failure *entry = &cursor->failures->items[*place];
    *place = entry->next;
    return entry;
}

bool known_parse(const struct definitions *definitions, const struct node *document,
                 struct arena *arena, known_failures *failures, struct error *error)
{
    static const char *const keys[] = {"format", "failures", NULL};
    struct known_file file = {.definitions = definitions, .format = 1};
    if (!node_expect_format(document, 2, error) || !node_expect_keys(document, keys, error) ||
        !node_as_number(node_get(document, "format"), 1, 2, &file.format, error))
        return false;
    const struct node *list = node_get(document, "failures");
    for (size_t i = 0; i < node_item_count(list); i++) {
        struct known_failure failure;
        if (!parse_entry(&file, node_item(list, i), arena, &failure, error))
            return false;
        if (!add_entry(failures, failure))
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

// With no globs, any name fits.
static bool fits_any(const struct names *globs, const char *name,
                     bool (*matches)(const char *glob, const char *name))
{
    bool fits = globs->count == 0;
    for (size_t i = 0; name && i < globs->count; i++)
        fits |= matches(globs->items[i], name);
    return fits;
}

bool known_fits_machine(const struct known_failure *failure, const char *os, const char *arch)
{
    return fits_any(&failure->systems, os, wildcard_matches_any_case) &&
           fits_any(&failure->processors, arch, wildcard_matches_any_case);
}

bool known_fits_condition(const struct known_failure *failure, const char *condition)
{
    bool fits = failure->conditions.count == 0;
    for (size_t i = 0; i < failure->conditions.count; i++)
        fits |= condition_name_includes(condition, failure->conditions.items[i]);
    return fits;
}

bool known_fits_case(const struct known_failure *failure, const char *scenario, const char *name)
{
    return strcmp(failure->scenario, scenario) == 0 && fits_any(&failure->cases, name, fits_glob);
}
