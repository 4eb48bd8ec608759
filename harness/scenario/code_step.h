// The step `code`, which has the agent call a method of a C# file or of a built assembly.
#ifndef SCENARIO_CODE_STEP_H
#define SCENARIO_CODE_STEP_H

#include "yaml/node.h"

#define CODE_VERB "code"

enum code_mode {
    CODE_CALL,
    CODE_BACKGROUND,
    CODE_LAST, // the process ends with the method
};

struct code_step {
    const struct node *file; // as written, from the scenario's folder; NULL in any other step
    bool is_built;           // the file is an assembly, and not a source
    const char *method;      // NULL for the entry point
    const struct node *arguments;
    enum code_mode mode;
};

extern const char *const code_mode_names[];

// Whether the step is this one, and not a verb of the same name that some other agent has.
bool is_code_step(const struct node *key, const struct node *body);
bool code_step_parse(const struct node *body, struct code_step *code, struct error *error);

#endif
