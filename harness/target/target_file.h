// What the files that load a target share. Nothing outside this folder includes it.
#ifndef TARGET_TARGET_FILE_H
#define TARGET_TARGET_FILE_H

#include "target/name.h"
#include "target/target.h"

// The keys that a file, its `build`, its `argument` and a platform can all have.
#define TARGET_SETTING_KEYS                                                                        \
    "command", "launcher", "hint", "needs", "env", "capabilities", "without", "deadline-factor",   \
        "known-failures"

// One file of a chain of `extends`.
struct target_file {
    struct target *target;
    const struct definitions *definitions;
    struct target_name asked;    // what the name asks of this file
    const char *argument_path;   // the argument, as an absolute path
    const char *folder;          // of the file
    const struct node *named_by; // the `extends` that led here, or NULL
    int depth;
    struct build_pin pin;
    struct names *versions; // if not NULL, it gets every version that can be had
};

// target_file.c
// NULL when memory runs out.
const char *target_file_path(const struct target_file *file, const char *path);
// Fills in ${here} and the like. It leaves a NULL node alone.
bool target_file_substitute(const struct target_file *file, const struct node **node,
                            struct error *error);
// Places an error that lies in the name, and not inside the named file. Returns false.
bool target_file_locate_error(const struct target_file *file, struct error *error);
// Replaces `words` with a program and its arguments, if `node` is not NULL.
bool target_file_parse_words(const struct target_file *file, const struct node *node,
                             struct names *words, struct error *error);
// Appends the files that a list of paths and patterns names. Relative ones start at `folder`. An
// absolute path is appended even if it is missing.
bool target_file_find_inputs(const struct target_file *file, const struct node *node,
                             const char *folder, string_array *paths, struct error *error);
// Applies the keys of TARGET_SETTING_KEYS, from a mapping that has been substituted. With
// `replaces`, its `command` or `needs` drops the needs so far.
bool target_file_apply_settings(const struct target_file *file, const struct node *settings,
                                bool replaces, struct error *error);

// source.c
// What of `argument` or `build` applies to a name, not yet substituted. Any may be NULL.
struct source {
    const struct node *argument;
    const struct node *build, *foreign;
    bool is_foreign; // the build is not for the platform that the target usually has
};

// Works out the version, and where the build will be, which the file's variables then hold.
bool source_choose(const struct target_file *file, const struct node *document,
                   struct source *source, struct error *error);
bool source_apply(const struct target_file *file, const struct source *source, struct error *error);

#endif
