// A target's process. Every wait on it drains its output and its trace streams, and keeps a
// deadline, so that neither side can block the other.
#ifndef DRIVE_CHILD_H
#define DRIVE_CHILD_H

#include "base/array.h"
#include "base/text.h"
#include "drive/deadline.h"
#include "platform/process.h"

enum {
    CHILD_TRACE_LIMIT = 256 * 1024 * 1024
};

// Why a function of this module failed.
enum child_failure {
    CHILD_OK,
    CHILD_ENDED,
    CHILD_TIMEOUT,
    CHILD_STARVED, // late, but it was waiting for a CPU
    CHILD_TOO_MUCH_OUTPUT,
    CHILD_HARNESS_FAULT, // such as a full disk, or an interrupt
};

// Copies a trace stream to a file. A zeroed struct has not begun.
struct trace_receiver {
    struct channel *socket; // NULL again once it has ended
    int file;
    bool stalled;
    bool was_closed;                      // by the target
    struct tracepoint_trace *tracepoints; // owned; set if the socket is the user_events stand-in's
    size_t size;
};

struct child {
    struct process process;
    struct text unread;                          // standard output that no line has taken yet
    struct text last_output;                     // the end of both streams
    ARRAY_OF(struct trace_receiver *) receivers; // borrowed
    ARRAY_OF(const char *) limited_files;        // borrowed; waits fail once one passes the limit
    double next_file_check_ms;
    bool has_ended;
    struct process_exit exit_info;
    struct deadline deadline;
    enum child_failure failure;
};

// The child dies with its parent. `arguments` and `environment` end with NULL.
// Call child_close even after a failure.
bool child_start(struct child *child, const char *const *arguments, const char *const *environment,
                 const char *folder, struct error *error);
// Kills it and all that it started, if need be, and frees the struct.
void child_close(struct child *child);

// All waits from now on must end within this time, not counting the target's waits for a CPU.
void child_set_deadline(struct child *child, double timeout_ms);
// The same in wall-clock time, for a wait that is meant to run out.
void child_set_timer(struct child *child, double ms);
// A struct ipc_waiter, whose context is the child. It fails if the child ends first.
bool child_wait(void *context, struct channel *channel, bool is_to_write, struct error *error);
// A short pause. It fails if the child ends, unless child_end_input has asked it to.
bool child_pause(struct child *child, struct error *error);
bool child_write(struct child *child, const char *bytes, size_t size, struct error *error);
// Replaces `line` with the next line of standard output, without its line end.
bool child_read_line(struct child *child, struct text *line, struct error *error);
void child_end_input(struct child *child);
bool child_wait_for_exit(struct child *child, struct error *error);
// Says in the error how the child ended, and returns false.
bool child_report_exit(struct child *child, struct error *error);

// Takes over the socket, even after a failure.
bool child_start_receiving(struct child *child, struct trace_receiver *receiver,
                           struct channel *socket, const char *path, struct error *error);
// Reads the stream until the runtime closes it.
bool child_receive_to_end(struct child *child, struct trace_receiver *receiver,
                          struct error *error);
// Ends a user_events trace with what has arrived. For any other receiver it does nothing.
bool child_end_tracepoint_trace(struct child *child, struct trace_receiver *receiver,
                                struct error *error);
void trace_receiver_close(struct trace_receiver *receiver);

#endif
