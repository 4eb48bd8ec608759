#include "run/run.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "check/findings.h"
#include "run/document.h"
#include "run/schedule.h"
#include "run/selection.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static json_t *describe_target(const struct planned_target *planned)
{
    const struct target *target = &planned->target;
    if (planned->error)
        return json_pack("{s:o, s:o}", "name", findings_string(target->name), "error",
                         findings_string(planned->error));
    json_t *capabilities = json_array();
    for (size_t i = 0; i < target->capabilities.count; i++)
        json_array_append_new(capabilities, json_string(target->capabilities.items[i]));
    return json_pack("{s:o, s:s, s:s, s:o}", "name", findings_string(target->name), "runtime",
                     target->runtime, "version", target->version, "capabilities", capabilities);
}

static void append_option(struct text *command, const char *option, const char *value)
{
    text_format(command, " %s%s", option, value[0] == '-' ? "=" : " ");
    text_append_shell_word(command, value);
}

static void append_glob_option(struct text *command, const char *option, const char *name)
{
    struct text glob = {0};
    selection_append_literal(&glob, name);
    append_option(command, option, text_string(&glob));
    command->failed |= glob.failed;
    text_free(&glob);
}

static void append_scenario(struct text *command, const struct plan *plan,
                            const struct scenario *scenario)
{
    const char *path = scenario->document->source->path;
    struct text shipped = {0};
    struct text source = {0};
    text_format(&shipped, "%s/scenarios/%s.yaml", plan->glossary.home.data, scenario->id);
    bool is_folder = selection_append_source(&source, path, scenario->id);
    text_append_shell_word(
        command, strcmp(text_string(&shipped), path) == 0 ? scenario->id : text_string(&source));
    if (is_folder)
        append_glob_option(command, "--only", scenario->id);
    command->failed |= shipped.failed || source.failed;
    text_free(&shipped);
    text_free(&source);
}

static json_t *rerun_command(const struct plan *plan, const struct run_options *options,
                             const struct job *job)
{
    struct text command = {0};
    text_append_shell_word(&command, options->program ? options->program : "epconform");
    text_append(&command, " run ");
    append_scenario(&command, plan, job->scenario);
    if (job->scenario->case_count > 1)
        append_glob_option(&command, "--case", job->variant->name);
    append_option(&command, "--target", job->target->target.name);
    for (size_t i = 0; i < options->known_files.count; i++)
        append_option(&command, "--known-failures", options->known_files.items[i]);
    text_append(&command, options->ignores_known ? " --no-known-failures" : "");
    json_t *string = command.failed ? NULL : findings_string(text_string(&command));
    text_free(&command);
    return string;
}

static bool fill_document(json_t *document, const struct plan *plan,
                          const struct run_options *options)
{
    char digest[20];
    snprintf(digest, sizeof digest, "%016" PRIx64, plan->digest);
    json_t *summary =
        json_pack("{s:I, s:s}", "cases", (json_int_t)plan->whole_count, "digest", digest);
    bool filled = json_object_set_new(document, "plan", summary) == 0;
    if (options->shard_count > 0)
        filled &=
            json_object_set_new(document, "shard",
                                json_pack("{s:I, s:I}", "index", (json_int_t)options->shard_index,
                                          "count", (json_int_t)options->shard_count)) == 0;
    for (size_t i = 0; i < plan->target_count; i++)
        filled &= json_array_append_new(json_object_get(document, "targets"),
                                        describe_target(&plan->targets[i])) == 0;
    bool is_partial = interrupt_happened();
    for (size_t i = 0; filled && i < plan->jobs.count; i++) {
        const struct job *job = &plan->jobs.items[i];
        is_partial |= !job->is_done && !job->target->error;
        if (!job->result)
            continue;
        if (json_array_size(job->attempts) > 1)
            json_object_set(job->result, "attempts", job->attempts);
        filled =
            json_object_set_new(job->result, "rerun", rerun_command(plan, options, job)) == 0 &&
            document_add_result(document, &plan->glossary, job->scenario, job->variant,
                                job->target->target.name, job->result);
    }
    return filled && json_object_set_new(document, "partial", json_boolean(is_partial)) == 0;
}

json_t *run_scenarios(const struct run_options *options, struct error *error)
{
    double started = clock_now_ms();
    struct plan plan = {0};
    json_t *document = document_create();
    interrupt_catch();
    if ((document || FAIL_MEMORY(error)) && plan_make(&plan, options, error) &&
        schedule_jobs(&plan, options, error) &&
        (fill_document(document, &plan, options) || FAIL_MEMORY(error))) {
        json_object_set_new(document, "seconds", json_real(round(clock_now_ms() - started) / 1000));
    } else {
        json_decref(document);
        document = NULL;
    }
    plan_free(&plan);
    return document;
}
