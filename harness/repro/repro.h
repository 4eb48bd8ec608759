// Turns the failures of a finished run into standalone projects with bug reports (docs/explore.md).
#ifndef REPRO_REPRO_H
#define REPRO_REPRO_H

#include "run/plan.h"

struct repro_options {
    const struct run_options *run; // its last target is the one that has the defect
    const char *out;
    const char *check;      // a glob on the names of failures, or NULL for any
    struct json_t *changes; // the confirmed changes from the first target to the second, or NULL
    bool wants_changes;     // and no failures
    bool wants_all;         // one folder below `out` for each failing case, and not the first alone
    bool skips_build;       // the project is only compiled, and not built with MSBuild
};

struct repro_tally {
    size_t written, refused;
};

// Refuses a folder that holds anything.
bool repro_check_folder(const char *path, struct error *error);
// Prints what became of each case. It is no failure if there is nothing to export.
bool repro_export(const struct repro_options *options, const struct plan *plan,
                  const struct document *document, struct repro_tally *tally, struct error *error);

#endif
