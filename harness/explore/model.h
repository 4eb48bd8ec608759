// Applies actions to a small model of the rules, and writes the scenario: the steps, and checks for
// what the rules then promise. It shares no code with the reference EventPipe.
#ifndef EXPLORE_MODEL_H
#define EXPLORE_MODEL_H

#include "explore/actions.h"

struct model_input {
    const struct explore_data *data;
    struct actions actions;
    struct matrix_cell cell; // in place of the actions, if it has a matrix
    size_t condition;        // an index in the data
    uint64_t omitted_steps;  // a bit for each of the first 64
    struct features allowed;
    const char *only;        // the one assertion to check, or NULL for all
    const char *code_folder; // where the workloads' C# files were copied, or NULL
};

struct generated {
    struct text body;         // the scenario's keys, except `title` and `requires`
    struct features used;     // that its failures are attributed to
    struct features involved; // those, and any that it has only in passing
    const struct workload *workloads[MOST_ACTIONS];
    size_t workload_count, step_count, check_count;
    const char *title;       // that of a matrix's cell, or NULL
    string_array code_files; // that its steps name, as absolute paths
    // Bits as in `omitted_steps`. No correct runtime crashes or hangs for lack of an optional step.
    uint64_t optional_steps, last_step;
    struct map assertions; // by the name of a step or a check, except those of every scenario
    struct arena arena;
};

// Choices that the model read are brought into their range and the others cleared, which does not
// change the scenario. Starts from a zeroed `generated`; free it even after a failure.
bool model_generate(struct generated *generated, struct model_input *input, struct error *error);
void generated_free(struct generated *generated);

#endif
