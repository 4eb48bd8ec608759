// Loads the matrices. Each of their values becomes a feature, which its own scenario tests.
#include "base/suggest.h"
#include "explore/data_loader.h"

#include <stdlib.h>
#include <string.h>

static bool add_cell_feature(struct data_loader *loader, const struct matrix_cell *cell,
                             const char *name, size_t *index, struct error *error)
{
    struct explore_data *data = loader->data;
    const struct node *document = matrix_expand(cell, &data->arena, error);
    struct scenario *scenario = arena_allocate(&data->arena, 1, sizeof *scenario);
    if (!document)
        return false;
    if (!scenario || !name)
        return FAIL_MEMORY(error);
    if (node_get(document, "cases"))
        return NODE_FAIL(document, error, "a matrix has axes in place of `cases`");
    struct feature feature = {name, scenario, .matrix = cell->matrix, .is_outside_model = true};
    bool is_of_value = index != &cell->matrix->feature;
    if (!scenario_parse(&loader->loader, feature.name, document, scenario, error) ||
        !data_add_feature(data, feature, is_of_value, document, error))
        return false;
    *index = explore_data_feature(data, feature.name);
    return true;
}

static bool add_features(struct data_loader *loader, struct matrix *matrix, struct error *error)
{
    struct arena *arena = &loader->data->arena;
    const char *whole = arena_format(arena, "matrix %s", matrix->name);
    if (!add_cell_feature(loader, &(struct matrix_cell){.matrix = matrix}, whole, &matrix->feature,
                          error))
        return false;
    for (size_t i = 0; i < matrix->axis_count; i++) {
        struct matrix_axis *axis = &matrix->axes[i];
        struct matrix_cell cell = {.matrix = matrix};
        for (size_t j = 1; j < axis->values->count; j++) {
            const char *name = arena_format(arena, "%s %s=%s", matrix->name, axis->name,
                                            axis->values->keys[j]->text);
            cell.values[i] = (uint8_t)j;
            if (!add_cell_feature(loader, &cell, name, &axis->features[j], error))
                return false;
        }
    }
    return true;
}

static bool add_exclusion(struct data_loader *loader, struct matrix *matrix, const struct node *row,
                          struct error *error)
{
    struct explore_data *data = loader->data;
    struct matrix_exclusion exclusion = {.feature = SIZE_MAX};
    struct feature feature = {.is_outside_model = true};
    const char *id = NULL;
    if (!matrix_parse_exclusion(matrix, row, &exclusion, error) ||
        !node_as_text(node_get(row, "scenario"), &id, error))
        return false;
    if (!id)
        return ARRAY_PUSH(&matrix->exclusions, exclusion) || FAIL_MEMORY(error);
    // Without that scenario nothing is known of these, so they are searched.
    feature.scenario = suite_find(loader->shipped, id);
    if (!feature.scenario)
        return true;
    if (!node_as_text(node_get(row, "case"), &feature.case_name, error) ||
        !data_expect_cases(feature.scenario, node_get(row, "case"), error))
        return false;
    feature.name =
        feature.case_name ? arena_format(&data->arena, "%s (%s)", id, feature.case_name) : id;
    if (!feature.name)
        return FAIL_MEMORY(error);
    if (explore_data_feature(data, feature.name) == MOST_FEATURES &&
        !data_add_feature(data, feature, false, row, error))
        return false;
    exclusion.feature = explore_data_feature(data, feature.name);
    return ARRAY_PUSH(&matrix->exclusions, exclusion) || FAIL_MEMORY(error);
}

static const char *name_of(const char *path, struct arena *arena)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return arena_copy(arena, name, strcspn(name, "."));
}

static bool load_matrix(struct data_loader *loader, const char *path, struct error *error)
{
    struct explore_data *data = loader->data;
    char absolute[PATH_MAX];
    if (!fs_real_path(path, absolute))
        return FAIL_ERRNO(error, "cannot read %s", path);
    if (data->matrix_count == MOST_MATRICES)
        return FAIL(error, "there may be %d matrices", MOST_MATRICES);
    struct matrix *matrix = &data->matrices[data->matrix_count++];
    const char *kept = arena_format(&data->arena, "%s", absolute);
    matrix->name = name_of(absolute, &data->arena);
    if (!kept || !matrix->name)
        return FAIL_MEMORY(error);
    const struct node *document = node_load(kept, &data->arena, error);
    if (!document || !matrix_parse(matrix, document, error) || !add_features(loader, matrix, error))
        return false;
    const struct node *rows = node_get(document, "left-out");
    for (size_t i = 0; i < node_item_count(rows); i++) {
        if (!add_exclusion(loader, matrix, node_item(rows, i), error))
            return false;
    }
    return true;
}

static bool load_selected(struct data_loader *loader, const string_array *shipped,
                          const char *selector, struct error *error)
{
    struct suggestion suggestion = {.typed = selector};
    if (strcmp(selector, MODEL_NAME) == 0) {
        loader->data->model_weight = MODEL_WEIGHT;
        return true;
    }
    suggestion_offer(&suggestion, MODEL_NAME);
    for (size_t i = 0; i < shipped->count; i++) {
        const char *name = name_of(shipped->items[i], &loader->data->arena);
        if (!name)
            return FAIL_MEMORY(error);
        if (strcmp(name, selector) == 0)
            return load_matrix(loader, shipped->items[i], error);
        suggestion_offer(&suggestion, name);
    }
    if (file_exists(selector))
        return load_matrix(loader, selector, error);
    return FAIL_SUGGEST(&suggestion, error, "there is no matrix or file '%s'", selector);
}

bool data_load_matrices(struct data_loader *loader, const string_array *selected,
                        struct error *error)
{
    struct arena *arena = &loader->data->arena;
    const char *folder = arena_format(arena, "%s/matrices", loader->folder);
    string_array shipped = {0};
    bool loaded = folder ? file_list(folder, ".yaml", arena, &shipped, error) : FAIL_MEMORY(error);
    for (size_t i = 0; loaded && i < selected->count; i++)
        loaded = load_selected(loader, &shipped, selected->items[i], error);
    for (size_t i = 0; loaded && selected->count == 0 && i < shipped.count; i++)
        loaded = load_matrix(loader, shipped.items[i], error);
    free(shipped.items);
    return loaded;
}
