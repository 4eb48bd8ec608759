// One item of a scenario's `expect`. This module reads what all checks share; each kind of check,
// in harness/check, reads the rest.
#ifndef SCENARIO_EXPECTATION_H
#define SCENARIO_EXPECTATION_H

#include "base/record.h"
#include "scenario/selector.h"

enum grouping {
    PER_TRACE,
    PER_THREAD,
    PER_ACTIVITY
};

struct expectation {
    const struct expectation_kind *kind;
    const char *name;          // NULL until the scenario gives it the default
    const struct node *place;  // the kind's key
    const struct node *source; // the whole item, before a run's variables are put in
    struct requirements requirements;
    // The events that it looks at. There is at least one, which gives the session and the window.
    struct selector *selectors;
    size_t selector_count;
    struct selector other; // the events that it compares them with, if `other.of` is set
    enum grouping per;
    struct field_matchers assertions; // on each selected event; `prove` shows that each can fail
    bool allows_none;                 // it may pass with no event selected
    bool forbids;                     // it passes only if no event is selected
    bool needs_lossless_trace;        // a forbidden event could have been dropped
    bool tests_filter;                // it forbids events that are written, but filtered out
    bool applies_to_every_trace;      // of its session, if that has several
    const char *golden;               // the name of its golden, or NULL
    void *details;                    // the kind's own struct
};

struct expectation_kind {
    const char *key;
    size_t details_size;
    // When it is called, the details are zeroed and there is room for one selector.
    bool (*parse)(const struct loader *loader, const struct node *body,
                  struct expectation *expectation, struct error *error);
    bool is_timing;
};

bool expectation_parse(const struct loader *loader, const struct node *item,
                       struct expectation *expectation, struct error *error);
// Parses a planned expectation again, with the variables of a run.
bool expectation_bind(const struct loader *loader, const struct expectation *planned,
                      const struct record *variables, struct expectation *bound,
                      struct error *error);

// The rest is for the kinds' parsers.
#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

// Checks the body's keys, and reads the selection whose events are under `events_key`.
bool expectation_parse_selection(const struct loader *loader, const struct node *body,
                                 const char *const *keys, const char *events_key,
                                 struct selector *selector, struct error *error);
// Fills in `other`, which has the first selector's window and session unless it names its own.
bool expectation_parse_other(const struct loader *loader, const struct node *node,
                             const char *const *keys, struct expectation *expectation,
                             struct error *error);
// A field of the first selector's events. `node` may be NULL.
bool expectation_parse_field(const struct loader *loader, const struct expectation *expectation,
                             const struct node *node, const char **field, struct error *error);
// One or more conditions on those events.
bool expectation_parse_field_matchers(const struct loader *loader,
                                      const struct expectation *expectation,
                                      const struct node *body, const char *key,
                                      struct field_matchers *field_matchers, struct error *error);
bool expectation_make_selectors(const struct loader *loader, struct expectation *expectation,
                                size_t count, struct error *error);
bool expectation_require_list(const struct node *body, const char *key, struct error *error);
// Before a run, a variable holds a placeholder, which says nothing about the order of `min` and
// `max`.
bool expectation_has_literal_bounds(const struct node *body);

#endif
