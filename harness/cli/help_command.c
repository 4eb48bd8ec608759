#include "base/suggest.h"
#include "cli/arguments.h"
#include "cli/help.h"

#include <string.h>

// The name may also be the first word of several commands, such as "golden".
static bool print_commands(const char *name, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    size_t length = strlen(name);
    bool found = false;
    for (size_t i = 0; commands[i]; i++) {
        const char *candidate = commands[i]->name;
        suggestion_offer(&suggestion, candidate);
        if (!text_starts_with(candidate, name) || (candidate[length] && candidate[length] != ' '))
            continue;
        fputs(found ? "\n" : "", stdout);
        help_print_command(stdout, commands[i]);
        found = true;
    }
    if (!found) {
        error_set(error, "unknown command '%s'", name);
        suggestion_add_to_error(&suggestion, error);
    }
    return found;
}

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
        if (!print_commands(name, error))
            return EXIT_BAD_INPUT;
    }
    return EXIT_AS_EXPECTED;
}

const struct command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .most_operands = 2,
    .summary = "Show help, the man page or the bash completion script",
    .options =
        (const struct command_option[]){
            {"man", NULL, "print the man page, as roff", false},
            {"bash-completion", NULL, "print the completion script for bash to source", false},
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"help compare", "the options and examples of one command"},
            {"help --man | man -l -", "read the man page without installing it"},
            {0},
        },
    .run = run,
};
