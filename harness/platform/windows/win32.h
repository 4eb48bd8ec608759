// What the files of this folder share: UTF-16, and errors as errno.
#ifndef PLATFORM_WINDOWS_WIN32_H
#define PLATFORM_WINDOWS_WIN32_H

#include "platform/libc.h"

#include <errno.h>
#include <io.h>
#include <stdbool.h>
#include <stdint.h>
#include <winsock2.h>

enum {
    TICKS_PER_MS = 10000
};

// Sets errno from GetLastError.
void win32_set_errno(void);
// Takes what a function of the system has returned, and sets errno if that is a failure.
bool win32_check(BOOL succeeded);

// The caller frees the result. NULL when memory runs out.
wchar_t *win32_widen(const char *text);
char *win32_narrow(const wchar_t *text);

// A path for the system's functions, of any length.
bool win32_widen_path(const char *path, wchar_t wide[PATH_MAX]);
// A path for the harness. `length` is what a function such as GetTempPathW has returned.
bool win32_narrow_path(const wchar_t *wide, DWORD length, char path[PATH_MAX]);
// Others may go on reading, writing and removing the file, as on other systems.
HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags);

// The command line and the environment block for CreateProcessW. The caller frees them.
wchar_t *command_join_arguments(const char *const *arguments);
wchar_t *command_join_environment(const char *const *variables);

static inline HANDLE win32_handle_of(int descriptor)
{
    return (HANDLE)_get_osfhandle(descriptor); // NOLINT(performance-no-int-to-ptr)
}

static inline double win32_ms(FILETIME time)
{
    return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) / TICKS_PER_MS;
}

#endif
