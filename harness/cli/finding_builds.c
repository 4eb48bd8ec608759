#include "cli/finding_builds.h"

#include "scenario/basic_capabilities.h"
#include "target/target.h"

#include <string.h>

enum {
    MOST_BUILDS = 63,   // of a runtime: each is a bit of a set, and so is the place after the last
    MOST_SCENARIOS = 3, // in a command
};

// The builds on which one known failure is expected, and those on which its case passes.
struct outcomes {
    uint64_t fails, passes;
};

struct runtime {
    const char *name;
    struct names builds;
    struct target target;
    struct outcomes *outcomes; // for each of the target's known failures
};

static bool set_contains(uint64_t builds, size_t index)
{
    return (builds >> index & 1) != 0;
}

static bool applies_on_linux_x64(const struct known_failure *entry, const struct target *target)
{
    return known_fits_target(entry, target->name, target->version) &&
           known_fits_machine(entry, "Linux", "x64") &&
           !requirements_first_unmet(&entry->requirements, &target->capabilities);
}

static bool fails_by_default(const struct target *target, const char *scenario, const char *name)
{
    ARRAY_FOR_EACH(const struct known_failure, entry, &target->known) {
        if (known_fits_case(entry, scenario, name) && entry->conditions.count == 0 &&
            applies_on_linux_x64(entry, target))
            return true;
    }
    return false;
}

static void note_outcome(const struct known_failure *entry, const struct suite *suite,
                         const struct target *target, uint64_t build, struct outcomes *outcomes)
{
    bool is_expected = applies_on_linux_x64(entry, target);
    if (known_is_for_every_scenario(entry) && is_expected)
        outcomes->fails |= build;
    const struct scenario *scenario = suite_find(suite, entry->scenario);
    for (size_t i = 0; scenario && i < scenario->case_count; i++) {
        const struct scenario_case *one = &scenario->cases[i];
        if (!known_fits_case(entry, scenario->id, one->name) ||
            requirements_first_unmet(&one->requirements, &target->capabilities))
            continue;
        if (is_expected)
            outcomes->fails |= build;
        else if (!fails_by_default(target, scenario->id, one->name))
            outcomes->passes |= build;
    }
}

static bool find_outcomes(struct runtime *runtime, const struct suite *suite, struct error *error)
{
    struct target *target = &runtime->target;
    runtime->outcomes =
        arena_allocate(&target->arena, target->known.count, sizeof *runtime->outcomes);
    struct record hello = {0};
    record_set(&hello, "os", "Linux");
    record_set(&hello, "arch", "x64");
    record_set(&hello, STAND_IN_CAPABILITY, "true");
    bool is_ok = (runtime->outcomes && !hello.failed) || FAIL_MEMORY(error);
    for (size_t i = 0; is_ok && i < runtime->builds.count; i++) {
        target->version = runtime->builds.items[i];
        target->capabilities = (struct names){0};
        is_ok = target_identify(target, &hello, error);
        for (size_t j = 0; is_ok && j < target->known.count; j++)
            note_outcome(&target->known.items[j], suite, target, UINT64_C(1) << i,
                         &runtime->outcomes[j]);
    }
    record_free(&hello);
    return is_ok;
}

// An index that is out of range has no major version.
static bool have_same_major(const struct names *builds, size_t one, size_t other)
{
    return other < builds->count && strncmp(builds->items[one], builds->items[other],
                                            strcspn(builds->items[one], ".") + 1) == 0;
}

static void append_build(struct text *text, const char *build, bool only_major)
{
    text_append_bytes(text, build, only_major ? strcspn(build, ".") : strlen(build));
}

static void append_range(struct text *text, const struct names *builds, size_t first, size_t last)
{
    bool starts_major = !have_same_major(builds, first, first - 1);
    bool ends_major = !have_same_major(builds, last, last + 1);
    bool is_one_major = have_same_major(builds, first, last);
    append_build(text, builds->items[first], starts_major && (ends_major || !is_one_major));
    if (first == last || (is_one_major && starts_major && ends_major))
        return;
    text_append(text, " to ");
    append_build(text, builds->items[last], ends_major && !is_one_major);
}

static void append_builds(struct text *text, const struct runtime *runtime, uint64_t bad)
{
    text_format(text, "%s%s", text->length > 0 ? "; " : "", runtime->name);
    const char *separator = " ";
    for (size_t i = 0, first = 0; i < runtime->builds.count; i++) {
        if (!set_contains(bad, i)) {
            first = i + 1;
        } else if (!set_contains(bad, i + 1)) {
            text_append(text, separator);
            append_range(text, &runtime->builds, first, i);
            separator = ", ";
        }
    }
}

// Those of the entry, if it names the finding.
static struct outcomes outcomes_for(const struct runtime *runtime, size_t entry, const char *id)
{
    const char *named = runtime->target.known.items[entry].finding;
    return named && strcmp(named, id) == 0 ? runtime->outcomes[entry] : (struct outcomes){0};
}

// The command takes the scenarios that need the same conditions as the first.
static void append_run(struct finding_builds *row, const struct runtime *runtime, size_t build)
{
    const char *ids[MOST_SCENARIOS];
    struct names scenarios = {ids, 0};
    const char *condition = "", *invariant = "";
    for (size_t i = 0; i < runtime->target.known.count && scenarios.count < MOST_SCENARIOS; i++) {
        const struct known_failure *entry = &runtime->target.known.items[i];
        if (!set_contains(outcomes_for(runtime, i, row->finding.id).fails, build))
            continue;
        if (known_is_for_every_scenario(entry)) {
            invariant = entry->checks[0].name;
            continue;
        }
        const char *needed = entry->conditions.count > 0 ? entry->conditions.items[0] : "";
        if (scenarios.count == 0)
            condition = needed;
        if (strcmp(needed, condition) != 0 || names_contain(&scenarios, entry->scenario))
            continue;
        ids[scenarios.count++] = entry->scenario;
        text_format(&row->run, "%s ", entry->scenario);
    }
    text_append(&row->invariant, scenarios.count == 0 ? invariant : "");
    text_format(&row->run, "--target %s@", runtime->target.name);
    append_build(&row->run, runtime->builds.items[build],
                 !have_same_major(&runtime->builds, build, build + 1));
    if (*condition)
        text_format(&row->run, " --condition %s", condition);
}

static void add_to_row(struct finding_builds *row, const struct runtime *runtime)
{
    // An entry for every scenario does not say whether a build has the events at all.
    uint64_t bad = 0, bad_anywhere = 0, after_a_pass = 0;
    for (size_t i = 0; i < runtime->target.known.count; i++) {
        struct outcomes outcomes = outcomes_for(runtime, i, row->finding.id);
        if (known_is_for_every_scenario(&runtime->target.known.items[i]))
            bad_anywhere |= outcomes.fails;
        else
            bad |= outcomes.fails;
        after_a_pass |= outcomes.fails & outcomes.passes << 1;
    }
    bad = bad ? bad : bad_anywhere;
    if (!bad)
        return;
    size_t first = 0, last = runtime->builds.count - 1;
    row->is_in_newest |= set_contains(bad, last);
    while (!set_contains(bad, first))
        first++;
    while (!set_contains(bad, last))
        last--;
    if (row->builds.length == 0) {
        row->is_only_in_mono = strcmp(runtime->target.name, "mono") == 0;
        append_run(row, runtime, last);
    }
    append_builds(&row->builds, runtime, bad);
    if (set_contains(after_a_pass, first) && row->regression.length == 0 &&
        row->finding.impact != IMPACT_BY_DESIGN) {
        text_format(&row->regression, "%s ", runtime->name);
        append_build(&row->regression, runtime->builds.items[first],
                     !have_same_major(&runtime->builds, first, first - 1));
    }
}

static bool load_runtime(struct runtime *runtime, const struct definitions *definitions,
                         const struct node *node, struct error *error)
{
    static const char *const keys[] = {"name", "target", "builds", NULL};
    if (!node_expect_keys(node, keys, error))
        return false;
    for (size_t i = 0; keys[i]; i++) {
        if (!node_require(node, keys[i], error))
            return false;
    }
    const struct node *builds = node_get(node, "builds");
    if (node_item_count(builds) == 0 || node_item_count(builds) > MOST_BUILDS)
        return NODE_FAIL(builds, error, "a runtime has from 1 to %d builds", MOST_BUILDS);
    // With a pin, no feed is asked which builds there are.
    struct build_pin pin = {node_item(builds, 0)->text, "."};
    const char *target = "";
    return node_as_text(node_get(node, "name"), &runtime->name, error) &&
           node_as_text(node_get(node, "target"), &target, error) &&
           target_load_with(&runtime->target, definitions, target, &pin, NULL, error) &&
           node_add_names(builds, &runtime->target.arena, &runtime->builds, error);
}

bool finding_builds_add(const struct definitions *definitions, const struct suite *suite,
                        const struct node *node, struct finding_builds *rows, size_t row_count,
                        struct error *error)
{
    struct runtime runtime = {0};
    bool is_ok =
        load_runtime(&runtime, definitions, node, error) && find_outcomes(&runtime, suite, error);
    for (size_t i = 0; is_ok && i < row_count; i++)
        add_to_row(&rows[i], &runtime);
    target_free(&runtime.target);
    return is_ok;
}
