// Runs a program to its end, for the user to watch. Unlike a target it gets the user's environment,
// which may name their feeds and proxies, and it has no deadline.
#ifndef TARGET_TOOL_H
#define TARGET_TOOL_H

#include "base/record.h"
#include "yaml/node.h"

// Adds `variables` to the environment, and copies the output to the standard error. Any status but
// 0 is a failure. An interruption kills the program.
bool tool_run(const struct names *command, const char *folder, const struct record *variables,
              struct error *error);

#endif
