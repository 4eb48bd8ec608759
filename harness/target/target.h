// A target file, with all that it extends folded in.
#ifndef TARGET_TARGET_H
#define TARGET_TARGET_H

#include "base/record.h"
#include "ipc/transport.h"
#include "scenario/definitions.h"
#include "target/cached_build.h"
#include "target/capability_list.h"
#include "target/code.h"
#include "target/identity.h"
#include "target/known.h"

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
    bool skips_stacks; // of a hang, since nobody will read them
    const struct ipc_transport *transport;
    capability_list declared;
    struct cached_build cached_build; // for the build that the name asks for, if any
    struct code_support code;
    known_failures known;
    struct arena arena;

    // Both are NULL unless it is a target under conditions; see overrides.h.
    const struct target *plain;
    const struct record *overrides;

    // These come from target_identify, though the file may fix the version.
    const char *runtime;
    const char *version;
    struct names capabilities;
    const char *os, *arch;      // as the runtime reports them; NULL if it does not
    struct build_hashes hashes; // set by a run
};

// `name` is what --target takes. Free the target even after a failure.
bool target_load(struct target *target, const struct definitions *definitions, const char *name,
                 struct error *error);
// The same, with either of these, which may be NULL. `pin` is the target's own in another process,
// so that both mean one build even if a newer one appears. `versions` gets all the versions that
// the name could have, oldest first.
bool target_load_with(struct target *target, const struct definitions *definitions,
                      const char *name, const struct build_pin *pin, struct names *versions,
                      struct error *error);
// The same from a document, whose relative paths start at the folder of its source.
bool target_parse(struct target *target, const struct definitions *definitions, const char *name,
                  const struct node *document, struct error *error);
void target_free(struct target *target);

// Whether it runs a fetched build. A file with its own `command` may not use its parent's.
bool target_uses_build(const struct target *target);
// Fails, with the file's hint, if something under `needs` is missing. Then it gets the build, if
// the cache has no good copy, which takes as long as it takes and shows its progress.
bool target_check_needs(const struct target *target, struct error *error);
// Takes note of the hello line, and works out the capabilities that follow from it, from the
// version and from the environment.
bool target_identify(struct target *target, const struct record *hello, struct error *error);
// The same where only these two are known.
bool target_identify_as(struct target *target, const char *runtime, const char *version,
                        struct error *error);

#endif
