#include "base/version.h"
#include "cli/arguments.h"
#include "cli/help.h"
#include "doctor/doctor.h"
#include "platform/interrupt.h"
#include "platform/system.h"
#include "run/request.h"
#include "run/service.h"
#include "run/worker.h"

#include <string.h>

// How many of the words spell the command's name: 1, 2, or 0 if they do not.
static int words_in_name(const struct command *command, int word_count, char **words)
{
    size_t first_length = strcspn(command->name, " ");
    if (strlen(words[0]) != first_length || strncmp(command->name, words[0], first_length) != 0)
        return 0;
    if (command->name[first_length] == '\0')
        return 1;
    return word_count > 1 && strcmp(command->name + first_length + 1, words[1]) == 0 ? 2 : 0;
}

static enum exit_status run_command(const struct command *command, const char *program,
                                    int word_count, char **words, struct error *error)
{
    struct arguments arguments = {.program = program};
    enum exit_status status = EXIT_AS_EXPECTED;
    if (!arguments_parse(&arguments, command, word_count, words, error)) {
        error_set(error, "%s\nSee 'epconform %s --help'.", error->message, command->name);
        status = EXIT_BAD_INPUT;
    } else if (arguments.wants_help) {
        help_print_command(stdout, command);
    } else {
        status = command->run(&arguments, error);
        // What an interrupt cut short, such as a download, is not the input's fault.
        if (status == EXIT_BAD_INPUT && error->message[0] != '\0' && interrupt_happened())
            status = EXIT_NO_VERDICT;
    }
    arguments_free(&arguments);
    return status;
}

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static enum exit_status dispatch(int argc, char **argv, struct error *error)
{
    if (argc < 2) {
        help_print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (argc > 2 && strcmp(argv[1], WORKER_ARGUMENT) == 0) {
        bool served =
            strcmp(argv[2], REQUEST_SERVICE) == 0 ? service_serve(error) : doctor_serve(error);
        return served ? EXIT_AS_EXPECTED : EXIT_NO_VERDICT;
    }
    if (asks_for_help(argv[1])) {
        help_print_overview(stdout);
        return EXIT_AS_EXPECTED;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("epconform %s\n", epconform_version);
        return EXIT_AS_EXPECTED;
    }
    for (size_t i = 0; commands[i]; i++) {
        int used = words_in_name(commands[i], argc - 1, argv + 1);
        if (used > 0)
            return run_command(commands[i], argv[0], argc - used, argv + used, error);
    }
    if (argc > 2 && asks_for_help(argv[2]) && help_print_named(stdout, argv[1]))
        return EXIT_AS_EXPECTED;
    commands_reject(argv[1], argc > 2 ? argv[2] : "", error);
    return EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    system_prepare(&argc, &argv);
    struct error error = {{0}};
    enum exit_status status = dispatch(argc, argv, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && error.message[0] == '\0') {
        error_set_errno(&error, "cannot write to standard output");
        status = EXIT_BAD_INPUT;
    }
    if (error.message[0] != '\0') {
        fputs("epconform: ", stderr);
        text_print_safely(stderr, error.message);
        fputc('\n', stderr);
    }
    return (int)status;
}
