#include "scenario/basic_capabilities.h"

#include <string.h>

enum basic {
    THREADS,
    STARTUP_PAUSE,
    STARTUP_FILE,
    EXIT_STATUS,
    EXIT_SIGNALS,
    UNLOADING,
    BASIC_COUNT
};

static const char *names[BASIC_COUNT] = {
    [THREADS] = "threads",           [STARTUP_PAUSE] = "startup.pause",
    [STARTUP_FILE] = "startup.file", [EXIT_STATUS] = "exit.status",
    [EXIT_SIGNALS] = "exit.signals", [UNLOADING] = "unloading",
};

const struct names basic_capabilities = {names, BASIC_COUNT};

// The verbs and keys of docs/agent-protocol.md that need each capability.
static const struct use {
    enum basic basic;
    const char *verb;        // NULL for any
    const char *key;         // NULL if the verb alone is enough
    const char *harmless[2]; // the values of the key that do not count
} uses[] = {
    {THREADS, NULL, "threads", {"0"}},
    {THREADS, "spawn", NULL, {0}},
    {THREADS, "contend", NULL, {0}},
    {THREADS, "pool", NULL, {0}},
    {THREADS, "gc", "mode", {"blocking", "compacting"}},
    {THREADS, "load", "held", {"false"}},
    {THREADS, "code", "mode", {"call", "last"}},
    {THREADS, "exit", "on", {"main"}},
    {EXIT_STATUS, "exit", "code", {"0"}},
    {EXIT_SIGNALS, "exit", "how", {"return", "exit"}},
    {UNLOADING, "unload", NULL, {0}},
};

static bool is_used_by(const struct use *use, const struct step *step)
{
    if (step->kind != STEP_VERB ||
        step->requirements.needed.count + step->requirements.excluded.count > 0 ||
        (use->verb && strcmp(use->verb, step->place->text) != 0))
        return false;
    if (!use->key)
        return true;
    const struct node *value = node_get(step->arguments, use->key);
    for (size_t i = 0; value && i < COUNT_OF(use->harmless) && use->harmless[i]; i++) {
        if (strcmp(value->text, use->harmless[i]) == 0)
            return false;
    }
    return value != NULL;
}

// A case that says `unless` is there to see the runtime refuse.
static bool require(struct requirements *requirements, const char *name, struct arena *arena,
                    struct error *error)
{
    return names_contain(&requirements->needed, name) ||
           names_contain(&requirements->excluded, name) ||
           node_add_names(&(struct node){.text = name}, arena, &requirements->needed, error);
}

bool basic_capabilities_require(struct scenario_case *test_case, struct arena *arena,
                                struct error *error)
{
    bool is_needed[BASIC_COUNT] = {[STARTUP_PAUSE] = test_case->paused};
    bool has_user_events = false;
    FOR_EACH(const struct session, session, test_case->sessions, test_case->session_count) {
        has_user_events |= session->request.user_events;
        is_needed[STARTUP_PAUSE] |= session->via == VIA_SUSPENDED;
        is_needed[STARTUP_FILE] |= session_writes_file(session);
    }
    for (size_t i = 0; i < test_case->step_count; i++) {
        for (size_t j = 0; j < COUNT_OF(uses); j++)
            is_needed[uses[j].basic] |= is_used_by(&uses[j], &test_case->steps[i]);
    }
    struct requirements *requirements = &test_case->requirements;
    for (size_t i = 0; i < BASIC_COUNT; i++) {
        if (is_needed[i] && !require(requirements, names[i], arena, error))
            return false;
    }
    return !has_user_events || (require(requirements, USER_EVENTS_CAPABILITY, arena, error) &&
                                require(requirements, STAND_IN_CAPABILITY, arena, error));
}
