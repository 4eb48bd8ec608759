// Child processes. Whatever a child starts in turn belongs to it, and ends with it.
#ifndef PLATFORM_PROCESS_H
#define PLATFORM_PROCESS_H

#include "platform/channel.h"
#include "platform/libc.h"

enum process_role {
    PROCESS_PIPED,
    // It shares this process's standard error, and outlives it, so that it can clean up.
    PROCESS_WORKER,
    // The user's own program. It has this process's streams and terminal, as under a shell, and
    // what it starts may outlive it.
    PROCESS_FOREGROUND,
    PROCESS_FOREGROUND_TO_ERRORS, // the same, with its output on this process's standard error
};

struct process_start_info {
    const char *const *arguments;   // ends with NULL; a bare name is looked for in PATH
    const char *const *environment; // NAME=VALUE, ending with NULL; NULL for this process's own
    const char *folder;             // NULL for the current one
    enum process_role role;
};

// A zeroed struct has not started.
struct process {
    long id;
    struct channel *input, *output, *errors; // the owner may close these early
    struct channel *exit_signal; // ready once it has ended; NULL if the system has no such thing
    struct process_handles *handles; // on a system that has them
    bool is_foreground;
};

struct process_exit {
    bool crashed;  // it did not exit by its own choice
    int status;    // 0 only for a clean exit
    char name[24]; // "0", "42", "SIGABRT" or "0xC0000005"
    // The kind of crash: one of the three words below, on every system. NULL for an exit.
    const char *crash_kind;
};

#define PROCESS_ABORTED "aborted" // it gave up: abort, a fail-fast, an exception that nobody caught
#define PROCESS_KILLED "killed"   // it was told to stop, or made to
#define PROCESS_FAULTED "faulted" // anything else, such as a bad address

// The times grow from an arbitrary start, and count all that the process has started.
struct process_usage {
    double ran_ms;
    double waited_ms; // for a core, by its threads or by the caller's
    bool is_ready;    // one of its threads wants a core or the disk now
};

enum {
    PROCESS_TREE_LIMIT = 64
};

// The file that process_start would run for this name. On failure the cause is in errno.
bool process_find_program(const char *name, char path[PATH_MAX]);
// On failure the cause is in errno, and there is nothing to close.
bool process_start(struct process *process, const struct process_start_info *info);
// Does not wait. It fills `exit_info` the first time that it is true, and must not be called again.
bool process_has_ended(struct process *process, struct process_exit *exit_info);
// Whether one of its threads runs, waits for a core, or waits for the disk.
bool process_is_busy(const struct process *process);
struct process_usage process_usage(const struct process *process);
// The ids of the process and of those that it has started, as far as the system tells them.
size_t process_tree_ids(const struct process *process, long ids[PROCESS_TREE_LIMIT]);
// With SIGTERM. Windows has no such request, and kills it.
void process_ask_to_end(const struct process *process);
// Kills it, if need be, and zeroes the struct.
void process_close(struct process *process);

// From now on, this process inherits the descendants whose parents exit, if the system can.
void process_adopt_orphans(void);
// Kills them.
void process_kill_orphans(void);

#endif
