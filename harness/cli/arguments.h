// A command line, parsed by its command's table of options. Strings point into argv.
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/command.h"

struct arguments {
    const struct command *command;
    const char *program; // argv[0]
    bool wants_help;
    string_array operands;
    size_t verbatim_count;             // how many of the operands came after `--`
    string_array values[OPTION_SLOTS]; // one array for each of the command's options
};

// `words` starts at the last word of the command's name. Free the result even after a failure.
bool arguments_parse(struct arguments *arguments, const struct command *command, int word_count,
                     char **words, struct error *error);
void arguments_free(struct arguments *arguments);

// An option that the command does not have counts as not given.
const string_array *arguments_values(const struct arguments *arguments, const char *name);
bool arguments_flag(const struct arguments *arguments, const char *name);
// NULL if the option was not given.
const char *arguments_value(const struct arguments *arguments, const char *name);
// Leaves `number` alone if the option was not given.
bool arguments_number(const struct arguments *arguments, const char *name, uint64_t least,
                      uint64_t most, uint64_t *number, struct error *error);

#endif
