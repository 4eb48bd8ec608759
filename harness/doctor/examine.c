#include "base/number.h"
#include "doctor/doctor.h"
#include "drive/case_run.h"
#include "platform/interrupt.h"
#include "run/pool.h"
#include "run/worker.h"
#include "target/agent.h"
#include "trace/trace.h"

#include <stdlib.h>
#include <string.h>

// The doctor drives the same stage as a run does, with a case of one session and no steps.
struct visit {
    struct target *target;
    const struct definitions *definitions;
    const struct scenario_case *test_case;
    struct recording recording;
    struct case_run case_run;
    struct channel *connection; // for ProcessInfo
    size_t steps_taken;
    struct arena arena;
    struct record reply;
    struct text finding; // what the step saw, if it worked
    struct error error;
};

static bool start(struct visit *visit)
{
    visit->recording.test_case = visit->test_case;
    return target_check_needs(visit->target, &visit->error) &&
           case_run_open(&visit->case_run, visit->definitions, visit->target, &visit->recording,
                         &visit->error);
}

static bool hear_hello(struct visit *visit)
{
    static const char *const keys[] = {"runtime", "version", "thread"};
    const struct record *hello = &visit->recording.variables;
    if (!case_run_await_hello(&visit->case_run, &visit->error))
        return false;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!record_get(hello, keys[i]))
            return FAIL(&visit->error, "the hello line lacks '%s'", keys[i]);
    }
    text_format(&visit->finding, "%s %s", record_get(hello, "runtime"),
                record_get(hello, "version"));
    return target_identify(visit->target, hello, &visit->error);
}

static bool connect_to_port(struct visit *visit)
{
    text_append(&visit->finding, visit->target->transport->place);
    return ipc_port_connect(case_run_port(&visit->case_run, NULL), &visit->case_run.waiter,
                            &visit->connection, &visit->error);
}

static bool reply_is_ok(struct visit *visit)
{
    const char *status = record_get(&visit->reply, "status");
    return strcmp(status, "OK") == 0 || FAIL(&visit->error, "the reply is '%s', not 'OK'", status);
}

static bool check_process_id(struct visit *visit, const char *given)
{
    const char *own = record_get(&visit->recording.variables, "pid");
    uint64_t number = 0;
    uint64_t own_number = 0;
    bool is_swapped = number_parse_unsigned(given, &number) &&
                      number_parse_unsigned(own, &own_number) &&
                      __builtin_bswap64(number) == own_number;
    return strcmp(given, own) == 0 ||
           FAIL(&visit->error, "it gives the process id %s, and the hello line %s%s", given, own,
                is_swapped ? ": the reply is byte-swapped" : "");
}

static bool ask_process_info(struct visit *visit)
{
    struct error *error = &visit->error;
    struct text message = {0};
    bool answered = ipc_append_message(&message, IPC_PROCESS_INFO, NULL, error) &&
                    ipc_send(visit->connection, &visit->case_run.waiter, message.bytes,
                             message.length, error) &&
                    case_run_receive(&visit->case_run, visit->connection, IPC_PROCESS_INFO,
                                     &visit->reply, error) &&
                    reply_is_ok(visit) && check_process_id(visit, record_get(&visit->reply, "pid"));
    text_free(&message);
    if (answered)
        text_format(&visit->finding, "%s on %s", record_get(&visit->reply, "os"),
                    record_get(&visit->reply, "arch"));
    return answered;
}

static bool start_session(struct visit *visit)
{
    return case_run_start_session(&visit->case_run, 0, &visit->reply, &visit->error) &&
           reply_is_ok(visit);
}

// case_run_mark waits for the provider to come on, but does not insist that it does.
static bool write_marker(struct visit *visit)
{
    if (!case_run_mark(&visit->case_run, "doctor", "first", &visit->error) ||
        !case_run_ask(&visit->case_run, "mark name=doctor", &visit->reply, &visit->error))
        return false;
    const char *written = record_get(&visit->reply, "written");
    return !written || strcmp(written, "true") == 0 ||
           FAIL(&visit->error, "the agent says that no session listens");
}

static bool stop_session(struct visit *visit)
{
    return case_run_stop_session(&visit->case_run, 0, &visit->reply, &visit->error) &&
           reply_is_ok(visit);
}

static bool judge_trace(struct visit *visit, const struct nettrace_trace *trace)
{
    const struct nettrace_summary *summary = trace->summary;
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++) {
        const struct nettrace_problem *problem = summary->violations[i].examples;
        if (summary->violations[i].count > 0)
            return FAIL(&visit->error, "%s, at byte %llu: %s", nettrace_invariant_name(i),
                        (unsigned long long)problem->offset, problem->message);
    }
    size_t markers = 0;
    for (size_t i = 0; i < trace->events.count; i++)
        markers += strcmp(trace->events.items[i].type->provider, MARKER_PROVIDER) == 0;
    text_format(&visit->finding, "NetTrace %u, %u-byte pointers", summary->header.format,
                summary->header.pointer_size);
    return markers > 0 || FAIL(&visit->error, "it lacks the marker");
}

static bool read_trace(struct visit *visit)
{
    struct nettrace_trace trace;
    bool is_valid = nettrace_trace_load(&trace, visit->case_run.streams.items[0].path,
                                        &visit->definitions->catalogue, &visit->error) &&
                    judge_trace(visit, &trace);
    nettrace_trace_free(&trace);
    return is_valid;
}

static bool await_exit(struct visit *visit)
{
    child_end_input(&visit->case_run.child);
    if (!child_wait_for_exit(&visit->case_run.child, &visit->error))
        return false;
    const struct process_ending *ending = &visit->case_run.child.ending;
    return ending->status == 0 || FAIL(&visit->error, "its status is %s", ending->name);
}

static const struct doctor_step {
    const char *name;
    bool (*take)(struct visit *visit);
    const char *advice;
} steps[] = {
    {"starts", start,
     "The command runs with no shell, in an empty folder, with little more than PATH, HOME,\n"
     "TMPDIR and DOTNET_ROOT. Give files by absolute path, and other variables under 'env'."},
    {"says hello", hear_hello,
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

static bool has_trace(const struct visit *visit)
{
    return visit->case_run.streams.count > 0 && visit->case_run.streams.items[0].spool.size > 0;
}

// The worker takes one step for each request. Messages are fields that each end with a NUL.
enum {
    ASK_SECONDS,
    ASK_NAME,
    ASK_SOURCE
};
enum {
    TOLD_WORKED,
    TOLD_SEEN,
    TOLD_RUNTIME,
    TOLD_VERSION,
    TOLD_OUTPUT,
    TOLD_ADVICE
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

static void end_visit(struct visit *visit)
{
    channel_close(&visit->connection);
    case_run_close(&visit->case_run);
    recording_free(&visit->recording);
    visit->case_run = (struct case_run){0};
}

static void advise(struct text *out, const struct visit *visit, const struct doctor_step *step)
{
    text_append(out, step->advice);
    if (visit->target->hint && !visit->target->runtime)
        text_format(out, "\n%s", visit->target->hint);
    if (visit->case_run.child.trouble == CHILD_LATE)
        text_append(out, "\nIf it is only slow, raise 'deadline-factor' in its target file.");
    if (has_trace(visit))
        text_format(out, "\nThe trace is kept as %s", visit->case_run.streams.items[0].path);
}

static void serve_step(void *context, const char *request, struct text *reply)
{
    struct visit *visit = context;
    const struct target *target = visit->target;
    const struct doctor_step *step = &steps[visit->steps_taken++ % COUNT_OF(steps)];
    bool worked =
        step != steps || doctor_load(visit->target, visit->definitions, field(request, ASK_NAME),
                                     field(request, ASK_SOURCE), &visit->arena, &visit->error);
    child_set_deadline(&visit->case_run.child,
                       strtod(field(request, ASK_SECONDS), NULL) * 1000 * target->deadline_factor);
    text_truncate(&visit->finding, 0);
    record_free(&visit->reply);
    worked = worked && step->take(visit);
    append_field(reply, worked ? "yes" : "");
    append_field(reply, worked ? text_string(&visit->finding) : visit->error.message);
    append_field(reply, target->runtime);
    append_field(reply, target->version);
    append_field(reply, text_string(&visit->case_run.child.last_output));
    advise(reply, visit, step);
    // The recording removes only a folder that it still knows of.
    if (!worked && has_trace(visit) && !interrupt_happened())
        visit->recording.folder = NULL;
    if (!worked)
        end_visit(visit);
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
    struct definitions definitions = {0};
    struct target target = {0};
    struct visit visit = {.target = &target, .definitions = &definitions, .test_case = &test_case};
    bool served = definitions_load(&definitions, error) && worker_serve(serve_step, &visit, error);
    end_visit(&visit);
    record_free(&visit.reply);
    text_free(&visit.finding);
    target_free(&target);
    arena_free(&visit.arena);
    definitions_free(&definitions);
    return served;
}

struct examination {
    struct target *target;
    const char *source;
    double seconds;
    doctor_show *show;
    bool is_sound, has_failed;
    struct error *error;
};

static bool ask_for_step(void *context, size_t task, struct text *request)
{
    (void)task;
    const struct examination *examination = context;
    text_format(request, "%g%c", examination->seconds, '\0');
    append_field(request, examination->target->name);
    append_field(request, examination->source);
    return true;
}

static enum pool_action note_step(void *context, size_t task, const char *reply,
                                  const char *failure, double seconds)
{
    (void)seconds;
    struct examination *examination = context;
    if (!reply) {
        examination->has_failed = !FAIL(examination->error, "%s", failure);
        return POOL_STOP;
    }
    examination->is_sound = *field(reply, TOLD_WORKED) != '\0';
    examination->show(&(struct doctor_finding){steps[task].name, examination->is_sound,
                                               field(reply, TOLD_SEEN), field(reply, TOLD_OUTPUT),
                                               field(reply, TOLD_ADVICE)});
    examination->has_failed = *field(reply, TOLD_RUNTIME) && !examination->target->runtime &&
                              !target_identify_as(examination->target, field(reply, TOLD_RUNTIME),
                                                  field(reply, TOLD_VERSION), examination->error);
    return examination->is_sound && !examination->has_failed ? POOL_NEXT : POOL_STOP;
}

// As in a run, a worker sees to it that no process outlives the examination.
bool doctor_examine(struct target *target, const char *source, double seconds, doctor_show *show,
                    bool *is_sound, struct error *error)
{
    struct examination examination = {target, source, seconds, show, .error = error};
    struct pool_tasks tasks = {"doctor", COUNT_OF(steps), ask_for_step, note_step, &examination};
    bool examined = pool_run(&tasks, 1, error) && !examination.has_failed;
    *is_sound = examination.is_sound;
    return examined && (!interrupt_happened() || FAIL(error, "interrupted"));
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
