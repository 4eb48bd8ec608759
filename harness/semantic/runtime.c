// The table @runtime says what wrote the trace. The options fill it first, and the invariants add
// what the trace says.
#include "semantic/checker.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const version_columns[] = {"major", "minor", "patch"};

static struct cell *find_cell(struct checker *checker, const char *name)
{
    if (checker->runtime_table == SIZE_MAX)
        return NULL;
    size_t column =
        table_layout_find_column(&checker->invariants->tables.items[checker->runtime_table], name);
    struct table_row *row =
        table_insert(&checker->tables[checker->runtime_table], 0, 1, &checker->ordered.bytes_left);
    return row && column != SIZE_MAX ? &row->cells[column] : NULL;
}

static void preset_text(struct checker *checker, const char *column, const char *text)
{
    struct cell *cell = text ? find_cell(checker, column) : NULL;
    if (cell)
        *cell = scalar_to_cell(scalar_text(text, strlen(text)), 0);
}

void checker_preset_runtime(struct checker *checker)
{
    const struct semantic_runtime *runtime = &checker->options->runtime;
    checker->report->runtime = *runtime;
    checker->runtime_table = invariants_find_table(checker->invariants, "runtime");
    preset_text(checker, "name", runtime->name);
    preset_text(checker, "os", runtime->os);
    preset_text(checker, "arch", runtime->arch);
    const char *at = runtime->version;
    for (size_t i = 0; at && i < COUNT_OF(version_columns); i++) {
        char *end;
        struct scalar number = {SCALAR_INTEGER, .integer = strtoll(at, &end, 10)};
        struct cell *cell = end > at ? find_cell(checker, version_columns[i]) : NULL;
        if (cell)
            *cell = scalar_to_cell(number, 0);
        at = *end == '.' ? end + 1 : NULL;
    }
}

void checker_note_runtime(struct checker *checker, const struct expression *cell,
                          struct scalar value)
{
    struct semantic_runtime *runtime = &checker->report->runtime;
    const char *column = checker->invariants->tables.items[cell->slot].columns[cell->column];
    const char **fact = strcmp(column, "name") == 0   ? &runtime->name
                        : strcmp(column, "os") == 0   ? &runtime->os
                        : strcmp(column, "arch") == 0 ? &runtime->arch
                                                      : NULL;
    if (!fact || *fact || value.kind != SCALAR_TEXT)
        return;
    struct text text = {0};
    text_append_printable(&text, value.text, value.length);
    *fact = checker_store(checker, &text);
}

void checker_report_version(struct checker *checker)
{
    struct text version = {0};
    for (size_t i = 0; i < COUNT_OF(version_columns); i++) {
        const struct cell *cell = find_cell(checker, version_columns[i]);
        if (!cell || cell->kind != SCALAR_INTEGER)
            break;
        text_format(&version, "%s%" PRId64, i > 0 ? "." : "", cell->integer);
    }
    if (version.length > 0 && !checker->report->runtime.version)
        checker->report->runtime.version = checker_store(checker, &version);
    text_free(&version);
}
