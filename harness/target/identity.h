// Which build a target is, whatever version it reports.
#ifndef TARGET_IDENTITY_H
#define TARGET_IDENTITY_H

#include "base/error.h"
#include "base/record.h"

#include <stdint.h>

struct target;

struct build_hashes {
    uint64_t files;    // of all the build's files
    uint64_t binaries; // of its programs and libraries, which a run of it never writes to
};

// The build is the programs and libraries beside the file that the hello line gives as `corelib`.
// Without one, it is the fetched folder or its file `build-identity`, or else the files that the
// launcher, the command and `needs` name. Libraries that its variables name, such as a standalone
// GC, always count.
bool target_hash_build(const struct target *target, const struct record *hello,
                       struct build_hashes *hashes, struct error *error);

#endif
