// Runs scenarios, and has the judge show of each check that it can fail.
#include "check/judge.h"
#include "cli/running.h"
#include "report/verdict.h"
#include "run/plan.h"

#include <stdlib.h>
#include <string.h>

// One place in a scenario file. Its cases and the targets share it: one of them is enough to show
// that it can fail.
struct trace_check {
    const char *file, *name;
    size_t line;
    ARRAY_OF(struct proof) claims;
};

struct proving {
    struct plan plan;
    ARRAY_OF(struct trace_check) checks;
    struct map indexes;
    size_t shown, dead, not_run;
};

static struct trace_check *find_check(struct proving *proving, const struct scenario *scenario,
                                      const char *name, size_t line, size_t column)
{
    size_t key[] = {(size_t)(scenario - proving->plan.suite.scenarios.items), line, column};
    struct trace_check fresh = {file_shorten(scenario->document->source->path), name, .line = line};
    const size_t *index = map_insert(&proving->indexes, key, sizeof key, proving->checks.count);
    return index && (*index < proving->checks.count || ARRAY_PUSH(&proving->checks, fresh))
               ? &proving->checks.items[*index]
               : NULL;
}

static bool list_check(struct proving *proving, const struct scenario *scenario, const char *name,
                       const struct node *place)
{
    return find_check(proving, scenario, name, place->line, place->column) != NULL;
}

static bool list_checks(struct proving *proving, const struct scenario *scenario,
                        const struct scenario_case *test_case)
{
    bool listed = !test_case->exit || list_check(proving, scenario, "process",
                                                 node_get_key(test_case->document, "exit"));
    for (size_t i = 0; listed && i < test_case->step_count; i++) {
        const struct step *step = &test_case->steps[i];
        listed =
            !step_is_check(step) || list_check(proving, scenario, step_name(step), step->place);
    }
    for (size_t i = 0; listed && i < test_case->expectation_count; i++)
        listed = list_check(proving, scenario, test_case->expectations[i].name,
                            test_case->expectations[i].place);
    return listed;
}

static bool add_proof(struct trace_check *check, struct proof proof)
{
    for (size_t i = 0; i < check->claims.count; i++) {
        struct proof *known = &check->claims.items[i];
        if (strcmp(known->claim, proof.claim) != 0)
            continue;
        *known = *known->fails_when ? *known : proof;
        return true;
    }
    return ARRAY_PUSH(&check->claims, proof);
}

static bool add_row(struct proving *proving, const struct row *row)
{
    const struct scenario *scenario = suite_find(&proving->plan.suite, row->scenario->id);
    bool added = true;
    for (size_t i = 0; added && scenario && i < scenario->case_count; i++)
        added = strcmp(scenario->cases[i].name, row->name) != 0 ||
                list_checks(proving, scenario, &scenario->cases[i]);
    for (size_t i = 0; added && scenario && i < row->result.proofs.count; i++) {
        const struct proof *proof = &row->result.proofs.items[i];
        struct trace_check *check =
            find_check(proving, scenario, proof->check, proof->line, proof->column);
        added = check && add_proof(check, *proof);
    }
    return added;
}

static void report_check(struct proving *proving, const struct trace_check *check, bool is_verbose,
                         struct text *out)
{
    bool is_dead = false;
    ARRAY_FOR_EACH(const struct proof, proof, &check->claims) {
        is_dead |= !*proof->fails_when;
        if (*proof->fails_when && !is_verbose)
            continue;
        text_format(out, "%s:%zu: '%s'%s%s %s%s\n", check->file, check->line, check->name,
                    *proof->claim ? " on " : "", proof->claim,
                    *proof->fails_when ? "fails when " : "is dead: no alteration makes it fail",
                    proof->fails_when);
    }
    if (check->claims.count == 0 && is_verbose)
        text_format(out, "%s:%zu: '%s' did not run\n", check->file, check->line, check->name);
    ++*(is_dead ? &proving->dead : check->claims.count > 0 ? &proving->shown : &proving->not_run);
}

static enum exit_status report(struct proving *proving, const struct document *document,
                               const struct arguments *arguments)
{
    bool needs_all = arguments_flag(arguments, "require-all");
    struct text out = {0};
    ARRAY_FOR_EACH(const struct trace_check, check, &proving->checks)
        report_check(proving, check,
                     arguments_flag(arguments, "verbose") || (needs_all && !check->claims.count),
                     &out);
    text_format(&out, "%zu %s: %zu shown to fail, %zu dead, %zu not run on these targets.\n",
                proving->checks.count, proving->checks.count == 1 ? "check" : "checks",
                proving->shown, proving->dead, proving->not_run);
    enum verdict verdict = verdict_of(document);
    if (verdict != VERDICT_AS_EXPECTED) {
        verdict_append(&out, document);
        text_append(&out, " 'epconform run' says more.\n");
    }
    text_print_safely(stdout, text_string(&out));
    text_free(&out);
    if (proving->dead > 0 || (needs_all && proving->not_run > 0))
        return EXIT_UNEXPECTED;
    if (verdict == VERDICT_BAD_INPUT)
        return EXIT_BAD_INPUT;
    // A case that fails has shown it, but one that is cut short leaves checks unproved.
    return document->partial || proving->shown == 0 ? EXIT_NO_VERDICT : EXIT_AS_EXPECTED;
}

static enum exit_status prove(const struct arguments *arguments, struct error *error)
{
    struct run_options options;
    struct document document = {0};
    struct proving proving = {0};
    bool ran = running_read_options(arguments, &options, error);
    options.proves = true;
    ran = ran && run_and_keep_plan(&options, &proving.plan, &document, error);
    const struct document_target *lost = ran ? document_lost_target(&document) : NULL;
    if (lost)
        ran = FAIL(error, "%s: %s", lost->name, lost->error);
    for (size_t i = 0; ran && i < document.rows.count; i++)
        ran = add_row(&proving, &document.rows.items[i]) || FAIL_MEMORY(error);
    enum exit_status status = ran ? report(&proving, &document, arguments) : EXIT_BAD_INPUT;
    for (size_t i = 0; i < proving.checks.count; i++)
        free(proving.checks.items[i].claims.items);
    free(proving.checks.items);
    map_free(&proving.indexes);
    plan_free(&proving.plan);
    document_free(&document);
    return status;
}

const struct command prove_command = {
    .name = "prove",
    .operands = "[SCENARIO]...",
    .most_operands = SIZE_MAX,
    .summary = "Show that each check can fail; exit 1 if one cannot",
    .description =
        "Runs the cases, and judges each recording again with an event dropped, doubled, swapped, "
        "changed or added, or with a reply changed. A check that passes after all of these is "
        "dead. "
        "Each field of a `fields`, `trace` or `reply` must be able to fail on its own.",
    .options =
        (const struct command_option[]){
            {"target", "TARGET", "where to run them; the default is the three hosts", true},
            {"require-all", NULL, "exit 1 too if a check runs on none of the targets", false},
            {"verbose", NULL, "say of every check what makes it fail", false},
            RUNNING_OPTIONS,
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"prove mine.yaml --verbose", "your own checks, on the hosts"},
            {"prove runtime --target dotnet", "checks that only a real runtime runs"},
            {0},
        },
    .run = prove,
};
