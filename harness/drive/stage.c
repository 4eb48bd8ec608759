#include "drive/stage.h"

#include "base/file.h"
#include "base/scratch.h"
#include "platform/clock.h"
#include "platform/system.h"
#include "target/agent.h"
#include "target/environment.h"
#include "yaml/substitute.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATIENCE_MS = 20000,
    // A runtime may answer CollectTracing before its providers are on.
    ENABLING_PATIENCE_MS = 1000,
};

static bool make_folders(struct stage *stage, struct error *error)
{
    const char *root = scratch_make_folder(stage->arena, error);
    if (!root)
        return false;
    stage->recording->folder = root;
    stage->folder = arena_format(stage->arena, "%s/t", root);
    if (!stage->folder)
        return FAIL_MEMORY(error);
    record_set(stage->variables, "dir", stage->folder);
    record_format(stage->variables, "lib", "%s/../lib/epconform",
                  stage->loader.glossary->home.programs);
    return file_make_folders(stage->folder, error);
}

static bool open_connect_port(struct stage *stage, struct ipc_port *port, const char *name,
                              struct error *error)
{
    const char *path = arena_format(stage->arena, "%s/%s.port", stage->recording->folder, name);
    return (path || FAIL_MEMORY(error)) &&
           ipc_port_open(port, stage->target->transport, path, error);
}

static bool open_ports(struct stage *stage, struct error *error)
{
    const struct scenario_case *variant = stage->variant;
    stage->ports = arena_allocate(stage->arena, variant->port_count, sizeof *stage->ports);
    if (!stage->ports)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < variant->port_count; i++) {
        char name[128];
        snprintf(name, sizeof name, "%zu", i);
        if (!open_connect_port(stage, &stage->ports[stage->open_port_count++], name, error))
            return false;
        snprintf(name, sizeof name, "port.%s", variant->ports[i].name);
        record_set(stage->variables, name, stage->ports[i].address);
        if (variant->ports[i].starts_closed)
            ipc_port_close(&stage->ports[i]);
    }
    ipc_port_open_default(&stage->default_port, stage->target->transport, stage->folder,
                          &stage->child.process);
    return true;
}

bool stage_goes_to_a_file(const struct session *session)
{
    return session->via == VIA_STARTUP || session->via == VIA_ENV;
}

static bool list_streams(struct stage *stage, struct error *error)
{
    for (size_t i = 0; i < stage->variant->session_count; i++) {
        const struct session *session = &stage->variant->sessions[i];
        bool in_file = stage_goes_to_a_file(session);
        for (size_t copy = 0; copy < session->copies; copy++) {
            struct stream stream = {.session = i,
                                    .path = arena_format(stage->arena, "%s/%zu-%zu.nettrace",
                                                         stage->recording->folder, i, copy),
                                    .was_started = in_file,
                                    .is_open = in_file};
            if (!stream.path || !ARRAY_PUSH(&stage->streams, stream))
                return FAIL_MEMORY(error);
        }
    }
    return true;
}

static void set_startup_variables(const struct stage *stage, const struct stream *stream,
                                  struct record *environment)
{
    const struct session *session = &stage->variant->sessions[stream->session];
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
    if (session->says_stacks)
        record_set(environment, "DOTNET_EventPipeEnableStackwalk",
                   session->request.stacks ? "1" : "0");
    // This variable silences every session's rundown, not just this one's.
    bool wants_rundown = false;
    for (size_t i = 0; i < stage->variant->session_count; i++)
        wants_rundown |= stage->variant->sessions[i].request.rundown_keywords != 0;
    if (!wants_rundown)
        record_set(environment, "DOTNET_EventPipeRundown", "0");
    environment->failed |= config.failed;
    text_free(&config);
}

// Whether any request goes to a port that the scenario does not name.
static bool uses_unnamed_port(const struct scenario_case *variant)
{
    bool uses = false;
    for (size_t i = 0; i < variant->session_count; i++) {
        const struct session *session = &variant->sessions[i];
        uses |= !stage_goes_to_a_file(session) && !session->port;
    }
    for (size_t i = 0; i < variant->step_count; i++)
        uses |= variant->steps[i].kind == STEP_IPC && !variant->steps[i].port;
    return uses;
}

// DOTNET_ROOT, DOTNET_ROOT_ARM64 and the like tell a program where the runtime is. They say nothing
// of how it behaves, so they are the only ones of its variables that the caller passes on.
static void inherit_dotnet_root(const struct target *target, struct record *environment)
{
    if (record_get(&target->environment, "DOTNET_ROOT"))
        return;
    struct record own = {0};
    environment_add_own(&own, "");
    for (size_t i = 0; i < own.entries.count; i++) {
        if (text_starts_with(own.entries.items[i].key, "DOTNET_ROOT"))
            record_set(environment, own.entries.items[i].key, own.entries.items[i].value);
    }
    environment->failed |= own.failed;
    record_free(&own);
}

static bool build_environment(struct stage *stage, struct record *environment, struct error *error)
{
    bool suspends = false;
    record_set(environment, "PATH", "/usr/bin:/bin");
    for (const char *const *name = system_traits.inherited_variables; *name; name++) {
        if (getenv(*name))
            record_set(environment, *name, getenv(*name));
    }
    for (const char *const *name = system_traits.folder_variables; *name; name++)
        record_set(environment, *name, stage->folder);
    inherit_dotnet_root(stage->target, environment);
    record_merge(environment, "", &stage->target->environment);
    for (size_t i = 0; i < stage->streams.count; i++) {
        enum session_via via = stage->variant->sessions[stage->streams.items[i].session].via;
        suspends |= via == VIA_SUSPENDED;
        if (via == VIA_STARTUP)
            set_startup_variables(stage, &stage->streams.items[i], environment);
    }
    for (size_t part = 0; part < COUNT_OF(stage->variant->environments); part++) {
        const struct node *given = stage->variant->environments[part];
        if (!node_substitute(&given, stage->variables, stage->arena, error))
            return false;
        for (size_t i = 0; given && i < given->count; i++)
            record_set(environment, given->keys[i]->text, given->items[i]->text);
    }
    stage->was_paused = suspends || stage->variant->paused;
    if (suspends || (!stage->target->transport->connect &&
                     (stage->variant->is_greeting || uses_unnamed_port(stage->variant)))) {
        if (!open_connect_port(stage, &stage->own_port, "own", error))
            return false;
        const char *others = record_get(environment, "DOTNET_DiagnosticPorts");
        record_format(environment, "DOTNET_DiagnosticPorts", "%s,connect,%s%s%s",
                      stage->own_port.address, suspends ? "suspend" : "nosuspend",
                      others ? ";" : "", others ? others : "");
    }
    return !environment->failed || FAIL_MEMORY(error);
}

static bool launch(struct stage *stage, const struct record *environment, struct error *error)
{
    const struct names *launcher = &stage->target->launcher;
    const struct names *command =
        stage->code.command.count > 0 ? &stage->code.command : &stage->target->command;
    const char **words =
        arena_allocate(stage->arena, launcher->count + command->count + 1, sizeof *words);
    const char **variables = environment_list(environment, stage->arena);
    if (!words || !variables)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < launcher->count + command->count; i++)
        words[i] = i < launcher->count ? launcher->items[i] : command->items[i - launcher->count];
    if (!child_start(&stage->child, words, variables, stage->folder, error))
        return false;
    stage->recording->was_launched = true;
    record_format(stage->variables, "pid", "%ld", stage->child.process.id);
    return true;
}

bool stage_open(struct stage *stage, const struct glossary *glossary, const struct target *target,
                struct recording *recording, struct error *error)
{
    *stage = (struct stage){.variant = recording->variant,
                            .target = target,
                            .loader = {.glossary = glossary, .arena = &recording->arena},
                            .recording = recording,
                            .arena = &recording->arena,
                            .variables = &recording->variables,
                            .waiter = {child_wait, &stage->child}};
    struct record environment = {0};
    bool opened = case_code_prepare(&stage->code, target, stage->variant, error) &&
                  make_folders(stage, error) && open_ports(stage, error) &&
                  list_streams(stage, error) && build_environment(stage, &environment, error) &&
                  launch(stage, &environment, error);
    record_free(&environment);
    return opened || STAGE_FAULT(stage, false);
}

void stage_close(struct stage *stage)
{
    child_close(&stage->child);
    ipc_port_close(&stage->own_port);
    for (size_t i = 0; i < stage->open_port_count; i++)
        ipc_port_close(&stage->ports[i]);
    for (size_t i = 0; i < stage->held_connections.count; i++)
        channel_close(&stage->held_connections.items[i]);
    free(stage->held_connections.items);
    free(stage->streams.items);
    record_free(&stage->hello);
    case_code_free(&stage->code);
}

void stage_begin(struct stage *stage, const struct node *place, double extra_ms, const char *format,
                 ...)
{
    struct trouble *trouble = &stage->recording->trouble;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trouble->doing, sizeof trouble->doing, format, arguments);
    va_end(arguments);
    trouble->place = place;
    child_set_deadline(&stage->child, PATIENCE_MS * stage->target->deadline_factor + extra_ms);
}

static bool read_agent_line(struct stage *stage, struct text *line, struct error *error)
{
    bool heard;
    do {
        heard = child_read_line(&stage->child, line, error);
    } while (heard && agent_is_log_line(text_string(line)));
    return heard;
}

bool stage_await_hello(struct stage *stage, struct error *error)
{
    static const char *const keys[] = {"pid", "thread", "runtime", "version"};
    if (stage->said_hello)
        return true;
    struct text line = {0};
    // A runtime that stays paused for long prints a notice first.
    bool heard;
    do {
        heard = read_agent_line(stage, &line, error);
    } while (heard && stage->was_paused && !text_starts_with(text_string(&line), "hello"));
    stage->said_hello = heard && agent_parse_hello(text_string(&line), &stage->hello, error);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (record_get(&stage->hello, keys[i]))
            record_set(stage->variables, keys[i], record_get(&stage->hello, keys[i]));
    }
    text_free(&line);
    return stage->said_hello;
}

bool stage_ask(struct stage *stage, const char *line, struct record *answer, struct error *error)
{
    struct text text = {0};
    text_format(&text, "%s\n", line);
    bool answered = (!text.failed || STAGE_FAULT(stage, FAIL_MEMORY(error))) &&
                    stage_await_hello(stage, error) &&
                    child_write(&stage->child, text.bytes, text.length, error) &&
                    read_agent_line(stage, &text, error) &&
                    agent_parse_answer(text_string(&text), answer, error);
    text_free(&text);
    return answered;
}

static bool write_marker(struct stage *stage, const char *line, bool *written, struct error *error)
{
    struct record answer = {0};
    bool marked =
        stage_ask(stage, line, &answer, error) &&
        (strcmp(record_get(&answer, "status"), "ok") == 0 ||
         FAIL(error, "the agent answered '%s' to '%s'", record_get(&answer, "status"), line));
    const char *flag = record_get(&answer, "written");
    *written = !flag || strcmp(flag, "false") != 0;
    record_free(&answer);
    return marked;
}

bool stage_mark(struct stage *stage, const char *span, const char *edge, struct error *error)
{
    bool is_wanted = false;
    bool may_be_enabling = false;
    for (size_t i = 0; i < stage->streams.count && !stage->child.has_ended; i++) {
        struct stream *stream = &stage->streams.items[i];
        if (!stream->is_open || !stage->variant->sessions[stream->session].markers)
            continue;
        is_wanted = true;
        may_be_enabling |= stream->markers_sent++ == 0 && stream->spool.socket;
        stream->step_markers_sent += strcmp(span, RECORDING_ALL_STEPS) == 0;
    }
    char line[200];
    snprintf(line, sizeof line, "mark name=%s.%s", span, edge);
    double give_up = clock_now_ms() + ENABLING_PATIENCE_MS * stage->target->deadline_factor;
    for (bool written = !is_wanted; !written;) {
        if (!write_marker(stage, line, &written, error))
            return false;
        written |= !may_be_enabling || clock_now_ms() > give_up;
        if (!written && !child_wait(&stage->child, NULL, false, error))
            return false;
    }
    return true;
}
