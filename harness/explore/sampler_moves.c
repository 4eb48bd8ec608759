// The sampler: whom it samples, and as what. How far apart the samples are is left to the suite.
#include "explore/state.h"

static const struct topic sampling = {"sampling", "SAMPLE-5",
                                      "The sampler runs for each session that names it"};
static const struct topic sample_shape = {"sample-shape", "SAMPLE-1",
                                          "The sampler writes each sample for its thread"};
static const struct topic blocked = {"blocked-threads", "SAMPLE-3",
                                     "Blocked threads are sampled, as External"};
static const struct topic deep_stacks = {"deep-stacks", "SAMPLE-4",
                                         "A sample keeps the innermost 100 frames"};
static const struct topic running = {"running-threads", "RATE-5",
                                     "A thread in managed code is sampled as Managed"};
static const struct topic rate = {"rate", "RATE-2",
                                  "The trace header has the interval that was set"};

static const struct signal samples = {PROVIDER_SAMPLER, 4, 0, 0};

// The wait needs a live stream, and a marker in it.
static struct model_session *find_live_session(struct model *model, bool wants_names)
{
    struct model_session *session = wants_names ? session_add(model) : listen_for(model, samples);
    if (session && wants_names) {
        session_name(session, PROVIDER_SAMPLER, ALL_KEYWORDS);
        session->has_rundown = true;
        session_start(model, session);
    }
    return session && !session->is_startup && !session->is_stalled && session->buffer_mb >= 64
               ? session
               : NULL;
}

void play_sample(struct model *model)
{
    enum {
        ALONE,
        SLEEPERS,
        SPINNER,
        NAMED_SLEEPERS,
        KINDS
    } kind = pick(model, KINDS);
    if (!uses(model, FEATURE_SAMPLER))
        return;
    if (kind != ALONE &&
        (model->has_writers || !uses(model, kind == SPINNER ? FEATURE_SPINNERS : FEATURE_SLEEPERS)))
        kind = ALONE;
    bool wants_names =
        kind == NAMED_SLEEPERS && !rundown_is_open(model) && uses(model, FEATURE_METHOD_NAMES);
    struct model_session *session = find_live_session(model, wants_names);
    if (!session)
        return;
    const struct topic *topic = kind == ALONE ? &sampling : kind == SPINNER ? &running : &blocked;
    // The depth tells these threads from the runtime's own.
    if (kind != ALONE)
        ask_agent(model, topic,
                  kind == SPINNER ? "spawn: {work: burn, depth: 120}"
                                  : "spawn: {work: sleep, threads: 2, depth: 120}");
    const char *awaited =
        kind == SPINNER ? "where: {$frames: {min: 60}, Type: Managed}" : "thread: agent";
    struct model_step *wait = ask_agent(model, topic,
                                        keep(model,
                                             "sleep: {ms: 2}, repeat: 1000, until: {session: %s, "
                                             "of: ThreadSample, %s, count: 3, required: true}",
                                             session->name, awaited));
    wait->is_referred_to = true;
    if (kind != ALONE)
        ask_agent(model, topic, "join: {}");
    expect_during(model, samples, wait, &sample_shape, "absent",
                  "of: ThreadSample, where: {$capture-thread: \"${thread}\"}");
    if (kind == ALONE || kind == SPINNER)
        return;
    struct model_check check = {
        session,
        &deep_stacks,
        wait,
        "count",
        "of: ThreadSample, where: {$frames: 100}, distinct: $thread, equals: 2",
        false};
    expect(model, check);
    check.kind = "stack";
    check.text =
        "of: ThreadSample, where: {$frames: 100}, has: [\"*Workloads.Sleep*\", \"*Descend*\"]";
    if (wants_names)
        expect(model, check);
    expect(model, (struct model_check){
                      session, &blocked, wait, "count",
                      "of: ThreadSample, where: {$frames: 100, Type: External}, min: 1", false});
}

void conclude_sampler(struct model *model, struct model_session *session)
{
    if (session_entry(session, PROVIDER_SAMPLER) && !session->ends_paused)
        expect(model, (struct model_check){
                          session, &rate, NULL, "trace",
                          keep(model, "sampling-interval-ns: %u000000", model->sampling_ms), true});
}
