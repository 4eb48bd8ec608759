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

void action_command(struct model *model)
{
    enum {
        RESUME,
        RECONNECT,
        ATTACH
    } kind = pick(model, 3);
    bool by_port = sometimes(model, 2);
    if (kind == RESUME && model->is_paused)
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
