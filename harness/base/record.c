#include "base/record.h"

#include <stdlib.h>
#include <string.h>

void record_set(struct record *record, const char *key, const char *value)
{
    struct record_entry entry = {key ? arena_copy(&record->arena, key, strlen(key)) : NULL,
                                 value ? arena_copy(&record->arena, value, strlen(value)) : NULL};
    size_t *position = NULL;
    if (entry.key && entry.value && ARRAY_RESERVE(&record->entries, record->entries.count + 1))
        position = map_insert(&record->index, key, strlen(key), record->entries.count);
    if (!position) {
        record->failed = true;
        return;
    }
    record->entries.items[*position] = entry;
    if (*position == record->entries.count)
        record->entries.count++;
}

void record_merge(struct record *record, const char *prefix, const struct record *source)
{
    ARRAY_FOR_EACH(const struct record_entry, entry, &source->entries)
        record_set(record, arena_format(&record->arena, "%s%s", prefix, entry->key), entry->value);
    record->failed |= source->failed;
}

const char *record_get(const struct record *record, const char *key)
{
    const size_t *position = map_find(&record->index, key, strlen(key));
    return position ? record->entries.items[*position].value : NULL;
}

void record_free(struct record *record)
{
    free(record->entries.items);
    map_free(&record->index);
    arena_free(&record->arena);
    *record = (struct record){0};
}
