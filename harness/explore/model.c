#include "explore/state.h"

#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static play_move *const players[MOVE_KINDS] = {
    [MOVE_LAUNCH] = play_launch,
    [MOVE_START] = play_start,
    [MOVE_STOP] = play_stop,
    [MOVE_ABANDON] = play_abandon,
    [MOVE_STALL] = play_stall,
    [MOVE_CALLBACKS] = play_callbacks,
    [MOVE_EMIT] = play_emit,
    [MOVE_WRITERS] = play_writers,
    [MOVE_FLOOD] = play_flood,
    [MOVE_PAYLOAD] = play_payload,
    [MOVE_ACTIVITY] = play_activity,
    [MOVE_COLLECT] = play_collect,
    [MOVE_WORKLOAD] = play_workload,
    [MOVE_SAMPLE] = play_sample,
    [MOVE_LOAD] = play_load,
    [MOVE_COMMAND] = play_command,
    [MOVE_BAD_COMMAND] = play_bad_command,
    [MOVE_END] = play_end,
};

unsigned pick(struct model *model, size_t count)
{
    assert(model->next_choice < MOVE_CHOICES);
    uint8_t *choice = &model->move->choices[model->next_choice++];
    *choice = (uint8_t)(*choice % count);
    return *choice;
}

bool sometimes(struct model *model, unsigned count)
{
    return pick(model, count) == count - 1;
}

bool uses(struct model *model, enum feature feature)
{
    model->script->used.has[feature] |= model->allowed->has[feature];
    return model->allowed->has[feature];
}

const char *keep(struct model *model, const char *format, ...)
{
    char line[1024];
    va_list values;
    va_start(values, format);
    int length = vsnprintf(line, sizeof line, format, values);
    va_end(values);
    assert(length >= 0 && (size_t)length < sizeof line);
    const char *kept = arena_copy(&model->script->arena, line, (size_t)length);
    model->is_out_of_memory |= !kept;
    return kept ? kept : "";
}

struct model_step *step(struct model *model, const struct topic *topic, const char *text)
{
    static struct model_step discarded;
    struct model_step *added = arena_allocate(&model->script->arena, 1, sizeof *added);
    if (!added || !ARRAY_PUSH(&model->steps, added)) {
        model->is_out_of_memory = true;
        added = &discarded;
    }
    *added = (struct model_step){
        .text = text, .name = keep(model, "step-%zu", model->steps.count), .topic = topic};
    return added;
}

struct model_step *ask_agent(struct model *model, const struct topic *topic, const char *text)
{
    resume(model);
    return step(model, topic, text);
}

void expect(struct model *model, struct model_check check)
{
    model->is_out_of_memory |= !ARRAY_PUSH(&model->checks, check);
}

void expect_of_hearers(struct model *model, struct signal signal, struct model_check check)
{
    for (size_t i = 0; i < model->session_count; i++) {
        check.session = &model->sessions[i];
        if (session_hears(check.session, signal))
            expect(model, check);
    }
}

static void play(struct model *model, struct move *move)
{
    model->move = move;
    model->next_choice = 0;
    bool had_writers = model->has_writers;
    players[move->kind](model);
    if (had_writers && !model->has_ended)
        join_writers(model);
    memset(move->choices + model->next_choice, 0, MOVE_CHOICES - model->next_choice);
}

bool model_write(struct script *script, struct program *program, const struct features *allowed,
                 const char *only, struct error *error)
{
    struct model *model = arena_allocate(&script->arena, 1, sizeof *model);
    if (!model)
        return FAIL_MEMORY(error);
    model->script = script;
    model->allowed = allowed;
    model->activity = "none";
    model->sampling_ms = 1;
    callbacks_create(model, PROVIDER_AGENT);
    for (size_t i = 0; i < program->count; i++)
        play(model, &program->moves[i]);
    if (!model->has_ended)
        play(model, &(struct move){.kind = MOVE_END});
    for (size_t i = 0; i < model->session_count; i++) {
        conclude_session(model, &model->sessions[i]);
        conclude_events(model, &model->sessions[i]);
        conclude_runtime(model, &model->sessions[i]);
        conclude_sampler(model, &model->sessions[i]);
    }
    write_scenario(model, only);
    free(model->steps.items);
    free(model->checks.items);
    return (!model->is_out_of_memory && !script->body.failed) || FAIL_MEMORY(error);
}

const struct topic *script_find_topic(const struct script *script, const char *name)
{
    for (size_t i = 0; i < script->names.count; i++) {
        if (strcmp(script->names.items[i].name, name) == 0)
            return script->names.items[i].topic;
    }
    return NULL;
}

void script_free(struct script *script)
{
    text_free(&script->body);
    free(script->names.items);
    arena_free(&script->arena);
    *script = (struct script){0};
}

void expect_during(struct model *model, struct signal signal, struct model_step *during,
                   const struct topic *topic, const char *kind, const char *text)
{
    expect_of_hearers(model, signal, (struct model_check){NULL, topic, during, kind, text, false});
}
