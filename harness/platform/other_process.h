// Processes that this one has not started itself.
#ifndef PLATFORM_OTHER_PROCESS_H
#define PLATFORM_OTHER_PROCESS_H

#include "platform/process.h"

// What the system does not tell is as it would be for a process like this one.
struct other_process {
    long own_id;                     // as it knows itself, which differs in a container
    char start_time[24];             // as a runtime spells it in its socket's name; may be empty
    char temporary_folder[PATH_MAX]; // a path by which this process can reach it
    bool is_access_denied;           // this user may not look into it
    bool has_coreclr;                // it has loaded that library
};

// On failure the cause is in errno, which is ESRCH if there is no such process.
bool other_process_inspect(long id, struct other_process *process);

// Whether a process that `child` left behind is still running, that was started with `text` in one
// of its variables and is not among `except`. It needs process_adopt_orphans, and reaps the orphans
// that have ended. False on a system that cannot tell.
bool other_process_find_orphan(const struct process *child, const char *text, const long *except,
                               size_t except_count);

#endif
