// A target file, with all that it extends folded in.
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include "base/record.h"
#include "ipc/transport.h"
#include "scenario/glossary.h"
#include "target/known.h"

struct capability_grant {
    const char *name;
    const struct node *versions;
    bool taken_away;
};

struct target_need {
    const char *file;
    const char *hint;
};

struct target {
    const char *name; // as typed
    struct names launcher;
    struct names command;
    ARRAY_OF(struct target_need) needs;
    const char *hint;
    struct record environment;
    const char *family; // may be NULL
    double deadline_factor;
    const struct ipc_transport *transport;
    ARRAY_OF(struct capability_grant) grants; // later ones win
    known_failures known;
    struct arena arena;

    // These come from target_identify, though the file may fix the version.
    const char *runtime;
    const char *version;
    struct names capabilities;
    const char *os, *arch; // as the runtime reports them; NULL if it does not
};

// `name` is what --target takes. Free the target even after a failure.
bool target_load(struct target *target, const struct glossary *glossary, const char *name,
                 struct error *error);
// The same from a document, whose relative paths start at the folder of its source.
bool target_parse(struct target *target, const struct glossary *glossary, const char *name,
                  const struct node *document, struct error *error);
void target_free(struct target *target);

// Fails, with the file's hint, if something under `needs` is missing.
bool target_check_needs(const struct target *target, struct error *error);
// Takes note of the hello line, and works out the capabilities of that version.
bool target_identify(struct target *target, const char *runtime, const char *version,
                     struct error *error);

#endif
