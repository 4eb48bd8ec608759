#include "cli/command.h"

// Each is defined in NAME_command.c.

const struct command *const commands[] = {
    NULL,
};
