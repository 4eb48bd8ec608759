// The check `golden`, which also records pending goldens when it is asked to.
#include "check/judge.h"

#include "base/file.h"
#include "golden/golden.h"
#include "trace/line_diff.h"
#include "trace/normalise.h"

#include <string.h>

enum {
    CHANGES_SHOWN = 30
};

static void describe_golden(struct judge *judge)
{
    text_format(&judge->expected, "the events of the golden %s", judge->expectation->golden.name);
}

// The family's variant if there is one, or if one is to be recorded.
static const char *choose_path(const struct judge *judge, struct arena *arena, bool *is_variant)
{
    const struct golden_policy *policy = &judge->inquiry->goldens;
    const char *name = judge->expectation->golden.name;
    const char *folder = golden_folder(judge->expectation->place->source->path, arena);
    const char *variant =
        folder && policy->family ? golden_path(folder, name, policy->family, arena) : NULL;
    *is_variant = variant && (policy->variant_reason || file_exists(variant));
    return *is_variant ? variant : folder ? golden_path(folder, name, NULL, arena) : NULL;
}

static size_t count_lines(const char *text)
{
    size_t count = 0;
    for (; (text = strchr(text, '\n')); text++)
        count++;
    return count;
}

static bool compare_with_golden(struct judge *judge, const char *lines, struct arena *arena,
                                struct error *error)
{
    const struct golden_policy *policy = &judge->inquiry->goldens;
    bool is_variant;
    const char *path = choose_path(judge, arena, &is_variant);
    if (!path)
        return FAIL_MEMORY(error);
    struct golden golden = {0};
    bool exists = file_exists(path);
    if (!exists && !policy->record_from)
        return FAIL(error, "%s does not exist; make it with 'epconform golden record'",
                    file_shorten(path));
    if (exists && !golden_load(path, arena, &golden, error))
        return false;
    if (exists && is_variant && !golden.why)
        return FAIL(error, "%s: a variant needs a line '# why: ...'", file_shorten(path));
    if (exists && strcmp(golden.lines, lines) == 0)
        return true;
    if (policy->record_from) {
        struct golden fresh = {policy->record_from,
                               policy->variant_reason ? policy->variant_reason : golden.why, lines};
        return golden_write_pending(path, &fresh, error);
    }
    text_format(&judge->expected, " (%zu, recorded from %s)", count_lines(golden.lines),
                golden.recorded_from);
    judge_fail(judge, NULL, "%zu events that differ from them", count_lines(lines));
    text_format(&judge->detail, "--- %s\n+++ this run\n", file_shorten(path));
    line_diff(golden.lines, lines, CHANGES_SHOWN, &judge->detail);
    return true;
}

static void decide_golden(struct judge *judge, struct group group, void *unused)
{
    (void)unused;
    const struct golden_expectation *wanted = &judge->expectation->golden;
    struct normalise_options options = {judge->evidence->agent_thread, wanted->ignore,
                                        wanted->symbols};
    struct text lines = {0};
    struct arena arena = {0};
    struct error error;
    if (!golden_normalise(group.events, group.count, &options, &lines))
        judge_out_of_memory(judge);
    else if (!compare_with_golden(judge, text_string(&lines), &arena, &error))
        findings_error(judge->inquiry->findings, error.message);
    arena_free(&arena);
    text_free(&lines);
}

const struct check_kind golden_check = {describe_golden, decide_golden, false};
