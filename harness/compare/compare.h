// What changed between two runs. It compares actual outcomes, whatever was expected.
#ifndef COMPARE_COMPARE_H
#define COMPARE_COMPARE_H

#include "behaviour/changes.h"
#include "compare/pairing.h"
#include "report/render.h"
#include "report/verdict.h"

// In the order that reports list them.
enum change {
    CHANGE_FIXED,
    CHANGE_REGRESSED,
    CHANGE_STILL_FAILING,
    CHANGE_UNDECIDED,
    CHANGE_ADDED,
    CHANGE_REMOVED,
    CHANGE_UNCHANGED,
    CHANGE_COUNT
};

// One side may be NULL, where a run lacks the case.
struct case_pair {
    const struct row *old;
    const struct row *new;
    enum change change;
    const char *undecided_reason; // why a case that failed and now passes is undecided
};

// A scenario that the new run had to fix.
struct required_fix {
    const char *scenario;
    enum verdict verdict;
    const char *finding; // such as "is fixed", or "is not fixed: " and the reason
};

// Why the behaviour of a case that both runs have is not compared.
enum omission {
    OMISSION_NONE,
    OMISSION_NOT_OBSERVED,
    OMISSION_OTHER_SCENARIO,
    OMISSION_OTHER_STEPS,
    OMISSION_COUNT
};

// It borrows both documents.
struct comparison {
    const struct document *old;
    const struct document *new;
    target_pairs targets;
    ARRAY_OF(struct case_pair) cases;
    ARRAY_OF(struct required_fix) required_fixes;
    size_t tally[CHANGE_COUNT];
    // These come from comparison_find_changes.
    struct behaviour_changes changes; // each one's `owner` is a case_pair
    struct json_t *changes_json;
    size_t omissions[OMISSION_COUNT];
    bool is_schema_only;
};

// Fills a zeroed comparison, which must be freed even after a failure. `pairs` is as for
// pairing_make.
bool comparison_make(struct comparison *comparison, const struct document *old,
                     const struct document *new, const string_array *pairs, struct error *error);
// The same where the new run may be a shard, or have only some of the old one's cases.
bool comparison_make_with_baseline(struct comparison *comparison, const struct document *old,
                                   const struct document *new, const string_array *pairs,
                                   struct error *error);
// The same for the first two targets of one run.
bool comparison_make_within(struct comparison *comparison, const struct document *document,
                            struct error *error);
// Refuses a document that cannot be compared with any other.
bool comparison_check_usable(const struct document *document, struct error *error);
// Requires a fix of each scenario that the glob matches, and fails if there is none.
bool comparison_require_fix(struct comparison *comparison, const char *glob, struct error *error);
enum verdict comparison_verdict(const struct comparison *comparison);
void comparison_free(struct comparison *comparison);

// False for NULL.
bool case_has_run(const struct row *row);
// As the row's outcome, except that one failed attempt makes it a failure.
enum outcome case_outcome(const struct row *row);
// Whether the outcome differs, or either build fails in a way that is a regression from the other.
bool case_has_changed(const struct row *old, const struct row *new);
// Whether the row fails the same check as `other`.
bool case_has_failure(const struct row *row, const struct failure *other);
// Whether `row` fails every check that `other` fails.
bool case_fails_all_that(const struct row *row, const struct row *other);
// Whether its only failure is a deadline that was missed once, and that nobody expected it to miss.
bool case_may_have_been_slow(const struct row *row);
// The new case, or the old one if there is none.
const struct row *case_pair_either(const struct case_pair *pair);

void comparison_render_text(struct text *out, const struct comparison *comparison,
                            struct render_options options);
void comparison_render_html(struct text *out, const struct comparison *comparison);
void comparison_render_markdown(struct text *out, const struct comparison *comparison);
void comparison_render_json(struct text *out, const struct comparison *comparison);

#endif
