// What a scenario must be like to serve as a workload.
#include "explore/model_state.h"

#include <string.h>

const struct ipc_provider *workload_providers(const struct session *session, size_t *count)
{
    *count = session->request.provider_count - session->markers;
    return session->request.providers;
}

const char *workload_during(const struct expectation *check)
{
    const struct node *during = check->selector_count > 0 ? check->selectors[0].during : NULL;
    return during && strcmp(during->text, "steps") != 0 ? during->text : NULL;
}

static bool validate_session(const struct workload *workload, const struct session *session,
                             struct error *error)
{
    const struct node *place = session->place;
    size_t count;
    const struct ipc_provider *providers = workload_providers(session, &count);
    // The model works out when a shared session may lose events.
    const char *const *keys = KEYS("via", "providers", "buffer-mb", "rundown", "stacks",
                                   workload->fits_any_session ? "tolerate" : NULL);
    if (!node_expect_keys(place, keys, error))
        return FAIL(error, "%s (in a workload's session)", error->message);
    if (count == 0 || count > (workload->fits_any_session ? 1 : MOST_FILTERS))
        return NODE_FAIL(place, error, "a workload has 1 to %d providers; 1 with `any-session`",
                         MOST_FILTERS);
    uint64_t keywords = providers[0].keywords, rundown = session->request.rundown_keywords;
    if (workload->fits_any_session && keywords != ALL_KEYWORDS && (keywords & (keywords - 1)))
        return NODE_FAIL(place, error, "with `any-session`, the provider has one keyword or all");
    if (rundown != 0 && rundown != IPC_DEFAULT_RUNDOWN)
        return NODE_FAIL(place, error, "a workload's `rundown` is true or false");
    for (size_t i = 0; i < count; i++) {
        unsigned provider = text_index_in(providers[i].name, provider_names);
        if (provider <= PROVIDER_LATE || providers[i].filter != IPC_ALL_EVENTS)
            return NODE_FAIL(place, error, "a workload cannot use event ids, %s or %s",
                             provider_names[PROVIDER_AGENT], provider_names[PROVIDER_LATE]);
        if (provider <= PROVIDER_DESCRIBED && (workload->event_count == 0 || count > 1))
            return NODE_FAIL(place, error, "a workload with %s needs `writes`, and one provider",
                             providers[i].name);
    }
    return true;
}

// `has_threads` is set from a `spawn` until the `join` after it.
static bool validate_step(const struct step *step, bool *has_threads, struct error *error)
{
    // These change what the model predicts.
    static const char *const reserved[] = {"emit",  "callbacks", "exit", "quit",  "stop", "stall",
                                           "drain", "abandon",   "tool", "leaks", NULL};
    const char *verb = step->place->text;
    const struct node *work = node_get(step->arguments, "work");
    bool spawns = strcmp(verb, "spawn") == 0, joins = strcmp(verb, "join") == 0;
    bool spawns_writers = spawns && work && strcmp(work->text, "emit") == 0;
    if (reserved[text_index_in(verb, reserved)] || step->code.mode == CODE_LAST || spawns_writers)
        return NODE_FAIL(step->place, error, "a workload cannot have this `%s` step", verb);
    *has_threads = spawns || (*has_threads && !joins);
    return true;
}

bool workload_validate(const struct workload *workload, struct error *error)
{
    const struct scenario_case *test_case = workload->test_case;
    const struct node *document = test_case->document;
    if (test_case->port_count > 0 || test_case->paused || test_case->exit)
        return NODE_FAIL(document, error, "a workload cannot have `ports`, `paused` or `exit`");
    if (test_case->session_count > 1)
        return NODE_FAIL(document, error, "a workload has at most one session");
    if (test_case->session_count > 0 && !validate_session(workload, test_case->sessions, error))
        return false;
    for (size_t part = 0; part < COUNT_OF(test_case->environments); part++) {
        const struct node *environment = test_case->environments[part];
        for (size_t i = 0; environment && i < environment->count; i++) {
            const struct node *name = environment->keys[i];
            if (strstr(name->text, "EventPipe") || strstr(name->text, "Diagnostic"))
                return NODE_FAIL(name, error, "a workload cannot set %s", name->text);
        }
    }
    bool has_threads = false;
    for (size_t i = 0; i < test_case->step_count; i++) {
        if (!validate_step(&test_case->steps[i], &has_threads, error))
            return false;
    }
    if (has_threads)
        return NODE_FAIL(document, error, "a workload must `join` the threads that it spawns");
    for (size_t i = 0; workload->fits_any_session && i < test_case->expectation_count; i++) {
        const struct expectation *check = &test_case->expectations[i];
        const char *window = workload_during(check);
        bool is_of_one_step = window ? strcmp(window, "trace") != 0 : test_case->step_count == 1;
        if (!is_of_one_step || check->other.during || strcmp(check->place->text, "trace") == 0)
            return NODE_FAIL(check->place, error,
                             "with `any-session`, a check needs `during: STEP`");
    }
    return true;
}

// The file keeps its name, from which the assembly's name is made.
const char *workload_code_copy(const char *path, const char *folder, struct arena *arena)
{
    const char *name = strrchr(path, '/');
    return arena_format(arena, "%s/%08x/%s", folder, (unsigned)map_hash(path, strlen(path)),
                        name ? name + 1 : path);
}
