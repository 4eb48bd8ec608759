#include "explore/trial.h"

#include <stdlib.h>
#include <string.h>

bool trial_prepare(struct trial *trial, struct error *error)
{
    script_free(&trial->script);
    trial->symptom_count = 0;
    trial->has_verdict = false;
    return model_write(&trial->script, &trial->program, &trial->allowed, trial->only, error);
}

struct trial trial_copy(const struct trial *trial)
{
    return (struct trial){.program = trial->program,
                          .allowed = trial->allowed,
                          .only = trial->only,
                          .index = trial->index};
}

const struct symptom *trial_find_symptom(const struct trial *trial, const struct symptom *like)
{
    for (size_t i = 0; i < trial->symptom_count; i++) {
        if (strcmp(trial->symptoms[i].name, like->name) == 0)
            return &trial->symptoms[i];
    }
    return NULL;
}

bool trial_shows(const struct trial *trial, const struct symptom *symptom)
{
    const struct symptom *own = trial_find_symptom(trial, symptom);
    return own && own->target == symptom->target && !own->is_shared;
}

void trials_free(struct trial *trials, size_t count)
{
    for (size_t i = 0; trials && i < count; i++)
        script_free(&trials[i].script);
    free(trials);
}
