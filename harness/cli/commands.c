#include "cli/command.h"

// Each is defined in NAME_command.c.
extern const struct command report_command;

const struct command *const commands[] = {
    &report_command,
    NULL,
};
