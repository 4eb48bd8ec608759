// Diagnostics commands other than those of sessions: sound ones, and malformed ones.
#include "explore/state.h"

static const struct topic guarding = {"socket", "IPC-1", "The default socket is its owner's alone"};
static const struct topic attaching = {"attach", "IPC-9", "No profiler attaches before the start"};
static const struct topic describing = {"process-info", "IPC-2",
                                        "ProcessInfo describes the process"};
static const struct topic listing = {"environment", "IPC-3",
                                     "ProcessEnvironment sends what it announces"};
static const struct topic setting = {"variables", "IPC-4", "A variable can be set and removed"};
static const struct topic stopping = {"stop-unknown", "IPC-6",
                                      "StopTracing succeeds for an id that is not running"};
static const struct topic framing = {"bad-message", "IPC-7",
                                     "A message that is no command gets its error"};
static const struct topic decoding = {"bad-payload", "IPC-8",
                                      "A bad payload gets BAD_ENCODING, and does no harm"};
static const struct topic advertising = {
    "advertisement", "IPC-10", "Each connection begins with the process id and the cookie"};
static const struct topic reconnecting = {
    "reconnect", "IPC-11", "A connect port connects again after losing its listener"};
static const struct topic resuming = {"resume", "IPC-14", "ResumeRuntime succeeds in any state"};

static struct model_step *send(struct model *model, const struct topic *topic, bool by_port,
                               const char *keys, const char *reply)
{
    bool uses_port = model->has_port && (by_port || model->is_paused);
    struct model_step *sent = step(
        model, topic, keep(model, "ipc: {command: %s%s}", keys, uses_port ? ", port: tool" : ""));
    sent->reply = reply;
    return sent;
}

static void change_variable(struct model *model, bool by_port, const char *value)
{
    if (!uses(model, value ? FEATURE_SET_VARIABLE : FEATURE_REMOVE_VARIABLE))
        return;
    // An absent variable cannot be removed.
    if (!value && !model->variable)
        change_variable(model, by_port, "before");
    send(model, &setting, by_port,
         keep(model, "SetEnvironmentVariable, payload: [{string: EPCONFORM_Ω}, %s]",
              value ? keep(model, "{string: \"%s\"}", value) : "{u32: 0}"),
         "result: 0");
    model->variable = value;
    if (!model->is_paused)
        ask_agent(model, &setting, "getenv: {name: EPCONFORM_Ω}")->reply =
            value ? keep(model, "value: \"%s\"", value) : "set: false";
}

static bool port_has_clients(const struct model *model)
{
    for (size_t i = 0; i < model->session_count; i++) {
        if (model->sessions[i].is_open && model->sessions[i].uses_port)
            return true;
    }
    return false;
}

static void reconnect(struct model *model)
{
    if (!port_has_clients(model)) {
        step(model, &reconnecting, "accept: tool");
        step(model, &reconnecting, "unlisten: tool");
        step(model, &reconnecting, "listen: tool");
    }
    struct model_step *asked = send(model, &describing, true, "ProcessInfo", "left-over: 0");
    step(model, &advertising, "accept: tool")->reply =
        keep(model, "pid: \"${pid}\", cookie: \"${%s.cookie}\"", asked->name);
}

static void ask_for_description(struct model *model, bool by_port, unsigned version)
{
    static const char *const names[] = {"ProcessInfo", "ProcessInfo2", "ProcessInfo3"};
    struct model_step *asked =
        send(model, &describing, by_port, names[version],
             "pid: \"${pid}\", cookie: {not: none}, os: {not: Unknown}, left-over: 0");
    if (version == 2)
        asked->text = keep(model, "%s, unless: [ipc.no-process-info-3]", asked->text);
}

void play_command(struct model *model)
{

    static const char *const values[] = {"plain", "a=b Ω 😀", NULL};
    static const char *const ids[] = {"0", "1", "0xFFFFFFFFFFFFFFFF"};
    enum {
        INFO,
        ENVIRONMENT,
        VARIABLE,
        STOP,
        RESUME,
        RECONNECT,
        SOCKET,
        ATTACH,
        KINDS
    } kind = pick(model, KINDS);
    unsigned test_case = pick(model, 3);
    bool by_port = sometimes(model, 2);
    if (kind == INFO && uses(model, FEATURE_PROCESS_INFO))
        ask_for_description(model, by_port, test_case);
    else if (kind == ENVIRONMENT && uses(model, FEATURE_ENVIRONMENT))
        send(model, &listing, by_port, "ProcessEnvironment", "count: {min: 1}, left-over: 0");
    else if (kind == VARIABLE)
        change_variable(model, by_port, values[test_case]);
    // 1 may be the id of a session.
    else if (kind == STOP && (test_case != 1 || model->session_count == 0) &&
             uses(model, FEATURE_STOP_UNKNOWN))
        send(model, &stopping, by_port,
             keep(model, "StopTracing, payload: [{u64: %s}]", ids[test_case]), "left-over: 0");
    else if (kind == RESUME && model->is_paused)
        resume(model);
    else if (kind == RESUME)
        send(model, &resuming, by_port, "ResumeRuntime", "result: 0");
    else if (kind == RECONNECT && model->has_port && uses(model, FEATURE_CONNECT_PORT))
        reconnect(model);
    else if (kind == SOCKET && !model->is_paused && uses(model, FEATURE_SOCKET_FILE))
        step(model, &guarding, "file: dotnet-diagnostic-*")->reply = "count: 1, mode: \"600\"";
    else if (kind == ATTACH && model->is_paused && uses(model, FEATURE_ATTACH_PROFILER))
        send(model, &attaching, by_port,
             "0x0301, payload: [{u32: 5}, {u64: 1}, {u64: 2}, {string: none}, {u32: 0}]",
             "status: NOT_YET_AVAILABLE");
}

#define COLLECT(megabytes, format, count, level, name)                                             \
    "CollectTracing, payload: [{u32: " #megabytes "}, {u32: " #format "}, {u32: " #count           \
    "}, {u64: 1}, {u32: " #level "}, " name ", {u32: 0}]"
#define NAME "{string: EpConform-Agent}"

static const struct bad_request {
    enum feature feature;
    const struct topic *topic;
    const char *keys, *status;
} bad_requests[] = {
    {FEATURE_UNKNOWN_COMMAND, &framing, "0x7701", "UNKNOWN_COMMAND"},
    {FEATURE_UNKNOWN_COMMAND, &framing, "0x027F, payload: [{u64: 1}]", "UNKNOWN_COMMAND"},
    {FEATURE_UNKNOWN_COMMAND, &framing, "0x04FF", "UNKNOWN_COMMAND"},
    {FEATURE_UNKNOWN_COMMAND, &framing, "0x0000", "UNKNOWN_COMMAND"},
    {FEATURE_UNKNOWN_COMMAND, &framing, "0xFFFF", "UNKNOWN_COMMAND"},
    {FEATURE_WRONG_MAGIC, &framing, "ProcessInfo, magic: DOTNET_IPC_V2", "UNKNOWN_MAGIC"},
    {FEATURE_SHORT_MESSAGE, &framing, "ProcessInfo, send: 19", "BAD_ENCODING"},
    {FEATURE_SHORT_MESSAGE, &framing, "ProcessInfo, size: 0", "BAD_ENCODING"},
    {FEATURE_SHORT_MESSAGE, &framing, "ProcessInfo, size: 65535", "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 2, 1, 4, NAME), "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 1, 0, 4, NAME), "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 1, 0xFFFFFFFF, 4, NAME), "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 1, 1, 6, NAME), "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 1, 1, 0xFFFFFFFF, NAME), "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 1, 1, 4, "{string: \"\"}"), "BAD_ENCODING"},
    {FEATURE_BAD_COLLECT, &decoding, COLLECT(1, 1, 1, 4, "{u32: 1000}, {u16: 65}"), "BAD_ENCODING"},
    {FEATURE_HUGE_LENGTH, &decoding, COLLECT(1, 1, 1, 4, "{u32: 0x80000001}, {u16: 0}"),
     "BAD_ENCODING"},
    {FEATURE_CUT_COLLECT, &decoding, COLLECT(1, 1, 2, 4, NAME), "BAD_ENCODING"},
    {FEATURE_CUT_COLLECT, &decoding,
     "CollectTracing2, payload: [{u32: 1}, {u32: 1}, {u8: 0}, {u32: 1}]", "BAD_ENCODING"},
    {FEATURE_CUT_COLLECT, &decoding, "CollectTracing, payload: [{u8: 1}]", "BAD_ENCODING"},
    {FEATURE_CUT_VARIABLE, &decoding, "SetEnvironmentVariable, payload: [{u32: 100}, {u16: 65}]",
     "BAD_ENCODING"},

    {FEATURE_ZERO_BUFFER, &decoding, COLLECT(0, 1, 1, 4, NAME), "BAD_ENCODING"},
    {FEATURE_EMPTY_COLLECT, &decoding, "CollectTracing2", "BAD_ENCODING"},
    {FEATURE_EMPTY_VARIABLE, &decoding, "SetEnvironmentVariable", "BAD_ENCODING"},
    {FEATURE_HALF_ID, &decoding, "StopTracing, payload: [{u32: 0}]", "BAD_ENCODING"},
};

void play_bad_command(struct model *model)
{
    const struct bad_request *request = &PICK(model, bad_requests);
    bool by_port = sometimes(model, 2);
    if (uses(model, request->feature))
        send(model, request->topic, by_port, request->keys,
             keep(model, "status: %s", request->status));
}
