// What the files that load a target share. Nothing outside this folder includes it.
#ifndef TARGET_LAYER_H
#define TARGET_LAYER_H

#include "target/name.h"
#include "target/target.h"

// The keys that a file, its `build`, its `argument` and a platform can all have.
#define LAYER_SETTING_KEYS                                                                         \
    "command", "launcher", "hint", "needs", "env", "capabilities", "without", "deadline-factor",   \
        "known-failures"

// One file of a chain of `extends`.
struct layer {
    struct target *target;
    const struct definitions *definitions;
    struct target_name asked;    // what the name asks of this file
    const char *argument_path;   // the argument, as an absolute path
    const char *folder;          // of the file
    const struct node *named_by; // the `extends` that led here, or NULL
    int depth;
    struct recipe_pin pin;
    struct names *versions; // if not NULL, it gets every version that can be had
};

// layer.c
// NULL when memory runs out.
const char *layer_path(const struct layer *layer, const char *path);
// Fills in ${here} and the like. It leaves a NULL node alone.
bool layer_substitute(const struct layer *layer, const struct node **node, struct error *error);
// Places an error that lies in the name, and not inside the named file. Returns false.
bool layer_blame_name(const struct layer *layer, struct error *error);
// Replaces `words` with a program and its arguments, if `node` is not NULL.
bool layer_parse_words(const struct layer *layer, const struct node *node, struct names *words,
                       struct error *error);
// Appends the files that a list of paths and patterns names. Relative ones start at `folder`. An
// absolute path is appended even if it is missing.
bool layer_find_inputs(const struct layer *layer, const struct node *node, const char *folder,
                       string_array *paths, struct error *error);
// Applies the keys of LAYER_SETTING_KEYS, from a mapping that has been substituted. With
// `replaces`, its `command` or `needs` drops the needs so far.
bool layer_apply_settings(const struct layer *layer, const struct node *settings, bool replaces,
                          struct error *error);

// source.c
// What of `argument` or `build` applies to a name, not yet substituted. Any may be NULL.
struct source {
    const struct node *argument;
    const struct node *build, *foreign;
    bool is_foreign; // the build is not for the platform that the target usually has
};

// Works out the version, and where the build will be, which the file's variables then hold.
bool source_choose(const struct layer *layer, const struct node *document, struct source *source,
                   struct error *error);
bool source_apply(const struct layer *layer, const struct source *source, struct error *error);

#endif
