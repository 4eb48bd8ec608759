#include "request.h"

#include "system.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_PROVIDERS = 1000,
    SMALLEST_PROVIDER_SIZE = 20,
    SMALLEST_SET_SIZE = 8,
    FORMAT_NETPERF = 0,
    FORMAT_NETTRACE = 1,
    SESSION_STREAM = 0,
    SESSION_USER_EVENTS = 1,
    BUFFERS_DROP = 0,
    BUFFERS_BLOCK = 1,
};

#define FOR_RUNTIME(what) EP_REQUEST_FOR_RUNTIME, .for_runtime = EVENTPIPE_##what

static const struct {
    uint8_t set;
    uint8_t id;
    ep_request_kind kind;
    unsigned version;
    eventpipe_request_kind for_runtime;
} commands[] = {
    {1, 1, FOR_RUNTIME(DUMP), .version = 1},       {1, 2, FOR_RUNTIME(DUMP), .version = 2},
    {1, 3, FOR_RUNTIME(DUMP), .version = 3},       {2, 1, .kind = EP_REQUEST_STOP},
    {2, 2, EP_REQUEST_COLLECT, .version = 1},      {2, 3, EP_REQUEST_COLLECT, .version = 2},
    {2, 4, EP_REQUEST_COLLECT, .version = 3},      {2, 5, EP_REQUEST_COLLECT, .version = 4},
    {2, 6, EP_REQUEST_COLLECT, .version = 5},      {2, 7, EP_REQUEST_COLLECT, .version = 6},
    {3, 1, FOR_RUNTIME(ATTACH_PROFILER)},          {3, 2, FOR_RUNTIME(STARTUP_PROFILER)},
    {4, 0, EP_REQUEST_PROCESS_INFO, .version = 1}, {4, 1, .kind = EP_REQUEST_RESUME},
    {4, 2, .kind = EP_REQUEST_ENVIRONMENT},        {4, 3, .kind = EP_REQUEST_SET_VARIABLE},
    {4, 4, EP_REQUEST_PROCESS_INFO, .version = 2}, {4, 5, FOR_RUNTIME(ENABLE_PERF_MAP)},
    {4, 6, FOR_RUNTIME(DISABLE_PERF_MAP)},         {4, 7, FOR_RUNTIME(STARTUP_HOOK)},
    {4, 8, EP_REQUEST_PROCESS_INFO, .version = 3},
};

// The first failure is kept, and every later read gives zero.
typedef struct {
    const uint8_t *at;
    size_t left;
    uint32_t result;
} cursor;

static bool require(cursor *input, bool condition, uint32_t failure)
{
    if (!condition && input->result == EVENTPIPE_OK)
        input->result = failure;
    return input->result == EVENTPIPE_OK;
}

static bool well_formed(cursor *input, bool condition)
{
    return require(input, condition, EVENTPIPE_BAD_ENCODING);
}

static void *allocate(cursor *input, size_t count, size_t size)
{
    void *memory = ep_allocate(count, size);
    require(input, memory != NULL, EVENTPIPE_FAIL);
    return memory;
}

static uint64_t take(cursor *input, size_t width)
{
    if (!well_formed(input, width <= input->left))
        return 0;
    uint64_t value = 0;
    for (size_t i = 0; i < width; i++)
        value |= (uint64_t)input->at[i] << (8 * i);
    input->at += width;
    input->left -= width;
    return value;
}

static uint32_t take_u32(cursor *input)
{
    return (uint32_t)take(input, 4);
}

// Gives 0 unless that many items can follow.
static size_t take_count(cursor *input, size_t item_size)
{
    uint32_t count = take_u32(input);
    return well_formed(input, count <= input->left / item_size) ? count : 0;
}

static char *put_utf8(char *at, uint32_t point)
{
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned following = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    *at++ = (char)(leads[following] | point >> (6 * following));
    while (following--)
        *at++ = (char)(0x80 | (point >> (6 * following) & 0x3F));
    return at;
}

// Returns NULL for the null string, and on failure.
static char *take_string(cursor *input)
{
    size_t count = take_count(input, 2);
    char *text = count ? allocate(input, count, 3) : NULL;
    if (!text)
        return NULL;
    char *at = text;
    for (; count > 1; count--) {
        uint32_t point = (uint32_t)take(input, 2);
        bool low_follows = count > 2 && (input->at[1] & 0xFC) == 0xDC;
        if ((point & 0xFC00) == 0xD800 && low_follows) {
            point = 0x10000 + ((point & 0x3FF) << 10 | ((uint32_t)take(input, 2) & 0x3FF));
            count--;
        } else if ((point & 0xF800) == 0xD800) {
            point = 0xFFFD;
        }
        at = put_utf8(at, point);
    }
    well_formed(input, take(input, 2) == 0);
    return text;
}

static void take_ids(cursor *input, uint32_t **ids, size_t *taken)
{
    size_t count = take_count(input, 4);
    *ids = count ? allocate(input, count, sizeof **ids) : NULL;
    while (*ids && *taken < count)
        (*ids)[(*taken)++] = take_u32(input);
}

static int compare_u64(const void *left, const void *right)
{
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

// An event id may be in only one set, though that set may list it twice.
static void require_exclusive_sets(cursor *input, const ep_filter *filter)
{
    size_t count = 0;
    for (size_t i = 0; i < filter->tracepoint_count; i++)
        count += filter->tracepoints[i].id_count;
    uint64_t *entries = allocate(input, count, sizeof *entries); // an id, then the set's index
    if (!entries)
        return;
    for (size_t i = 0, filled = 0; i < filter->tracepoint_count; i++) {
        for (size_t j = 0; j < filter->tracepoints[i].id_count; j++)
            entries[filled++] = (uint64_t)filter->tracepoints[i].ids[j] << 32 | i;
    }
    qsort(entries, count, sizeof *entries, compare_u64);
    for (size_t i = 1; i < count; i++)
        well_formed(input,
                    entries[i] >> 32 != entries[i - 1] >> 32 || entries[i] == entries[i - 1]);
    ep_release(entries);
}

// The name of the default tracepoint, then the sets, each of which is a name and event ids.
static void take_tracepoints(cursor *input, ep_filter *filter)
{
    char *name = take_string(input);
    size_t count = 1 + take_count(input, SMALLEST_SET_SIZE);
    filter->tracepoints = allocate(input, count, sizeof *filter->tracepoints);
    bool has_default = filter->tracepoints && name && *name;
    if (has_default)
        filter->tracepoints->name = name;
    else
        ep_release(name);
    if (!filter->tracepoints)
        return;
    filter->tracepoint_count = count;
    well_formed(input, has_default || count > 1);
    for (size_t i = 1; i < count; i++) {
        ep_tracepoint *set = &filter->tracepoints[i];
        set->name = take_string(input);
        well_formed(input, set->name && *set->name);
        take_ids(input, &set->ids, &set->id_count);
    }
    require_exclusive_sets(input, filter);
}

static void take_filter(cursor *input, ep_filter *filter, unsigned version)
{
    filter->keywords = take(input, 8);
    filter->level = take_u32(input);
    well_formed(input, filter->level <= EP_LEVEL_VERBOSE);
    filter->provider = take_string(input);
    well_formed(input, filter->provider && *filter->provider);
    char *arguments = take_string(input);
    if (arguments)
        require(input, ep_filter_set_arguments(filter, arguments) == 0, EVENTPIPE_FAIL);
    if (version < 5)
        return;

    filter->only_listed_ids = take(input, 1);
    take_ids(input, &filter->ids, &filter->id_count);
}

static void take_filters(cursor *input, ep_config *config, unsigned version)
{
    size_t count = take_count(input, SMALLEST_PROVIDER_SIZE);
    if (well_formed(input, count > 0 && count <= MAX_PROVIDERS))
        config->filters = allocate(input, count, sizeof *config->filters);
    while (config->filters && input->result == EVENTPIPE_OK && config->filter_count < count) {
        ep_filter *filter = &config->filters[config->filter_count++];
        take_filter(input, filter, version);
        if (config->user_events)
            take_tracepoints(input, filter);
    }
}

// Version 1: u32 buffer size, u32 format, providers. In front of the providers, 2 adds a rundown
// bool, 3 a stacks bool, and 4 widens rundown to u64 keywords. 5 begins with a u32 session type
// and gives each provider a list of event ids. 6 ends with a u32 buffering mode.
// A user_events session has only the type, the rundown keywords and the providers.
static void take_collect(cursor *input, ep_config *config, unsigned version)
{
    uint32_t type = version >= 5 ? take_u32(input) : SESSION_STREAM;
    well_formed(input, type <= SESSION_USER_EVENTS);
    config->user_events = type == SESSION_USER_EVENTS;
    if (config->user_events) {
        config->rundown_keywords = take(input, 8);
        take_filters(input, config, version);
        return;
    }
    config->streaming = true;
    config->buffer_mb = take_u32(input);
    uint32_t format = take_u32(input);
    well_formed(input, config->buffer_mb > 0 && format <= FORMAT_NETTRACE);

    if (version >= 4)
        config->rundown_keywords = take(input, 8);
    else if (version == 1 || take(input, 1))
        config->rundown_keywords = EP_DEFAULT_RUNDOWN_KEYWORDS;
    config->stacks = version < 3 || take(input, 1);

    take_filters(input, config, version);
    uint32_t buffering = version >= 6 ? take_u32(input) : BUFFERS_DROP;
    well_formed(input, buffering <= BUFFERS_BLOCK);
    config->blocking = buffering == BUFFERS_BLOCK;
    require(input, format != FORMAT_NETPERF, EVENTPIPE_NOT_SUPPORTED);
}

// A dump has a path, a type and flags. A profiler has a class id and a path, and to attach, a
// timeout before those and a counted array after them. A perf map has a type, and a hook a path.
static uint32_t take_for_runtime(cursor input, eventpipe_request *request, char **path)
{
    eventpipe_request_kind kind = request->kind;
    if (kind == EVENTPIPE_ATTACH_PROFILER)
        request->timeout_ms = take_u32(&input);
    if (kind == EVENTPIPE_ATTACH_PROFILER || kind == EVENTPIPE_STARTUP_PROFILER) {
        for (size_t i = 0; i < sizeof request->profiler.bytes; i++)
            request->profiler.bytes[i] = (uint8_t)take(&input, 1);
    }
    if (kind != EVENTPIPE_ENABLE_PERF_MAP && kind != EVENTPIPE_DISABLE_PERF_MAP)
        request->path = *path = take_string(&input);
    if (kind == EVENTPIPE_DUMP || kind == EVENTPIPE_ENABLE_PERF_MAP)
        request->type = take_u32(&input);
    if (kind == EVENTPIPE_DUMP)
        request->flags = take_u32(&input);
    if (kind == EVENTPIPE_ATTACH_PROFILER) {
        request->data_size = take_count(&input, 1);
        request->data = input.at;
    }
    return input.result;
}

size_t ep_request_size(const uint8_t header[EP_IPC_HEADER_SIZE])
{
    return (size_t)take(&(cursor){.at = header + sizeof EP_IPC_MAGIC, .left = 2}, 2);
}

static bool identify(ep_request *request)
{
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (commands[i].set == request->set && commands[i].id == request->id) {
            request->kind = commands[i].kind;
            request->version = commands[i].version;
            request->for_runtime.kind = commands[i].for_runtime;
            return true;
        }
    }
    return false;
}

// Bytes after the last field are ignored, so that a later protocol can add some.
uint32_t ep_request_parse(ep_request *request, const uint8_t *message, size_t size)
{
    *request = (ep_request){0};
    if (size < EP_IPC_HEADER_SIZE || ep_request_size(message) != size)
        return EVENTPIPE_BAD_ENCODING;
    if (memcmp(message, EP_IPC_MAGIC, sizeof EP_IPC_MAGIC) != 0)
        return EVENTPIPE_UNKNOWN_MAGIC;
    request->set = message[sizeof EP_IPC_MAGIC + 2];
    request->id = message[sizeof EP_IPC_MAGIC + 3];
    if (!identify(request))
        return EVENTPIPE_UNKNOWN_COMMAND;

    cursor input = {.at = message + EP_IPC_HEADER_SIZE, .left = size - EP_IPC_HEADER_SIZE};
    if (request->kind == EP_REQUEST_COLLECT) {
        take_collect(&input, &request->config, request->version);
    } else if (request->kind == EP_REQUEST_STOP) {
        request->session_id = take(&input, 8);
    } else if (request->kind == EP_REQUEST_SET_VARIABLE) {
        request->name = take_string(&input);
        request->value = take_string(&input);
    } else if (request->kind == EP_REQUEST_FOR_RUNTIME) {
        request->for_runtime_result =
            take_for_runtime(input, &request->for_runtime, &request->name);
    }
    return input.result;
}

void ep_request_clear(ep_request *request)
{
    ep_config_clear(&request->config);
    ep_release(request->name);
    ep_release(request->value);
    *request = (ep_request){0};
}
