// Linux's extras: prctl, process descriptors, and what /proc says of other processes.
#include "platform/posix/extras.h"

#ifdef __linux__
#include "platform/fs.h"
#include "platform/io.h"

#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    LONGEST_LINE = 512
};

// Fields of `stat`, by their numbers in proc(5).
enum {
    STATE_FIELD = 3,
    PARENT_FIELD = 4,
    GROUP_FIELD = 5,
    FIRST_TIME_FIELD = 14, // user and system, of the process and of the children that it has reaped
    LAST_TIME_FIELD = 17,
};

static void read_line(const char *folder, const char *id, const char *name, char line[LONGEST_LINE])
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s/%s", folder, id, name);
    int file = io_open(path, IO_READ);
    ssize_t got = file >= 0 ? io_read(file, line, LONGEST_LINE - 1) : 0;
    line[got > 0 ? got : 0] = '\0';
    io_close(file);
}

// The second field is the name, which may hold anything, and ends with the last ')'.
static const char *field_of(const char *line, int number)
{
    const char *at = strrchr(line, ')');
    for (int field = 2; at && field < number; field++)
        at = strchr(at + 1, ' ');
    return at ? at + 1 : "";
}

static long number_of(const char *line, int number)
{
    return strtol(field_of(line, number), NULL, 10);
}

static bool is_busy(pid_t process)
{
    char folder[64];
    char line[LONGEST_LINE];
    snprintf(folder, sizeof folder, "/proc/%d/task", process);
    struct fs_listing *threads = fs_listing_open(folder);
    bool found = false;
    for (const char *id; threads && !found && (id = fs_listing_next(threads));) {
        read_line(folder, id, "stat", line);
        found = strspn(field_of(line, STATE_FIELD), "RD") > 0;
    }
    fs_listing_close(threads);
    return found;
}

// The second number of `schedstat` is the nanoseconds that a thread has waited for a core.
static double measure_waiting(const char *process)
{
    char folder[PATH_MAX];
    char line[LONGEST_LINE];
    snprintf(folder, sizeof folder, "/proc/%s/task", process);
    struct fs_listing *threads = fs_listing_open(folder);
    double waited_ms = 0;
    for (const char *id; threads && (id = fs_listing_next(threads));) {
        read_line(folder, id, "schedstat", line);
        waited_ms += strtod(strchrnul(line, ' '), NULL) / 1e6;
    }
    fs_listing_close(threads);
    return waited_ms;
}

// Gives the `stat` of the next process whose field has that value, and returns its id.
static const char *next_process(struct fs_listing *processes, int field, pid_t value,
                                char line[LONGEST_LINE])
{
    for (const char *id; processes && (id = fs_listing_next(processes));) {
        if (strtol(id, NULL, 10) <= 0)
            continue;
        read_line("/proc", id, "stat", line);
        if (number_of(line, field) == value)
            return id;
    }
    return NULL;
}

static struct process_usage measure_usage(pid_t group)
{
    char line[LONGEST_LINE];
    double tick_ms = 1000 / (double)sysconf(_SC_CLK_TCK);
    struct process_usage usage = {.waited_ms = measure_waiting("self")};
    struct fs_listing *processes = fs_listing_open("/proc");
    for (const char *id; (id = next_process(processes, GROUP_FIELD, group, line));) {
        for (int field = FIRST_TIME_FIELD; field <= LAST_TIME_FIELD; field++)
            usage.ran_ms += (double)number_of(line, field) * tick_ms;
        usage.waited_ms += measure_waiting(id);
        usage.is_ready |= is_busy((pid_t)strtol(id, NULL, 10));
    }
    fs_listing_close(processes);
    return usage;
}

static void visit_children(void (*visit)(pid_t child, void *context), void *context)
{
    char line[LONGEST_LINE];
    struct fs_listing *processes = fs_listing_open("/proc");
    for (const char *id; (id = next_process(processes, PARENT_FIELD, getpid(), line));)
        visit((pid_t)strtol(id, NULL, 10), context);
    fs_listing_close(processes);
}

static void die_with_parent(void)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static void become_subreaper(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

// Before Linux 5.3 this fails.
static int open_exit_signal(pid_t child)
{
    return (int)syscall(SYS_pidfd_open, child, 0);
}

static size_t count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

const struct extras linux_extras = {die_with_parent,  become_subreaper, visit_children,
                                    open_exit_signal, is_busy,          "/proc/self/exe",
                                    measure_usage,    count_cores};
#endif
