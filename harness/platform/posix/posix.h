// What the files of this folder share.
#ifndef PLATFORM_POSIX_POSIX_H
#define PLATFORM_POSIX_POSIX_H

#include "platform/process.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
// EPCONFORM_PLAIN_POSIX switches them off, so that the tests can try what other systems get.
#define HAS_LINUX_FEATURES (!getenv("EPCONFORM_PLAIN_POSIX"))
#else
#define HAS_LINUX_FEATURES false
#endif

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
// Given a listing of /proc, the next child of this process, or 0.
pid_t proc_next_child(struct fs_listing *processes);

#endif
