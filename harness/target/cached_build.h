// A command of a target file that fills a folder, which is then kept in the cache (cache.h).
#ifndef TARGET_CACHED_BUILD_H
#define TARGET_CACHED_BUILD_H

#include "base/file.h"
#include "base/home.h"
#include "yaml/node.h"

// Which build a name has come to mean. Either may be NULL.
struct build_pin {
    const char *version, *folder;
};

struct cached_build {
    const char *title; // what it makes, such as dotnet@10.0.12
    struct names command;
    const char *version, *platform, *argument; // these reach the command as variables
    const char *folder;                        // from cached_build_locate

    // Any of these may be NULL.
    const char *output;       // a pattern for a file that the command must write
    const char *install_hint; // for when the command, or a file that it needs, is missing
    const char *failure_hint; // for any failure
    const char *missing_file; // from cached_build_locate: an input that does not exist
};

// What decides a build's result, beside its command, version and platform.
struct build_inputs {
    string_array files; // files and folders, which count by name and content, wherever they are
    uint64_t other;     // a hash of anything else
};

// Chooses the folder, GROUP/LABEL-KEY in the cache. Files that the command names are added to
// `inputs`. The place of `home` is no part of the key, so installations share their builds.
bool cached_build_locate(struct cached_build *build, const char *group, const char *label,
                         struct build_inputs *inputs, const struct home *home, struct arena *arena,
                         struct error *error);
// Runs the command if the folder is missing, damaged or stale, with its output on standard error.
bool cached_build_update(const struct cached_build *build, struct error *error);
// Reads the `output` of a command that may say something else an hour later. The last answer is
// used for that long, and for longer if the command fails.
bool cached_build_read_output(const struct cached_build *build, struct text *content,
                              struct error *error);

#endif
