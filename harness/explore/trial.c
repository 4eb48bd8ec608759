// Prepares and runs generated scenarios, and compares their failures.
#include "explore/trial.h"

#include <stdlib.h>
#include <string.h>

bool trial_prepare(struct trial *trial, struct error *error)
{
    generated_free(&trial->generated);
    trial->failure_count = 0;
    trial->has_verdict = false;
    memset(trial->results, 0, sizeof trial->results);
    return model_generate(&trial->generated, &trial->input, error);
}

bool trials_run(const struct trial_runner *runner, struct trial *trials, size_t count,
                struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!trial_prepare(&trials[i], error))
            return false;
    }
    return runner->run(runner->context, trials, count, error);
}

struct trial trial_copy(const struct trial *trial)
{
    return (struct trial){.input = trial->input, .index = trial->index};
}

const struct trial_failure *trial_find_failure(const struct trial *trial,
                                               const struct trial_failure *like)
{
    for (size_t i = 0; i < trial->failure_count; i++) {
        if (strcmp(trial->failures[i].name, like->name) == 0)
            return &trial->failures[i];
    }
    return NULL;
}

bool trial_shows(const struct trial *trial, const struct trial_failure *failure)
{
    const struct trial_failure *own = trial_find_failure(trial, failure);
    return own && own->target == failure->target && !own->is_shared;
}

void trials_free(struct trial *trials, size_t count)
{
    for (size_t i = 0; trials && i < count; i++)
        generated_free(&trials[i].generated);
    free(trials);
}
