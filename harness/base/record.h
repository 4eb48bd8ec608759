// An ordered dictionary of strings, such as a reply or an environment. A zeroed record is empty.
// When memory runs out, `failed` is set and the entry is left out.
#ifndef BASE_RECORD_H
#define BASE_RECORD_H

#include "base/array.h"
#include "base/map.h"

struct record_entry {
    const char *key;
    const char *value;
};

struct record {
    ARRAY_OF(struct record_entry) entries;
    struct map index;
    struct arena arena;
    bool failed;
};

// Both copy their strings, and replace the value of a key that is already there. A NULL string
// means that memory ran out.
void record_set(struct record *record, const char *key, const char *value);
#define record_format(record, key, ...)                                                            \
    record_set(record, key, arena_format(&(record)->arena, __VA_ARGS__))
// Sets PREFIX + key for each entry of `source`.
void record_merge(struct record *record, const char *prefix, const struct record *source);
// NULL if the key is not there.
const char *record_get(const struct record *record, const char *key);
void record_free(struct record *record);

#endif
