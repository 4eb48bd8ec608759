// Applies the actions in order, and collects the steps and checks that they add.
#include "explore/model_state.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static action_handler *const handlers[ACTION_WORKLOAD] = {
    [ACTION_LAUNCH] = action_launch,       [ACTION_END] = action_end,
    [ACTION_START] = action_start,         [ACTION_STOP] = action_stop,
    [ACTION_ABANDON] = action_abandon,     [ACTION_STALL] = action_stall,
    [ACTION_CALLBACKS] = action_callbacks, [ACTION_EMIT] = action_emit,
    [ACTION_WRITERS] = action_writers,     [ACTION_FLOOD] = action_flood,
    [ACTION_ACTIVITY] = action_activity,   [ACTION_COMMAND] = action_command,
};

unsigned pick(struct model *model, size_t count)
{
    assert(model->next_choice < ACTION_CHOICES);
    uint8_t *choice = &model->action->choices[model->next_choice++];
    *choice = (uint8_t)(*choice % count);
    return *choice;
}

bool sometimes(struct model *model, unsigned count)
{
    return pick(model, count) == count - 1;
}

bool allows(struct model *model, const char *feature)
{
    size_t index = explore_data_feature(model->input->data, feature);
    if (index == MOST_FEATURES) {
        model->has_failed = true;
        return FAIL(model->error, "fixtures/explore/features.yaml lacks the feature '%s'", feature);
    }
    model->generated->involved.has[index] = model->input->allowed.has[index];
    return model->input->allowed.has[index];
}

bool uses(struct model *model, const char *feature)
{
    if (!allows(model, feature))
        return false;
    model->generated->used.has[explore_data_feature(model->input->data, feature)] = true;
    return true;
}

bool model_allocated(struct model *model, bool succeeded)
{
    model->has_failed |= !succeeded;
    return succeeded || FAIL_MEMORY(model->error);
}

const char *model_text(struct model *model, const char *allocated)
{
    model_allocated(model, allocated != NULL);
    return allocated ? allocated : "";
}

static uint64_t bit_of_step(size_t index)
{
    return index < 64 ? UINT64_C(1) << index : 0;
}

bool is_step_omitted(const struct model *model, size_t index)
{
    return model->input->omitted_steps & bit_of_step(index);
}

void note_step(struct model *model, size_t index, bool is_optional)
{
    if (is_step_omitted(model, index))
        return;
    model->generated->step_count++;
    model->generated->optional_steps |= is_optional ? bit_of_step(index) : 0;
    model->generated->last_step = bit_of_step(index);
}

struct model_step *add_step(struct model *model, const char *assertion, const char *text)
{
    static struct model_step discarded;
    struct model_step *added = arena_allocate(&model->generated->arena, 1, sizeof *added);
    if (!added || !ARRAY_PUSH(&model->steps, added)) {
        model_allocated(model, false);
        added = &discarded;
    }
    const char *name = model_format(model, "step-%zu", model->steps.count);
    *added = (struct model_step){.text = text, .name = name, .assertion = assertion};
    return added;
}

struct model_step *add_agent_step(struct model *model, const char *assertion, const char *text)
{
    resume(model);
    return add_step(model, assertion, text);
}

struct model_check *expect(struct model *model, struct model_session *session,
                           struct model_step *during, const char *assertion, const char *kind,
                           const char *text)
{
    static struct model_check discarded;
    struct model_check check = {session, during, assertion, kind, text, .requirements = NULL};
    if (!model_allocated(model, ARRAY_PUSH(&model->checks, check)))
        return &discarded;
    return &model->checks.items[model->checks.count - 1];
}

// A scenario may not use `absent` for events that its session's filter excludes. So this checks the
// field of every event that did arrive; there is always one, ProcessInfo.
struct model_check *expect_filtered_out(struct model *model, struct model_session *session,
                                        const char *assertion, const char *field,
                                        const char *values)
{
    struct model_check *check =
        expect(model, session, NULL, assertion, "fields",
               model_format(model, "of: \"*\", are: {%s: {not: %s}}", field, values));
    check->needs_events = true;
    return check;
}

void expect_in_each(struct model *model, struct event_descriptor event, struct model_step *during,
                    const char *assertion, const char *kind, const char *text)
{
    for (size_t i = 0; i < model->session_count; i++) {
        if (session_receives(&model->sessions[i], event))
            expect(model, &model->sessions[i], during, assertion, kind, text);
    }
}

static void apply(struct model *model, struct action *action)
{
    model->action = action;
    model->next_choice = 0;
    bool had_writers = model->has_writers;
    (action->kind < ACTION_WORKLOAD ? handlers[action->kind] : action_workload)(model);
    if (had_writers && !model->has_ended)
        join_writers(model);
    memset(action->choices + model->next_choice, 0, ACTION_CHOICES - model->next_choice);
}

static void write_actions(struct model *model, struct actions *actions)
{
    model->activity = "none";
    memcpy(model->providers, provider_names, sizeof provider_names);
    callbacks_create(model, PROVIDER_AGENT);
    for (size_t i = 0; i < actions->count; i++)
        apply(model, &actions->items[i]);
    if (!model->has_ended)
        apply(model, &(struct action){.kind = ACTION_END});
    for (size_t i = 0; i < model->session_count; i++) {
        check_session(model, &model->sessions[i]);
        check_events(model, &model->sessions[i]);
        check_runtime(model, &model->sessions[i]);
        check_sampling_rate(model, &model->sessions[i]);
    }
    write_scenario(model);
}

bool model_generate(struct generated *generated, struct model_input *input, struct error *error)
{
    struct model *model = arena_allocate(&generated->arena, 1, sizeof *model);
    if (!model)
        return FAIL_MEMORY(error);
    model->input = input;
    model->generated = generated;
    model->error = error;
    const struct search_condition *condition = &input->data->conditions[input->condition];
    if (!input->allowed.has[condition->feature])
        input->condition = 0;
    if (input->condition > 0) {
        generated->used.has[condition->feature] = generated->involved.has[condition->feature] =
            true;
        text_format(&generated->body, "# Run this with --condition %s\n", condition->name);
    }
    if (input->cell.matrix)
        write_matrix_cell(model, &input->cell);
    else
        write_actions(model, &input->actions);
    model_allocated(model, !generated->body.failed && !model->environment.failed &&
                               !model->exclusives.failed);
    record_free(&model->environment);
    record_free(&model->exclusives);
    free(model->steps.items);
    free(model->checks.items);
    return !model->has_failed;
}

void generated_free(struct generated *generated)
{
    text_free(&generated->body);
    map_free(&generated->assertions);
    free(generated->code_files.items);
    arena_free(&generated->arena);
    *generated = (struct generated){0};
}
