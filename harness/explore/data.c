// Loads features.yaml, assertions.yaml and workloads.yaml, and the user's own workloads.
#include "explore/data_loader.h"

#include "base/suggest.h"
#include "check/judge.h"
#include "platform/wildcard.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_GROUP = 256, // one choice picks among them
    ADDED_WEIGHT = 8,
};

size_t explore_data_feature(const struct explore_data *data, const char *name)
{
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (data->features[i].name && strcmp(data->features[i].name, name) == 0)
            return i;
    }
    return MOST_FEATURES;
}

// The model chooses each session's output, and user_events is a feature of its own.
static bool has_user_events(const struct scenario_case *test_case)
{
    bool has = false;
    for (size_t i = 0; i < test_case->session_count; i++)
        has |= test_case->sessions[i].request.user_events;
    return has;
}

bool feature_is_tested_by(const struct feature *feature, const struct scenario_case *test_case)
{
    return feature->case_name ? wildcard_matches(feature->case_name, test_case->name)
                              : !has_user_events(test_case);
}

// Checks the keys of a mapping, and that it has the first `required` of them.
static bool expect_keys(const struct node *node, const char *const *keys, size_t required,
                        struct error *error)
{
    if (!node_expect_keys(node, keys, error))
        return false;
    for (size_t i = 0; i < required; i++) {
        if (!node_require(node, keys[i], error))
            return false;
    }
    return true;
}

// `keys` begins with `format`. The next `mappings` keys are required, and hold mappings.
static const struct node *load_file(struct data_loader *loader, const char *name,
                                    const char *const *keys, size_t mappings, struct error *error)
{
    const char *path = arena_format(&loader->data->arena, "%s/%s", loader->folder, name);
    if (!path)
        (void)FAIL_MEMORY(error);
    const struct node *file = path ? node_load(path, &loader->data->arena, error) : NULL;
    if (!file || !node_expect_format(file, 1, error) ||
        !expect_keys(file, keys, 1 + mappings, error))
        return NULL;
    for (size_t i = 1; i <= mappings; i++) {
        if (!node_expect_mapping(node_get(file, keys[i]), error))
            return NULL;
    }
    return file;
}

// Checks one name or a list of them, and adds them to `names`.
static bool read_features(struct explore_data *data, const struct node *node, struct names *names,
                          struct error *error)
{
    if (!node_add_names(node, &data->arena, names, error))
        return false;
    for (size_t i = 0; i < node_item_count(node); i++) {
        struct suggestion suggestion = {.typed = node_item(node, i)->text};
        if (explore_data_feature(data, suggestion.typed) < MOST_FEATURES)
            continue;
        for (size_t j = 0; j < MOST_FEATURES; j++) {
            if (data->features[j].name)
                suggestion_offer(&suggestion, data->features[j].name);
        }
        return NODE_FAIL_SUGGEST(node_item(node, i), &suggestion, error, "there is no feature '%s'",
                                 suggestion.typed);
    }
    return true;
}

bool data_add_feature(struct explore_data *data, struct feature feature, bool is_circumstance,
                      const struct node *place, struct error *error)
{
    if (explore_data_feature(data, feature.name) < MOST_FEATURES)
        return NODE_FAIL(place, error, "there is already a feature '%s'", feature.name);
    size_t end = is_circumstance ? MOST_FEATURES : FIRST_CIRCUMSTANCE;
    for (size_t i = is_circumstance ? FIRST_CIRCUMSTANCE : 0; i < end; i++) {
        if (!data->features[i].name) {
            data->features[i] = feature;
            return true;
        }
    }
    return NODE_FAIL(place, error, "there are too many features or workloads");
}

// An id of the suite, or a file of the folder `workloads`.
static bool find_scenario(struct data_loader *loader, const struct node *name,
                          const struct scenario **found, struct error *error)
{
    struct arena *arena = &loader->data->arena;
    const char *id = "";
    if (!node_as_text(name, &id, error))
        return false;
    if (!text_ends_with(id, ".yaml")) {
        *found = suite_find(loader->shipped, id);
        return *found || NODE_FAIL(name, error, "the suite has no scenario '%s'", id);
    }
    const char *path = arena_format(arena, "%s/workloads/%s", loader->folder, id);
    struct scenario *scenario = arena_allocate(arena, 1, sizeof *scenario);
    if (!path || !scenario)
        return FAIL_MEMORY(error);
    if (!file_exists(path))
        return NODE_FAIL(name, error, "there is no file %s", file_shorten(path));
    const struct node *document = node_load(path, arena, error);
    *found = scenario;
    return document && scenario_parse(&loader->loader, id, document, scenario, error);
}

static bool is_selected(const struct node *patterns, const char *name)
{
    for (size_t i = 0; i < node_item_count(patterns); i++) {
        if (wildcard_matches(node_item(patterns, i)->text, name))
            return true;
    }
    return !patterns;
}

bool data_expect_cases(const struct scenario *scenario, const struct node *patterns,
                       struct error *error)
{
    for (size_t i = 0; i < node_item_count(patterns); i++) {
        const struct node *pattern = node_item(patterns, i);
        bool is_found = false;
        for (size_t j = 0; j < scenario->case_count; j++)
            is_found |= wildcard_matches(pattern->text, scenario->cases[j].name);
        if (!is_found)
            return NODE_FAIL(pattern, error, "%s has no case '%s'", scenario->id, pattern->text);
    }
    return true;
}

static bool load_features(struct data_loader *loader, const struct node *table,
                          bool are_circumstances, struct error *error)
{
    for (size_t i = 0; i < table->count; i++) {
        const struct node *row = table->items[i], *case_name = node_get(row, "case");
        struct feature feature = {.name = table->keys[i]->text};
        if (!expect_keys(row, KEYS("scenario", "case"), 1, error) ||
            !node_as_text(case_name, &feature.case_name, error))
            return false;
        if (!find_scenario(loader, node_get(row, "scenario"), &feature.scenario, error) ||
            !data_expect_cases(feature.scenario, case_name, error))
            return false;
        if (!data_add_feature(loader->data, feature, are_circumstances, table->keys[i], error))
            return false;
    }
    return true;
}

static bool add_assertion(struct explore_data *data, struct assertion assertion,
                          const struct node *place, struct error *error)
{
    if (map_find_pointer(&data->assertions, assertion.name))
        return NODE_FAIL(place, error, "there is already an assertion or a workload '%s'",
                         assertion.name);
    const void *copy = arena_copy_item(&data->arena, &assertion, sizeof assertion);
    return map_add_pointer(&data->assertions, assertion.name, copy) || FAIL_MEMORY(error);
}

static bool load_assertions(struct data_loader *loader, const struct node *table,
                            struct error *error)
{
    struct explore_data *data = loader->data;
    for (size_t i = 0; i < table->count; i++) {
        const struct node *row = table->items[i], *rule = node_get(row, "rule");
        struct assertion assertion = {.name = table->keys[i]->text};
        struct names rules = {0};
        if (!expect_keys(row, KEYS("rule", "title", "needs"), 2, error) ||
            !node_as_text(node_get(row, "title"), &assertion.title, error))
            return false;
        if (!node_as_text(rule, &assertion.rule, error) ||
            !definitions_add_rules(loader->loader.definitions, rule, &data->arena, &rules, error))
            return false;
        if (!read_features(data, node_get(row, "needs"), &assertion.features, error) ||
            !add_assertion(data, assertion, table->keys[i], error))
            return false;
    }
    return true;
}

// Adds one workload for each selected case. Without features, it is a feature of its own.
static bool add_workloads(struct explore_data *data, struct workload workload,
                          const struct node *cases, const struct node *place, struct error *error)
{
    struct workload_group *group = &data->groups[data->group_count - 1];
    const struct scenario *scenario = workload.scenario;
    struct assertion assertion = {.name = workload.name, .title = scenario->title};
    assertion.rule = scenario->rules.count > 0 ? scenario->rules.items[0] : NULL;
    if (!data_expect_cases(scenario, cases, error))
        return false;
    // assertions.yaml may say more exactly what the selected cases assert.
    bool has_assertion =
        workload.features.count > 0 && map_find_pointer(&data->assertions, workload.name);
    if (!has_assertion && !add_assertion(data, assertion, place, error))
        return false;
    if (workload.features.count == 0) {
        if (!data_add_feature(data, (struct feature){.name = workload.name}, false, place, error))
            return false;
        workload.features =
            (struct names){&data->features[explore_data_feature(data, workload.name)].name, 1};
    }
    size_t before = group->workloads.count;
    for (size_t i = 0; i < scenario->case_count; i++) {
        workload.test_case = &scenario->cases[i];
        // The model decides how the process starts.
        const struct session *session = workload.test_case->sessions;
        bool starts_with_process = workload.test_case->session_count > 0 &&
                                   session->via != VIA_IPC && session->via != VIA_STEP;
        if (starts_with_process || has_user_events(workload.test_case) ||
            !is_selected(cases, workload.test_case->name))
            continue;
        if (!workload_validate(&workload, error))
            return false;
        if (!ARRAY_PUSH(&group->workloads, workload))
            return FAIL_MEMORY(error);
    }
    if (group->workloads.count == before)
        return NODE_FAIL(place, error,
                         "a workload's session needs `via: ipc` or `via: step`, and a stream");
    if (group->workloads.count > MOST_IN_GROUP)
        return NODE_FAIL(place, error, "a group of workloads may have %d cases", MOST_IN_GROUP);
    return true;
}

static bool read_workload_features(struct explore_data *data, const struct node *row,
                                   struct workload *workload, struct error *error)
{
    const struct node *narrow = node_get(row, "with-some-keywords");
    struct names checked = {0};
    workload->after = node_get(row, "after");
    if (!node_expect_mapping(workload->after, error))
        return false;
    for (size_t i = 0; workload->after && i < workload->after->count; i++) {
        const char *unused;
        if (!node_as_text(workload->after->items[i], &unused, error) ||
            !read_features(data, workload->after->keys[i], &checked, error) ||
            !read_features(data, workload->after->items[i], &checked, error))
            return false;
    }
    if (!node_as_text(narrow, &workload->some_keywords_feature, error) ||
        !read_features(data, narrow, &checked, error))
        return false;
    return read_features(data, node_get(row, "features"), &workload->features, error);
}

static bool load_workload(struct data_loader *loader, const struct node *name,
                          const struct node *row, struct error *error)
{
    static const char *const keys[] = {"scenario",           "cases",       "features", "repeats",
                                       "exclusive",          "any-session", "writes",   "after",
                                       "with-some-keywords", NULL};
    const struct node *writes = node_get(row, "writes");
    struct workload workload = {.name = name->text};
    bool repeats = false;
    if (!expect_keys(row, keys, 1, error) ||
        !find_scenario(loader, node_get(row, "scenario"), &workload.scenario, error))
        return false;
    if (!node_as_flag(node_get(row, "any-session"), &workload.fits_any_session, error) ||
        !node_as_flag(node_get(row, "repeats"), &repeats, error))
        return false;
    workload.exclusive = repeats ? NULL : workload.name;
    if (!node_as_text(node_get(row, "exclusive"), &workload.exclusive, error) ||
        !read_workload_features(loader->data, row, &workload, error))
        return false;
    if (writes && !expect_keys(writes, KEYS("events", "bytes"), 2, error))
        return false;
    if (!node_as_number(node_get(writes, "events"), 1, 100000, &workload.event_count, error) ||
        !node_as_number(node_get(writes, "bytes"), 0, UINT32_MAX, &workload.event_bytes, error))
        return false;
    return add_workloads(loader->data, workload, node_get(row, "cases"), name, error);
}

static bool load_groups(struct data_loader *loader, const struct node *table, struct error *error)
{
    struct explore_data *data = loader->data;
    // The last is for the user's workloads.
    if (table->count >= MOST_GROUPS)
        return NODE_FAIL(table, error, "there may be %d groups", MOST_GROUPS - 1);
    for (size_t i = 0; i < table->count; i++) {
        const struct node *group = table->items[i], *rows = node_get(group, "workloads");
        uint64_t weight = 0;
        if (!expect_keys(group, KEYS("weight", "workloads"), 2, error) ||
            !node_as_number(node_get(group, "weight"), 1, 100, &weight, error))
            return false;
        if (rows->kind != NODE_MAPPING || rows->count == 0)
            return NODE_FAIL(rows, error, "expected a mapping of one or more workloads");
        data->groups[data->group_count++].weight = (unsigned)weight;
        for (size_t j = 0; j < rows->count; j++) {
            if (!load_workload(loader, rows->keys[j], rows->items[j], error))
                return false;
        }
    }
    return true;
}

static bool load_added(struct data_loader *loader, const string_array *selectors,
                       struct error *error)
{
    struct explore_data *data = loader->data;
    if (!suite_load(&data->added, loader->loader.definitions, check_kinds, selectors, error))
        return false;
    data->groups[data->group_count++] =
        (struct workload_group){.weight = ADDED_WEIGHT, .is_always_used = true};
    for (size_t i = 0; i < data->added.scenarios.count; i++) {
        const struct scenario *scenario = &data->added.scenarios.items[i];
        // The name goes into file names and YAML keys, and must differ from the shipped ones.
        char *name = arena_format(&data->arena, "workload-%.48s", scenario->id);
        if (!name)
            return FAIL_MEMORY(error);
        for (char *at = name; *at; at++)
            *at = isalnum((unsigned char)*at) ? *at : '-';
        struct workload workload = {.name = name, .scenario = scenario, .exclusive = name};
        if (!add_workloads(data, workload, NULL, scenario->document, error))
            return false;
    }
    return true;
}

bool explore_data_load(struct explore_data *data, const struct definitions *definitions,
                       const struct suite *shipped, const struct explore_selection *selection,
                       struct error *error)
{
    const char *folder = arena_format(&data->arena, "%s/fixtures/explore", definitions->home.data);
    struct data_loader loader = {data, shipped, {definitions, &data->arena, check_kinds}, folder};
    if (!folder)
        return FAIL_MEMORY(error);
    const struct node *file = load_file(
        &loader, "features.yaml", KEYS("format", "work", "conditions", "not-under"), 2, error);
    data->model_not_under = node_get(file, "not-under");
    data->condition_count = 1;
    if (!file || !load_features(&loader, node_get(file, "work"), false, error) ||
        !load_features(&loader, node_get(file, "conditions"), true, error))
        return false;
    file = load_file(&loader, "assertions.yaml", KEYS("format", "assertions", "checks"), 2, error);
    data->titles = node_get(file, "checks");
    if (!file || !load_assertions(&loader, node_get(file, "assertions"), error))
        return false;
    file = load_file(&loader, "workloads.yaml", KEYS("format", "groups"), 1, error);
    if (!file || !load_groups(&loader, node_get(file, "groups"), error))
        return false;
    bool has_workloads = selection->workloads.count > 0,
         has_matrices = selection->matrices.count > 0;
    data->model_weight = has_workloads || !has_matrices ? MODEL_WEIGHT : 0;
    if (has_workloads && !load_added(&loader, &selection->workloads, error))
        return false;
    return (has_workloads && !has_matrices) ||
           data_load_matrices(&loader, &selection->matrices, error);
}

bool explore_data_add_condition(struct explore_data *data, const char *name, struct error *error)
{
    struct feature feature = {arena_format(&data->arena, "condition %s", name),
                              .is_outside_model = true};
    if (!feature.name)
        return FAIL_MEMORY(error);
    if (explore_data_feature(data, feature.name) < MOST_FEATURES)
        return true;
    if (!data_add_feature(data, feature, true, data->titles, error))
        return false;
    data->conditions[data->condition_count++] =
        (struct search_condition){name, .feature = explore_data_feature(data, feature.name)};
    return true;
}

void explore_data_free(struct explore_data *data)
{
    for (size_t i = 0; i < data->group_count; i++)
        free(data->groups[i].workloads.items);
    for (size_t i = 0; i < data->matrix_count; i++)
        free(data->matrices[i].exclusions.items);
    map_free(&data->assertions);
    suite_free(&data->added);
    arena_free(&data->arena);
}
