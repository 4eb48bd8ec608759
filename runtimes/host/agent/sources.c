// The providers that the real agent writes with EventSource: markers and plain events.
#include "host/agent/verbs.h"
#include "host/agent/work.h"
#include "host/vm/events.h"

#include <inttypes.h>
#include <stdlib.h>

#define INDEXED(event_id, event_name, event_level, event_keywords)                                 \
    {                                                                                              \
        .id = (event_id), .name = (event_name), .level = (event_level),                            \
        .keywords = (event_keywords) | EVENTS_SOURCE_KEYWORDS, .fields = &index_field,             \
        .field_count = 1                                                                           \
    }

// A thread that writes until it is joined pauses between bursts, so that a late reader can keep up.
enum {
    FIRST_BURST = 500000,
    LATER_BURST = 100,
};

typedef struct {
    const char *name;
    eventpipe_event *events;
    size_t event_count;
    bool registered;

    // What its callback has been told, guarded by callback_lock.
    uint32_t enables;
    uint32_t disables;
    bool enabled;
    uint32_t level;
    uint64_t keywords;
    char *arguments;
} source;

typedef struct {
    const eventpipe_event *events;
    size_t event_count;
    uint32_t count;
} emit_request;

static const eventpipe_field name_field = {.name = "name", .type = EVENTPIPE_TYPE_STRING};
static const eventpipe_field index_field = {.name = "index", .type = EVENTPIPE_TYPE_INT32};

static eventpipe_event mark_event = {.id = 1,
                                     .name = "Mark",
                                     .level = LEVEL_ALWAYS,
                                     .keywords = EVENTS_SOURCE_KEYWORDS,
                                     .fields = &name_field,
                                     .field_count = 1};
static eventpipe_event agent_events[] = {
    INDEXED(1, "Tick", LEVEL_INFORMATIONAL, 0),
    INDEXED(2, "Always", LEVEL_ALWAYS, 0),
    INDEXED(3, "Critical", LEVEL_CRITICAL, 0),
    INDEXED(4, "Error", LEVEL_ERROR, 0),
    INDEXED(5, "Warning", LEVEL_WARNING, 0),
    INDEXED(6, "Verbose", LEVEL_VERBOSE, 0),
    INDEXED(7, "Red", LEVEL_INFORMATIONAL, 0x1),
    INDEXED(8, "Green", LEVEL_INFORMATIONAL, 0x2),
    INDEXED(9, "Yellow", LEVEL_INFORMATIONAL, 0x3),
    INDEXED(10, "High", LEVEL_INFORMATIONAL, 0x80000000000),
};
static eventpipe_event late_event = INDEXED(1, "Tick", LEVEL_INFORMATIONAL, 0);

static source sources[] = {
    {.name = "EpConform-Agent", .events = agent_events, .event_count = COUNT_OF(agent_events)},
    {.name = "EpConform-Late", .events = &late_event, .event_count = 1},
};
static pthread_mutex_t callback_lock = PTHREAD_MUTEX_INITIALIZER;

static managed_method emit_method = CODE_METHOD(&code_workloads, "Emit", "void  (int32)");

// Returns `key=value;key=value`, sorted by key, or NULL if memory runs out.
static char *join_arguments(const eventpipe_argument *arguments, size_t count)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    for (const char *previous = NULL;;) {
        const eventpipe_argument *next = NULL;
        for (size_t i = 0; i < count; i++) {
            bool is_left = !previous || strcmp(arguments[i].key, previous) > 0;
            if (is_left && (!next || strcmp(arguments[i].key, next->key) <= 0))
                next = &arguments[i];
        }
        if (!next)
            break;
        fprintf(stream, "%s%s=%s", previous ? ";" : "", next->key, next->value);
        previous = next->key;
    }
    fclose(stream);
    return text;
}

static void remember_change(void *context, const eventpipe_provider_change *change)
{
    source *self = context;
    pthread_mutex_lock(&callback_lock);
    if (change->starting) {
        self->enables++;
        free(self->arguments);
        self->arguments = join_arguments(change->arguments, change->argument_count);
    } else {
        self->disables++;
    }
    self->enabled = change->enabled;
    self->level = change->level;
    self->keywords = change->keywords;
    pthread_mutex_unlock(&callback_lock);
}

static void register_source(source *self)
{
    if (!self->registered)
        events_register(self->name, self->events, self->event_count, remember_change, self);
    self->registered = true;
}

void sources_register(void)
{
    events_register("EpConform-Marker", &mark_event, 1, NULL, NULL);
    register_source(&sources[0]);
}

static void run_mark(request *self)
{
    request_require(self, "name");
    const char *name = request_text(self, "name", "");
    if (!request_accept(self))
        return;
    bool written = eventpipe_enabled(&mark_event);
    EVENTPIPE_PAYLOAD(payload, EVENTPIPE_MAX_PAYLOAD);
    eventpipe_put_string(&payload, name);
    eventpipe_write(&mark_event, &payload);
    request_answer_flag(self, "written", written);
}

static inline void write_indexed(const eventpipe_event *event, uint32_t index)
{
    if (eventpipe_enabled(event)) {
        EVENTPIPE_PAYLOAD(payload, 4);
        eventpipe_put_u32(&payload, index);
        eventpipe_write(event, &payload);
    }
    managed_safepoint();
}

static void emit(void *context, uint32_t thread_index)
{
    (void)thread_index;
    const emit_request *wanted = context;
    MANAGED_CALL(&emit_method);
    for (uint32_t index = 0; index < wanted->count; index++) {
        for (size_t i = 0; i < wanted->event_count; i++)
            write_indexed(&wanted->events[i], index);
    }
}

uint64_t sources_emit_until(const atomic_bool *stop, managed_counter *begun)
{
    MANAGED_CALL(&emit_method);
    write_indexed(&agent_events[0], 0);
    managed_counter_add(begun, 1);
    uint64_t written = 1;
    for (uint32_t until_pause = FIRST_BURST; !*stop; written++) {
        write_indexed(&agent_events[0], (uint32_t)written);
        if (eventpipe_enabled(&agent_events[0]) && --until_pause == 0) {
            managed_sleep(1);
            until_pause = LATER_BURST;
        }
    }
    return written;
}

static source *read_source(request *self)
{
    return &sources[request_choice(self, "provider", "agent|late")];
}

static emit_request read_emit_request(request *self, const source *from)
{
    emit_request wanted = {from->events, from->event_count,
                           request_number(self, "count", 1, 0, REQUEST_MAX_COUNT)};
    const char *name = request_text(self, "event", "Tick");
    if (strcmp(name, "all") == 0)
        return wanted;
    for (size_t i = 0; i < from->event_count; i++) {
        if (strcmp(name, from->events[i].name) == 0)
            return (emit_request){&from->events[i], 1, wanted.count};
    }
    request_error(self, "%s has no event '%s'", from->name, name);
    return wanted;
}

static void run_emit(request *self)
{
    source *from = read_source(self);
    emit_request wanted = read_emit_request(self, from);
    work job = {emit, &wanted, work_read_threads(self), work_read_depth(self)};
    if (!request_accept(self))
        return;
    register_source(from);
    work_run(self, &job);
}

static void run_callbacks(request *self)
{
    source *from = read_source(self);
    if (!request_accept(self))
        return;
    register_source(from);

    pthread_mutex_lock(&callback_lock);
    char keywords[sizeof "0xffffffffffffffff"];
    snprintf(keywords, sizeof keywords, "0x%" PRIx64, from->keywords);
    request_answer_number(self, "enables", from->enables);
    request_answer_number(self, "disables", from->disables);
    request_answer_flag(self, "enabled", from->enabled);
    request_answer_number(self, "level", from->level);
    request_answer_text(self, "keywords", keywords);
    request_answer_text(self, "arguments", from->arguments ? from->arguments : "");
    pthread_mutex_unlock(&callback_lock);
}

const verb source_verbs[] = {
    {"mark", run_mark}, {"emit", run_emit}, {"callbacks", run_callbacks}, {0}};
