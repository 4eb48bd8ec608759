// A command of a target file that makes something in a folder, which is then kept in the user's
// cache. The command works in a folder of its own, which gets its real name only when it is whole.
// So an interruption leaves nothing half made in use, and of two runs at once the first one wins.
#ifndef TARGET_RECIPE_H
#define TARGET_RECIPE_H

#include "base/file.h"
#include "yaml/node.h"

// Which build a name has come to mean. Either may be NULL.
struct recipe_pin {
    const char *version, *folder;
};

struct recipe {
    const char *title; // what it makes, such as dotnet@10.0.12
    const char *hint;  // may be NULL
    struct names command;
    const char *version, *platform, *argument; // these reach the command as variables
    const char *folder;                        // from recipe_place
};

// Chooses the folder: SHELF/LABEL-HASH in the cache. The hash covers the command as it was
// `written`, and what the files and folders of `inputs` hold, wherever they are.
bool recipe_place(struct recipe *recipe, const char *shelf, const char *label,
                  const struct node *written, const string_array *inputs, struct arena *arena,
                  struct error *error);
// Makes the folder if it is not there, and shows the command's output on the standard error.
bool recipe_follow(const struct recipe *recipe, struct error *error);
// For a command that writes the file `name`, which may say something else an hour later. The last
// answer serves for that long, and for longer if the command fails.
bool recipe_ask(const struct recipe *recipe, const char *name, struct text *answer,
                struct error *error);

#endif
