#include "report/causes.h"

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"
#include "report/describe.h"
#include "report/upstream.h"

#include <stdlib.h>
#include <string.h>

struct candidate {
    enum cause_kind kind;
    const char *name;
    bool is_ruled_out;
    ARRAY_OF(size_t) cases; // indexes of the failures that it could account for
};

struct search {
    const struct document *document;
    ARRAY_OF(struct candidate) candidates;
    struct map by_name[CAUSE_USE + 1];
    bool *is_accounted_for; // by index of the row
};

static const char *missing_verb_of(const struct result *result)
{
    for (size_t i = 0; i < result->failures.count; i++) {
        const struct named_value *verb = failure_find_value(&result->failures.items[i], "verb");
        if (result->failures.items[i].kind == FAILURE_MISSING_VERB && verb)
            return verb->text;
    }
    return NULL;
}

static bool add_to_candidate(struct search *search, enum cause_kind kind, const char *name,
                             size_t index)
{
    const size_t *slot =
        map_insert(&search->by_name[kind], name, strlen(name), search->candidates.count);
    struct candidate first = {.kind = kind, .name = name};
    if (!slot || (*slot == search->candidates.count && !ARRAY_PUSH(&search->candidates, first)))
        return false;
    struct candidate *candidate = &search->candidates.items[*slot];
    if (search->document->rows.items[index].result.outcome == OUTCOME_PASS) {
        candidate->is_ruled_out = true;
        return true;
    }
    return (candidate->cases.count > 0 &&
            candidate->cases.items[candidate->cases.count - 1] == index) ||
           ARRAY_PUSH(&candidate->cases, index);
}

static bool add_case(struct search *search, size_t index)
{
    const struct row *row = &search->document->rows.items[index];
    const char *verb = missing_verb_of(&row->result);
    if (verb)
        return add_to_candidate(search, CAUSE_VERB, verb, index);
    bool added = true;
    for (size_t i = 0; added && i < row->uses.count; i++)
        added = add_to_candidate(search, CAUSE_USE, row->uses.items[i], index);
    if (row->result.outcome == OUTCOME_PASS)
        return added;
    for (size_t i = 0; added && i < row->result.failures.count; i++) {
        if (result_check_is_general(row->result.failures.items[i].check))
            added =
                add_to_candidate(search, CAUSE_CHECK, row->result.failures.items[i].check, index);
    }
    return added && add_to_candidate(search, CAUSE_SCENARIO, row->scenario->id, index);
}

// A general check, such as that of a trace's format, holds whichever rules a scenario cites.
static bool breaks_only_observed(const struct row *row)
{
    ARRAY_FOR_EACH(const struct failure, failure, &row->result.failures) {
        if (result_check_is_general(failure->check))
            return false;
    }
    FOR_EACH(const struct document_rule, rule, row->scenario->rules, row->scenario->rule_count) {
        if (strcmp(rule->level, "observed") != 0 && describe_may_have_broken(row, rule->id))
            return false;
    }
    return row->scenario->rule_count > 0;
}

static struct cause score_candidate(const struct search *search, const struct candidate *candidate)
{
    struct cause cause = {.kind = candidate->kind, .name = candidate->name};
    for (size_t i = 0; !candidate->is_ruled_out && i < candidate->cases.count; i++) {
        const struct row *row = &search->document->rows.items[candidate->cases.items[i]];
        if (search->is_accounted_for[candidate->cases.items[i]])
            continue;
        cause.case_count++;
        cause.required_count += !breaks_only_observed(row);
        if (!cause.simplest || row->uses.count < cause.simplest->uses.count)
            cause.simplest = row;
    }
    return cause;
}

static bool is_more_urgent(const struct cause *cause, const struct cause *other)
{
    if (cause->required_count != other->required_count)
        return cause->required_count > other->required_count;
    if (cause->case_count != other->case_count)
        return cause->case_count > other->case_count;
    return cause->kind < other->kind;
}

static bool take_best(struct search *search, struct cause *best)
{
    const struct candidate *taken = NULL;
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct cause cause = score_candidate(search, &search->candidates.items[i]);
        if (is_more_urgent(&cause, best)) {
            *best = cause;
            taken = &search->candidates.items[i];
        }
    }
    for (size_t i = 0; taken && i < taken->cases.count; i++)
        search->is_accounted_for[taken->cases.items[i]] = true;
    return taken != NULL;
}

// Leaves out the failures that are known upstream, and returns the status of the rows that are left
// to explain.
static enum row_status exclude_upstream(struct search *search, struct causes *causes,
                                        const struct document_target *target)
{
    size_t own[ROW_COUNT] = {0};
    for (size_t i = 0; i < search->document->rows.count; i++) {
        const struct row *row = &search->document->rows.items[i];
        if (row->target != target || row->result.outcome != OUTCOME_FAIL)
            continue;
        search->is_accounted_for[i] = upstream_explains(row);
        ++*(search->is_accounted_for[i] ? &causes->cases_upstream : &own[row->row_status]);
    }
    enum row_status failing = own[ROW_FAILED] > 0 ? ROW_FAILED : ROW_KNOWN_FAILURE;
    causes->cases_left = own[failing];
    return failing;
}

bool causes_find(struct causes *causes, const struct document *document,
                 const struct document_target *target)
{
    *causes = (struct causes){0};
    struct search search = {document,
                            .is_accounted_for = calloc(document->rows.count + 1, sizeof(bool))};
    if (!search.is_accounted_for)
        return false;
    enum row_status failing = exclude_upstream(&search, causes, target);
    bool found = true;
    for (size_t i = 0; found && i < document->rows.count; i++) {
        const struct row *row = &document->rows.items[i];
        if (row->target == target &&
            (row->row_status == failing || row->result.outcome == OUTCOME_PASS))
            found = add_case(&search, i);
    }
    while (found && causes->count < MOST_CAUSES &&
           take_best(&search, &causes->items[causes->count]))
        causes->cases_left -= causes->items[causes->count++].case_count;

    for (size_t i = 0; i < search.candidates.count; i++)
        free(search.candidates.items[i].cases.items);
    for (size_t i = 0; i < COUNT_OF(search.by_name); i++)
        map_free(&search.by_name[i]);
    free(search.candidates.items);
    free(search.is_accounted_for);
    return found;
}
