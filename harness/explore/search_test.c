// The search, on a stand-in target whose defects are triggered by words in the scenario.
#include "explore/search.h"

#include "check/judge.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static struct definitions definitions;
static struct suite suite;
static struct explore_data data;

static void load_data(void)
{
    struct error error;
    string_array none = {0};
    cr_assert(definitions_load(&definitions, &error), "%s", error.message);
    cr_assert(suite_load(&suite, &definitions, check_kinds, &none, &error), "%s", error.message);
    cr_assert(
        explore_data_load(&data, &definitions, &suite, &(struct explore_selection){0}, &error),
        "%s", error.message);
}

static void free_data(void)
{
    explore_data_free(&data);
    suite_free(&suite);
    definitions_free(&definitions);
}

TestSuite(search, .init = load_data, .fini = free_data, .timeout = 120);

struct defect {
    const char *words[2];
    unsigned one_in; // runs that fail; 0 for the very first alone
};

struct stand_in {
    struct defect defects[2];
    bool is_pair;      // the first defect is that of one target, and the second that of another
    const char *known; // a word that the known failure's scenario has, or NULL
    bool has_matrices;
    unsigned interrupt_after; // so many runs of the first defect; 0 for never
    unsigned runs[2];
    char reported[8][2048];
    struct reported_finding shown[8];
    size_t steps[8];
    size_t report_count;
};

static bool is_triggered(struct stand_in *target, size_t index, const char *scenario)
{
    const struct defect *defect = &target->defects[index];
    if (!defect->words[0] || !strstr(scenario, defect->words[0]) ||
        !strstr(scenario, defect->words[1]))
        return false;
    unsigned run = target->runs[index]++;
    return defect->one_in > 0 ? run % defect->one_in == 0 : run == 0;
}

static bool is_running(void *context)
{
    const struct stand_in *target = context;
    return target->interrupt_after == 0 || target->runs[0] < target->interrupt_after;
}

static bool run(void *context, struct trial *trials, size_t count, struct error *error)
{
    (void)error;
    struct stand_in *target = context;
    for (size_t i = 0; i < count; i++) {
        const char *scenario = text_string(&trials[i].generated.body);
        trials[i].has_verdict = is_running(target);
        if (!trials[i].has_verdict)
            continue;
        bool first = is_triggered(target, 0, scenario), second = is_triggered(target, 1, scenario);
        if (first || second)
            trials[i].failures[trials[i].failure_count++] =
                (struct trial_failure){.name = "process",
                                       .target = target->is_pair && !first,
                                       .is_shared = target->is_pair && first && second,
                                       .is_fatal = true};
    }
    return true;
}

static bool is_known(void *context, const char *finding, const struct trial *trial)
{
    (void)finding;
    const struct stand_in *target = context;
    return target->known && strstr(text_string(&trial->generated.body), target->known);
}

static bool report(void *context, const struct reported_finding *shown, struct error *error)
{
    (void)error;
    struct stand_in *target = context;
    size_t index = target->report_count++;
    cr_assert_lt(index, COUNT_OF(target->reported));
    snprintf(target->reported[index], sizeof *target->reported, "%s\n%s", shown->finding->name,
             text_string(&shown->trial->generated.body));
    target->shown[index] = *shown;
    target->steps[index] = shown->trial->generated.step_count;
    return true;
}

static struct features every_feature(void)
{
    struct features all;
    memset(all.has, true, sizeof all.has);
    return all;
}

static struct search search_for(struct stand_in *target, struct features allowed)
{
    for (size_t i = 0; i < data.matrix_count; i++)
        allowed.has[data.matrices[i].feature] = target->has_matrices;
    struct search search = {.runner = {run, is_running, target, 4, target->is_pair},
                            .data = &data,
                            .allowed = allowed,
                            .seed = 1,
                            .most_scenarios = 600,
                            .wants_more = is_running,
                            .is_known = is_known,
                            .report = report};
    struct error error;
    cr_assert(search_run(&search, &error));
    free(search.findings.items);
    return search;
}

Test(search, a_correct_target_has_no_finding)
{
    struct stand_in target = {0};
    cr_assert_eq(search_for(&target, every_feature()).scenarios, 600);
    cr_assert_eq(target.report_count, 0);
}

Test(search, one_cause_is_reported_once_with_only_the_steps_that_it_needs)
{
    struct stand_in target = {.defects = {{{"abandon:", "gc:"}, 1}}};
    struct features allowed = every_feature();
    allowed.has[explore_data_feature(&data, "crowd")] = false; // which abandons a session too
    cr_assert_gt(search_for(&target, allowed).repeats, 0);
    cr_assert_eq(target.report_count, 1);
    cr_assert_eq(target.steps[0], 3, "%s", target.reported[0]);
    cr_assert(text_starts_with(target.reported[0], "process-with-abandon\n"));
    cr_assert_null(strstr(target.reported[0], "expect:"));
    cr_assert_not_null(strstr(target.reported[0], "gc: {count: 1, generation: 2}"));
    cr_assert_eq(target.shown[0].counts.failures, target.shown[0].counts.runs);
}

Test(search, a_common_defect_does_not_hide_a_rare_one_with_its_failure)
{
    struct stand_in target = {.defects = {{{"{stop:", "{stop:"}, 1}, {{"magic:", "magic:"}, 1}}};
    search_for(&target, every_feature());
    cr_assert_eq(target.report_count, 2);
    cr_assert(strstr(target.reported[0], "magic:") || strstr(target.reported[1], "magic:"));
    cr_assert_eq(target.steps[0] + target.steps[1], 3);
}

// The second needs only a condition that the first needs too, so it is taken for a repeat of it.
Test(search, a_known_failure_does_not_hide_a_similar_defect)
{
    struct stand_in target = {.defects = {{{"stall:", "emit:"}, 1}, {{"stall:", "unload:"}, 1}},
                              .known = "emit:"};
    cr_assert_geq(search_for(&target, every_feature()).known, 1);
    cr_assert_geq(target.report_count, 1);
    cr_assert_not_null(strstr(target.reported[0], "unload:"));
}

Test(search, a_feature_that_is_not_allowed_is_never_generated)
{
    struct stand_in target = {.defects = {{{"abandon:", "start:"}, 1}}};
    struct features allowed = every_feature();
    allowed.has[explore_data_feature(&data, "abandon")] = false;
    search_for(&target, allowed);
    cr_assert_eq(target.runs[0], 0);
}

Test(search, an_intermittent_failure_is_shrunk_and_has_its_rate)
{
    struct stand_in target = {.defects = {{{"stall:", "stall:"}, 4}}};
    search_for(&target, every_feature());
    cr_assert_eq(target.report_count, 1);
    cr_assert_leq(target.steps[0], 4, "%s", target.reported[0]);
    cr_assert_eq(target.shown[0].counts.runs, 4 * target.shown[0].counts.failures);
}

Test(search, a_failure_that_never_comes_again_is_no_finding)
{
    struct stand_in target = {.defects = {{{"emit:", "emit:"}, 0}}};
    struct search search = search_for(&target, every_feature());
    cr_assert_eq(search.unconfirmed, 1);
    cr_assert_eq(search.findings.count, 0);
    cr_assert_eq(target.shown[0].counts.failures, 0);
}

Test(search, an_interrupt_does_not_make_a_steady_failure_seldom)
{
    for (unsigned runs = 1; runs < 60; runs++) {
        struct stand_in target = {.defects = {{{"stall:", "stall:"}, 1}}, .interrupt_after = runs};
        struct search search = search_for(&target, every_feature());
        cr_assert_eq(search.unconfirmed, 0);
        cr_assert_geq(target.report_count, 1);
        cr_assert_eq(target.shown[0].counts.failures, target.shown[0].counts.runs);
        cr_assert_eq(target.shown[0].is_confirmed, target.shown[0].counts.runs > 0);
    }
}

Test(search, a_step_that_only_came_with_a_needed_one_is_omitted)
{
    struct stand_in target = {.defects = {{{"unlisten:", "unlisten:"}, 1}}};
    search_for(&target, every_feature());
    cr_assert_geq(target.report_count, 1);
    cr_assert(text_ends_with(target.reported[0], "{unlisten: tool}\n"), "%s", target.reported[0]);
}

Test(search, a_cell_of_a_matrix_keeps_only_the_values_and_steps_that_it_needs)
{
    struct stand_in target = {.defects = {{{"[finalizer, ", "Lifecycle.Trigger"}, 1}},
                              .has_matrices = true};
    search_for(&target, every_feature());
    cr_assert_eq(target.report_count, 1);
    cr_assert(text_starts_with(target.reported[0], "lifecycles-process-finalizer\n"));
    cr_assert_not_null(strstr(target.reported[0], "[finalizer, nothing, none]"));
    cr_assert(text_ends_with(target.reported[0], "Lifecycle.Trigger}}\n"), "%s",
              target.reported[0]);
    cr_assert_null(strstr(target.reported[0], "later"));
}

Test(search, each_pair_of_a_matrix_comes_once_before_any_comes_again)
{
    static bool has_come[MOST_MATRICES][MOST_VALUES * MOST_VALUES];
    struct features allowed = every_feature();
    for (struct scenario_sequence sequence = {.seed = 3}; sequence.count < 3000;) {
        struct matrix_cell cell;
        struct actions actions;
        sequence_next(&sequence, &data, &allowed, &cell, &actions);
        if (!cell.matrix)
            continue;
        size_t index = (size_t)(cell.matrix - data.matrices);
        cr_assert_eq(has_come[index][matrix_pair_of(&cell)],
                     sequence.turns[index] > matrix_pair_count(cell.matrix));
        has_come[index][matrix_pair_of(&cell)] = true;
    }
}

Test(search, what_a_matrix_leaves_out_names_a_scenario_of_the_suite)
{
    for (size_t i = 0; i < data.matrix_count; i++)
        cr_assert_eq(data.matrices[i].exclusions.count,
                     node_item_count(node_get(data.matrices[i].document, "left-out")), "%s",
                     data.matrices[i].name);
}

Test(search, an_intermittent_failure_on_two_targets_is_no_difference)
{
    struct stand_in targets = {.defects = {{{"stall:", "stall:"}, 2}, {{"stall:", "stall:"}, 3}},
                               .is_pair = true};
    search_for(&targets, every_feature());
    cr_assert_gt(targets.runs[0], 0);
    cr_assert_eq(targets.report_count, 0, "%s", targets.reported[0]);
}

Test(search, an_intermittent_failure_on_one_of_two_targets_is_a_difference)
{
    struct stand_in targets = {.defects = {{{"stall:", "stall:"}, 2}}, .is_pair = true};
    search_for(&targets, every_feature());
    cr_assert_eq(targets.report_count, 1);
    cr_assert(targets.shown[0].is_confirmed);
}

Test(search, every_scenario_is_valid_and_generating_it_twice_changes_nothing)
{
    struct error error;
    for (struct scenario_sequence sequence = {.seed = 7}; sequence.count < 1500;) {
        struct model_input input = {.data = &data, .allowed = every_feature()};
        struct generated first = {0}, second = {0};
        sequence_next(&sequence, &data, &input.allowed, &input.cell, &input.actions);
        cr_assert(model_generate(&first, &input, &error), "%s", error.message);
        cr_assert(model_generate(&second, &input, &error));
        cr_assert_str_eq(text_string(&first.body), text_string(&second.body));

        text_append(&first.body, "format: 2\ntitle: Generated\n");
        struct loader loader = {&definitions, &first.arena, check_kinds};
        struct scenario parsed;
        const struct node *document =
            node_parse("t.yaml", first.body.bytes, first.body.length, &first.arena, &error);
        cr_assert(document && scenario_parse(&loader, "t", document, &parsed, &error), "%s\n%s",
                  error.message, first.body.bytes);
        generated_free(&first);
        generated_free(&second);
    }
}

Test(search, every_feature_is_reached)
{
    struct features reached = {0};
    struct error error;
    struct scenario_sequence sequence = {.seed = 7};
    for (size_t wanted = 0; wanted < MOST_FEATURES; wanted++) {
        while (data.features[wanted].name && !data.features[wanted].is_outside_model &&
               !reached.has[wanted]) {
            struct model_input input = {.data = &data, .allowed = every_feature()};
            struct generated generated = {0};
            cr_assert_lt(sequence.count, 50000, "%s", data.features[wanted].name);
            sequence_next(&sequence, &data, &input.allowed, &input.cell, &input.actions);
            cr_assert(model_generate(&generated, &input, &error), "%s", error.message);
            for (size_t i = 0; i < MOST_FEATURES; i++)
                reached.has[i] |= generated.used.has[i];
            generated_free(&generated);
        }
    }
}
