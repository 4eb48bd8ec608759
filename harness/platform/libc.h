// What the harness uses of the C library beyond C11: ssize_t, PATH_MAX, getopt_long, strcasecmp,
// strncasecmp, strcasestr, strchrnul, strsep, stpcpy, vasprintf and gmtime_r.
// The build supplies those that a system lacks.
#ifndef PLATFORM_LIBC_H
#define PLATFORM_LIBC_H

#include <getopt.h>
#include <limits.h>
#include <string.h>
#include <strings.h>
#include <sys/types.h>

#ifndef __linux__
#define strchrnul portable_strchrnul

static inline char *strchrnul(const char *text, int character)
{
    return (char *)text + strcspn(text, (char[]){(char)character, '\0'});
}
#endif

// For the compiler's checks of formats.
#ifndef PRINTF_DIALECT
#define PRINTF_DIALECT printf
#endif

#endif
