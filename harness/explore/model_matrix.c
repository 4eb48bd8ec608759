// Writes the scenario of one cell of a matrix.
#include "explore/model_state.h"

#include <string.h>

static bool is_excluded(const struct matrix_exclusion *exclusion, const struct matrix_cell *cell,
                        const struct features *allowed)
{
    return (exclusion->feature == SIZE_MAX || !allowed->has[exclusion->feature]) &&
           matrix_exclusion_covers(exclusion, cell);
}

// A value that is not allowed gives way to the first of its axis. Of a combination that is left
// out, the value of the last axis does.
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

static void append_node(struct model *model, const struct node *node, bool is_code)
{
    struct text *text = &model->generated->body;
    if (node->kind == NODE_SCALAR) {
        append_scalar(text, node->text);
        return;
    }
    text_append_char(text, node->kind == NODE_LIST ? '[' : '{');
    for (size_t i = 0; i < node->count; i++) {
        const char *key = node->kind == NODE_MAPPING ? node->keys[i]->text : "";
        text_append(text, i > 0 ? ", " : "");
        if (node->kind == NODE_MAPPING) {
            append_scalar(text, key);
            text_append(text, ": ");
        }
        bool names_code = strcmp(key, "code") == 0;
        if ((is_code && strcmp(key, "file") == 0) ||
            (names_code && node->items[i]->kind == NODE_SCALAR))
            append_scalar(text, use_code_file(model, node->items[i]));
        else
            append_node(model, node->items[i], names_code);
    }
    text_append_char(text, node->kind == NODE_LIST ? ']' : '}');
}

// A list or a mapping, with one item on each line.
static void write_block(struct model *model, const char *key, const struct node *block,
                        const bool *skipped)
{
    struct text *text = &model->generated->body;
    bool has_begun = false;
    for (size_t i = 0; i < block->count; i++) {
        if (skipped[i])
            continue;
        if (!has_begun)
            text_format(text, "%s:\n", key);
        has_begun = true;
        text_append(text, block->kind == NODE_LIST ? "  - " : "  ");
        if (block->kind == NODE_MAPPING) {
            append_scalar(text, block->keys[i]->text);
            text_append(text, ": ");
        }
        append_node(model, block->items[i], false);
        text_append_char(text, '\n');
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

static void write_key(struct model *model, const struct node *scenario, const char *key,
                      const struct node *value)
{
    struct generated *generated = model->generated;
    bool *skipped = arena_allocate(&generated->arena, value->count + 1, sizeof *skipped);
    if (!model_allocated(model, skipped != NULL) || !skipped)
        return;
    if (value->kind == NODE_SCALAR || strcmp(key, "rules") == 0) {
        text_format(&generated->body, "%s: ", key);
        append_node(model, value, false);
        text_append_char(&generated->body, '\n');
        return;
    }
    for (size_t i = 0; i < value->count; i++) {
        const struct node *name = node_get(value->items[i], "name");
        if (strcmp(key, "steps") == 0) {
            skipped[i] = is_step_omitted(model, i);
            // A later step may wait for what any earlier one does.
            note_step(model, i, false);
        } else if (strcmp(key, "expect") == 0) {
            skipped[i] = name && model->input->only && strcmp(name->text, model->input->only) != 0;
            generated->check_count += !skipped[i];
        } else if (strcmp(key, "sessions") == 0) {
            skipped[i] = is_unused_session(model, scenario, value->keys[i], value->items[i]);
        }
    }
    write_block(model, key, value, skipped);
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
