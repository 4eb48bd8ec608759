#include "base/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void record_set(struct record *record, const char *key, const char *value)
{
    struct record_entry entry = {arena_copy(&record->arena, key, strlen(key)),
                                 arena_copy(&record->arena, value, strlen(value))};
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

void record_format(struct record *record, const char *key, const char *format, ...)
{
    char *value;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&value, format, arguments);
    va_end(arguments);
    if (length < 0) {
        record->failed = true;
        return;
    }
    record_set(record, key, value);
    free(value);
}

void record_merge(struct record *record, const char *prefix, const struct record *source)
{
    for (size_t i = 0; i < source->entries.count; i++) {
        const char *key =
            arena_format(&record->arena, "%s%s", prefix, source->entries.items[i].key);
        if (key)
            record_set(record, key, source->entries.items[i].value);
        else
            record->failed = true;
    }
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
