// Runs a program to its end, for the user to watch. Unlike a target it has no deadline.
#ifndef TARGET_TOOL_H
#define TARGET_TOOL_H

#include "base/record.h"
#include "yaml/node.h"

// `variables` are its whole environment. Its output is copied to the standard error. Any status but
// 0 is a failure. An interruption kills the program.
bool tool_run(const struct names *command, const char *folder, const struct record *variables,
              struct error *error);

#endif
