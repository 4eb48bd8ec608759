// Starts a session on a live runtime, and passes its stream to the semantic check.
#include "live/live_check.h"

#include "base/file.h"
#include "doctor/semantic_check.h"
#include "live/attach.h"
#include "live/launch.h"
#include "live/stream.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "scenario/provider.h"

#include <string.h>

#define RUNTIME_PROVIDER "Microsoft-Windows-DotNETRuntime"
#define MONO_PROFILER_PROVIDER "Microsoft-DotNETRuntimeMonoProfiler"
// No event for each allocation, type or work item, and none that changes how the program runs.
#define DEFAULT_PROVIDER                                                                           \
    RUNTIME_PROVIDER ":gc+loader+jit+exception+contention+appdomainresourcemanagement+"            \
                     "compilation:5"
// gcheapdump and gcheapcollect, which are the same bits in both providers.
#define HEAP_SNAPSHOT_KEYWORDS UINT64_C(0x900000)

struct live_check {
    const struct live_request *live;
    struct ipc_session session;
    struct attachment attachment;
    struct launch launch;
    struct live_stream stream;
    struct record process_info;
    struct arena arena;
};

static bool expect_no_side_effects(const struct ipc_provider *provider, struct error *error)
{
    if (strcmp(provider->name, "*") == 0)
        return FAIL(error, "'*' would turn on the runtime's private providers too; name each one");
    bool walks_heap = strcasecmp(provider->name, RUNTIME_PROVIDER) == 0 ||
                      strcasecmp(provider->name, MONO_PROFILER_PROVIDER) == 0;
    if (walks_heap && (provider->keywords & HEAP_SNAPSHOT_KEYWORDS))
        return FAIL(error,
                    "these keywords would force a GC or a heap snapshot; name the ones that you "
                    "want, without gcheapdump and gcheapcollect");
    return true;
}

static bool plan_session(struct live_check *check, const struct catalogue *catalogue,
                         struct error *error)
{
    const struct names *named = &check->live->providers;
    struct ipc_provider *providers =
        arena_allocate(&check->arena, named->count + 1, sizeof *providers);
    if (!providers)
        return FAIL_MEMORY(error);
    check->session = (struct ipc_session){.version = 2,
                                          .buffer_mb = check->live->buffer_mb,
                                          .rundown_keywords = IPC_DEFAULT_RUNDOWN,
                                          .stacks = true,
                                          .providers = providers,
                                          .provider_count = named->count};
    bool names_runtime = false;
    for (size_t i = 0; i < named->count; i++) {
        if (!provider_parse(catalogue, named->items[i], &check->arena, &providers[i], error) ||
            !expect_no_side_effects(&providers[i], error))
            return FAIL_WRAP(error, "--provider %s", named->items[i]);
        names_runtime |= strcasecmp(providers[i].name, RUNTIME_PROVIDER) == 0;
    }
    return names_runtime || provider_parse(catalogue, DEFAULT_PROVIDER, &check->arena,
                                           &providers[check->session.provider_count++], error);
}

static bool attach_or_launch(struct live_check *check, bool redirects_stdout, struct error *error)
{
    if (check->live->process) {
        check->stream.peer = &check->attachment.peer;
        return attachment_open(&check->attachment, check->live->process, error);
    }
    check->stream.peer = &check->launch.peer;
    const struct names *words = &check->live->command;
    const char **command = arena_allocate(&check->arena, words->count + 1, sizeof *command);
    if (!command)
        return FAIL_MEMORY(error);
    memcpy(command, words->items, words->count * sizeof *command);
    return launch_open(&check->launch, command, redirects_stdout, error);
}

// ProcessInfo2 came with .NET 6. An older runtime refuses it, and its trace says what it is.
static bool identify(struct live_check *check, struct semantic_runtime *runtime,
                     struct error *error)
{
    struct record *reply = &check->process_info;
    if (!peer_ask(check->stream.peer, IPC_PROCESS_INFO_2, NULL, reply, error) &&
        !record_get(reply, "status"))
        return FAIL_WRAP(error, "process %ld", check->stream.peer->id);
    error->message[0] = '\0';
    const char *version = record_get(reply, "runtime-version");
    if (version && *version)
        runtime->version = arena_copy(&check->arena, version, strcspn(version, "+-"));
    runtime->os = record_get(reply, "os");
    runtime->arch = record_get(reply, "arch");
    return true;
}

static bool start(struct live_check *check, const struct trace_request *request,
                  struct semantic_runtime *runtime, struct error *error)
{
    const struct live_request *live = check->live;
    if (!plan_session(check, &request->catalogue, error))
        return false;
    if (live->save && (check->stream.save_file = io_open(live->save, IO_CREATE_NEW)) < 0)
        return FAIL_ERRNO(error, "cannot create %s", live->save);
    if (!attach_or_launch(check, request->as_json, error) || !identify(check, runtime, error) ||
        !live_stream_start(&check->stream, &check->session, error))
        return false;
    check->stream.stop_ms = clock_now_ms() + live->seconds * 1000;
    return live->process || launch_resume(&check->launch, error);
}

// The report waits for the command, so that it follows all of its output and has its status.
static ssize_t read_stream(void *context, void *buffer, size_t size)
{
    struct live_check *check = context;
    ssize_t got = live_stream_read(&check->stream, buffer, size);
    if (got == 0 && !check->live->process)
        launch_finish(&check->launch, check->stream.stop_ms);
    return got;
}

static bool has_events(const struct nettrace_summary *summary, const char *provider)
{
    for (size_t i = 0; i < summary->types.count; i++) {
        if (strcasecmp(summary->types.items[i]->provider, provider) == 0)
            return true;
    }
    return false;
}

static bool has_command_failed(const struct live_check *check)
{
    const struct launch *launch = &check->launch;
    return launch->has_ended && !launch->was_asked_to_end && launch->exit_info.status != 0;
}

static bool add_notes(void *context, const struct nettrace_summary *summary, struct record *notes)
{
    const struct live_check *check = context;
    record_format(notes, "process", "%ld", check->stream.peer->id);
    if (check->launch.has_ended)
        record_set(notes, "exit", check->launch.exit_info.name);
    struct text silent = {0};
    for (size_t i = 0; i < check->live->providers.count; i++) {
        const char *name = check->session.providers[i].name;
        if (!has_events(summary, name))
            text_format(&silent, "%s%s", silent.length > 0 ? ", " : "", name);
    }
    if (silent.length > 0)
        record_format(notes, "unchecked", "no event came from %s", text_string(&silent));
    else if (check->live->providers.count == 0)
        record_set(notes, "unchecked", "EventSources, which --provider NAME turns on");
    text_free(&silent);
    return !has_command_failed(check);
}

static enum trace_outcome judge(struct live_check *check, const struct trace_request *request,
                                struct error *error)
{
    struct semantic_options options = {.is_from_start = !check->live->process};
    if (!start(check, request, &options.runtime, error))
        return TRACE_UNUSABLE;
    char name[32];
    snprintf(name, sizeof name, "process %ld", check->stream.peer->id);
    return semantic_check_source((struct nettrace_source){-1, read_stream, check}, name, &options,
                                 &(struct semantic_notes){add_notes, check}, request, error);
}

enum trace_outcome live_check_run(const struct live_request *live,
                                  const struct trace_request *request, bool *lacks_verdict,
                                  struct error *error)
{
    struct live_check check = {live, .stream.save_file = -1};
    interrupt_catch();
    enum trace_outcome outcome = judge(&check, request, error);
    bool has_trace = check.stream.trace != NULL;
    live_stream_close(&check.stream);
    attachment_close(&check.attachment);
    launch_close(&check.launch);
    if (!io_close(check.stream.save_file) && has_trace)
        error_set_errno(&check.stream.failure, "cannot save the trace");
    if (check.stream.save_file >= 0 && !has_trace)
        fs_remove(live->save);
    // Ctrl-C reaches the command too, which may die in the middle of its trace.
    *lacks_verdict = check.stream.failure.message[0] != '\0' ||
                     (!live->process && interrupt_happened() && outcome != TRACE_CLEAN);
    if (check.stream.failure.message[0])
        *error = check.stream.failure;
    else if (has_trace && has_command_failed(&check))
        error_set(error, "%s ended with %s%s", live->command.items[0],
                  check.launch.exit_info.crashed ? "" : "status ", check.launch.exit_info.name);
    record_free(&check.process_info);
    arena_free(&check.arena);
    return outcome;
}
