// Writes the scenario of one cell of a matrix.
#include "explore/model_state.h"

#include <string.h>

static bool is_excluded(const struct matrix_exclusion *exclusion, const struct matrix_cell *cell,
                        const struct features *allowed)
{
    for (size_t i = 0; i < cell->matrix->axis_count; i++) {
        if (exclusion->values[i] && !(exclusion->values[i] >> cell->values[i] & 1))
            return false;
    }
    return exclusion->feature == SIZE_MAX || !allowed->has[exclusion->feature];
}

// Replaces each value that is not allowed by the first of its axis. A combination that is left out
// has its values replaced in the same way, from the last axis backwards, until it is another.
static void make_allowed(struct matrix_cell *cell, const struct features *allowed)
{
    const struct matrix *matrix = cell->matrix;
    for (size_t i = 0; i < matrix->axis_count; i++) {
        if (cell->values[i] > 0 && !allowed->has[matrix->axes[i].features[cell->values[i]]])
            cell->values[i] = 0;
    }
    for (size_t next = 0; next < matrix->exclusions.count;) {
        const struct matrix_exclusion *exclusion = &matrix->exclusions.items[next++];
        for (size_t i = matrix->axis_count; i-- > 0 && is_excluded(exclusion, cell, allowed);) {
            if (exclusion->values[i] == 0 || cell->values[i] == 0)
                continue;
            cell->values[i] = 0;
            next = 0;
        }
    }
}

static bool is_unused_session(const struct model *model, const struct node *scenario,
                              const struct node *name, const struct node *session)
{
    const struct node *via = node_get(session, "via"), *steps = node_get(scenario, "steps");
    for (size_t i = 0; i < node_item_count(steps); i++) {
        const struct node *started = node_get(node_item(steps, i), "start");
        if (started && strcmp(started->text, name->text) == 0 && !is_step_omitted(model, i))
            return false;
    }
    return via && strcmp(via->text, "step") == 0;
}

// Shrinking takes out steps, the checks of other assertions, and sessions that no step starts.
static bool is_item_kept(struct model *model, const struct node *scenario, const char *key,
                         size_t index)
{
    const struct node *block = node_get(scenario, key);
    const struct node *name = node_get(block->items[index], "name");
    if (strcmp(key, "steps") == 0) {
        // None is optional, since a later step may wait for what any earlier one does.
        note_step(model, index, false);
        return !is_step_omitted(model, index);
    }
    if (strcmp(key, "expect") == 0) {
        bool is_kept = !name || !model->input->only || strcmp(name->text, model->input->only) == 0;
        model->generated->check_count += is_kept;
        return is_kept;
    }
    return strcmp(key, "sessions") != 0 ||
           !is_unused_session(model, scenario, block->keys[index], block->items[index]);
}

static void write_item(struct yaml_copier *copier, const struct node *block, size_t index)
{
    const struct node *item = block->items[index], *code = node_get(item, "code");
    text_append(copier->text, block->kind == NODE_LIST ? "  - " : "  ");
    if (block->kind == NODE_MAPPING) {
        append_scalar(copier->text, block->keys[index]->text);
        text_append(copier->text, ": ");
    }
    if (code) {
        text_append_char(copier->text, '{');
        copy_code_step(copier, code);
        copy_pairs(copier, item, KEYS("code"));
        text_append_char(copier->text, '}');
    } else {
        copy_node(copier, "", item);
    }
    text_append_char(copier->text, '\n');
}

// A list or a mapping has one item on each line, and is left out if it has none.
static void write_key(struct model *model, const struct node *scenario, const char *key,
                      const struct node *value)
{
    struct yaml_copier copier = {model, &model->generated->body, NULL};
    if (value->kind == NODE_SCALAR || strcmp(key, "rules") == 0) {
        text_format(copier.text, "%s: ", key);
        copy_node(&copier, key, value);
        text_append_char(copier.text, '\n');
        return;
    }
    for (size_t i = 0, written = 0; i < value->count; i++) {
        if (!is_item_kept(model, scenario, key, i))
            continue;
        if (written++ == 0)
            text_format(copier.text, "%s:\n", key);
        write_item(&copier, value, i);
    }
}

void write_matrix_cell(struct model *model, struct matrix_cell *cell)
{
    struct generated *generated = model->generated;
    const struct matrix *matrix = cell->matrix;
    make_allowed(cell, &model->input->allowed);
    generated->used.has[matrix->feature] = true;
    for (size_t i = 0; i < matrix->axis_count; i++) {
        if (cell->values[i] > 0)
            generated->used.has[matrix->axes[i].features[cell->values[i]]] = true;
    }
    generated->involved = generated->used;
    const struct node *scenario = matrix_expand(cell, &generated->arena, model->error);
    model->has_failed |= !scenario;
    for (size_t i = 0; scenario && i < scenario->count; i++) {
        const char *key = scenario->keys[i]->text;
        if (strcmp(key, "title") == 0)
            generated->title = scenario->items[i]->text;
        else if (strcmp(key, "requires") != 0)
            write_key(model, scenario, key, scenario->items[i]);
    }
}
