#include "report/describe.h"

#include "base/map.h"
#include "report/verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_WIDTH = 10
};

void describe_lines(struct text *out, const char *lines, int indent)
{
    while (lines && *lines) {
        size_t length = strcspn(lines, "\n");
        text_format(out, "%*s", length ? indent : 0, "");
        text_append_printable(out, lines, length);
        text_append_char(out, '\n');
        lines += length + (lines[length] == '\n');
    }
}

void describe_count(struct text *out, size_t start, const char *prefix, size_t count,
                    const char *words)
{
    if (count > 0)
        text_format(out, "%s%zu %s", out->length > start ? ", " : prefix, count, words);
}

void describe_name(struct text *out, const struct row *row)
{
    text_append_safely(out, row->scenario->id);
    if (row->scenario->case_count != 1 && strcmp(row->name, "default") != 0)
        text_format_safely(out, " [%s]", row->name);
    if (*row->condition)
        text_format_safely(out, " under %s", row->condition);
}

void describe_name_and_target(struct text *out, const struct document *document,
                              const struct row *row)
{
    describe_name(out, row);
    text_append(out, " on ");
    describe_target(out, document, row->target);
}

void describe_target(struct text *out, const struct document *document,
                     const struct document_target *target)
{
    bool by_version = text_starts_with(target->name, "dotnet:") && *target->version;
    for (size_t i = 0; by_version && i < document->target_count; i++) {
        const struct document_target *other = &document->targets[i];
        by_version = other == target || strcmp(other->version, target->version) != 0 ||
                     strcmp(other->runtime, target->runtime) != 0;
    }
    if (by_version)
        text_format_safely(out, "%s %s", target->runtime, target->version);
    else
        text_append_safely(out, target->name);
}

// The separator is left out before the first word, which is the one at the offset `start`.
static void append_word(struct text *out, size_t start, const char *separator, const char *word)
{
    text_append(out, *word && out->length > start ? separator : "");
    text_append_safely(out, word);
}

void describe_build(struct text *out, const struct document_target *target)
{
    size_t start = out->length;
    bool build_has_version = text_starts_with(target->build, target->version) && *target->build;
    append_word(out, start, "", target->runtime);
    append_word(out, start, " ", build_has_version ? target->build : target->version);
    if (!build_has_version)
        append_word(out, start, ", build ", target->build);
    append_word(out, start, ", ", target->os);
    append_word(out, start, *target->os ? " " : ", ", target->arch);
    append_word(out, start, ", hash ", target->hash);
}

void describe_command(struct text *out, const struct document_target *target)
{
    struct text line = {0};
    for (size_t i = 0; i < target->settings.count; i++) {
        const char *setting = target->settings.items[i];
        size_t length = strcspn(setting, "=");
        text_format(&line, "%.*s=", (int)length, setting);
        text_append_shell_word(&line, setting + length + (setting[length] != '\0'));
        text_append_char(&line, ' ');
    }
    for (size_t i = 0; i < target->command.count; i++) {
        text_append(&line, i > 0 ? " " : "");
        text_append_shell_word(&line, target->command.items[i]);
    }
    text_append_safely(out, text_string(&line));
    out->failed |= line.failed;
    text_free(&line);
}

void describe_identity(struct text *out, const struct document *document,
                       const struct document_target *target)
{
    if (!*target->runtime || target->command.count == 0)
        return;
    describe_target(out, document, target);
    text_append(out, " is ");
    describe_build(out, target);
    text_append(out, "\n  ");
    describe_command(out, target);
    text_append_char(out, '\n');
}

static const char *nature_of(const struct failure *failure)
{
    if (strcmp(failure->nature, "by-design") == 0)
        return "by design";
    return strcmp(failure->nature, "defect") == 0 ? "defect" : NULL;
}

const char *describe_nature(const struct row *row)
{
    for (size_t i = 0; i < row->result.failures.count; i++) {
        if (row->result.failures.items[i].known)
            return nature_of(&row->result.failures.items[i]);
    }
    return NULL;
}

void describe_value(struct text *out, const struct measurement *measurement)
{
    double size = fabs(measurement->value);
    bool needs_space = *measurement->unit && strcmp(measurement->unit, "%") != 0;
    text_format_safely(out, size >= 100 && size < 1e15 ? "%.0f%s%s" : "%.3g%s%s",
                       measurement->value, needs_space ? " " : "", measurement->unit);
}

// A bare number means nothing without its name.
static void append_first_value(struct text *out, const struct row *row)
{
    if (!*row->result.measurements.items[0].unit)
        text_format_safely(out, "%s ", row->result.measurements.items[0].name);
    describe_value(out, &row->result.measurements.items[0]);
}

void describe_cell(struct text *out, const struct row *row)
{
    text_append(out, row_status_label(row->row_status));
    if (row->result.measurements.count == 0)
        return;
    text_append(out, " (");
    append_first_value(out, row);
    text_append_char(out, ')');
}

static void append_first_line(struct text *out, const char *lines)
{
    text_append_printable(out, lines, strcspn(lines, "\n"));
}

static void append_caused_by(struct text *out, const struct row *row)
{
    if (strcmp(row->caused_by, ROW_CAUSED_BY_NONE) == 0)
        text_append(out, "it fails without any condition too");
    else if (strcmp(row->caused_by, ROW_CAUSED_BY_UNKNOWN) == 0)
        text_append(out, "it fails too seldom to blame a condition");
    else
        text_format_safely(out, "caused by %s", row->caused_by);
}

void describe_briefly(struct text *out, const struct row *row)
{
    if (row->row_status == ROW_UNEXPECTED_PASS || row->row_status == ROW_STALE) {
        text_append(out, "a known failure did not happen");
        if (row->stale_count > 0) {
            text_append(out, ": ");
            append_first_line(out, row->stale[0].reason);
        }
        return;
    }
    if (row->result.outcome != OUTCOME_FAIL || row->result.failures.count == 0 ||
        row->row_status == ROW_INCONCLUSIVE) {
        append_first_line(out, row->result.reason ? row->result.reason : "");
        return;
    }
    const struct failure *failure = row->result.failures.items;
    while (!row->expected && failure->known &&
           failure + 1 < row->result.failures.items + row->result.failures.count)
        failure++;
    if (!failure->known || !*failure->known) {
        if (*row->caused_by) {
            append_caused_by(out, row);
            text_append(out, ": ");
        }
        text_format_safely(out, "%s: expected ", failure->check);
        append_first_line(out, failure->expected);
        text_append(out, "; actual ");
        append_first_line(out, failure->actual);
        return;
    }
    append_first_line(out, failure->known);
    if (row->result.measurements.count > 0) {
        text_append(out, " (measured ");
        append_first_value(out, row);
        text_append_char(out, ')');
    }
    if (nature_of(failure))
        text_format(out, " [%s]", nature_of(failure));
    append_word(out, 0, " ", failure->link);
}

void describe_not_run(struct text *out, const struct document *document,
                      const struct document_target *target)
{
    size_t count = 0;
    const char *reason = NULL;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
        if (row->target == target && row->result.error_cause == ERROR_CAUSE_NOT_RUN && count++ == 0)
            reason = row->result.reason;
    }
    if (!reason)
        return;
    text_append(out, "Gave up on ");
    describe_target(out, document, target);
    text_format(out, ", with %zu %s ", count, count == 1 ? "case" : "cases");
    append_first_line(out, reason);
    text_append(out, ".\n");
}

struct reason_count {
    const char *reason;
    size_t count;
};

static int commonest_first(const void *left, const void *right)
{
    const struct reason_count *first = left, *second = right;
    if (first->count != second->count)
        return first->count > second->count ? -1 : 1;
    return strcmp(first->reason, second->reason);
}

typedef ARRAY_OF(struct reason_count) reason_counts;

static bool count_reason(reason_counts *reasons, struct map *indexes, const char *reason)
{
    size_t *index = map_insert(indexes, reason, strlen(reason), reasons->count);
    if (!index || *index >= reasons->count)
        return index && ARRAY_PUSH(reasons, ((struct reason_count){reason, 1}));
    reasons->items[*index].count++;
    return true;
}

void describe_unsupported(struct text *out, const struct document *document,
                          const struct document_target *target, size_t most_reasons)
{
    struct map indexes = {0};
    reason_counts reasons = {0};
    for (size_t i = 0; i < document->rows.count && !out->failed; i++) {
        const struct row *row = &document->rows.items[i];
        if (row->target != target)
            continue;
        if (row->row_status == ROW_UNSUPPORTED && row->result.reason)
            out->failed |= !count_reason(&reasons, &indexes, row->result.reason);
        for (size_t j = 0; j < row->left_out.count; j++)
            out->failed |= !count_reason(&reasons, &indexes, row->left_out.items[j]);
    }
    if (reasons.count > 0) {
        ARRAY_SORT(&reasons, commonest_first);
        text_append(out, "Unsupported on ");
        describe_target(out, document, target);
        text_append(out, ":\n");
    }
    for (size_t i = 0; i < reasons.count && i < most_reasons; i++) {
        text_format(out, "%5zu  ", reasons.items[i].count);
        append_first_line(out, reasons.items[i].reason);
        text_append_char(out, '\n');
    }
    if (reasons.count > most_reasons)
        text_format(out, "       and %zu more; --verbose shows every reason\n",
                    reasons.count - most_reasons);
    free(reasons.items);
    map_free(&indexes);
}

void describe_attempts(struct text *out, const struct row *row)
{
    text_format(out, "%zu attempts", row->attempts.count);
    size_t start = out->length;
    for (enum outcome outcome = 0; outcome_names[outcome]; outcome++)
        describe_count(out, start, ": ", attempts_count(&row->attempts, outcome),
                       outcome_names[outcome]);
}

static void start_line(struct text *out, int indent, const char *label)
{
    text_format(out, "%*s%-*s", indent, "", LABEL_WIDTH, label);
}

static void append_labelled(struct text *out, int indent, const char *label, const char *lines)
{
    if (!lines || !*lines)
        return;
    start_line(out, indent, label);
    append_first_line(out, lines);
    text_append_char(out, '\n');
    const char *rest = strchr(lines, '\n');
    describe_lines(out, rest ? rest + 1 : "", indent + LABEL_WIDTH);
}

static void append_check(struct text *out, int indent, const char *file, size_t line,
                         const char *check, const char *outcome)
{
    text_format(out, "%*s", indent, "");
    text_append_safely(out, file);
    if (*file && line > 0)
        text_format(out, ":%zu", line);
    text_format_safely(out, "%scheck '%s' %s\n", *file ? ": " : "", check, outcome);
}

static void append_failure(struct text *out, const struct failure *failure, int indent)
{
    append_check(out, indent, failure->file, failure->line, failure->check, "failed");
    describe_lines(out, failure->source + strspn(failure->source, " \t"), indent + 4);
    append_labelled(out, indent + 2, "expected", failure->expected);
    append_labelled(out, indent + 2, "actual", failure->actual);
    append_labelled(out, indent + 2, "known", failure->known);
    append_labelled(out, indent + 2, "nature", nature_of(failure));
    append_labelled(out, indent + 2, "link", failure->link);
    describe_lines(out, failure->detail, indent + 4);
}

static void append_stale(struct text *out, const struct stale *stale, int indent)
{
    append_check(out, indent, stale->file, stale->line, stale->check,
                 "is listed as a known failure, but did not fail");
    append_labelled(out, indent + 2, "reason", stale->reason);
    append_labelled(out, indent + 2, "to do",
                    "if the defect is fixed, remove the entry or narrow its versions\n"
                    "--no-known-failures leaves out those that came with the target");
}

bool describe_may_have_broken(const struct row *row, const char *rule)
{
    ARRAY_FOR_EACH(const struct failure, failure, &row->result.failures) {
        if (!*failure->rule || strcmp(failure->rule, rule) == 0)
            return true;
    }
    return false;
}

static void append_rules(struct text *out, const struct row *row, int indent)
{
    FOR_EACH(const struct document_rule, rule, row->scenario->rules, row->scenario->rule_count) {
        if (!describe_may_have_broken(row, rule->id))
            continue;
        start_line(out, indent, "rule");
        if (*rule->text)
            text_format_safely(out, "%s (%s): %s\n", rule->id, rule->level, rule->text);
        else
            text_format_safely(out, "%s\n", rule->id);
    }
}

void describe_measurements(struct text *out, const struct row *row, const char *prefix)
{
    for (size_t i = 0; i < row->result.measurements.count; i++) {
        text_format_safely(out, "%s%s ", i == 0 ? prefix : ", ",
                           row->result.measurements.items[i].name);
        describe_value(out, &row->result.measurements.items[i]);
    }
}

void describe_fully(struct text *out, const struct row *row, int indent)
{
    describe_lines(out, row->scenario->title, indent);
    append_labelled(out, indent, "reason", row->result.reason);
    if (*row->caused_by) {
        start_line(out, indent, "condition");
        append_caused_by(out, row);
        text_append_char(out, '\n');
    }
    for (size_t i = 0; i < row->left_out.count; i++)
        append_labelled(out, indent, "left out", row->left_out.items[i]);
    for (size_t i = 0; i < row->result.failures.count; i++)
        append_failure(out, &row->result.failures.items[i], indent);
    for (size_t i = 0; i < row->stale_count; i++)
        append_stale(out, &row->stale[i], indent);
    if (row->result.outcome == OUTCOME_FAIL)
        append_rules(out, row, indent);
    if (row->result.measurements.count > 0) {
        start_line(out, indent, "measured");
        describe_measurements(out, row, "");
        text_append_char(out, '\n');
    }
    if (row->attempts.count > 1) {
        start_line(out, indent, "ran");
        describe_attempts(out, row);
        text_append_char(out, '\n');
    }
    append_labelled(out, indent, "kept in", row->result.kept);
    append_labelled(out, indent, "not kept", row->result.not_kept);
    append_labelled(out, indent, "rerun", row->rerun);
}
