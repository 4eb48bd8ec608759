#include "base/suggest.h"
#include "cli/command.h"

#include <string.h>

// Each is defined in NAME_command.c.
extern const struct command run_command;
extern const struct command list_command;
extern const struct command verify_command;
extern const struct command prove_command;
extern const struct command doctor_command;
extern const struct command explore_command;
extern const struct command repro_command;
extern const struct command fetch_command;
extern const struct command golden_record_command;
extern const struct command golden_diff_command;
extern const struct command golden_accept_command;
extern const struct command golden_reject_command;
extern const struct command golden_orphans_command;
extern const struct command coverage_command;
extern const struct command report_command;
extern const struct command backport_command;
extern const struct command bisect_command;
extern const struct command compare_command;
extern const struct command merge_command;
extern const struct command stat_command;
extern const struct command dump_command;
extern const struct command check_command;
extern const struct command manifest_diff_command;
extern const struct command diff_command;
extern const struct command help_command;

const struct command *const commands[] = {
    &run_command,
    &list_command,
    &doctor_command,
    &explore_command,
    &repro_command,
    &fetch_command,
    &coverage_command,
    &report_command,
    &backport_command,
    &bisect_command,
    &compare_command,
    &merge_command,
    &stat_command,
    &dump_command,
    &check_command,
    &verify_command,
    &prove_command,
    &manifest_diff_command,
    &golden_record_command,
    &golden_diff_command,
    &golden_accept_command,
    &golden_reject_command,
    &golden_orphans_command,
    &diff_command,
    &help_command,
    NULL,
};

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
