// Plays a program against a small model of the rules, and writes the scenario: the steps, and
// checks for what the rules then promise. It shares no code with the reference EventPipe.
#ifndef EXPLORE_MODEL_H
#define EXPLORE_MODEL_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"
#include "explore/feature.h"
#include "explore/program.h"

// What an expectation is about. Failures of one topic are taken for one symptom.
struct topic {
    const char *name;
    const char *rule;
    const char *claim;
};

struct script_name {
    const char *name; // of a step or a check
    const struct topic *topic;
};

struct script {
    struct text body; // the scenario's keys, but for `title` and `requires`
    struct features used;
    ARRAY_OF(struct script_name) names;
    size_t step_count;
    struct arena arena;
};

// `only` is the name of the one topic to check, or NULL for all. Choices that the model read are
// brought into their range and the others cleared, which does not change the scenario. Starts from
// a zeroed script; free it even after a failure.
bool model_write(struct script *script, struct program *program, const struct features *allowed,
                 const char *only, struct error *error);
// NULL for the checks that every scenario has.
const struct topic *script_find_topic(const struct script *script, const char *name);
void script_free(struct script *script);

#endif
