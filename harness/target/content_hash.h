// One number for what some files hold, the same on every machine.
#ifndef TARGET_CONTENT_HASH_H
#define TARGET_CONTENT_HASH_H

#include "base/file.h"

// Each path is a file, a folder with all below it but hidden files, or missing. The bytes count,
// whether a program may be executed, and the names within a folder; where the paths themselves are
// does not.
//
// The hash of large files is kept in the cache, and they are read again only when the size, the
// inode or the change time of one of them differs.
bool content_hash(const string_array *paths, uint64_t *hash, struct error *error);

// Whether the name is that of an assembly or a shared library.
bool path_is_library(const char *path);

// Folds more into a hash.
void hash_add_number(uint64_t *hash, uint64_t number);
void hash_add_string(uint64_t *hash, const char *string);

#endif
