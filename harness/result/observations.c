#include "result/observations.h"

#include "behaviour/observation.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 1 << 30 // of all the observations, written out
};

struct line_table {
    json_t *lines;
    struct map numbers;
};

static void append_range(struct text *out, size_t first, size_t last)
{
    text_format(out, "%s%zu", out->length > 0 ? " " : "", first);
    if (last > first)
        text_format(out, "-%zu", last);
}

static json_t *pack(struct line_table *table, const char *observation)
{
    struct text out = {0};
    size_t first = 0, last = 0;
    for (const char *line = observation; *line && table->lines && !out.failed;) {
        size_t length = strcspn(line, "\n"), count = table->numbers.count;
        const size_t *found = map_insert(&table->numbers, line, length, count);
        size_t number = found ? *found : 0;
        out.failed |= !found;
        if (number == count)
            fields_append(&table->lines, json_stringn(line, length));
        if (line != observation && number != last + 1)
            append_range(&out, first, last);
        first = line != observation && number == last + 1 ? first : number;
        last = number;
        line += length + (line[length] == '\n');
    }
    if (*observation)
        append_range(&out, first, last);
    return fields_take_text(&out);
}

void observations_put(json_t **object, const struct document *document)
{
    struct line_table table = {.lines = json_array()};
    const json_t *rows = json_object_get(*object, "results");
    bool is_whole = true;
    for (size_t i = 0; rows && i < document->rows.count; i++) {
        const struct names *observations = &document->rows.items[i].observations;
        if (observations->count == 0)
            continue;
        json_t *runs = json_array();
        for (size_t j = 0; j < observations->count; j++)
            fields_append(&runs, pack(&table, observations->items[j]));
        is_whole &= json_object_set_new(json_array_get(rows, i), "behaviour", runs) == 0;
    }
    if (!is_whole || !table.lines || table.numbers.count > 0)
        fields_put(object, "behaviour",
                   is_whole
                       ? json_pack("{si sO}", "format", OBSERVATION_FORMAT, "lines", table.lines)
                       : NULL);
    json_decref(table.lines);
    map_free(&table.numbers);
}

struct unpacking {
    struct document *document;
    struct names lines;
    size_t next_row, size;
};

static bool unpack(struct unpacking *unpacking, const char *packed, struct text *out,
                   struct error *error)
{
    while (*packed) {
        char *end;
        unsigned long first = strtoul(packed, &end, 10), last = first;
        if (end != packed && *end == '-')
            last = strtoul(end + 1, &end, 10);
        if (end == packed || first > last || last >= unpacking->lines.count)
            return FAIL(error, "'behaviour' must be numbers of the document's %zu lines",
                        unpacking->lines.count);
        for (; first <= last && unpacking->size + out->length <= MOST_BYTES; first++) {
            text_append(out, unpacking->lines.items[first]);
            text_append_char(out, '\n');
        }
        if (unpacking->size + out->length > MOST_BYTES)
            return FAIL(error, "the observed behaviour is larger than %d MiB", MOST_BYTES >> 20);
        if (out->failed)
            return FAIL_MEMORY(error);
        packed = end;
    }
    unpacking->size += out->length;
    return true;
}

static void read_row(struct fields *fields, void *item)
{
    struct unpacking *unpacking = item;
    struct names runs = fields_strings(fields, "behaviour");
    for (size_t i = 0; !fields->failed && i < runs.count; i++) {
        struct text out = {0};
        fields->failed = !unpack(unpacking, runs.items[i], &out, fields->error);
        runs.items[i] = arena_copy(fields->arena, text_string(&out), out.length);
        if (!runs.items[i])
            fields->failed = !FAIL_MEMORY(fields->error);
        text_free(&out);
    }
    unpacking->document->rows.items[unpacking->next_row++].observations = runs;
}

static void read_table(struct fields *fields, void *lines)
{
    if (fields_count(fields, "format") == OBSERVATION_FORMAT)
        *(struct names *)lines = fields_strings(fields, "lines");
}

// A later release's observations are skipped, so that its verdicts can still be read.
void observations_read(struct fields *fields, struct document *document)
{
    struct unpacking unpacking = {.document = document};
    fields_read_object(fields, "behaviour", read_table, &unpacking.lines);
    if (unpacking.lines.items)
        fields_read_each(fields, "results", read_row, &unpacking);
}
