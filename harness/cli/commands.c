// The list of commands.
#include "base/suggest.h"
#include "cli/command.h"

#include <string.h>

// In the order of the help. Each is defined in a file *_command.c, or in trace_commands.c.
// clang-format off
#define EACH_COMMAND(X)                                                                            \
    X(run)                                                                                         \
    X(list)                                                                                        \
    X(doctor)                                                                                      \
    X(explore)                                                                                     \
    X(repro)                                                                                       \
    X(fetch)                                                                                       \
    X(coverage)                                                                                    \
    X(report)                                                                                      \
    X(backport)                                                                                    \
    X(bisect)                                                                                      \
    X(compare)                                                                                     \
    X(merge)                                                                                       \
    X(stat)                                                                                        \
    X(dump)                                                                                        \
    X(check)                                                                                       \
    X(verify)                                                                                      \
    X(prove)                                                                                       \
    X(manifest_diff)                                                                               \
    X(golden_record)                                                                               \
    X(golden_diff)                                                                                 \
    X(golden_accept)                                                                               \
    X(golden_reject)                                                                               \
    X(golden_orphans)                                                                              \
    X(diff)                                                                                        \
    X(help)
// clang-format on
#define DECLARATION(name) extern const struct command name##_command;
#define ADDRESS(name) &name##_command,

EACH_COMMAND(DECLARATION)
const struct command *const commands[] = {EACH_COMMAND(ADDRESS) NULL};

void commands_reject(const char *word, const char *next_word, struct error *error)
{
    char group[128];
    snprintf(group, sizeof group, "%s ", word);
    struct suggestion suggestion = {.typed = word};
    const char *members[16] = {0};
    size_t member_count = 0;
    for (size_t i = 0; commands[i]; i++) {
        suggestion_offer(&suggestion, commands[i]->name);
        if (text_starts_with(commands[i]->name, group) && member_count + 1 < COUNT_OF(members))
            members[member_count++] = commands[i]->name + strlen(group);
    }
    if (member_count > 0) {
        error_set(error, "'%s' needs one of its own commands after it", word);
        suggest_from_list(next_word, members, error);
    } else {
        error_set(error, "unknown command '%s'%s", word,
                  suggestion.best ? "" : "; 'epconform --help' lists them");
        suggestion_add_to_error(&suggestion, error);
    }
}
