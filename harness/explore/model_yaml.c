// Writes the model's sessions, steps and checks as YAML.
#include "explore/model_state.h"

#include <inttypes.h>
#include <string.h>

void append_scalar(struct text *text, const char *scalar)
{
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_$./-*";
    size_t length = strlen(scalar);
    if (length > 0 && strspn(scalar, plain) == length && !strchr("-*", scalar[0]))
        text_append(text, scalar);
    else
        text_append_quoted(text, scalar, length);
}

static void copy_pair(struct yaml_copier *copier, const struct node *mapping, size_t index)
{
    append_scalar(copier->text, mapping->keys[index]->text);
    text_append(copier->text, ": ");
    copy_node(copier, mapping->keys[index]->text, mapping->items[index]);
}

void copy_pairs(struct yaml_copier *copier, const struct node *mapping, const char *const *skipped)
{
    for (size_t i = 0; i < mapping->count; i++) {
        if (skipped && skipped[text_index_in(mapping->keys[i]->text, skipped)])
            continue;
        text_append(copier->text, ", ");
        copy_pair(copier, mapping, i);
    }
}

void copy_node(struct yaml_copier *copier, const char *key, const struct node *node)
{
    if (copier->rewrite && copier->rewrite(copier, key, node))
        return;
    if (node->kind == NODE_SCALAR && !node->is_empty) {
        append_scalar(copier->text, node->text);
        return;
    }
    text_append_char(copier->text, node->kind == NODE_LIST ? '[' : '{');
    for (size_t i = 0; i < node->count; i++) {
        text_append(copier->text, i > 0 ? ", " : "");
        if (node->kind == NODE_MAPPING)
            copy_pair(copier, node, i);
        else
            copy_node(copier, "", node->items[i]);
    }
    text_append_char(copier->text, node->kind == NODE_LIST ? ']' : '}');
}

void copy_code_step(struct yaml_copier *copier, const struct node *body)
{
    struct model *model = copier->model;
    struct arena *arena = &model->generated->arena;
    const char *folder = model->input->code_folder;
    const struct node *assembly = node_get(body, "assembly");
    const struct node *file = assembly ? assembly : node_get(body, "file");
    file = file ? file : body;
    const char *path = file->text;
    if (!fs_is_absolute(path))
        path = model_format(model, "%s/%s",
                            model_text(model, file_folder_of(file->source->path, arena)), path);
    // A finding gets a copy of each C# file.
    if (!assembly)
        model_allocated(model, ARRAY_PUSH(&model->generated->code_files, path));
    if (!assembly && folder)
        path = model_text(model, workload_code_copy(path, folder, arena));
    text_format(copier->text, "code: {%s: ", assembly ? "assembly" : "file");
    append_scalar(copier->text, path);
    copy_pairs(copier, body, KEYS("file", "assembly"));
    text_append_char(copier->text, '}');
}

static const struct assertion *find_assertion(struct model *model, const char *name)
{
    static const struct assertion missing = {0};
    const struct assertion *found = map_find_pointer(&model->input->data->assertions, name);
    if (found)
        return found;
    model->has_failed = true;
    error_set(model->error, "fixtures/explore/assertions.yaml lacks the assertion '%s'", name);
    return &missing;
}

// Ends the line of a named step or check with its rule.
static void cite_rule(struct model *model, const char *name, const char *assertion)
{
    const struct assertion *found = find_assertion(model, assertion);
    model_allocated(model, map_add_pointer(&model->generated->assertions, name, found));
    if (found->rule)
        text_format(&model->generated->body, "  # %s", found->rule);
}

// A check is added at its step, before it is known what becomes of its session.
static void drop_inapplicable_checks(struct model *model)
{
    const char *only = model->input->only;
    size_t kept = 0;
    for (size_t i = 0; i < model->checks.count; i++) {
        struct model_check check = model->checks.items[i];
        if (only && strcmp(check.assertion, only) != 0)
            continue;
        if (check.session->is_abandoned || check.session->is_truncated)
            continue;
        if (check.needs_events && (check.session->ends_paused || check.session->has_user_events))
            continue;
        if (session_may_lose(check.session) && !check.holds_despite_loss)
            continue;
        if (check.during)
            check.during->is_referred_to = check.session->has_markers = true;
        model->checks.items[kept++] = check;
    }
    model->checks.count = kept;
}

static void write_filter(struct model *model, const struct provider_filter *filter)
{
    struct text *text = &model->generated->body;
    const char *name = model->providers[filter->provider];
    if (!filter->arguments && filter->id_mode == IDS_ANY && !filter->has_tracepoint_set &&
        !strpbrk(name, ":,")) {
        if (filter->keywords != ALL_KEYWORDS || filter->level != 5)
            name =
                model_format(model, "%s:0x%" PRIX64 ":%u", name, filter->keywords, filter->level);
        append_scalar(text, name);
        return;
    }
    text_append(text, "{name: ");
    append_scalar(text, name);
    if (filter->keywords != ALL_KEYWORDS)
        text_format(text, ", keywords: 0x%" PRIX64, filter->keywords);
    if (filter->level != 5)
        text_format(text, ", level: %u", filter->level);
    if (filter->arguments) {
        text_append(text, ", arguments: ");
        append_scalar(text, filter->arguments);
    }
    if (filter->id_mode != IDS_ANY) {
        text_format(text, ", %s-events: [", filter->id_mode == IDS_ONLY ? "only" : "except");
        const char *separator = "";
        for (unsigned id = 0; filter->ids >> id; id++) {
            if (filter->ids >> id & 1) {
                text_format(text, "%s%u", separator, id);
                separator = ", ";
            }
        }
        text_append_char(text, ']');
    }
    if (filter->has_tracepoint_set)
        text_format(text, ", tracepoint-sets: {set_%u: [1, 5, 7, 80]}", filter->provider);
    text_append_char(text, '}');
}

static void write_session(struct model *model, const struct model_session *session)
{
    struct text *text = &model->generated->body;
    text_format(text, "  %s: {via: %s, providers: [", session->name,
                session->is_startup ? "startup" : "step");
    for (size_t i = 0; i < session->filter_count; i++) {
        text_append(text, i > 0 ? ", " : "");
        write_filter(model, &session->filters[i]);
    }
    text_append_char(text, ']');
    if (session->buffer_mb != DEFAULT_BUFFER_MB)
        text_format(text, ", buffer-mb: %u", session->buffer_mb);
    if (session->command)
        text_format(text, ", command: %u", session->command);
    if (session->copies > 1)
        text_format(text, ", copies: %u", session->copies);
    if (session->has_user_events)
        text_append(text, ", output: user-events");
    else if (session->stacks != STACKS_DEFAULT)
        text_format(text, ", stacks: %s", session->stacks == STACKS_ON ? "true" : "false");
    text_append(text, session->has_rundown ? ", rundown: true" : "");
    text_append(text, session->uses_port ? ", port: tool" : "");
    text_append(text, session->has_markers ? "" : ", markers: false");
    if (session->is_truncated)
        text_append(text, ", tolerate: [loss, empty, framing, end-marker]");
    else if (session_may_lose(session) || session->oversize_events > 0)
        text_append(text, ", tolerate: [loss]");
    text_append(text, "}\n");
}

static void write_step(struct model *model, const struct model_step *step)
{
    struct text *text = &model->generated->body;
    text_format(text, "  - {%s", step->text);
    bool is_named = step->reply || step->is_referred_to;
    if (is_named)
        text_format(text, ", as: %s", step->name);
    if (step->reply)
        text_format(text, ", reply: {%s}", step->reply);
    text_append_char(text, '}');
    if (is_named)
        cite_rule(model, step->name, step->assertion);
    text_append_char(text, '\n');
}

// Whether shrinking may omit the step: not if other steps wait for it, or use its reply.
static bool is_optional(const struct model_step *step)
{
    static const char *const needed[] = {"start:",  "drain:", "listen:", "accept:",      "code:",
                                         "release", "exit:",  "quit:",   "ResumeRuntime"};
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        if (strstr(step->text, needed[i]))
            return false;
    }
    return !step->is_referred_to;
}

static void write_check(struct model *model, size_t index)
{
    const struct model_check *check = &model->checks.items[index];
    struct text *text = &model->generated->body;
    const char *name = model_format(model, "%s-%zu", check->assertion, index + 1);
    text_format(text, "  - name: %s", name);
    cite_rule(model, name, check->assertion);
    text_format(text, "\n%s    %s: {session: %s, ", check->requirements ? check->requirements : "",
                check->kind, check->session->name);
    if (check->during)
        text_format(text, "during: %s, ", check->during->name);
    else if (strcmp(check->kind, "trace") != 0 && check->session->has_markers)
        text_append(text, "during: trace, ");
    text_format(text, "%s}\n", check->text);
}

static void write_rules(struct model *model)
{
    struct text *text = &model->generated->body;
    size_t check_count = model->checks.count;
    struct record rules = {0};
    for (size_t i = 0; i < check_count + model->steps.count; i++) {
        const char *assertion = i < check_count ? model->checks.items[i].assertion
                                                : model->steps.items[i - check_count]->assertion;
        const char *rule = find_assertion(model, assertion)->rule;
        if (rule)
            record_set(&rules, rule, "");
    }
    text_append(text, "rules: [");
    for (size_t i = 0; i < rules.entries.count; i++)
        text_format(text, "%s%s", i > 0 ? ", " : "", rules.entries.items[i].key);
    text_append(text, "]\n");
    model_allocated(model, !rules.failed);
    record_free(&rules);
}

void write_scenario(struct model *model)
{
    struct text *text = &model->generated->body;
    drop_inapplicable_checks(model);
    write_rules(model);
    if (model->ports)
        text_format(text, "ports: {%s}\n", model->ports);
    for (size_t i = 0; i < model->environment.entries.count; i++) {
        text_append(text, i == 0 ? "env:\n  " : "  ");
        append_scalar(text, model->environment.entries.items[i].key);
        text_append(text, ": ");
        append_scalar(text, model->environment.entries.items[i].value);
        text_append_char(text, '\n');
    }
    text_append(text, model->starts_paused ? "paused: true\n" : "");
    text_append(text, model->session_count > 0 ? "sessions:\n" : "");
    for (size_t i = 0; i < model->session_count; i++)
        write_session(model, &model->sessions[i]);
    text_append(text, "steps:\n");
    for (size_t i = 0; i < model->steps.count; i++) {
        note_step(model, i, is_optional(model->steps.items[i]));
        if (!is_step_omitted(model, i))
            write_step(model, model->steps.items[i]);
    }
    model->generated->check_count = model->checks.count;
    // The last step is the one that ends the process.
    if (model->exit_status && !is_step_omitted(model, model->steps.count - 1))
        text_format(text, "exit: %s\n", model->exit_status);
    text_append(text, model->checks.count > 0 ? "expect:\n" : "");
    for (size_t i = 0; i < model->checks.count; i++)
        write_check(model, i);
}
