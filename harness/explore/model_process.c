// How the process starts, and how it ends.
#include "explore/model_state.h"

#include <string.h>

static const struct launch {
    const char *feature;
    bool pauses;
    const char *ports, *setting; // without ports, the default port pauses
} launches[] = {
    {"connect-port", false, "tool: listening", "${port.tool},nosuspend"},
    {"pause", true, "tool: listening", "${port.tool}"},
    {"default-pause", true, NULL, "1"},
    {"port-tags", false, "tool: listening", ";${port.tool},Connect,junk,NoSuspend,suspend"},
    {"late-listener", false, "tool: closed", "${port.tool},nosuspend"},
    {"two-pauses", true, "tool: listening, other: listening", "${port.tool};${port.other}"},
};

void action_launch(struct model *model)
{
    enum {
        PLAIN = 9,
        RATES = 8
    };
    unsigned way = pick(model, PLAIN + COUNT_OF(launches));
    unsigned rate = pick(model, RATES);
    model->checks_pause = sometimes(model, 3);
    bool sends_command = sometimes(model, 3);
    if (way >= PLAIN && uses(model, launches[way - PLAIN].feature)) {
        const struct launch *launch = &launches[way - PLAIN];
        model->ports = launch->ports;
        record_set(&model->environment,
                   launch->ports ? "DOTNET_DiagnosticPorts" : "DOTNET_DefaultDiagnosticPortSuspend",
                   launch->setting);
        model->is_paused = model->starts_paused = launch->pauses;
        model->has_second_pause = strcmp(launch->feature, "two-pauses") == 0;
        model->callbacks[PROVIDER_AGENT].exists = !launch->pauses;
        if (strcmp(launch->feature, "late-listener") == 0)
            add_step(model, "late-listener", "listen: tool");
        // Most actions end the pause, so a command would seldom come during it by chance.
        if (launch->pauses && sends_command)
            action_command(model);
    } else if (rate >= RATES - 2 && uses(model, rate == RATES - 1 ? "decimal-rate" : "rate-knob")) {
        model->sampling_ms = rate == RATES - 1 ? 10 : 2;
        record_format(&model->environment, SAMPLING_RATE_VARIABLE, "%u", model->sampling_ms);
    }
}

const char *port_key(const struct model *model, bool is_wanted)
{
    return model->ports && (is_wanted || model->is_paused) ? ", port: tool" : "";
}

void resume(struct model *model)
{
    if (!model->is_paused)
        return;
    model->is_paused = false;
    if (model->has_second_pause)
        add_step(model, "pause", "ipc: {command: ResumeRuntime, port: other}");
    if (model->checks_pause || model->has_second_pause)
        add_step(model, "pause", "still-paused: 10")->is_referred_to = true;
    add_step(model, "pause",
             model_format(model, "ipc: {command: ResumeRuntime%s}", port_key(model, true)));
    // The program has started, and its provider exists, once the agent has answered.
    add_step(model, "pause", "getenv: {name: HOME}");
    callbacks_create(model, PROVIDER_AGENT);
}

static void kill_process(struct model *model)
{
    add_agent_step(model, "death", "exit: {how: sigkill}");
    model->exit_status = "SIGKILL";
    for (size_t i = 0; i < model->session_count; i++)
        model->sessions[i].is_truncated = model->sessions[i].is_open;
}

// Stopping a session can take 100 ms, so these end with the process.
static void start_64_sessions(struct model *model)
{
    unsigned taken = 0;
    for (size_t i = 0; i < model->session_count; i++) {
        // An abandoned session keeps its slot for an unknown time.
        if (model->sessions[i].is_abandoned)
            return;
        taken += model->sessions[i].is_open;
    }
    struct model_session *copies = session_open(model, PROVIDER_PREFIX, ALL_KEYWORDS, 1);
    if (!copies)
        return;
    copies->copies = 64 - taken;
    add_step(model, "crowd",
             "ipc: {command: CollectTracing, payload: [{u32: 1}, {u32: 1}, {u32: 1}, {u64: 1}, "
             "{u32: 4}, {string: EpConform}, {u32: 0}]}")
        ->reply = "status: FAIL";
    session_abandon(model, copies);
    kill_process(model);
}

static const struct exit_path {
    const char *feature;
    const char *assertion;
    const char *text, *status;
} exit_paths[] = {
    {"quit", "shutdown", "quit: {}", NULL},
    {"exit", "shutdown", "exit: {how: return, code: 42}", "42"},
    {"exit", "shutdown", "exit: {how: exit, code: 255}", "255"},
    {"exit", "shutdown", "exit: {how: exit, on: other}", NULL},
    {"sigterm", "sigterm", "exit: {how: sigterm}", "[143, SIGTERM]"},
    {"unhandled", "unhandled", "exit: {how: unhandled}", "SIGABRT"},
};

void action_end(struct model *model)
{
    enum {
        PLAIN = 8,
        KILL = PLAIN + COUNT_OF(exit_paths)
    };
    unsigned way = pick(model, KILL + 1);
    bool fills_sessions = sometimes(model, 50);
    model->has_ended = true;
    resume(model);
    for (size_t i = 0; i < model->session_count; i++)
        session_stall(model, &model->sessions[i], false);
    if (fills_sessions && uses_abandon(model) && uses(model, "kill") && uses(model, "crowd")) {
        start_64_sessions(model);
    } else if (way == KILL && uses(model, "kill")) {
        kill_process(model);
    } else if (way >= PLAIN && way < KILL && uses(model, exit_paths[way - PLAIN].feature)) {
        // The server begins a stream after its reply, and before it answers the next request.
        add_step(model, "shutdown", "ipc: ProcessInfo");
        add_agent_step(model, exit_paths[way - PLAIN].assertion, exit_paths[way - PLAIN].text);
        model->exit_status = exit_paths[way - PLAIN].status;
    } else {
        join_writers(model);
    }
    if (model->steps.count == 0)
        add_agent_step(model, "shutdown", "getenv: {name: HOME}");
}
