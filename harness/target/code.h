// Gets the code that a case's steps name into a form that the target's agent can call.
//
// An agent comes with the suite's own files built in, and its hello line names them. Any other
// source goes through the target file's `compile`. An agent that cannot load an assembly is then
// made anew by `link`, with the case's assemblies inside it. Both results are kept in the cache.
#ifndef TARGET_CODE_H
#define TARGET_CODE_H

#include "base/file.h"
#include "base/record.h"
#include "scenario/scenario.h"

struct target_file;
struct target;

// A command of the target file. It has no words if the file gives none.
struct code_tool {
    const struct home *home;
    struct names command;
    string_array inputs; // freed with the target's arena
    const char *hint;    // for when the command or an input is missing
    const char *program; // what `link` makes, by its name in the folder
};

struct code_support {
    struct code_tool compile, link;
    const char *load_mode; // from the hello line: NULL, "loads" or "linked"
    const char *built_in;  // likewise: names, separated by commas
};

// Applies the key `code` of one target file.
bool code_support_parse(const struct target_file *file, const struct node *document,
                        struct error *error);
bool code_support_identify(struct target *target, const struct record *hello, struct error *error);

struct case_code {
    const char *why_unsupported; // or NULL if the target can run the case.
    struct names command;        // in place of the target's, unless it is empty
    struct record names, paths;  // of each assembly, by the file as it is written in the step
    struct arena arena;
};

// Compiles and links what the cache lacks, showing the tools' output. Free it even after a failure.
bool case_code_prepare(struct case_code *code, const struct target *target,
                       const struct scenario_case *test_case, struct error *error);
// The file that the step names, as a path. NULL when memory runs out.
const char *code_step_path(const struct code_step *step, struct arena *arena);
// Appends the keys of the step's request to the agent.
void case_code_append_keys(const struct case_code *code, const struct code_step *step,
                           struct text *line);
void case_code_free(struct case_code *code);

#endif
