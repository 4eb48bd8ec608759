// The options of every command that runs scenarios.
#ifndef CLI_RUNNING_H
#define CLI_RUNNING_H

#include "cli/arguments.h"
#include "run/run.h"

// Entries for a command's table of options.
// clang-format off
#define RUNNING_OPTIONS                                                                            \
    {"only", "GLOB", "of the selected scenarios, only those with such an id", true},               \
    {"case", "GLOB", "only the cases with such a name", true},                                     \
    {"condition", "NAME", "run under that condition, or A+B; 'all' includes each one", true}, \
    {"condition-file", "FILE", "more conditions; 'epconform list --conditions' shows them", true}, \
    {"no-narrowing", NULL, "do not run a failing case again to find its condition", false}, \
    {"env", "NAME=VALUE", "a setting for every target, which inherits none of yours", true},       \
    {"jobs", "N", "cases at a time; the default is twice the cores", false},                       \
    {"retries", "N", "further attempts at a case that is inconclusive; the default is 3", false},  \
    {"keep-going", NULL, "do not give up on a target that hangs in case after case", false},       \
    {"out", "FOLDER", "where traces are kept; the default is a new folder in TMPDIR", false},      \
    {"keep", NULL, "keep the traces of cases that pass too", false}
// clang-format on

// Reads those, the operands as selectors, and any of run's own options that the command has.
bool running_read_options(const struct arguments *arguments, struct run_options *options,
                          struct error *error);

#endif
