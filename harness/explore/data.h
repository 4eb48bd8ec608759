// The data of fixtures/explore: features, assertions, workloads and matrices. See docs/explore.md.
#ifndef EXPLORE_DATA_H
#define EXPLORE_DATA_H

#include "explore/matrix.h"

#define SAMPLING_RATE_VARIABLE "DOTNET_EventPipeThreadSamplingRate"
#define MODEL_NAME "sessions" // as the totals and --matrix call it

enum {
    PLAIN_EVENTS = 0,         // the first feature
    FIRST_CIRCUMSTANCE = 256, // features before it are kinds of work; the rest are circumstances
    MOST_FEATURES = 768,
    MOST_MATRICES = 32,
    MODEL_WEIGHT = 100,
    MOST_SEARCH_CONDITIONS = 64,
    MOST_GROUPS = 32,
    MOST_FILTERS = 4, // providers in one session
};

struct features {
    bool has[MOST_FEATURES];
};

struct feature {
    const char *name;                // NULL in an unused slot
    const struct scenario *scenario; // that tests it; NULL if the feature stands for one workload
    const char *case_name;           // NULL for all of its cases
    const struct matrix *matrix;     // of which it is the whole or a value; may be NULL
    bool is_outside_model;
};

// What a step or a check asserts. Failures of one assertion count as the same failure.
struct assertion {
    const char *name, *title;
    const char *rule; // may be NULL
    struct names features;
};

// One case of an ordinary scenario, whose steps and checks go into generated scenarios.
struct workload {
    const char *name; // also that of its assertion
    const struct scenario *scenario;
    const struct scenario_case *test_case;
    struct names features;
    const char *exclusive; // one workload with this value runs in a process; may be NULL
    const char *some_keywords_feature; // needed if a session has only some keywords; may be NULL
    const struct node *after; // a feature used earlier, to one that is then needed; may be NULL
    bool fits_any_session;
    uint64_t event_count, event_bytes; // that it writes to the agent's payload providers
    uint64_t left_out;                 // on the targets at hand: a bit for each drawn condition
};

struct workload_group {
    unsigned weight;
    bool is_always_used;
    ARRAY_OF(struct workload) workloads;
};

// A condition of `run --condition`. The first of a search stands for none.
struct search_condition {
    const char *name;
    size_t feature;
    struct features allowed; // under it
    bool suits_model;
};

struct explore_data {
    struct feature features[MOST_FEATURES];
    struct map assertions; // by name; they are in the arena
    struct workload_group groups[MOST_GROUPS];
    size_t group_count;
    struct matrix matrices[MOST_MATRICES];
    size_t matrix_count;
    unsigned model_weight;     // beside those of the matrices
    const struct node *titles; // of findings, by the name of a check that every scenario has
    struct search_condition conditions[MOST_SEARCH_CONDITIONS];
    size_t condition_count;
    bool prefers_conditions;            // every scenario gets one, if it can
    const struct node *model_not_under; // the conditions that would upset the model
    bool has_own_sampling_rate;         // a target's settings replace the default
    struct suite added;                 // the user's workloads
    struct arena arena;
};

// What the user wants searched. With neither, it is the model and every shipped matrix.
struct explore_selection {
    string_array workloads; // more scenarios for the model to mix in, selected as for `run`
    string_array matrices;  // names or files
};

// Starts from a zeroed struct; free it even after a failure.
bool explore_data_load(struct explore_data *data, const struct definitions *definitions,
                       const struct suite *shipped, const struct explore_selection *selection,
                       struct error *error);
bool explore_data_add_condition(struct explore_data *data, const char *name, struct error *error);
void explore_data_free(struct explore_data *data);
// MOST_FEATURES if there is none.
size_t explore_data_feature(const struct explore_data *data, const char *name);

bool feature_is_tested_by(const struct feature *feature, const struct scenario_case *test_case);

// Refuses a workload that the model cannot combine with others.
bool workload_validate(const struct workload *workload, struct error *error);
// Without the marker provider.
const struct ipc_provider *workload_providers(const struct session *session, size_t *count);
// The check's `during`, or NULL for the default, which is all of the steps.
const char *workload_during(const struct expectation *check);
// Where a finding keeps its copy of a C# file.
const char *workload_code_copy(const char *path, const char *folder, struct arena *arena);

#endif
