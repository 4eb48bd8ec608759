// Collections and suspensions, and what holds of the runtime's events in any trace.
#include "explore/state.h"

#define QUARTET "GCSuspendEEBegin, GCSuspendEEEnd, GCRestartEEBegin, GCRestartEEEnd"

static const struct topic collecting = {"collections", "RUNTIME-1",
                                        "Each collection has its start and its end"};
static const struct topic reasons = {"gc-reason", "RUNTIME-2", "A collection says why it ran"};
static const struct topic suspending = {"gc-suspensions", "SUSPEND-1",
                                        "Each collection suspends the runtime once, and counts up"};
static const struct topic quartet = {"suspension-order", "SUSPEND-2",
                                     "A suspension writes its four events in order"};
static const struct topic filtering = {"runtime-filter", "SESSION-1",
                                       "The runtime's events have their levels and keywords"};
static const struct topic uncounted = {"other-suspensions", "SUSPEND-3",
                                       "A suspension that is not for a collection has no count"};
static const struct topic suspension_shape = {"suspension-shape", "SUSPEND-12",
                                              "The suspension events have their fixed shape"};

static const struct signal gc_events = {PROVIDER_RUNTIME, 4, 0x1, 0};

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

void conclude_runtime(struct model *model, struct model_session *session)
{
    // The `filter` invariant believes what an event's metadata says, and these do not.
    static const struct {
        struct signal signal;
        const char *of;
    } filtered[] = {
        {{PROVIDER_RUNTIME, 5, 0x10, 0}, "of: MethodJittingStarted"},
        {{PROVIDER_RUNTIME, 5, 0x1, 0}, "of: [FinalizeObject, GCAllocationTick]"},
        {{PROVIDER_RUNTIME, 4, 0x4, 0}, "of: [ResolutionAttempted, KnownPathProbed]"},
    };
    if (!session_entry(session, PROVIDER_RUNTIME))
        return;
    for (size_t i = 0; i < COUNT_OF(filtered); i++) {
        if (!session_passes(session, filtered[i].signal))
            expect(model,
                   (struct model_check){session, &filtering, NULL, "absent", filtered[i].of, true});
    }
    if (!session_passes(session, gc_events) || !uses(model, FEATURE_SUSPENSION))
        return;
    expect(model, (struct model_check){session, &uncounted, NULL, "absent",
                                       "of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, "
                                       "SuspendForGCPrep]}, Count: {not: 0xFFFFFFFF}}",
                                       true});
    expect(model, (struct model_check){session, &suspending, NULL, "absent",
                                       "of: GCSuspendEEBegin, where: {Reason: [SuspendForGC, "
                                       "SuspendForGCPrep], Count: 0xFFFFFFFF}",
                                       true});
    expect(model, (struct model_check){session, &collecting, NULL, "absent",
                                       "of: GCStart, where: {Count: 0}", true});
}
