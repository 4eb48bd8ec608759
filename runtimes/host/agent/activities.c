// Activity ids: set by hand, or given to start and stop events by the activity tracker.
#include "host/agent/payloads.h"
#include "host/agent/work.h"

#include <ctype.h>
#include <stdlib.h>

#define KEYWORD_FLOW_ACTIVITY_IDS 0x80

typedef struct {
    const eventpipe_event *start;
    const eventpipe_event *inside;
    const eventpipe_event *stop;
    uint32_t depth;
} nesting;

static atomic_bool is_tracking;

void payloads_track_activities(void)
{
    is_tracking = true;
}

static void watch_task_provider(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (change->starting && (change->session_keywords & KEYWORD_FLOW_ACTIVITY_IDS))
        payloads_track_activities();
}

static bool parse_guid(const char *text, eventpipe_guid *guid)
{
    // Where each byte's two digits are. The first three groups are little-endian.
    static const uint8_t places[] = {6, 4, 2, 0, 11, 9, 16, 14, 19, 21, 24, 26, 28, 30, 32, 34};
    static const char shape[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    for (size_t i = 0; i < sizeof shape; i++) {
        if (shape[i] == 'x' ? !isxdigit((unsigned char)text[i]) : text[i] != shape[i])
            return false;
    }
    for (size_t i = 0; i < sizeof places; i++) {
        char digits[] = {text[places[i]], text[places[i] + 1], '\0'};
        guid->bytes[i] = (uint8_t)strtoul(digits, NULL, 16);
    }
    return true;
}

eventpipe_guid payloads_read_guid(request *self, const char *key)
{
    eventpipe_guid guid = {{0}};
    const char *text = request_text(self, key, NULL);
    if (text && !parse_guid(text, &guid))
        request_error(self, "%s must be a GUID with hyphens, not '%s'", key, text);
    return guid;
}

static void run_set_activity(request *self)
{
    request_require(self, "id");
    eventpipe_guid id = payloads_read_guid(self, "id");
    if (request_accept(self))
        eventpipe_set_activity_id(&id);
}

static void nest(const nesting *nested, uint32_t level)
{
    if (level == nested->depth) {
        eventpipe_write(nested->inside, NULL);
        return;
    }
    EVENTPIPE_PAYLOAD(payload, 4);
    eventpipe_put_u32(&payload, level);
    bool tracked = eventpipe_enabled(nested->start) && is_tracking;
    eventpipe_activity activity;
    if (tracked)
        eventpipe_activity_start(&activity);
    eventpipe_write_with_activity(nested->start, &payload, NULL,
                                  tracked ? &activity.related : NULL);

    nest(nested, level + 1);

    eventpipe_write(nested->stop, &payload);
    if (tracked)
        eventpipe_activity_stop(&activity);
}

static void nest_from_the_top(void *context, uint32_t thread_index)
{
    (void)thread_index;
    nest(context, 0);
}

static void run_activity(request *self)
{
    static eventpipe_provider *task_provider;
    nesting nested = {.depth = request_number(self, "depth", 1, 0, WORK_MAX_DEPTH)};
    work job = {.run = nest_from_the_top, .context = &nested, .threads = work_read_threads(self)};
    if (!request_accept(self))
        return;
    if (!task_provider)
        task_provider = events_register("System.Threading.Tasks.TplEventSource", NULL, 0,
                                        watch_task_provider, NULL);
    nested.start = payloads_event(PAYLOAD_WORK_START);
    nested.inside = payloads_event(PAYLOAD_EMPTY);
    nested.stop = payloads_event(PAYLOAD_WORK_STOP);
    work_run(self, &job);
}

const verb activity_verbs[] = {{"set-activity", run_set_activity}, {"activity", run_activity}, {0}};
