// What POSIX does not offer. Linux does, and other systems get by with less.
#ifndef PLATFORM_POSIX_EXTRAS_H
#define PLATFORM_POSIX_EXTRAS_H

#include "platform/process.h"

struct extras {
    // NULL where there is no such thing.
    void (*die_with_parent)(void);
    void (*become_subreaper)(void);
    void (*visit_children)(void (*visit)(pid_t child, void *context), void *context);
    int (*open_exit_signal)(pid_t child);
    bool (*is_busy)(pid_t process);
    const char *program_link;

    struct process_usage (*usage)(pid_t group);
    size_t (*core_count)(void);
};

// On Linux, EPCONFORM_PLAIN_POSIX switches them off, so that the tests can try what others get.
const struct extras *extras(void);
extern const struct extras linux_extras;

// Where argv[0] led when the program started.
extern char extras_started_as[PATH_MAX];

#endif
