// What the commands that compare builds share.
#ifndef CLI_COMPARING_H
#define CLI_COMPARING_H

#include "cli/arguments.h"
#include "compare/behaviour.h"

// Entries for a command's table of options.
// clang-format off
#define CHANGE_OPTIONS                                                                             \
    {"change", "GLOB", "only the changes to such an EVENT or EVENT.FIELD", true},                  \
    {"schema", NULL, "only the changes to events, versions, fields, levels and keywords", false}
#define ACCEPT_OPTIONS                                                                             \
    {"accept", "FILE", "changes in behaviour that are intended", true},                            \
    {"draft-accepted", "FILE", "write the changes in behaviour, for --accept", false}
#define COMPARING_OPTIONS                                                                          \
    {"must-fix", "SCENARIO", "fail unless this scenario failed before and passes now", true},      \
    ACCEPT_OPTIONS,                                                                                \
    CHANGE_OPTIONS,                                                                                \
    {"json", "FILE", "write the comparison as JSON; '-' is standard output", false},               \
    {"markdown", "FILE", "write it as Markdown, to paste into a pull request", false},             \
    {"html", "FILE", "write it as a self-contained page", false},                                  \
    {"verbose", NULL, "list known failures and minor differences in full", false}
// clang-format on

// Fills a zeroed search, whose `accepted` must be freed even after a failure.
bool comparing_read_options(const struct arguments *arguments, struct change_search *search,
                            struct error *error);

// A run of two builds, and what came of comparing them. It starts zeroed.
struct compared_run {
    struct change_search search;
    struct plan plan;
    struct document document;
    struct comparison comparison;
    ARRAY_OF(struct document) reused;
};

// Loads the stored runs that --reuse names.
bool comparing_load_reused(struct compared_run *run, const struct arguments *arguments,
                           struct error *error);
// Runs the options' two targets, and looks for the changes that the arguments ask for, or else
// for those that `focus` names. Free the run even after a failure.
bool comparing_run_builds(struct compared_run *run, const struct arguments *arguments,
                          struct run_options options, const struct names *focus,
                          struct error *error);
void comparing_free_run(struct compared_run *run);
bool comparing_write_draft(const struct comparison *comparison, const struct arguments *arguments,
                           struct error *error);
// Applies --must-fix, prints and writes what was asked for, and gives the exit status.
enum exit_status comparing_publish(struct comparison *comparison, const struct arguments *arguments,
                                   struct error *error);

#endif
