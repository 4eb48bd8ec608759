#include "run/service.h"

#include "check/judge.h"
#include "drive/drive.h"
#include "drive/limits.h"
#include "platform/interrupt.h"
#include "result/result_json.h"
#include "run/artifacts.h"
#include "run/observe.h"
#include "run/plan.h"
#include "run/request.h"
#include "run/worker.h"
#include "target/overrides.h"

#include <stdlib.h>
#include <string.h>

#define BRIEF_DEADLINE_SHARE 0.15

// Every target is kept for later requests, and so is the last scenario: its cases come together.
struct service {
    struct definitions definitions;
    ARRAY_OF(struct target *) targets;
    struct target conditioned; // for the request in hand
    struct arena arena;
    struct scenario scenario;
    struct arena scenario_arena;
};

static struct target *find_plain_target(struct service *service, const struct request *request,
                                        struct error *error)
{
    for (size_t i = 0; i < service->targets.count; i++) {
        if (strcmp(service->targets.items[i]->name, request->target) == 0)
            return service->targets.items[i];
    }
    struct target *target = arena_allocate(&service->arena, 1, sizeof *target);
    const char *name = arena_format(&service->arena, "%s", request->target);
    if (!target || !name || !ARRAY_RESERVE(&service->targets, service->targets.count + 1)) {
        error_set(error, "out of memory");
        return NULL;
    }
    if (plan_load_target(target, &service->definitions, name, &request->build, request->settings,
                         error))
        return service->targets.items[service->targets.count++] = target;
    target_free(target);
    return NULL;
}

static struct target *find_target(struct service *service, const struct request *request,
                                  struct error *error)
{
    struct target *plain = find_plain_target(service, request, error);
    if (!plain || !request->overrides)
        return plain;
    if (!overrides_apply(&service->conditioned, plain, request->overrides, error))
        return NULL;
    if (!request->hello)
        overrides_ask_for_proof(&service->conditioned);
    return &service->conditioned;
}

// A setting of the scenario's can undo a condition in ways that its variables do not show.
static void check_proof(const struct target *target, const struct recording *recording,
                        struct result *result)
{
    struct error cause;
    if (!target->overrides ||
        overrides_check_proof(target->overrides, &recording->variables, "hello.", false, &cause))
        return;
    error_set(&cause, "the scenario's settings undo the condition: %s", cause.message);
    result_free(result);
    *result = (struct result){0};
    result_unsupported(result, cause.message);
}

static bool load_scenario(struct service *service, const struct request *request,
                          struct error *error)
{
    const struct node *last = service->scenario.document;
    if (last && strcmp(last->source->path, request->path) == 0 &&
        strcmp(last->source->content, request->text) == 0)
        return true;
    struct arena *arena = &service->scenario_arena;
    arena_free(arena);
    service->scenario = (struct scenario){0};
    const char *id = arena_format(arena, "%s", request->scenario);
    if (!id)
        return FAIL_MEMORY(error);
    const struct node *document =
        node_parse(request->path, request->text, strlen(request->text), arena, error);
    struct loader loader = {&service->definitions, arena, check_kinds};
    if (document && scenario_parse(&loader, id, document, &service->scenario, error))
        return true;
    service->scenario = (struct scenario){0};
    return false;
}

static const struct scenario_case *find_case(struct service *service, const struct request *request,
                                             struct error *error)
{
    if (!load_scenario(service, request, error))
        return NULL;
    for (size_t i = 0; i < service->scenario.case_count; i++) {
        if (!request->case_name || strcmp(service->scenario.cases[i].name, request->case_name) == 0)
            return &service->scenario.cases[i];
    }
    error_set(error, "%s has no case '%s'", request->scenario, request->case_name);
    return NULL;
}

static bool split_lines(const char *lines, struct arena *arena, struct names *names)
{
    char *copy = arena_copy(arena, lines, strlen(lines));
    *names = (struct names){arena_allocate(arena, strlen(lines), sizeof *names->items), 0};
    for (char *end; copy && names->items && (end = strchr(copy, '\n')); copy = end + 1) {
        *end = '\0';
        names->items[names->count++] = copy;
    }
    return copy && names->items;
}

static void attempt(const struct definitions *definitions, const struct target *target,
                    const struct scenario_case *test_case, const struct request *request,
                    struct result *result)
{
    struct judge_options options = {.definitions = definitions,
                                    .capabilities = &target->capabilities,
                                    .is_slow_machine = target->deadline_factor > 1,
                                    .goldens = {target->family, target->version,
                                                request->golden_drafts, request->golden_origin,
                                                request->variant_reason, request->variant_versions},
                                    .proves = request->proves};
    struct recording recording;
    struct target timed = *target;
    timed.deadline_factor *= request->is_brief ? BRIEF_DEADLINE_SHARE : 1;
    timed.skips_stacks = request->is_brief;
    drive_case(definitions, &timed, test_case, &recording);
    judge_recording(&recording, &options, result);
    limits_reclassify_result(&recording, result);
    check_proof(target, &recording, result);
    if (request->observes && !interrupt_happened())
        observe_recording(&recording, &definitions->catalogue, target, request->hello, result);
    if (recording.was_launched && request->artifacts_folder && !interrupt_happened() &&
        (request->keeps_all || result->outcome != OUTCOME_PASS))
        artifacts_store(request->private_root, request->artifacts_folder, &recording, result);
    recording_free(&recording);
}

static void run_case(struct service *service, const struct request *request, struct text *reply)
{
    struct error error;
    struct result result = {0};
    struct target *target = find_target(service, request, &error);
    const struct scenario_case *test_case = target ? find_case(service, request, &error) : NULL;
    if (test_case && (target->runtime || target_identify(target, request->hello, &error))) {
        struct target used = *target;
        if (!request->capabilities ||
            result_check_memory(
                &result, split_lines(request->capabilities, &result.arena, &used.capabilities)))
            attempt(&service->definitions, &used, test_case, request, &result);
    } else {
        result_error(&result, ERROR_CAUSE_SETUP, error.message);
    }
    result_append_json(reply, &result);
    result_free(&result);
}

static void read_hello(struct service *service, const struct request *request, struct text *reply)
{
    struct error error;
    struct record hello = {0};
    record_set(&hello, "runtime", "unknown");
    record_set(&hello, "version", "unknown");
    const struct target *target = find_target(service, request, &error);
    bool has_hello = target && drive_hello(&service->definitions, target, &hello, &error);
    request_append_hello(reply, &hello, has_hello ? NULL : error.message);
    record_free(&hello);
}

static void handle(void *context, const char *bytes, struct text *reply)
{
    struct service *service = context;
    struct request request;
    struct record hello = {0};
    struct record settings = {0};
    struct record overrides = {0};
    request_parse(&request, &hello, &settings, &overrides, bytes);
    if (hello.failed || settings.failed || overrides.failed)
        reply->failed = true;
    else
        (request.hello ? run_case : read_hello)(service, &request, reply);
    target_free(&service->conditioned);
    service->conditioned = (struct target){0};
    record_free(&overrides);
    record_free(&settings);
    record_free(&hello);
}

bool service_serve(struct error *error)
{
    struct service service = {0};
    bool served = definitions_load_without_rules(&service.definitions, error) &&
                  worker_serve(handle, &service, error);
    for (size_t i = 0; i < service.targets.count; i++)
        target_free(service.targets.items[i]);
    free(service.targets.items);
    arena_free(&service.arena);
    arena_free(&service.scenario_arena);
    definitions_free(&service.definitions);
    return served;
}
