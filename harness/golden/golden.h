// Golden files: where they are, and their header. docs/goldens.md gives the format.
#ifndef GOLDEN_GOLDEN_H
#define GOLDEN_GOLDEN_H

#include "base/arena.h"
#include "base/text.h"

#define GOLDEN_SUFFIX ".golden"
#define GOLDEN_PENDING_SUFFIX ".golden.pending"

struct golden {
    const char *recorded_from;
    const char *why;   // of a variant; otherwise NULL
    const char *lines; // the events, without comments, blank lines or trailing blanks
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
// Writes PATH.pending; the golden itself is only ever replaced by `epconform golden accept`.
bool golden_write_pending(const char *path, const struct golden *golden, struct error *error);

#endif
