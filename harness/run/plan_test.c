#include "run/plan.h"
#include "run/selection.h"
#include "yaml/test_yaml.h"

#include <stdlib.h>

#define LIST(...)                                                                                  \
    (string_array)                                                                                 \
    {                                                                                              \
        .items = (const char *[]){__VA_ARGS__}, .count = COUNT_OF(((const char *[]){__VA_ARGS__})) \
    }

static char folder[] = "/tmp/epconform-test-XXXXXX";
static struct error error;
static struct plan plan;

static const char *write_file(const char *name, const char *content)
{
    const char *path = arena_format(&test_arena, "%s/%s", folder, name);
    cr_assert(file_write_atomically(path, content, strlen(content), &error), "%s", error.message);
    return path;
}

static void set_up(void)
{
    cr_assert(mkdtemp(folder));
    write_file("suite/b/two.yaml", "{title: t, steps: [gc], cases: {y: {}, x: {}, 'x*': {}}}");
    write_file("suite/a/one.yaml", "{title: t, steps: [gc]}");
}

static void tear_down(void)
{
    plan_free(&plan);
    file_remove_tree(folder, &error);
}

TestSuite(plan, .init = set_up, .fini = tear_down, .timeout = 120);

// The jobs as "<scenario:case@first letter of the target ...>", or the error.
static const char *jobs_of(struct run_options options)
{
    const char *suite = arena_format(&test_arena, "%s/suite", folder);
    const char *host = "coreclr-like";
    options.selectors = (string_array){.items = &suite, .count = 1};
    if (options.targets.count == 0)
        options.targets = (string_array){.items = &host, .count = 1};
    plan_free(&plan);
    plan = (struct plan){0};
    if (!plan_make(&plan, &options, &error))
        return error.message;
    const char *all = "";
    for (size_t i = 0; i < plan.jobs.count; i++) {
        const struct job *job = &plan.jobs.items[i];
        all = arena_format(&test_arena, "%s%s%s:%s@%c", all, i > 0 ? " " : "", job->scenario->id,
                           job->test_case->name, job->target->target.name[0]);
    }
    return arena_format(&test_arena, "<%s>", all);
}

static void expect_jobs(struct run_options options, const char *wanted)
{
    const char *actual = jobs_of(options);
    cr_expect(strstr(actual, wanted), "gives: %s\nnot:   %s", actual, wanted);
}

Test(plan, jobs_go_by_scenario_then_case_then_the_order_of_the_targets)
{
    expect_jobs((struct run_options){0}, "<a/one:default@c b/two:x@c b/two:x*@c b/two:y@c>");
    expect_jobs((struct run_options){.targets = LIST("mono-like", "coreclr-like"),
                                     .cases = LIST("y", "default")},
                "<a/one:default@m a/one:default@c b/two:y@m b/two:y@c>");
    expect_jobs((struct run_options){.targets = LIST("mono-like", "mono-like")}, "given twice");
}

Test(plan, ids_and_cases_are_chosen_by_globs)
{
    expect_jobs((struct run_options){.ids = LIST("a/*")}, "<a/one:default@c>");
    expect_jobs((struct run_options){.cases = LIST("x*")}, "<b/two:x@c b/two:x*@c>");
    expect_jobs((struct run_options){.cases = LIST("x\\*")}, "<b/two:x*@c>");
    expect_jobs((struct run_options){.ids = LIST("a/*"), .cases = LIST("y")},
                "no case is selected");
}

Test(plan, each_pattern_must_select_something)
{
    expect_jobs((struct run_options){.cases = LIST("y", "defualt")}, "did you mean 'default'");
    expect_jobs((struct run_options){.ids = LIST("a/one", "b/tow")}, "did you mean 'b/two'");
    expect_jobs((struct run_options){.must_fix = LIST("c/*")}, "--must-fix 'c/*'");
    expect_jobs((struct run_options){.records_goldens = true}, "no case with a golden");
}

static bool wants_x(void *context, const char *scenario, const char *case_name,
                    const char *condition, const char *target)
{
    (void)condition;
    (void)scenario;
    return strcmp(case_name, "x") == 0 && strcmp(target, context) == 0;
}

Test(plan, a_caller_can_choose_each_job)
{
    expect_jobs((struct run_options){.targets = LIST("coreclr-like", "mono-like"),
                                     .wants = wants_x,
                                     .wants_context = "mono-like"},
                "<b/two:x@m>");
}

enum {
    SHARDS = 3
};

// The shard that has the job, which must be the only one.
static uint64_t shard_of(const char *job)
{
    uint64_t found = 0;
    for (uint64_t index = 1; index <= SHARDS; index++) {
        struct run_options options = {.targets = LIST("coreclr-like", "mono-like"),
                                      .shard_index = index,
                                      .shard_count = SHARDS};
        if (!strstr(jobs_of(options), job))
            continue;
        cr_assert_eq(found, 0, "%s is in two shards", job);
        found = index;
    }
    cr_assert_neq(found, 0, "%s is in no shard", job);
    return found;
}

Test(plan, a_case_keeps_its_one_shard_on_every_target_when_scenarios_are_added)
{
    static const char *const jobs[] = {"a/one:default@c a/one:default@m", "b/two:x@c b/two:x@m",
                                       "b/two:x*@c b/two:x*@m", "b/two:y@c b/two:y@m"};
    uint64_t shards[COUNT_OF(jobs)];
    bool is_spread = false;
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        shards[i] = shard_of(jobs[i]);
        is_spread |= shards[i] != shards[0];
    }
    cr_expect(is_spread);
    write_file("suite/a/added.yaml", "{title: t, steps: [gc]}");
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        cr_expect_eq(shard_of(jobs[i]), shards[i]);
}

Test(plan, shards_of_one_run_share_its_size_and_digest_and_another_run_does_not)
{
    jobs_of((struct run_options){0});
    uint64_t whole = plan.digest;
    jobs_of((struct run_options){.shard_index = 2, .shard_count = SHARDS});
    cr_expect_eq(plan.digest, whole);
    cr_expect_eq(plan.whole_count, 4);
    jobs_of((struct run_options){.targets = LIST("mono-like")});
    cr_expect_neq(plan.digest, whole);
}

static void expect_entry(const char *keys, const char *wanted)
{
    const char *file = write_file(
        "known.yaml", arena_format(&test_arena, "failures: [{check: count, reason: r, %s}]", keys));
    expect_jobs((struct run_options){.known_files = LIST(file), .ignores_known = true}, wanted);
}

Test(plan, a_known_failure_must_name_cases_and_kinds_that_exist)
{
    expect_entry("scenario: b/two, case: [y, 'x*']", "<a/one");
    cr_expect_eq(plan.targets[0].target.known.count, 1);
    expect_entry("scenario: elsewhere/mine, case: z", "<a/one");
    expect_entry("scenario: b/two, case: [y, z]", "b/two has no case 'z'");
    expect_entry("scenario: b/two, kind: crsah", "crash");
}

Test(plan, a_name_can_be_made_a_glob_that_selects_nothing_else)
{
    static const char *const names[] = {"a*", "ab", "a?", "[a]b", "a\\b", "a"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct text glob = {0};
        selection_append_literal(&glob, names[i]);
        for (size_t j = 0; j < COUNT_OF(names); j++)
            cr_expect_eq(selection_includes(&LIST(text_string(&glob)), names[j]), i == j,
                         "%s on %s", text_string(&glob), names[j]);
        text_free(&glob);
    }
}
