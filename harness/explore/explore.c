#include "explore/explore.h"

#include "base/file.h"
#include "explore/search.h"
#include "explore/subjects.h"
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
    struct subjects subjects;
    struct search search;
    double started_ms, logged_ms;
    uint64_t findings, known;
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
            (now - exploration->started_ms) / 1000, exploration->search.programs,
            exploration->findings, is_live ? "" : "\n");
}

static bool run_trials(void *context, struct trial *trials, size_t count, struct error *error)
{
    struct exploration *exploration = context;
    show_progress(exploration);
    return subjects_run(&exploration->subjects, trials, count, error);
}

static void append_claim(struct text *text, const struct symptom *symptom)
{
    if (symptom->topic)
        text_append(text, symptom->topic->claim);
    else if (symptom->ends_case)
        text_append(text, "The process gets through these steps");
    else
        text_format(text, "These steps pass the check %s", symptom->name);
}

// Each line begins with `margin`, and what came from a target cannot begin another.
static void append_line(struct text *text, const char *margin, const char *label, const char *value)
{
    text_format(text, "%s%s", margin, label);
    text_append_printable(text, value, strlen(value));
    text_append_char(text, '\n');
}

static void append_account(struct text *text, const char *margin,
                           const struct exploration *exploration, const struct shown_finding *shown)
{
    const struct symptom *symptom = &shown->finding->symptom;
    const struct plan *plan = &exploration->subjects.plan;
    for (size_t i = 0; i < plan->target_count; i++) {
        const struct target *target = &plan->targets[i].target;
        char build[400], line[500];
        snprintf(build, sizeof build, "%s (%s %s)", target->name, target->runtime, target->version);
        snprintf(line, sizeof line, "%s, in %zu of %zu runs", build, shown->tally.failures,
                 shown->tally.runs);
        append_line(text, margin, i == symptom->target ? "fails on:  " : "not on:    ",
                    i == symptom->target ? line : build);
    }
    append_line(text, margin, "expected:  ", symptom->expected);
    append_line(text, margin, "actual:    ", symptom->actual);
}

static bool write_finding(const struct exploration *exploration, const struct shown_finding *shown,
                          const char *path, struct error *error)
{
    struct text file = {0};
    text_format(&file, "# epconform explore --seed %" PRIu64 ", scenario %" PRIu64 "%s\n",
                exploration->options->seed, shown->trial->index + 1,
                shown->is_smallest ? ", shrunk" : ", not shrunk to the end");
    append_account(&file, "# ", exploration, shown);
    text_append(&file, "format: 1\ntitle: ");
    append_claim(&file, &shown->finding->symptom);
    text_append_char(&file, '\n');
    subjects_append_requirements(&exploration->subjects, &shown->trial->script.used, &file);
    text_append(&file, text_string(&shown->trial->script.body));
    bool written = (!file.failed || FAIL_MEMORY(error)) &&
                   file_write_atomically(path, file.bytes, file.length, error);
    text_free(&file);
    return written;
}

// A file of an earlier search may be somebody's only copy, so it is never replaced.
static void append_free_path(struct text *path, const char *folder, const char *name,
                             const char *ending)
{
    const char *slash = text_ends_with(folder, "/") ? "" : "/";
    text_format(path, "%s%s%s%s", folder, slash, name, ending);
    for (unsigned number = 2; file_exists(text_string(path)); number++) {
        text_truncate(path, 0);
        text_format(path, "%s%s%s-%u%s", folder, slash, name, number, ending);
    }
}

static bool report(void *context, const struct shown_finding *shown, struct error *error)
{
    struct exploration *exploration = context;
    if (subjects_know_finding(&exploration->subjects, shown->finding->name)) {
        exploration->known++;
        return true;
    }
    bool is_confirmed = shown->is_confirmed;
    struct text path = {0}, notice = {0};
    append_free_path(&path, exploration->options->run.out_folder, shown->finding->name,
                     is_confirmed ? ".yaml" : ".unconfirmed");
    bool written = (!path.failed || FAIL_MEMORY(error)) &&
                   write_finding(exploration, shown, text_string(&path), error);
    if (written && is_confirmed) {
        exploration->findings++;
        append_line(&notice, "", "FOUND ", text_string(&path));
        text_append(&notice, "  claim:     ");
        append_claim(&notice, &shown->finding->symptom);
        text_append_char(&notice, '\n');
        append_account(&notice, "  ", exploration, shown);
        clear_progress();
        puts(text_string(&notice));
        fflush(stdout);
    }
    text_free(&path);
    text_free(&notice);
    return written;
}

static void print_totals(const struct exploration *exploration)
{
    const struct search *search = &exploration->search;
    const struct subjects *subjects = &exploration->subjects;
    double seconds = (clock_now_ms() - exploration->started_ms) / 1000;
    clear_progress();
    printf("%" PRIu64 " finding%s in %" PRIu64 " scenarios from seed %" PRIu64
           " (%.0f s, %.0f runs a second).\n",
           exploration->findings, exploration->findings == 1 ? "" : "s", search->programs,
           exploration->options->seed, seconds, (double)subjects->runs / seconds);
    if (exploration->known > 0)
        printf("%" PRIu64 " more had a known failure.\n", exploration->known);
    if (search->unconfirmed > 0)
        printf("%" PRIu64
               " failed too seldom to be sure of; see the files that end in .unconfirmed.\n",
               search->unconfirmed);
    if (subjects->runs_without_verdict > 0) {
        printf("%" PRIu64 " runs had no verdict. The last: ", subjects->runs_without_verdict);
        text_print_safely(stdout, subjects->last_error_cause.message);
        putchar('\n');
    }
}

bool explore(const struct explore_options *options, struct explore_summary *summary,
             struct error *error)
{
    const char *folder = options->run.out_folder;
    struct exploration exploration = {.options = options};
    interrupt_catch();
    bool went_well = subjects_open(&exploration.subjects, &options->run, error) &&
                     file_make_folders(folder, error) &&
                     (fs_is_writable(folder) || FAIL_ERRNO(error, "cannot write to %s", folder));
    if (went_well) {
        exploration.started_ms = exploration.logged_ms = clock_now_ms();
        exploration.search = (struct search){
            .laboratory = {run_trials, has_time, &exploration, exploration.subjects.width,
                           exploration.subjects.plan.target_count > 1},
            .allowed = exploration.subjects.allowed,
            .seed = options->seed,
            .most_programs = options->most_scenarios,
            .wants_more = wants_more,
            .report = report};
        went_well = search_run(&exploration.search, error);
        print_totals(&exploration);
    }
    summary->findings = exploration.findings;
    summary->has_verdict = !interrupt_happened() && exploration.subjects.runs_without_verdict * 2 <
                                                        exploration.subjects.runs;
    free(exploration.search.findings.items);
    subjects_close(&exploration.subjects);
    return went_well;
}
