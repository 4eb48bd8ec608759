#include "platform/limit.h"

#include "platform/posix/posix.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

// A container sees its own control group at the top. A file that says "max" gives 0.
static size_t read_group_limit(struct limit *limit, enum limit_kind kind, const char *path)
{
    char text[32];
    *limit =
        (struct limit){kind, path, strtoull(proc_read(text, sizeof text, "%s", path), NULL, 10), 1};
    return limit->value > 0;
}

size_t limit_list(struct limit limits[LIMIT_MOST])
{
    static const struct {
        unsigned char resource; // fits both the int of POSIX and the unsigned enum of glibc
        struct limit limit;
    } resources[] = {
        {RLIMIT_NOFILE, {LIMIT_FILES, "ulimit -n", .unit = 1}},
        {RLIMIT_NPROC, {LIMIT_THREADS, "ulimit -u", .unit = 1}},
        {RLIMIT_CPU, {LIMIT_SECONDS, "ulimit -t", .unit = 1}},
        {RLIMIT_STACK, {LIMIT_STACK, "ulimit -s", .unit = 1024}},
        {RLIMIT_DATA, {LIMIT_MEMORY, "ulimit -d", .unit = 1024}},
        {RLIMIT_AS, {LIMIT_ADDRESSES, "ulimit -v", .unit = 1024}},
    };
    size_t count = 0;
    for (size_t i = 0; i < sizeof resources / sizeof *resources; i++) {
        struct rlimit given;
        bool is_exempt = resources[i].resource == RLIMIT_NPROC && getuid() == 0;
        if (is_exempt || getrlimit(resources[i].resource, &given) != 0 ||
            given.rlim_cur == RLIM_INFINITY)
            continue;
        limits[count] = resources[i].limit;
        limits[count++].value = given.rlim_cur;
    }
    count += read_group_limit(&limits[count], LIMIT_THREADS, "/sys/fs/cgroup/pids.max");
    return count + read_group_limit(&limits[count], LIMIT_MEMORY, "/sys/fs/cgroup/memory.max");
}
