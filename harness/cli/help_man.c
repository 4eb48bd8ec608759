// The man page, in roff with the man macros.
#include "base/version.h"
#include "cli/help.h"

static const struct help_entry variables[] = {
    {"EPCONFORM_HOME", "The folder that holds the scenarios, goldens and target files. By default "
                       "it is found from where the program is."},
    {"NO_COLOR", "If set and not empty, output has no colour even on a terminal."},
    {"TMPDIR", "Where each case gets its private folder."},
    {"XDG_CACHE_HOME", "Builds and compiled code are kept in its folder epconform."},
    {0},
};

static void print_escaped(FILE *stream, const char *text)
{
    for (const char *next = text; *next; next++) {
        bool starts_line = next == text || next[-1] == '\n';
        if (*next == '\n' && starts_line)
            fputs(".PP\n", stream);
        else if (*next == '\\')
            fputs("\\e", stream);
        else if (*next == '\'')
            fputs("\\(aq", stream);
        else if (*next == '-')
            fputs("\\-", stream);
        else
            fprintf(stream, "%s%c", *next == '.' && starts_line ? "\\&" : "", *next);
    }
}

static void print_between(FILE *stream, const char *before, const char *text, const char *after)
{
    fputs(before, stream);
    print_escaped(stream, text);
    fputs(after, stream);
}

static void print_entries(FILE *stream, const char *heading, const struct help_entry *entry)
{
    fprintf(stream, ".SH %s\n", heading);
    for (; entry->term; entry++) {
        print_between(stream, ".TP\n\\fB", entry->term, "\\fR\n");
        print_between(stream, "", entry->meaning, "\n");
    }
}

static void print_command(FILE *stream, const struct command *command)
{
    print_between(stream, ".SS epconform ", command->name, " [OPTION]...");
    print_between(stream, " ", command->operands, "\n");
    print_between(stream, "", command->summary, ".\n");
    if (command->description)
        print_between(stream, ".PP\n", command->description, "\n");
    for (const struct command_option *option = command->options; option->name; option++) {
        print_between(stream, ".TP\n\\fB\\-\\-", option->name, "\\fR");
        if (option->value)
            print_between(stream, " \\fI", option->value, "\\fR");
        print_between(stream, option->repeats ? "...\n" : "\n", option->help, "\n");
    }
    fputs(".PP\nExamples:\n", stream);
    for (const struct command_example *example = command->examples; example->line; example++) {
        print_between(stream, ".TP\n\\fBepconform ", example->line, "\\fR\n");
        print_between(stream, "", example->help, "\n");
    }
}

void help_print_man_page(FILE *stream)
{
    fputs(".TH EPCONFORM 1 \"\" \"epconform " EPCONFORM_RELEASE "\" \"User Commands\"\n"
          ".nh\n.ad l\n"
          ".SH NAME\nepconform \\- conformance harness for the EventPipe of .NET runtimes\n"
          ".SH SYNOPSIS\n\\fBepconform\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR]... "
          "[\\fIARGUMENT\\fR]...\n"
          ".br\n\\fBepconform \\-\\-help\\fR | \\fB\\-\\-version\\fR\n",
          stream);
    print_between(stream, ".SH DESCRIPTION\n", help_introduction, "\n.SH COMMANDS\n");
    for (size_t i = 0; commands[i]; i++)
        print_command(stream, commands[i]);
    print_entries(stream, "TARGETS", help_targets);
    print_entries(stream, "EXIT STATUS", help_statuses);
    print_entries(stream, "ENVIRONMENT", variables);
    fputs(".SH SEE ALSO\nThe manual, in \\fIshare/epconform/docs\\fR of the installation.\n",
          stream);
}
