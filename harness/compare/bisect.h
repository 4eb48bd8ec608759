// Finds the builds at which outcomes change, by halving a list of builds.
//
// The cases that matter are those that differ between the oldest and the newest build. Wherever two
// builds disagree on such a case and an untried build lies between them, the middle one is tried.
// So cases that change at different builds are all followed; a change that is undone again may go
// unseen. A flaky case differs between identical builds too, so each change is confirmed with fresh
// runs.
#ifndef COMPARE_BISECT_H
#define COMPARE_BISECT_H

#include "report/verdict.h"

struct bisect_build {
    const char *name;
    bool was_tried;
    struct document document; // of a run on it alone
};

// `last` is the last build before the change, and `first` the first one after it. Any builds
// between them gave the case no outcome.
struct bisect_change {
    size_t last, first;
    const struct row *before, *after;
    struct json_t *report; // for changes in behaviour, in place of the rows: see changes_json.h
    bool is_flaky;         // a later run of one of the two builds did not repeat its result
};

struct bisection {
    struct bisect_build *builds; // oldest first
    size_t build_count;
    struct map selected;                    // the cases to run next; all of them if it is empty
    ARRAY_OF(struct bisect_change) changes; // by build
    ARRAY_OF(struct bisect_change) flaky;   // those that could not be confirmed
    ARRAY_OF(struct bisect_change) behaviour;
    bool has_compared_behaviour;
    size_t unjudged; // cases that had no outcome at one of the ends
    bool was_interrupted;
};

// Runs the cases that bisection_wants on one build. It fails only for input that is wrong.
typedef bool bisect_runner(void *context, const char *build, struct document *document,
                           struct error *error);

// Compares the behaviour of two builds in those cases. `focus` names the changes to look for, as
// --change does; NULL stands for the user's own. After an interrupt, `report` is NULL.
typedef bool bisect_comparer(void *context, const char *old, const char *new,
                             const struct names *focus, struct json_t **report,
                             struct error *error);

struct bisect_search {
    struct bisection *bisection;
    bisect_runner *run;
    bisect_comparer *compare;
    void *context;
    bool skips_outcomes; // otherwise behaviour is followed only if no outcome differs
};

// Fills a zeroed bisection, which must be freed even after a failure. There are at least two names.
bool bisection_make(const struct bisect_search *search, const struct names *names,
                    struct error *error);
// Shared by bisect.c and bisect_changes.c. The first is false when memory runs out.
bool bisection_select(struct bisection *bisection, const char *scenario, const char *case_name,
                      const char *condition);
bool bisection_try_build(const struct bisect_search *search, struct bisect_build *build,
                         struct error *error);
bool bisection_follow_changes(const struct bisect_search *search, struct error *error);
void bisection_free(struct bisection *bisection);
bool bisection_wants(const struct bisection *bisection, const char *scenario, const char *case_name,
                     const char *condition);
// As expected if a change was found, and unexpected if there is none. There is no verdict if a case
// is flaky or could not be judged.
enum verdict bisection_verdict(const struct bisection *bisection);

void bisection_render_text(struct text *out, const struct bisection *bisection, bool coloured);
void bisection_render_json(struct text *out, const struct bisection *bisection);

#endif
