// The observations of all runs so far, on the old build and the new one.
//
// A *series* is one aspect of one field or event in one case, over the runs of both builds. A
// *group* gathers the series of all the cases, so that a change is judged, and reported, once.
#ifndef BEHAVIOUR_HISTORY_H
#define BEHAVIOUR_HISTORY_H

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "behaviour/observation.h"
#include "yaml/node.h"

enum side {
    SIDE_OLD,
    SIDE_NEW,
    SIDE_COUNT
};

// Those from ASPECT_TYPE on are about a field. Only the first of them that changed is reported.
enum aspect {
    ASPECT_SESSION, // whether there was a trace, without which its events say nothing
    ASPECT_PRESENCE,
    ASPECT_VERSION,
    ASPECT_ID,
    ASPECT_LEVEL,
    ASPECT_KEYWORDS,
    ASPECT_OPCODE,
    ASPECT_COUNT,
    ASPECT_STACK,
    ASPECT_ORDER,
    ASPECT_POSITION, // of a field in the layout
    ASPECT_TYPE,
    ASPECT_VALUES,
    ASPECT_ZERO,
    ASPECT_SIZE,
    ASPECT_ALIGNMENT,
    ASPECT_REFERENCE,
    ASPECT_PATTERN,
};

// Strings are interned, so equal ones have one address.
struct sample_item {
    const char *text;
    uint32_t runs, last_run; // how many runs had it, and the number of the last
    struct sample_item *next;
};

// One side of a series: a set of texts from each run, or else a positive number.
struct samples {
    uint32_t runs, last_run;
    struct sample_item *items;
    double low, high, log_sum;
};

struct series {
    size_t case_index, group_index;
    const struct series *parent; // the event's presence; for that, the session
    const char *session, *where;
    enum observed_role role;
    bool has_several_layouts; // of an event's presence
    struct samples sides[SIDE_COUNT];
};

enum {
    ALIGNMENT_COUNT = 16
};

struct series_group {
    const char *provider, *event, *field;
    enum aspect aspect;
    bool is_in_focus;
    size_t change_id; // the same for the aspects of one field
    ARRAY_OF(struct series *) series;
    // For ASPECT_ALIGNMENT: how many distinct samples had each number of low zero bits.
    uint32_t alignments[SIDE_COUNT][ALIGNMENT_COUNT];
};

struct history_case {
    const void *owner;        // whatever the caller uses to identify the case
    double seconds;           // what one run on each side costs
    bool is_fixed;            // it failed on the old build and passes on the new one
    struct names events_read; // by its checks, as PROVIDER/NAME
    size_t reruns;
    bool is_wanted; // by history_choose_reruns
};

// Start with a zeroed struct, and set the first members. When memory runs out, `failed` is set.
struct run_history {
    bool can_rerun[SIDE_COUNT];
    bool is_schema_only;
    struct names focus;   // globs on [PROVIDER/]EVENT[.FIELD]; none for everything
    bool *focus_matches;  // if not NULL, set for each glob that matches something
    bool has_other_agent; // two releases of epconform made the runs
    bool has_one_version; // both builds report the same full version
    bool has_other_major; // the builds are of two major versions
    ARRAY_OF(struct history_case) cases;
    ARRAY_OF(struct series_group) groups;
    ARRAY_OF(struct series *) all_series;
    ARRAY_OF(const char *) strings;
    struct map string_indexes, group_indexes, series_indexes, change_ids, alignment_samples;
    uint32_t run_count;
    double seconds_spent; // on reruns
    struct arena arena;
    bool failed;
};

// Gives the case's index.
size_t history_add_case(struct run_history *history, struct history_case added);
// Lines that it cannot read are skipped.
void history_add_run(struct run_history *history, size_t case_index, enum side side,
                     const char *observation);
// Sets `is_wanted` in the cases whose next run would best tell changes from noise. False if there
// are none.
bool history_choose_reruns(struct run_history *history);
// Whether that side of the case is to be run now.
bool history_wants_run(const struct run_history *history, size_t case_index, enum side side);
void history_free(struct run_history *history);

#endif
