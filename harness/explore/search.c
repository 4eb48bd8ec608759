// Runs scenarios in batches, and confirms, shrinks and reports each new failure.
#include "explore/search.h"

#include "explore/shrink.h"

#include <stdlib.h>
#include <string.h>

enum {
    BATCH_ROUNDS = 8, // trials in a batch for each worker, so that few wait for the last one
    FIRST_RERUNS = 4,
    MORE_RERUNS = 36, // for a failure that did not come every time
    FINAL_RUNS = 8,
    MOST_TRIES = 16,
    LEAST_ONE_SIDED = 8, // by chance, once in 256 times
};

static bool add_runs(const struct trial_runner *runner, const struct trial *trial,
                     const struct trial_failure *failure, size_t runs, struct run_counts *counts,
                     struct error *error)
{
    struct trial *copies = calloc(runs, sizeof *copies);
    if (!copies)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < runs; i++)
        copies[i] = trial_copy(trial);
    bool went_well = trials_run(runner, copies, runs, error);
    for (size_t i = 0; went_well && i < runs; i++) {
        counts->runs += copies[i].has_verdict;
        if (trial_shows(&copies[i], failure))
            counts->failures++;
        else if (trial_find_failure(&copies[i], failure))
            counts->elsewhere++;
    }
    trials_free(copies, runs);
    return went_well;
}

// How often it fails, from few runs if it always does.
static bool measure(const struct trial_runner *runner, const struct trial *trial,
                    const struct trial_failure *failure, size_t runs, struct run_counts *counts,
                    struct error *error)
{
    *counts = (struct run_counts){0};
    if (!add_runs(runner, trial, failure, runs, counts, error))
        return false;
    if (counts->failures == counts->runs || counts->elsewhere > 0 ||
        !runner->has_time(runner->context))
        return true;
    return add_runs(runner, trial, failure, MORE_RERUNS, counts, error);
}

// An intermittent failure of both targets can fall on one of them a few times in a row.
static bool is_convincing(const struct trial_runner *runner, const struct run_counts *counts)
{
    return counts->runs > 0 && counts->elsewhere == 0 &&
           (counts->failures == counts->runs ||
            counts->failures >= (runner->compares ? LEAST_ONE_SIDED : 1));
}

// All the failures of a shrunk scenario have one cause. They are kept as findings without a name,
// so that they are recognised when they come again.
static bool remember_failures(struct search *search, const struct trial *trial, bool is_known,
                              struct error *error)
{
    for (size_t i = 0; i < trial->failure_count; i++) {
        struct finding other = {"", trial->failures[i], trial->generated.used, is_known};
        if (!ARRAY_PUSH(&search->findings, other))
            return FAIL_MEMORY(error);
    }
    return true;
}

static bool report(struct search *search, struct reported_finding shown,
                   const struct trial_failure *failure, struct error *error)
{
    if (shown.counts.elsewhere > 0)
        return true;
    void *context = search->runner.context;
    struct finding finding = finding_make(&search->findings, search->data, failure, shown.trial);
    finding.is_known = search->is_known(context, finding.name, shown.trial);
    shown.finding = &finding;
    shown.is_confirmed = is_convincing(&search->runner, &shown.counts);
    if (finding.is_known)
        search->known += !findings_have_name(&search->findings, finding.name, true);
    else if (!shown.is_confirmed && !search->runner.has_time(context))
        search->unfinished++;
    else if (!shown.is_confirmed)
        search->unconfirmed++;
    if (shown.is_confirmed) {
        if (!ARRAY_PUSH(&search->findings, finding))
            return FAIL_MEMORY(error);
        if (!remember_failures(search, shown.trial, finding.is_known, error))
            return false;
    }
    return finding.is_known || search->report(context, &shown, error);
}

static bool investigate(struct search *search, struct trial *trial, struct trial_failure failure,
                        struct error *error)
{
    const struct trial_runner *runner = &search->runner;
    struct reported_finding shown = {.trial = trial};
    struct run_counts *counts = &shown.counts;
    if (!measure(runner, trial, &failure, FIRST_RERUNS, counts, error))
        return false;
    if (!is_convincing(runner, counts))
        return report(search, shown, &failure, error);
    // Enough that a candidate which fails as often is missed about once in twenty times.
    size_t tries = counts->failures == counts->runs ? 1 : 3 * counts->runs / counts->failures;
    if (!shrink(runner, trial, &failure, tries < MOST_TRIES ? tries : MOST_TRIES,
                &shown.is_smallest, error))
        return false;
    failure = *trial_find_failure(trial, &failure);
    for (size_t i = 0; i < trial->failure_count; i++) {
        if (findings_match(&search->findings, &trial->failures[i], &trial->generated.used)) {
            search->repeats++;
            return remember_failures(search, trial, false, error);
        }
    }
    struct run_counts of_smallest = {0};
    if (shown.is_smallest && !measure(runner, trial, &failure, FINAL_RUNS, &of_smallest, error))
        return false;
    // If an interrupt cut these runs short, the earlier figure stands.
    if (of_smallest.runs >= FINAL_RUNS && of_smallest.failures + of_smallest.elsewhere > 0)
        *counts = of_smallest;
    return report(search, shown, &failure, error);
}

// A failure that an earlier finding may explain runs again without that finding's trigger, so
// that it hides nothing behind it.
static bool triage(struct search *search, struct trial *trial, bool *runs_again,
                   struct error *error)
{
    const struct trial_failure *unexplained = NULL;
    *runs_again = false;
    for (size_t i = 0; i < trial->failure_count; i++) {
        if (trial->failures[i].is_shared)
            continue;
        const struct finding *earlier =
            findings_explain(&search->findings, &trial->failures[i], &trial->generated.involved);
        size_t trigger = earlier ? finding_trigger(earlier) : MOST_FEATURES;
        // A cell cannot do without its matrix, so that may come up again.
        if (trigger < MOST_FEATURES && trial->input.allowed.has[trigger]) {
            trial->input.allowed.has[trigger] = false;
            *runs_again = true;
        } else if (!earlier && !unexplained) {
            unexplained = &trial->failures[i];
        }
    }
    if (*runs_again || !unexplained) {
        search->repeats += trial->failure_count > 0;
        return true;
    }
    return investigate(search, trial, *unexplained, error);
}

bool search_run(struct search *search, struct error *error)
{
    const struct trial_runner *runner = &search->runner;
    size_t capacity = BATCH_ROUNDS * runner->width;
    struct trial *batch = calloc(capacity, sizeof *batch);
    if (!batch)
        return FAIL_MEMORY(error);
    bool went_well = true;
    struct scenario_sequence sequence = {.seed = search->seed};
    size_t count = 0;
    while (went_well && search->wants_more(runner->context)) {
        if (count == 0 && sequence.count == search->most_scenarios)
            break;
        size_t first_new = count;
        for (; count < capacity && sequence.count < search->most_scenarios; count++) {
            generated_free(&batch[count].generated);
            batch[count] =
                (struct trial){.input = {.data = search->data, .allowed = search->allowed},
                               .index = sequence.count};
            struct model_input *input = &batch[count].input;
            sequence_next(&sequence, search->data, &search->allowed, &input->cell, &input->actions);
            input->condition =
                sequence_condition(&sequence, search->data, input->cell.matrix, &input->allowed);
        }
        went_well = trials_run(runner, batch, count, error);
        size_t kept = 0;
        for (size_t i = 0; went_well && i < count; i++) {
            bool runs_again = false;
            if (i >= first_new && batch[i].has_verdict) {
                search->scenarios++;
                exercised_note(&search->exercised, &batch[i]);
            }
            // Past the end, only a first finding is still worth the wait.
            if (search->findings.count == 0 || search->wants_more(runner->context))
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
