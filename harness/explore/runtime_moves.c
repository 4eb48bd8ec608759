// The runtime's own events: collections, the sampler, and the other workloads.
#include "explore/state.h"

#define QUARTET "GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd"

static const struct topic collecting = {"collections", "RUNTIME-1",
                                        "Each collection has its start and its end"};
static const struct topic reasons = {"gc-reason", "RUNTIME-2", "A collection says why it ran"};
static const struct topic suspending = {"gc-suspensions", "SUSPEND-1",
                                        "Each collection suspends the runtime once, and counts up"};
static const struct topic quartet = {"suspension-order", "SUSPEND-2",
                                     "A suspension writes its four events in order"};
static const struct topic uncounted = {"other-suspensions", "SUSPEND-3",
                                       "A suspension that is not for a collection has no count"};
static const struct topic suspension_shape = {"suspension-shape", "SUSPEND-12",
                                              "The suspension events have their fixed shape"};
static const struct topic sampling = {"sampling", "SAMPLE-5",
                                      "The sampler runs for each session that names it"};
static const struct topic sample_shape = {"sample-shape", "SAMPLE-1",
                                          "The sampler writes each sample for its thread"};
static const struct topic blocked = {"blocked-threads", "SAMPLE-3",
                                     "Blocked threads are sampled, as External"};
static const struct topic deep_stacks = {"deep-stacks", "SAMPLE-4",
                                         "A sample keeps the innermost 100 frames"};
static const struct topic throwing = {"exceptions", "RUNTIME-7", "Each throw has its event"};
static const struct topic catching = {"catches", "RUNTIME-9", "Each catch has its events"};
static const struct topic finalizing = {"finalizers", "RUNTIME-3", "Finalizers are counted"};
static const struct topic contending = {"contention", "RUNTIME-10",
                                        "A wait for a monitor has its start and its stop"};
static const struct topic threading = {"new-threads", "RUNTIME-13", "A new thread is announced"};
static const struct topic compiling = {"compiling", "RUNTIME-14", "A method is compiled once"};
static const struct topic loading_types = {"type-loads", "RUNTIME-16",
                                           "A type's load has its start and its stop"};
static const struct topic unloading = {"unloading", "RUNTIME-17",
                                       "A collectible assembly is announced and retired"};

static const struct signal gc_events = {PROVIDER_RUNTIME, 4, 0x1, 0};
static const struct signal samples = {PROVIDER_SAMPLER, 4, 0, 0};

static void expect_during(struct model *model, struct signal signal, struct model_step *during,
                          const struct topic *topic, const char *kind, const char *text)
{
    expect_of_hearers(model, signal, (struct model_check){NULL, topic, during, kind, text, false});
}

void play_collect(struct model *model)
{
    unsigned count = 1 + pick(model, 3);
    unsigned generation = 2 - pick(model, 3);
    bool compacts = sometimes(model, 4);
    unsigned threads = pick_threads(model);
    if (!uses(model, FEATURE_COLLECTION))
        return;
    listen_for(model, gc_events);
    struct model_step *gc =
        ask_agent(model, &collecting,
                  keep(model, "gc: {count: %u, generation: %u%s%s}", count, generation,
                       compacts ? ", mode: compacting" : "", with_threads(model, threads)));
    // One collection may serve several threads, and allocation may cause more.
    const char *bounds = keep(model, "min: %u, max: %u", count, count * (threads ? threads : 1));
    const char *induced =
        keep(model, "where: {Reason: %s}", compacts ? "InducedCompacting" : "Induced");
    expect_during(model, gc_events, gc, &reasons, "count",
                  keep(model, "of: GCStart, %s, %s", induced, bounds));
    expect_during(model, gc_events, gc, &reasons, "count",
                  keep(model, "of: GCEnd, where: {Depth: {min: %u}}, min: %u", generation, count));
    expect_during(model, gc_events, gc, &collecting, "increasing",
                  "of: GCStart, field: Count, by: 1");
    if (!uses(model, FEATURE_SUSPENSION))
        return;
    expect_during(
        model, gc_events, gc, &suspending, "count",
        keep(model, "of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, min: %u", count));
    expect_during(model, gc_events, gc, &suspending, "increasing",
                  "of: GCSuspendEEBegin, where: {Reason: SuspendForGC}, field: Count, by: 1");
    // Another thread's suspension may span a marker, so only this thread's come in whole rounds.
    if (threads == 0 && uses(model, FEATURE_OWN_SUSPENSION))
        expect_during(model, gc_events, gc, &quartet, "order",
                      "mode: cycle, thread: agent, events: [" QUARTET "]");
    expect_during(model, gc_events, gc, &suspension_shape, "fields",
                  "of: [GCSuspendEEEnd, GCRestartEEBegin], are: {$level: 4, $size: 2, $frames: 0}");
}

static void throw_some(struct model *model, unsigned count, unsigned threads)
{
    static const struct signal thrown = {PROVIDER_RUNTIME, 2, 0x8000, 0};
    static const struct signal caught = {PROVIDER_RUNTIME, 4, 0x8000, 0};
    listen_for(model, caught);
    struct model_step *throw = ask_agent(
        model, &throwing,
        keep(model, "throw: {message: Größe, count: %u%s}", count, with_threads(model, threads)));
    unsigned total = count * (threads ? threads : 1);
    expect_during(model, thrown, throw, &throwing, "count",
                  keep(model,
                       "of: ExceptionThrown, where: {ExceptionMessage: Größe, "
                       "ExceptionHRESULT: 0x80131509}, equals: %u",
                       total));
    if (uses(model, FEATURE_CATCH))
        expect_during(model, caught, throw, &catching, "order",
                      "mode: cycle, per: thread, events: [ExceptionThrown, ExceptionCatchStart, "
                      "ExceptionCatchStop, ExceptionThrownStop]");
}

// Workloads whose events do not depend on what came before.
static const struct workload {
    enum feature feature;
    const char *text;
    struct signal signal;
    const struct topic *topic;
    const char *kind, *check;
} workloads[] = {
    {FEATURE_CONTENTION,
     "contend: {count: 2}",
     {PROVIDER_RUNTIME, 4, 0x4000, 0},
     &contending,
     "order",
     "mode: cycle, thread: agent, events: [ContentionStart, ContentionStop]"},
    {FEATURE_NEW_THREAD,
     "sleep: {ms: 0, threads: 2}",
     {PROVIDER_RUNTIME, 4, 0x10000, 0},
     &threading,
     "count",
     "of: ThreadCreated, distinct: OSThreadID, min: 2"},
    {FEATURE_FINALIZERS,
     "finalize: {count: 5}",
     {PROVIDER_RUNTIME, 4, 0x1, 0},
     &finalizing,
     "count",
     "of: GCFinalizersEnd, sum: Count, min: 5"},
    {FEATURE_UNLOAD,
     "unload: {}",
     {PROVIDER_RUNTIME, 4, 0x8, 0},
     &unloading,
     "count",
     "of: [AssemblyLoad, AssemblyUnload], where: {AssemblyFlags: 0x8}, equals: 2"},
    {FEATURE_ALL_SUSPENSIONS,
     "unload: {}",
     {PROVIDER_RUNTIME, 4, 0x1, 0},
     &uncounted,
     "count",
     "of: GCSuspendEEBegin, where: {Reason: SuspendForAppDomainShutdown, Count: 0xFFFFFFFF}, min: "
     "1"},
};

// A method is compiled, and a type loaded, at its first use only.
static void use_once(struct model *model, bool is_method)
{
    struct signal signal = {PROVIDER_RUNTIME, 5, is_method ? 0x10 : 0x8000000000, 0};
    const struct topic *topic = is_method ? &compiling : &loading_types;
    bool *was_used = is_method ? &model->has_compiled : &model->has_loaded_type;
    listen_for(model, signal);
    struct model_step *use = ask_agent(model, topic, is_method ? "jit: {}" : "load-type: {}");
    const char *text = is_method
                           ? keep(model,
                                  "of: [MethodJittingStarted, MethodLoadVerbose], where: "
                                  "{MethodName: Plain}, equals: %u",
                                  *was_used ? 0 : 2)
                           : keep(model,
                                  "of: TypeLoadStop, where: {TypeName: EpConform.Agent.PlainType}, "
                                  "distinct: TypeID, equals: %u",
                                  *was_used ? 0 : 1);
    expect_during(model, signal, use, topic, "count", text);
    *was_used = true;
}

void play_workload(struct model *model)
{
    enum {
        THROW,
        JIT,
        TYPE_LOAD,
        TABLE
    };
    unsigned chosen = pick(model, TABLE + COUNT_OF(workloads));
    unsigned count = 1 + pick(model, 3);
    if (chosen == THROW && uses(model, FEATURE_THROW)) {
        throw_some(model, count, pick_threads(model));
    } else if (chosen == JIT && uses(model, FEATURE_JIT)) {
        use_once(model, true);
    } else if (chosen == TYPE_LOAD && uses(model, FEATURE_TYPE_LOAD)) {
        use_once(model, false);
    } else if (chosen >= TABLE && uses(model, workloads[chosen - TABLE].feature)) {
        const struct workload *workload = &workloads[chosen - TABLE];
        listen_for(model, workload->signal);
        expect_during(model, workload->signal, ask_agent(model, workload->topic, workload->text),
                      workload->topic, workload->kind, workload->check);
        model->activity = model->tracker_may_be_on ? NULL : model->activity;
    }
}

void play_sample(struct model *model)
{
    bool has_sleepers = sometimes(model, 2) && !model->has_writers && uses(model, FEATURE_SLEEPERS);
    struct model_session *session =
        uses(model, FEATURE_SAMPLER) ? listen_for(model, samples) : NULL;
    // The wait needs a live stream, and a marker in it.
    if (!session || session->is_startup || session->is_stalled || session->buffer_mb < 64)
        return;
    if (has_sleepers)
        ask_agent(model, &blocked, "spawn: {work: sleep, threads: 2, depth: 120}");
    struct model_step *wait = ask_agent(
        model, &sampling,
        keep(model,
             "sleep: {ms: 2}, repeat: 2000, until: {session: %s, of: ThreadSample, thread: "
             "agent, count: 3, required: true}",
             session->name));
    if (has_sleepers)
        ask_agent(model, &blocked, "join: {}");
    expect_during(
        model, samples, wait, &sample_shape, "fields",
        "of: ThreadSample, thread: agent, are: {$size: 4, $capture-thread: {not: \"${thread}\"}}");
    if (!has_sleepers)
        return;
    expect_during(model, samples, wait, &deep_stacks, "count",
                  "of: ThreadSample, where: {$frames: 100}, distinct: $thread, equals: 2");
    expect_during(model, samples, wait, &blocked, "count",
                  "of: ThreadSample, where: {$frames: 100, Type: External}, min: 1");
}

void conclude_runtime(struct model *model, struct model_session *session)
{
    if (!session_entry(session, PROVIDER_RUNTIME) || !model->script->used.has[FEATURE_SUSPENSION])
        return;
    expect(model, (struct model_check){session, &uncounted, NULL, "absent",
                                       "of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, "
                                       "SuspendForGCPrep]}, Count: {not: 0xFFFFFFFF}}",
                                       false});
}
