#include "cli/help.h"

void help_print_overview(FILE *stream)
{
    fputs("Usage: epconform COMMAND [OPTION]...\n\nCommands:\n", stream);
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "  %-16s%s\n", commands[i]->name, commands[i]->summary);
}

void help_print_command(FILE *stream, const struct command *command)
{
    fprintf(stream, "Usage: epconform %s [OPTION]... %s\n%s\n", command->name, command->operands,
            command->summary);
    for (const struct command_option *option = command->options; option && option->name; option++)
        fprintf(stream, "  --%s %s\t%s\n", option->name, option->value ? option->value : "",
                option->help);
}
