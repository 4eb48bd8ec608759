// Runs scenarios, and has the judge show of each check that it can fail.
#include "check/judge.h"
#include "cli/running.h"
#include "report/verdict.h"
#include "run/plan.h"

#include <stdlib.h>
#include <string.h>

// One place in a scenario file. Its cases and the targets share it: one of them is enough to show
// that it can fail.
struct scenario_check {
    const char *file, *name;
    size_t line;
    ARRAY_OF(struct proof) proofs;
};

struct prove_run {
    struct plan plan;
    ARRAY_OF(struct scenario_check) checks;
    struct map indexes;
    size_t can_fail, dead, not_run;
};

static struct scenario_check *find_check(struct prove_run *run, const struct scenario *scenario,
                                         const char *name, size_t line, size_t column)
{
    size_t key[] = {(size_t)(scenario - run->plan.suite.scenarios.items), line, column};
    struct scenario_check fresh = {file_shorten(scenario->document->source->path), name,
                                   .line = line};
    const size_t *index = map_insert(&run->indexes, key, sizeof key, run->checks.count);
    if (!index || (*index == run->checks.count && !ARRAY_PUSH(&run->checks, fresh)))
        return NULL;
    return &run->checks.items[*index];
}

static bool list_check(struct prove_run *run, const struct scenario *scenario, const char *name,
                       const struct node *place)
{
    return find_check(run, scenario, name, place->line, place->column) != NULL;
}

static bool list_checks(struct prove_run *run, const struct scenario *scenario,
                        const struct scenario_case *test_case)
{
    bool listed = !test_case->exit ||
                  list_check(run, scenario, "process", node_get_key(test_case->document, "exit"));
    for (size_t i = 0; listed && i < test_case->step_count; i++) {
        const struct step *step = &test_case->steps[i];
        listed = !step_is_check(step) || list_check(run, scenario, step_name(step), step->place);
    }
    for (size_t i = 0; listed && i < test_case->expectation_count; i++)
        listed = list_check(run, scenario, test_case->expectations[i].name,
                            test_case->expectations[i].place);
    return listed;
}

static bool add_proof(struct scenario_check *check, struct proof proof)
{
    for (size_t i = 0; i < check->proofs.count; i++) {
        struct proof *known = &check->proofs.items[i];
        if (strcmp(known->claim, proof.claim) != 0)
            continue;
        *known = *known->fails_when ? *known : proof;
        return true;
    }
    return ARRAY_PUSH(&check->proofs, proof);
}

static bool add_row(struct prove_run *run, const struct row *row)
{
    const struct scenario *scenario = suite_find(&run->plan.suite, row->scenario->id);
    bool added = true;
    for (size_t i = 0; added && scenario && i < scenario->case_count; i++)
        added = strcmp(scenario->cases[i].name, row->name) != 0 ||
                list_checks(run, scenario, &scenario->cases[i]);
    for (size_t i = 0; added && scenario && i < row->result.proofs.count; i++) {
        const struct proof *proof = &row->result.proofs.items[i];
        struct scenario_check *check =
            find_check(run, scenario, proof->check, proof->line, proof->column);
        added = check && add_proof(check, *proof);
    }
    return added;
}

static void report_check(struct prove_run *run, const struct scenario_check *check, bool is_verbose,
                         struct text *out)
{
    bool is_dead = false;
    ARRAY_FOR_EACH(const struct proof, proof, &check->proofs) {
        is_dead |= !*proof->fails_when;
        if (*proof->fails_when && !is_verbose)
            continue;
        text_format(out, "%s:%zu: '%s'%s%s %s%s\n", check->file, check->line, check->name,
                    *proof->claim ? " on " : "", proof->claim,
                    *proof->fails_when ? "fails when " : "is dead: no alteration makes it fail",
                    proof->fails_when);
    }
    if (check->proofs.count == 0 && is_verbose)
        text_format(out, "%s:%zu: '%s' did not run\n", check->file, check->line, check->name);
    ++*(is_dead ? &run->dead : check->proofs.count > 0 ? &run->can_fail : &run->not_run);
}

static enum exit_status report(struct prove_run *run, const struct document *document,
                               const struct arguments *arguments)
{
    bool needs_all = arguments_flag(arguments, "require-all");
    struct text out = {0};
    ARRAY_FOR_EACH(const struct scenario_check, check, &run->checks)
        report_check(run, check,
                     arguments_flag(arguments, "verbose") || (needs_all && !check->proofs.count),
                     &out);
    text_format(&out, "%zu %s: %zu shown to fail, %zu dead, %zu not run on these targets.\n",
                run->checks.count, run->checks.count == 1 ? "check" : "checks", run->can_fail,
                run->dead, run->not_run);
    enum verdict verdict = verdict_of(document);
    if (verdict != VERDICT_AS_EXPECTED) {
        verdict_append(&out, document);
        text_append(&out, " 'epconform run' says more.\n");
    }
    text_print_safely(stdout, text_string(&out));
    text_free(&out);
    if (run->dead > 0 || (needs_all && run->not_run > 0))
        return EXIT_UNEXPECTED;
    if (verdict == VERDICT_BAD_INPUT)
        return EXIT_BAD_INPUT;
    // A case that fails has shown it, but one that is cut short leaves checks unproved.
    return document->partial || run->can_fail == 0 ? EXIT_NO_VERDICT : EXIT_AS_EXPECTED;
}

static enum exit_status prove(const struct arguments *arguments, struct error *error)
{
    struct run_options options;
    struct document document = {0};
    struct prove_run run = {0};
    bool ran = running_read_options(arguments, &options, error);
    options.proves = true;
    ran = ran && run_and_keep_plan(&options, &run.plan, &document, error);
    const struct document_target *lost = ran ? document_lost_target(&document) : NULL;
    if (lost)
        ran = FAIL(error, "%s: %s", lost->name, lost->error);
    for (size_t i = 0; ran && i < document.rows.count; i++)
        ran = add_row(&run, &document.rows.items[i]) || FAIL_MEMORY(error);
    enum exit_status status = ran ? report(&run, &document, arguments) : EXIT_BAD_INPUT;
    for (size_t i = 0; i < run.checks.count; i++)
        free(run.checks.items[i].proofs.items);
    free(run.checks.items);
    map_free(&run.indexes);
    plan_free(&run.plan);
    document_free(&document);
    return status;
}

const struct command prove_command = {
    .name = "prove",
    .operands = "[SCENARIO]...",
    .summary = "Show that each check can fail; exit 1 if one cannot",
    .description =
        "Runs the cases, and judges each recording again with an event dropped, doubled, swapped, "
        "changed or added, or with a reply changed. A check that passes after all of these is "
        "dead. "
        "Each field of a `fields`, `trace` or `reply` must be able to fail on its own.",
    .options =
        {
            {"target", "TARGET", "where to run them; the default is the three hosts", true},
            {"require-all", NULL, "exit 1 too if a check runs on none of the targets", false},
            {"verbose", NULL, "say of every check what makes it fail", false},
            RUNNING_OPTIONS,
        },
    .examples =
        {
            {"prove mine.yaml --verbose", "your own checks, on the hosts"},
            {"prove runtime --target dotnet", "checks that only a real runtime runs"},
        },
    .run = prove,
};
