// Reads a matrix, and fills in its scenario with the values of one cell.
#include "explore/matrix.h"

#include "base/suggest.h"
#include "yaml/substitute.h"

#include <string.h>

static bool parse_axis(struct matrix_axis *axis, const struct node *values, struct error *error)
{
    if (values->kind != NODE_MAPPING || values->count == 0 || values->count > MOST_VALUES)
        return NODE_FAIL(values, error, "expected a mapping of 1 to %d values", MOST_VALUES);
    axis->values = values;
    for (size_t i = 0; i < values->count; i++) {
        const struct node *value = values->items[i];
        uint64_t weight = 1;
        if (!node_expect_mapping(value, error) ||
            !node_as_number(node_get(value, "weight"), 1, 100, &weight, error))
            return false;
        axis->weights[i] = (unsigned)weight;
        axis->total_weight += (unsigned)weight;
        for (size_t j = 0; j < value->count; j++) {
            const char *key = value->keys[j]->text;
            if (strcmp(key, "weight") != 0 && !node_get(values->items[0], key))
                return NODE_FAIL(value->keys[j], error, "the first value of '%s' has no '%s'",
                                 axis->name, key);
        }
    }
    return true;
}

bool matrix_parse(struct matrix *matrix, const struct node *document, struct error *error)
{
    static const char *const keys[] = {"format", "weight",   "scenario",  "anchors",
                                       "axes",   "left-out", "not-under", NULL};
    const struct node *axes = node_get(document, "axes");
    uint64_t weight = 1;
    if (!node_expect_format(document, 1, error) || !node_expect_keys(document, keys, error))
        return false;
    if (!node_require(document, "scenario", error) || !node_require(document, "axes", error))
        return false;
    if (!node_as_number(node_get(document, "weight"), 1, 1000, &weight, error))
        return false;
    if (axes->kind != NODE_MAPPING || axes->count < 2 || axes->count > MOST_AXES)
        return NODE_FAIL(axes, error, "expected a mapping of 2 to %d axes", MOST_AXES);
    matrix->document = document;
    matrix->weight = (unsigned)weight;
    matrix->axis_count = axes->count;
    for (size_t i = 0; i < axes->count; i++) {
        matrix->axes[i].name = axes->keys[i]->text;
        if (!parse_axis(&matrix->axes[i], axes->items[i], error))
            return false;
    }
    return true;
}

static bool find_key(const struct node *mapping, const struct node *name, const char *what,
                     size_t *index, struct error *error)
{
    struct suggestion suggestion = {.typed = name->text};
    for (*index = 0; *index < mapping->count; ++*index) {
        if (strcmp(mapping->keys[*index]->text, name->text) == 0)
            return true;
        suggestion_offer(&suggestion, mapping->keys[*index]->text);
    }
    return NODE_FAIL_SUGGEST(name, &suggestion, error, "there is no %s '%s'", what, name->text);
}

bool matrix_parse_exclusion(const struct matrix *matrix, const struct node *row,
                            struct matrix_exclusion *exclusion, struct error *error)
{
    if (!node_expect_mapping(row, error))
        return false;
    for (size_t i = 0, axis, value; i < row->count; i++) {
        if (row->items[i] == node_get(row, "scenario") || row->items[i] == node_get(row, "case"))
            continue;
        if (!find_key(node_get(matrix->document, "axes"), row->keys[i], "axis", &axis, error))
            return false;
        for (size_t j = 0; j < node_item_count(row->items[i]); j++) {
            if (!find_key(matrix->axes[axis].values, node_item(row->items[i], j), "value", &value,
                          error))
                return false;
            exclusion->values[axis] |= UINT64_C(1) << value;
        }
    }
    return true;
}

size_t matrix_pair_count(const struct matrix *matrix)
{
    return matrix->axes[0].values->count * matrix->axes[1].values->count;
}

size_t matrix_pair_of(const struct matrix_cell *cell)
{
    return cell->values[0] * cell->matrix->axes[1].values->count + cell->values[1];
}

// AXIS is the name of its value, and AXIS.KEY what that value, or else the first, has for the key.
static bool list_variables(const struct matrix_cell *cell, struct node *variables,
                           struct arena *arena)
{
    size_t capacity = 0;
    for (size_t i = 0; i < cell->matrix->axis_count; i++)
        capacity += 1 + cell->matrix->axes[i].values->items[0]->count;
    struct node *names = arena_allocate(arena, capacity, sizeof *names);
    variables->keys = arena_allocate(arena, capacity, sizeof *variables->keys);
    variables->items = arena_allocate(arena, capacity, sizeof *variables->items);
    if (!names || !variables->keys || !variables->items)
        return false;
    for (size_t i = 0; i < cell->matrix->axis_count; i++) {
        const struct matrix_axis *axis = &cell->matrix->axes[i];
        const struct node *defaults = axis->values->items[0];
        names[variables->count].text = axis->name;
        variables->items[variables->count++] = axis->values->keys[cell->values[i]];
        for (size_t j = 0; j < defaults->count; j++) {
            const char *key = defaults->keys[j]->text;
            const struct node *own = node_get(axis->values->items[cell->values[i]], key);
            names[variables->count].text = arena_format(arena, "%s.%s", axis->name, key);
            variables->items[variables->count++] = own ? own : defaults->items[j];
        }
    }
    for (size_t i = 0; i < capacity; i++) {
        variables->keys[i] = &names[i];
        if (!names[i].text)
            return false;
    }
    return true;
}

static void splice(struct node *flat, const struct node *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i]->kind == NODE_LIST)
            splice(flat, list->items[i]);
        else
            flat->items[flat->count++] = list->items[i];
    }
}

// A list inside `steps`, `requires` or `expect` stands for its items. NULL when memory runs out.
static const struct node *splice_lists(const struct node *node, struct arena *arena)
{
    struct node *copy = arena_copy_item(arena, node, sizeof *copy);
    if (!copy || !(copy->items = arena_allocate(arena, node_weight(node), sizeof *copy->items)))
        return NULL;
    if (node->kind == NODE_LIST) {
        copy->count = 0;
        splice(copy, node);
    }
    for (size_t i = 0; node->kind == NODE_MAPPING && i < node->count; i++) {
        const struct node *value = node->items[i];
        if (!(copy->items[i] = value->kind == NODE_LIST ? splice_lists(value, arena) : value))
            return NULL;
    }
    return copy;
}

const struct node *matrix_expand(const struct matrix_cell *cell, struct arena *arena,
                                 struct error *error)
{
    const struct node *scenario = node_get(cell->matrix->document, "scenario");
    struct node variables = {.kind = NODE_MAPPING};
    if (!list_variables(cell, &variables, arena)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    // A value may use the variables too, and so may the values of those.
    for (size_t pass = 0; pass < cell->matrix->axis_count; pass++) {
        if (!node_substitute_nodes(&scenario, &variables, arena, error))
            return NULL;
    }
    scenario = splice_lists(scenario, arena);
    if (!scenario)
        (void)FAIL_MEMORY(error);
    return scenario;
}
