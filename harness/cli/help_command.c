#include "cli/arguments.h"
#include "cli/help.h"

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const string_array *words = &arguments->operands;
    if (arguments_flag(arguments, "man")) {
        help_print_man_page(stdout);
    } else if (arguments_flag(arguments, "bash-completion")) {
        help_print_completion(stdout);
    } else if (words->count == 0) {
        help_print_overview(stdout);
    } else {
        char name[128];
        snprintf(name, sizeof name, "%s%s%s", words->items[0], words->count > 1 ? " " : "",
                 words->count > 1 ? words->items[1] : "");
        if (!help_print_named(stdout, name)) {
            commands_reject(name, "", error);
            return EXIT_BAD_INPUT;
        }
    }
    return EXIT_AS_EXPECTED;
}

const struct command help_command = {
    .name = "help",
    .operands = "[COMMAND [SUBCOMMAND]]",
    .summary = "Show help, the man page or the bash completion script",
    .options =
        {
            {"man", NULL, "print the man page, as roff", false},
            {"bash-completion", NULL, "print the completion script for bash to source", false},
        },
    .examples =
        {
            {"help compare", "the options and examples of one command"},
            {"help --man | man -l -", "read the man page without installing it"},
        },
    .run = run,
};
