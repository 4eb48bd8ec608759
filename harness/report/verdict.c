#include "report/verdict.h"

#include "compare/changes_json.h"
#include "report/changes_render.h"
#include "report/describe.h"

static const struct {
    const char *label;
    const char *one;
    const char *many;
} words[ROW_COUNT] = {
    [ROW_UNSUPPORTED] = {"unsupported", "unsupported", "unsupported"},
    [ROW_PASSED] = {"pass", "passed", "passed"},
    [ROW_KNOWN_FAILURE] = {"known failure", "known failure", "known failures"},
    [ROW_INCONCLUSIVE] = {"inconclusive", "inconclusive", "inconclusive"},
    [ROW_ERROR] = {"error", "error", "errors"},
    [ROW_STALE] = {"STALE", "with a stale known failure", "with stale known failures"},
    [ROW_UNEXPECTED_PASS] = {"UNEXPECTED PASS", "unexpected pass", "unexpected passes"},
    [ROW_FAILED] = {"FAIL", "failed", "failed"},
};

const char *row_status_label(enum row_status row_status)
{
    return words[row_status].label;
}

bool row_status_fails_run(enum row_status row_status)
{
    return row_status >= ROW_STALE;
}

bool row_status_lacks_verdict(enum row_status row_status)
{
    return row_status == ROW_INCONCLUSIVE || row_status == ROW_ERROR;
}

static size_t count_cases(const struct document *document, bool (*is_counted)(enum row_status))
{
    size_t count = 0;
    for (enum row_status i = 0; i < ROW_COUNT; i++)
        count += is_counted(i) ? document->tally[i] : 0;
    return count;
}

// One shard may well have nothing to check.
static bool checked_nothing(const struct document *document, const size_t tally[ROW_COUNT])
{
    size_t total = 0;
    for (enum row_status i = 0; i < ROW_COUNT; i++)
        total += tally[i];
    return document->shard_count == 0 && !document->partial && total > 0 &&
           tally[ROW_UNSUPPORTED] == total;
}

bool verdict_lacks_checks(const struct document *document, const struct document_target *target)
{
    return checked_nothing(document, target->tally) &&
           (document->needs_checks || checked_nothing(document, document->tally));
}

static const struct document_target *find_unchecked_target(const struct document *document)
{
    for (size_t i = 0; i < document->target_count; i++) {
        if (verdict_lacks_checks(document, &document->targets[i]))
            return &document->targets[i];
    }
    return NULL;
}

enum verdict verdict_of(const struct document *document)
{
    for (size_t i = 0; i < document->rows.count; i++) {
        if (document->rows.items[i].result.error_cause == ERROR_CAUSE_SCENARIO)
            return VERDICT_BAD_INPUT;
    }
    if (document_lost_target(document) && !document->partial)
        return VERDICT_BAD_INPUT;
    if (count_cases(document, row_status_fails_run) > 0 ||
        changes_json_count_unexpected(document->changes) > 0)
        return VERDICT_UNEXPECTED;
    if (find_unchecked_target(document))
        return document->needs_checks ? VERDICT_UNEXPECTED : VERDICT_NONE;
    if (document->partial || count_cases(document, row_status_lacks_verdict) > 0)
        return VERDICT_NONE;
    // A small plan can leave one of its shards empty.
    return document->rows.count > 0 || document->shard_count > 0 ? VERDICT_AS_EXPECTED
                                                                 : VERDICT_BAD_INPUT;
}

void verdict_append(struct text *out, const struct document *document)
{
    size_t total = document->rows.count;
    const char *noun = total == 1 ? "case" : "cases";
    size_t unexpected = count_cases(document, row_status_fails_run);
    if (document->shard_count > 0)
        text_format(out, "Shard %zu of %zu: ", document->shard_index, document->shard_count);
    if (unexpected > 0)
        text_format(out, "%zu of %zu %s %s not as expected%s.", unexpected, total, noun,
                    unexpected == 1 ? "is" : "are",
                    document->partial ? ", and the run was interrupted" : "");
    else if (document->partial)
        text_format(out, "No verdict: the run was interrupted after %zu %s.", total, noun);
    else if (document_lost_target(document))
        text_append(out, "No verdict: a target could not be used.");
    else if (count_cases(document, row_status_lacks_verdict) > 0)
        text_format(out, "No verdict: %zu of %zu %s could not be judged.",
                    count_cases(document, row_status_lacks_verdict), total, noun);
    else if (total > 0 && document->tally[ROW_UNSUPPORTED] == total)
        text_format(out, "Nothing was checked: %zu %s unsupported.%s", total,
                    total == 1 ? "case is" : "cases are all",
                    document->shard_count > 0 ? "" : " Is --target the runtime that you meant?");
    else if (find_unchecked_target(document))
        text_append(out,
                    "Nothing was checked on one of the targets: all its cases are unsupported.");
    else if (total > 1)
        text_format(out, "All %zu cases are as expected.", total);
    else
        text_append(out, total ? "The case is as expected." : "No case was run.");
    if (document->changes) {
        text_append_char(out, ' ');
        changes_append_tally(out, document->changes);
    }
}

void verdict_append_tally(struct text *out, const size_t tally[ROW_COUNT])
{
    static const enum row_status order[ROW_COUNT] = {
        ROW_FAILED,       ROW_UNEXPECTED_PASS, ROW_STALE,         ROW_ERROR,
        ROW_INCONCLUSIVE, ROW_PASSED,          ROW_KNOWN_FAILURE, ROW_UNSUPPORTED};
    size_t start = out->length;
    FOR_EACH(const enum row_status, status, order, ROW_COUNT)
        describe_count(out, start, "", tally[*status],
                       tally[*status] == 1 ? words[*status].one : words[*status].many);
    if (out->length == start)
        text_append(out, "no cases");
}
