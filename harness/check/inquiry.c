// Feeds a check the events that it selects.
#include "check/inquiry.h"

#include "check/alteration.h"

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
    if (*marker || inquiry->hearing->lacks_markers || inquiry->hearing->is_further)
        return *marker != NULL;
    inquiry->hearing->lacks_markers = true;
    struct error actual;
    error_set(&actual, "%s.%s is not among the trace's %" PRIu64 " events", span, edge,
              inquiry->evidence->summary->event_count);
    result_fail(inquiry->hearing->result,
                (struct failure){"trace.markers", FAILURE_MISMATCH, inquiry->expectation->place,
                                 "the markers that the agent wrote", actual.message,
                                 .values = {{"span", .text = span}, {"edge", .text = edge}}});
    return false;
}

// Names are compared once for each type, not for each event.
static bool name_types(struct inquiry *inquiry, const struct selector *selectors, size_t count)
{
    const struct evidence *evidence = inquiry->evidence;
    const struct alteration *alteration = evidence->alteration;
    size_t types = evidence->summary->types.count;
    bool has_added_type = alteration && alteration->kind == ALTER_ADD;
    bool *is_named = arena_allocate(&inquiry->arena, (count + 1) * (types + 1), sizeof *is_named);
    for (size_t type = 0; is_named && type < types + has_added_type; type++) {
        for (size_t i = 0; i < count; i++) {
            bool names = selector_names_type(&selectors[i],
                                             type < types ? evidence->summary->types.items[type]
                                                          : alteration->event->type);
            is_named[i * (types + 1) + type] = names;
            is_named[count * (types + 1) + type] |= names;
        }
    }
    inquiry->is_named = is_named;
    return inquiry_check_memory(inquiry, is_named != NULL);
}

// In a trace that was recorded without the agent, a check looks at every thread.
static bool expect_agent_thread(struct inquiry *inquiry, const struct selector *selector)
{
    const struct evidence *evidence = inquiry->evidence;
    const struct expectation *expectation = inquiry->expectation;
    if (selector->thread == THREAD_ANY || evidence->knows_agent_thread || evidence->is_foreign)
        return true;
    if (!inquiry->hearing->is_further)
        result_fail(
            inquiry->hearing->result,
            (struct failure){expectation->name, FAILURE_PROTOCOL, expectation->place,
                             "the id of the agent's thread, from the hello line or a marker",
                             .actual = "neither gives one"});
    return false;
}

// Turns to the selectors' session and window. False means that the check is over, and that the
// reason has been recorded.
static bool turn_to(struct inquiry *inquiry, const struct selector *selectors, size_t count)
{
    const struct hearing *hearing = inquiry->hearing;
    const struct evidence *evidence =
        &hearing->evidence[scenario_find_session(hearing->recording->variant, selectors->session)];
    const char *span = selectors->during       ? selectors->during->text
                       : evidence->spans_steps ? RECORDING_ALL_STEPS
                                               : "trace";
    inquiry->evidence = evidence;
    inquiry->window = (struct window){0};
    field_reader_turn_to(&inquiry->fields, evidence);
    bool takes_all = !selectors->of || strcmp(span, "trace") == 0 || evidence->is_foreign;
    bool has_turned = evidence->summary &&
                      (takes_all || (find_marker(inquiry, span, "begin", &inquiry->window.begin) &&
                                     find_marker(inquiry, span, "end", &inquiry->window.end))) &&
                      expect_agent_thread(inquiry, selectors) &&
                      name_types(inquiry, selectors, count);
    inquiry->is_over |= !has_turned;
    return has_turned;
}

static const bool *row_of(const struct inquiry *inquiry, size_t row)
{
    return &inquiry->is_named[row * (inquiry->evidence->summary->types.count + 1)];
}

bool inquiry_picks(struct inquiry *inquiry, const struct selector *selector,
                   const struct nettrace_event *event)
{
    const struct expectation *expectation = inquiry->expectation;
    const struct evidence *evidence = inquiry->evidence;
    size_t row = selector == &expectation->other ? 0 : (size_t)(selector - expectation->selectors);
    return row_of(inquiry, row)[event->type->index] &&
           (selector->thread == THREAD_ANY || !evidence->knows_agent_thread ||
            selector_fits_thread(selector, event->thread, evidence->agent_thread)) &&
           (selector->where.count == 0 || inquiry_matches(inquiry, &selector->where, event));
}

struct selection {
    struct inquiry *inquiry;
    const struct selector *selectors;
    size_t count;
    event_visitor *visit;
    void *state;
    bool outlasts_failure;
    bool is_by_type;
};

static bool visit_if_picked(void *context, const struct nettrace_event *event)
{
    const struct selection *selection = context;
    // The walk has chosen by type already.
    bool picked = selection->is_by_type;
    for (size_t i = 0; !picked && i < selection->count; i++)
        picked = inquiry_picks(selection->inquiry, &selection->selectors[i], event);
    if (picked)
        selection->visit(selection->inquiry, selection->state, event);
    return selection->outlasts_failure || !inquiry_has_failed(selection->inquiry);
}

static const struct check_kind *kind_of(const struct inquiry *inquiry)
{
    return (const struct check_kind *)inquiry->expectation->kind;
}

static void visit_selected(struct selection selection)
{
    struct inquiry *inquiry = selection.inquiry;
    struct walk walk = {inquiry->window, row_of(inquiry, selection.count),
                        kind_of(inquiry)->takes_any_order, visit_if_picked, &selection};
    struct error error;
    selection.is_by_type = true;
    for (size_t i = 0; i < selection.count; i++)
        selection.is_by_type &=
            selection.selectors[i].thread == THREAD_ANY && selection.selectors[i].where.count == 0;
    if (evidence_walk(inquiry->evidence, &walk, &error))
        return;
    result_error(inquiry->hearing->result, EXCUSE_HARNESS, error.message);
    inquiry->is_over = true;
}

static void visit_own(struct inquiry *inquiry, event_visitor *visit, void *state,
                      bool outlasts_failure)
{
    const struct expectation *expectation = inquiry->expectation;
    if (expectation->selectors->of)
        visit_selected((struct selection){inquiry, expectation->selectors,
                                          expectation->selector_count, visit, state,
                                          .outlasts_failure = outlasts_failure});
}

bool inquiry_visit_other(struct inquiry *inquiry, event_visitor *visit, void *state)
{
    const struct expectation *expectation = inquiry->expectation;
    if (turn_to(inquiry, &expectation->other, 1))
        visit_selected((struct selection){inquiry, &expectation->other, 1, visit, .state = state});
    return turn_to(inquiry, expectation->selectors, expectation->selector_count) &&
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
    visit_own(inquiry, replay_event, &replay, true);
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

struct group {
    struct nettrace_guid key;
    uint64_t taken;
    max_align_t state[];
};

static void note_type(struct inquiry *inquiry, const struct nettrace_type *type)
{
    if (!inquiry->is_noted)
        inquiry->is_noted =
            arena_allocate(&inquiry->arena, inquiry->evidence->summary->types.count + 1,
                           sizeof *inquiry->is_noted);
    if (!inquiry->is_noted || inquiry->is_noted[type->index])
        return;
    inquiry->is_noted[type->index] = true;
    const char *name = arena_format(&inquiry->arena, "%s/%s", type->provider, type->name);
    if (inquiry_check_memory(inquiry, name != NULL))
        result_note_event(inquiry->hearing->result, name);
}

static void take_event(struct inquiry *inquiry, void *state, const struct nettrace_event *event)
{
    struct states *groups = state;
    enum grouping per = inquiry->expectation->per;
    inquiry->group = group_of(per, event);
    struct group *group =
        per == PER_ACTIVITY
            ? states_find(groups, inquiry, &inquiry->group, sizeof inquiry->group)
            : states_of_thread(groups, inquiry, per == PER_THREAD ? event->thread : 0);
    if (!group)
        return;
    note_type(inquiry, event->type);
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
    const struct check_kind *kind = kind_of(inquiry);
    struct states groups = {.size = sizeof(struct group) + kind->state_size};
    visit_own(inquiry, take_event, &groups, false);
    bool has_none = groups.all.count == 0 && !inquiry_has_failed(inquiry);
    if (has_none && kind->takes_none) {
        states_find(&groups, inquiry, "", 1);
    } else if (has_none && !inquiry->hearing->is_further) {
        inquiry->is_starved = true;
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

static void inquiry_free(struct inquiry *inquiry)
{
    field_reader_free(&inquiry->fields);
    text_free(&inquiry->expected);
    text_free(&inquiry->actual);
    text_free(&inquiry->detail);
    map_free(&inquiry->seen);
    text_free(&inquiry->key);
    arena_free(&inquiry->arena);
}

bool inquiry_survey(const struct hearing *hearing, const struct expectation *expectation,
                    event_visitor *visit, void *state)
{
    struct result unheard = {0};
    struct hearing quiet = *hearing;
    struct inquiry inquiry = {.hearing = &quiet, .expectation = expectation};
    quiet.result = &unheard;
    bool has_turned = turn_to(&inquiry, expectation->selectors, expectation->selector_count);
    if (has_turned)
        visit_own(&inquiry, visit, state, false);
    inquiry_free(&inquiry);
    result_free(&unheard);
    return has_turned;
}

bool inquiry_conduct(struct hearing *hearing, const struct expectation *expectation)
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
    size_t earlier_failures = hearing->result->failures.count;
    if (turn_to(&inquiry, expectation->selectors, expectation->selector_count))
        decide(&inquiry);
    inquiry.failure.expected = text_string(&inquiry.expected);
    inquiry.failure.actual = text_string(&inquiry.actual);
    inquiry.failure.detail = text_string(&inquiry.detail);
    if (inquiry.actual.length > 0)
        result_fail(hearing->result, inquiry.failure);
    result_check_memory(hearing->result, !inquiry.actual.failed && !inquiry.fields.text.failed);
    inquiry_free(&inquiry);
    return hearing->result->failures.count > earlier_failures && !inquiry.is_starved &&
           !inquiry.is_over;
}
