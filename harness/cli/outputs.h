// The options that ask for reports, shared by every command that has a result document.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "cli/arguments.h"
#include "result/document.h"

// Entries for a command's table of options.
// clang-format off
#define OUTPUT_OPTIONS                                                                             \
    {"json", "FILE", "write the result document; '-' is standard output, here and below", false},  \
    {"junit", "FILE", "write JUnit XML", false},                                                   \
    {"tap", "FILE", "write TAP", false},                                                           \
    {"markdown", "FILE", "write a Markdown summary", false},                                       \
    {"html", "FILE", "write a self-contained page", false},                                        \
    {"fail-if-all-unsupported", NULL, "exit 1 if a target supports none of the cases", false},     \
    {"conformance", NULL, "show conformance by area and rule, and what to fix first", false},      \
    {"verbose", NULL, "show known failures in full, and every case in the table", false}
// clang-format on

// Refuses files that clash or cannot be written, so that a long run does not end in vain, and moves
// those of an earlier run aside. Call it before anything else can fail.
bool outputs_check(const struct arguments *arguments, struct error *error);
// Fails if traces that the user asked for could not be kept.
bool outputs_check_artifacts(const struct document *document, const struct arguments *arguments,
                             struct error *error);
// Prints the text report, writes the files that were asked for, and gives the run's exit status.
enum exit_status outputs_publish(const struct document *document, const struct arguments *arguments,
                                 struct error *error);

// Writes a finished report to the file that the option names, if it was given, and frees it. The
// file "-" is standard output.
bool outputs_write_option(const struct arguments *arguments, const char *option,
                          struct text *content, struct error *error);
// The same for the text report, unless another report takes its place on standard output.
bool outputs_print(const struct arguments *arguments, struct text *content, struct error *error);

#endif
