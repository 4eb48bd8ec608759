#include "cli/arguments.h"

#include "base/number.h"
#include "base/suggest.h"
#include "yaml/node.h"

#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// What getopt_long returns for an operand, and for the first option of the table.
enum {
    OPERAND = 1,
    FIRST_OPTION = 256
};

static bool reject_option(const struct command *command, const char *word, struct error *error)
{
    if (optopt >= FIRST_OPTION)
        return FAIL(error, "--%s takes no value", command->options[optopt - FIRST_OPTION].name);
    if (optopt != 0)
        return FAIL(error, "unknown option '-%c'", optopt);
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; command->options[i].name; i++)
        suggestion_offer(&suggestion, command->options[i].name);
    if (suggestion.best)
        return FAIL(error, "unknown option '--%s'; did you mean '--%s'?", name, suggestion.best);
    return FAIL(error, "unknown option '--%s'", name);
}

static bool may_hold_path(const struct command_option *option)
{
    static const char *kinds[] = {"FILE", "FOLDER", "TARGET", "SCENARIO", "OLD=NEW"};
    return option->value && names_contain(&(struct names){kinds, COUNT_OF(kinds)}, option->value);
}

static bool add_value(struct arguments *arguments, size_t index, char *value, struct error *error)
{
    const struct command_option *option = &arguments->command->options[index];
    string_array *values = &arguments->values[index];
    if (option->value && !option->repeats && values->count > 0)
        return FAIL(error, "--%s is given twice", option->name);
    if (option->value && (!value || *value == '\0' || text_starts_with(value, "--")))
        return FAIL(error, "--%s needs a value: --%s %s", option->name, option->name,
                    option->value);
    if (may_hold_path(option))
        fs_use_slashes(value);
    return ARRAY_PUSH(values, value) || FAIL_MEMORY(error);
}

static bool read_words(struct arguments *arguments, const struct option *table, int word_count,
                       char **words, struct error *error)
{
    bool parsed = true;
    optind = 0;
    for (int found; parsed && (found = getopt_long(word_count, words, "-:h", table, NULL)) != -1;) {
        if (found == OPERAND)
            fs_use_slashes(optarg);
        if (found == OPERAND)
            parsed = ARRAY_PUSH(&arguments->operands, optarg) || FAIL_MEMORY(error);
        else if (found == 'h')
            arguments->wants_help = true;
        else if (found == ':')
            parsed = add_value(arguments, (size_t)(optopt - FIRST_OPTION), NULL, error);
        else if (found >= FIRST_OPTION)
            parsed = add_value(arguments, (size_t)(found - FIRST_OPTION), optarg, error);
        else
            parsed = reject_option(arguments->command, words[optind - 1], error);
    }
    arguments->verbatim_count = (size_t)(word_count - optind);
    for (int i = optind; parsed && i < word_count; i++)
        parsed = ARRAY_PUSH(&arguments->operands, words[i]) || FAIL_MEMORY(error);
    return parsed;
}

static size_t count_words(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        count += i == 0 || text[i - 1] == ' ';
    return count;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int word_count,
                     char **words, struct error *error)
{
    struct option table[OPTION_SLOTS + 1] = {{"help", no_argument, NULL, 'h'}};
    arguments->command = command;
    for (int i = 0; command->options[i].name; i++) {
        const struct command_option *option = &command->options[i];
        table[i + 1] = (struct option){
            option->name, option->value ? required_argument : no_argument, NULL, FIRST_OPTION + i};
    }
    bool parsed = read_words(arguments, table, word_count, words, error);
    if (!parsed || arguments->wants_help)
        return parsed;
    const char *usage = command->operands;
    size_t most = strstr(usage, "...") ? SIZE_MAX : count_words(usage, strlen(usage));
    if (arguments->operands.count < count_words(usage, strcspn(usage, "[")))
        return FAIL(error, "%s needs %s", command->name, usage);
    if (arguments->operands.count > most)
        return FAIL(error, "unexpected argument '%s'", arguments->operands.items[most]);
    return true;
}

void arguments_free(struct arguments *arguments)
{
    for (size_t i = 0; i < OPTION_SLOTS; i++)
        free(arguments->values[i].items);
    free(arguments->operands.items);
}

const string_array *arguments_values(const struct arguments *arguments, const char *name)
{
    static const string_array none;
    for (size_t i = 0; arguments->command->options[i].name; i++) {
        if (strcmp(arguments->command->options[i].name, name) == 0)
            return &arguments->values[i];
    }
    return &none;
}

bool arguments_flag(const struct arguments *arguments, const char *name)
{
    return arguments_values(arguments, name)->count > 0;
}

const char *arguments_value(const struct arguments *arguments, const char *name)
{
    const string_array *values = arguments_values(arguments, name);
    return values->count > 0 ? values->items[0] : NULL;
}

bool arguments_number(const struct arguments *arguments, const char *name, uint64_t least,
                      uint64_t most, uint64_t *number, struct error *error)
{
    const char *value = arguments_value(arguments, name);
    if (value && (!number_parse_unsigned(value, number) || *number < least || *number > most))
        return FAIL(error, "--%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'", name,
                    least, most, value);
    return true;
}
