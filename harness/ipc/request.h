// Requests of the diagnostics protocol, as bytes. A message is a 20-byte header (14 bytes of magic,
// the total size as u16, the command set, the command id, two reserved bytes) and a payload, all
// little-endian. A string is a u32 count of UTF-16 units, its terminator included, then the units.
#ifndef IPC_REQUEST_H
#define IPC_REQUEST_H

#include "base/text.h"

#include <stdint.h>

#define IPC_MAGIC "DOTNET_IPC_V1"
// Its events are the runtime's calls on user_events_data. They come from the harness, so it is
// left out of a request.
#define IPC_CALLS_PROVIDER "EpConform-UserEvents"
#define IPC_DEFAULT_RUNDOWN UINT64_C(0x80020139)

enum {
    IPC_MAGIC_SIZE = 14,
    IPC_HEADER_SIZE = 20
};

// The command set in the high byte, the id in the low one.
enum ipc_command {
    IPC_CREATE_CORE_DUMP_3 = 0x0103,
    IPC_STOP_TRACING = 0x0201,
    IPC_COLLECT_TRACING = 0x0202, // CollectTracing2 to 6 follow it
    IPC_COLLECT_TRACING_6 = 0x0207,
    IPC_PROCESS_INFO = 0x0400,
    IPC_RESUME_RUNTIME = 0x0401,
    IPC_PROCESS_ENVIRONMENT = 0x0402,
    IPC_PROCESS_INFO_2 = 0x0404,
    IPC_PROCESS_INFO_3 = 0x0408,
};

enum ipc_event_filter {
    IPC_ALL_EVENTS,
    IPC_ONLY_EVENTS,
    IPC_EXCEPT_EVENTS
};

struct ipc_tracepoint_set {
    const char *name;
    uint32_t *event_ids;
    size_t event_id_count;
};

struct ipc_provider {
    const char *name;
    uint64_t keywords;
    uint32_t level;
    const char *arguments; // may be NULL
    enum ipc_event_filter filter;
    uint32_t *event_ids;
    size_t event_id_count;

    // For a user_events session.
    const char *tracepoint; // of the events in no set; may be NULL
    struct ipc_tracepoint_set *sets;
    size_t set_count;
};

struct ipc_session {
    unsigned version; // of CollectTracing, 1 to 6
    uint32_t buffer_mb;
    uint64_t rundown_keywords;
    bool stacks;
    struct ipc_provider *providers;
    size_t provider_count;
    bool blocking;    // writers wait for a buffer, where they would drop events
    bool user_events; // the events go to tracepoints, and not into a stream
};

struct ipc_name {
    const char *name;
    uint32_t code;
};

extern const struct ipc_name ipc_commands[]; // ends with a NULL name

// By name, such as "ProcessInfo3". An unknown name gets a suggestion.
bool ipc_command_find(const char *name, uint16_t *command, struct error *error);

void ipc_append_number(struct text *payload, uint64_t value, size_t size);
void ipc_append_string(struct text *payload, const char *string);

bool ipc_provider_is_sent(const struct ipc_provider *provider);
// NULL if the event has none.
const char *ipc_provider_tracepoint(const struct ipc_provider *provider, uint32_t event_id);

// The oldest CollectTracing that can carry all that the session asks for.
unsigned ipc_session_least_version(const struct ipc_session *session);
// Appends the payload of CollectTracing, and returns the command that it belongs to.
uint16_t ipc_append_session(struct text *payload, const struct ipc_session *session);

// Appends a whole message. `payload` may be NULL.
bool ipc_append_message(struct text *message, uint16_t command, const struct text *payload,
                        struct error *error);

#endif
