// The functions of platform/libc.h that Windows lacks.
#include "platform/windows/win32.h"

#include <math.h>

char *stpcpy(char *to, const char *from)
{
    size_t length = strlen(from);
    return (char *)memcpy(to, from, length + 1) + length;
}

char *strcasestr(const char *text, const char *part)
{
    for (size_t length = strlen(part); strncasecmp(text, part, length) != 0; text++) {
        if (!*text)
            return NULL;
    }
    return (char *)text;
}

char *strsep(char **rest, const char *separators)
{
    char *first = *rest;
    *rest = first ? strpbrk(first, separators) : NULL;
    if (*rest)
        *(*rest)++ = '\0';
    return first;
}

struct tm *windows_gmtime(const time_t *seconds, struct tm *parts)
{
    static const int64_t seconds_from_1601_to_1970 = 11644473600;
    uint64_t ticks = (uint64_t)(*seconds + seconds_from_1601_to_1970) * TICKS_PER_MS * 1000;
    SYSTEMTIME time;
    *parts = (struct tm){.tm_mday = 1};
    if (!FileTimeToSystemTime(&(FILETIME){(DWORD)ticks, (DWORD)(ticks >> 32)}, &time))
        return NULL;
    *parts = (struct tm){time.wSecond,      time.wMinute,    time.wHour, time.wDay, time.wMonth - 1,
                         time.wYear - 1900, time.wDayOfWeek, 0,          0};
    return parts;
}
