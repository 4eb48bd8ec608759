// EventPipe for a language runtime: events, sessions, NetTrace, the sampler and the diagnostics
// server. The runtime that embeds it is the "host". A host defines the three eventpipe_host_*
// functions at the end of this file, and calls, in this order:
//
//     eventpipe_initialize         starts the startup session and the server
//     eventpipe_provider_register  now or at any later time
//     eventpipe_wait_for_resume    returns at once unless a port suspends
//     eventpipe_runtime_started    from here on the sampler and rundown may call the host
//     eventpipe_shutdown           ends every trace properly
//
// Functions may be called from any thread, but not from a signal handler. Strings are UTF-8.
// A function that returns int gives 0 or an errno value.
#ifndef EVENTPIPE_H
#define EVENTPIPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/types.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    EVENTPIPE_MAX_SESSIONS = 64,
    EVENTPIPE_MAX_FRAMES = 100,    // a deeper stack keeps its innermost frames
    EVENTPIPE_MAX_PAYLOAD = 65536, // a larger event is counted as lost
};

// In wire order on every CPU: the first three groups are little-endian.
typedef struct {
    uint8_t bytes[16];
} eventpipe_guid;

// ---- Payloads ----

// Packs little-endian values into the caller's storage. Past `capacity` nothing more is stored
// but `size` keeps growing, and an event with such a payload is counted as lost.
typedef struct {
    uint8_t *bytes;
    size_t capacity;
    size_t size;
} eventpipe_payload;

// An empty payload whose storage lasts until the end of the enclosing block.
#define EVENTPIPE_PAYLOAD(name, room)                                                              \
    uint8_t name##_storage[room];                                                                  \
    eventpipe_payload name = {name##_storage, (room), 0}

static inline void eventpipe_put_integer(eventpipe_payload *payload, uint64_t value, size_t width)
{
    size_t start = payload->size;
    if (start + width <= payload->capacity) {
        uint8_t *bytes = payload->bytes + start;
        for (size_t i = 0; i < width; i++)
            bytes[i] = (uint8_t)(value >> (8 * i));
    }
    payload->size = start + width;
}

static inline void eventpipe_put_u8(eventpipe_payload *payload, uint8_t value)
{
    eventpipe_put_integer(payload, value, 1);
}

static inline void eventpipe_put_u16(eventpipe_payload *payload, uint16_t value)
{
    eventpipe_put_integer(payload, value, 2);
}

static inline void eventpipe_put_u32(eventpipe_payload *payload, uint32_t value)
{
    eventpipe_put_integer(payload, value, 4);
}

static inline void eventpipe_put_u64(eventpipe_payload *payload, uint64_t value)
{
    eventpipe_put_integer(payload, value, 8);
}

static inline void eventpipe_put_pointer(eventpipe_payload *payload, uintptr_t value)
{
    eventpipe_put_integer(payload, value, sizeof value);
}

void eventpipe_put_float(eventpipe_payload *payload, float value);
void eventpipe_put_double(eventpipe_payload *payload, double value);
void eventpipe_put_bytes(eventpipe_payload *payload, const void *bytes, size_t size);
// Writes NUL-terminated UTF-16. NULL is written as the empty string, and bad UTF-8 as U+FFFD.
void eventpipe_put_string(eventpipe_payload *payload, const char *text);

// ---- Providers and events ----

// The values are NetTrace's type codes. A boolean takes 4 bytes; an array starts with a u16 count.
typedef enum {
    EVENTPIPE_TYPE_OBJECT = 1,
    EVENTPIPE_TYPE_BOOLEAN = 3,
    EVENTPIPE_TYPE_CHAR = 4,
    EVENTPIPE_TYPE_INT8 = 5,
    EVENTPIPE_TYPE_UINT8 = 6,
    EVENTPIPE_TYPE_INT16 = 7,
    EVENTPIPE_TYPE_UINT16 = 8,
    EVENTPIPE_TYPE_INT32 = 9,
    EVENTPIPE_TYPE_UINT32 = 10,
    EVENTPIPE_TYPE_INT64 = 11,
    EVENTPIPE_TYPE_UINT64 = 12,
    EVENTPIPE_TYPE_FLOAT = 13,
    EVENTPIPE_TYPE_DOUBLE = 14,
    EVENTPIPE_TYPE_DECIMAL = 15,
    EVENTPIPE_TYPE_DATETIME = 16,
    EVENTPIPE_TYPE_GUID = 17,
    EVENTPIPE_TYPE_STRING = 18,
    EVENTPIPE_TYPE_ARRAY = 19,
} eventpipe_type;

typedef struct eventpipe_field {
    const char *name;
    eventpipe_type type;
    eventpipe_type element_type;          // of an array
    const struct eventpipe_field *fields; // of an object, or of an array's objects
    size_t field_count;
} eventpipe_field;

// The host owns each event, usually as a static, and keeps it in place while its provider is
// registered. The name and the fields are copied at registration. An event with an array anywhere
// gets V2 metadata, and any other V1.
typedef struct {
    const char *name; // NULL, with no fields, for an event that readers know from a manifest
    const eventpipe_field *fields;
    size_t field_count;
    uint64_t keywords;
    uint32_t id;
    uint32_t version;
    uint32_t level; // 0 (always) to 5 (verbose)
    uint8_t opcode; // 1 start, 2 stop; 0 leaves the tag out of the metadata
    bool no_stack;  // never walk the stack for this event

    // The library's own; start them at zero.
    bool enabled;
    struct eventpipe_definition *definition;
} eventpipe_event;

typedef struct eventpipe_provider eventpipe_provider;

typedef struct {
    const char *key;
    const char *value;
} eventpipe_argument;

// One session has begun or ceased to listen to a provider. Valid during the callback only.
typedef struct {
    bool starting;
    uint64_t session_id;
    uint64_t session_keywords;
    uint32_t session_level;
    const eventpipe_argument *arguments; // the session's `key=value;key="va;lue"`, when starting
    size_t argument_count;

    // All the sessions that listen after this change, taken together.
    bool enabled;
    uint64_t keywords;
    uint32_t level;
} eventpipe_provider_change;

// Runs with no lock of the library held, so it may write events and stop the world. It runs on
// the thread that starts or stops the session, or inside eventpipe_provider_register for
// sessions that exist already. A provider gets one call at a time, and the last has the present
// state; so a thread that starts or stops a session may wait for a callback on another.
typedef void eventpipe_callback(void *context, const eventpipe_provider_change *change);

// `events` and `callback` may be NULL. Returns NULL, with errno set, if memory runs out or an
// event's fields are invalid; the events then stay switched off.
eventpipe_provider *eventpipe_provider_register(const char *name, eventpipe_event *events,
                                                size_t event_count, eventpipe_callback *callback,
                                                void *context);
int eventpipe_provider_add_event(eventpipe_provider *provider, eventpipe_event *event);
// Switches the events off and waits for running callbacks, so do not call it from one. Events
// that were written before are still delivered.
void eventpipe_provider_unregister(eventpipe_provider *provider);

// ---- Writing ----

// One load and one branch. Test it before building a payload.
static inline bool eventpipe_enabled(const eventpipe_event *event)
{
    return __builtin_expect(__atomic_load_n(&event->enabled, __ATOMIC_RELAXED), 0);
}

// Writes to every session that listens, and waits for a reader only if its session has asked for
// blocking buffers. `payload` may be NULL.
// A NULL `activity` means the thread's current one, and a NULL `related` means none.
void eventpipe_write_with_activity(const eventpipe_event *event, const eventpipe_payload *payload,
                                   const eventpipe_guid *activity, const eventpipe_guid *related);

static inline void eventpipe_write(const eventpipe_event *event, const eventpipe_payload *payload)
{
    if (eventpipe_enabled(event))
        eventpipe_write_with_activity(event, payload, NULL, NULL);
}

// The calling thread's id as traces give it: the kernel's.
uint64_t eventpipe_thread_id(void);

// ---- Activities ----

// A node of the activity tree, in the caller's storage, which must outlast its children.
typedef struct eventpipe_activity {
    eventpipe_guid id;      // the path from the root, packed as .NET does; zero past depth 100
    eventpipe_guid related; // the thread's activity id before this one began

    // The library's own.
    struct eventpipe_activity *parent;
    uint32_t depth;
    uint32_t path_nibbles;
    uint32_t last_child;
} eventpipe_activity;

// Begins a child of the thread's current activity, and makes it current. Write the start event
// next, with `&activity->related`; write the stop event just before eventpipe_activity_stop.
void eventpipe_activity_start(eventpipe_activity *activity);
void eventpipe_activity_stop(eventpipe_activity *activity);
// Makes `activity` (or none) current and returns what was, for work that moves between threads.
eventpipe_activity *eventpipe_activity_switch(eventpipe_activity *activity);
// The id that the thread's events carry. Setting it does not change the tree.
eventpipe_guid eventpipe_activity_id(void);
void eventpipe_set_activity_id(const eventpipe_guid *id);

// ---- The sampler ----

typedef enum {
    EVENTPIPE_SAMPLE_ERROR = 0,
    EVENTPIPE_SAMPLE_EXTERNAL = 1,
    EVENTPIPE_SAMPLE_MANAGED = 2,
} eventpipe_sample_type;

typedef enum {
    EVENTPIPE_SAMPLE_REAL_TIME,
    EVENTPIPE_SAMPLE_PROCESS_TIME, // processor time used by the whole process
    EVENTPIPE_SAMPLE_NEVER,
} eventpipe_sample_clock;

// Takes effect at once, even in the middle of an interval. An interval of 0 means 1 ms.
void eventpipe_sampler_configure(eventpipe_sample_clock clock, uint64_t interval_ns);

// For eventpipe_host_sample_threads. `frames` are code addresses, innermost first.
void eventpipe_write_sample(uint64_t thread_id, eventpipe_sample_type type, const uintptr_t *frames,
                            size_t frame_count);

// ---- Rundown ----

typedef struct eventpipe_rundown eventpipe_rundown;

// For eventpipe_host_rundown. Writes a registered event straight into the trace that is ending,
// if it has no keywords or shares one with the rundown's. Full buffers cannot lose it.
// It waits while that trace's client does not read, so hold no lock that the program needs.
void eventpipe_rundown_write(eventpipe_rundown *rundown, const eventpipe_event *event,
                             const eventpipe_payload *payload);

// ---- Starting and stopping ----

// Results of diagnostics commands.
#define EVENTPIPE_OK 0x00000000U
#define EVENTPIPE_BAD_ENCODING 0x80131384U
#define EVENTPIPE_UNKNOWN_COMMAND 0x80131385U
#define EVENTPIPE_UNKNOWN_MAGIC 0x80131386U
#define EVENTPIPE_NOT_SUPPORTED 0x80131515U
#define EVENTPIPE_NOT_YET_AVAILABLE 0x8013135BU
#define EVENTPIPE_INVALID_ARGUMENT 0x80070057U
#define EVENTPIPE_FAIL 0x80004005U

typedef enum {
    EVENTPIPE_CHANNEL_TRACE, // one write for the header, each block, and the end marker
    EVENTPIPE_CHANNEL_IPC,   // one write for each reply, continuation and advertisement
} eventpipe_channel;

// Replacements for what the library asks of the system; NULL keeps the usual one. Each behaves
// like its POSIX namesake, errno included. Sockets are non-blocking, and the rest of a short
// write is offered again.
typedef struct {
    void *(*allocate)(size_t size);
    void (*release)(void *memory);
    uint64_t (*now)(void); // monotonic nanoseconds, for timestamps
    ssize_t (*read)(int descriptor, void *bytes, size_t size);
    ssize_t (*write)(eventpipe_channel channel, int descriptor, const void *bytes, size_t size);
    int (*connect)(int descriptor, const struct sockaddr *address, socklen_t size);
    void (*log)(const char *line); // why a session or a port failed; standard error by default
} eventpipe_system;

// A session that writes to a file. The strings are the knobs' values as they stand.
typedef struct {
    const char *path;      // each `{pid}` is expanded; NULL means trace.nettrace
    const char *providers; // `name:keywords:level:arguments,...`; NULL or empty for the defaults
    uint32_t buffer_mb;    // 0 means 1
    bool streaming;        // otherwise buffers are written only when the session ends
} eventpipe_file_session;

// A diagnostics command that needs the runtime's help.
typedef enum {
    EVENTPIPE_DUMP, // any of the three versions
    EVENTPIPE_ATTACH_PROFILER,
    EVENTPIPE_STARTUP_PROFILER,
    EVENTPIPE_ENABLE_PERF_MAP,
    EVENTPIPE_DISABLE_PERF_MAP,
    EVENTPIPE_STARTUP_HOOK,
} eventpipe_request_kind;

// Fields that a command lacks are zero.
typedef struct {
    eventpipe_request_kind kind;
    const char *path; // of the dump, the profiler or the hook; NULL if the client sent none
    uint32_t type;    // of the dump or the perf map
    uint32_t flags;   // of the dump
    uint32_t timeout_ms;
    eventpipe_guid profiler;
    const uint8_t *data; // from the client to the profiler
    size_t data_size;

    char failure[256]; // the host may say here why a dump failed
} eventpipe_request;

// The host reads the environment, because each runtime has its own prefixes, bases and defaults.
// All zero is a valid start: the default port is open, and there is no startup session.
typedef struct {
    // For the ProcessInfo commands and event. NULL takes the first three from the system.
    const char *command_line;
    const char *operating_system;
    const char *architecture;
    const char *entry_assembly;
    const char *product_version;
    const char *runtime_identifier;

    const eventpipe_file_session *startup_session; // NULL for none
    uint64_t sampling_interval_ns;                 // 0 means 1 ms
    bool no_stacks;                                // in any session; samples keep theirs
    bool no_rundown;                               // in any session

    bool no_server;            // no port of either kind, and no pause at startup
    bool no_default_port;      // `listen` entries of `ports` are then honoured
    bool suspend_default_port; // wait for a ResumeRuntime on the default port
    bool tcp_ports;            // an address of the form HOST:PORT is TCP, not a path
    const char *ports;         // `address[,connect|listen][,suspend|nosuspend];...`

    // Answers the commands that need a runtime's help: dumps (set 1), profilers (set 3), perf
    // maps and startup hooks (set 4, ids 5 to 7). NULL answers EVENTPIPE_NOT_SUPPORTED.
    uint32_t (*runtime_command)(uint8_t set, uint8_t id, const uint8_t *payload, size_t size);

    eventpipe_system system;

    // Answers the same commands in place of `runtime_command`, once the library has decoded them.
    // Both run on the connection's own thread, so calls can overlap.
    uint32_t (*runtime_request)(eventpipe_request *request);
    // Writers wait for a buffer, where they would drop events. The session must stream.
    bool startup_session_blocks;
    // Lets a client send a session's events to Linux's user_events. Otherwise such a request gets
    // EVENTPIPE_NOT_SUPPORTED.
    bool user_events;
} eventpipe_options;

// Call it once, before anything else. It copies what it needs. A startup session or a port that
// cannot be opened is logged and left out, since tracing must not keep a program from running.
int eventpipe_initialize(const eventpipe_options *options);
// Waits until each suspending port has had its ResumeRuntime, with a notice in the log after 5 s.
void eventpipe_wait_for_resume(void);
void eventpipe_runtime_started(void);

// Sessions that the host starts itself. Stopping returns when the trace is complete; it gives
// ESRCH for an unknown id, or the error that cut the trace short.
int eventpipe_session_start(const eventpipe_file_session *file, uint64_t *session_id);
int eventpipe_session_stop(uint64_t session_id);

typedef enum {
    EVENTPIPE_EXIT_NORMAL,
    EVENTPIPE_EXIT_CRASH, // skips rundown and provider callbacks, which need a healthy runtime
} eventpipe_exit;

// Closes the ports, removes the socket and ends every trace. Other threads may go on writing.
// A client that has stopped reading is given up after a few seconds. A call on another thread
// meanwhile waits until all that is done (a crash, for a few seconds at most), and later ones do
// nothing. Do not call it from a callback.
// Like eventpipe_session_stop it waits for the sampler's tick, so the tick must not wait for it.
void eventpipe_shutdown(eventpipe_exit kind);

// ---- The host interface: a program that lacks one of these does not link ----

// Stores the calling thread's managed frames, innermost first, and returns how many it stored.
// It is called on any thread that writes an event, the library's own too, and must not write one.
size_t eventpipe_host_walk_stack(uintptr_t *frames, size_t capacity);

// One tick, on the sampler's thread: stop the managed threads, call eventpipe_write_sample for
// each (before or after restarting them), and restart them. It may write events and may skip the
// tick. Stop threads at safepoints of your own, never inside this library.
void eventpipe_host_sample_threads(void);

// Describes the loaded code with eventpipe_rundown_write, on the thread that stops the session.
void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords);

#ifdef __cplusplus
}
#endif

#endif
