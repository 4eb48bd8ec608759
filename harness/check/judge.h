// What the checks of this folder share while they judge one expectation.
#ifndef CHECK_JUDGE_H
#define CHECK_JUDGE_H

#include "check/check.h"
#include "check/field.h"

typedef ARRAY_OF(const struct nettrace_event *) event_array;

// Some events, in time order.
struct group {
    const struct nettrace_event *const *events;
    size_t count;
};

// A check writes `expected` first. It has failed if it then writes anything to `actual`.
struct judge {
    const struct inquiry *inquiry;
    const struct expectation *expectation;
    const struct evidence *evidence;
    struct field_reader fields;
    struct text expected, actual, detail;
    double window_ms; // of the last selection
};

// Appends, in time order, the events that any of the selectors picks. The first selector gives the
// session and the window. False means that the check is over, and the reason has been recorded.
bool judge_select(struct judge *judge, const struct selector *selectors, size_t count,
                  event_array *events);
// Whether the selector picks an event of the window.
bool judge_picks(struct judge *judge, const struct selector *selector,
                 const struct nettrace_event *event);
// Whether all the conditions hold. An event that lacks one of the fields fails the check.
bool judge_matches(struct judge *judge, const struct conditions *conditions,
                   const struct nettrace_event *event);
// Fails the check if the event lacks the field.
bool judge_read(struct judge *judge, const struct nettrace_event *event, const char *field,
                struct subject *subject);

bool judge_has_failed(const struct judge *judge);
// Writes `actual` and shows the event, unless the check has already failed. `event` may be NULL.
void judge_fail(struct judge *judge, const struct nettrace_event *event, const char *format, ...)
    PRINTF_LIKE(3);
// The same for a value: "FIELD is VALUE", then the rest.
void judge_fail_field(struct judge *judge, const struct nettrace_event *event, const char *field,
                      const char *format, ...) PRINTF_LIKE(4);
void judge_show_event(struct judge *judge, const struct nettrace_event *event);
void judge_out_of_memory(struct judge *judge);
// Calls `visit` with the events of each thread or activity, until the check fails.
void judge_each_group(struct judge *judge, struct group events, enum grouping per,
                      void (*visit)(struct judge *, struct group, void *), void *context);
double judge_time(const struct judge *judge, const struct nettrace_event *event);

// A check in two parts. `describe` writes `expected`, and `decide` gets the selected events, of
// which there is at least one unless `takes_none` is set.
struct check_kind {
    void (*describe)(struct judge *judge);
    void (*decide)(struct judge *judge, struct group events, void *unused);
    bool takes_none;
};

extern const struct check_kind count_check, absent_check, fields_check, values_check, order_check,
    increasing_check, pairs_check, share_check, stack_check, interval_check, golden_check;

#endif
