// What holds of the runtime's events in any trace.
#include "explore/model_state.h"

static const struct event_descriptor gc_events = {PROVIDER_RUNTIME, 4, 0x1, 0};

void check_runtime(struct model *model, struct model_session *session)
{
    // The `filter` invariant trusts what an event's metadata says, and these do not.
    static const struct {
        struct event_descriptor event;
        const char *names;
    } filtered[] = {
        {{PROVIDER_RUNTIME, 5, 0x10, 0}, "MethodJittingStarted"},
        {{PROVIDER_RUNTIME, 5, 0x1, 0}, "[FinalizeObject, GCAllocationTick]"},
        {{PROVIDER_RUNTIME, 4, 0x4, 0}, "[ResolutionAttempted, KnownPathProbed]"},
    };
    if (!session_filter(session, PROVIDER_RUNTIME))
        return;
    for (size_t i = 0; i < COUNT_OF(filtered); i++) {
        if (!session_passes(session, filtered[i].event))
            expect_filtered_out(model, session, "runtime-filter", "$name", filtered[i].names)
                ->holds_despite_loss = true;
    }
    if (!session_passes(session, gc_events) || !uses(model, "suspension"))
        return;
    expect(model, session, NULL, "other-suspensions", "absent",
           "of: GCSuspendEEBegin, where: {Reason: {not: [SuspendForGC, "
           "SuspendForGCPrep]}, Count: {not: 0xFFFFFFFF}}")
        ->holds_despite_loss = true;
    expect(model, session, NULL, "gc-suspensions", "absent",
           "of: GCSuspendEEBegin, where: {Reason: [SuspendForGC, "
           "SuspendForGCPrep], Count: 0xFFFFFFFF}")
        ->holds_despite_loss = true;
    expect(model, session, NULL, "collections", "absent", "of: GCStart, where: {Count: 0}")
        ->holds_despite_loss = true;
}

void check_sampling_rate(struct model *model, struct model_session *session)
{
    if (!session_filter(session, PROVIDER_SAMPLER) || session->ends_paused)
        return;
    if (model->sampling_ms == 0 && model->input->data->has_own_sampling_rate)
        return;
    const char *text = model_format(model, "sampling-interval-ns: %u000000",
                                    model->sampling_ms > 0 ? model->sampling_ms : 1);
    expect(model, session, NULL, "rate", "trace", text)->holds_despite_loss = true;
}
