#include "platform/machine.h"

#include "platform/fs.h"

#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32)
#define SYSTEM "win"
#elif defined(__APPLE__)
#define SYSTEM "osx"
#elif defined(__FreeBSD__)
#define SYSTEM "freebsd"
#elif defined(__linux__) && defined(__GLIBC__)
#define SYSTEM "linux"
#elif defined(__linux__)
#define SYSTEM "linux-musl"
#else
#define SYSTEM "unix"
#endif

#if defined(__x86_64__)
#define CPU "x64"
#elif defined(__i386__)
#define CPU "x86"
#elif defined(__aarch64__)
#define CPU "arm64"
#elif defined(__arm__)
#define CPU "arm"
#elif defined(__s390x__)
#define CPU "s390x"
#elif defined(__powerpc64__)
#define CPU "ppc64le"
#elif defined(__riscv)
#define CPU "riscv64"
#elif defined(__loongarch__)
#define CPU "loongarch64"
#else
#define CPU "unknown"
#endif

const char *machine_platform(void)
{
    return SYSTEM "-" CPU;
}

static bool try_folder(const char *variable, const char *below, char path[PATH_MAX])
{
    const char *base = getenv(variable);
    return base && fs_is_absolute(base) && snprintf(path, PATH_MAX, "%s%s", base, below) < PATH_MAX;
}

bool machine_cache_folder(char path[PATH_MAX])
{
#ifdef _WIN32
    return try_folder("XDG_CACHE_HOME", "", path) || try_folder("LOCALAPPDATA", "", path);
#else
    return try_folder("XDG_CACHE_HOME", "", path) || try_folder("HOME", "/.cache", path);
#endif
}
