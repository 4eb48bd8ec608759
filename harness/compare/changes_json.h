// Changes in behaviour as they are stored (docs/results.md), from which each report shows them.
#ifndef COMPARE_CHANGES_JSON_H
#define COMPARE_CHANGES_JSON_H

#include "result/fields.h"

struct comparison;
struct change_search;

// An object with `changes`, `unconfirmed`, `identity`, `obsolete` and `notes`. NULL when memory
// runs out.
json_t *changes_json_make(const struct comparison *comparison, const struct change_search *search);
// Adds what one shard found to what others did. `*whole` may be NULL. False when memory runs out.
bool changes_json_merge(json_t **whole, const json_t *shard);

// These take such an object or NULL, and tolerate missing keys and wrong types in it.
size_t changes_json_count_unexpected(const json_t *report);
// Empty if the entry has no such text.
const char *changes_json_text(const json_t *entry, const char *key);
// PROVIDER/EVENT or PROVIDER/EVENT.FIELD, which --change takes.
void changes_json_append_name(struct text *out, const json_t *entry);

#endif
