// How the process starts, and how it ends.
#include "explore/state.h"

static const struct topic pausing = {"pause", "IPC-14", "The start waits for ResumeRuntime"};
static const struct topic listening = {"late-listener", "IPC-11", "A connect port keeps trying"};
static const struct topic ending = {"ending", "SHUTDOWN-1", "An orderly exit finishes every trace"};
static const struct topic unhandled = {"unhandled", "SHUTDOWN-2",
                                       "An unhandled exception finishes every trace"};
static const struct topic terminating = {"sigterm", "SHUTDOWN-3", "SIGTERM finishes every trace"};
static const struct topic dying = {"death", "SHUTDOWN-4",
                                   "A sudden death leaves the other traces whole"};
static const struct topic crowding = {"crowd", "SESSION-10",
                                      "64 sessions run at once, and no more"};

#define PORTS(value) "DOTNET_DiagnosticPorts: \"" value "\""

static const struct launch {
    enum feature feature;
    bool pauses;
    const char *ports, *environment;
} launches[] = {
    {FEATURE_CONNECT_PORT, false, "tool: listening", PORTS("${port.tool},nosuspend")},
    {FEATURE_PAUSE, true, "tool: listening", PORTS("${port.tool}")},
    {FEATURE_DEFAULT_PAUSE, true, NULL, "DOTNET_DefaultDiagnosticPortSuspend: \"1\""},
    {FEATURE_PORT_TAGS, false, "tool: listening",
     PORTS(";${port.tool},Connect,junk,NoSuspend,suspend")},
    {FEATURE_LATE_LISTENER, false, "tool: closed", PORTS("${port.tool},nosuspend")},
    {FEATURE_TWO_PAUSES, true, "tool: listening, other: listening",
     PORTS("${port.tool};${port.other}")},
};

void play_launch(struct model *model)
{
    enum {
        PLAIN = 9,
        RATES = 8
    };
    unsigned way = pick(model, PLAIN + COUNT_OF(launches));
    unsigned rate = pick(model, RATES);
    model->checks_pause = sometimes(model, 3);
    if (way >= PLAIN && uses(model, launches[way - PLAIN].feature)) {
        const struct launch *launch = &launches[way - PLAIN];
        model->ports = launch->ports;
        model->has_port = launch->ports != NULL;
        model->environment = launch->environment;
        model->is_paused = model->starts_paused = launch->pauses;
        model->has_second_pause = launch->feature == FEATURE_TWO_PAUSES;
        model->callbacks[PROVIDER_AGENT].exists = !launch->pauses;
        if (launch->feature == FEATURE_LATE_LISTENER)
            step(model, &listening, "listen: tool");
    } else if (rate >= RATES - 2 &&
               uses(model, rate == RATES - 1 ? FEATURE_DECIMAL_RATE : FEATURE_RATE_KNOB)) {
        model->sampling_ms = rate == RATES - 1 ? 10 : 2;
        model->environment =
            keep(model, "DOTNET_EventPipeThreadSamplingRate: \"%u\"", model->sampling_ms);
    }
}

void resume(struct model *model)
{
    if (!model->is_paused)
        return;
    model->is_paused = false;
    if (model->has_second_pause)
        step(model, &pausing, "ipc: {command: ResumeRuntime, port: other}");
    if (model->checks_pause)
        step(model, &pausing, "still-paused: 10")->is_referred_to = true;
    step(model, &pausing,
         model->has_port ? "ipc: {command: ResumeRuntime, port: tool}" : "ipc: ResumeRuntime");
    // The program has started, and its provider exists, once the agent has answered.
    step(model, &pausing, "getenv: {name: HOME}");
    callbacks_create(model, PROVIDER_AGENT);
}

static void die(struct model *model)
{
    ask_agent(model, &dying, "exit: {how: sigkill}");
    model->exit_status = "SIGKILL";
    for (size_t i = 0; i < model->session_count; i++)
        model->sessions[i].is_cut_off = model->sessions[i].is_open;
}

// Stopping a session can take 100 ms, so the crowd is left to die with the process.
static void fill_every_place(struct model *model)
{
    unsigned taken = 0;
    for (size_t i = 0; i < model->session_count; i++) {
        // An abandoned session keeps its place for an unknown time.
        if (model->sessions[i].is_abandoned)
            return;
        taken += model->sessions[i].is_open;
    }
    struct model_session *crowd = session_add(model);
    if (!crowd)
        return;
    session_name(crowd, PROVIDER_PREFIX, ALL_KEYWORDS);
    crowd->copies = 64 - taken;
    crowd->buffer_mb = 1;
    session_start(model, crowd);
    step(model, &crowding,
         "ipc: {command: CollectTracing, payload: [{u32: 1}, {u32: 1}, {u32: 1}, {u64: 1}, "
         "{u32: 4}, {string: EpConform}, {u32: 0}]}")
        ->reply = "status: FAIL";
    session_abandon(model, crowd);
    die(model);
}

static const struct ending {
    enum feature feature;
    const struct topic *topic;
    const char *text, *status;
} endings[] = {
    {FEATURE_QUIT, &ending, "quit: {}", NULL},
    {FEATURE_EXIT, &ending, "exit: {how: return, code: 42}", "42"},
    {FEATURE_EXIT, &ending, "exit: {how: exit, code: 255}", "255"},
    {FEATURE_EXIT, &ending, "exit: {how: exit, on: other}", NULL},
    {FEATURE_SIGTERM, &terminating, "exit: {how: sigterm}", "[143, SIGTERM]"},
    {FEATURE_UNHANDLED, &unhandled, "exit: {how: unhandled}", "SIGABRT"},
};

void play_end(struct model *model)
{
    enum {
        PLAIN = 8,
        KILL = PLAIN + COUNT_OF(endings)
    };
    unsigned way = pick(model, KILL + 1);
    bool is_crowded = sometimes(model, 50);
    model->has_ended = true;
    resume(model);
    for (size_t i = 0; i < model->session_count; i++)
        session_stall(model, &model->sessions[i], false);
    if (is_crowded && uses_abandon(model) && uses(model, FEATURE_KILL) &&
        uses(model, FEATURE_CROWD)) {
        fill_every_place(model);
    } else if (way == KILL && uses(model, FEATURE_KILL)) {
        die(model);
    } else if (way >= PLAIN && way < KILL && uses(model, endings[way - PLAIN].feature)) {
        // The server begins a stream after its reply, and before it answers the next request.
        step(model, &ending, "ipc: ProcessInfo");
        ask_agent(model, endings[way - PLAIN].topic, endings[way - PLAIN].text);
        model->exit_status = endings[way - PLAIN].status;
    } else {
        join_writers(model);
    }
    if (model->steps.count == 0)
        ask_agent(model, &ending, "getenv: {name: HOME}");
}
