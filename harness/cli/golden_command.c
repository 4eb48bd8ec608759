// The commands that record and review goldens. Only `golden accept` ever replaces one.
#include "base/scratch.h"
#include "check/judge.h"
#include "cli/outputs.h"
#include "cli/running.h"
#include "golden/drafts.h"
#include "report/terminal.h"
#include "run/selection.h"
#include "scenario/suite.h"
#include "target/tool.h"
#include "trace/line_diff.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHANGES_SHOWN = 2000,
    RECORDING_RUNS = 3,
};

struct review {
    struct definitions definitions;
    struct suite suite;
    string_array folders;
    struct map stems;     // FOLDER/NAME of each golden that a selected scenario uses
    string_array pending; // of those goldens and their variants
    string_array orphans;
};

static bool note_golden(struct review *review, const struct scenario *scenario, const char *name)
{
    struct arena *arena = &review->suite.arena;
    const char *folder = golden_folder(scenario->document->source->path, arena);
    const char *stem = folder && name ? arena_format(arena, "%s/%s", folder, name) : folder;
    return stem && map_insert(&review->stems, stem, strlen(stem), 0) &&
           selection_add_once(&review->folders, folder);
}

static bool note_goldens(struct review *review, const struct scenario *scenario)
{
    bool noted = note_golden(review, scenario, NULL);
    for (size_t i = 0; i < scenario->case_count; i++) {
        for (size_t j = 0; noted && j < scenario->cases[i].expectation_count; j++) {
            const struct expectation *expectation = &scenario->cases[i].expectations[j];
            noted = !expectation->golden || note_golden(review, scenario, expectation->golden);
        }
    }
    return noted;
}

static bool classify_files(struct review *review, const char *folder, struct error *error)
{
    string_array paths = {0};
    bool classified =
        !file_is_folder(folder) ||
        (file_list(folder, GOLDEN_SUFFIX, &review->suite.arena, &paths, error) &&
         file_list(folder, GOLDEN_PENDING_SUFFIX, &review->suite.arena, &paths, error));
    for (size_t i = 0; classified && i < paths.count; i++) {
        const char *path = paths.items[i];
        size_t stem_length = strlen(folder) + strcspn(path + strlen(folder), ".");
        if (!map_find(&review->stems, path, stem_length))
            classified = ARRAY_PUSH(&review->orphans, path) || FAIL_MEMORY(error);
        else if (text_ends_with(path, GOLDEN_PENDING_SUFFIX))
            classified = ARRAY_PUSH(&review->pending, path) || FAIL_MEMORY(error);
    }
    free(paths.items);
    return classified;
}

typedef enum exit_status review_action(struct review *review, struct error *error);

static enum exit_status with_review(const string_array *selectors, review_action *action,
                                    struct error *error)
{
    struct review review = {0};
    bool opened = definitions_load(&review.definitions, error) &&
                  suite_load(&review.suite, &review.definitions, check_kinds, selectors, error);
    for (size_t i = 0; opened && i < review.suite.scenarios.count; i++)
        opened = note_goldens(&review, &review.suite.scenarios.items[i]) || FAIL_MEMORY(error);
    for (size_t i = 0; opened && i < review.folders.count; i++)
        opened = classify_files(&review, review.folders.items[i], error);
    enum exit_status status = opened ? action(&review, error) : EXIT_BAD_INPUT;
    free(review.folders.items);
    free(review.pending.items);
    free(review.orphans.items);
    map_free(&review.stems);
    suite_free(&review.suite);
    definitions_free(&review.definitions);
    return status;
}

static const char *accepted_path(struct review *review, const char *pending, struct error *error)
{
    const char *path =
        arena_copy(&review->suite.arena, pending, (size_t)(strrchr(pending, '.') - pending));
    if (!path)
        error_set(error, "out of memory");
    return path;
}

static void print_diff(const char *diff)
{
    struct text out = {0};
    struct text line = {0};
    for (size_t length; *diff; diff += length + (diff[length] != '\0')) {
        length = strcspn(diff, "\n");
        text_truncate(&line, 0);
        text_append_printable(&line, diff, length);
        enum colour colour = *diff == '-' ? COLOUR_RED : *diff == '+' ? COLOUR_GREEN : COLOUR_NONE;
        terminal_paint(&out, terminal_has_colour(stdout), colour, text_string(&line));
        text_append_char(&out, '\n');
    }
    fputs(text_string(&out), stdout);
    text_free(&line);
    text_free(&out);
}

static enum exit_status show_pending(struct review *review, struct error *error)
{
    struct arena *arena = &review->suite.arena;
    for (size_t i = 0; i < review->pending.count; i++) {
        const char *pending = review->pending.items[i];
        const char *path = accepted_path(review, pending, error);
        struct golden old = {.lines = ""};
        struct golden new;
        if (!path || !golden_load(pending, arena, &new, error))
            return EXIT_BAD_INPUT;
        if (file_exists(path) && !golden_load(path, arena, &old, error))
            return EXIT_BAD_INPUT;
        struct text diff = {0};
        text_format(&diff, "--- %s (%s)\n+++ %s (%s)\n", file_shorten(path),
                    old.recorded_from ? old.recorded_from : "new", file_shorten(pending),
                    new.recorded_from);
        line_diff(old.lines, new.lines, CHANGES_SHOWN, &diff);
        print_diff(text_string(&diff));
        text_free(&diff);
    }
    if (review->pending.count == 0)
        puts("No golden is pending.");
    return review->pending.count > 0 ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
}

// A rename would replace a golden that is a symbolic link, and not the file that it points to.
static bool accept_golden(struct review *review, const char *pending, struct error *error)
{
    const char *path = accepted_path(review, pending, error);
    struct text content = {0};
    bool accepted = path && file_read(pending, GOLDEN_SIZE_LIMIT, &content, error) &&
                    file_write_atomically(path, content.bytes, content.length, error) &&
                    file_remove_tree(pending, error);
    text_free(&content);
    if (accepted)
        print_line(stdout, "accepted %s", file_shorten(path));
    return accepted;
}

static enum exit_status accept_pending(struct review *review, struct error *error)
{
    // One damaged file must not leave the review half accepted.
    for (size_t i = 0; i < review->pending.count; i++) {
        struct golden golden;
        if (!golden_load(review->pending.items[i], &review->suite.arena, &golden, error))
            return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; i < review->pending.count; i++) {
        if (!accept_golden(review, review->pending.items[i], error))
            return EXIT_BAD_INPUT;
    }
    if (review->pending.count > 0)
        return EXIT_AS_EXPECTED;
    error_set(error, "no golden is pending");
    return EXIT_BAD_INPUT;
}

static enum exit_status reject_pending(struct review *review, struct error *error)
{
    for (size_t i = 0; i < review->pending.count; i++) {
        if (!file_remove_tree(review->pending.items[i], error))
            return EXIT_BAD_INPUT;
        print_line(stdout, "removed %s", file_shorten(review->pending.items[i]));
    }
    return EXIT_AS_EXPECTED;
}

static enum exit_status show_orphans(struct review *review, struct error *error)
{
    (void)error;
    for (size_t i = 0; i < review->orphans.count; i++)
        print_line(stdout, "%s", file_shorten(review->orphans.items[i]));
    return review->orphans.count > 0 ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
}

static void print_pending(const struct draft_outcome *draft_outcome, const string_array *selectors)
{
    for (size_t i = 0; i < draft_outcome->pending.count; i++)
        print_line(stdout, "pending: %s", file_shorten(draft_outcome->pending.items[i]));
    print_diff(text_string(&draft_outcome->conflicts));
    struct text advice = {0};
    text_append(&advice, "Review with 'epconform golden diff");
    for (size_t i = 0; i < selectors->count; i++) {
        text_append_char(&advice, ' ');
        text_append_shell_word(&advice, selectors->items[i]);
    }
    text_append(&advice, "', then 'golden accept' or 'golden reject'.\n");
    text_print_safely(stdout, draft_outcome->pending.count > 0
                                  ? text_string(&advice)
                                  : "No golden is pending from this run.\n");
    text_free(&advice);
}

static bool read_recording_options(const struct arguments *arguments, struct run_options *options,
                                   struct error *error)
{
    if (!running_read_options(arguments, options, error))
        return false;
    const char *reason = arguments_value(arguments, "variant");
    const char *versions = arguments_value(arguments, "versions");
    options->records_goldens = true;
    options->variant_reason = reason;
    options->variant_versions = versions;
    if (!arguments_value(arguments, "repeat"))
        options->repeats = RECORDING_RUNS - 1;
    if (options->targets.count != 1)
        return FAIL(error, "say which runtime to record from, with --target");
    if (reason ? !reason[strspn(reason, " \t")] : versions != NULL)
        return FAIL(error, "--variant needs the reason why this family differs");
    return !versions || golden_versions_hold("--versions", versions, "0", &(bool){false}, error);
}

// A variant that would never apply to the runtime that it was recorded from is a mistake.
static bool check_variant_version(const char *range, const char *version, struct error *error)
{
    bool holds = true;
    if (range && !golden_versions_hold("--versions", range, version, &holds, error))
        return false;
    return holds || FAIL(error, "the target's version, %s, is not in '%s'", version, range);
}

static enum exit_status record(const struct arguments *arguments, struct error *error)
{
    struct run_options options;
    if (!read_recording_options(arguments, &options, error))
        return EXIT_BAD_INPUT;
    struct arena arena = {0};
    struct document document = {0};
    struct draft_outcome draft_outcome = {0};
    options.golden_drafts = scratch_make_folder(&arena, error);
    bool ran = options.golden_drafts && run_scenarios(&options, &document, error);
    enum exit_status status = ran ? outputs_publish(&document, arguments, error) : EXIT_BAD_INPUT;
    if (ran && !document.partial) {
        bool written =
            !document_lost_target(&document) &&
            check_variant_version(options.variant_versions, document.targets->version, error) &&
            drafts_write(options.golden_drafts, &arena, &draft_outcome, error);
        if (written)
            print_pending(&draft_outcome, &arguments->operands);
        status = !written                             ? EXIT_BAD_INPUT
                 : draft_outcome.conflicts.length > 0 ? EXIT_UNEXPECTED
                                                      : status;
    }
    free(draft_outcome.pending.items);
    text_free(&draft_outcome.conflicts);
    document_free(&document);
    if (options.golden_drafts)
        file_remove_tree(options.golden_drafts, &(struct error){0});
    arena_free(&arena);
    return status;
}

static enum exit_status diff(const struct arguments *arguments, struct error *error)
{
    return with_review(&arguments->operands, show_pending, error);
}

static enum exit_status accept_chosen(const struct arguments *arguments, struct error *error)
{
    if (arguments->operands.count > 0 || arguments_flag(arguments, "all"))
        return with_review(&arguments->operands, accept_pending, error);
    error_set(error, "name the scenarios whose goldens to accept, or give --all");
    return EXIT_BAD_INPUT;
}

static enum exit_status reject(const struct arguments *arguments, struct error *error)
{
    return with_review(&arguments->operands, reject_pending, error);
}

// The areas below a folder called "scenarios" share their goldens, so one alone cannot say which of
// those are unused.
static bool add_whole_suite(const char *typed, struct arena *arena, string_array *folders,
                            struct error *error)
{
    static const char suite[] = "/scenarios/";
    char path[PATH_MAX];
    if (!file_is_folder(typed) || !fs_real_path(typed, path))
        return FAIL(error, "%s is not a folder of scenarios", typed);
    size_t length = strlen(path);
    for (const char *found = path;
         !text_ends_with(path, "/scenarios") && (found = strstr(found, suite)); found++)
        length = (size_t)(found - path) + strlen(suite);
    const char *folder = arena_copy(arena, path, length);
    return (folder && ARRAY_PUSH(folders, folder)) || FAIL_MEMORY(error);
}

static enum exit_status orphans(const struct arguments *arguments, struct error *error)
{
    struct arena arena = {0};
    string_array folders = {0};
    bool found = true;
    for (size_t i = 0; found && i < arguments->operands.count; i++)
        found = add_whole_suite(arguments->operands.items[i], &arena, &folders, error);
    enum exit_status status = found ? with_review(&folders, show_orphans, error) : EXIT_BAD_INPUT;
    free(folders.items);
    arena_free(&arena);
    return status;
}

const struct command golden_record_command = {
    .name = "golden record",
    .operands = "[SCENARIO]...",
    .summary = "Write the goldens that are new or differ to pending files",
    .options =
        {
            {"target", "TARGET", "the runtime to record from", false},
            {"variant", "REASON",
             "record variants for the target's family, which differs for this reason", false},
            {"versions", "RANGE", "with --variant: only for these versions, such as '>=11'", false},
            {"repeat", "N", "runs of each case, which must all agree; the default is 3", false},
            RUNNING_OPTIONS,
        },
    .examples = {{"golden record suspend --target dotnet", "from the .NET on PATH"}},
    .run = record,
};

const struct command golden_diff_command = {
    .name = "golden diff",
    .operands = "[SCENARIO]...",
    .summary = "Show what accepting the pending goldens would change; exit 1 if there are any",
    .examples = {{"golden diff", "all that are pending"}},
    .run = diff,
};

const struct command golden_accept_command = {
    .name = "golden accept",
    .operands = "[SCENARIO]...",
    .summary = "Replace goldens with their pending files",
    .options = {{"all", NULL, "those of every shipped scenario", false}},
    .examples = {{"golden accept suspend/gc-count", "one scenario's"},
                 {"golden accept --all", "all that are pending"}},
    .run = accept_chosen,
};

const struct command golden_reject_command = {
    .name = "golden reject",
    .operands = "[SCENARIO]...",
    .summary = "Remove pending goldens",
    .examples = {{"golden reject binder", "one area's"}},
    .run = reject,
};

const struct command golden_orphans_command = {
    .name = "golden orphans",
    .operands = "[FOLDER]...",
    .summary = "List the goldens that no scenario uses; exit 1 if there are any",
    .examples = {{"golden orphans", "among the shipped ones"},
                 {"golden orphans ./scenarios", "among your own"}},
    .run = orphans,
};
