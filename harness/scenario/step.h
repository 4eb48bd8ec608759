// One item of a scenario's `steps`, as a typed struct. harness/drive performs it.
#ifndef SCENARIO_STEP_H
#define SCENARIO_STEP_H

#include "scenario/code_step.h"
#include "scenario/selector.h"

enum step_kind {
    STEP_START,
    STEP_STOP,
    STEP_STALL,
    STEP_DRAIN,
    STEP_ABANDON,
    STEP_ACCEPT,
    STEP_LISTEN,
    STEP_UNLISTEN,
    STEP_IPC,
    STEP_STILL_PAUSED,
    STEP_WAIT,
    STEP_QUIT,
    STEP_FILE,
    STEP_TOOL,
    STEP_LEAKS,
    STEP_ENABLE_TRACEPOINT,
    STEP_DISABLE_TRACEPOINT,
    STEP_VERB, // any other key is a verb for the agent
};

struct step_request {
    uint16_t command;
    const char *command_name; // as written
    const char *bytes;
    size_t size;
    bool malformed;
    bool hold;
};

// A file that is a series of records, each of which gives its own size.
struct step_records {
    bool is_wanted;
    uint64_t from, size_at;
};

struct step_leaks {
    uint64_t steps;  // how many of those before it are a round; 0 for all
    uint64_t rounds; // between two measurements
};

struct step {
    enum step_kind kind;
    const struct node *place;  // the step's key, which is also its verb
    const struct node *source; // the whole item, before a run's variables are put in
    const char *name;          // from `as`, or NULL
    struct requirements requirements;
    struct field_matchers reply;
    uint64_t repeat;
    struct selector until;
    uint64_t until_count;
    bool until_is_required;
    bool until_in_order;
    uint64_t eventually_ms; // for how long a wrong reply means trying again

    const struct node *arguments; // of a verb; may be NULL
    const struct node *command;   // of a tool
    struct names words;           // that command, ending with NULL
    struct code_step code;
    const struct node *session;
    const struct node *port; // NULL for the default port
    const char *glob;
    const char *tracepoint;
    struct step_records records;
    struct step_leaks leaks;
    uint64_t ms;
    struct step_request request;
};

bool step_parse(const struct loader *loader, const struct node *item, struct step *step,
                struct error *error);
// False if the verb, or one of its keys, looks like a typo for one in the agent protocol.
bool step_check_spelling(const struct definitions *definitions, const struct step *step,
                         struct error *error);
// Whether it asserts something, beyond that the step succeeds.
bool step_is_check(const struct step *step);
// What failures and known failures call it.
const char *step_name(const struct step *step);

#endif
