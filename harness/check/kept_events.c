#include "check/kept_events.h"

#include "trace/event_copy.h"

enum {
    // The copies may take this much, plus a share of the bytes that have been read.
    FREE_SIZE = 4 << 20,
    SHARE_DIVISOR = 8,
    MOST_SIZE = 128 << 20,
};

enum choice {
    NOT_YET_SEEN,
    LEFT_OUT,
    KEPT,
};

static bool is_named(const struct scenario_case *test_case, const struct nettrace_type *type)
{
    FOR_EACH(const struct expectation, check, test_case->expectations,
             test_case->expectation_count) {
        for (size_t i = 0; i < check->selector_count; i++) {
            if (selector_names_type(&check->selectors[i], type))
                return true;
        }
        if (selector_names_type(&check->other, type))
            return true;
    }
    return false;
}

static bool keep(struct kept_events *kept, const struct nettrace_event *event)
{
    size_t size = sizeof *event + nettrace_event_body_size(event);
    kept->size += size + nettrace_event_labels_size(event) + 2 * sizeof(void *);
    if (kept->size > MOST_SIZE || kept->size > FREE_SIZE + event->offset / SHARE_DIVISOR)
        return false;
    struct nettrace_event *copy = arena_allocate(&kept->arena, 1, size);
    if (!copy)
        return false;
    *copy = *event;
    return nettrace_event_copy_body(copy, (uint64_t *)(copy + 1), &kept->arena) &&
           ARRAY_PUSH(&kept->as_written, copy) && ARRAY_PUSH(&kept->by_time, copy);
}

static bool add(struct kept_events *kept, const struct nettrace_event *event)
{
    while (kept->choices.count <= event->type->index) {
        if (!ARRAY_PUSH(&kept->choices, NOT_YET_SEEN))
            return false;
    }
    uint8_t *choice = &kept->choices.items[event->type->index];
    if (*choice == NOT_YET_SEEN)
        *choice = is_named(kept->test_case, event->type) ? KEPT : LEFT_OUT;
    return *choice == LEFT_OUT || keep(kept, event);
}

void kept_events_add(struct kept_events *kept, const struct nettrace_event *event)
{
    if (kept->test_case && !add(kept, event))
        kept_events_free(kept);
}

static int compare_events(const void *left, const void *right)
{
    return nettrace_event_compare(*(const struct nettrace_event *const *)left,
                                  *(const struct nettrace_event *const *)right);
}

void kept_events_finish(struct kept_events *kept)
{
    ARRAY_SORT(&kept->by_time, compare_events);
}

bool kept_events_cover(const struct kept_events *kept, const struct nettrace_summary *summary,
                       const bool *is_wanted)
{
    for (size_t i = 0; i < summary->types.count; i++) {
        bool is_kept = i < kept->choices.count && kept->choices.items[i] == KEPT;
        if (is_wanted[i] && !is_kept && summary->types.items[i]->event_count > 0)
            return false;
    }
    return true;
}

void kept_events_free(struct kept_events *kept)
{
    free(kept->choices.items);
    free(kept->as_written.items);
    free(kept->by_time.items);
    arena_free(&kept->arena);
    *kept = (struct kept_events){0};
}
