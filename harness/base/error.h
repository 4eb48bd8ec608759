// The one way to report an error: a function that can fail takes a struct error last, returns
// false or NULL, and leaves the cause there. Each caller may put its own context in front.
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "platform/libc.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>

#define PRINTF_LIKE(format_index)                                                                  \
    __attribute__((format(PRINTF_DIALECT, format_index, (format_index) + 1)))

struct error {
    char message[2048];
};

// Sets the message, followed by ": " and the cause unless that is NULL.
void error_format(struct error *error, const char *cause, const char *format, ...) PRINTF_LIKE(3);
#define error_set(error, ...) error_format(error, NULL, __VA_ARGS__)
#define error_set_errno(error, ...) error_format(error, strerror(errno), __VA_ARGS__)
// Puts "CONTEXT: " in front of the message.
#define error_wrap(error, ...) error_format(error, (error)->message, __VA_ARGS__)

// For `return FAIL(...)`. They are macros so that static analysis sees the false.
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)
#define FAIL_ERRNO(error, ...) (error_set_errno(error, __VA_ARGS__), false)
#define FAIL_WRAP(error, ...) (error_wrap(error, __VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, "out of memory")

#endif
