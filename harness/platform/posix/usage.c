// How much CPU a process gets, from Linux's /proc. Other systems have only the load average.
#include "platform/posix/posix.h"

#include "platform/clock.h"
#include "platform/fs.h"
#include "platform/system.h"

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
        // Asking for the group costs far less than reading a file, and a machine has many
        // processes.
        if (id <= 0 || (field == GROUP_FIELD && getpgid(id) != value))
            continue;
        if (number_of(proc_read(line, LONGEST_LINE, "/proc/%d/stat", id), field) == value)
            return id;
    }
    return 0;
}

// With twice as many threads as cores, each waits half the time.
static struct process_usage estimate_from_load(void)
{
    static double last_ms;
    static struct process_usage usage;
    double now_ms = clock_now_ms();
    double cores = (double)system_core_count();
    double load;
    if (getloadavg(&load, 1) == 1 && load > cores)
        usage.waited_ms += (now_ms - last_ms) * (1 - cores / load);
    last_ms = now_ms;
    return usage;
}

struct process_usage process_usage(const struct process *process)
{
    if (!HAS_LINUX_FEATURES)
        return estimate_from_load();
    char line[LONGEST_LINE];
    double tick_ms = 1000 / (double)sysconf(_SC_CLK_TCK);
    struct process_usage usage = {.waited_ms = measure_waiting(getpid())};
    struct fs_listing *processes = fs_listing_open("/proc");
    for (pid_t id; (id = next_process(processes, GROUP_FIELD, (pid_t)process->id, line));) {
        for (int field = FIRST_TIME_FIELD; field <= LAST_TIME_FIELD; field++)
            usage.ran_ms += (double)number_of(line, field) * tick_ms;
        usage.waited_ms += measure_waiting(id);
        usage.is_ready |= is_busy(id);
    }
    fs_listing_close(processes);
    return usage;
}

bool process_is_busy(const struct process *process)
{
    return HAS_LINUX_FEATURES && is_busy((pid_t)process->id);
}

pid_t proc_next_child(struct fs_listing *processes)
{
    char line[LONGEST_LINE];
    return HAS_LINUX_FEATURES ? next_process(processes, PARENT_FIELD, getpid(), line) : 0;
}
