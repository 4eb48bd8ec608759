// A checked, typed view of a result document (docs/results.md). Every report is made from one.
// Strings point into the document, and one that it leaves out is empty, never NULL.
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "yaml/node.h"

#include <jansson.h>

enum {
    REPORT_FORMAT = 1
};

enum report_outcome {
    REPORT_PASS,
    REPORT_FAIL,
    REPORT_UNSUPPORTED,
    REPORT_INCONCLUSIVE,
    REPORT_ERROR,
};

// An outcome seen together with the known failures, from the least alarming to the most.
enum standing {
    STANDING_UNSUPPORTED,
    STANDING_PASSED,
    STANDING_KNOWN_FAILURE,
    STANDING_INCONCLUSIVE,
    STANDING_ERROR,
    STANDING_STALE,
    STANDING_UNEXPECTED_PASS,
    STANDING_FAILED,
    STANDING_COUNT
};

struct report_rule {
    const char *id;
    const char *level;
    const char *text;
};

struct report_scenario {
    const char *id;
    const char *title;
    const char *file;
    struct report_rule *rules;
    size_t rule_count;
    size_t case_count; // selected or not; 0 if the document does not say
};

struct report_target {
    const char *name;
    const char *runtime;
    const char *version;
    const char *error;
    size_t tally[STANDING_COUNT];
};

// A check that failed, or a stale known failure.
struct report_failure {
    const char *check;
    const char *file;
    size_t line;
    const char *source;
    const char *expected;
    const char *actual;
    const char *detail;
    const char *known; // the known failure's reason
    bool is_known;
};

struct report_measurement {
    const char *name;
    double value;
    const char *unit;
};

struct report_case {
    json_t *json;
    const struct report_scenario *scenario;
    const char *name;
    const struct report_target *target;
    enum report_outcome outcome;
    bool expected;
    enum standing standing;
    const char *reason;
    struct report_failure *failures;
    size_t failure_count;
    struct report_failure *stale;
    size_t stale_count;
    struct report_measurement *measurements;
    size_t measurement_count;
    struct names attempts;
    struct names uses;
    double seconds;
    const char *kept;
    const char *rerun;
};

struct report {
    json_t *document;
    const char *path; // the file that it was loaded from
    const char *version;
    const char *started;
    double seconds;
    bool partial;
    size_t planned_cases;
    const char *plan_digest;
    size_t shard_index; // both are 0 in a whole run
    size_t shard_count;
    struct report_target *targets;
    size_t target_count;
    struct report_case *cases; // by scenario, then case, then target
    size_t case_count;
    size_t tally[STANDING_COUNT];
    struct arena arena;
};

// By enum report_outcome; ends with NULL.
extern const char *const report_outcome_names[];

// Each of these fills a zeroed report, which must be freed even after a failure.
// report_open takes a reference to the document.
bool report_open(struct report *report, json_t *document, struct error *error);
bool report_parse(struct report *report, const char *bytes, size_t size, struct error *error);
bool report_load(struct report *report, const char *path, struct error *error);
void report_free(struct report *report);

// Orders two cases by scenario and case, whatever their targets.
int report_case_order(const struct report_case *left, const struct report_case *right);
// Whether every case has this check, whatever its scenario expects.
bool report_check_is_general(const char *check);

#endif
