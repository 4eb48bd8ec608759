// Linux's own features: prctl, process descriptors, and what /proc says of other processes.
#include "platform/posix/posix.h"

#ifdef __linux__
#include "platform/fs.h"

#include <sched.h>
#include <signal.h>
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

static long number_of(const char *line, int number)
{
    return strtol(proc_stat_field(line, number), NULL, 10);
}

static bool is_busy(pid_t process)
{
    char line[LONGEST_LINE];
    struct fs_listing *threads = proc_list(process, "task");
    bool found = false;
    for (const char *id; threads && !found && (id = fs_listing_next(threads));) {
        proc_read(line, sizeof line, "/proc/%d/task/%s/stat", process, id);
        found = strspn(proc_stat_field(line, STATE_FIELD), "RD") > 0;
    }
    fs_listing_close(threads);
    return found;
}

// The second number of `schedstat` is the nanoseconds that a thread has waited for a core.
static double measure_waiting(pid_t process)
{
    char line[LONGEST_LINE];
    struct fs_listing *threads = proc_list(process, "task");
    double waited_ms = 0;
    for (const char *id; threads && (id = fs_listing_next(threads));) {
        proc_read(line, sizeof line, "/proc/%d/task/%s/schedstat", process, id);
        waited_ms += strtod(strchrnul(line, ' '), NULL) / 1e6;
    }
    fs_listing_close(threads);
    return waited_ms;
}

// Finds the next process whose `stat` has that value in that field. Returns its id, or 0.
static pid_t next_process(struct fs_listing *processes, int field, pid_t value,
                          char line[LONGEST_LINE])
{
    for (const char *name; processes && (name = fs_listing_next(processes));) {
        pid_t id = (pid_t)strtol(name, NULL, 10);
        if (id > 0 && number_of(proc_read(line, LONGEST_LINE, "/proc/%d/stat", id), field) == value)
            return id;
    }
    return 0;
}

static struct process_usage measure_usage(pid_t group)
{
    char line[LONGEST_LINE];
    double tick_ms = 1000 / (double)sysconf(_SC_CLK_TCK);
    struct process_usage usage = {.waited_ms = measure_waiting(getpid())};
    struct fs_listing *processes = fs_listing_open("/proc");
    for (pid_t id; (id = next_process(processes, GROUP_FIELD, group, line));) {
        for (int field = FIRST_TIME_FIELD; field <= LAST_TIME_FIELD; field++)
            usage.ran_ms += (double)number_of(line, field) * tick_ms;
        usage.waited_ms += measure_waiting(id);
        usage.is_ready |= is_busy(id);
    }
    fs_listing_close(processes);
    return usage;
}

static void visit_children(void (*visit)(pid_t child, void *context), void *context)
{
    char line[LONGEST_LINE];
    struct fs_listing *processes = fs_listing_open("/proc");
    for (pid_t id; (id = next_process(processes, PARENT_FIELD, getpid(), line));)
        visit(id, context);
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

const struct os_features linux_features = {die_with_parent,  become_subreaper, visit_children,
                                           open_exit_signal, is_busy,          "/proc/self/exe",
                                           measure_usage,    count_cores};
#endif
