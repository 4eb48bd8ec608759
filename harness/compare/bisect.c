#include "compare/bisect.h"

#include "compare/compare.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum {
    // Two builds on which a case fails equally often agree with so many runs each, by chance, at
    // most once in 4^6 = 4096 searches.
    CONFIRMING_RUNS = 6
};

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

static struct text key_of(const char *scenario, const char *case_name, const char *condition)
{
    struct text key = {0};
    text_format(&key, "%s\n%s\n%s", scenario, case_name, condition);
    return key;
}

bool bisection_select(struct bisection *bisection, const char *scenario, const char *case_name,
                      const char *condition)
{
    struct text key = key_of(scenario, case_name, condition);
    bool is_added = !key.failed && map_insert(&bisection->selected, key.bytes, key.length, 0);
    text_free(&key);
    return is_added;
}

bool bisection_wants(const struct bisection *bisection, const char *scenario, const char *case_name,
                     const char *condition)
{
    struct text key = key_of(scenario, case_name, condition);
    bool is_wanted = bisection->selected.count == 0 || key.failed ||
                     map_find(&bisection->selected, key.bytes, key.length);
    text_free(&key);
    return is_wanted;
}

static bool choose_cases(struct bisection *bisection)
{
    const struct bisect_build *oldest = &bisection->builds[0];
    ARRAY_FOR_EACH(const struct row, row, &oldest->document.rows) {
        const struct row *newest = find_outcome(oldest + bisection->build_count - 1, row);
        if (!newest || !find_outcome(oldest, row))
            bisection->unjudged++;
        else if (case_has_changed(row, newest) &&
                 !bisection_select(bisection, row->scenario->id, row->name, row->condition))
            return false;
    }
    return true;
}

// The changes in the selected cases, as far as they are known.
static bool list_changes(struct bisection *bisection)
{
    bisection->changes.count = 0;
    for (size_t first = 1; bisection->selected.count > 0 && first < bisection->build_count;
         first++) {
        ARRAY_FOR_EACH(const struct row, row, &bisection->builds[0].document.rows) {
            if (!bisection_wants(bisection, row->scenario->id, row->name, row->condition))
                continue;
            struct bisect_change change = {first, first,
                                           .after = find_outcome(&bisection->builds[first], row)};
            while (change.after && !change.before)
                change.before = find_outcome(&bisection->builds[--change.last], row);
            if (change.after && case_has_changed(change.before, change.after) &&
                !ARRAY_PUSH(&bisection->changes, change))
                return false;
        }
    }
    return true;
}

// NULL if every change is as narrow as it can be.
static struct bisect_build *choose_build(const struct bisection *bisection)
{
    ARRAY_FOR_EACH(const struct bisect_change, change, &bisection->changes) {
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

bool bisection_try_build(const struct bisect_search *search, struct bisect_build *build,
                         struct error *error)
{
    bool ran = search->run(search->context, build->name, &build->document, error);
    build->was_tried = true;
    search->bisection->was_interrupted |= build->document.partial;
    return ran;
}

static bool try_ends(const struct bisect_search *search, struct error *error)
{
    struct bisection *bisection = search->bisection;
    for (size_t end = 0; end < 2 && !bisection->was_interrupted; end++) {
        struct bisect_build *build = &bisection->builds[end * (bisection->build_count - 1)];
        if (!bisection_try_build(search, build, error))
            return false;
        const struct document_target *lost = document_lost_target(&build->document);
        if (lost && !bisection->was_interrupted)
            return FAIL(error, "%s could not be used: %s", build->name, lost->error);
    }
    return choose_cases(bisection) || FAIL_MEMORY(error);
}

static bool narrow_changes(const struct bisect_search *search, struct error *error)
{
    while (list_changes(search->bisection)) {
        struct bisect_build *build = choose_build(search->bisection);
        if (!build || search->bisection->was_interrupted)
            return true;
        if (!bisection_try_build(search, build, error))
            return false;
    }
    return FAIL_MEMORY(error);
}

// The result that a build must repeat for the change to stand, or NULL.
static const struct row *result_to_repeat(const struct bisect_change *change, size_t build)
{
    if (change->is_flaky)
        return NULL;
    return change->last == build ? change->before : change->first == build ? change->after : NULL;
}

// Runs the build again, if it is the last before a change or the first after one.
static bool confirm_build(const struct bisect_search *search, size_t build, struct error *error)
{
    struct bisection *bisection = search->bisection;
    map_free(&bisection->selected);
    for (size_t i = 0; i < bisection->changes.count; i++) {
        const struct row *row = result_to_repeat(&bisection->changes.items[i], build);
        if (row && !bisection_select(bisection, row->scenario->id, row->name, row->condition))
            return FAIL_MEMORY(error);
    }
    if (bisection->selected.count == 0 || bisection->was_interrupted)
        return true;
    struct bisect_build again = {.name = bisection->builds[build].name};
    bool ran = bisection_try_build(search, &again, error);
    for (size_t i = 0; ran && !bisection->was_interrupted && i < bisection->changes.count; i++) {
        struct bisect_change *change = &bisection->changes.items[i];
        const struct row *wanted = result_to_repeat(change, build);
        if (!wanted)
            continue;
        const struct row *other = wanted == change->before ? change->after : change->before;
        const struct row *found = find_outcome(&again, wanted);
        change->is_flaky = !found || case_outcome(found) != case_outcome(wanted) ||
                           !case_has_changed(other, found);
    }
    document_free(&again.document);
    return ran;
}

// The builds take turns, so that a machine that becomes busy affects both sides of a change.
static bool confirm_changes(const struct bisect_search *search, struct error *error)
{
    struct bisection *bisection = search->bisection;
    for (size_t i = 0; i < CONFIRMING_RUNS * bisection->build_count; i++) {
        if (!confirm_build(search, i % bisection->build_count, error))
            return false;
    }
    size_t confirmed = 0;
    for (size_t i = 0; i < bisection->changes.count; i++) {
        struct bisect_change change = bisection->changes.items[i];
        if (!change.is_flaky)
            bisection->changes.items[confirmed++] = change;
        else if (!ARRAY_PUSH(&bisection->flaky, change))
            return FAIL_MEMORY(error);
    }
    bisection->changes.count = confirmed;
    return true;
}

bool bisection_make(const struct bisect_search *search, const struct names *names,
                    struct error *error)
{
    struct bisection *bisection = search->bisection;
    bisection->builds = calloc(names->count, sizeof *bisection->builds);
    if (!bisection->builds)
        return FAIL_MEMORY(error);
    for (; bisection->build_count < names->count; bisection->build_count++)
        bisection->builds[bisection->build_count].name = names->items[bisection->build_count];
    if (!try_ends(search, error))
        return false;
    if (!search->skips_outcomes &&
        !(narrow_changes(search, error) && confirm_changes(search, error)))
        return false;
    const struct document *oldest = &bisection->builds[0].document;
    bool has_nothing_to_compare =
        oldest->tally[ROW_UNSUPPORTED] + bisection->unjudged >= oldest->rows.count;
    if (bisection->changes.count + bisection->flaky.count > 0 || bisection->was_interrupted ||
        has_nothing_to_compare)
        return true;
    return bisection_follow_changes(search, error);
}

enum verdict bisection_verdict(const struct bisection *bisection)
{
    if (bisection->was_interrupted)
        return VERDICT_NONE;
    if (bisection->changes.count > 0 || bisection->behaviour.count > 0)
        return VERDICT_AS_EXPECTED;
    const struct document *oldest = &bisection->builds[0].document;
    bool checked_nothing = oldest->tally[ROW_UNSUPPORTED] == oldest->rows.count;
    return checked_nothing || bisection->unjudged > 0 || bisection->flaky.count > 0
               ? VERDICT_NONE
               : VERDICT_UNEXPECTED;
}

void bisection_free(struct bisection *bisection)
{
    for (size_t i = 0; i < bisection->build_count; i++)
        document_free(&bisection->builds[i].document);
    ARRAY_FOR_EACH(struct bisect_change, change, &bisection->behaviour)
        json_decref(change->report);
    free(bisection->behaviour.items);
    free(bisection->builds);
    map_free(&bisection->selected);
    free(bisection->changes.items);
    free(bisection->flaky.items);
    *bisection = (struct bisection){0};
}
