#include "platform/system.h"

#include "platform/fs.h"
#include "platform/posix/posix.h"
#include "platform/process.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/random.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it

char program_path_from_argv[PATH_MAX];

const struct system_traits system_traits = {
    .program_suffix = "",
    .path_separators = "/",
    .inherited_variables = (const char *const[]){"PATH", NULL},
    .folder_variables = (const char *const[]){"HOME", "TMPDIR", NULL},
};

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
    char found[PATH_MAX];
    if (!HAS_LINUX_FEATURES && *argc > 0 && process_find_program(**argv, found))
        fs_real_path(found, program_path_from_argv);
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
#ifdef __linux__
    cpu_set_t cores;
    if (HAS_LINUX_FEATURES && sched_getaffinity(0, sizeof cores, &cores) == 0)
        return (size_t)CPU_COUNT(&cores);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

bool system_random(void *bytes, size_t size)
{
    return getentropy(bytes, size) == 0;
}
