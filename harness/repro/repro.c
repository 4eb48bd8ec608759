// Chooses the failures to export, tries them on other builds, and hands them to the generator.
#include "repro/repro.h"

#include "platform/interrupt.h"
#include "platform/wildcard.h"
#include "repro/describe.h"
#include "repro/generator.h"
#include "repro/history.h"
#include "result/document_json.h"
#include "run/expected.h"
#include "target/findings.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define AGENT_FILE "epconform-agent.dll"

// A case that has something to export.
struct candidate {
    const struct job *job;
    const struct row *row;
    // With --all, each known cause of a case is a candidate, and all else is one more, with NULL.
    const char *cause;
    json_t *description;
    struct history history;
    const char *folder; // as it is shown
};

struct exporter {
    const struct repro_options *options;
    const struct plan *plan;
    const struct document *document;
    const struct node *findings; // runtimes/findings.yaml
    ARRAY_OF(struct candidate) candidates;
    struct arena arena;
};

bool repro_check_folder(const char *path, struct error *error)
{
    if (fs_link_status(path).kind == FS_MISSING)
        return true;
    struct fs_listing *listing = fs_listing_open(path);
    bool is_empty = listing && !fs_listing_next(listing);
    fs_listing_close(listing);
    return is_empty ||
           FAIL(error, "%s is there already, and is not an empty folder; give --out a new one",
                path);
}

static bool is_case_of(const struct job *job, const char *scenario, const char *name)
{
    return strcmp(job->scenario->id, scenario) == 0 && strcmp(job->test_case->name, name) == 0;
}

static bool is_job(const struct job *job, const char *scenario, const char *name,
                   const char *condition)
{
    return is_case_of(job, scenario, name) &&
           strcmp(job->condition ? job->condition : "", condition ? condition : "") == 0;
}

static const struct known_failure *find_known(const known_failures *entries, const struct job *job,
                                              const struct failure *failure)
{
    const struct target *target = &job->target->target;
    ARRAY_FOR_EACH(const struct known_failure, entry, entries) {
        if (failure->known && strcmp(entry->reason, failure->known) == 0 &&
            expected_entry_applies(entry, target, job->scenario->id, job->test_case->name))
            return entry;
    }
    return NULL;
}

// The first runtime of the file is CoreCLR.
static const struct node *published_builds(const struct node *findings)
{
    const struct node *runtimes = node_get(findings, "runtimes");
    return node_item_count(runtimes) > 0 ? node_get(node_item(runtimes, 0), "builds") : NULL;
}

static void add_failure(const struct exporter *exporter, struct candidate *candidate, size_t index,
                        json_t *stored, json_t **failures)
{
    const struct failure *failure = &candidate->row->result.failures.items[index];
    const struct target *target = &candidate->job->target->target;
    const struct known_failure *entry = find_known(&exporter->plan->known, candidate->job, failure);
    entry = entry ? entry : find_known(&target->known, candidate->job, failure);
    struct history history = history_of(entry ? entry->versions : NULL, target->version,
                                        published_builds(exporter->findings));
    if (json_array_size(*failures) == 0)
        candidate->history = history;
    json_t *described = json_incref(json_array_get(json_object_get(stored, "failures"), index));
    if (entry && entry->finding)
        fields_put(&described, "finding",
                   repro_describe_node(
                       node_get(node_get(exporter->findings, "findings"), entry->finding)));
    fields_put_text(&described, "fixed-in", history.fixed_in);
    if (names_contain(&candidate->row->intermittent, failure->check))
        fields_put(&described, "is-intermittent", json_true());
    fields_append(failures, described);
}

static bool is_same_cause(const struct failure *failure, const char *cause)
{
    return failure->known && cause ? strcmp(failure->known, cause) == 0 : failure->known == cause;
}

// Unexpected failures come first, then the known failures, and then the changes in behaviour.
static json_t *list_failures(const struct exporter *exporter, struct candidate *candidate)
{
    const struct result *result = &candidate->row->result;
    const char *wanted = exporter->options->check;
    json_t *stored = row_to_json(candidate->row), *failures = json_array();
    for (int is_known = 0; is_known <= 1 && !exporter->options->wants_changes; is_known++) {
        for (size_t i = 0; i < result->failures.count; i++) {
            const struct failure *failure = &result->failures.items[i];
            if ((failure->known != NULL) == is_known &&
                (!exporter->options->wants_all || is_same_cause(failure, candidate->cause)) &&
                (!wanted || wildcard_matches(wanted, failure->check)))
                add_failure(exporter, candidate, i, stored, &failures);
        }
    }
    json_decref(stored);
    for (size_t i = 0;
         !wanted && !candidate->cause && i < json_array_size(exporter->options->changes); i++) {
        json_t *change = json_array_get(exporter->options->changes, i);
        if (is_case_of(candidate->job, json_string_value(json_object_get(change, "scenario")),
                       json_string_value(json_object_get(change, "case"))))
            fields_append(&failures, json_pack("{sO}", "change", change));
    }
    return failures;
}

static bool choose_folder(struct exporter *exporter, struct candidate *candidate)
{
    const struct job *job = candidate->job;
    char caller[PATH_MAX];
    struct text path = {0};
    text_append(&path, exporter->options->out);
    if (exporter->options->wants_all) {
        size_t name_at = path.length + 1;
        text_format(&path, "/%03zu-%s", exporter->candidates.count + 1, job->scenario->id);
        if (job->scenario->case_count > 1)
            text_format(&path, "-%s", job->test_case->name);
        // A scenario's id and a case's name may hold any character.
        for (size_t i = name_at; i < path.length; i++) {
            if (!isalnum((unsigned char)path.bytes[i]) && !strchr("-.+", path.bytes[i]))
                path.bytes[i] = '_';
        }
    }
    candidate->folder = path.failed ? NULL : arena_copy(&exporter->arena, path.bytes, path.length);
    text_free(&path);
    if (!candidate->folder || !fs_current_folder(caller))
        return false;
    fields_put(&candidate->description, "out",
               fs_is_absolute(candidate->folder)
                   ? json_string(candidate->folder)
                   : json_sprintf("%s/%s", caller, candidate->folder));
    return true;
}

static bool add_candidate(struct exporter *exporter, const struct row *row, const char *cause,
                          struct error *error)
{
    const struct job *job = &exporter->plan->jobs.items[row->job];
    struct candidate candidate = {.job = job, .row = row, .cause = cause};
    json_t *failures = list_failures(exporter, &candidate);
    if (json_array_size(failures) == 0) {
        json_decref(failures);
        return failures || FAIL_MEMORY(error);
    }
    candidate.description = repro_describe_case(exporter->plan, job, candidate.row);
    fields_put(&candidate.description, "failures", failures);
    fields_put(&candidate.description, "others", json_array());
    if (choose_folder(exporter, &candidate) && candidate.description &&
        ARRAY_PUSH(&exporter->candidates, candidate))
        return true;
    json_decref(candidate.description);
    return FAIL_MEMORY(error);
}

static bool add_candidates(struct exporter *exporter, const struct row *row, struct error *error)
{
    bool is_added = add_candidate(exporter, row, NULL, error);
    const struct failure *failures = row->result.failures.items;
    for (size_t i = 0; exporter->options->wants_all && i < row->result.failures.count; i++) {
        size_t first = 0;
        while (!is_same_cause(&failures[first], failures[i].known))
            first++;
        if (is_added && failures[i].known && first == i)
            is_added = add_candidate(exporter, row, failures[i].known, error);
    }
    return is_added;
}

// A build that the user gave has no name here, and is the older one.
static const char *role_of(const struct history *history, const char *name)
{
    if (!name || strcmp(history->older, name) == 0)
        return "older";
    if (strcmp(history->first, name) == 0)
        return "first";
    return strcmp(history->newer, name) == 0 ? "newer" : NULL;
}

// Tells each candidate how its case went on the first target of that run.
static void add_other_build(struct exporter *exporter, const struct plan *plan,
                            const struct document *document, const char *name)
{
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        const struct job *job = &plan->jobs.items[row->job];
        ARRAY_FOR_EACH(struct candidate, candidate, &exporter->candidates) {
            if (plan_plain(job->target) != plan->targets ||
                !is_job(candidate->job, job->scenario->id, job->test_case->name, job->condition))
                continue;
            if (!role_of(&candidate->history, name))
                continue;
            json_t *other = repro_describe_target(job->target, row);
            fields_put_text(&other, "role", role_of(&candidate->history, name));
            json_array_append_new(json_object_get(candidate->description, "others"), other);
        }
    }
}

static bool needs_build(void *context, const char *scenario, const char *case_name,
                        const char *condition, const char *target)
{
    const struct exporter *exporter = context;
    ARRAY_FOR_EACH(const struct candidate, candidate, &exporter->candidates) {
        if (is_job(candidate->job, scenario, case_name, condition) &&
            role_of(&candidate->history, target))
            return true;
    }
    return false;
}

// It is no error if the build cannot be fetched or run: the report then does not mention it.
static void try_build(struct exporter *exporter, const char *name, struct record *tried)
{
    if (!*name || record_get(tried, name) || interrupt_happened())
        return;
    record_set(tried, name, "");
    struct run_options options = *exporter->options->run;
    options.targets = (string_array){.items = &name, .count = 1};
    options.wants = needs_build;
    options.wants_context = exporter;
    options.hides_notices = true;
    struct plan plan = {0};
    struct document document = {0};
    struct error cause;
    options.skips_narrowing = true;
    bool has_run = run_and_keep_plan(&options, &plan, &document, &cause);
    const struct document_target *lost = has_run ? document_lost_target(&document) : NULL;
    if (has_run && !lost)
        add_other_build(exporter, &plan, &document, name);
    else
        fprintf(stderr, "epconform: %s cannot be run, so the report says nothing of it: %s\n", name,
                lost ? lost->error : cause.message);
    document_free(&document);
    plan_free(&plan);
}

static void find_other_builds(struct exporter *exporter)
{
    if (exporter->options->run->targets.count > 1) {
        add_other_build(exporter, exporter->plan, exporter->document, NULL);
        return;
    }
    struct record tried = {0};
    ARRAY_FOR_EACH(const struct candidate, candidate, &exporter->candidates) {
        try_build(exporter, candidate->history.older, &tried);
        try_build(exporter, candidate->history.first, &tried);
        try_build(exporter, candidate->history.newer, &tried);
    }
    record_free(&tried);
}

static bool check_target(const struct candidate *candidate, struct error *error)
{
    const struct document_target *target = candidate->row->target;
    for (size_t i = 0; i < target->command.count; i++) {
        if (text_ends_with(target->command.items[i], AGENT_FILE))
            return true;
    }
    return FAIL(error,
                "%s does not run a .NET program from a .dll, so no project can be tried on it. "
                "If CoreCLR fails too, export from a target such as dotnet@10",
                target->name);
}

static void print_answer(const struct candidate *candidate, const json_t *answer,
                         struct repro_tally *tally)
{
    bool is_written = json_is_true(json_object_get(answer, "written"));
    const char *message = json_string_value(json_object_get(answer, "message"));
    const struct job *job = candidate->job;
    struct text out = {0};
    text_format(&out, "%s %s", is_written ? "EXPORTED" : "NOT EXPORTED", job->scenario->id);
    if (job->scenario->case_count > 1)
        text_format(&out, " [%s]", job->test_case->name);
    if (is_written)
        text_format(&out, " to %s", candidate->folder);
    if (candidate->cause)
        text_format(&out, "\n    cause:    %s", candidate->cause);
    text_format(&out, "\n%s\n", message ? message : "");
    text_print_safely(stdout, text_string(&out));
    text_free(&out);
    ++*(is_written ? &tally->written : &tally->refused);
}

static bool generate(struct exporter *exporter, struct repro_tally *tally, struct error *error)
{
    json_t *cases = json_array();
    ARRAY_FOR_EACH(const struct candidate, candidate, &exporter->candidates) {
        if (!check_target(candidate, error)) {
            json_decref(cases);
            return false;
        }
        fields_append(&cases, json_incref(candidate->description));
    }
    find_other_builds(exporter);
    json_t *request = json_pack("{so so sb sb}", "catalogue",
                                repro_describe_catalogue(&exporter->plan->definitions.catalogue),
                                "cases", cases, "skips-build", exporter->options->skips_build,
                                "wants-all", exporter->options->wants_all);
    fields_put(&request, "invariants",
               repro_describe_invariants(&exporter->plan->definitions.invariants));
    if (!request)
        return FAIL_MEMORY(error);
    json_t *answers = generator_run(&exporter->plan->definitions.home, request, error);
    for (size_t i = 0; i < json_array_size(answers) && i < exporter->candidates.count; i++)
        print_answer(&exporter->candidates.items[i], json_array_get(answers, i), tally);
    bool has_answered = answers != NULL;
    json_decref(answers);
    json_decref(request);
    return has_answered;
}

bool repro_export(const struct repro_options *options, const struct plan *plan,
                  const struct document *document, struct repro_tally *tally, struct error *error)
{
    struct exporter exporter = {.options = options, .plan = plan, .document = document};
    const struct planned_target *bad = &plan->targets[options->run->targets.count - 1];
    exporter.findings = findings_load(&plan->definitions, &exporter.arena, error);
    bool is_done = exporter.findings != NULL;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (is_done && plan_plain(plan->jobs.items[row->job].target) == bad)
            is_done = add_candidates(&exporter, row, error);
    }
    if (is_done && exporter.candidates.count > 0)
        is_done = generate(&exporter, tally, error);
    ARRAY_FOR_EACH(struct candidate, candidate, &exporter.candidates)
        json_decref(candidate->description);
    free(exporter.candidates.items);
    arena_free(&exporter.arena);
    return is_done;
}
