// One item of a scenario's `steps`, as a typed struct. harness/run performs it.
#ifndef SCENARIO_STEP_H
#define SCENARIO_STEP_H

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

struct step {
    enum step_kind kind;
    const struct node *place;  // the step's key, which is also its verb
    const struct node *source; // the whole item, before a run's variables are put in
    const char *name;          // from `as`, or NULL
    struct gate gate;
    struct conditions reply;
    uint64_t repeat;
    struct selector until;
    uint64_t until_count;
    bool until_is_required;

    const struct node *arguments; // of a verb; may be NULL
    const struct node *session;
    const struct node *port; // NULL for the default port
    const char *glob;
    uint64_t ms;
    struct step_request request;
};

bool step_parse(const struct loader *loader, const struct node *item, struct step *step,
                struct error *error);
// What failures and known failures call it.
const char *step_name(const struct step *step);

#endif
