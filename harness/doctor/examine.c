// The steps of `doctor`. A worker process takes them, one for each request from the harness.
#include "base/number.h"
#include "doctor/doctor.h"
#include "drive/case_run.h"
#include "platform/interrupt.h"
#include "platform/process.h"
#include "run/pool.h"
#include "run/worker.h"
#include "target/agent.h"
#include "trace/input.h"

#include <stdlib.h>
#include <string.h>

// The worker's state. It drives the target as a run does, with a case of one session and no steps.
struct worker_state {
    struct target target;
    struct definitions definitions;
    const struct scenario_case *test_case;
    struct recording recording;
    struct case_run case_run;
    struct channel *connection; // for ProcessInfo
    size_t steps_taken;
    double deadline_ms; // of each step
    bool is_installed;  // its build and the files under `needs` are there
    bool timed_out;     // waiting for its hello line
    struct error hello_error;
    struct arena arena;
    struct record reply;
    struct text seen; // what the step saw, if it worked
    struct error error;
};

// A word of the launcher or the command that names something which is not on this machine.
static const char *find_missing(const struct names *words)
{
    char program[PATH_MAX];
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        bool is_absolute = fs_is_absolute(word);
        if ((i == 0 || is_absolute) && !(is_absolute && file_exists(word)) &&
            !process_find_program(word, program))
            return word;
    }
    return NULL;
}

// A launcher, or `dotnet`, starts even if what it should run is missing. That cannot be checked
// beforehand, since a launcher may run it on another machine.
static bool start(struct worker_state *state)
{
    const struct target *target = &state->target;
    struct child *child = &state->case_run.child;
    state->recording.test_case = state->test_case;
    state->is_installed = target_check_needs(target, &state->error);
    if (!state->is_installed || !case_run_open(&state->case_run, &state->definitions, target,
                                               &state->recording, &state->error))
        return false;
    child_set_deadline(child, state->deadline_ms);
    if (case_run_await_hello(&state->case_run, &state->hello_error))
        return true;
    state->timed_out = child->failure == CHILD_TIMEOUT;
    if (!child->has_ended || child->exit_info.crashed)
        return true;
    const char *missing = find_missing(&target->command);
    missing = missing ? missing : find_missing(&target->launcher);
    if (missing)
        return FAIL(&state->error, "it ended with status %s, and %s was not found",
                    child->exit_info.name, missing);
    // These are the statuses with which shells, env and timeout say so.
    bool could_not_run = child->exit_info.status == 126 || child->exit_info.status == 127;
    if (target->launcher.count > 0 && could_not_run)
        return FAIL(&state->error, "the launcher %s could not run its program (status %s)",
                    target->launcher.items[0], child->exit_info.name);
    return true;
}

static bool check_hello(struct worker_state *state)
{
    static const char *const keys[] = {"runtime", "version", "thread"};
    const struct record *hello = &state->recording.variables;
    if (!state->case_run.said_hello)
        return FAIL(&state->error, "%s", state->hello_error.message);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!record_get(hello, keys[i]))
            return FAIL(&state->error, "the hello line lacks '%s'", keys[i]);
    }
    text_format(&state->seen, "%s %s", record_get(hello, "runtime"), record_get(hello, "version"));
    return target_identify(&state->target, hello, &state->error);
}

static bool connect_to_port(struct worker_state *state)
{
    text_append(&state->seen, state->target.transport->place);
    return ipc_port_connect(case_run_port(&state->case_run, NULL), &state->case_run.waiter,
                            &state->connection, &state->error);
}

static bool reply_is_ok(struct worker_state *state)
{
    const char *status = record_get(&state->reply, "status");
    return strcmp(status, "OK") == 0 || FAIL(&state->error, "the reply is '%s', not 'OK'", status);
}

static bool check_process_id(struct worker_state *state, const char *given)
{
    const char *own = record_get(&state->recording.variables, "pid");
    uint64_t number = 0;
    uint64_t own_number = 0;
    bool is_swapped = number_parse_unsigned(given, &number) &&
                      number_parse_unsigned(own, &own_number) &&
                      __builtin_bswap64(number) == own_number;
    return strcmp(given, own) == 0 ||
           FAIL(&state->error, "it gives the process id %s, and the hello line %s%s", given, own,
                is_swapped ? ": the reply is byte-swapped" : "");
}

static bool ask_process_info(struct worker_state *state)
{
    struct error *error = &state->error;
    struct text message = {0};
    bool is_sent =
        ipc_append_message(&message, IPC_PROCESS_INFO, NULL, error) &&
        ipc_send(state->connection, &state->case_run.waiter, message.bytes, message.length, error);
    text_free(&message);
    if (!is_sent || !case_run_receive(&state->case_run, state->connection, IPC_PROCESS_INFO,
                                      &state->reply, error))
        return false;
    if (!reply_is_ok(state))
        return false;
    text_format(&state->seen, "%s on %s", record_get(&state->reply, "os"),
                record_get(&state->reply, "arch"));
    return check_process_id(state, record_get(&state->reply, "pid"));
}

static bool start_session(struct worker_state *state)
{
    return case_run_switch_session(&state->case_run, state->case_run.test_case->sessions, true,
                                   &state->reply, &state->error) &&
           reply_is_ok(state);
}

// case_run_mark waits for the provider to come on, but does not insist that it does.
static bool write_marker(struct worker_state *state)
{
    if (!case_run_mark(&state->case_run, "doctor", "first", &state->error) ||
        !case_run_ask(&state->case_run, "mark name=doctor", &state->reply, &state->error))
        return false;
    const char *written = record_get(&state->reply, "written");
    return !written || strcmp(written, "true") == 0 ||
           FAIL(&state->error, "the agent says that no session has enabled its provider");
}

static bool stop_session(struct worker_state *state)
{
    return case_run_switch_session(&state->case_run, state->case_run.test_case->sessions, false,
                                   &state->reply, &state->error) &&
           reply_is_ok(state);
}

static bool judge_trace(struct worker_state *state, struct trace_input *input)
{
    struct nettrace_options options = {.lookup = catalogue_lookup(&state->definitions.catalogue)};
    if (!trace_input_start(input, options, &state->error))
        return false;
    size_t markers = 0;
    const struct nettrace_event *event;
    while (nettrace_reader_next(input->reader, &event) == NETTRACE_EVENT)
        markers += strcmp(event->type->provider, MARKER_PROVIDER) == 0;
    const struct nettrace_summary *summary = input->summary;
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++) {
        const struct nettrace_problem *problem = summary->violations[i].examples;
        if (summary->violations[i].count > 0)
            return FAIL(&state->error, "%s, at byte %llu: %s", nettrace_invariant_name(i),
                        (unsigned long long)problem->offset, problem->message);
    }
    text_format(&state->seen, "NetTrace %u, %u-byte pointers", summary->header.format,
                summary->header.pointer_size);
    return markers > 0 || FAIL(&state->error, "the trace has no Mark event");
}

static bool read_trace(struct worker_state *state)
{
    struct trace_input input;
    bool is_valid =
        trace_input_open(&input, state->case_run.streams.items[0].path, &state->error) &&
        judge_trace(state, &input);
    trace_input_close(&input);
    return is_valid;
}

static bool await_exit(struct worker_state *state)
{
    child_end_input(&state->case_run.child);
    if (!child_wait_for_exit(&state->case_run.child, &state->error))
        return false;
    const struct process_exit *exit_info = &state->case_run.child.exit_info;
    return exit_info->status == 0 || FAIL(&state->error, "its status is %s", exit_info->name);
}

static const struct doctor_step {
    const char *name;
    bool (*take)(struct worker_state *state);
    const char *advice;
} steps[] = {
    {"starts", start,
     "The command runs with no shell, in an empty folder, with little more than PATH, HOME,\n"
     "TMPDIR and DOTNET_ROOT. Give files by absolute path, and other variables under 'env'."},
    {"says hello", check_hello,
     "The first line on standard output must be, flushed at once:\n"
     "  hello protocol=" AGENT_PROTOCOL " runtime=NAME version=N.N.N pid=N thread=N\n"
     "Anything else that the runtime prints belongs on standard error."},
    {"opens its diagnostics port", connect_to_port,
     "The runtime must listen on $TMPDIR/dotnet-diagnostic-PID-KEY-socket (on Windows, the\n"
     "pipe dotnet-diagnostic-PID), or, with 'transport: tcp', connect to the address in\n"
     "DOTNET_DiagnosticPorts. See that it is built with diagnostics, and that\n"
     "DOTNET_EnableDiagnostics is not 0."},
    {"answers ProcessInfo", ask_process_info,
     "The reply is a 20-byte header, the process id (u64), a cookie (16 bytes), and the command\n"
     "line, system and CPU as counted UTF-16. Numbers are little-endian on every CPU."},
    {"starts a session", start_session,
     "CollectTracing2 asked for " MARKER_PROVIDER " in NetTrace format. The reply is a session\n"
     "id (u64), and the trace follows on the same connection."},
    {"writes a marker", write_marker,
     "'mark name=doctor' must write the event Mark of " MARKER_PROVIDER ", and answer\n"
     "'ok written=true'. If it says false, the session did not enable the provider: in a\n"
     "trimmed or NativeAOT build, see that EventSourceSupport is on."},
    {"stops the session", stop_session,
     "On StopTracing the runtime must write what is left, end the trace, close its connection\n"
     "and reply. It must take that request while the session's connection is open."},
    {"wrote a valid trace", read_trace,
     "'epconform check' on the kept trace lists all that is wrong, and 'epconform dump' shows\n"
     "what could be read."},
    {"exits", await_exit, "At the end of its input the agent must exit with status 0."},
};

static bool has_trace(const struct worker_state *state)
{
    return state->case_run.streams.count > 0 && state->case_run.streams.items[0].receiver.size > 0;
}

// The worker takes one step for each request. Messages are fields that each end with a NUL.
enum {
    REQUEST_SECONDS,
    REQUEST_NAME,
    REQUEST_SOURCE
};
enum {
    REPLY_WORKED,
    REPLY_SEEN,
    REPLY_RUNTIME,
    REPLY_VERSION,
    REPLY_OUTPUT,
    REPLY_ADVICE
};

static void append_field(struct text *message, const char *value)
{
    text_append(message, value ? value : "");
    text_append_char(message, '\0');
}

static const char *field(const char *message, int index)
{
    while (index-- > 0)
        message += strlen(message) + 1;
    return message;
}

static void close_target(struct worker_state *state)
{
    channel_close(&state->connection);
    case_run_close(&state->case_run);
    recording_free(&state->recording);
    state->case_run = (struct case_run){0};
}

static void advise(struct text *out, const struct worker_state *state,
                   const struct doctor_step *step)
{
    // The error of a missing file or a failed fetch has its own hint.
    if (!state->is_installed)
        return;
    text_append(out, step->advice);
    if (state->target.hint && !state->target.runtime)
        text_format(out, "\n%s", state->target.hint);
    if (state->timed_out || state->case_run.child.failure == CHILD_TIMEOUT)
        text_append(out, "\nIf it is only slow, raise 'deadline-factor' in its target file.");
    if (has_trace(state))
        text_format(out, "\nThe trace is kept as %s", state->case_run.streams.items[0].path);
}

static void serve_step(void *context, const char *request, struct text *reply)
{
    struct worker_state *state = context;
    const struct target *target = &state->target;
    const struct doctor_step *step = &steps[state->steps_taken++ % COUNT_OF(steps)];
    bool worked = step != steps ||
                  doctor_load(&state->target, &state->definitions, field(request, REQUEST_NAME),
                              field(request, REQUEST_SOURCE), &state->arena, &state->error);
    state->deadline_ms =
        strtod(field(request, REQUEST_SECONDS), NULL) * 1000 * target->deadline_factor;
    child_set_deadline(&state->case_run.child, state->deadline_ms);
    text_truncate(&state->seen, 0);
    record_free(&state->reply);
    worked = worked && step->take(state);
    append_field(reply, worked ? "yes" : "");
    append_field(reply, worked ? text_string(&state->seen) : state->error.message);
    append_field(reply, target->runtime);
    append_field(reply, target->version);
    append_field(reply, text_string(&state->case_run.child.last_output));
    advise(reply, state, step);
    // The recording removes only a folder that it still knows of.
    if (!worked && has_trace(state) && !interrupt_happened())
        state->recording.folder = NULL;
    if (!worked)
        close_target(state);
}

bool doctor_serve(struct error *error)
{
    struct ipc_provider provider = {.name = MARKER_PROVIDER, .keywords = UINT64_MAX, .level = 5};
    struct session session = {
        .name = "doctor",
        .via = VIA_IPC,
        .request = {.version = 2,
                    .buffer_mb = 16,
                    .stacks = true,
                    .providers = &provider,
                    .provider_count = 1},
        .markers = true,
        .copies = 1,
    };
    struct scenario_case test_case = {.name = "doctor", .sessions = &session, .session_count = 1};
    struct worker_state state = {.test_case = &test_case};
    bool served = definitions_load_without_rules(&state.definitions, error) &&
                  worker_serve(serve_step, &state, error);
    close_target(&state);
    record_free(&state.reply);
    text_free(&state.seen);
    target_free(&state.target);
    arena_free(&state.arena);
    definitions_free(&state.definitions);
    return served;
}

struct progress {
    struct target *target;
    const char *source;
    double seconds;
    doctor_show *show;
    bool all_passed, has_failed;
    struct error *error;
};

static bool ask_for_step(void *context, size_t task, struct text *request)
{
    (void)task;
    const struct progress *progress = context;
    text_format(request, "%g%c", progress->seconds, '\0');
    append_field(request, progress->target->name);
    append_field(request, progress->source);
    return true;
}

static enum pool_action note_step(void *context, size_t task, const char *reply,
                                  const char *failure, double seconds)
{
    (void)seconds;
    struct progress *progress = context;
    if (!reply) {
        progress->has_failed = !FAIL(progress->error, "%s", failure);
        return POOL_STOP;
    }
    progress->all_passed = *field(reply, REPLY_WORKED) != '\0';
    progress->show(&(struct doctor_finding){steps[task].name, progress->all_passed,
                                            field(reply, REPLY_SEEN), field(reply, REPLY_OUTPUT),
                                            field(reply, REPLY_ADVICE)});
    progress->has_failed = *field(reply, REPLY_RUNTIME) && !progress->target->runtime &&
                           !target_identify_as(progress->target, field(reply, REPLY_RUNTIME),
                                               field(reply, REPLY_VERSION), progress->error);
    return progress->all_passed && !progress->has_failed ? POOL_NEXT : POOL_STOP;
}

// As in a run, a worker sees to it that no process outlives `doctor`.
bool doctor_examine(struct target *target, const char *source, double seconds, doctor_show *show,
                    bool *all_passed, struct error *error)
{
    struct progress progress = {target, source, seconds, show, .error = error};
    struct pool_tasks tasks = {"doctor", COUNT_OF(steps), ask_for_step, note_step, &progress};
    struct pool *pool = pool_open(error);
    bool examined = pool && pool_work(pool, &tasks, 1, error) && !progress.has_failed;
    pool_close(pool);
    *all_passed = progress.all_passed;
    if (examined && interrupt_happened())
        return FAIL(error, "interrupted");
    return examined;
}

bool doctor_load(struct target *target, const struct definitions *definitions, const char *name,
                 const char *source, struct arena *arena, struct error *error)
{
    name = arena_copy(arena, name, strlen(name));
    source = arena_copy(arena, source, strlen(source));
    if (!name || !source)
        return FAIL_MEMORY(error);
    if (!*source)
        return target_load(target, definitions, name, error);
    const struct node *document =
        node_parse("the command line", source, strlen(source), arena, error);
    return document && target_parse(target, definitions, name, document, error);
}
