#include "run/known_draft.h"

#include "platform/interrupt.h"
#include "result/pins.h"
#include "run/conditioned.h"
#include "run/expected.h"
#include "run/schedule.h"
#include "run/selection.h"

#include <stdlib.h>
#include <string.h>

enum {
    MORE_RUNS = 7,
    MORE_RUNS_OF_A_RACE = 32, // after those
};

// One case on one target, and what its runs gave.
struct drafted_case {
    const struct job *job;
    ARRAY_OF(struct result) results; // of the runs that had a verdict
    size_t runs_wanted;
};

struct draft {
    const struct plan *plan;
    ARRAY_OF(struct drafted_case) cases;
    struct map copied; // the entries for every scenario that the file has, by target
    struct arena arena;
    bool is_out_of_memory;
};

// The failures of one check that no entry covers.
struct failing_check {
    const char *name;
    ARRAY_OF(const struct failure *) failures;
    size_t run_count, last_run;
};

typedef ARRAY_OF(struct failing_check) failing_checks;

static bool list_failing_checks(const struct drafted_case *drafted, failing_checks *checks)
{
    for (size_t run = 0; run < drafted->results.count; run++) {
        const struct result *result = &drafted->results.items[run];
        for (size_t i = 0; i < result->failures.count; i++) {
            const struct failure *failure = &result->failures.items[i];
            if (failure->known)
                continue;
            size_t at = 0;
            while (at < checks->count && strcmp(checks->items[at].name, failure->check) != 0)
                at++;
            if (at == checks->count &&
                !ARRAY_PUSH(checks, (struct failing_check){.name = failure->check}))
                return false;
            struct failing_check *check = &checks->items[at];
            check->run_count += check->run_count == 0 || check->last_run != run;
            check->last_run = run;
            if (!ARRAY_PUSH(&check->failures, failure))
                return false;
        }
    }
    return true;
}

static void free_failing_checks(failing_checks *checks)
{
    for (size_t i = 0; i < checks->count; i++)
        free(checks->items[i].failures.items);
    free(checks->items);
}

static bool is_race(struct draft *draft, const struct drafted_case *drafted)
{
    failing_checks checks = {0};
    bool varies = false;
    draft->is_out_of_memory |= !list_failing_checks(drafted, &checks);
    for (size_t i = 0; i < checks.count; i++) {
        struct failure_samples samples = {checks.items[i].failures.items,
                                          checks.items[i].failures.count};
        varies |=
            checks.items[i].run_count < drafted->results.count || pins_need_more_samples(&samples);
    }
    free_failing_checks(&checks);
    return varies;
}

static void add_result(struct draft *draft, struct drafted_case *drafted,
                       const struct result *result)
{
    if (result->outcome != OUTCOME_FAIL && result->outcome != OUTCOME_PASS)
        return;
    // A check that was inconclusive would look like one that passed.
    if (result->reason && drafted->results.count > 0)
        return;
    struct result copy = {0};
    for (size_t i = 0; i < result->failures.count; i++)
        result_fail(&copy, result->failures.items[i]);
    draft->is_out_of_memory |= copy.outcome == OUTCOME_ERROR;
    if (ARRAY_PUSH(&drafted->results, copy))
        return;
    draft->is_out_of_memory = true;
    result_free(&copy);
}

// Runs each case as often as it wants, as a plan of its own that shares the targets.
static bool run_again(struct draft *draft, const struct run_options *options, struct error *error)
{
    job_array jobs = {0};
    for (size_t i = 0; i < draft->cases.count; i++) {
        const struct job *first = draft->cases.items[i].job;
        struct job job = {first->scenario, first->test_case, .target = first->target};
        for (size_t run = 0; run < draft->cases.items[i].runs_wanted; run++)
            draft->is_out_of_memory |= !ARRAY_PUSH(&jobs, job);
    }
    if (jobs.count == 0)
        return true;
    // The report may share a file with this line.
    fflush(stdout);
    if (options->shows_progress)
        fprintf(stderr, "Drafting: %zu more runs of the failing cases, to see what varies.\n",
                jobs.count);
    bool ran = draft->is_out_of_memory ? FAIL_MEMORY(error)
                                       : schedule_more_jobs(draft->plan, &jobs, options, error);
    size_t next = 0;
    for (size_t i = 0; i < draft->cases.count; i++) {
        struct drafted_case *drafted = &draft->cases.items[i];
        for (size_t run = 0; run < drafted->runs_wanted && next < jobs.count; run++) {
            struct job *job = &jobs.items[next++];
            if (job->has_row)
                add_result(draft, drafted, &job->row.result);
        }
    }
    plan_free_jobs(&jobs);
    if (ran && interrupt_happened())
        return FAIL(error, "no known failures were drafted, because the run was interrupted");
    return ran;
}

static void list_cases(struct draft *draft, const struct document *document)
{
    ARRAY_FOR_EACH(const struct job, job, &draft->plan->jobs)
        draft->is_out_of_memory |= !ARRAY_PUSH(&draft->cases, (struct drafted_case){.job = job});
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        // Only a lack of memory leaves a job without its case.
        if (row->job >= draft->cases.count || row_status_of(row) != ROW_FAILED)
            continue;
        draft->cases.items[row->job].runs_wanted = MORE_RUNS;
        add_result(draft, &draft->cases.items[row->job], &row->result);
    }
}

static void append_scalar(struct text *file, const char *prefix, const char *value)
{
    text_append(file, prefix);
    text_append_quoted(file, value, strlen(value));
}

static void append_glob(struct text *file, const char *prefix, const char *name)
{
    struct text glob = {0};
    selection_append_literal(&glob, name);
    append_scalar(file, prefix, text_string(&glob));
    file->failed |= glob.failed;
    text_free(&glob);
}

static void begin_entry(const struct draft *draft, const struct job *job, struct text *file)
{
    append_scalar(file, "  - scenario: ", job->scenario->id);
    append_glob(file, "\n    case: ", job->test_case->name);
    if (*conditioned_name_to_rerun(job))
        append_scalar(file, "\n    condition: ", conditioned_name_to_rerun(job));
    if (draft->plan->target_count > 1)
        append_glob(file, "\n    target: ", job->target->target.name);
    text_append(file, "\n    checks:\n");
}

static void append_kinds(const struct failing_check *check, struct text *file)
{
    unsigned kinds = 0;
    bool all_have_values = true; // one that has none is known by its kind alone
    for (size_t i = 0; i < check->failures.count; i++) {
        kinds |= 1U << check->failures.items[i]->kind;
        all_have_values &= check->failures.items[i]->values[0].name != NULL;
    }
    if (kinds == 1U << FAILURE_MISMATCH && all_have_values)
        return;
    bool are_several = (kinds & (kinds - 1)) != 0;
    const char *separator = are_several ? "kind: [" : "kind: ";
    for (unsigned kind = FAILURE_MISMATCH; failure_kind_names[kind]; kind++) {
        if (!(kinds >> kind & 1))
            continue;
        text_format(file, "%s%s", separator, failure_kind_names[kind]);
        separator = ", ";
    }
    text_append(file, are_several ? "], " : ", ");
}

static void append_check(const struct failing_check *check, size_t run_count, struct text *file)
{
    bool is_intermittent = check->run_count < run_count;
    struct failure_samples samples = {check->failures.items, check->failures.count};
    struct text pins = {0};
    pins_append(&samples, &pins);
    append_scalar(file, "      ", check->name);
    text_append(file, is_intermittent ? ": {intermittent: true, " : ": {");
    append_kinds(check, file);
    if (pins.length > 0)
        text_format(file, "values: %s", text_string(&pins));
    else
        append_scalar(file, "actual: ", samples.items[0]->actual);
    text_append_char(file, '}');
    if (is_intermittent)
        text_format(file, "  # failed in %zu of %zu runs", check->run_count, run_count);
    text_append_char(file, '\n');
    file->failed |= pins.failed;
    text_free(&pins);
}

static void append_entry(const struct draft *draft, const struct drafted_case *drafted,
                         struct text *file)
{
    failing_checks checks = {0};
    file->failed |= !list_failing_checks(drafted, &checks);
    if (checks.count > 0 && !file->failed) {
        begin_entry(draft, drafted->job, file);
        for (size_t i = 0; i < checks.count; i++)
            append_check(&checks.items[i], drafted->results.count, file);
        const struct failure *first = checks.items[0].failures.items[0];
        struct text reason = {0};
        text_format_safely(&reason, "Not yet explained. Expected %.200s; got %.200s",
                           first->expected, first->actual);
        append_scalar(file, "    reason: ", text_string(&reason));
        text_append_char(file, '\n');
        text_free(&reason);
    }
    free_failing_checks(&checks);
}

// Unlike node_append_flow, which is for messages, it quotes whatever YAML could misread.
static void append_node(const struct node *node, struct text *file)
{
    if (node->kind == NODE_SCALAR) {
        size_t plain = strspn(node->text, "$-._0123456789abcdefghijklmnopqrstuvwxyz");
        if (node->text[plain] == '\0' && plain > (node->text[0] == '-'))
            text_append(file, node->text);
        else
            append_scalar(file, "", node->text);
        return;
    }
    text_append_char(file, node->kind == NODE_LIST ? '[' : '{');
    for (size_t i = 0; i < node->count; i++) {
        text_append(file, i > 0 ? ", " : "");
        if (node->kind == NODE_MAPPING) {
            append_node(node->keys[i], file);
            text_append(file, ": ");
        }
        append_node(node->items[i], file);
    }
    text_append_char(file, node->kind == NODE_LIST ? ']' : '}');
}

static bool has_range(const struct known_check *check)
{
    for (size_t i = 0; i < check->values.count; i++) {
        const struct node *pin = matcher_node(check->values.items[i].matcher);
        if (node_get(pin, "min") || node_get(pin, "max"))
            return true;
    }
    return false;
}

// Returns whether the entry covers a failure of the case that nothing covered before.
static bool cover_runs(const struct known_failure *entry, struct drafted_case *drafted)
{
    bool covers = false;
    for (size_t run = 0; run < drafted->results.count; run++)
        covers |= expected_cover(entry, &drafted->results.items[run]);
    return covers;
}

// Such an entry is never stale, as a copy for one case would be, so it is copied once as it stands.
static void copy_for_every_scenario(struct draft *draft, const struct job *job,
                                    const struct known_failure *entry, size_t index,
                                    struct text *file)
{
    static const char *const keys[] = {"condition", "versions", "os",    "arch",
                                       "when",      "unless",   "checks"};
    const char *target = job->target->target.name;
    const char *key = arena_format(&draft->arena, "%zu\n%s", index, target);
    if (key && map_find(&draft->copied, key, strlen(key)))
        return;
    draft->is_out_of_memory |= !key || !map_insert(&draft->copied, key, strlen(key), index);
    append_scalar(file, "  - scenario: ", entry->scenario);
    if (draft->plan->target_count > 1)
        append_glob(file, "\n    target: ", target);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct node *value = node_get(entry->place, keys[i]);
        if (!value)
            continue;
        text_format(file, "\n    %s: ", keys[i]);
        append_node(value, file);
    }
    append_scalar(file, "\n    reason: ", entry->reason);
    text_append_char(file, '\n');
}

// A rare race, or a count that varies only under load, may not show in any of the draft's runs. So
// a draft that replaces the target's own known failures takes over what they say varies.
static void copy_what_varies(struct draft *draft, struct drafted_case *drafted, struct text *file)
{
    const struct job *job = drafted->job;
    const known_failures *ignored = &plan_plain(job->target)->ignored_known;
    struct known_cursor cursor = known_of_scenario(ignored, job->scenario->id);
    for (const struct known_failure *own; (own = known_next(&cursor));) {
        struct known_failure entry = *own;
        if (!expected_entry_applies(&entry, &job->target->target, job->scenario->id,
                                    job->test_case->name))
            continue;
        if (known_is_for_every_scenario(&entry)) {
            cover_runs(&entry, drafted);
            copy_for_every_scenario(draft, job, &entry, (size_t)(own - ignored->items), file);
            continue;
        }
        size_t copied = 0;
        for (size_t j = 0; j < own->check_count; j++) {
            entry.checks = &own->checks[j];
            entry.check_count = 1;
            bool is_intermittent = entry.checks->is_intermittent;
            if (entry.checks->is_format_1 || !(is_intermittent || has_range(entry.checks)))
                continue;
            if (!cover_runs(&entry, drafted) && !is_intermittent)
                continue;
            if (copied++ == 0)
                begin_entry(draft, job, file);
            append_scalar(file, "      ", entry.checks->name);
            text_append(file, ": ");
            append_node(entry.checks->place, file);
            text_append_char(file, '\n');
        }
        if (copied == 0)
            continue;
        append_scalar(file, "    reason: ", entry.reason);
        text_append_char(file, '\n');
    }
}

// One case can fail under several combinations for one cause, and then has one entry.
static void join_same_causes(struct draft *draft)
{
    struct map firsts = {0};
    for (size_t i = 0; i < draft->cases.count; i++) {
        struct drafted_case *drafted = &draft->cases.items[i];
        const struct job *job = drafted->job;
        if (drafted->results.count == 0)
            continue;
        const char *key =
            arena_format(&draft->arena, "%s\n%s\n%s\n%s", job->scenario->id, job->test_case->name,
                         conditioned_name_to_rerun(job), job->target->target.name);
        const size_t *first = key ? map_insert(&firsts, key, strlen(key), i) : NULL;
        draft->is_out_of_memory |= !first;
        while (first && *first != i && drafted->results.count > 0) {
            struct result *last = &drafted->results.items[--drafted->results.count];
            add_result(draft, &draft->cases.items[*first], last);
            result_free(last);
        }
    }
    map_free(&firsts);
}

static void draft_free(struct draft *draft)
{
    for (size_t i = 0; i < draft->cases.count; i++) {
        struct drafted_case *drafted = &draft->cases.items[i];
        for (size_t run = 0; run < drafted->results.count; run++)
            result_free(&drafted->results.items[run]);
        free(drafted->results.items);
    }
    free(draft->cases.items);
    map_free(&draft->copied);
    arena_free(&draft->arena);
}

bool known_draft_append(const struct plan *plan, const struct run_options *options,
                        const struct document *document, struct text *file, struct error *error)
{
    struct draft draft = {.plan = plan};
    list_cases(&draft, document);
    bool ran = run_again(&draft, options, error);
    for (size_t i = 0; ran && i < draft.cases.count; i++) {
        struct drafted_case *drafted = &draft.cases.items[i];
        drafted->runs_wanted = is_race(&draft, drafted) ? MORE_RUNS_OF_A_RACE : 0;
    }
    ran = ran && run_again(&draft, options, error);
    join_same_causes(&draft);
    text_append(
        file,
        "# Drafted from a run. Give each entry its real reason, and remove it once it is fixed.\n"
        "# An entry covers only failures with these values. A range is for one that varied.\n"
        "format: 2\nfailures:\n");
    for (size_t i = 0; ran && i < draft.cases.count; i++) {
        copy_what_varies(&draft, &draft.cases.items[i], file);
        append_entry(&draft, &draft.cases.items[i], file);
    }
    file->failed |= draft.is_out_of_memory;
    draft_free(&draft);
    return ran;
}
