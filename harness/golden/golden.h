// Golden files: where they are, and their header. docs/scenarios.md gives the format.
#ifndef GOLDEN_GOLDEN_H
#define GOLDEN_GOLDEN_H

#include "base/arena.h"
#include "base/text.h"
#include "trace/normalise.h"

#define GOLDEN_SUFFIX ".golden"
#define GOLDEN_PENDING_SUFFIX ".golden.pending"

enum {
    GOLDEN_SIZE_LIMIT = 512 * 1024 * 1024
};

struct golden {
    const char *recorded_from;
    const char *why;      // of a variant; otherwise NULL
    const char *versions; // the range that a variant is for; NULL for all
    const char *lines;    // the events, without comments, blank lines or trailing blanks
    uint64_t format;      // as read; golden_append always writes the newest
};

// Whose goldens count, and whether they are compared or recorded. Any member may be NULL.
struct golden_policy {
    const char *family, *version;
    const char *drafts;           // the folder to record into
    const char *record_from;      // what they then say of where they came from
    const char *variant_reason;   // record a variant for the family, for this reason
    const char *variant_versions; // and only for this range
};

// The nearest goldens/ or fixtures/goldens/ at or above a scenario's folder, else goldens/ beside
// it. Like golden_path, it returns NULL when memory runs out.
const char *golden_folder(const char *scenario_path, struct arena *arena);
// FOLDER/NAME.golden, or FOLDER/NAME.FAMILY.golden if `family` is not NULL.
const char *golden_path(const char *folder, const char *name, const char *family,
                        struct arena *arena);

// The strings live in the arena.
bool golden_parse(const char *path, const char *content, struct arena *arena, struct golden *golden,
                  struct error *error);
bool golden_load(const char *path, struct arena *arena, struct golden *golden, struct error *error);
void golden_append(const struct golden *golden, struct text *content);

// Makes a normaliser's lines comparable with this golden's, whatever its format.
void golden_match_format(const struct golden *golden, struct normalise_options *options);

// The file that holds for the target, or that is to be recorded; it need not exist.
const char *golden_choose(const char *scenario_path, const char *name,
                          const struct golden_policy *policy, struct arena *arena, bool *is_variant,
                          struct error *error);
// Whether the range has the version. `path` is for the message if it is no range.
bool golden_versions_hold(const char *path, const char *versions, const char *version, bool *hold,
                          struct error *error);

#endif
