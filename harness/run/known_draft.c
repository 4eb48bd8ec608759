#include "run/known_draft.h"

#include "run/selection.h"

#include <string.h>

static void append_scalar(struct text *file, const char *prefix, const char *value)
{
    text_append(file, prefix);
    text_append_quoted(file, value, strlen(value));
}

static void append_glob(struct text *file, const char *prefix, const char *name)
{
    struct text glob = {0};
    selection_append_literal(&glob, name);
    append_scalar(file, prefix, text_string(&glob));
    file->failed |= glob.failed;
    text_free(&glob);
}

static void append_values(struct text *file, const struct failure *failure)
{
    text_append(file, "\n    values: {");
    for (size_t i = 0; i < FAILURE_MOST_VALUES && failure->values[i].name; i++) {
        const struct named_value *value = &failure->values[i];
        append_scalar(file, i > 0 ? ", " : "", value->name);
        if (value->text)
            append_scalar(file, ": ", value->text);
        else
            text_format(file, ": %.17g", value->number);
    }
    text_append_char(file, '}');
}

static void draft_entry(const struct row *row, bool names_target, struct text *file)
{
    struct names checks = {(const char *[64]){0}, 0};
    const struct failure *first = NULL;
    for (size_t i = 0; i < row->result.failures.count && checks.count < 64; i++) {
        const struct failure *failure = &row->result.failures.items[i];
        if (failure->known || names_contain(&checks, failure->check))
            continue;
        first = first ? first : failure;
        checks.items[checks.count++] = failure->check;
    }
    if (!first)
        return;
    append_scalar(file, "  - scenario: ", row->scenario->id);
    append_glob(file, "\n    case: ", row->name);
    if (names_target)
        append_glob(file, "\n    target: ", row->target->name);
    // Every ending fails one and the same check. What other checks found may vary from run to run.
    if (first->kind != FAILURE_UNSTATED)
        text_format(file, "\n    kind: %s", failure_kind_names[first->kind]);
    if (first->kind == FAILURE_CRASH || first->kind == FAILURE_EXIT)
        append_values(file, first);
    for (size_t i = 0; i < checks.count; i++)
        append_scalar(file, i == 0 ? "\n    check: [" : ", ", checks.items[i]);
    struct text reason = {0};
    text_append(&reason, "Not yet explained. Expected ");
    text_append_printable(&reason, first->expected, strnlen(first->expected, 200));
    text_append(&reason, "; got ");
    text_append_printable(&reason, first->actual, strnlen(first->actual, 200));
    append_scalar(file, "]\n    reason: ", text_string(&reason));
    text_append_char(file, '\n');
    text_free(&reason);
}

void known_draft_append(const struct document *document, struct text *file)
{
    text_append(
        file,
        "# Drafted from a run. Give each entry its real reason, and remove it once it is fixed.\n"
        "# An entry covers any failure of its checks, unless `kind` or `values` says which one.\n"
        "format: 1\nfailures:\n");
    for (size_t i = 0; i < document->rows.count; i++)
        draft_entry(&document->rows.items[i], document->target_count > 1, file);
}
