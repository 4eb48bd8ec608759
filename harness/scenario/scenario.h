// A scenario file, checked as a whole and expanded into its cases.
//
// Steps and checks may hold variables that only a run knows, such as ${pid}. They are parsed here
// with a placeholder for each, to find mistakes early, and parsed again from `source` in the run.
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "scenario/expectation.h"
#include "scenario/session.h"
#include "scenario/step.h"

struct scenario_port {
    const char *name;
    bool starts_closed;
};

struct scenario_case {
    const char *name;
    const struct node *document;
    struct requirements requirements;
    const struct node *environments[2]; // the scenario's, then the case's; each may be NULL
    struct scenario_port *ports;
    size_t port_count;
    struct session *sessions;
    size_t session_count;
    struct step *steps;
    size_t step_count;
    struct expectation *expectations;
    size_t expectation_count;
    const struct matcher *exit; // NULL for status 0
    bool paused;
    bool timing;
    bool is_hello_only; // not from a scenario: the target is started only for its hello line
};

struct scenario {
    const char *id;
    const char *title;
    const struct node *document;
    struct names rules;
    const char *default_rule; // the only one that no check or step cites, or NULL
    struct names subjects;    // besides its area
    struct scenario_case *cases;
    size_t case_count;
};

// The scenario lives in the loader's arena.
bool scenario_parse(const struct loader *loader, const char *id, const struct node *document,
                    struct scenario *scenario, struct error *error);

// The session of that name, or NULL. A NULL name is the first session.
const struct session *scenario_session(const struct scenario_case *test_case,
                                       const struct node *name);
// Indexes by name, or SIZE_MAX.
size_t scenario_find_session(const struct scenario_case *test_case, const struct node *name);
size_t scenario_find_port(const struct scenario_case *test_case, const struct node *name);

// Whether a check has the variable for that key of the step's reply.
bool scenario_checks_use_reply(const struct scenario_case *test_case, const struct step *step,
                               const char *key);
// Refuses a case whose parts name sessions, ports or steps that it does not have.
bool scenario_check_references(const struct scenario_case *test_case, struct error *error);
// Gives a step's `when` and `unless` to all that uses its reply or its markers.
bool scenario_inherit_requirements(struct scenario_case *test_case, struct arena *arena,
                                   struct error *error);
// Refuses a provider or an event of the agent that cannot be what was meant.
bool scenario_check_event_names(const struct definitions *definitions,
                                const struct scenario_case *test_case, struct error *error);
// Refuses a check that forbids events which its session cannot receive anyway.
bool scenario_check_negatives(const struct definitions *definitions, struct scenario *scenario,
                              struct error *error);
// Whether the session's filter lets the event through. It is true if in doubt.
bool scenario_can_receive(const struct definitions *definitions,
                          const struct scenario_case *test_case, const struct session *session,
                          const struct catalogue_event *event);

#endif
