// A whole run: plans the cases, runs them on the targets, and builds the result document.
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include "base/file.h"
#include "result/document.h"

#include <stdint.h>

struct plan;

// Strings and arrays are borrowed. Zero is a valid default for every member.
struct run_options {
    const char *program;      // how rerun commands call epconform
    string_array selectors;   // none for every shipped scenario
    string_array targets;     // none for the three hosts
    string_array ids;         // globs on the ids of the selected scenarios
    string_array cases;       // globs on case names
    string_array must_fix;    // ids among the selected, to be fixed between the two targets
    string_array known_files; // more known failures, for every target
    string_array settings;    // NAME=VALUE, for every target
    string_array conditions;  // as --condition takes them; none to run without any
    string_array condition_files;
    bool allows_condition_subset; // a case runs under those of its conditions that it can have
    bool skips_narrowing;         // of a failure to the condition that causes it
    bool ignores_known;           // the targets' own known failures do not count
    // If set, only the cases for which it returns true are run.
    bool (*wants)(void *context, const char *scenario, const char *case_name, const char *condition,
                  const char *target);
    void *wants_context;
    size_t wanted_count;               // fewer cases than this are refused
    uint64_t shard_index, shard_count; // the index counts from 1
    uint64_t jobs;                     // 0 to go by the number of cores
    uint64_t repeats;                  // beyond the first
    uint64_t retries;                  // of a case that is inconclusive
    bool stops_at_first;               // of the unexpected failures; the run is then partial
    bool is_backport;                  // a hang or a change that may be chance is run again
    bool observes;                     // each row gets its observed behaviour
    struct document *reused;           // stored runs, which give up the rows that need not be run
    size_t reused_count;
    bool never_gives_up;    // on a target that hangs in case after case
    const char *out_folder; // for kept traces; NULL for a new one in TMPDIR
    bool keeps_all;
    bool keeps_none;
    bool records_goldens;
    const char *golden_drafts; // the folder that they are recorded into
    const char *variant_reason;
    const char *variant_versions;
    bool proves;        // that each check can fail
    bool hides_notices; // of the settings that are left out
    bool shows_progress;
};

// Fails if the input is wrong or nothing is selected; free the document even so. A target that does
// not start has an error in the document, and no rows.
bool run_scenarios(const struct run_options *options, struct document *document,
                   struct error *error);
// The same for a caller that needs the scenarios too. It gives a zeroed plan, and frees it.
bool run_and_keep_plan(const struct run_options *options, struct plan *plan,
                       struct document *document, struct error *error);

#endif
