// The interface of a kind of check (`count`, `order`, ...), and the helpers that it can call.
// A kind is one file, and one row of the table in kinds.c.
#ifndef CHECK_CONTEXT_H
#define CHECK_CONTEXT_H

#include "check/field.h"
#include "check/judge.h"
#include "check/mismatches.h"

// One recording that is being checked.
struct judge_context {
    const struct recording *recording;
    const struct judge_options *options;
    struct session_trace *session_trace; // one for each of the case's sessions
    struct result *result;
    bool lacks_markers; // a missing marker has been reported
    // The trace is from a further copy or an earlier start of its session, so it may lack the
    // events that a check looks for.
    bool is_extra_trace;
};

// A check has failed once it has written anything to `actual`, which describes its first mismatch.
// It goes on to the last event, so that its values describe all of them.
struct check_context {
    struct judge_context *judge;
    const struct expectation *expectation;
    const struct session_trace *session_trace;
    struct window window;
    struct field_reader fields;
    struct text expected, actual, detail;
    struct failure failure; // collects the values
    struct mismatches mismatches;
    struct arena arena;
    struct map seen;          // the values that check_is_new_value has met, each with its group
    struct text key, scratch; // working space, for one event at a time
    bool is_aborted;          // it cannot run, and the reason has been reported elsewhere
    bool is_replaying;        // the events have been through the check once already
    bool lacked_input;        // it failed because an event or a field is missing
    size_t held_size;         // of what it keeps in memory
    bool *is_named;           // by selector, then by type; the last row is for all of them together
    bool *is_noted;           // by type: the result lists it among the events read
    // The current thread or activity, and how many of its events came before the current one.
    struct nettrace_guid group;
    uint64_t event_count;
};

typedef void event_visitor(struct check_context *check, void *state,
                           const struct nettrace_event *event);

// The selected events come one at a time, in time order. With `per`, each
// thread or activity has a state of its own, which starts zeroed.
struct check_kind {
    struct expectation_kind syntax;
    size_t state_size;
    void (*describe)(const struct expectation *expectation, struct text *expected); // may be NULL
    event_visitor *on_event;                                  // NULL if their number is enough
    void (*finish)(struct check_context *check, void *state); // may be NULL
    void (*release)(void *state);                             // may be NULL
    bool allows_no_events; // otherwise having no event is a failure
    bool takes_any_order;
    bool reads_unnamed_fields; // which its YAML does not name, so `prove` must try each
};

// context.c
// Returns whether the check had what it needs, and failed.
bool check_run(struct judge_context *judge, const struct expectation *expectation);
// Just goes through the events that it selects. False if its trace or its window is missing.
bool check_visit_selected(const struct judge_context *judge, const struct expectation *expectation,
                          event_visitor *visit, void *state);
// Goes through the expectation's other selection. False if the check cannot go on.
bool check_visit_other(struct check_context *check, event_visitor *visit, void *state);
// For messages: goes through the current group again, from its event `first` to just before `end`.
// Returns how many events the group has.
uint64_t check_replay(struct check_context *check, uint64_t first, uint64_t end,
                      event_visitor *visit, void *state);
uint64_t check_group_size(struct check_context *check);
uint64_t check_show_events(struct check_context *check, uint64_t first, uint64_t end);
void check_show_first_events(struct check_context *check);
// Whether one of the expectation's selectors picks an event of the window.
bool check_selects(struct check_context *check, const struct selector *selector,
                   const struct nettrace_event *event);

// memory.c: what a check keeps in memory. Each function ends the check, with an error, past the
// limit.
enum {
    CHECK_HELD_LIMIT_MIB = 512
};

bool check_reserve_memory(struct check_context *check, size_t size);
// Numbers the keys in order of first appearance. SIZE_MAX if there is no room for a new one.
size_t check_index(struct check_context *check, struct map *indexes, const void *key, size_t size);

// Whether no earlier event of the current group had this value. False if the field is missing.
bool check_is_new_value(struct check_context *check, const struct nettrace_event *event,
                        const char *field);

struct held_event {
    struct nettrace_event event;
    struct held_event *next; // for the holder to use
};

// A copy that outlives the visit, or NULL. It is freed by check_release_event, or at the end by
// free().
struct held_event *check_hold_event(struct check_context *check,
                                    const struct nettrace_event *event);
void check_release_event(struct check_context *check, struct held_event *held);

// States by key, for a kind that keeps one for each thread. Start with `{.size = sizeof ...}`.
struct states {
    size_t size;
    struct map indexes;
    ARRAY_OF(void *) all; // in order of appearance
    uint64_t last_thread;
    void *last;
    struct arena arena;
};

// Zeroed when it is new; NULL if the check cannot go on.
void *states_find(struct states *states, struct check_context *check, const void *key, size_t size);
// The same by thread. It is quick where one thread's events come in a row.
void *states_of_thread(struct states *states, struct check_context *check, uint64_t thread);
void states_free(struct states *states);

// verdict.c
// Parses a list of field names, which the selector's events must have unless it is NULL.
bool check_parse_fields(const struct loader *loader, const struct selector *selector,
                        const struct node *node, struct names *fields, struct error *error);
// Whether all the conditions hold. An event that lacks one of the fields fails the check.
bool check_matches(struct check_context *check, const struct field_matchers *field_matchers,
                   const struct nettrace_event *event);
// Fails the check if the event lacks the field.
bool check_read(struct check_context *check, const struct nettrace_event *event, const char *field,
                struct actual_value *actual);
// The same, replacing `key` with bytes that are equal for equal values.
bool check_read_key(struct check_context *check, const struct nettrace_event *event,
                    const char *field, struct text *key);
double check_time(const struct check_context *check, const struct nettrace_event *event);

bool check_has_failed(const struct check_context *check);
// Whether it cannot go on: it is aborted, or out of memory.
bool check_has_ended(const struct check_context *check);
// Counts a mismatch. For the first, it writes `actual`, shows the event and returns true. `event`
// may be NULL.
bool check_fail(struct check_context *check, const struct nettrace_event *event, const char *format,
                ...) PRINTF_LIKE(3);
// The same for a value: "FIELD is VALUE", then the rest.
bool check_fail_field(struct check_context *check, const struct nettrace_event *event,
                      const char *field, const char *format, ...) PRINTF_LIKE(4);
// Names a way in which the check failed, such as "duplicate", in the value `wrong`.
void check_record_problem(struct check_context *check, const char *problem);
// A value that known failures can pin, should the check fail. Of several of one name, the first
// and the range are kept.
void check_record_value(struct check_context *check, const char *name, double number);
void check_record_text(struct check_context *check, const char *name, const char *text);
// Records the wrong value of the field at `path`, under a name that is borrowed.
void check_record_field(struct check_context *check, const struct nettrace_event *event,
                        const char *path, const char *name);
// Appends a matcher in the notation in which the event shows that field: by name, or in
// hexadecimal.
void check_append_matcher(struct check_context *check, const struct nettrace_event *event,
                          const char *field, const struct node *matcher, struct text *text);
void check_measure(struct check_context *check, double value, const char *unit);
// Fails only if chance cannot explain that this many of the events are outside the bounds.
// Returns whether it failed.
bool check_judge_share(struct check_context *check, uint64_t matching, double least, double most);
void check_show_event(struct check_context *check, const struct nettrace_event *event);
// Ends the check, and makes the result an error, unless `had_enough`, which it returns.
bool check_had_memory(struct check_context *check, bool had_enough);

#endif
