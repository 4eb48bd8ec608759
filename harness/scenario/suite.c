#include "scenario/suite.h"

#include "base/suggest.h"
#include "platform/wildcard.h"

#include <stdlib.h>
#include <string.h>

struct finder {
    struct suite *suite;
    struct loader loader;
    string_array shipped_paths;
    struct names *shipped_subjects; // one list for each path, or NULL until a selector needs them
};

// The path below the last folder called "scenarios", else below `base`, without its extension.
static const char *id_of(const char *path, size_t base_length, struct arena *arena)
{
    static const char folder[] = "/scenarios/";
    const char *id = path + base_length;
    for (const char *found = path; (found = strstr(found, folder)); found++)
        id = found + strlen(folder);
    const char *extension = strrchr(id, '.');
    return arena_copy(arena, id,
                      extension && !strchr(extension, '/') ? (size_t)(extension - id) : strlen(id));
}

static bool add_scenario(struct finder *finder, const char *id, const char *path,
                         struct error *error)
{
    if (!id)
        return FAIL_MEMORY(error);
    const struct scenario *existing = suite_find(finder->suite, id);
    if (existing)
        return strcmp(existing->document->source->path, path) == 0 ||
               FAIL(error, "%s and %s are both called '%s'", existing->document->source->path, path,
                    id);
    struct scenario scenario;
    const struct node *document = node_load(path, finder->loader.arena, error);
    if (!document || !scenario_parse(&finder->loader, id, document, &scenario, error))
        return false;
    struct suite *suite = finder->suite;
    if (!ARRAY_PUSH(&suite->scenarios, scenario) ||
        !map_insert(&suite->places, id, strlen(id), suite->scenarios.count - 1))
        return FAIL_MEMORY(error);
    return true;
}

static bool list_files(const char *folder, struct arena *arena, string_array *paths,
                       struct error *error)
{
    return file_list(folder, ".yaml", arena, paths, error) &&
           file_list(folder, ".yml", arena, paths, error);
}

static bool add_path(struct finder *finder, const char *typed, struct error *error)
{
    struct arena *arena = finder->loader.arena;
    char path[PATH_MAX];
    if (!fs_real_path(typed, path))
        return FAIL_ERRNO(error, "%s", typed);
    if (!file_is_folder(path))
        return add_scenario(finder, id_of(path, (size_t)(strrchr(path, '/') + 1 - path), arena),
                            path, error);
    string_array paths = {0};
    bool added = list_files(path, arena, &paths, error);
    if (added && paths.count == 0)
        added = FAIL(error, "%s holds no .yaml file", typed);
    for (size_t i = 0; added && i < paths.count; i++)
        added = add_scenario(finder, id_of(paths.items[i], strlen(path) + 1, arena), paths.items[i],
                             error);
    free(paths.items);
    return added;
}

static bool selects(const char *selector, const char *id)
{
    size_t length = strlen(selector);
    bool is_area = length > 0 && strncmp(selector, id, length) == 0 &&
                   (id[length] == '/' || selector[length - 1] == '/');
    return is_area || wildcard_matches(selector, id);
}

static bool read_shipped_subjects(struct finder *finder, struct error *error)
{
    if (finder->shipped_subjects)
        return true;
    struct arena *arena = finder->loader.arena;
    const string_array *paths = &finder->shipped_paths;
    finder->shipped_subjects = arena_allocate(arena, paths->count, sizeof(struct names));
    if (!finder->shipped_subjects)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < paths->count; i++) {
        const struct node *document = node_load(paths->items[i], arena, error);
        if (!document || !node_add_names(node_get(document, "subjects"), arena,
                                         &finder->shipped_subjects[i], error))
            return false;
    }
    return true;
}

static bool reject_selector(struct finder *finder, const char *selector, struct error *error)
{
    const string_array *ids = &finder->suite->shipped_ids;
    struct suggestion suggestion = {.typed = selector};
    for (size_t i = 0; i < ids->count; i++) {
        const char *area =
            arena_copy(finder->loader.arena, ids->items[i], strcspn(ids->items[i], "/"));
        if (area)
            suggestion_offer(&suggestion, area);
        suggestion_offer(&suggestion, ids->items[i]);
        for (size_t j = 0; finder->shipped_subjects && j < finder->shipped_subjects[i].count; j++)
            suggestion_offer(&suggestion, finder->shipped_subjects[i].items[j]);
    }
    return FAIL_SUGGEST(&suggestion, error, "no scenario, subject or file is called '%s'%s",
                        selector, suggestion.best ? "" : "; 'epconform list' shows the scenarios");
}

static bool add_shipped(struct finder *finder, const char *selector, struct error *error)
{
    const string_array *ids = &finder->suite->shipped_ids;
    // Reading every file takes time, so it is done only for a plain word.
    bool may_be_subject = !strpbrk(selector, "/.*?[");
    if (may_be_subject && !read_shipped_subjects(finder, error))
        return false;
    bool found = false;
    for (size_t i = 0; i < ids->count; i++) {
        if (!selects(selector, ids->items[i]) &&
            !(may_be_subject && names_contain(&finder->shipped_subjects[i], selector)))
            continue;
        found = true;
        if (!add_scenario(finder, ids->items[i], finder->shipped_paths.items[i], error))
            return false;
    }
    if (found)
        return true;
    return file_exists(selector) ? add_path(finder, selector, error)
                                 : reject_selector(finder, selector, error);
}

// A folder with the name of an area may be the user's own scenarios, or something else altogether,
// such as a build called `runtime`.
static bool shadows_an_area(struct finder *finder, const char *selector)
{
    struct arena *arena = finder->loader.arena;
    const char *area =
        arena_format(arena, "%s/scenarios/%s", finder->loader.definitions->home.data, selector);
    if (!area || !file_is_folder(selector) || !file_is_folder(area) || selector[0] == '.' ||
        fs_is_absolute(selector) || file_is_same(selector, area))
        return false;
    string_array paths = {0};
    struct error unused;
    // With a slash it looks like a path, and then any scenario below it counts.
    if (text_ends_with(selector, "/"))
        list_files(selector, arena, &paths, &unused);
    else if (file_find(selector, "*.[yY][aA][mM][lL]", arena, &paths))
        file_find(selector, "*.[yY][mM][lL]", arena, &paths);
    free(paths.items);
    return paths.count > 0;
}

static bool add_selected(struct finder *finder, const char *selector, struct error *error)
{
    if (strcmp(selector, "-") == 0)
        return add_scenario(finder, "stdin", selector, error);
    if (!shadows_an_area(finder, selector))
        return add_shipped(finder, selector, error);
    if (text_ends_with(selector, "/"))
        return add_path(finder, selector, error);
    return FAIL(error,
                "'%s' is both a folder here and a shipped area; write ./%s for the folder, or "
                "'%s/*' for the area",
                selector, selector, selector);
}

static bool list_shipped(struct finder *finder, struct error *error)
{
    struct arena *arena = finder->loader.arena;
    const char *folder = arena_format(arena, "%s/scenarios", finder->loader.definitions->home.data);
    if (!folder)
        return FAIL_MEMORY(error);
    if (!file_list(folder, ".yaml", arena, &finder->shipped_paths, error))
        return false;
    for (size_t i = 0; i < finder->shipped_paths.count; i++) {
        const char *id = id_of(finder->shipped_paths.items[i], 0, arena);
        if (!id || !ARRAY_PUSH(&finder->suite->shipped_ids, id))
            return FAIL_MEMORY(error);
    }
    return true;
}

static int compare_scenarios(const void *left, const void *right)
{
    return strcmp(((const struct scenario *)left)->id, ((const struct scenario *)right)->id);
}

bool suite_load(struct suite *suite, const struct definitions *definitions,
                const struct expectation_kind *const *kinds, const string_array *selectors,
                struct error *error)
{
    struct finder finder = {.suite = suite, .loader = {definitions, &suite->arena, kinds}};
    suite->is_whole = selectors->count == 0;
    bool loaded =
        list_shipped(&finder, error) && (!suite->is_whole || add_shipped(&finder, "*", error));
    for (size_t i = 0; loaded && i < selectors->count; i++)
        loaded = add_selected(&finder, selectors->items[i], error);
    free(finder.shipped_paths.items);
    if (!loaded)
        return false;
    ARRAY_SORT(&suite->scenarios, compare_scenarios);
    for (size_t i = 0; i < suite->scenarios.count; i++) {
        const char *id = suite->scenarios.items[i].id;
        *map_find(&suite->places, id, strlen(id)) = i;
    }
    return true;
}

void suite_free(struct suite *suite)
{
    free(suite->scenarios.items);
    map_free(&suite->places);
    free(suite->shipped_ids.items);
    arena_free(&suite->arena);
}

const struct scenario *suite_find(const struct suite *suite, const char *id)
{
    const size_t *place = map_find(&suite->places, id, strlen(id));
    return place ? &suite->scenarios.items[*place] : NULL;
}
