#include "explore/search.h"

#include "explore/shrink.h"

#include <stdlib.h>

enum {
    BATCH_ROUNDS = 8, // trials in a batch for each worker, so that few wait for the last one
    FIRST_RERUNS = 4,
    MORE_RERUNS = 36, // for a failure that did not come every time
    FINAL_RUNS = 8,
    MOST_TRIES = 16,
    LEAST_ONE_SIDED = 8, // by chance, once in 256 times
};

static bool add_runs(const struct laboratory *laboratory, const struct trial *trial,
                     const struct symptom *symptom, size_t runs, struct tally *tally,
                     struct error *error)
{
    struct trial *copies = calloc(runs, sizeof *copies);
    bool went_well = copies || FAIL_MEMORY(error);
    for (size_t i = 0; went_well && i < runs; i++) {
        copies[i] = trial_copy(trial);
        went_well = trial_prepare(&copies[i], error);
    }
    went_well = went_well && laboratory->run(laboratory->context, copies, runs, error);
    for (size_t i = 0; went_well && i < runs; i++) {
        tally->runs++;
        if (trial_shows(&copies[i], symptom))
            tally->failures++;
        else if (trial_find_symptom(&copies[i], symptom))
            tally->elsewhere++;
    }
    trials_free(copies, runs);
    return went_well;
}

// How often it fails, from few runs if it always does.
static bool measure(const struct laboratory *laboratory, const struct trial *trial,
                    const struct symptom *symptom, size_t runs, struct tally *tally,
                    struct error *error)
{
    *tally = (struct tally){0};
    if (!add_runs(laboratory, trial, symptom, runs, tally, error))
        return false;
    return tally->failures == runs || tally->elsewhere > 0 ||
           !laboratory->has_time(laboratory->context) ||
           add_runs(laboratory, trial, symptom, MORE_RERUNS, tally, error);
}

// A failure that comes and goes on two targets alike can fall on one of them a few times running.
static bool is_convincing(const struct laboratory *laboratory, const struct tally *tally)
{
    return tally->elsewhere == 0 &&
           (tally->failures == tally->runs ||
            tally->failures >= (laboratory->compares ? LEAST_ONE_SIDED : 1));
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

static bool report(struct search *search, struct shown_finding shown, const struct symptom *symptom,
                   struct error *error)
{
    struct finding finding = finding_make(&search->findings, symptom, &shown.trial->script.used);
    shown.finding = &finding;
    shown.is_confirmed = is_convincing(&search->laboratory, &shown.tally);
    if (shown.tally.elsewhere > 0)
        return true;
    if (!shown.is_confirmed)
        search->unconfirmed++;
    else if (!(ARRAY_PUSH(&search->findings, finding) || FAIL_MEMORY(error)) ||
             !remember_symptoms(search, shown.trial, error))
        return false;
    return search->report(search->laboratory.context, &shown, error);
}

static bool investigate(struct search *search, struct trial *trial, struct symptom symptom,
                        struct error *error)
{
    const struct laboratory *laboratory = &search->laboratory;
    struct shown_finding shown = {.trial = trial};
    struct tally *tally = &shown.tally;
    if (!measure(laboratory, trial, &symptom, FIRST_RERUNS, tally, error))
        return false;
    if (!is_convincing(laboratory, tally))
        return report(search, shown, &symptom, error);
    // Enough that a candidate which fails as often is missed about once in twenty times.
    size_t tries = tally->failures == tally->runs ? 1 : 3 * tally->runs / tally->failures;
    if (!shrink(laboratory, trial, &symptom, tries < MOST_TRIES ? tries : MOST_TRIES,
                &shown.is_smallest, error))
        return false;
    symptom = *trial_find_symptom(trial, &symptom);
    for (size_t i = 0; i < trial->symptom_count; i++) {
        if (findings_match(&search->findings, &trial->symptoms[i], &trial->script.used)) {
            search->repeats++;
            return remember_symptoms(search, trial, error);
        }
    }
    struct tally of_smallest = {0};
    if (shown.is_smallest && !measure(laboratory, trial, &symptom, FINAL_RUNS, &of_smallest, error))
        return false;
    // An interrupt leaves runs without a verdict, and then the earlier figure stands.
    if (of_smallest.failures + of_smallest.elsewhere > 0)
        *tally = of_smallest;
    return report(search, shown, &symptom, error);
}

// A failure that an earlier finding may account for runs again without that finding's trigger, so
// that it hides nothing behind it.
static bool triage(struct search *search, struct trial *trial, bool *runs_again,
                   struct error *error)
{
    const struct symptom *unexplained = NULL;
    *runs_again = false;
    for (size_t i = 0; i < trial->symptom_count; i++) {
        if (trial->symptoms[i].is_shared)
            continue;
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
