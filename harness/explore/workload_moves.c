// The runtime's other work: exceptions, locks, threads, allocations, code, and the rarer loads.
#include "explore/state.h"

#include <string.h>

#define RUNTIME(level, keywords)                                                                   \
    {                                                                                              \
        PROVIDER_RUNTIME, level, keywords, 0                                                       \
    }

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
static const struct topic throw_stacks = {"throw-stack", "RUNTIME-8", "A throw has its stack"};
static const struct topic owning = {"lock-owner", "RUNTIME-11",
                                    "A contention event names the owner"};
static const struct topic pooling = {"pool", "RUNTIME-12", "Each new worker is announced"};
static const struct topic ticking = {"allocation-ticks", "RUNTIME-4", "Each 100 KB has its tick"};
static const struct topic sampling_bytes = {"allocation-samples", "RUNTIME-5",
                                            "One allocated byte in 102,400 is sampled"};
static const struct topic snapshots = {"snapshot", "RUNTIME-6",
                                       "A heap snapshot lists every object"};
static const struct topic unload_suspends = {"unload-suspension", "SUSPEND-4",
                                             "Unloading suspends the runtime, with no count"};
static const struct topic source_error = {"source-error", "PAYLOAD-9", "A broken provider says so"};
static const struct topic requests = {"load-request", "BINDER-3",
                                      "A load's events say what was asked for, and by whom"};
static const struct topic versions = {"load-version", "BINDER-6",
                                      "Too old a version is an incompatible one"};
static const struct topic loading_from = {"load-from", "BINDER-9", "LoadFrom's search is reported"};
static const struct topic guarding = {"load-guard", "BINDER-11",
                                      "The core library goes untraced straight after a start"};
static const struct topic held_loads = {"held-load", "BINDER-12",
                                        "A load that was under way has its stop event"};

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
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (session_hears(session, thrown) && session->stacks != STACKS_OFF &&
            uses(model, FEATURE_THROW_STACK))
            expect(model,
                   (struct model_check){session, &throw_stacks, throw, "fields",
                                        "of: ExceptionThrown, are: {$frames: {min: 1}}", false});
    }
    if (uses(model, FEATURE_CATCH))
        expect_during(model, caught, throw, &catching, "order",
                      "mode: cycle, per: thread, events: [ExceptionThrown, ExceptionCatchStart, "
                      "ExceptionCatchStop, ExceptionThrownStop]");
}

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

// Each is played once in a process. Its session may start between `before` and `text`. In `check`,
// @ stands for the step's name. A load here leaves the binder in a state that the model does not
// follow, so it is the only one.
static const struct workload {
    enum feature feature;
    const struct topic *topic;
    struct signal signal;
    const char *before[2], *text, *kind, *check;
} workloads[] = {
    {FEATURE_CONTENTION,
     &contending,
     RUNTIME(4, 0x4000),
     {0},
     "contend: {count: 2}",
     "order",
     "mode: cycle, thread: agent, events: [ContentionStart, ContentionStop]"},
    {FEATURE_LOCK_OWNER,
     &owning,
     RUNTIME(4, 0x4000),
     {"contend: {}"},
     "contend: {}",
     "count",
     "of: ContentionStart, where: {LockOwnerThreadID: \"${@.holder}\"}, min: 1"},
    {FEATURE_NEW_THREAD,
     &threading,
     RUNTIME(4, 0x10000),
     {0},
     "contend: {}",
     "count",
     "of: ThreadCreated, where: {OSThreadID: \"${@.holder}\"}, equals: 1"},
    {FEATURE_POOL,
     &pooling,
     RUNTIME(4, 0x10000),
     {0},
     "pool: {workers: 3}",
     "fields",
     "of: ThreadPoolWorkerThreadStart, are: {ActiveWorkerThreadCount: {min: 1}}"},
    {FEATURE_FINALIZERS,
     &finalizing,
     RUNTIME(4, 0x1),
     {0},
     "finalize: {count: 5}",
     "count",
     "of: GCFinalizersEnd, sum: Count, min: 5"},
    {FEATURE_ALLOCATION,
     &ticking,
     RUNTIME(5, 0x1),
     {0},
     "allocate: {count: 3, bytes: 200000}",
     "count",
     "of: GCAllocationTick, where: {AllocationKind: Large}, equals: 3"},
    // The mean is 100 and the deviation 10.
    {FEATURE_ALLOCATION_SAMPLING,
     &sampling_bytes,
     RUNTIME(4, 0x80000000000),
     {0},
     "allocate: {count: 10000, bytes: 1000}",
     "count",
     "of: AllocationSampled, min: 40"},
    {FEATURE_UNLOAD,
     &unloading,
     RUNTIME(4, 0x8),
     {0},
     "unload: {}",
     "count",
     "of: [AssemblyLoad, AssemblyUnload], where: {AssemblyFlags: 0x8}, equals: 2"},
    {FEATURE_ALL_SUSPENSIONS,
     &unload_suspends,
     RUNTIME(4, 0x1),
     {0},
     "unload: {}",
     "count",
     "of: GCSuspendEEBegin, where: {Reason: SuspendForAppDomainShutdown, Count: 0xFFFFFFFF}, min: "
     "1"},
    {FEATURE_BROKEN_PROVIDER,
     &source_error,
     {PROVIDER_BROKEN, 0, 0, 0},
     {0},
     "broken-provider: {}",
     "count",
     "of: EpConform-Broken/*, equals: 1"},
    {FEATURE_LOAD_BY_PATH,
     &requests,
     RUNTIME(4, 0x4),
     {"context: {name: own}"},
     "load: {name: EpConform.Plugin, by: path, context: own}",
     "fields",
     "of: [AssemblyLoadStart, AssemblyLoadStop], are: {AssemblyPath: {ends-with: Plugin.dll}, "
     "RequestingAssembly: {contains: CoreLib}}"},
    {FEATURE_OLD_VERSION,
     &versions,
     RUNTIME(4, 0x4),
     {0},
     "load: {name: EpConform.Listed, version: 99.0.0.0}",
     "count",
     "of: ResolutionAttempted, where: {Result: IncompatibleVersion}, equals: 1"},
    {FEATURE_LOAD_FROM,
     &loading_from,
     RUNTIME(4, 0x4),
     {0},
     "load: {name: EpConform.Plugin, by: from, use: true}",
     "values",
     "of: AssemblyLoadFromResolveHandlerInvoked, field: IsTrackedLoad, are: [true]"},
    {FEATURE_CORE_LIBRARY,
     &guarding,
     RUNTIME(4, 0x4),
     {"handler: {on: resolving, nested: System.Private.CoreLib.resources, culture: fr-FR}"},
     "load: {name: Missing}",
     "count",
     "of: AssemblyLoadStart, equals: 1"},
    {FEATURE_HELD_LOAD,
     &held_loads,
     RUNTIME(4, 0x4),
     {"handler: {on: resolving, wait: hold}", "load: {name: Missing, held: true}"},
     "release: {}",
     "count",
     "of: AssemblyLoadStop, equals: 1"},
};

static void play_row(struct model *model, size_t row)
{
    const struct workload *workload = &workloads[row];
    bool is_load = workload->signal.keywords == 0x4;
    if (workload->feature == FEATURE_ALLOCATION &&
        model->script->used.has[FEATURE_ALLOCATION_SAMPLING] &&
        !uses(model, FEATURE_TICKS_BESIDE_SAMPLES))
        return;
    if (model->workloads_played >> row & 1 || (is_load && model->binder != BINDER_FRESH) ||
        !uses(model, workload->feature))
        return;
    model->workloads_played |= 1U << row;
    model->binder = is_load ? BINDER_SPENT : model->binder;
    for (size_t i = 0; i < COUNT_OF(workload->before) && workload->before[i]; i++)
        ask_agent(model, workload->topic, workload->before[i]);
    listen_for(model, workload->signal);
    struct model_step *work = ask_agent(model, workload->topic, workload->text);
    const char *check = workload->check, *name = strchr(check, '@');
    if (name)
        check = keep(model, "%.*s%s%s", (int)(name - check), check, work->name, name + 1);
    expect_during(model, workload->signal, work, workload->topic, workload->kind, check);
    // A load has an activity of its own.
    model->activity = model->tracker_may_be_on ? NULL : model->activity;
}

static void take_snapshot(struct model *model)
{
    struct model_session *session = uses(model, FEATURE_STOP) ? session_add(model) : NULL;
    if (!session)
        return;
    ask_agent(model, &snapshots, "retain: {count: 5000}");
    session_name(session, PROVIDER_RUNTIME, 0x1980001);
    session_start(model, session);
    session_stop(model, session);
    expect(model, (struct model_check){session, &snapshots, NULL, "count",
                                       "of: GCBulkNode, sum: Count, min: 5000", false});
}

void play_workload(struct model *model)
{
    enum {
        THROW,
        THROW_AGAIN,
        JIT,
        TYPE_LOAD,
        SNAPSHOT,
        TABLE
    };
    unsigned chosen = pick(model, TABLE + COUNT_OF(workloads));
    unsigned count = 1 + pick(model, 3);
    if (chosen <= THROW_AGAIN && uses(model, FEATURE_THROW))
        throw_some(model, count, pick_threads(model));
    else if (chosen == JIT && uses(model, FEATURE_JIT))
        use_once(model, true);
    else if (chosen == TYPE_LOAD && uses(model, FEATURE_TYPE_LOAD))
        use_once(model, false);
    else if (chosen == SNAPSHOT && uses(model, FEATURE_SNAPSHOT))
        take_snapshot(model);
    else if (chosen >= TABLE)
        play_row(model, chosen - TABLE);
}
