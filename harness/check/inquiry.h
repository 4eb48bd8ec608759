// What a kind of check is, and what it has to work with while it judges one expectation.
// A kind is one file, and one row of the table in kinds.c.
#ifndef CHECK_INQUIRY_H
#define CHECK_INQUIRY_H

#include "check/field.h"
#include "check/judge.h"

// One recording before the judge.
struct hearing {
    const struct recording *recording;
    const struct standard *standard;
    struct evidence *evidence; // one for each of the case's sessions
    struct result *result;
    bool lacks_markers; // a missing marker has been reported
    // The trace is a copy's, or from an earlier start of its session, so it may well lack what a
    // check looks for.
    bool is_further;
};

// A check has failed once it has written anything to `actual`.
struct inquiry {
    struct hearing *hearing;
    const struct expectation *expectation;
    const struct evidence *evidence;
    struct window window;
    struct field_reader fields;
    struct text expected, actual, detail;
    struct failure failure; // collects the values
    struct arena arena;
    struct map seen;  // the values that inquiry_is_new_value has met, each with its group
    struct text key;  // its working space
    bool is_over;     // it has ended, and the reason is not its own to report
    bool is_starved;  // it failed for want of an event or a field
    size_t held_size; // of what it keeps in memory
    bool *is_named;   // by selector, then by type; the last row is for all of them together
    bool *is_noted;   // by type: the result lists it among the events read
    // The thread or activity at hand, and how many of its events the kind has taken so far.
    struct nettrace_guid group;
    uint64_t taken;
};

typedef void event_visitor(struct inquiry *inquiry, void *state,
                           const struct nettrace_event *event);

// The selected events come one at a time, in time order, until the check fails. With `per`, each
// thread or activity has a state of its own, which starts zeroed.
struct check_kind {
    struct expectation_kind syntax;
    size_t state_size;
    void (*describe)(const struct expectation *expectation, struct text *expected); // may be NULL
    event_visitor *take;                                  // NULL if their number is enough
    void (*finish)(struct inquiry *inquiry, void *state); // may be NULL
    void (*release)(void *state);                         // may be NULL
    bool takes_none;                                      // otherwise that is a failure
    bool takes_any_order;
};

// inquiry.c
// Returns whether the check had what it needs, and objected to it.
bool inquiry_conduct(struct hearing *hearing, const struct expectation *expectation);
// Just goes through the events that it selects. False if its trace or its window is missing.
bool inquiry_survey(const struct hearing *hearing, const struct expectation *expectation,
                    event_visitor *visit, void *state);
// Goes through the expectation's other selection. False if the check is over.
bool inquiry_visit_other(struct inquiry *inquiry, event_visitor *visit, void *state);
// For messages: goes through the group at hand again, from its event `first` to just before `end`.
// Returns how many events the group has.
uint64_t inquiry_replay(struct inquiry *inquiry, uint64_t first, uint64_t end, event_visitor *visit,
                        void *state);
uint64_t inquiry_group_size(struct inquiry *inquiry);
uint64_t inquiry_show_events(struct inquiry *inquiry, uint64_t first, uint64_t end);
void inquiry_show_first_events(struct inquiry *inquiry);
// Whether one of the expectation's selectors picks an event of the window.
bool inquiry_picks(struct inquiry *inquiry, const struct selector *selector,
                   const struct nettrace_event *event);

// held.c: what a check keeps in memory. Each function ends the check, with an error, past the
// limit.
enum {
    INQUIRY_HELD_LIMIT_MIB = 512
};

bool inquiry_spend(struct inquiry *inquiry, size_t size);
// The number of different keys that came before this one first did, or SIZE_MAX.
size_t inquiry_index(struct inquiry *inquiry, struct map *indexes, const void *key, size_t size);

// Whether no earlier event of the group at hand had this value. False if the field is missing.
bool inquiry_is_new_value(struct inquiry *inquiry, const struct nettrace_event *event,
                          const char *field);

struct held_event {
    struct nettrace_event event;
    struct held_event *next; // for the holder to use
};

// A copy that outlives the visit, or NULL. It is freed by inquiry_let_go, or at the end by free().
struct held_event *inquiry_hold(struct inquiry *inquiry, const struct nettrace_event *event);
void inquiry_let_go(struct inquiry *inquiry, struct held_event *held);

// States by key, for a kind that keeps one for each thread. Start with `{.size = sizeof ...}`.
struct states {
    size_t size;
    struct map indexes;
    ARRAY_OF(void *) all; // in order of appearance
    uint64_t last_thread;
    void *last;
    struct arena arena;
};

// Zeroed when it is new; NULL if the check is over.
void *states_find(struct states *states, struct inquiry *inquiry, const void *key, size_t size);
// The same by thread. It is quick where one thread's events come in a row.
void *states_of_thread(struct states *states, struct inquiry *inquiry, uint64_t thread);
void states_free(struct states *states);

// verdict.c
// Whether all the conditions hold. An event that lacks one of the fields fails the check.
bool inquiry_matches(struct inquiry *inquiry, const struct conditions *conditions,
                     const struct nettrace_event *event);
// Fails the check if the event lacks the field.
bool inquiry_read(struct inquiry *inquiry, const struct nettrace_event *event, const char *field,
                  struct subject *subject);
// The same, replacing `key` with bytes that are equal for equal values.
bool inquiry_read_key(struct inquiry *inquiry, const struct nettrace_event *event,
                      const char *field, struct text *key);
double inquiry_time(const struct inquiry *inquiry, const struct nettrace_event *event);

bool inquiry_has_failed(const struct inquiry *inquiry);
// Writes `actual` and shows the event, unless the check has already failed. `event` may be NULL.
void inquiry_fail(struct inquiry *inquiry, const struct nettrace_event *event, const char *format,
                  ...) PRINTF_LIKE(3);
// The same for a value: "FIELD is VALUE", then the rest.
void inquiry_fail_field(struct inquiry *inquiry, const struct nettrace_event *event,
                        const char *field, const char *format, ...) PRINTF_LIKE(4);
// A value that known failures can pin, should the check fail.
void inquiry_note(struct inquiry *inquiry, const char *name, double number);
void inquiry_note_field(struct inquiry *inquiry, const struct nettrace_event *event,
                        const char *field);
void inquiry_measure(struct inquiry *inquiry, double value, const char *unit);
// Fails only if chance cannot explain that this many of the events taken are outside the bounds.
// Returns whether it failed.
bool inquiry_judge_share(struct inquiry *inquiry, uint64_t matching, double least, double most);
void inquiry_show_event(struct inquiry *inquiry, const struct nettrace_event *event);
// Ends the check, and makes the result an error, unless `had_enough`, which it returns.
bool inquiry_check_memory(struct inquiry *inquiry, bool had_enough);

#endif
