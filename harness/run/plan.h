// What a run is going to do: its scenarios, its targets, and a job for each case on each target.
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "run/run.h"
#include "scenario/suite.h"
#include "target/condition_table.h"
#include "target/target.h"

struct planned_target {
    struct target target;
    const struct record *settings; // the plan's
    known_failures ignored_known;  // its own, under --no-known-failures
    struct record hello;
    const char *error;        // why it cannot be used, or NULL
    struct error error_text;  // where plan_fail_target keeps that
    bool is_wanted;           // it is to be started, and is not only a part of a combination
    size_t cases_done, hangs; // counted in the plain one

    // Only for a target under conditions; see conditioned.h.
    struct planned_target *plain;
    condition_set conditions;
    const char *condition; // their name
    struct record overrides;
    bool is_unsupported; // its `error` is that the plain one cannot have them
};

struct job {
    const struct scenario *scenario;
    const struct scenario_case *test_case;
    struct planned_target *target; // the plain one, until its conditions are assigned
    condition_set conditions;      // as planned, which is the same on every target
    const char *condition;         // their name; empty or NULL for none
    struct names left_out;         // why it runs without some of them
    const char *caused_by;         // as in its row, or NULL
    condition_set causes;          // the conditions that this names
    struct row row;                // of the attempt that speaks for the job, once one has finished
    bool has_row;
    string_array attempts; // their outcomes
    uint64_t repeats_done, retries_done;
    bool is_done;
    string_array observations; // in the suite's arena
    // In a backport, a job that its own target's capabilities would leave out runs with those of
    // the old build. `undeclared` then says what its own target lacks.
    const struct target *old_build;
    const char *undeclared;
};

typedef ARRAY_OF(struct job) job_array;

struct plan {
    struct definitions definitions;
    struct suite suite;
    struct record settings; // for every request
    known_failures known;   // for every target, beside its own
    struct planned_target *targets;
    size_t target_count;
    struct condition_table conditions;
    ARRAY_OF(struct planned_target *) conditioned; // in the arena of `conditions`
    job_array jobs;                                // this shard's, in the order of the document
    size_t whole_count;                            // before sharding
    uint64_t digest;
    struct pool *pool; // its workers stay from the first hello line to the last case
};

// Loads everything. Starts from a zeroed struct; free it even after a failure.
bool plan_make(struct plan *plan, const struct run_options *options, struct error *error);
// Starts each target once, to learn what it is or why it cannot be used.
bool plan_identify_targets(struct plan *plan, struct error *error);
// Starts each target that is wanted and has not been started, whether plain or under conditions.
bool plan_ask_for_hellos(struct plan *plan, struct error *error);
void plan_free(struct plan *plan);
// Leaves the array empty.
void plan_free_jobs(job_array *jobs);

// Says why the target cannot be used.
#define plan_fail_target(planned, ...)                                                             \
    (error_set(&(planned)->error_text, __VA_ARGS__),                                               \
     (planned)->error = (planned)->error_text.message)
// Ends a job without running it: as unsupported, or else as an error of its set-up.
void plan_skip_job(struct job *job, const char *reason, bool is_unsupported);
// The target itself, or the one that it is made from by conditions.
struct planned_target *plan_plain(struct planned_target *target);
bool plan_is_shipped(const struct plan *plan, const struct scenario *scenario);

// target_load_with, and the run's settings on top of the file's.
bool plan_load_target(struct target *target, const struct definitions *definitions,
                      const char *name, const struct build_pin *build,
                      const struct record *settings, struct error *error);

#endif
