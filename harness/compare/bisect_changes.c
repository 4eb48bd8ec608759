// Finds the builds that introduced changes in behaviour. Each half of a range is compared as
// `backport` would compare it, on one case for each change, so no further confirmation is needed.
#include "compare/bisect.h"

#include "compare/changes_json.h"

// Selects the case that each change gives as its example. With no changes, every case is run.
static bool select_examples(struct bisection *bisection, const json_t *changes, struct error *error)
{
    map_free(&bisection->selected);
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        if (!bisection_select(bisection, changes_json_text(change, "scenario"),
                              changes_json_text(change, "case"),
                              changes_json_text(change, "condition")))
            return FAIL_MEMORY(error);
    }
    return true;
}

// The names of the changes, as --change takes them. The items are NULL when memory runs out.
static struct names list_names(const json_t *changes, struct arena *arena)
{
    struct names names = {.count = json_array_size(changes)};
    names.items = arena_allocate(arena, names.count, sizeof *names.items);
    for (size_t i = 0; names.items && i < names.count; i++) {
        struct text name = {0};
        changes_json_append_name(&name, json_array_get(changes, i));
        names.items[i] = arena_copy(arena, text_string(&name), name.length);
        if (name.failed || !names.items[i])
            names.items = NULL;
        text_free(&name);
    }
    return names;
}

// Sets `middle` to a usable build between the two, or to `first` if there is none.
static bool find_middle(const struct bisect_search *search, const struct bisect_change *range,
                        size_t *middle, struct error *error)
{
    struct bisection *bisection = search->bisection;
    size_t centre = (range->last + range->first) / 2, width = range->first - range->last;
    for (size_t step = 0; step <= width && !bisection->was_interrupted; step++) {
        *middle = step % 2 ? centre + (step + 1) / 2 : centre - step / 2;
        if (*middle <= range->last || *middle >= range->first)
            continue;
        struct bisect_build *build = &bisection->builds[*middle];
        if (!build->was_tried && !bisection_try_build(search, build, error))
            return false;
        if (!document_lost_target(&build->document) && !build->document.partial)
            return true;
    }
    *middle = range->first;
    return true;
}

static bool narrow(const struct bisect_search *search, struct bisect_change range,
                   const json_t *sought, struct error *error);

static bool split(const struct bisect_search *search, struct bisect_change range,
                  struct error *error)
{
    size_t middle;
    if (!find_middle(search, &range, &middle, error))
        return false;
    if (middle == range.first) {
        if (!ARRAY_PUSH(&search->bisection->behaviour, range))
            return FAIL_MEMORY(error);
        json_incref(range.report);
        return true;
    }
    const json_t *changes = json_object_get(range.report, "changes");
    return narrow(search, (struct bisect_change){.last = range.last, middle}, changes, error) &&
           narrow(search, (struct bisect_change){.last = middle, range.first}, changes, error);
}

// Compares the ends of the range. `sought` is NULL for every change that the user asked about.
static bool narrow(const struct bisect_search *search, struct bisect_change range,
                   const json_t *sought, struct error *error)
{
    struct bisection *bisection = search->bisection;
    if (!select_examples(bisection, sought, error))
        return false;
    struct arena arena = {0};
    struct names focus = list_names(sought, &arena);
    bool ran = focus.items || FAIL_MEMORY(error);
    if (ran && !bisection->was_interrupted)
        ran = search->compare(search->context, bisection->builds[range.last].name,
                              bisection->builds[range.first].name, sought ? &focus : NULL,
                              &range.report, error);
    bisection->was_interrupted |= ran && !range.report;
    const json_t *changes = json_object_get(range.report, "changes");
    if (ran && json_array_size(changes) > 0)
        ran = select_examples(bisection, changes, error) && split(search, range, error);
    json_decref(range.report);
    arena_free(&arena);
    return ran;
}

bool bisection_follow_changes(const struct bisect_search *search, struct error *error)
{
    struct bisection *bisection = search->bisection;
    bisection->has_compared_behaviour = true;
    return narrow(search, (struct bisect_change){.first = bisection->build_count - 1}, NULL, error);
}
