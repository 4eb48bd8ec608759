// Writes the model's sessions, steps and checks as YAML.
#include "explore/state.h"

#include <inttypes.h>
#include <string.h>

static void note_name(struct model *model, const char *name, const struct topic *topic)
{
    struct script_name named = {name, topic};
    model->is_out_of_memory |= !ARRAY_PUSH(&model->script->names, named);
}

static bool is_about(const struct topic *topic, const char *only)
{
    return !only || strcmp(topic->name, only) == 0;
}

// A check is decided at its step, before it is known what becomes of its session.
static void drop_unfounded_checks(struct model *model, const char *only)
{
    size_t kept = 0;
    for (size_t i = 0; i < model->checks.count; i++) {
        struct model_check check = model->checks.items[i];
        if (!is_about(check.topic, only) || check.session->is_abandoned ||
            check.session->is_cut_off || (session_may_lose(check.session) && !check.bears_loss))
            continue;
        if (check.during)
            check.during->is_referred_to = true;
        model->checks.items[kept++] = check;
    }
    model->checks.count = kept;
}

static bool needs_markers(const struct model *model, const struct model_session *session)
{
    for (size_t i = 0; i < model->checks.count; i++) {
        if (model->checks.items[i].session == session && model->checks.items[i].during)
            return true;
    }
    return false;
}

static void write_entry(struct text *text, const struct entry *entry)
{
    const char *name = provider_names[entry->provider];
    if (!entry->arguments && entry->id_mode == IDS_ANY) {
        if (entry->keywords == ALL_KEYWORDS && entry->level == 5)
            text_append(text, name);
        else
            text_format(text, "\"%s:0x%" PRIX64 ":%u\"", name, entry->keywords, entry->level);
        return;
    }
    text_format(text, "{name: %s", name);
    if (entry->keywords != ALL_KEYWORDS)
        text_format(text, ", keywords: 0x%" PRIX64, entry->keywords);
    if (entry->level != 5)
        text_format(text, ", level: %u", entry->level);
    if (entry->arguments)
        text_format(text, ", arguments: '%s'", entry->arguments->typed);
    if (entry->id_mode != IDS_ANY) {
        text_format(text, ", %s-events: [", entry->id_mode == IDS_ONLY ? "only" : "except");
        const char *separator = "";
        for (unsigned id = 0; entry->ids >> id; id++) {
            if (entry->ids >> id & 1) {
                text_format(text, "%s%u", separator, id);
                separator = ", ";
            }
        }
        text_append_char(text, ']');
    }
    text_append_char(text, '}');
}

static void write_session(struct model *model, const struct model_session *session)
{
    struct text *text = &model->script->body;
    text_format(text, "  %s: {via: %s, providers: [", session->name,
                session->is_startup ? "startup" : "step");
    for (size_t i = 0; i < session->entry_count; i++) {
        text_append(text, i > 0 ? ", " : "");
        write_entry(text, &session->entries[i]);
    }
    text_append_char(text, ']');
    if (session->buffer_mb != 64)
        text_format(text, ", buffer-mb: %u", session->buffer_mb);
    if (session->command)
        text_format(text, ", command: %u", session->command);
    if (session->copies > 1)
        text_format(text, ", copies: %u", session->copies);
    if (session->stacks != STACKS_DEFAULT)
        text_format(text, ", stacks: %s", session->stacks == STACKS_ON ? "true" : "false");
    text_append(text, session->has_rundown ? ", rundown: true" : "");
    text_append(text, session->uses_port ? ", port: tool" : "");
    text_append(text, needs_markers(model, session) ? "" : ", markers: false");
    if (session->is_cut_off)
        text_append(text, ", tolerate: [loss, empty, framing, end-marker]");
    else if (session_may_lose(session) || session->oversize_events > 0)
        text_append(text, ", tolerate: [loss]");
    text_append(text, "}\n");
}

static void write_step(struct model *model, const struct model_step *step)
{
    struct text *text = &model->script->body;
    text_format(text, "  - {%s", step->text);
    if (step->reply || step->is_referred_to) {
        text_format(text, ", as: %s", step->name);
        note_name(model, step->name, step->topic);
    }
    if (step->reply)
        text_format(text, ", reply: {%s}}  # %s\n", step->reply, step->topic->rule);
    else
        text_append(text, "}\n");
}

static void write_check(struct model *model, size_t index)
{
    const struct model_check *check = &model->checks.items[index];
    struct text *text = &model->script->body;
    const char *name = keep(model, "%s-%zu", check->topic->name, index + 1);
    note_name(model, name, check->topic);
    text_format(text, "  - name: %s  # %s\n    %s: {session: %s, ", name, check->topic->rule,
                check->kind, check->session->name);
    if (check->during)
        text_format(text, "during: %s, ", check->during->name);
    else if (strcmp(check->kind, "trace") != 0 && needs_markers(model, check->session))
        text_append(text, "during: trace, ");
    text_format(text, "%s}\n", check->text);
}

static void write_rules(struct model *model)
{
    struct text *text = &model->script->body;
    size_t total = model->steps.count + model->checks.count;
    const char **rules = arena_allocate(&model->script->arena, total, sizeof *rules);
    model->is_out_of_memory |= !rules;
    text_append(text, "rules: [");
    for (size_t i = 0; rules && i < total; i++) {
        rules[i] = i < model->checks.count
                       ? model->checks.items[i].topic->rule
                       : model->steps.items[i - model->checks.count]->topic->rule;
        size_t first = 0;
        while (strcmp(rules[first], rules[i]) != 0)
            first++;
        if (first == i)
            text_format(text, "%s%s", i > 0 ? ", " : "", rules[i]);
    }
    text_append(text, "]\n");
}

void write_scenario(struct model *model, const char *only)
{
    struct text *text = &model->script->body;
    drop_unfounded_checks(model, only);
    write_rules(model);
    if (model->ports)
        text_format(text, "ports: {%s}\n", model->ports);
    if (model->environment)
        text_format(text, "env: {%s}\n", model->environment);
    text_append(text, model->starts_paused ? "paused: true\n" : "");
    text_append(text, model->session_count > 0 ? "sessions:\n" : "");
    for (size_t i = 0; i < model->session_count; i++)
        write_session(model, &model->sessions[i]);
    text_append(text, "steps:\n");
    for (size_t i = 0; i < model->steps.count; i++)
        write_step(model, model->steps.items[i]);
    model->script->step_count = model->steps.count;
    if (model->exit_status)
        text_format(text, "exit: %s\n", model->exit_status);
    text_append(text, model->checks.count > 0 ? "expect:\n" : "");
    for (size_t i = 0; i < model->checks.count; i++)
        write_check(model, i);
}
