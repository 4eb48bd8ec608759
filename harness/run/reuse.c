#include "run/reuse.h"

#include "run/expected.h"
#include "run/rows.h"

#include <stdlib.h>
#include <string.h>

static void make_key(struct text *key, const struct document_target *target, const char *scenario,
                     const char *case_name, const char *condition)
{
    text_truncate(key, 0);
    text_format(key, "%s\n%s\n%s\n%s", target->name, scenario, case_name,
                condition ? condition : "");
}

// Only a case that went as expected is taken, since any other needs its traces and its reruns.
static bool index_rows(const struct document *stored, struct map *indexes, struct text *key)
{
    for (size_t i = 0; i < stored->rows.count; i++) {
        const struct row *row = &stored->rows.items[i];
        make_key(key, row->target, row->scenario->id, row->name, row->condition);
        if (row->expected && row->observations.count > 0 &&
            (key->failed || !map_insert(indexes, key->bytes, key->length, i)))
            return false;
    }
    return true;
}

static const struct document_target *find_target(const struct document *stored,
                                                 const struct document_target *target)
{
    FOR_EACH(const struct document_target, other, stored->targets, stored->target_count) {
        if (document_targets_are_identical(other, target))
            return other;
    }
    return NULL;
}

// The known failures may have changed since, so they are applied afresh.
static bool take_row(struct job *job, struct row *stored)
{
    job->row = (struct row){.result = stored->result, .seconds = stored->seconds};
    stored->result = (struct result){0};
    ARRAY_FOR_EACH(struct failure, failure, &job->row.result.failures) {
        failure->known = NULL;
        failure->nature = failure->link = "";
    }
    expected_apply(&job->target->target, job->scenario->id, job->test_case, &job->row);
    job->has_row = job->is_done = true;
    bool is_taken = ARRAY_PUSH(&job->attempts, outcome_names[job->row.result.outcome]);
    job->row.attempt_count = job->repeats_done = 1;
    job->row.failed_attempts = row_status_of(&job->row) == ROW_FAILED;
    for (size_t i = 0; is_taken && i < stored->observations.count; i++)
        is_taken = ARRAY_PUSH(&job->observations, stored->observations.items[i]);
    // One run must not stand for both sides of a build's comparison with itself.
    stored->observations.count = 0;
    return is_taken;
}

static bool check_usable(const struct document *present, const struct document *stored,
                         struct error *error)
{
    if (strcmp(stored->version, present->version) != 0)
        return FAIL(error, "%s is from epconform %s, and this is %s; store the run again",
                    stored->path, stored->version, present->version);
    FOR_EACH(const struct document_target, target, present->targets, present->target_count) {
        if (*target->error || find_target(stored, target))
            return true;
    }
    return FAIL(error, "%s is a run of neither build: their files, commands or settings differ",
                stored->path);
}

bool reuse_results(struct plan *plan, struct document *present, struct document *stored,
                   struct error *error)
{
    if (!check_usable(present, stored, error))
        return false;
    struct map indexes = {0};
    struct text key = {0};
    bool is_done = index_rows(stored, &indexes, &key) || FAIL_MEMORY(error);
    for (size_t i = 0; is_done && i < plan->jobs.count; i++) {
        struct job *job = &plan->jobs.items[i];
        const struct document_target *target =
            find_target(stored, &present->targets[plan_plain(job->target) - plan->targets]);
        if (!target || job->is_done || job->target->error)
            continue;
        make_key(&key, target, job->scenario->id, job->test_case->name, job->condition);
        const size_t *index = map_find(&indexes, text_string(&key), key.length);
        struct row *row = index ? &stored->rows.items[*index] : NULL;
        if (!row || row->observations.count == 0)
            continue;
        const struct document_scenario *scenario =
            rows_list_scenario(present, &plan->definitions, job->scenario, error);
        is_done = scenario != NULL;
        if (scenario && !document_scenarios_differ(scenario, row->scenario))
            is_done = take_row(job, row) || FAIL_MEMORY(error);
    }
    map_free(&indexes);
    text_free(&key);
    return is_done;
}
