// Copies the steps and checks of an ordinary scenario into the generated one.
#include "explore/model_state.h"

#include "scenario/migrate.h"

#include <string.h>

struct insertion {
    struct yaml_copier copier; // into `text`; it comes first, so that `rewrite` can find the rest
    struct model *model;
    const struct workload *workload;
    const struct scenario_case *test_case;
    struct model_step **steps;     // for each of the case's; NULL until it is added
    struct model_session *session; // its own; NULL with `any-session`
    struct model_session *watched; // the one that `until` and inner selections read
    struct event_descriptor event; // what the case's first provider filter asks for
    struct text text;
};

// The first of the added steps that the workload calls so, or NULL.
static struct model_step *find_step(const struct insertion *insertion, const char *name,
                                    size_t length)
{
    for (size_t i = 0; i < insertion->test_case->step_count; i++) {
        const char *own = insertion->test_case->steps[i].name;
        if (own && strlen(own) == length && strncmp(own, name, length) == 0)
            return insertion->steps[i];
    }
    return NULL;
}

// ${STEP.KEY} gets the step's new name.
static void append_renamed(struct insertion *insertion, const char *scalar)
{
    const char *renamed = "";
    const char *rest = scalar;
    for (const char *at = scalar; (at = strstr(at, "${")); at += 2) {
        size_t length = strcspn(at + 2, ".}");
        struct model_step *step = find_step(insertion, at + 2, length);
        if (!step || at[2 + length] != '.' || (at > scalar && at[-1] == '$'))
            continue;
        step->is_referred_to = true;
        renamed = model_format(insertion->model, "%s%.*s%s", renamed, (int)(at + 2 - rest), rest,
                               step->name);
        rest = at + 2 + length;
    }
    append_scalar(&insertion->text, model_format(insertion->model, "%s%s", renamed, rest));
}

// `until`, `same-as` and `in` may name the session and a step, which now have other names.
static void append_inner_selection(struct insertion *insertion, const struct node *selection)
{
    const struct node *during = node_get(selection, "during");
    text_format(&insertion->text, "{session: %s", insertion->watched->name);
    if (during) {
        struct model_step *step = find_step(insertion, during->text, strlen(during->text));
        if (step)
            step->is_referred_to = true;
        text_format(&insertion->text, ", during: %s", step ? step->name : "trace");
    }
    copy_pairs(&insertion->copier, selection, KEYS("session", "during"));
    text_append_char(&insertion->text, '}');
}

static bool rewrite(struct yaml_copier *copier, const char *key, const struct node *node)
{
    struct insertion *insertion = (struct insertion *)copier;
    bool names_session =
        strcmp(key, "until") == 0 || strcmp(key, "same-as") == 0 || strcmp(key, "in") == 0;
    if (names_session && node_get(node, "of") &&
        (insertion->session || strcmp(key, "until") == 0)) {
        append_inner_selection(insertion, node);
        return true;
    }
    if (node->kind != NODE_SCALAR || node->is_empty)
        return false;
    // A workload may be of an older format than the generated scenario.
    struct text scalar = {0};
    if (strcmp(key, "matches") == 0)
        scenario_migrate_pattern(node, &scalar);
    else
        text_append(&scalar, node->text);
    model_allocated(insertion->model, !scalar.failed);
    append_renamed(insertion, text_string(&scalar));
    text_free(&scalar);
    return true;
}

// What has been appended, without a leading comma.
static const char *take_text(struct insertion *insertion)
{
    const char *text = text_string(&insertion->text);
    text = model_format(insertion->model, "%s", text_starts_with(text, ", ") ? text + 2 : text);
    text_truncate(&insertion->text, 0);
    return text;
}

// A step or a check called ASSERTION or ASSERTION-N has that assertion, if the scenario cites its
// rule. Any other has the workload's own.
static const struct assertion *assertion_of(const struct insertion *insertion, const char *name)
{
    const struct explore_data *data = insertion->model->input->data;
    const char *dash = strrchr(name, '-');
    if (dash && dash[1 + strspn(dash + 1, "0123456789")] == '\0')
        name = model_format(insertion->model, "%.*s", (int)(dash - name), name);
    const struct assertion *named = map_find_pointer(&data->assertions, name);
    if (named && named->rule && names_contain(&insertion->workload->scenario->rules, named->rule))
        return named;
    return map_find_pointer(&data->assertions, insertion->workload->name);
}

static bool uses_all(struct model *model, const struct names *features)
{
    for (size_t i = 0; i < features->count; i++) {
        if (!uses(model, features->items[i]))
            return false;
    }
    return true;
}

static unsigned find_provider(struct model *model, const char *name)
{
    unsigned provider = text_index_in(name, model->providers);
    model->providers[provider] = name;
    return provider;
}

// With `any-session`, every open session that asks for the events will do.
static void start_session(struct insertion *insertion)
{
    if (!insertion->session)
        session_for(insertion->model, insertion->event);
    else if (!insertion->session->is_open)
        session_start(insertion->model, insertion->session);
}

static struct model_step *insert_step(struct insertion *insertion, const struct step *step,
                                      bool by_port)
{
    struct model *model = insertion->model;
    const char *verb = step->place->text;
    const struct node *body = node_get(step->source, verb);
    if (step->kind != STEP_IPC)
        resume(model);
    // The workload's `join` would end the model's own threads too.
    if (strcmp(verb, "spawn") == 0)
        join_writers(model);
    if (step->code.file) {
        copy_code_step(&insertion->copier, body);
    } else if (step->kind == STEP_IPC) {
        text_append(&insertion->text, "ipc: {command: ");
        append_scalar(&insertion->text, step->request.command_name);
        copy_pairs(&insertion->copier, body, KEYS("command"));
        text_format(&insertion->text, "%s}", port_key(model, by_port));
    } else {
        text_format(&insertion->text, "%s: ", verb);
        copy_node(&insertion->copier, "", body ? body : &(struct node){.kind = NODE_MAPPING});
    }
    copy_pairs(&insertion->copier, step->source, KEYS(verb, "as", "reply", "rule"));
    const char *assertion = assertion_of(insertion, step_name(step))->name;
    struct model_step *added = add_step(model, assertion, take_text(insertion));
    // A name gives it markers, and `until` counts from the last one.
    added->is_referred_to = step->name && step->until.of;
    const struct node *reply = node_get(step->source, "reply");
    if (reply) {
        copy_pairs(&insertion->copier, reply, NULL);
        added->reply = take_text(insertion);
    }
    return added;
}

static void insert_check(struct insertion *insertion, const struct expectation *check)
{
    struct model *model = insertion->model;
    const char *kind = check->place->text;
    const struct assertion *assertion = assertion_of(insertion, check->name);
    // A golden is of one exact scenario, and a time depends on what else runs.
    if (check->golden || check->kind->is_timing || !uses_all(model, &assertion->features))
        return;
    const char *window = workload_during(check);
    struct model_step *during = window ? find_step(insertion, window, strlen(window)) : NULL;
    if (!window && insertion->test_case->step_count == 1 && strcmp(kind, "trace") != 0)
        during = insertion->test_case->steps[0].kind == STEP_VERB ? insertion->steps[0] : NULL;

    for (size_t i = 0; i < check->source->count; i++) {
        const char *key = check->source->keys[i]->text;
        if (strcmp(key, "when") == 0 || strcmp(key, "unless") == 0) {
            text_format(&insertion->text, "    %s: ", key);
            copy_node(&insertion->copier, key, check->source->items[i]);
            text_append_char(&insertion->text, '\n');
        }
    }
    const char *requirements = take_text(insertion);
    const struct node *body = node_get(check->source, kind);
    if (body->kind == NODE_MAPPING) {
        copy_pairs(&insertion->copier, body, KEYS("session", "during"));
    } else {
        text_append(&insertion->text, "of: ");
        copy_node(&insertion->copier, "", body);
    }
    const char *text = take_text(insertion);
    bool needs_stacks = strcmp(kind, "stack") == 0 || strstr(text, "$frames");
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        bool is_shared = !insertion->session && session_receives(session, insertion->event) &&
                         !(needs_stacks && session->stacks == STACKS_OFF);
        if (is_shared || session == insertion->session)
            expect(model, session, during, assertion->name, kind, text)->requirements =
                requirements;
    }
}

// False if the process already has another value for one of its variables.
static bool merge_environment(struct model *model, const struct scenario_case *test_case,
                              bool only_checks)
{
    for (size_t part = 0; part < COUNT_OF(test_case->environments); part++) {
        const struct node *environment = test_case->environments[part];
        for (size_t i = 0; environment && i < environment->count; i++) {
            const char *name = environment->keys[i]->text, *value = environment->items[i]->text;
            const char *earlier = record_get(&model->environment, name);
            if (!only_checks)
                record_set(&model->environment, name, value);
            else if (earlier && strcmp(earlier, value) != 0)
                return false;
        }
    }
    return true;
}

static bool may_insert(struct insertion *insertion)
{
    struct model *model = insertion->model;
    const struct workload *workload = insertion->workload;
    if ((workload->left_out >> model->input->condition & 1) ||
        !merge_environment(model, workload->test_case, true))
        return false;
    if (workload->exclusive && record_get(&model->exclusives, workload->exclusive))
        return false;
    for (size_t i = 0; workload->after && i < workload->after->count; i++) {
        size_t earlier = explore_data_feature(model->input->data, workload->after->keys[i]->text);
        if (model->generated->used.has[earlier] && !uses(model, workload->after->items[i]->text))
            return false;
    }
    if (workload->some_keywords_feature &&
        is_received_with_some_keywords(model, insertion->event) &&
        !uses(model, workload->some_keywords_feature))
        return false;
    return uses_all(model, &workload->features);
}

static bool add_own_session(struct insertion *insertion, const struct session *wanted)
{
    struct model *model = insertion->model;
    bool has_rundown = wanted->request.rundown_keywords != 0;
    // Findings are not attributed to the stop, or all workloads would seem to fail for one cause.
    if ((has_rundown && rundown_is_unspecified(model)) || !allows(model, "stop"))
        return false;
    struct model_session *session = insertion->session = insertion->watched = session_add(model);
    if (!session)
        return false;
    const struct ipc_provider *providers = workload_providers(wanted, &session->filter_count);
    for (size_t i = 0; i < session->filter_count; i++)
        session->filters[i] =
            (struct provider_filter){.provider = find_provider(model, providers[i].name),
                                     .level = providers[i].level,
                                     .keywords = providers[i].keywords,
                                     .arguments = providers[i].arguments};
    session->buffer_mb = wanted->request.buffer_mb;
    session->has_rundown = has_rundown;
    session->has_markers = true;
    if (wanted->has_stacks_key)
        session->stacks = wanted->request.stacks ? STACKS_ON : STACKS_OFF;
    return true;
}

// With `any-session`, `until` needs a session whose stream is being read, with stacks and no loss.
static bool choose_watched_session(struct insertion *insertion)
{
    struct model *model = insertion->model;
    bool waits = false;
    for (size_t i = 0; i < insertion->test_case->step_count; i++)
        waits |= insertion->test_case->steps[i].until.of != NULL;
    if (!waits)
        return true;
    struct model_session *session = session_for(model, insertion->event);
    if (!session || session->is_startup || session->is_stalled || session->stacks == STACKS_OFF ||
        session_may_lose(session))
        return false;
    session->has_markers = true;
    insertion->watched = session;
    return true;
}

static void insert(struct insertion *insertion, bool by_port)
{
    struct model *model = insertion->model;
    const struct scenario_case *test_case = insertion->test_case;
    const struct workload *workload = insertion->workload;
    // Its own session would see the rest of the start-up, which the scenario does not expect.
    if (insertion->session)
        resume(model);
    if (test_case->session_count > 0 && test_case->sessions[0].via == VIA_IPC)
        start_session(insertion);
    for (size_t i = 0; i < test_case->step_count; i++) {
        const struct step *step = &test_case->steps[i];
        if (step->kind == STEP_START)
            start_session(insertion);
        else
            insertion->steps[i] = insert_step(insertion, step, by_port);
        bool may_set_activity = step->code.file || strcmp(step->place->text, "set-activity") == 0;
        if (may_set_activity || model->tracker_may_be_on)
            model->activity = NULL;
    }
    record_writes(model, insertion->event, workload->event_count, 0, workload->event_bytes);
    for (size_t i = 0; i < test_case->expectation_count; i++)
        insert_check(insertion, &test_case->expectations[i]);
    if (insertion->session && insertion->session->is_open)
        session_stop(model, insertion->session);
}

void action_workload(struct model *model)
{
    const struct workload_group *group =
        &model->input->data->groups[model->action->kind - ACTION_WORKLOAD];
    const struct workload *workload = &group->workloads.items[pick(model, group->workloads.count)];
    const struct scenario_case *test_case = workload->test_case;
    bool by_port = sometimes(model, 2);
    struct insertion insertion = {{model, &insertion.text, rewrite},
                                  model,
                                  workload,
                                  test_case,
                                  .event.provider = PROVIDER_PREFIX};
    if (test_case->session_count > 0) {
        // Asking for all keywords stands for events that have none.
        const struct ipc_provider *first = test_case->sessions[0].request.providers;
        insertion.event = (struct event_descriptor){find_provider(model, first->name), first->level,
                                                    first->keywords, 0};
        insertion.event.keywords = first->keywords == ALL_KEYWORDS ? 0 : first->keywords;
    }
    insertion.steps =
        arena_allocate(&model->generated->arena, test_case->step_count, sizeof *insertion.steps);
    if (!model_allocated(model, insertion.steps != NULL) || !may_insert(&insertion))
        return;
    bool needs_own_session = test_case->session_count > 0 && !workload->fits_any_session;
    if (needs_own_session ? !add_own_session(&insertion, test_case->sessions)
                          : !choose_watched_session(&insertion))
        return;
    if (workload->exclusive)
        record_set(&model->exclusives, workload->exclusive, "");
    merge_environment(model, test_case, false);
    model->generated->workloads[model->generated->workload_count++] = workload;
    insert(&insertion, by_port);
    model_allocated(model, !insertion.text.failed);
    text_free(&insertion.text);
}
