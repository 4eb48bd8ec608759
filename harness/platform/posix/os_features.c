// Chooses between Linux's features and the estimates that other systems get.
#include "platform/posix/posix.h"

#include "platform/clock.h"
#include "platform/fs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char program_path_from_argv[PATH_MAX];

static size_t count_cores(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

// All that is known is the load: with twice as many threads as cores, each waits half the time.
static struct process_usage estimate_usage(pid_t group)
{
    static double last_ms;
    static struct process_usage usage;
    (void)group;
    double now_ms = clock_now_ms();
    double cores = (double)count_cores();
    double load;
    if (getloadavg(&load, 1) == 1 && load > cores)
        usage.waited_ms += (now_ms - last_ms) * (1 - cores / load);
    last_ms = now_ms;
    return usage;
}

const struct os_features *os_features(void)
{
    static const struct os_features plain = {.usage = estimate_usage, .core_count = count_cores};
#ifdef __linux__
    if (!getenv("EPCONFORM_PLAIN_POSIX"))
        return &linux_features;
#endif
    return &plain;
}
