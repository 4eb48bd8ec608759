// What the files of this folder share.
#ifndef PLATFORM_POSIX_POSIX_H
#define PLATFORM_POSIX_POSIX_H

#include "platform/process.h"

// What POSIX has no function for. Linux has all of these, and other systems have estimates or NULL.
struct os_features {
    void (*die_with_parent)(void);
    void (*become_subreaper)(void);
    void (*visit_children)(void (*visit)(pid_t child, void *context), void *context);
    int (*open_exit_signal)(pid_t child);
    bool (*is_busy)(pid_t process);
    const char *program_link;
    struct process_usage (*usage)(pid_t group); // never NULL, like the next
    size_t (*core_count)(void);
};

// On Linux, EPCONFORM_PLAIN_POSIX switches them off, so that the tests can try what others get.
const struct os_features *os_features(void);
extern const struct os_features linux_features;
extern char program_path_from_argv[PATH_MAX];

// Takes over the descriptor, even after a failure. For -1 it returns NULL and keeps errno.
struct channel *channel_of_descriptor(int descriptor);

// Lists the children that this process started itself. Any other child is an adopted orphan.
bool orphans_add_own_child(pid_t child);
void orphans_remove_own_child(pid_t child);

// Reads the start of a file of /proc or /sys, given a format for its path. A missing one gives "".
const char *proc_read(char *text, size_t size, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
// Where a field of a `stat` file begins, by its number in proc(5), or "".
const char *proc_stat_field(const char *stat, int number);
// The entries of /proc/ID/NAME, or NULL.
struct fs_listing *proc_list(long id, const char *name);

#endif
