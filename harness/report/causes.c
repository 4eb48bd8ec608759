#include "report/causes.h"

#include "base/array.h"
#include "base/map.h"
#include "base/text.h"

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

static bool note(struct search *search, enum cause_kind kind, const char *name, size_t index)
{
    const size_t *slot =
        map_insert(&search->by_name[kind], name, strlen(name), search->candidates.count);
    struct candidate fresh = {.kind = kind, .name = name};
    if (!slot || (*slot == search->candidates.count && !ARRAY_PUSH(&search->candidates, fresh)))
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

static bool note_case(struct search *search, size_t index)
{
    const struct row *row = &search->document->rows.items[index];
    const char *verb = missing_verb_of(&row->result);
    if (verb)
        return note(search, CAUSE_VERB, verb, index);
    bool noted = true;
    for (size_t i = 0; noted && i < row->uses.count; i++)
        noted = note(search, CAUSE_USE, row->uses.items[i], index);
    if (row->result.outcome == OUTCOME_PASS)
        return noted;
    for (size_t i = 0; noted && i < row->result.failures.count; i++) {
        if (result_check_is_general(row->result.failures.items[i].check))
            noted = note(search, CAUSE_CHECK, row->result.failures.items[i].check, index);
    }
    return noted && note(search, CAUSE_SCENARIO, row->scenario->id, index);
}

static struct cause score_candidate(const struct search *search, const struct candidate *candidate)
{
    struct cause cause = {candidate->kind, candidate->name, 0, NULL};
    for (size_t i = 0; !candidate->is_ruled_out && i < candidate->cases.count; i++) {
        const struct row *row = &search->document->rows.items[candidate->cases.items[i]];
        if (search->is_accounted_for[candidate->cases.items[i]])
            continue;
        cause.case_count++;
        if (!cause.simplest || row->uses.count < cause.simplest->uses.count)
            cause.simplest = row;
    }
    return cause;
}

static bool take_best(struct search *search, struct cause *best)
{
    const struct candidate *taken = NULL;
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct cause cause = score_candidate(search, &search->candidates.items[i]);
        if (cause.case_count > best->case_count ||
            (cause.case_count == best->case_count && cause.kind < best->kind)) {
            *best = cause;
            taken = &search->candidates.items[i];
        }
    }
    for (size_t i = 0; taken && i < taken->cases.count; i++)
        search->is_accounted_for[taken->cases.items[i]] = true;
    return taken != NULL;
}

bool causes_find(struct causes *causes, const struct document *document,
                 const struct document_target *target)
{
    enum row_status failing = target->tally[ROW_FAILED] > 0 ? ROW_FAILED : ROW_KNOWN_FAILURE;
    *causes = (struct causes){.cases_left = target->tally[failing]};
    struct search search = {document,
                            .is_accounted_for = calloc(document->rows.count + 1, sizeof(bool))};
    bool found = search.is_accounted_for != NULL;
    for (size_t i = 0; found && i < document->rows.count; i++) {
        const struct row *row = &document->rows.items[i];
        if (row->target == target &&
            (row->row_status == failing || row->result.outcome == OUTCOME_PASS))
            found = note_case(&search, i);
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
