#include "explore/search.h"

#include "explore/shrink.h"

#include <stdlib.h>

enum {
    BATCH_ROUNDS = 8, // trials in a batch for each worker, so that few wait for the last one
    FIRST_RERUNS = 4,
    MORE_RERUNS = 36, // for a failure that did not come every time
    FINAL_RUNS = 8,
    MOST_TRIES = 16,
};

// How often it fails, from few runs if it always does.
static bool measure(const struct search *search, struct evidence_of_defect *evidence,
                    const char *symptom, size_t runs, struct error *error)
{
    const struct laboratory *laboratory = &search->laboratory;
    size_t failures, more = 0;
    if (!shrink_count_failures(laboratory, evidence->trial, symptom, runs, &failures, error))
        return false;
    if (failures < runs && laboratory->has_time(laboratory->context)) {
        runs += MORE_RERUNS;
        if (!shrink_count_failures(laboratory, evidence->trial, symptom, MORE_RERUNS, &more, error))
            return false;
    }
    evidence->failures = failures + more;
    evidence->runs = runs;
    return true;
}

// All that a shrunk scenario shows has one cause. Its forms are kept, nameless, so that they are
// known when they come again.
static bool remember_symptoms(struct search *search, const struct trial *trial, struct error *error)
{
    for (size_t i = 0; i < trial->symptom_count; i++) {
        struct finding form = {.symptom = trial->symptoms[i], .used = trial->script.used};
        if (!ARRAY_PUSH(&search->findings, form))
            return FAIL_MEMORY(error);
    }
    return true;
}

static bool investigate(struct search *search, struct trial *trial, struct symptom symptom,
                        struct error *error)
{
    struct evidence_of_defect evidence = {.trial = trial};
    if (!measure(search, &evidence, symptom.name, FIRST_RERUNS, error))
        return false;
    if (evidence.failures == 0) {
        struct finding doubtful = finding_make(&search->findings, &symptom, &trial->script.used);
        evidence.finding = &doubtful;
        search->unconfirmed++;
        return search->report(search->laboratory.context, &evidence, error);
    }
    // Enough that a candidate which fails as often is missed about once in twenty times.
    size_t tries = evidence.failures == evidence.runs ? 1 : 3 * evidence.runs / evidence.failures;
    if (!shrink(&search->laboratory, trial, symptom.name, tries < MOST_TRIES ? tries : MOST_TRIES,
                &evidence.is_smallest, error))
        return false;
    symptom = *trial_find_symptom(trial, symptom.name);
    for (size_t i = 0; i < trial->symptom_count; i++) {
        if (findings_match(&search->findings, &trial->symptoms[i], &trial->script.used)) {
            search->repeats++;
            return remember_symptoms(search, trial, error);
        }
    }
    struct finding finding = finding_make(&search->findings, &symptom, &trial->script.used);
    struct evidence_of_defect of_smallest = evidence;
    if (evidence.is_smallest && !measure(search, &of_smallest, symptom.name, FINAL_RUNS, error))
        return false;
    // An interrupt leaves runs without a verdict, and then the earlier figure stands.
    evidence = of_smallest.failures > 0 ? of_smallest : evidence;
    evidence.finding = &finding;
    return (ARRAY_PUSH(&search->findings, finding) || FAIL_MEMORY(error)) &&
           remember_symptoms(search, trial, error) &&
           search->report(search->laboratory.context, &evidence, error);
}

// A failure that an earlier finding may account for runs again without that finding's trigger, so
// that it hides nothing behind it.
static bool triage(struct search *search, struct trial *trial, bool *runs_again,
                   struct error *error)
{
    const struct symptom *unexplained = NULL;
    *runs_again = false;
    for (size_t i = 0; i < trial->symptom_count; i++) {
        const struct finding *earlier =
            findings_explain(&search->findings, &trial->symptoms[i], &trial->script.used);
        enum feature trigger = earlier ? finding_trigger(earlier) : FEATURE_COUNT;
        if (trigger < FEATURE_COUNT) {
            trial->allowed.has[trigger] = false;
            *runs_again = true;
        } else if (!earlier && !unexplained) {
            unexplained = &trial->symptoms[i];
        }
    }
    if (*runs_again || !unexplained) {
        search->repeats += trial->symptom_count > 0;
        return true;
    }
    return investigate(search, trial, *unexplained, error);
}

bool search_run(struct search *search, struct error *error)
{
    const struct laboratory *laboratory = &search->laboratory;
    size_t capacity = BATCH_ROUNDS * laboratory->width;
    struct trial *batch = calloc(capacity, sizeof *batch);
    bool went_well = batch || FAIL_MEMORY(error);
    uint64_t next = 0;
    size_t count = 0;
    while (went_well && (count > 0 || next < search->most_programs) &&
           search->wants_more(laboratory->context)) {
        size_t first_new = count;
        for (; count < capacity && next < search->most_programs; count++) {
            script_free(&batch[count].script);
            batch[count] = (struct trial){.allowed = search->allowed, .index = next};
            program_generate(&batch[count].program, search->seed, next++);
        }
        for (size_t i = 0; went_well && i < count; i++)
            went_well = trial_prepare(&batch[i], error);
        went_well = went_well && laboratory->run(laboratory->context, batch, count, error);
        size_t kept = 0;
        for (size_t i = 0; went_well && i < count; i++) {
            bool runs_again = false;
            search->programs += i >= first_new && batch[i].has_verdict;
            // Past the end, only a first finding is still worth the wait.
            if (search->findings.count == 0 || search->wants_more(laboratory->context))
                went_well = triage(search, &batch[i], &runs_again, error);
            if (runs_again) {
                struct trial done = batch[kept];
                batch[kept++] = batch[i];
                batch[i] = done;
            }
        }
        count = kept;
    }
    trials_free(batch, capacity);
    return went_well;
}
