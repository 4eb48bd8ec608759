#include "platform/system.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/random.h>
#include <unistd.h>

// Otherwise the first files and pipes to be opened would be taken for the standard streams.
// Writing to a stream that was closed still fails.
static void occupy_closed_streams(void)
{
    int descriptor;
    do {
        descriptor = open("/dev/null", O_RDONLY);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0)
        close(descriptor);
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems replace the arguments
void system_prepare(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    occupy_closed_streams();
    // A write past `ulimit -f` then fails as it does on a full disk.
    signal(SIGXFSZ, SIG_IGN);
}

char *const *system_environment(void)
{
    return environ;
}

size_t system_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}

bool system_random(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}
