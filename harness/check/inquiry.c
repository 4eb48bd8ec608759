// Feeds a check the events that it selects.
#include "check/inquiry.h"

#include "trace/keep.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    EVENTS_SHOWN = 5,
    MOST_TYPES = 12,
};

static bool find_marker(struct inquiry *inquiry, const char *span, const char *edge,
                        const struct marker **marker)
{
    *marker = evidence_find_marker(inquiry->evidence, span, edge, inquiry->window.begin);
    // Once is enough, however many checks look between the markers.
    if (*marker || inquiry->hearing->lacks_markers)
        return *marker != NULL;
    inquiry->hearing->lacks_markers = true;
    struct error actual;
    error_set(&actual, "%s.%s is not among the trace's %" PRIu64 " events", span, edge,
              inquiry->evidence->summary->event_count);
    result_fail(inquiry->hearing->result,
                (struct failure){"trace.markers", FAILURE_MISMATCH, inquiry->expectation->place,
                                 "the markers that the agent wrote", actual.message,
                                 .values = {{"span", span}, {"edge", edge}}});
    return false;
}

// Turns to the selector's session and window. False means that the check is over, and that the
// reason has been recorded.
static bool turn_to(struct inquiry *inquiry, const struct selector *selector)
{
    const struct hearing *hearing = inquiry->hearing;
    const struct evidence *evidence =
        &hearing->evidence[scenario_find_session(hearing->recording->variant, selector->session)];
    const char *span = selector->during        ? selector->during->text
                       : evidence->spans_steps ? RECORDING_ALL_STEPS
                                               : "trace";
    inquiry->evidence = evidence;
    inquiry->window = (struct window){0};
    field_reader_turn_to(&inquiry->fields, evidence);
    return evidence->summary &&
           (!selector->of || strcmp(span, "trace") == 0 || evidence->is_foreign ||
            (find_marker(inquiry, span, "begin", &inquiry->window.begin) &&
             find_marker(inquiry, span, "end", &inquiry->window.end)));
}

struct selection {
    struct inquiry *inquiry;
    const struct selector *selectors;
    size_t count;
    event_visitor *visit;
    void *state;
    bool outlasts_failure;
};

static bool visit_if_picked(void *context, const struct nettrace_event *event)
{
    const struct selection *selection = context;
    bool picked = false;
    for (size_t i = 0; !picked && i < selection->count; i++)
        picked = inquiry_picks(selection->inquiry, &selection->selectors[i], event);
    if (picked)
        selection->visit(selection->inquiry, selection->state, event);
    return selection->outlasts_failure || !inquiry_has_failed(selection->inquiry);
}

static void visit_selected(struct selection selection)
{
    struct inquiry *inquiry = selection.inquiry;
    const struct nettrace_summary *summary = inquiry->evidence->summary;
    // Names are compared once for each type, not for each event.
    bool *is_named = calloc(summary->types.count + 1, sizeof *is_named);
    for (size_t type = 0; is_named && type < summary->types.count; type++) {
        for (size_t i = 0; i < selection.count; i++)
            is_named[type] |=
                selector_names_type(&selection.selectors[i], summary->types.items[type]);
    }
    if (inquiry_check_memory(inquiry, is_named != NULL))
        evidence_walk(inquiry->evidence, inquiry->window, is_named, visit_if_picked, &selection);
    free(is_named);
}

bool inquiry_visit_other(struct inquiry *inquiry, event_visitor *visit, void *state)
{
    const struct selector *other = &inquiry->expectation->other;
    bool has_other = turn_to(inquiry, other);
    if (has_other)
        visit_selected((struct selection){inquiry, other, 1, visit, state, false});
    return turn_to(inquiry, inquiry->expectation->selectors) && has_other &&
           !inquiry_has_failed(inquiry);
}

static struct nettrace_guid group_of(enum grouping per, const struct nettrace_event *event)
{
    struct nettrace_guid key = per == PER_ACTIVITY ? event->activity : (struct nettrace_guid){0};
    if (per == PER_THREAD)
        memcpy(key.bytes, &event->thread, sizeof event->thread);
    return key;
}

struct replay {
    uint64_t first, end, count;
    event_visitor *visit;
    void *state;
};

static void replay_event(struct inquiry *inquiry, void *state, const struct nettrace_event *event)
{
    struct replay *replay = state;
    struct nettrace_guid key = group_of(inquiry->expectation->per, event);
    if (memcmp(&key, &inquiry->group, sizeof key) != 0)
        return;
    if (replay->count >= replay->first && replay->count < replay->end)
        replay->visit(inquiry, replay->state, event);
    replay->count++;
}

uint64_t inquiry_replay(struct inquiry *inquiry, uint64_t first, uint64_t end, event_visitor *visit,
                        void *state)
{
    struct replay replay = {first, end, 0, visit, state};
    visit_selected((struct selection){inquiry, inquiry->expectation->selectors,
                                      inquiry->expectation->selector_count, replay_event, &replay,
                                      true});
    return replay.count;
}

uint64_t inquiry_group_size(struct inquiry *inquiry)
{
    return inquiry_replay(inquiry, 0, 0, NULL, NULL);
}

static void show_event(struct inquiry *inquiry, void *unused, const struct nettrace_event *event)
{
    (void)unused;
    inquiry_show_event(inquiry, event);
}

uint64_t inquiry_show_events(struct inquiry *inquiry, uint64_t first, uint64_t end)
{
    return inquiry_replay(inquiry, first, end, show_event, NULL);
}

void inquiry_show_first_events(struct inquiry *inquiry)
{
    uint64_t count = inquiry_show_events(inquiry, 0, EVENTS_SHOWN);
    if (count > EVENTS_SHOWN)
        text_format(&inquiry->detail, "and %" PRIu64 " more\n", count - EVENTS_SHOWN);
}

struct nettrace_event *inquiry_hold(struct inquiry *inquiry, const struct nettrace_event *event)
{
    struct nettrace_event *held = malloc(sizeof *held + nettrace_event_body_size(event));
    if (held) {
        *held = *event;
        held->label_count = 0;
        nettrace_event_move(held, (uint64_t *)(held + 1), NULL);
    }
    inquiry_check_memory(inquiry, held != NULL);
    return held;
}

void *states_find(struct states *states, struct inquiry *inquiry, const void *key, size_t size)
{
    const size_t *index = map_insert(&states->indexes, key, size, states->all.count);
    if (index && *index < states->all.count)
        return states->all.items[*index];
    void *fresh = index ? arena_allocate(&states->arena, 1, states->size) : NULL;
    return inquiry_check_memory(inquiry, fresh && ARRAY_PUSH(&states->all, fresh)) ? fresh : NULL;
}

void states_free(struct states *states)
{
    map_free(&states->indexes);
    free(states->all.items);
    arena_free(&states->arena);
}

struct group {
    struct nettrace_guid key;
    uint64_t taken;
    max_align_t state[];
};

static const struct check_kind *kind_of(const struct inquiry *inquiry)
{
    return (const struct check_kind *)inquiry->expectation->kind;
}

static void take_event(struct inquiry *inquiry, void *state, const struct nettrace_event *event)
{
    struct states *groups = state;
    enum grouping per = inquiry->expectation->per;
    inquiry->group = group_of(per, event);
    struct group *group =
        per == PER_TRACE && groups->all.count > 0
            ? groups->all.items[0]
            : states_find(groups, inquiry, &inquiry->group, sizeof inquiry->group);
    if (!group)
        return;
    group->key = inquiry->group;
    inquiry->taken = group->taken++;
    if (kind_of(inquiry)->take)
        kind_of(inquiry)->take(inquiry, group->state, event);
}

// Helps to tell a wrong name or window from a runtime that is silent.
static void show_what_came(struct inquiry *inquiry)
{
    const struct nettrace_summary *summary = inquiry->evidence->summary;
    text_format(&inquiry->detail, "the whole trace has %" PRIu64 " events\n", summary->event_count);
    for (size_t i = 0; i < summary->types.count && i < MOST_TYPES; i++) {
        const struct nettrace_type *type = summary->types.items[i];
        text_format(&inquiry->detail, "%8" PRIu64 " %s/%s\n", type->event_count, type->provider,
                    type->name);
    }
    if (summary->types.count > MOST_TYPES)
        text_format(&inquiry->detail, "and %zu more types\n", summary->types.count - MOST_TYPES);
}

static void decide(struct inquiry *inquiry)
{
    const struct expectation *expectation = inquiry->expectation;
    const struct check_kind *kind = kind_of(inquiry);
    struct states groups = {.size = sizeof(struct group) + kind->state_size};
    if (expectation->selectors->of)
        visit_selected((struct selection){inquiry, expectation->selectors,
                                          expectation->selector_count, take_event, &groups, false});
    bool has_none = groups.all.count == 0 && !inquiry_has_failed(inquiry);
    if (has_none && kind->takes_none) {
        states_find(&groups, inquiry, "", 1);
    } else if (has_none) {
        inquiry_note(inquiry, "count", 0);
        inquiry_fail(inquiry, NULL, "no such event");
    }
    for (size_t i = 0; i < groups.all.count; i++) {
        struct group *group = groups.all.items[i];
        inquiry->group = group->key;
        inquiry->taken = group->taken;
        if (kind->finish && !inquiry_has_failed(inquiry))
            kind->finish(inquiry, group->state);
        if (kind->release)
            kind->release(group->state);
    }
    if (has_none && inquiry_has_failed(inquiry) && inquiry->detail.length == 0)
        show_what_came(inquiry);
    states_free(&groups);
}

void inquiry_conduct(struct hearing *hearing, const struct expectation *expectation)
{
    struct inquiry inquiry = {
        .hearing = hearing,
        .expectation = expectation,
        .failure = {expectation->name, FAILURE_MISMATCH, .place = expectation->place}};
    if (kind_of(&inquiry)->describe)
        kind_of(&inquiry)->describe(expectation, &inquiry.expected);
    if (expectation->per != PER_TRACE)
        text_append(&inquiry.expected,
                    expectation->per == PER_THREAD ? ", per thread" : ", per activity");
    if (turn_to(&inquiry, expectation->selectors))
        decide(&inquiry);
    inquiry.failure.expected = text_string(&inquiry.expected);
    inquiry.failure.actual = text_string(&inquiry.actual);
    inquiry.failure.detail = text_string(&inquiry.detail);
    if (inquiry.actual.length > 0)
        result_fail(hearing->result, inquiry.failure);
    result_check_memory(hearing->result, !inquiry.actual.failed && !inquiry.fields.text.failed);
    field_reader_free(&inquiry.fields);
    text_free(&inquiry.expected);
    text_free(&inquiry.actual);
    text_free(&inquiry.detail);
    arena_free(&inquiry.arena);
}
