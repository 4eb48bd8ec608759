#include "drive/case_run.h"

#include "base/file.h"
#include "base/scratch.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "target/agent.h"
#include "target/environment.h"
#include "target/overrides.h"
#include "yaml/substitute.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    TIMEOUT_MS = 20000,
    // A runtime may answer CollectTracing before its providers are on.
    ENABLING_TIMEOUT_MS = 1000,
};

static bool make_folders(struct case_run *case_run, struct error *error)
{
    const char *root = scratch_make_folder(case_run->arena, error);
    if (!root)
        return false;
    case_run->recording->folder = root;
    const struct target *target = case_run->target;
    case_run->folder =
        arena_format(case_run->arena, "%s/%s", root, overrides_get(target, OVERRIDE_FOLDER, "t"));
    const char *traces = arena_format(case_run->arena, "%s/%s", root,
                                      overrides_get(target, OVERRIDE_TRACE_FOLDER, ""));
    if (!case_run->folder || !traces)
        return FAIL_MEMORY(error);
    if (target->overrides && !file_make_folders(traces, error))
        return false;
    record_set(case_run->variables, "dir", case_run->folder);
    record_format(case_run->variables, "lib", "%s/../lib/epconform",
                  case_run->loader.definitions->home.programs);
    return file_make_folders(case_run->folder, error);
}

static bool open_connect_port(struct case_run *case_run, struct ipc_port *port, const char *name,
                              struct error *error)
{
    const char *path =
        arena_format(case_run->arena, "%s/%s.port", case_run->recording->folder, name);
    return path ? ipc_port_open(port, case_run->target->transport, path, error)
                : FAIL_MEMORY(error);
}

static bool open_ports(struct case_run *case_run, struct error *error)
{
    const struct scenario_case *test_case = case_run->test_case;
    case_run->ports =
        arena_allocate(case_run->arena, test_case->port_count, sizeof *case_run->ports);
    if (!case_run->ports)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < test_case->port_count; i++) {
        char name[NAME_LENGTH_LIMIT + sizeof "port."];
        snprintf(name, sizeof name, "%zu", i);
        if (!open_connect_port(case_run, &case_run->ports[case_run->open_port_count++], name,
                               error))
            return false;
        snprintf(name, sizeof name, "port.%s", test_case->ports[i].name);
        record_set(case_run->variables, name, case_run->ports[i].address);
        if (test_case->ports[i].starts_closed)
            ipc_port_close(&case_run->ports[i]);
    }
    ipc_port_open_default(&case_run->default_port, case_run->target->transport, case_run->folder,
                          &case_run->child.process);
    return true;
}

static bool list_streams(struct case_run *case_run, struct error *error)
{
    for (size_t i = 0; i < case_run->test_case->session_count; i++) {
        const struct session *session = &case_run->test_case->sessions[i];
        bool in_file = session_writes_file(session);
        for (size_t copy = 0; copy < session->copies; copy++) {
            struct stream stream = {
                .session = session,
                .path = arena_format(
                    case_run->arena, "%s/%s%zu-%zu.nettrace", case_run->recording->folder,
                    overrides_get(case_run->target, OVERRIDE_TRACE_FOLDER, ""), i, copy),
                .was_started = in_file,
                .is_open = in_file};
            if (!stream.path || !ARRAY_PUSH(&case_run->streams, stream))
                return FAIL_MEMORY(error);
        }
    }
    return true;
}

static void set_startup_variables(const struct case_run *case_run, const struct stream *stream,
                                  struct record *environment)
{
    const struct session *session = stream->session;
    struct text config = {0};
    session_append_config(session, &config);
    record_set(environment, "DOTNET_EnableEventPipe", "1");
    record_set(environment, "DOTNET_EventPipeOutputPath", stream->path);
    record_set(environment, "DOTNET_EventPipeOutputStreaming", "1");
    record_set(environment, "DOTNET_EventPipeConfig", text_string(&config));
    // A runtime that reads this as hexadecimal gets a larger buffer, from 10 MB up.
    record_format(environment, "DOTNET_EventPipeCircularMB", "%" PRIu32,
                  session->request.buffer_mb);
    if (session->request.blocking)
        record_set(environment, "DOTNET_EventPipeBufferingMode", "1");
    if (session->has_stacks_key)
        record_set(environment, "DOTNET_EventPipeEnableStackwalk",
                   session->request.stacks ? "1" : "0");
    // This variable silences every session's rundown, not just this one's.
    bool wants_rundown = false;
    for (size_t i = 0; i < case_run->test_case->session_count; i++)
        wants_rundown |= case_run->test_case->sessions[i].request.rundown_keywords != 0;
    if (!wants_rundown)
        record_set(environment, "DOTNET_EventPipeRundown", "0");
    environment->failed |= config.failed;
    text_free(&config);
}

// Whether any request goes to a port that the scenario does not name.
static bool uses_unnamed_port(const struct scenario_case *test_case)
{
    bool uses = test_case->is_hello_only;
    FOR_EACH(const struct session, session, test_case->sessions, test_case->session_count)
        uses |= !session_writes_file(session) && !session->port;
    FOR_EACH(const struct step, step, test_case->steps, test_case->step_count)
        uses |= step->kind == STEP_IPC && !step->port;
    return uses;
}

void case_run_inherit(const char *prefix, struct record *environment)
{
    struct record own = {0};
    environment_add_own(&own, "");
    ARRAY_FOR_EACH(const struct record_entry, entry, &own.entries) {
        if (text_starts_with(entry->key, prefix))
            record_set(environment, entry->key, entry->value);
    }
    environment->failed |= own.failed;
    record_free(&own);
}

void case_run_start_environment(const struct case_run *case_run, struct record *environment)
{
    record_set(environment, "PATH", "/usr/bin:/bin");
    for (const char *const *name = system_traits.inherited_variables; *name; name++) {
        if (getenv(*name))
            record_set(environment, *name, getenv(*name));
    }
    for (const char *const *name = system_traits.folder_variables; *name; name++)
        record_set(environment, *name, case_run->folder);
}

static bool build_environment(struct case_run *case_run, struct record *environment,
                              struct error *error)
{
    case_run_start_environment(case_run, environment);
    // DOTNET_ROOT, DOTNET_ROOT_ARM64 and the like say where the runtime is, not how it behaves.
    if (!record_get(&case_run->target->environment, "DOTNET_ROOT"))
        case_run_inherit("DOTNET_ROOT", environment);
    case_run_prepare_for_leaks(case_run, environment);
    record_merge(environment, "", &case_run->target->environment);
    ARRAY_FOR_EACH(const struct stream, stream, &case_run->streams) {
        case_run->starts_suspended |= stream->session->via == VIA_SUSPENDED;
        if (stream->session->via == VIA_STARTUP)
            set_startup_variables(case_run, stream, environment);
    }
    for (size_t part = 0; part < COUNT_OF(case_run->test_case->environments); part++) {
        const struct node *given = case_run->test_case->environments[part];
        if (!node_substitute(&given, case_run->variables, case_run->arena, error))
            return false;
        for (size_t i = 0; given && i < given->count; i++)
            record_set(environment, given->keys[i]->text, given->items[i]->text);
    }
    case_run_preload_stand_in(case_run, environment);
    case_run->was_paused = case_run->starts_suspended || case_run->test_case->paused;
    if (case_run->starts_suspended ||
        (!case_run->target->transport->connect && uses_unnamed_port(case_run->test_case))) {
        if (!open_connect_port(case_run, &case_run->own_port, "own", error))
            return false;
        const char *others = record_get(environment, "DOTNET_DiagnosticPorts");
        record_format(environment, "DOTNET_DiagnosticPorts", "%s,connect,%s%s%s",
                      case_run->own_port.address,
                      case_run->starts_suspended ? "suspend" : "nosuspend", others ? ";" : "",
                      others ? others : "");
    }
    return !environment->failed || FAIL_MEMORY(error);
}

static bool launch(struct case_run *case_run, const struct record *environment, struct error *error)
{
    const struct names *launcher = &case_run->target->launcher;
    const struct names *command =
        case_run->code.command.count > 0 ? &case_run->code.command : &case_run->target->command;
    const char **words =
        arena_allocate(case_run->arena, launcher->count + command->count + 1, sizeof *words);
    const char **variables = environment_list(environment, case_run->arena);
    if (!words || !variables)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < launcher->count + command->count; i++)
        words[i] = i < launcher->count ? launcher->items[i] : command->items[i - launcher->count];
    if (!child_start(&case_run->child, words, variables, case_run->folder, error))
        return false;
    case_run->recording->was_launched = true;
    record_format(case_run->variables, "pid", "%ld", case_run->child.process.id);
    return true;
}

bool case_run_open(struct case_run *case_run, const struct definitions *definitions,
                   const struct target *target, struct recording *recording, struct error *error)
{
    *case_run =
        (struct case_run){.test_case = recording->test_case,
                          .target = target,
                          .loader = {.definitions = definitions, .arena = &recording->arena},
                          .recording = recording,
                          .arena = &recording->arena,
                          .variables = &recording->variables,
                          .waiter = {child_wait, &case_run->child}};
    if (!case_code_prepare(&case_run->code, target, case_run->test_case, error) ||
        !make_folders(case_run, error) || !open_ports(case_run, error) ||
        !list_streams(case_run, error))
        return HARNESS_ERROR(case_run, false);
    struct record environment = {0};
    bool opened =
        build_environment(case_run, &environment, error) && launch(case_run, &environment, error);
    record_free(&environment);
    return opened || HARNESS_ERROR(case_run, false);
}

void case_run_close(struct case_run *case_run)
{
    child_close(&case_run->child);
    ipc_port_close(&case_run->own_port);
    for (size_t i = 0; i < case_run->open_port_count; i++)
        ipc_port_close(&case_run->ports[i]);
    for (size_t i = 0; i < case_run->held_connections.count; i++)
        channel_close(&case_run->held_connections.items[i]);
    free(case_run->held_connections.items);
    for (size_t i = 0; i < case_run->streams.count; i++)
        channel_close(&case_run->streams.items[i].connection);
    free(case_run->streams.items);
    record_free(&case_run->hello);
    case_code_free(&case_run->code);
}

void case_run_begin(struct case_run *case_run, const struct node *place, double extra_ms,
                    const char *format, ...)
{
    struct early_end *early_end = &case_run->recording->early_end;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(early_end->doing, sizeof early_end->doing, format, arguments);
    va_end(arguments);
    early_end->place = place;
    child_set_deadline(&case_run->child, TIMEOUT_MS * case_run->target->deadline_factor + extra_ms);
}

static bool read_agent_line(struct case_run *case_run, struct text *line, struct error *error)
{
    while (child_read_line(&case_run->child, line, error)) {
        if (!agent_is_log_line(text_string(line)))
            return true;
    }
    return false;
}

bool case_run_await_hello(struct case_run *case_run, struct error *error)
{
    static const char *const keys[] = {"pid", "thread", "runtime", "version"};
    if (case_run->said_hello)
        return true;
    struct text line = {0};
    // A runtime that stays paused for long prints a notice first.
    bool has_line;
    do {
        has_line = read_agent_line(case_run, &line, error);
    } while (has_line && case_run->was_paused && !text_starts_with(text_string(&line), "hello"));
    case_run->said_hello =
        has_line && agent_parse_hello(text_string(&line), &case_run->hello, error);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (record_get(&case_run->hello, keys[i]))
            record_set(case_run->variables, keys[i], record_get(&case_run->hello, keys[i]));
    }
    if (case_run->target->overrides)
        record_merge(case_run->variables, "hello.", &case_run->hello);
    text_free(&line);
    return case_run->said_hello;
}

bool case_run_ask(struct case_run *case_run, const char *line, struct record *answer,
                  struct error *error)
{
    struct text text = {0};
    const char *request = arena_format(case_run->arena, "%s\n", line);
    if (!request)
        return HARNESS_ERROR(case_run, FAIL_MEMORY(error));
    bool answered = case_run_await_hello(case_run, error) &&
                    child_write(&case_run->child, request, strlen(request), error) &&
                    read_agent_line(case_run, &text, error) &&
                    agent_parse_answer(text_string(&text), answer, error);
    text_free(&text);
    return answered;
}

static bool write_marker(struct case_run *case_run, const char *line, bool *written,
                         struct error *error)
{
    struct record answer = {0};
    bool marked = case_run_ask(case_run, line, &answer, error);
    if (marked && strcmp(record_get(&answer, "status"), "ok") != 0)
        marked =
            FAIL(error, "the agent answered '%s' to '%s'", record_get(&answer, "status"), line);
    const char *flag = record_get(&answer, "written");
    *written = !flag || strcmp(flag, "false") != 0;
    record_free(&answer);
    return marked;
}

bool case_run_mark(struct case_run *case_run, const char *span, const char *edge,
                   struct error *error)
{
    bool is_wanted = false;
    bool may_be_enabling = false;
    for (size_t i = 0; i < case_run->streams.count && !case_run->child.has_ended; i++) {
        struct stream *stream = &case_run->streams.items[i];
        if (!stream->is_open || !stream->session->markers)
            continue;
        is_wanted = true;
        may_be_enabling |= stream->markers_sent++ == 0 && stream->receiver.socket;
        stream->step_markers_sent += strcmp(span, RECORDING_ALL_STEPS) == 0;
    }
    char line[NAME_LENGTH_LIMIT + sizeof "mark name=.begin"];
    snprintf(line, sizeof line, "mark name=%s.%s", span, edge);
    double timeout_at = clock_now_ms() + ENABLING_TIMEOUT_MS * case_run->target->deadline_factor;
    for (bool written = !is_wanted; !written;) {
        if (!write_marker(case_run, line, &written, error))
            return false;
        written |= !may_be_enabling || clock_now_ms() > timeout_at;
        if (!written && !child_wait(&case_run->child, NULL, false, error))
            return false;
    }
    return true;
}
