// The search, on a stand-in target whose defects are set off by words in the scenario.
#include "explore/search.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

TestSuite(search, .timeout = 120);

struct defect {
    const char *words[2];
    unsigned one_in; // runs that fail; 0 for the very first alone
};

struct stand_in {
    struct defect defects[2];
    bool is_pair; // the first defect is that of one target, and the second that of another
    unsigned runs[2];
    char reported[8][2048];
    struct shown_finding shown[8];
    size_t steps[8];
    size_t report_count;
};

static bool sets_off(struct stand_in *target, size_t index, const char *scenario)
{
    const struct defect *defect = &target->defects[index];
    if (!defect->words[0] || !strstr(scenario, defect->words[0]) ||
        !strstr(scenario, defect->words[1]))
        return false;
    unsigned run = target->runs[index]++;
    return defect->one_in > 0 ? run % defect->one_in == 0 : run == 0;
}

static bool run(void *context, struct trial *trials, size_t count, struct error *error)
{
    (void)error;
    struct stand_in *target = context;
    for (size_t i = 0; i < count; i++) {
        const char *scenario = text_string(&trials[i].script.body);
        trials[i].has_verdict = true;
        bool first = sets_off(target, 0, scenario), second = sets_off(target, 1, scenario);
        if (first || second)
            trials[i].symptoms[trials[i].symptom_count++] =
                (struct symptom){.name = "process",
                                 .target = target->is_pair && !first,
                                 .is_shared = target->is_pair && first && second,
                                 .ends_case = true};
    }
    return true;
}

static bool always(void *context)
{
    (void)context;
    return true;
}

static bool report(void *context, const struct shown_finding *shown, struct error *error)
{
    (void)error;
    struct stand_in *target = context;
    size_t index = target->report_count++;
    cr_assert_lt(index, COUNT_OF(target->reported));
    snprintf(target->reported[index], sizeof *target->reported, "%s\n%s", shown->finding->name,
             text_string(&shown->trial->script.body));
    target->shown[index] = *shown;
    target->steps[index] = shown->trial->script.step_count;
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
    struct search search = {
        {run, always, target, 4, target->is_pair}, allowed, 1, 600, always, report, .programs = 0};
    struct error error;
    cr_assert(search_run(&search, &error));
    free(search.findings.items);
    return search;
}

Test(search, a_sound_target_has_no_finding)
{
    struct stand_in target = {0};
    cr_assert_eq(search_for(&target, every_feature()).programs, 600);
    cr_assert_eq(target.report_count, 0);
}

Test(search, one_cause_is_reported_once_with_only_the_steps_that_it_needs)
{
    struct stand_in target = {.defects = {{{"abandon:", "gc:"}, 1}}};
    struct features allowed = every_feature();
    allowed.has[FEATURE_CROWD] = false; // which abandons a session too
    cr_assert_gt(search_for(&target, allowed).repeats, 0);
    cr_assert_eq(target.report_count, 1);
    cr_assert_eq(target.steps[0], 3, "%s", target.reported[0]);
    cr_assert(text_starts_with(target.reported[0], "process-with-abandon\n"));
    cr_assert_null(strstr(target.reported[0], "expect:"));
    cr_assert_not_null(strstr(target.reported[0], "gc: {count: 1, generation: 2}"));
    cr_assert_eq(target.shown[0].tally.failures, target.shown[0].tally.runs);
}

Test(search, a_common_defect_does_not_hide_a_rare_one_with_its_symptom)
{
    struct stand_in target = {.defects = {{{"{stop:", "{stop:"}, 1}, {{"magic:", "magic:"}, 1}}};
    search_for(&target, every_feature());
    cr_assert_eq(target.report_count, 2);
    cr_assert(strstr(target.reported[0], "magic:") || strstr(target.reported[1], "magic:"));
    cr_assert_eq(target.steps[0] + target.steps[1], 3);
}

Test(search, a_feature_that_is_not_allowed_is_never_generated)
{
    struct stand_in target = {.defects = {{{"abandon:", "start:"}, 1}}};
    struct features allowed = every_feature();
    allowed.has[FEATURE_ABANDON] = false;
    search_for(&target, allowed);
    cr_assert_eq(target.runs[0], 0);
}

Test(search, a_failure_that_comes_and_goes_is_shrunk_and_has_its_rate)
{
    struct stand_in target = {.defects = {{{"stall:", "stall:"}, 4}}};
    search_for(&target, every_feature());
    cr_assert_eq(target.report_count, 1);
    cr_assert_leq(target.steps[0], 4, "%s", target.reported[0]);
    cr_assert_eq(target.shown[0].tally.runs, 4 * target.shown[0].tally.failures);
}

Test(search, a_failure_that_never_comes_again_is_no_finding)
{
    struct stand_in target = {.defects = {{{"emit:", "emit:"}, 0}}};
    struct search search = search_for(&target, every_feature());
    cr_assert_eq(search.unconfirmed, 1);
    cr_assert_eq(search.findings.count, 0);
    cr_assert_eq(target.shown[0].tally.failures, 0);
}

Test(search, a_failure_that_comes_and_goes_on_two_targets_is_no_difference)
{
    struct stand_in targets = {.defects = {{{"stall:", "stall:"}, 2}, {{"stall:", "stall:"}, 3}},
                               .is_pair = true};
    search_for(&targets, every_feature());
    cr_assert_gt(targets.runs[0], 0);
    cr_assert_eq(targets.report_count, 0, "%s", targets.reported[0]);
}

Test(search, a_failure_that_comes_and_goes_on_one_of_two_targets_is_a_difference)
{
    struct stand_in targets = {.defects = {{{"stall:", "stall:"}, 2}}, .is_pair = true};
    search_for(&targets, every_feature());
    cr_assert_eq(targets.report_count, 1);
    cr_assert(targets.shown[0].is_confirmed);
}

Test(search, every_feature_is_reached_and_writing_twice_changes_nothing)
{
    struct features all = every_feature(), reached = {0};
    struct error error;
    for (uint64_t index = 0; index < 3000; index++) {
        struct program program;
        struct script first = {0}, second = {0};
        program_generate(&program, 7, index);
        cr_assert(model_write(&first, &program, &all, NULL, &error));
        cr_assert(model_write(&second, &program, &all, NULL, &error));
        cr_assert_str_eq(text_string(&first.body), text_string(&second.body));
        for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
            reached.has[feature] |= first.used.has[feature];
        script_free(&first);
        script_free(&second);
    }
    for (enum feature feature = 0; feature < FEATURE_COUNT; feature++)
        cr_assert(reached.has[feature], "%s", feature_examples[feature].name);
}
