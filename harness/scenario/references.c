// The names by which the parts of a case refer to each other.
#include "scenario/scenario.h"

#include "base/suggest.h"

#include <string.h>

size_t scenario_find_session(const struct scenario_case *variant, const struct node *name)
{
    for (size_t i = 0; i < variant->session_count; i++) {
        if (!name || strcmp(variant->sessions[i].name, name->text) == 0)
            return i;
    }
    return SIZE_MAX;
}

size_t scenario_find_port(const struct scenario_case *variant, const struct node *name)
{
    for (size_t i = 0; name && i < variant->port_count; i++) {
        if (strcmp(variant->ports[i].name, name->text) == 0)
            return i;
    }
    return SIZE_MAX;
}

static bool reject_name(const struct node *name, const char *what,
                        const struct suggestion *suggestion, struct error *error)
{
    node_error(name, error, "there is no %s called '%s'", what, name->text);
    suggestion_add_to_error(suggestion, error);
    return false;
}

static bool expect_port(const struct scenario_case *variant, const struct node *name,
                        struct error *error)
{
    if (!name || scenario_find_port(variant, name) != SIZE_MAX)
        return true;
    struct suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < variant->port_count; i++)
        suggestion_offer(&suggestion, variant->ports[i].name);
    return reject_name(name, "port", &suggestion, error);
}

static const struct session *expect_session(const struct scenario_case *variant,
                                            const struct node *name, const struct node *place,
                                            struct error *error)
{
    size_t index = scenario_find_session(variant, name);
    if (index != SIZE_MAX)
        return &variant->sessions[index];
    if (!name) {
        node_error(place, error, "`%s` needs a trace, and the scenario has no `session`",
                   place->text);
        return NULL;
    }
    struct suggestion suggestion = {.typed = name->text};
    for (size_t i = 0; i < variant->session_count; i++)
        suggestion_offer(&suggestion, variant->sessions[i].name);
    reject_name(name, "session", &suggestion, error);
    return NULL;
}

static bool expect_span(const struct scenario_case *variant, const struct node *name,
                        struct error *error)
{
    bool found = strcmp(name->text, "steps") == 0;
    for (size_t i = 0; !found && i < variant->step_count; i++) {
        const struct step *step = &variant->steps[i];
        found = step->kind == STEP_VERB && step->name && strcmp(step->name, name->text) == 0;
    }
    if (found)
        return true;
    struct suggestion suggestion = {.typed = name->text};
    suggestion_offer(&suggestion, "trace");
    suggestion_offer(&suggestion, "steps");
    for (size_t i = 0; i < variant->step_count; i++) {
        if (variant->steps[i].kind == STEP_VERB && variant->steps[i].name)
            suggestion_offer(&suggestion, variant->steps[i].name);
    }
    return reject_name(name, "agent step", &suggestion, error);
}

static bool check_selector(const struct scenario_case *variant, const struct selector *selector,
                           const struct node *place, struct error *error)
{
    const struct session *session = expect_session(variant, selector->session, place, error);
    const struct node *during = selector->during;
    if (!session || !during || strcmp(during->text, "trace") == 0)
        return session != NULL;
    if (!session->markers)
        return NODE_FAIL(during, error, "the session '%s' has no markers", session->name);
    return expect_span(variant, during, error);
}

static bool check_step(const struct scenario_case *variant, const struct step *step,
                       struct error *error)
{
    if (!expect_port(variant, step->port, error) ||
        (step->until.of && !check_selector(variant, &step->until, step->place, error)))
        return false;
    if (step->name && (strcmp(step->name, "steps") == 0 || strcmp(step->name, "trace") == 0))
        return NODE_FAIL(step->place, error, "a step cannot be called '%s'", step->name);
    if (!step->session)
        return true;
    const struct session *session = expect_session(variant, step->session, step->place, error);
    if (session && step->kind == STEP_START && session->via != VIA_STEP)
        return NODE_FAIL(step->session, error, "a session that a step starts needs `via: step`");
    if (session && (session->via == VIA_STARTUP || session->via == VIA_ENV))
        return NODE_FAIL(step->session, error, "a startup session lasts as long as the process");
    return session != NULL;
}

bool scenario_check_references(const struct scenario_case *variant, struct error *error)
{
    size_t file_sessions = 0;
    for (size_t i = 0; i < variant->session_count; i++) {
        const struct session *session = &variant->sessions[i];
        file_sessions += session->via == VIA_STARTUP || session->via == VIA_ENV;
        if (file_sessions > 1)
            return NODE_FAIL(session->place, error, "a runtime has only one startup session");
        if (!expect_port(variant, session->port, error))
            return false;
    }
    for (size_t i = 0; i < variant->step_count; i++) {
        if (!check_step(variant, &variant->steps[i], error))
            return false;
    }
    for (size_t i = 0; i < variant->expectation_count; i++) {
        const struct expectation *expectation = &variant->expectations[i];
        if (!check_selector(variant, expectation->selectors, expectation->place, error) ||
            (expectation->other.of &&
             !check_selector(variant, &expectation->other, expectation->place, error)))
            return false;
    }
    return true;
}
