// Follows changes in behaviour to the builds that brought them. Each half of a range is compared as
// a backport would be, on one case for each change, so what is found is confirmed already.
#include "compare/bisect.h"

#include "base/file.h"
#include "compare/changes_json.h"

#include <stdlib.h>
#include <string.h>

struct focus {
    string_array names;
    struct map cases; // of the changes' examples
    struct arena arena;
};

static void make_case_key(struct text *key, const char *scenario, const char *case_name,
                          const char *condition)
{
    text_truncate(key, 0);
    text_format(key, "%s\n%s\n%s", scenario, case_name, condition);
}

static bool focus_on(struct bisection *bisection, const json_t *changes, struct focus *focus)
{
    struct text text = {0};
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        make_case_key(&text, changes_json_text(change, "scenario"),
                      changes_json_text(change, "case"), changes_json_text(change, "condition"));
        text.failed |= !map_insert(&focus->cases, text_string(&text), text.length, 0);
        text_truncate(&text, 0);
        changes_json_append_name(&text, change);
        const char *name = arena_copy(&focus->arena, text_string(&text), text.length);
        text.failed |= !name || !ARRAY_PUSH(&focus->names, name);
    }
    bisection->followed.count = 0;
    ARRAY_FOR_EACH(const struct row, row, &bisection->builds[0].document.rows) {
        make_case_key(&text, row->scenario->id, row->name, row->condition);
        if (map_find(&focus->cases, text_string(&text), text.length))
            text.failed |= !ARRAY_PUSH(&bisection->followed, row);
    }
    bool is_made = !text.failed;
    text_free(&text);
    return is_made;
}

static void free_focus(struct focus *focus)
{
    free(focus->names.items);
    map_free(&focus->cases);
    arena_free(&focus->arena);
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
        json_incref(range.found);
        return true;
    }
    const json_t *changes = json_object_get(range.found, "changes");
    return narrow(search, (struct bisect_change){.last = range.last, middle}, changes, error) &&
           narrow(search, (struct bisect_change){.last = middle, range.first}, changes, error);
}

// Compares the ends of the range. `sought` is NULL for every change that the user asked about.
static bool narrow(const struct bisect_search *search, struct bisect_change range,
                   const json_t *sought, struct error *error)
{
    struct bisection *bisection = search->bisection;
    struct focus focus = {0}, next = {0};
    bool ran = focus_on(bisection, sought, &focus) || FAIL_MEMORY(error);
    if (ran && !bisection->was_interrupted)
        ran = search->compare(search->context, bisection->builds[range.last].name,
                              bisection->builds[range.first].name,
                              sought ? &(struct names){focus.names.items, focus.names.count} : NULL,
                              &range.found, error);
    bisection->was_interrupted |= ran && !range.found;
    const json_t *changes = json_object_get(range.found, "changes");
    if (ran && json_array_size(changes) > 0)
        ran = (focus_on(bisection, changes, &next) || FAIL_MEMORY(error)) &&
              split(search, range, error);
    json_decref(range.found);
    free_focus(&focus);
    free_focus(&next);
    return ran;
}

bool bisection_follow_changes(const struct bisect_search *search, struct error *error)
{
    struct bisection *bisection = search->bisection;
    bisection->has_compared_behaviour = true;
    return narrow(search, (struct bisect_change){.first = bisection->build_count - 1}, NULL, error);
}
