// The one way to report an error: a function that can fail takes a struct error last, returns
// false or NULL, and leaves the cause there. Each caller may put its own context in front.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "platform/libc.h"

#include <stdbool.h>

#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(PRINTF_DIALECT, format_index, (format_index) + 1)))

struct error {
    char message[2048];
};

void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2);
// As error_set, followed by ": " and the text of errno.
void error_set_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2);
// Puts "CONTEXT: " in front of the message.
void error_wrap(struct error *error, const char *format, ...) PRINTF_LIKE(2);

// For `return FAIL(...)`. They are macros so that static analysis sees the false.
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_ERRNO(error, ...) (error_set_errno(error, __VA_ARGS__), false)
#define FAIL_WRAP(error, ...) (error_wrap(error, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, "out of memory")

#endif
