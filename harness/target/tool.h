// Runs a program to its end, for the user to watch. Unlike a target it has no deadline.
#ifndef TARGET_TOOL_H
#define TARGET_TOOL_H

#include "base/record.h"
#include "yaml/node.h"

enum tool_result {
    TOOL_SUCCEEDED,
    TOOL_FAILED,  // it did not start, or its status was not 0
    TOOL_STOPPED, // through no fault of its own: an interruption, or a full disk
};

// It runs in `folder`, which is in the cache. `variables` are its whole environment. Its output is
// copied to the standard error.
enum tool_result tool_run(const struct names *command, const char *folder,
                          const struct record *variables, struct error *error);

// Prints a line, with any control characters escaped.
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2);

#endif
