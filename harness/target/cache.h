// The folders of the user's cache. An entry is made under a temporary name and renamed when it is
// complete, so an interruption leaves nothing half made in use. Beside its files it has:
//
//   .used     when it was last used, in seconds since 1970
//   .depends  what its command says that it read (docs/targets.md); optional
//   .hashes   the hash of its files, and that of all that .depends names
#ifndef TARGET_CACHE_H
#define TARGET_CACHE_H

#include "base/file.h"

enum cache_state {
    CACHE_MISSING,
    CACHE_DAMAGED,      // its files are not those that were made
    CACHE_STALE,        // something that its command read has changed
    CACHE_UNVERIFIABLE, // its command read something that cannot be watched
    CACHE_CURRENT,
};

bool cache_root(char path[PATH_MAX], struct error *error);
// The path of an entry: GROUP/LABEL-KEY. NULL on failure.
const char *cache_entry_path(const char *group, const char *label, uint64_t key,
                             struct arena *arena, struct error *error);
enum cache_state cache_entry_state(const char *entry);

void cache_mark_used(const char *entry);
// -1 if it is not known.
int64_t cache_seconds_unused(const char *entry);

// Makes the temporary folder for an entry. The caller removes it, even after cache_commit.
const char *cache_begin(const char *entry, struct arena *arena, struct error *error);
// Records the hashes, and puts the folder in the entry's place. If another run has made the entry
// meanwhile, that one stays, unless `replaces`.
bool cache_commit(const char *temporary, const char *entry, bool replaces, struct error *error);

#endif
