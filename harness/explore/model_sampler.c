// The sampler: which threads it samples, and as what. The time between samples is left to the
// suite.
#include "explore/model_state.h"

static const struct event_descriptor samples = {PROVIDER_SAMPLER, 4, 0, 0};

// The wait needs a live stream, and a marker in it.
static struct model_session *find_live_session(struct model *model, bool wants_names)
{
    struct model_session *session = wants_names ? session_add(model) : session_for(model, samples);
    if (session && wants_names) {
        session_enable(session, PROVIDER_SAMPLER, ALL_KEYWORDS);
        session->has_rundown = true;
        session_start(model, session);
    }
    if (!session || session->is_startup || session->is_stalled)
        return NULL;
    return session->buffer_mb >= 64 ? session : NULL;
}

void act_sample(struct model *model)
{
    enum {
        ALONE,
        SLEEPERS,
        SPINNER,
        NAMED_SLEEPERS,
        KINDS
    } kind = pick(model, KINDS);
    if (!uses(model, "sampler"))
        return;
    if (kind != ALONE &&
        (model->has_writers || !uses(model, kind == SPINNER ? "spinners" : "sleepers")))
        kind = ALONE;
    bool wants_names =
        kind == NAMED_SLEEPERS && !rundown_is_unspecified(model) && uses(model, "method-names");
    struct model_session *session = find_live_session(model, wants_names);
    if (!session)
        return;
    const char *assertion = kind == ALONE     ? "sampling"
                            : kind == SPINNER ? "running-threads"
                                              : "blocked-threads";
    // The depth tells these threads from the runtime's own.
    if (kind != ALONE)
        add_agent_step(model, assertion,
                       kind == SPINNER ? "spawn: {work: burn, depth: 120}"
                                       : "spawn: {work: sleep, threads: 2, depth: 120}");
    const char *awaited =
        kind == SPINNER ? "where: {$frames: {min: 60}, Type: Managed}" : "thread: agent";
    struct model_step *wait =
        add_agent_step(model, assertion,
                       model_format(model,
                                    "sleep: {ms: 2}, repeat: 1000, until: {session: %s, "
                                    "of: ThreadSample, %s, count: 3, required: true}",
                                    session->name, awaited));
    wait->is_referred_to = true;
    if (kind != ALONE)
        add_agent_step(model, assertion, "join: {}");
    expect_in_each(model, samples, wait, "sample-shape", "absent",
                   "of: ThreadSample, where: {$capture-thread: \"${thread}\"}");
    if (kind == ALONE || kind == SPINNER)
        return;
    expect(model, session, wait, "deep-stacks", "count",
           "of: ThreadSample, where: {$frames: 100}, distinct: $thread, equals: 2");
    if (wants_names)
        expect(
            model, session, wait, "deep-stacks", "stack",
            "of: ThreadSample, where: {$frames: 100}, has: [\"*Workloads.Sleep*\", \"*Descend*\"]");
    expect(model, session, wait, "blocked-threads", "count",
           "of: ThreadSample, where: {$frames: 100, Type: External}, min: 1");
}

void check_sampler(struct model *model, struct model_session *session)
{
    if (!session_filter(session, PROVIDER_SAMPLER) || session->ends_paused)
        return;
    if (model->sampling_ms == 0 && model->input->data->has_own_sampling_rate)
        return;
    const char *text = model_format(model, "sampling-interval-ns: %u000000",
                                    model->sampling_ms > 0 ? model->sampling_ms : 1);
    expect(model, session, NULL, "rate", "trace", text)->holds_despite_loss = true;
}
