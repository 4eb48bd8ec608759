// Events with payloads, floods of them, and activity ids.
#include "explore/state.h"

#include <string.h>

// The field `after`, which ends most payloads.
#define AFTER "87d61200"

enum {
    LARGEST_PAYLOAD = 65536, // PAYLOAD-5
};

static const struct topic packing = {"packing", "PAYLOAD-1", "Fields are packed and little-endian"};
static const struct topic strings = {"strings", "PAYLOAD-2", "A string arrives as UTF-16"};
static const struct topic byte_arrays = {"bytes", "PAYLOAD-3", "A byte array has a 32-bit length"};
static const struct topic metadata = {"metadata", "PAYLOAD-4", "Metadata describes each event"};
static const struct topic size_limit = {
    "size-limit", "PAYLOAD-5", "A payload of up to 65536 bytes arrives, and no larger one"};
static const struct topic arrays = {"arrays", "PAYLOAD-6", "An array has a 16-bit count"};
static const struct topic sizes = {"field-sizes", "PAYLOAD-8",
                                   "A field has the size that its metadata implies"};
static const struct topic thread_activity = {"activity-id", "PAYLOAD-10",
                                             "An event carries its own thread's activity id"};
static const struct topic tracker = {"tracker", "PAYLOAD-11",
                                     "Start and stop events get ids just if the tracker is on"};
static const struct topic budget = {"budget", "SESSION-13",
                                    "A session buffers no more than it asked for"};

// Written in order of simplicity. `is_boxed` is for those that no typed overload can write.
static const struct sample {
    const char *event, *keys;
    uint64_t size;
    const char *fields;
    const struct topic *topic;
    enum feature feature;
    bool is_boxed;
} samples[] = {
    {"Empty", "", 0, "$id: 1, $size: 0", &metadata, FEATURE_PAYLOAD, false},
    {"Versioned", "", 4, "$version: 3, $opcode: 11, $fields: after", &metadata, FEATURE_PAYLOAD,
     false},
    {"Text", ", length: 0", 6, "$payload: \"0000" AFTER "\"", &strings, FEATURE_PAYLOAD, false},
    {"Text", ", \"null\": true", 6, "$payload: \"0000" AFTER "\"", &strings, FEATURE_PAYLOAD,
     false},
    {"Text", ", text: é世😀", 14, "$payload: \"e900164e3dd800de0000" AFTER "\"", &strings,
     FEATURE_PAYLOAD, false},
    {"Text", ", length: 32765", LARGEST_PAYLOAD, "text: {length: 32765}, after: 1234567",
     &size_limit, FEATURE_PAYLOAD, false},
    {"Text", ", length: 32766", LARGEST_PAYLOAD + 2, NULL, &size_limit, FEATURE_OVERSIZE, false},
    {"Bytes", ", length: 3", 7, "$payload: \"03000000000102\"", &byte_arrays, FEATURE_PAYLOAD,
     false},
    {"Bytes", ", \"null\": true", 4, "$payload: \"00000000\"", &byte_arrays, FEATURE_PAYLOAD,
     false},
    {"Bytes", ", length: 65532", LARGEST_PAYLOAD, "$size: 65536", &size_limit, FEATURE_PAYLOAD,
     false},
    {"Bytes", ", length: 65533", LARGEST_PAYLOAD + 1, NULL, &size_limit, FEATURE_OVERSIZE, false},
    {"Integers", "", 30, "int16: 0x0102, uint32: 0x01020304, int64: 0x0102030405060708", &packing,
     FEATURE_PAYLOAD, true},
    {"Integers", ", values: min", 30, "int8: -128, int32: -2147483648, uint64: 0", &packing,
     FEATURE_PAYLOAD, true},
    {"Floats", "", 12, "$payload: \"0000c03f00000000000002c0\"", &packing, FEATURE_PAYLOAD, true},
    {"Scalars", "", 34, "flag: true, guid: 01020304-0506-0708-090a-0b0c0d0e0f10, after: 1234567",
     &packing, FEATURE_PAYLOAD, true},
    {"Array", ", length: 0", 6, "$payload: \"0000" AFTER "\"", &arrays, FEATURE_DESCRIBED, true},
    {"Array", ", length: 300", 1206, "numbers.299: 299, after: 1234567", &arrays, FEATURE_DESCRIBED,
     true},
    {"Dynamic", ", text: new", 12, "text: new, after: 1234567", &metadata, FEATURE_DESCRIBED,
     false},
    {"Bool", "", 8, "flag: true, after: 1234567", &sizes, FEATURE_BOOL, true},
    {"Decimal", "", 20, "after: 1234567", &sizes, FEATURE_DECIMAL, true},
};

static const struct signal declared = {PROVIDER_PAYLOAD, 4, 0, 0};

static bool is_heard_narrowly(const struct model *model, struct signal signal)
{
    for (size_t i = 0; i < model->session_count; i++) {
        const struct model_session *session = &model->sessions[i];
        if (session_hears(session, signal) &&
            session_entry(session, signal.provider)->keywords != ALL_KEYWORDS)
            return true;
    }
    return false;
}

void play_payload(struct model *model)
{
    const struct sample *sample = &PICK(model, samples);
    unsigned count = 1 + pick(model, 2);
    bool is_declared = sample->feature == FEATURE_PAYLOAD || sample->feature == FEATURE_OVERSIZE;
    struct signal signal = {is_declared ? PROVIDER_PAYLOAD : PROVIDER_DESCRIBED, 4, 0, 0};
    if (!uses(model, sample->feature) ||
        (sample->is_boxed && is_heard_narrowly(model, signal) &&
         !uses(model, is_declared ? FEATURE_BOXED_IN_NARROW : FEATURE_DESCRIBED_IN_NARROW)))
        return;
    listen_for(model, signal);
    struct model_check check = {.topic = sample->topic, .kind = "count"};
    check.during = ask_agent(
        model, sample->topic,
        keep(model, "write: {event: %s%s, count: %u}", sample->event, sample->keys, count));
    account(model, signal, count, 0, sample->size);
    bool arrives = sample->size <= LARGEST_PAYLOAD;
    const char *of = keep(model, "of: %s/%s", provider_names[signal.provider], sample->event);
    check.text = keep(model, "%s, equals: %u", of, arrives ? count : 0);
    expect_of_hearers(model, signal, check);
    if (arrives) {
        check.kind = "fields";
        check.text = keep(model, "%s, are: {%s}", of, sample->fields);
        expect_of_hearers(model, signal, check);
    }
    for (size_t i = 0; !arrives && i < model->session_count; i++)
        model->sessions[i].oversize_events +=
            session_hears(&model->sessions[i], signal) ? count : 0;
}

// 6 MB to a client that does not read: more than 1 MB, the socket and a block in flight can hold.
void play_flood(struct model *model)
{
    bool is_small = pick(model, 2) == 0;
    struct model_session *session =
        uses(model, FEATURE_STALL) && uses(model, FEATURE_FLOOD) ? session_add(model) : NULL;
    if (!session)
        return;
    session_name(session, PROVIDER_PAYLOAD, ALL_KEYWORDS);
    session->buffer_mb = is_small ? 1 : 16;
    session_start(model, session);
    session_stall(model, session, true);
    struct model_step *flood =
        ask_agent(model, &budget, "write: {event: Text, length: 10000, count: 300}");
    account(model, declared, 300, 0, 20006);
    expect_of_hearers(model, declared,
                      (struct model_check){NULL, &budget, flood, "count",
                                           "of: EpConform-Payload/Text, equals: 300", false});
    if (is_small)
        expect(model,
               (struct model_check){session, &budget, NULL, "trace", "lost: {min: 100}", true});
}

static void expect_activity(struct model *model, struct model_step *during, const char *fields)
{
    expect_of_hearers(
        model, declared,
        (struct model_check){NULL, &thread_activity, during, "fields",
                             keep(model, "of: EpConform-Payload/*, are: {%s}", fields), false});
}

static void nest(struct model *model, unsigned depth, unsigned threads)
{
    bool is_on = false;
    for (size_t i = 0; i < model->session_count; i++)
        is_on |= session_hears(&model->sessions[i], (struct signal){PROVIDER_TASKS, 4, 0x80, 0});
    // The first start event switches the tracker on, and another thread's could slip past.
    if (is_on && threads > 1) {
        ask_agent(model, &tracker, "activity: {depth: 1}");
        account(model, declared, 3, 0, 4);
    }
    struct model_step *nested =
        ask_agent(model, &tracker,
                  keep(model, "activity: {depth: %u%s}", depth, with_threads(model, threads)));
    account(model, declared, 2 * depth + 1, threads, 4);
    if (is_on) {
        const char *text = keep(model,
                                "start: EpConform-Payload/WorkStart, stop: "
                                "EpConform-Payload/WorkStop, by: $activity, same: [level], inner: "
                                "[EpConform-Payload/Empty], count: %u, depth: %u",
                                depth * (threads ? threads : 1), depth);
        expect_of_hearers(model, declared,
                          (struct model_check){NULL, &tracker, nested, "pairs", text, false});
    } else if (!model->tracker_may_be_on && (threads > 0 || model->activity)) {
        expect_activity(model, nested,
                        keep(model, "$activity: %s", threads > 0 ? "none" : model->activity));
    }
    if (model->tracker_may_be_on)
        model->activity = NULL;
}

void play_activity(struct model *model)
{
    static const char *const ids[] = {"01020304-0506-0708-090a-0b0c0d0e0f10", "none",
                                      "ffffffff-ffff-ffff-ffff-ffffffffffff"};
    static const unsigned depths[] = {1, 2, 3, 8, 30};
    enum {
        SET,
        TRANSFER,
        NEST,
        TRACK
    } what = pick(model, 4);
    const char *id = PICK(model, ids);
    unsigned depth = PICK(model, depths);
    unsigned threads = pick_threads(model);
    if (!uses(model, FEATURE_ACTIVITY))
        return;
    listen_for(model, declared);
    const char *guid = strcmp(id, "none") == 0 ? "00000000-0000-0000-0000-000000000000" : id;
    if (what == SET) {
        ask_agent(model, &thread_activity, keep(model, "set-activity: {id: %s}", guid));
        model->activity = id;
        expect_activity(model, ask_agent(model, &thread_activity, "write: {event: Empty}"),
                        keep(model, "$activity: %s, $related: none", id));
        account(model, declared, 1, 0, 0);
    } else if (what == TRANSFER) {
        if (is_heard_narrowly(model, declared) && !uses(model, FEATURE_BOXED_IN_NARROW))
            return;
        struct model_step *transfer = ask_agent(
            model, &thread_activity, keep(model, "write: {event: Transfer, related: %s}", guid));
        expect_activity(model, transfer, keep(model, "$related: %s", id));
        account(model, declared, 1, 0, 4);
    } else {
        if (what == TRACK && uses(model, FEATURE_TRACKER))
            listen_for(model, (struct signal){PROVIDER_TASKS, 4, 0x80, 0});
        nest(model, depth < 30 || uses(model, FEATURE_DEEP_ACTIVITY) ? depth : 2, threads);
    }
}
