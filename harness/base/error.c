#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(struct error *error, const char *cause, const char *format, ...)
{
    // The arguments and the cause may point into the old message.
    struct error fresh;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    size_t used = strlen(fresh.message);
    if (cause && snprintf(fresh.message + used, sizeof fresh.message - used, ": %s", cause) < 0)
        fresh.message[used] = '\0';
    *error = fresh;
}
