// What one attempt at one case found. docs/results.md gives the form in which it is stored.
#ifndef RESULT_RESULT_H
#define RESULT_RESULT_H

#include "base/array.h"
#include "base/map.h"
#include "yaml/node.h"

enum outcome {
    OUTCOME_PASS,
    OUTCOME_FAIL,
    OUTCOME_UNSUPPORTED,
    OUTCOME_INCONCLUSIVE,
    OUTCOME_ERROR,
};

// What went wrong, in terms that hold on every system. Programs read this and the values; the
// texts of a failure are for people.
enum failure_kind {
    FAILURE_UNSTATED,     // in a document of a release that had no kinds, or has more of them
    FAILURE_MISMATCH,     // the trace or a reply is not as the scenario says
    FAILURE_CRASH,        // the system ended the target: a signal, or an unhandled exception
    FAILURE_EXIT,         // the target exited early, or with the wrong status
    FAILURE_HANG,         // no answer before the deadline
    FAILURE_PROTOCOL,     // an answer that is not well formed
    FAILURE_MISSING_VERB, // the agent answered `unsupported`; the value `verb` says to what
    FAILURE_REFUSED,      // the runtime would not start or stop a session
    FAILURE_NO_TRACE,     // there is nothing to check
    FAILURE_BAD_TRACE,    // the trace breaks a rule of the format
};

// Why a case has the outcome `error`.
enum error_cause {
    ERROR_CAUSE_UNSTATED,
    ERROR_CAUSE_HARNESS,  // the harness failed, or the system refused it something
    ERROR_CAUSE_SCENARIO, // the run showed a mistake in the scenario, which is bad input
    ERROR_CAUSE_SETUP,    // a file that the case needs is missing or wrong
    ERROR_CAUSE_NO_ROOM,  // the disk is full
    ERROR_CAUSE_NOT_RUN,  // the target was given up on
    ERROR_CAUSE_LIMIT,    // a limit of the machine, such as `ulimit -n`, is too low
};

// By the enums above; each ends with NULL.
extern const char *const outcome_names[];
extern const char *const failure_kind_names[];
extern const char *const error_cause_names[];

enum {
    FAILURE_MOST_VALUES = 40
};

struct named_value {
    const char *name; // NULL after the last value
    const char *text; // NULL if it is a number
    double number;
};

struct failure {
    const char *check;
    enum failure_kind kind;
    const struct node *place; // may be NULL; result_fail turns it into file, line and source
    const char *expected;
    const char *actual;
    const char *detail; // may be NULL
    struct named_value values[FAILURE_MOST_VALUES];
    // In a result, no string is NULL but `known`, the reason of a known failure that covers it.
    const char *file;
    size_t line;
    const char *source;
    const char *known;
    const char *nature; // of that known failure: "defect" or "by-design"
    const char *link;
    const char *rule; // the id of the one that it breaks; empty if the scenario does not tell
};

// Both borrow their strings. A second value of one name, or one past the limit, is dropped.
void failure_add_text(struct failure *failure, const char *name, const char *text);
void failure_add_number(struct failure *failure, const char *name, double number);
const struct named_value *failure_find_value(const struct failure *failure, const char *name);

struct measurement {
    const char *name;
    double value;
    const char *unit;
};

struct span {
    const char *thread;
    const char *label;
    size_t depth;
    double start_ms, end_ms;
};

// Whether one claim of a check was shown to be able to fail.
struct proof {
    const char *check;
    size_t line, column;    // of the check in its scenario
    const char *claim;      // a field, or empty for the check as a whole
    const char *fails_when; // as in "an event is dropped"; empty if nothing made it fail
};

// A zeroed struct is a pass. The functions below copy what they are given and
// keep the outcome up to date; running out of memory makes it an error.
struct result {
    enum outcome outcome;
    enum error_cause error_cause;
    // Why it is unsupported, inconclusive or an error; beside a failure, why another check was
    // inconclusive. NULL if there is none.
    const char *reason;
    ARRAY_OF(struct failure) failures;
    ARRAY_OF(struct measurement) measurements;
    double expected_gap_ms;
    ARRAY_OF(double) gaps_ms; // an even sample of them
    size_t gap_count;
    ARRAY_OF(struct span) timeline;
    ARRAY_OF(struct proof) proofs;
    ARRAY_OF(const char *) events_read; // PROVIDER/NAME of each event that a check matched
    // For each event, "PROVIDER/NAME FIELD FIELD...": the fields that were judged.
    ARRAY_OF(const char *) fields_read;
    struct map noted;        // what is in those two lists already
    const char *not_kept;    // why traces that were to be kept are not, or NULL
    const char *kept;        // the folder of its traces, or NULL
    const char *observation; // from a worker, if the request asked for it
    struct arena arena;
};

void result_fail(struct result *result, struct failure failure);
void result_measure(struct result *result, const char *name, double value, const char *unit);
void result_add_proof(struct result *result, struct proof proof);
void result_add_span(struct result *result, struct span span);
// Each name is kept once.
void result_note_event(struct result *result, const char *name);
void result_note_field(struct result *result, const char *provider, const char *event,
                       const char *field);
// Only the first call of each counts. Error overrides fail, and fail overrides inconclusive.
void result_error(struct result *result, enum error_cause error_cause, const char *reason);
void result_inconclusive(struct result *result, const char *reason);
void result_unsupported(struct result *result, const char *reason);
// Makes the result an error unless `had_enough`, which it returns.
bool result_check_memory(struct result *result, bool had_enough);
// A copy that lives as long as the result: valid UTF-8 of bounded length, and never NULL.
const char *result_copy_text(struct result *result, const char *text);
void result_free(struct result *result);

size_t result_count_failures(const struct result *result, enum failure_kind kind);
// Whether it missed a deadline; whether it failed by that alone.
bool result_has_hung(const struct result *result);
bool result_only_hung(const struct result *result);
// Whether every case has this check, whatever its scenario expects.
bool result_check_is_general(const char *check);

#endif
