// Activity ids, and bursts that overflow a buffer.
#include "explore/model_state.h"

#include <string.h>

static const struct event_descriptor payload_events = {PROVIDER_PAYLOAD, 4, 0, 0};
static const struct event_descriptor task_events = {PROVIDER_TASKS, 4, 0x80, 0};

// 6 MB to a client that does not read: more than 1 MB, the socket and a block in flight can hold.
void action_flood(struct model *model)
{
    bool is_small = pick(model, 2) == 0;
    if (!uses(model, "stall") || !uses(model, "flood"))
        return;
    struct model_session *session =
        session_open(model, PROVIDER_PAYLOAD, ALL_KEYWORDS, is_small ? 1 : 16);
    if (!session)
        return;
    session_stall(model, session, true);
    struct model_step *flood =
        add_agent_step(model, "budget", "write: {event: Text, length: 10000, count: 300}");
    record_writes(model, payload_events, 300, 0, 20006);
    expect_in_each(model, payload_events, flood, "budget", "count",
                   "of: EpConform-Payload/Text, equals: 300");
    if (is_small)
        expect(model, session, NULL, "budget", "trace", "lost: {min: 100}")->holds_despite_loss =
            true;
}

static void expect_activity(struct model *model, struct model_step *during, const char *fields)
{
    expect_in_each(model, payload_events, during, "activity-id", "fields",
                   model_format(model, "of: EpConform-Payload/*, are: {%s}", fields));
}

static void nest(struct model *model, unsigned depth, unsigned threads)
{
    bool is_on = false;
    for (size_t i = 0; i < model->session_count; i++)
        is_on |= session_receives(&model->sessions[i], task_events);
    // The first start event switches the tracker on, and another thread's could slip past.
    if (is_on && threads > 1) {
        add_agent_step(model, "tracker", "activity: {depth: 1}");
        record_writes(model, payload_events, 3, 0, 4);
    }
    struct model_step *nested = add_agent_step(
        model, "tracker",
        model_format(model, "activity: {depth: %u%s}", depth, with_threads(model, threads)));
    record_writes(model, payload_events, 2 * depth + 1, threads, 4);
    if (is_on) {
        const char *text =
            model_format(model,
                         "start: EpConform-Payload/WorkStart, stop: "
                         "EpConform-Payload/WorkStop, by: $activity, same: [level], inner: "
                         "[EpConform-Payload/Empty], count: %u, depth: %u",
                         depth * (threads ? threads : 1), depth);
        expect_in_each(model, payload_events, nested, "tracker", "pairs", text);
    } else if (!model->tracker_may_be_on && (threads > 0 || model->activity)) {
        expect_activity(
            model, nested,
            model_format(model, "$activity: %s", threads > 0 ? "none" : model->activity));
    }
    if (model->tracker_may_be_on)
        model->activity = NULL;
}

void action_activity(struct model *model)
{
    static const char *const ids[] = {"01020304-0506-0708-090a-0b0c0d0e0f10", "none",
                                      "ffffffff-ffff-ffff-ffff-ffffffffffff"};
    static const unsigned depths[] = {1, 2, 3, 8, 30};
    enum {
        SET,
        NEST,
        TRACK
    } what = pick(model, 3);
    const char *id = PICK(model, ids);
    unsigned depth = PICK(model, depths);
    unsigned threads = pick_threads(model);
    if (!uses(model, "activity"))
        return;
    session_for(model, payload_events);
    const char *guid = strcmp(id, "none") == 0 ? "00000000-0000-0000-0000-000000000000" : id;
    if (what == SET) {
        add_agent_step(model, "activity-id", model_format(model, "set-activity: {id: %s}", guid));
        model->activity = id;
        expect_activity(model, add_agent_step(model, "activity-id", "write: {event: Empty}"),
                        model_format(model, "$activity: %s, $related: none", id));
        record_writes(model, payload_events, 1, 0, 0);
    } else {
        if (what == TRACK && uses(model, "tracker"))
            session_for(model, task_events);
        nest(model, depth < 30 || uses(model, "deep-activity") ? depth : 2, threads);
    }
}
