#include "compare/bisect.h"

#include <stdlib.h>
#include <string.h>

static int order_rows(const void *left, const void *right)
{
    return row_order(left, right);
}

// The same case on this build, if it has an outcome there.
static const struct row *find_outcome(const struct bisect_build *build, const struct row *wanted)
{
    const struct document *document = &build->document;
    if (document->rows.count == 0 || document->partial)
        return NULL;
    const struct row *row =
        bsearch(wanted, document->rows.items, document->rows.count, sizeof *wanted, order_rows);
    return row && !row_status_lacks_verdict(row->row_status) ? row : NULL;
}

bool bisection_wants(const struct bisection *bisection, const char *scenario, const char *case_name)
{
    for (size_t i = 0; i < bisection->followed.count; i++) {
        const struct row *row = bisection->followed.items[i];
        if (strcmp(row->scenario->id, scenario) == 0 && strcmp(row->name, case_name) == 0)
            return true;
    }
    return bisection->followed.count == 0;
}

static bool choose_cases(struct bisection *bisection)
{
    const struct bisect_build *oldest = &bisection->builds[0];
    for (size_t i = 0; i < oldest->document.rows.count; i++) {
        const struct row *row = &oldest->document.rows.items[i];
        const struct row *newest = find_outcome(oldest + bisection->build_count - 1, row);
        if (!newest || !find_outcome(oldest, row))
            bisection->unjudged++;
        else if (newest->result.outcome != row->result.outcome &&
                 !ARRAY_PUSH(&bisection->followed, row))
            return false;
    }
    return true;
}

// The changes as far as they are known.
static bool list_changes(struct bisection *bisection)
{
    bisection->changes.count = 0;
    for (size_t first = 1; first < bisection->build_count; first++) {
        for (size_t i = 0; i < bisection->followed.count; i++) {
            const struct row *row = bisection->followed.items[i];
            struct bisect_change change = {first, first,
                                           .after = find_outcome(&bisection->builds[first], row)};
            while (change.after && !change.before)
                change.before = find_outcome(&bisection->builds[--change.last], row);
            if (change.after && change.before->result.outcome != change.after->result.outcome &&
                !ARRAY_PUSH(&bisection->changes, change))
                return false;
        }
    }
    return true;
}

// NULL if every change is as narrow as it can be.
static struct bisect_build *choose_build(const struct bisection *bisection)
{
    for (size_t i = 0; i < bisection->changes.count; i++) {
        const struct bisect_change *change = &bisection->changes.items[i];
        size_t untried = 0;
        for (size_t j = change->last; j < change->first; j++)
            untried += !bisection->builds[j].was_tried;
        for (size_t j = change->last, passed = 0; j < change->first; j++) {
            if (!bisection->builds[j].was_tried && passed++ == untried / 2)
                return &bisection->builds[j];
        }
    }
    return NULL;
}

static bool try_build(struct bisection *bisection, struct bisect_build *build, bisect_trial *trial,
                      void *context, struct error *error)
{
    bool ran = trial(context, build->name, &build->document, error);
    build->was_tried = true;
    bisection->was_interrupted |= build->document.partial;
    return ran;
}

bool bisection_make(struct bisection *bisection, const struct names *names, bisect_trial *trial,
                    void *context, struct error *error)
{
    bisection->builds = calloc(names->count, sizeof *bisection->builds);
    if (!bisection->builds)
        return FAIL_MEMORY(error);
    for (; bisection->build_count < names->count; bisection->build_count++)
        bisection->builds[bisection->build_count].name = names->items[bisection->build_count];
    for (size_t end = 0; end < 2 && !bisection->was_interrupted; end++) {
        struct bisect_build *build = &bisection->builds[end * (names->count - 1)];
        if (!try_build(bisection, build, trial, context, error))
            return false;
        const struct document_target *lost = document_lost_target(&build->document);
        if (lost && !bisection->was_interrupted)
            return FAIL(error, "%s could not be used: %s", build->name, lost->error);
    }
    if (!choose_cases(bisection))
        return FAIL_MEMORY(error);
    for (;;) {
        if (!list_changes(bisection))
            return FAIL_MEMORY(error);
        struct bisect_build *build = bisection->was_interrupted ? NULL : choose_build(bisection);
        if (!build)
            return true;
        if (!try_build(bisection, build, trial, context, error))
            return false;
    }
}

enum verdict bisection_verdict(const struct bisection *bisection)
{
    if (bisection->was_interrupted || (bisection->changes.count == 0 && bisection->unjudged > 0))
        return VERDICT_NONE;
    return bisection->changes.count > 0 ? VERDICT_AS_EXPECTED : VERDICT_UNEXPECTED;
}

void bisection_free(struct bisection *bisection)
{
    for (size_t i = 0; i < bisection->build_count; i++)
        document_free(&bisection->builds[i].document);
    free(bisection->builds);
    free(bisection->followed.items);
    free(bisection->changes.items);
    *bisection = (struct bisection){0};
}
