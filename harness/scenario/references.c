// The names by which the parts of a case refer to each other.
#include "scenario/scenario.h"

#include "base/suggest.h"

#include <string.h>

size_t scenario_find_session(const struct scenario_case *test_case, const struct node *name)
{
    for (size_t i = 0; i < test_case->session_count; i++) {
        if (!name || strcmp(test_case->sessions[i].name, name->text) == 0)
            return i;
    }
    return SIZE_MAX;
}

size_t scenario_find_port(const struct scenario_case *test_case, const struct node *name)
{
    for (size_t i = 0; name && i < test_case->port_count; i++) {
        if (strcmp(test_case->ports[i].name, name->text) == 0)
            return i;
    }
    return SIZE_MAX;
}

const struct session *scenario_session(const struct scenario_case *test_case,
                                       const struct node *name)
{
    size_t index = scenario_find_session(test_case, name);
    return index == SIZE_MAX ? NULL : &test_case->sessions[index];
}

static bool expect_port(const struct scenario_case *test_case, const struct node *name,
                        struct error *error)
{
    if (!name || scenario_find_port(test_case, name) != SIZE_MAX)
        return true;
    struct suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < test_case->port_count; i++)
        suggestion_offer(&suggestion, test_case->ports[i].name);
    return NODE_FAIL_SUGGEST(name, &suggestion, error, "there is no port called '%s'", name->text);
}

static bool reject_session(const struct scenario_case *test_case, const struct node *name,
                           const struct node *place, struct error *error)
{
    if (!name)
        return NODE_FAIL(place, error, "`%s` needs a trace, and the scenario has no `session`",
                         place->text);
    struct suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < test_case->session_count; i++)
        suggestion_offer(&suggestion, test_case->sessions[i].name);
    return NODE_FAIL_SUGGEST(name, &suggestion, error, "there is no session called '%s'",
                             name->text);
}

static bool excludes(const struct requirements *requirements, const struct requirements *other)
{
    for (size_t i = 0; i < other->needed.count; i++) {
        if (names_contain(&requirements->excluded, other->needed.items[i]))
            return true;
    }
    return false;
}

static bool expect_step_name(const struct scenario_case *test_case, const struct node *name,
                             struct error *error)
{
    const struct step *found = NULL;
    struct suggestion suggestion = {.typed = name->text};
    suggestion_offer(&suggestion, "trace");
    suggestion_offer(&suggestion, "steps");
    FOR_EACH(const struct step, step, test_case->steps, test_case->step_count) {
        if (step->kind != STEP_VERB || !step->name)
            continue;
        suggestion_offer(&suggestion, step->name);
        if (strcmp(step->name, name->text) != 0)
            continue;
        if (found && !excludes(&found->requirements, &step->requirements) &&
            !excludes(&step->requirements, &found->requirements))
            return NODE_FAIL(name, error,
                             "the steps on lines %zu and %zu are both called '%s'; rename one",
                             found->place->line, step->place->line, name->text);
        found = step;
    }
    if (found || strcmp(name->text, "steps") == 0)
        return true;
    return NODE_FAIL_SUGGEST(name, &suggestion, error, "there is no agent step called '%s'",
                             name->text);
}

static bool check_selector(const struct scenario_case *test_case, const struct selector *selector,
                           const struct node *place, struct error *error)
{
    const struct session *session = scenario_session(test_case, selector->session);
    const struct node *during = selector->during;
    if (!session)
        return reject_session(test_case, selector->session, place, error);
    if (!during || strcmp(during->text, "trace") == 0)
        return true;
    if (!session->markers)
        return NODE_FAIL(during, error, "the session '%s' has no markers", session->name);
    return expect_step_name(test_case, during, error);
}

static bool expect_tracepoint(const struct scenario_case *test_case, const struct step *step,
                              struct error *error)
{
    FOR_EACH(const struct session, session, test_case->sessions, test_case->session_count) {
        size_t count = session->request.user_events ? session->request.provider_count : 0;
        FOR_EACH(const struct ipc_provider, provider, session->request.providers, count) {
            bool is_named = provider->tracepoint && !strcmp(provider->tracepoint, step->tracepoint);
            for (size_t i = 0; i < provider->set_count; i++)
                is_named |= strcmp(provider->sets[i].name, step->tracepoint) == 0;
            if (is_named)
                return true;
        }
    }
    return NODE_FAIL(step->place, error, "no user_events session has the tracepoint '%s'",
                     step->tracepoint);
}

static bool check_step(const struct scenario_case *test_case, const struct step *step,
                       struct error *error)
{
    if (!expect_port(test_case, step->port, error) ||
        (step->until.of && !check_selector(test_case, &step->until, step->place, error)))
        return false;
    if (step->name && (strcmp(step->name, "steps") == 0 || strcmp(step->name, "trace") == 0))
        return NODE_FAIL(step->place, error, "a step cannot be called '%s'", step->name);
    size_t earlier = (size_t)(step - test_case->steps);
    if (step->kind == STEP_LEAKS && (earlier == 0 || step->leaks.steps > earlier))
        return NODE_FAIL(step->place, error,
                         "`leaks` repeats the steps before it, and there are %zu", earlier);
    if (!step->session)
        return !step->tracepoint || expect_tracepoint(test_case, step, error);
    const struct session *session = scenario_session(test_case, step->session);
    if (!session)
        return reject_session(test_case, step->session, step->place, error);
    if (step->kind == STEP_START && session->via != VIA_STEP)
        return NODE_FAIL(step->session, error, "a session that a step starts needs `via: step`");
    if (step->kind == STEP_STALL && session->request.user_events)
        return NODE_FAIL(step->session, error, "a user_events session has no stream to stall");
    if (session_writes_file(session))
        return NODE_FAIL(step->session, error, "a startup session lasts as long as the process");
    return true;
}

static bool has_text(const struct node *node, const char *text)
{
    bool found = node->kind == NODE_SCALAR && strstr(node->text, text);
    for (size_t i = 0; !found && node->kind != NODE_SCALAR && i < node->count; i++)
        found = has_text(node->items[i], text);
    return found;
}

bool scenario_checks_use_reply(const struct scenario_case *test_case, const struct step *step,
                               const char *key)
{
    char variable[2 * NAME_LENGTH_LIMIT + sizeof "${.}"];
    snprintf(variable, sizeof variable, "${%s.%s}", step->name ? step->name : "", key);
    FOR_EACH(const struct expectation, check, test_case->expectations,
             test_case->expectation_count) {
        if (has_text(check->source, variable))
            return true;
    }
    return false;
}

static bool is_during(const struct selector *selector, const struct step *step)
{
    return selector->during && strcmp(selector->during->text, step->name) == 0;
}

// Steps that share a name are alternatives for different targets, and pass on no requirements.
static bool has_unique_name(const struct scenario_case *test_case, const struct step *step)
{
    size_t count = 0;
    for (size_t i = 0; step->name && i < test_case->step_count; i++)
        count += test_case->steps[i].name && strcmp(test_case->steps[i].name, step->name) == 0;
    return count == 1;
}

static bool add_requirements(const struct requirements *from, struct requirements *to,
                             struct arena *arena, struct error *error)
{
    const struct names *sources[] = {&from->needed, &from->excluded};
    struct names *targets[] = {&to->needed, &to->excluded};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        struct names all = {
            arena_allocate(arena, sources[i]->count + targets[i]->count, sizeof *all.items), 0};
        if (!all.items)
            return FAIL_MEMORY(error);
        for (size_t j = 0; j < targets[i]->count; j++)
            all.items[all.count++] = targets[i]->items[j];
        for (size_t j = 0; j < sources[i]->count; j++) {
            if (!names_contain(targets[i], sources[i]->items[j]))
                all.items[all.count++] = sources[i]->items[j];
        }
        *targets[i] = all;
    }
    return true;
}

bool scenario_inherit_requirements(struct scenario_case *test_case, struct arena *arena,
                                   struct error *error)
{
    for (size_t i = 0; i < test_case->step_count; i++) {
        const struct step *step = &test_case->steps[i];
        if (step->requirements.needed.count + step->requirements.excluded.count == 0 ||
            !has_unique_name(test_case, step))
            continue;
        char variable[NAME_LENGTH_LIMIT + sizeof "${."];
        snprintf(variable, sizeof variable, "${%s.", step->name);
        for (size_t j = i + 1; j < test_case->step_count; j++) {
            struct step *later = &test_case->steps[j];
            if (has_text(later->source, variable) &&
                !add_requirements(&step->requirements, &later->requirements, arena, error))
                return false;
        }
        FOR_EACH(struct expectation, check, test_case->expectations, test_case->expectation_count) {
            bool uses_step = is_during(check->selectors, step) || is_during(&check->other, step) ||
                             has_text(check->source, variable);
            if (uses_step &&
                !add_requirements(&step->requirements, &check->requirements, arena, error))
                return false;
        }
    }
    return true;
}

bool scenario_check_references(const struct scenario_case *test_case, struct error *error)
{
    size_t file_sessions = 0;
    FOR_EACH(const struct session, session, test_case->sessions, test_case->session_count) {
        file_sessions += session_writes_file(session);
        if (file_sessions > 1)
            return NODE_FAIL(session->place, error, "a runtime has only one startup session");
        if (!expect_port(test_case, session->port, error))
            return false;
    }
    for (size_t i = 0; i < test_case->step_count; i++) {
        if (!check_step(test_case, &test_case->steps[i], error))
            return false;
    }
    FOR_EACH(const struct expectation, expectation, test_case->expectations,
             test_case->expectation_count) {
        if (!check_selector(test_case, expectation->selectors, expectation->place, error) ||
            (expectation->other.of &&
             !check_selector(test_case, &expectation->other, expectation->place, error)))
            return false;
    }
    return true;
}
