// The input of a `witness` check: what a second source, such as a profiler, saw of the same run.
// Each line of its text is one fact in YAML, as in
//   Method: {MethodID: 0x7f12, MethodSize: 42, MethodFlags: {has-flags: Jitted}}
// with a kind, and a matcher for each field of the corresponding event.
#ifndef CHECK_FACTS_H
#define CHECK_FACTS_H

#include "base/array.h"
#include "base/map.h"
#include "scenario/matcher.h"

struct fact {
    const char *line;
    struct field_matchers fields;
    size_t next; // the index of the following fact with its key, or 0
    bool is_taken;
};

// A zeroed struct has none. The facts' texts live in the arena that was given.
struct facts {
    ARRAY_OF(struct fact) all;
    struct map next_by_key; // by key: the first fact that is not taken, or else the last
};

// Reads the facts of one kind, and indexes them by the values of `key_fields`.
bool facts_parse(struct facts *facts, const char *text, const char *kind,
                 const struct names *key_fields, struct arena *arena, struct error *error);
// Adds a value to a key. A number gives the same bytes however it is spelt.
void facts_append_key(struct text *key, struct actual_value value);
// The facts of a key are taken in their order. Once all are, this gives the last again, with
// `is_repeat` set. NULL if no fact has the key.
const struct fact *facts_take(struct facts *facts, const struct text *key, bool *is_repeat);
void facts_free(struct facts *facts);

#endif
