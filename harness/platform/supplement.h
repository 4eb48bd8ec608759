// A function of the GNU C library that the others lack.
#ifndef PLATFORM_SUPPLEMENT_H
#define PLATFORM_SUPPLEMENT_H

#include <string.h>

#ifndef __linux__
#define strchrnul supplement_strchrnul

static inline char *strchrnul(const char *text, int character)
{
    return (char *)text + strcspn(text, (char[]){(char)character, '\0'});
}
#endif

#endif
