// Bash completion: the commands' tables as bash data, followed by completion.bash.
#include "cli/help.h"

#include <string.h>

// The build embeds completion.bash.
extern const char completion_script[];

void help_print_completion(FILE *stream)
{
    fputs("declare -gA _epconform_operands=(\n", stream);
    for (size_t i = 0; commands[i]; i++)
        fprintf(stream, "    ['%s']='%s'\n", commands[i]->name, commands[i]->operands);
    fputs(")\ndeclare -gA _epconform_options=(\n", stream);
    for (size_t i = 0; commands[i]; i++) {
        for (const struct command_option *option = commands[i]->options; option->name; option++)
            fprintf(stream, "    ['%s --%s']='%s'\n", commands[i]->name, option->name,
                    option->value ? option->value : "");
    }
    fputs(")\n_epconform_targets='", stream);
    for (const struct help_entry *target = help_targets; target->term; target++) {
        if (!strpbrk(target->term, ":.@"))
            fprintf(stream, " %s", target->term);
    }
    fprintf(stream, "'\n\n%s", completion_script);
}
