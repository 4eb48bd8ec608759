// Decodes diagnostics requests. It does no I/O, and no length in a request is trusted until the
// bytes that it promises are seen to be there. Each function returns an EVENTPIPE_* result.
//
//     header  "DOTNET_IPC_V1\0", u16 size with the header, u8 command set, u8 id, u16 reserved
//     string  u32 count of UTF-16 units with the terminator, then those; a count of 0 is null
#ifndef EP_REQUEST_H
#define EP_REQUEST_H

#include "config.h"

#define EP_IPC_MAGIC "DOTNET_IPC_V1"

enum {
    EP_IPC_HEADER_SIZE = 20
};

typedef enum {
    EP_REQUEST_COLLECT,
    EP_REQUEST_STOP,
    EP_REQUEST_PROCESS_INFO,
    EP_REQUEST_RESUME,
    EP_REQUEST_ENVIRONMENT,
    EP_REQUEST_SET_VARIABLE,
    EP_REQUEST_FOR_RUNTIME,
} ep_request_kind;

typedef struct {
    ep_request_kind kind;
    uint8_t set;
    uint8_t id;
    unsigned version; // of CollectTracing, ProcessInfo or a dump
    ep_config config;
    int user_events_data; // for the caller to fill in, if the config asks for user_events
    uint64_t session_id;
    eventpipe_request for_runtime;
    uint32_t for_runtime_result; // of decoding it, which matters only to a host that wants that
    char *name;                  // of the variable, or the path in `for_runtime`
    char *value;                 // NULL removes the variable
} ep_request;

// The size of the whole message, according to its header.
size_t ep_request_size(const uint8_t header[EP_IPC_HEADER_SIZE]);
// Clear the request whatever the result.
uint32_t ep_request_parse(ep_request *request, const uint8_t *message, size_t size);
void ep_request_clear(ep_request *request);

#endif
