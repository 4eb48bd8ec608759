// What the compare and backport commands share.
#ifndef CLI_COMPARING_H
#define CLI_COMPARING_H

#include "cli/arguments.h"
#include "compare/compare.h"

// Entries for a command's table of options.
// clang-format off
#define COMPARING_OPTIONS                                                                          \
    {"must-fix", "SCENARIO", "fail unless this scenario failed before and passes now", true},      \
    {"json", "FILE", "write the comparison as JSON; '-' is standard output", false},               \
    {"markdown", "FILE", "write it as Markdown, to paste into a pull request", false}
// clang-format on

// Applies --must-fix, prints and writes what was asked for, and gives the exit status.
enum exit_status comparing_publish(struct comparison *comparison, const struct arguments *arguments,
                                   struct error *error);

#endif
