// The build puts this before every file. It supplies what platform/libc.h promises.
#ifndef PLATFORM_WINDOWS_PRELUDE_H
#define PLATFORM_WINDOWS_PRELUDE_H

// NOLINTNEXTLINE(clang-diagnostic-reserved-macro-identifier): Windows 10 and later
#define _WIN32_WINNT 0x0A00
#define WIN32_LEAN_AND_MEAN
#define NOGDI

// The libraries are linked into the program.
#define PCRE2_STATIC
#define XML_STATIC
#define YAML_DECLARE_STATIC

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// The printf here is mingw-w64's own, which follows ISO C.
#define PRINTF_DIALECT __MINGW_PRINTF_FORMAT
#include "platform/libc.h"

// mingw-w64's own macros do not pass -Wconversion.
#undef isfinite
#undef isinf
#undef isnan
#undef signbit
#define isfinite __builtin_isfinite
#define isinf __builtin_isinf
#define isnan __builtin_isnan
#define signbit __builtin_signbit

#undef PATH_MAX
#define PATH_MAX 4096

// The C library's own getenv answers in the local code page.
#define getenv(name) windows_getenv(name)
char *windows_getenv(const char *name);

// Its own gmtime knows no time before 1970.
#define gmtime_r(seconds, parts) windows_gmtime(seconds, parts)
struct tm *windows_gmtime(const time_t *seconds, struct tm *parts);

char *stpcpy(char *to, const char *from);
char *strcasestr(const char *text, const char *part);
char *strsep(char **rest, const char *separators);

#endif
