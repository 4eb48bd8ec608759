// The messages from the user_events stand-in (runtimes/user-events) to the harness. The stand-in is
// a library that is preloaded into the target, and plays the part of the Linux kernel.
//
// In place of user_events_data, a session gets one end of a SOCK_SEQPACKET pair. The stand-in
// answers the runtime's calls on it, and reports each as one packet: a header, then a body. Both
// sides are on one machine, so the header is in its byte order.
#ifndef IPC_STAND_IN_H
#define IPC_STAND_IN_H

#include <stdint.h>

#define STAND_IN_LIBRARY "user-events.so"
// The path of a socket on which the stand-in listens. Each connection carries '1' or '0' and a
// tracepoint's name, and gets one byte back once that tracepoint is enabled or disabled.
#define STAND_IN_CONTROL_VARIABLE "EPCONFORM_TRACEPOINT_CONTROL"

enum {
    STAND_IN_LONGEST_BODY = 132 * 1024, // more than two rel_locs can describe
    STAND_IN_LONGEST_FORMAT = 512,      // the kernel's limit, with the terminator
};

enum stand_in_call {
    STAND_IN_REGISTER = 1, // the body is the tracepoint's name, a space and its fields
    STAND_IN_UNREGISTER,   // the body is the name, or empty if the address has no tracepoint
    STAND_IN_WRITE,        // the body is what followed the write index
};

struct stand_in_header {
    uint64_t time_ns; // never less than that of the packet before
    uint32_t call;
    uint32_t thread;
    uint32_t error; // the call's errno, or 0; EMSGSIZE if a write succeeds and is too large to read
    uint32_t write_index;
    uint32_t flags;         // of user_reg
    uint32_t close_on_exec; // the descriptor's, at a registration
};

#endif
