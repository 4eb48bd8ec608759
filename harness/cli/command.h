// A command of the program. Its table of options drives parsing, help, the man page and completion.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "base/file.h"

#include <stdint.h>

enum exit_status {
    EXIT_AS_EXPECTED = 0,
    EXIT_UNEXPECTED = 1, // an unexpected failure or pass, a difference, or a damaged trace
    EXIT_BAD_INPUT = 2,  // bad usage or input, or nothing selected
    EXIT_NO_VERDICT = 3,
};

// Sizes of a command's tables, each of which must keep an empty entry at its end.
enum {
    OPTION_SLOTS = 48,
    EXAMPLE_SLOTS = 8,
};

struct command_option {
    const char *name;  // without the dashes
    const char *value; // what the value is called, such as "FILE"; NULL for a flag
    const char *help;
    bool repeats;
};

struct command_example {
    const char *line; // what follows "epconform "
    const char *help;
};

struct arguments;

struct command {
    const char *name; // one word, or two such as "manifest diff"
    // As in the usage line, which also decides how many there may be: those before the first
    // bracket are required, and "..." allows any number.
    const char *operands;
    const char *summary;     // one line
    const char *description; // paragraphs for help and the man page; may be NULL
    struct command_option options[OPTION_SLOTS];
    struct command_example examples[EXAMPLE_SLOTS];
    // A message left in `error` is printed on standard error, whatever the status.
    enum exit_status (*run)(const struct arguments *arguments, struct error *error);
};

// In the order that help lists them; ends with NULL.
extern const struct command *const commands[];
// Sets the error for words that name no command, with a suggestion.
void commands_reject(const char *word, const char *next_word, struct error *error);

#endif
