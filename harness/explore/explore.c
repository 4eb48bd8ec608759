// Connects the search to real targets, shows its progress, and writes its findings to files.
#include "explore/explore.h"

#include "base/file.h"
#include "explore/search.h"
#include "explore/targets.h"
#include "platform/clock.h"
#include "platform/console.h"
#include "platform/fs.h"
#include "platform/interrupt.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    GRACE_MS = 20000, // after the search's time, to finish shrinking
    LOG_EVERY_MS = 30000,
};

struct exploration {
    const struct explore_options *options;
    struct explore_targets targets;
    struct search search;
    double started_ms, logged_ms;
    uint64_t findings;
};

static double ms_left(const struct exploration *exploration)
{
    return exploration->started_ms + (double)exploration->options->seconds * 1000 - clock_now_ms();
}

static bool wants_more(void *context)
{
    const struct exploration *exploration = context;
    return !interrupt_happened() && ms_left(exploration) > 0 &&
           exploration->findings < exploration->options->most_findings;
}

static bool has_time(void *context)
{
    return !interrupt_happened() && ms_left(context) > -GRACE_MS;
}

static void clear_progress(void)
{
    if (console_takes_escapes(stderr))
        fputs("\r\033[K", stderr);
}

static void show_progress(struct exploration *exploration)
{
    bool is_live = console_takes_escapes(stderr);
    double now = clock_now_ms();
    if (!is_live && now - exploration->logged_ms < LOG_EVERY_MS)
        return;
    exploration->logged_ms = now;
    clear_progress();
    fprintf(stderr, "%.0f s: %" PRIu64 " scenarios, %" PRIu64 " found%s",
            (now - exploration->started_ms) / 1000, exploration->search.scenarios,
            exploration->findings, is_live ? "" : "\n");
}

static bool run_trials(void *context, struct trial *trials, size_t count, struct error *error)
{
    struct exploration *exploration = context;
    show_progress(exploration);
    return targets_run(&exploration->targets, trials, count, error);
}

// A title says what a correct runtime does.
static void append_title(struct text *text, const struct reported_finding *shown)
{
    const struct trial_failure *failure = &shown->finding->failure;
    const struct explore_data *data = shown->trial->input.data;
    const struct node *general = node_get(data->titles, failure->name);
    if (failure->assertion || shown->trial->generated.title) {
        text_append(text,
                    failure->assertion ? failure->assertion->title : shown->trial->generated.title);
        return;
    }
    if (general)
        text_append(text, general->text);
    else
        text_format(text, "The runtime must give this: %s", failure->expected);
    const char *separator = ", with ";
    for (size_t i = FIRST_CIRCUMSTANCE; i < MOST_FEATURES; i++) {
        if (!shown->finding->used.has[i])
            continue;
        text_format(text, "%s%s", separator, data->features[i].name);
        separator = " and ";
    }
}

static void append_details(struct text *text, const char *margin,
                           const struct exploration *exploration,
                           const struct reported_finding *shown)
{
    const struct trial_failure *failure = &shown->finding->failure;
    const struct plan *plan = &exploration->targets.plan;
    for (size_t i = 0; i < plan->target_count; i++) {
        const struct target *target = &plan->targets[i].target;
        bool fails = i == failure->target;
        text_format_safely(text, "%s%s%s (%s %s)", margin,
                           fails ? "fails on:  " : "not on:    ", target->name, target->runtime,
                           target->version);
        if (fails)
            text_format(text, ", in %zu of %zu runs", shown->counts.failures, shown->counts.runs);
        text_append_char(text, '\n');
    }
    size_t condition = shown->trial->input.condition;
    if (condition > 0)
        text_format_safely(text, "%sonly with: --condition %s\n", margin,
                           exploration->targets.data.conditions[condition].name);
    text_format_safely(text, "%sexpected:  %s\n", margin, failure->expected);
    text_format_safely(text, "%sactual:    %s\n", margin, failure->actual);
}

// The finding must run on any machine, so it gets its own copy of each C# file.
static bool append_body(struct text *file, const struct trial *trial, const char *path,
                        struct error *error)
{
    struct generated generated = {0};
    struct model_input input = trial->input;
    const char *folder = arena_format(&generated.arena, "%s.code", path);
    if (!folder)
        return FAIL_MEMORY(error);
    input.code_folder = strrchr(folder, '/') + 1;
    bool is_done = model_generate(&generated, &input, error);
    for (size_t i = 0; is_done && i < generated.code_files.count; i++) {
        const char *original = generated.code_files.items[i];
        const char *copy = workload_code_copy(original, folder, &generated.arena);
        struct text source = {0};
        is_done = copy ? file_read(original, SIZE_MAX, &source, error) : FAIL_MEMORY(error);
        is_done = is_done && file_write_atomically(copy, source.bytes, source.length, error);
        text_free(&source);
    }
    text_append(file, text_string(&generated.body));
    generated_free(&generated);
    return is_done;
}

static bool write_finding(const struct exploration *exploration,
                          const struct reported_finding *shown, const char *title, const char *path,
                          struct error *error)
{
    struct text file = {0};
    text_format(&file, "# epconform explore --seed %" PRIu64 ", scenario %" PRIu64 "%s\n",
                exploration->options->seed, shown->trial->index + 1,
                shown->is_smallest ? ", shrunk" : ", not shrunk to the end");
    append_details(&file, "# ", exploration, shown);
    for (const char *line = shown->finding->failure.output; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        text_format_safely(&file, "#   %.*s\n", length, line);
        line += length;
    }
    text_append(&file, "format: 2\ntitle: ");
    text_append_quoted(&file, title, strlen(title));
    text_append_char(&file, '\n');
    targets_append_requirements(&exploration->targets, &shown->trial->generated, &file);
    bool written = append_body(&file, shown->trial, path, error);
    if (written && file.failed)
        written = FAIL_MEMORY(error);
    written = written && file_write_atomically(path, file.bytes, file.length, error);
    text_free(&file);
    return written;
}

// A file of an earlier search may be somebody's only copy, so it is never replaced.
static void append_free_path(struct text *path, const char *folder, const char *name,
                             const char *exit_info)
{
    const char *slash = text_ends_with(folder, "/") ? "" : "/";
    text_format(path, "%s%s%s%s", folder, slash, name, exit_info);
    for (unsigned number = 2; file_exists(text_string(path)); number++) {
        text_truncate(path, 0);
        text_format(path, "%s%s%s-%u%s", folder, slash, name, number, exit_info);
    }
}

static bool is_known(void *context, const char *finding, const struct trial *trial)
{
    const struct exploration *exploration = context;
    return targets_know_finding(&exploration->targets, finding, trial);
}

static bool report(void *context, const struct reported_finding *shown, struct error *error)
{
    struct exploration *exploration = context;
    struct text path = {0}, title = {0}, notice = {0};
    append_title(&title, shown);
    append_free_path(&path, exploration->options->run.out_folder, shown->finding->name,
                     shown->is_confirmed ? ".yaml" : ".unconfirmed");
    bool written =
        path.failed || title.failed
            ? FAIL_MEMORY(error)
            : write_finding(exploration, shown, text_string(&title), text_string(&path), error);
    if (written && shown->is_confirmed) {
        exploration->findings++;
        text_format_safely(&notice, "FOUND %s\n", text_string(&path));
        text_format_safely(&notice, "  title:     %s\n", text_string(&title));
        append_details(&notice, "  ", exploration, shown);
        clear_progress();
        puts(text_string(&notice));
        fflush(stdout);
    }
    text_free(&path);
    text_free(&title);
    text_free(&notice);
    return written;
}

static void print_totals(const struct exploration *exploration)
{
    const struct search *search = &exploration->search;
    const struct explore_targets *targets = &exploration->targets;
    double seconds = (clock_now_ms() - exploration->started_ms) / 1000;
    clear_progress();
    printf("%" PRIu64 " finding%s in %" PRIu64 " scenarios from seed %" PRIu64
           " (%.0f s, %.0f runs a second).\n",
           exploration->findings, exploration->findings == 1 ? "" : "s", search->scenarios,
           exploration->options->seed, seconds, (double)targets->runs / seconds);
    if (search->known > 0)
        printf("%" PRIu64 " more had a known failure.\n", search->known);
    if (search->unfinished > 0)
        printf("%" PRIu64 " failed, but the search ended before that was confirmed; see the files "
               "that end in .unconfirmed.\n",
               search->unfinished);
    if (search->unconfirmed > 0)
        printf("%" PRIu64
               " failed too seldom to be sure of; see the files that end in .unconfirmed.\n",
               search->unconfirmed);
    if (targets->runs_without_verdict > 0) {
        printf("%" PRIu64 " runs had no verdict. The last: ", targets->runs_without_verdict);
        text_print_safely(stdout, targets->last_error_cause.message);
        putchar('\n');
    }
    exercised_print(&search->exercised, targets);
}

static bool run_search(struct exploration *exploration, struct error *error)
{
    const struct explore_options *options = exploration->options;
    struct explore_targets *targets = &exploration->targets;
    const char *folder = options->run.out_folder;
    if (!targets_open(targets, &options->run, &options->selection, error))
        return false;
    if (!file_make_folders(folder, error))
        return false;
    if (!fs_is_writable(folder))
        return FAIL_ERRNO(error, "cannot write to %s", folder);
    exploration->started_ms = exploration->logged_ms = clock_now_ms();
    exploration->search =
        (struct search){.runner = {run_trials, has_time, exploration, targets->width,
                                   targets->plan.target_count > 1},
                        .data = &targets->data,
                        .allowed = targets->allowed,
                        .seed = options->seed,
                        .most_scenarios = options->most_scenarios,
                        .wants_more = wants_more,
                        .is_known = is_known,
                        .report = report};
    bool went_well = search_run(&exploration->search, error);
    print_totals(exploration);
    return went_well;
}

bool explore(const struct explore_options *options, struct explore_summary *summary,
             struct error *error)
{
    struct exploration exploration = {.options = options};
    interrupt_catch();
    bool went_well = run_search(&exploration, error);
    summary->findings = exploration.findings;
    summary->has_verdict = !interrupt_happened() &&
                           exploration.targets.runs_without_verdict * 2 < exploration.targets.runs;
    free(exploration.search.findings.items);
    targets_close(&exploration.targets);
    return went_well;
}
