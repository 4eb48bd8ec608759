// Help, the man page and bash completion, all made from the tables of the commands.
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

// A term and its meaning. A list of them ends with an empty one.
struct help_entry {
    const char *term;
    const char *meaning;
};

extern const char help_introduction[];
extern const struct help_entry help_targets[];
extern const struct help_entry help_statuses[];

void help_print_overview(FILE *stream);
void help_print_command(FILE *stream, const struct command *command);
// The name may also be the first word of several commands, such as "golden". False if none has it.
bool help_print_named(FILE *stream, const char *name);
void help_print_man_page(FILE *stream);
void help_print_completion(FILE *stream);

#endif
