// The results of one run (docs/results.md). Every report is made from a document.
#ifndef RESULT_DOCUMENT_H
#define RESULT_DOCUMENT_H

#include "base/map.h"
#include "result/result.h"

// An outcome seen together with the known failures, from the least alarming to the most.
enum row_status {
    ROW_UNSUPPORTED,
    ROW_PASSED,
    ROW_KNOWN_FAILURE,
    ROW_INCONCLUSIVE,
    ROW_ERROR,
    ROW_STALE,
    ROW_UNEXPECTED_PASS,
    ROW_FAILED,
    ROW_COUNT
};

struct document_rule {
    const char *id;
    const char *level;
    const char *text;
};

struct document_scenario {
    const char *id;
    const char *title;
    const char *file;
    const char *digest; // of the file's text
    const char *inputs; // a hash of its other files, such as C# and goldens; empty in 0.1.0
    struct document_rule *rules;
    size_t rule_count;
    size_t case_count; // selected or not; 0 if the document does not say
};

struct document_target {
    const char *name;
    const char *runtime;
    const char *version;
    const char *build; // the full version, with its commit
    const char *hash;  // of the build's files
    const char *os;
    const char *arch;
    struct names command;
    struct names settings; // NAME=VALUE, from its file and from --env
    const char *error;     // why it could not be used
    struct names capabilities;
    size_t tally[ROW_COUNT];
};

// A known failure that did not happen.
struct stale {
    const char *check;
    const char *reason;
    const char *file;
    size_t line;
};

// A row's `caused_by`, where it names no condition.
#define ROW_CAUSED_BY_NONE "none"       // it fails without any too
#define ROW_CAUSED_BY_UNKNOWN "unknown" // it fails too seldom to tell

// One case on one target. What it points to lives as long as its result or its document.
struct row {
    const struct document_scenario *scenario;
    const char *name;
    const char *condition; // such as server-gc+tiered, or empty; a part of the case's identity
    const char *caused_by; // those of them that make it fail; empty if that was not asked
    struct names left_out; // why it ran without some of them
    const struct document_target *target;
    struct result result;
    bool expected;
    enum row_status row_status;
    struct stale *stale;
    size_t stale_count;
    struct names attempts; // their outcomes, if there were several
    struct names uses;
    struct names skipped_steps, skipped_checks; // by their `when` or `unless`
    struct names intermittent; // the checks that this target's known failures call so
    struct names observations; // of its first attempts; see behaviour/observation.h
    double seconds;
    const char *rerun; // may be NULL
    // The rest is not stored.
    size_t job;             // its index in the plan that ran it
    const char *undeclared; // why the target's capabilities would have left the case out
    size_t attempt_count, failed_attempts; // the latter failed in a way that is not known
};

// Its strings, and those of its targets and scenarios, are empty where nothing is known.
struct document {
    const char *path; // the file that it was loaded from
    const char *version;
    const char *started;
    double seconds;
    bool partial;
    struct names settings; // NAME=VALUE, as --env gave them
    bool needs_checks;     // a target on which every case is unsupported fails the run
    size_t planned_cases;  // before sharding
    const char *plan_digest;
    size_t shard_index, shard_count, shard_cases; // all 0 in a whole run
    struct document_target *targets;
    size_t target_count;
    ARRAY_OF(struct document_scenario *) scenarios;
    struct map scenarios_by_id;
    ARRAY_OF(struct row) rows; // by scenario, then case, then target
    size_t tally[ROW_COUNT];
    struct json_t *changes; // against a baseline, as in compare/changes_json.h; or NULL
    struct json_t *stored;  // what it was read from, with keys that this release does not know
    struct arena arena;
    bool is_out_of_memory;
};

// An empty document of a run that starts now. It must be freed, whatever happens after.
void document_start(struct document *document);
void document_free(struct document *document);
// A copy that lives as long as the document, as result_copy_text makes.
const char *document_copy_text(struct document *document, const char *text);
const char *document_copy_hash(struct document *document, uint64_t hash);
struct names document_copy_names(struct document *document, const char **items, size_t count);

// Each gives the entry of that name, which is added, blank, if it is new.
struct document_target *document_target(struct document *document, const char *name,
                                        struct error *error);
struct document_scenario *document_scenario(struct document *document, const char *id,
                                            struct error *error);
// Takes over the row's result, even on failure.
bool document_add_row(struct document *document, struct row *row, struct error *error);
// Sorts and counts the rows, and refuses a document in which one is doubled or missing.
bool document_finish(struct document *document, struct error *error);

// The first target that could not be used, or NULL.
const struct document_target *document_lost_target(const struct document *document);
// Whether two runs are known to have had different versions of a scenario or of its files.
bool document_scenarios_differ(const struct document_scenario *left,
                               const struct document_scenario *right);
// Whether two runs had different --env options.
bool document_settings_differ(const struct document *left, const struct document *right);
// Whether they are known to have the same files, command and settings.
bool document_targets_are_identical(const struct document_target *left,
                                    const struct document_target *right);
size_t attempts_count(const struct names *attempts, enum outcome outcome);
// Whether it is implausible that a case which fails equally often on two builds would fail only on
// the old one, as it did in these attempts. That takes six on each build, or more if it is flaky.
bool attempts_prove_fix(const struct names *old, const struct names *new);
// The same for a known intermittent failure that only the new build has shown, which takes twelve.
bool attempts_prove_worse_race(const struct names *new, const struct names *old);
// Whether only the new build has had an unknown failure, and too seldom to rule out chance.
bool attempts_leave_regression_open(const struct row *old, const struct row *new);
enum row_status row_status_of(const struct row *row);
// Orders two rows by scenario, case and condition, whatever their targets.
int row_order(const struct row *left, const struct row *right);

#endif
