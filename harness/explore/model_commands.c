// The diagnostics commands whose replies depend on what came before.
#include "explore/model_state.h"

static struct model_step *send(struct model *model, const char *assertion, bool by_port,
                               const char *keys, const char *reply)
{
    struct model_step *sent =
        add_step(model, assertion,
                 model_format(model, "ipc: {command: %s%s}", keys, port_key(model, by_port)));
    sent->reply = reply;
    return sent;
}

static void change_variable(struct model *model, bool by_port, const char *value)
{
    if (!uses(model, value ? "set-variable" : "remove-variable"))
        return;
    // An absent variable cannot be removed.
    if (!value && !model->variable)
        change_variable(model, by_port, "before");
    send(model, "variables", by_port,
         model_format(model, "SetEnvironmentVariable, payload: [{string: EPCONFORM_Ω}, %s]",
                      value ? model_format(model, "{string: \"%s\"}", value) : "{u32: 0}"),
         "result: 0");
    model->variable = value;
    if (!model->is_paused)
        add_agent_step(model, "variables", "getenv: {name: EPCONFORM_Ω}")->reply =
            value ? model_format(model, "value: \"%s\"", value) : "set: false";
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
        add_step(model, "reconnect", "accept: tool");
        add_step(model, "reconnect", "unlisten: tool");
        add_step(model, "reconnect", "listen: tool");
    }
    struct model_step *asked = send(model, "process-info", true, "ProcessInfo", "left-over: 0");
    add_step(model, "advertisement", "accept: tool")->reply =
        model_format(model, "pid: \"${pid}\", cookie: \"${%s.cookie}\"", asked->name);
}

void act_command(struct model *model)
{
    static const char *const values[] = {"plain", "a=b Ω 😀", NULL};
    static const char *const ids[] = {"0", "1", "0xFFFFFFFFFFFFFFFF"};
    enum {
        VARIABLE,
        STOP,
        RESUME,
        RECONNECT,
        ATTACH,
        KINDS
    } kind = pick(model, KINDS);
    unsigned value = pick(model, 3);
    bool by_port = sometimes(model, 2);
    bool may_be_session_id = value == 1 && model->session_count > 0;
    if (kind == VARIABLE)
        change_variable(model, by_port, values[value]);
    else if (kind == STOP && !may_be_session_id && uses(model, "stop-unknown"))
        send(model, "stop-unknown", by_port,
             model_format(model, "StopTracing, payload: [{u64: %s}]", ids[value]), "left-over: 0");
    else if (kind == RESUME && model->is_paused)
        resume(model);
    else if (kind == RESUME)
        send(model, "resume", by_port, "ResumeRuntime", "result: 0");
    else if (kind == RECONNECT && model->ports && uses(model, "connect-port"))
        reconnect(model);
    else if (kind == ATTACH && model->is_paused && uses(model, "attach-profiler"))
        send(model, "attach", by_port,
             "0x0301, payload: [{u32: 5}, {u64: 1}, {u64: 2}, {string: none}, {u32: 0}]",
             "status: NOT_YET_AVAILABLE");
}
