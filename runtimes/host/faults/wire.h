// Lets a seeded fault change what crosses the library's sockets and files. Each function replaces
// one member of options->system, so the library itself has no part in the fault.
#ifndef HOST_WIRE_H
#define HOST_WIRE_H

#include "host/faults/fault.h"

// Offsets into a diagnostics message.
enum {
    WIRE_SIZE = 14,
    WIRE_COMMAND = 16,
    WIRE_PAYLOAD = 20,
};

// The command set and the id.
enum {
    WIRE_STOP_TRACING = 0x0201,
    WIRE_COLLECT_TRACING = 0x0202,
    WIRE_COLLECT_TRACING_5 = 0x0206,
    WIRE_COLLECT_TRACING_6 = 0x0207,
    WIRE_PROCESS_INFO = 0x0400,
    WIRE_RESUME_RUNTIME = 0x0401,
    WIRE_PROCESS_ENVIRONMENT = 0x0402,
    WIRE_SET_VARIABLE = 0x0403,
    WIRE_PROCESS_INFO_3 = 0x0408,
    WIRE_OK = 0xFF00,
    WIRE_ERROR = 0xFFFF,
};

// Where the fields of one provider are in a CollectTracing request. Strings are given by their
// first character, and 0 stands for a field that the request lacks.
typedef struct {
    size_t keywords;
    size_t level;
    size_t name;
    size_t arguments;
    size_t id_filter; // a flag, a u32 count and the ids
} wire_provider;

// Each may be NULL. They edit in place, and may change the size within the capacity.
typedef struct {
    void (*request)(eventpipe_payload *message);
    void (*provider)(eventpipe_payload *message, const wire_provider *provider);
    // `command` is that of the request. A size of 0 sends nothing.
    void (*reply)(eventpipe_payload *message, unsigned command);
    void (*advertisement)(eventpipe_payload *message);
    // The trace's header, one block, or the end marker.
    void (*trace)(eventpipe_payload *piece);
} wire_edits;

void wire_install(eventpipe_options *options, wire_edits edits);

// Defines an edit_options function that installs the edits given as designated initialisers.
#define WIRE_FAULT(function, ...)                                                                  \
    static void function(eventpipe_options *options)                                               \
    {                                                                                              \
        wire_install(options, (wire_edits){__VA_ARGS__});                                          \
    }

// 0 for a message that is too short to have one.
unsigned wire_command(const eventpipe_payload *message);
// The offset of a CollectTracing request's buffer size, or 0 for any other message.
size_t wire_buffer_size_at(const eventpipe_payload *message);
// Writes all of it, to a file or a non-blocking socket.
bool wire_send(int descriptor, const void *bytes, size_t size);

#endif
