// Starts the command, and answers each runtime that connects to its diagnostics port.
#include "live/launch.h"

#include "base/file.h"
#include "base/scratch.h"
#include "platform/clock.h"
#include "platform/interrupt.h"
#include "platform/other_process.h"
#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

#define PORTS_VARIABLE "DOTNET_DiagnosticPorts"

enum {
    SET_ENVIRONMENT_VARIABLE = 0x0403,
    REAPING_INTERVAL_MS = 1000,
};

// A runtime's children inherit its variables, and would pause for ever once this process is gone.
// The value is never null or empty: Mono crashes on a null one.
static bool restore_ports_variable(const struct launch *launch, struct channel *connection)
{
    struct text payload = {0};
    struct record reply = {0};
    ipc_append_string(&payload, PORTS_VARIABLE);
    ipc_append_string(&payload, *launch->ports_before ? launch->ports_before : ";");
    bool is_set =
        peer_exchange(connection, SET_ENVIRONMENT_VARIABLE, &payload, &reply, &(struct error){0});
    record_free(&reply);
    text_free(&payload);
    return is_set;
}

// Neither it nor its children can pause at the port any more, so launch_close need not wait for it.
static void note_resumed(struct launch *launch, const struct launched_runtime *runtime)
{
    if (runtime->has_restored_variable)
        (void)ARRAY_PUSH(&launch->resumed, runtime->id);
}

static struct launched_runtime *find_runtime(struct launch *launch,
                                             const struct record *advertisement)
{
    const char *cookie = record_get(advertisement, "cookie"),
               *id = record_get(advertisement, "pid");
    if (!cookie || !id)
        return NULL;
    ARRAY_FOR_EACH(struct launched_runtime, runtime, &launch->runtimes) {
        if (strcmp(runtime->cookie, cookie) == 0)
            return runtime;
    }
    struct launched_runtime added = {arena_format(&launch->arena, "%s", cookie),
                                     .id = strtol(id, NULL, 10)};
    if (!added.cookie || !ARRAY_PUSH(&launch->runtimes, added))
        return NULL;
    return &launch->runtimes.items[launch->runtimes.count - 1];
}

// Each request takes one connection, after which the runtime makes the next.
static void serve_connection(struct launch *launch)
{
    double due_ms;
    struct ipc_waiter waiter = peer_waiter(&due_ms);
    struct record advertisement = {0}, reply = {0};
    struct error unused;
    struct launched_runtime *runtime =
        ipc_port_accept(&launch->port, &waiter, &advertisement, &unused)
            ? find_runtime(launch, &advertisement)
            : NULL;
    struct channel *connection = launch->port.accepted;
    launch->port.accepted = NULL;
    if (runtime && runtime->requests_sent == 0) {
        runtime->requests_sent++;
        runtime->has_restored_variable = restore_ports_variable(launch, connection);
    } else if (runtime && runtime->requests_sent == 1 && runtime != launch->runtimes.items) {
        runtime->requests_sent++;
        peer_exchange(connection, IPC_RESUME_RUNTIME, NULL, &reply, &unused);
        note_resumed(launch, runtime);
    } else if (runtime) {
        channel_close(&runtime->waiting);
        runtime->waiting = connection;
        connection = NULL;
    }
    channel_close(&connection);
    record_free(&advertisement);
    record_free(&reply);
}

// A runtime sends nothing unasked, so a waiting connection can be read only when it has ended.
static void forget_ended_runtimes(struct launch *launch)
{
    for (size_t i = launch->runtimes.count; i-- > 1;) {
        struct launched_runtime *runtime = &launch->runtimes.items[i];
        char byte;
        if (!runtime->waiting || channel_read(runtime->waiting, &byte, 1) < 0)
            continue;
        channel_close(&runtime->waiting);
        *runtime = launch->runtimes.items[--launch->runtimes.count];
    }
}

static bool has_orphan_with_port(const struct launch *launch)
{
    return other_process_find_orphan(&launch->process, launch->port.address, launch->resumed.items,
                                     launch->resumed.count);
}

static void serve(struct peer *peer, struct channel *channel)
{
    struct launch *launch = (struct launch *)peer;
    struct channel_interest interests[] = {{.channel = launch->port.listener},
                                           {.channel = launch->process.exit_signal},
                                           {.channel = channel}};
    channel_wait(interests, COUNT_OF(interests), PEER_POLL_MS);
    if (interests[0].is_ready)
        serve_connection(launch);
    if (!launch->has_ended)
        launch->has_ended = process_has_ended(&launch->process, &launch->exit_info);
    if (clock_now_ms() < launch->next_reaping_ms)
        return;
    launch->next_reaping_ms = clock_now_ms() + REAPING_INTERVAL_MS;
    forget_ended_runtimes(launch);
    has_orphan_with_port(launch);
}

static bool take_connection(struct peer *peer, struct channel **connection, struct error *error)
{
    struct launch *launch = (struct launch *)peer;
    double due_ms = clock_now_ms() + PEER_TIMEOUT_MS;
    while (!launch->runtimes.items->waiting) {
        bool has_ended = launch->has_ended && launch->process.id == peer->id;
        if (has_ended || clock_now_ms() > due_ms)
            return FAIL(error, "process %ld does not connect to the diagnostics port again",
                        peer->id);
        serve(peer, NULL);
    }
    *connection = launch->runtimes.items->waiting;
    launch->runtimes.items->waiting = NULL;
    return true;
}

static bool start_command(struct launch *launch, const char *const *command, bool redirects_stdout,
                          struct error *error)
{
    const char *ports = arena_format(&launch->arena, PORTS_VARIABLE "=%s%s%s", launch->port.address,
                                     *launch->ports_before ? ";" : "", launch->ports_before);
    string_array environment = {0};
    bool had_memory = ports && ARRAY_PUSH(&environment, ports);
    for (char *const *variable = system_environment(); had_memory && *variable; variable++) {
        if (!text_starts_with(*variable, PORTS_VARIABLE "="))
            had_memory = ARRAY_PUSH(&environment, *variable);
    }
    had_memory = had_memory && ARRAY_PUSH(&environment, NULL);
    struct process_start_info plan = {command, environment.items,
                                      .role = redirects_stdout ? PROCESS_FOREGROUND_TO_ERRORS
                                                               : PROCESS_FOREGROUND};
    bool is_started = had_memory && process_start(&launch->process, &plan);
    if (!is_started)
        error_set_errno(error, "cannot run %s", command[0]);
    free(environment.items);
    return is_started;
}

bool launch_open(struct launch *launch, const char *const *command, bool redirects_stdout,
                 struct error *error)
{
    const char *ports = getenv(PORTS_VARIABLE);
    *launch =
        (struct launch){.peer = {0, take_connection, serve}, .ports_before = ports ? ports : ""};
    launch->folder = scratch_make_folder(&launch->arena, error);
    if (!launch->folder)
        return false;
    const char *path = arena_format(&launch->arena, "%s/check.port", launch->folder);
    if (!path)
        return FAIL_MEMORY(error);
    process_adopt_orphans();
    if (!ipc_port_open(&launch->port, ipc_transport_local(), path, error) ||
        !start_command(launch, command, redirects_stdout, error))
        return false;
    while (launch->runtimes.count == 0) {
        if (interrupt_happened())
            return FAIL(error, "interrupted before %s started a .NET runtime", command[0]);
        if (launch->has_ended && !has_orphan_with_port(launch))
            return FAIL(error,
                        "%s ended with %s%s, and started no .NET runtime with diagnostics. Is "
                        "DOTNET_EnableDiagnostics 0? NativeAOT needs EventSourceSupport=true",
                        command[0], launch->exit_info.crashed ? "" : "status ",
                        launch->exit_info.name);
        serve(&launch->peer, NULL);
    }
    launch->peer.id = launch->runtimes.items->id;
    return true;
}

bool launch_resume(struct launch *launch, struct error *error)
{
    struct record reply = {0};
    launch->runtimes.items->requests_sent++;
    bool is_resumed = peer_ask(&launch->peer, IPC_RESUME_RUNTIME, NULL, &reply, error);
    record_free(&reply);
    note_resumed(launch, launch->runtimes.items);
    return is_resumed || FAIL_WRAP(error, "cannot resume process %ld", launch->peer.id);
}

void launch_finish(struct launch *launch, double due_ms)
{
    while (!launch->has_ended) {
        if (!launch->was_asked_to_end && (interrupt_happened() || clock_now_ms() >= due_ms)) {
            launch->was_asked_to_end = true;
            process_ask_to_end(&launch->process);
        }
        serve(&launch->peer, NULL);
    }
}

// The command may have left a process running, such as a script that will yet start a runtime.
static void wait_for_orphans(struct launch *launch)
{
    double notice_ms = clock_now_ms() + REAPING_INTERVAL_MS;
    bool has_told = false;
    while (!interrupt_happened() && has_orphan_with_port(launch)) {
        if (!has_told && clock_now_ms() > notice_ms) {
            has_told = true;
            fflush(stdout);
            fputs("epconform: waiting for what the command left running, since a runtime that it "
                  "starts would stay paused\n",
                  stderr);
        }
        serve(&launch->peer, NULL);
    }
}

void launch_close(struct launch *launch)
{
    struct error unused;
    if (launch->runtimes.count > 0 && launch->runtimes.items->requests_sent < 2)
        launch_resume(launch, &unused);
    if (launch->process.id) {
        launch_finish(launch, 0);
        wait_for_orphans(launch);
    }
    process_close(&launch->process);
    ipc_port_close(&launch->port);
    ARRAY_FOR_EACH(struct launched_runtime, runtime, &launch->runtimes)
        channel_close(&runtime->waiting);
    if (launch->folder)
        file_remove_tree(launch->folder, &unused);
    free(launch->runtimes.items);
    free(launch->resumed.items);
    arena_free(&launch->arena);
}
