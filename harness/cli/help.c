#include "cli/help.h"

#include <string.h>

enum {
    LINE_WIDTH = 80,
    COMMAND_COLUMN = 19,
    OPTION_COLUMN = 26,
};

const char help_introduction[] =
    "epconform checks that a .NET runtime's EventPipe behaves as it should. It runs scenarios "
    "against the runtime from outside, compares the traces with rules and golden traces, and says "
    "what differs.";

const struct help_entry help_targets[] = {
    {"coreclr-like", "the reference EventPipe, with CoreCLR's conventions"},
    {"nativeaot-like", "the same, with NativeAOT's"},
    {"mono-like", "the same, with Mono's"},
    {"dotnet", "the .NET runtime on PATH"},
    {"dotnet@VERSION", "that published build, or the newest of a line such as 10; /RID after it "
                       "names another platform"},
    {"dotnet:ROOT",
     "the .NET runtime in the folder ROOT; @VERSION after it chooses one of several"},
    {"nativeaot", "the agent as compiled by the real NativeAOT"},
    {"nativeaot@VERSION", "the same, by that published compiler"},
    {"mono@VERSION", "that published browser build of Mono, under Node.js"},
    {"FILE.yaml", "any runtime that a target file describes"},
    {0},
};

const struct help_entry help_statuses[] = {
    {"0", "all as expected"},
    {"1", "an unexpected failure or pass, a difference, or a damaged trace"},
    {"2", "bad usage or input, or nothing selected"},
    {"3", "no verdict could be reached"},
    {0},
};

// Fills lines with the words, from `column` on. Line breaks in the words are kept.
static void print_wrapped(FILE *stream, const char *words, int column, int indent)
{
    while (*words) {
        int length = (int)strcspn(words, " \n");
        if (*words == '\n' || (column > indent && column + 1 + length > LINE_WIDTH)) {
            fputc('\n', stream);
            column = 0;
        }
        if (length > 0)
            column += fprintf(stream, "%*s%.*s", column > indent ? 1 : indent - column, "", length,
                              words);
        words += length > 0 ? length : 1;
    }
    fputc('\n', stream);
}

// Finishes a line whose term took `column` columns.
static void print_meaning(FILE *stream, int column, const char *meaning, int indent)
{
    if (column + 2 > indent) {
        fputc('\n', stream);
        column = 0;
    }
    print_wrapped(stream, meaning, column, indent);
}

static void print_entries(FILE *stream, const char *heading, const struct help_entry *entry,
                          int indent)
{
    fprintf(stream, "\n%s:\n", heading);
    for (; entry->term; entry++)
        print_meaning(stream, fprintf(stream, "  %s", entry->term), entry->meaning, indent);
}

void help_print_overview(FILE *stream)
{
    fputs("Usage: epconform COMMAND [OPTION]... [ARGUMENT]...\n\n", stream);
    print_wrapped(stream, help_introduction, 0, 0);
    fputs("\nCommands:\n", stream);
    for (size_t i = 0; commands[i]; i++)
        print_meaning(stream, fprintf(stream, "  %s", commands[i]->name), commands[i]->summary,
                      COMMAND_COLUMN);
    print_entries(stream, "Targets", help_targets, COMMAND_COLUMN);
    print_entries(stream, "Exit status", help_statuses, 5);
    fputs("\n'epconform COMMAND --help' shows a command's options and examples.\n"
          "'epconform --version' shows the version.\n",
          stream);
}

void help_print_command(FILE *stream, const struct command *command)
{
    fprintf(stream, "Usage: epconform %s [OPTION]...%s%s\n\n%s.\n", command->name,
            *command->operands ? " " : "", command->operands, command->summary);
    if (command->description) {
        fputc('\n', stream);
        print_wrapped(stream, command->description, 0, 0);
    }
    fputs("\nOptions:\n", stream);
    for (const struct command_option *option = command->options; option->name; option++) {
        int column = fprintf(stream, "  --%s%s%s%s", option->name, option->value ? " " : "",
                             option->value ? option->value : "", option->repeats ? "..." : "");
        print_meaning(stream, column, option->help, OPTION_COLUMN);
    }
    print_meaning(stream, fprintf(stream, "  -h, --help"), "show this help", OPTION_COLUMN);
    fputs("\nExamples:\n", stream);
    for (const struct command_example *example = command->examples; example->line; example++) {
        fprintf(stream, "  epconform %s\n", example->line);
        print_wrapped(stream, example->help, 0, 6);
    }
}

bool help_print_named(FILE *stream, const char *name)
{
    size_t length = strlen(name);
    bool found = false;
    for (size_t i = 0; commands[i]; i++) {
        const char *whole = commands[i]->name;
        if (strncmp(whole, name, length) != 0 || (whole[length] != '\0' && whole[length] != ' '))
            continue;
        fputs(found ? "\n" : "", stream);
        help_print_command(stream, commands[i]);
        found = true;
    }
    return found;
}
