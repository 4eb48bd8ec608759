// Feeds a check the events that it selects.
#include "check/context.h"

#include "check/alteration.h"

#include <inttypes.h>
#include <string.h>

enum {
    EVENTS_SHOWN = 5,
    MOST_TYPES = 12,
};

static bool find_marker(struct check_context *check, const char *span, const char *edge,
                        const struct marker **marker)
{
    *marker = session_trace_find_marker(check->session_trace, span, edge, check->window.begin);
    // Once is enough, however many checks look between the markers.
    if (*marker || check->judge->lacks_markers || check->judge->is_extra_trace)
        return *marker != NULL;
    check->judge->lacks_markers = true;
    struct error actual;
    error_set(&actual, "%s.%s is not among the trace's %" PRIu64 " events", span, edge,
              check->session_trace->summary->event_count);
    result_fail(check->judge->result,
                (struct failure){"trace.markers", FAILURE_MISMATCH, check->expectation->place,
                                 "the markers that the agent wrote", actual.message,
                                 .values = {{"span", .text = span}, {"edge", .text = edge}}});
    return false;
}

// Names are compared once for each type, not for each event.
static bool name_types(struct check_context *check, const struct selector *selectors, size_t count)
{
    const struct session_trace *session_trace = check->session_trace;
    const struct alteration *alteration = session_trace->alteration;
    size_t types = session_trace->summary->types.count;
    bool has_added_type = alteration && alteration->kind == ALTER_ADD;
    bool *is_named = arena_allocate(&check->arena, (count + 1) * (types + 1), sizeof *is_named);
    for (size_t type = 0; is_named && type < types + has_added_type; type++) {
        for (size_t i = 0; i < count; i++) {
            bool names = selector_names_type(
                &selectors[i],
                type < types ? session_trace->summary->types.items[type] : alteration->event->type);
            is_named[i * (types + 1) + type] = names;
            is_named[count * (types + 1) + type] |= names;
        }
    }
    check->is_named = is_named;
    return check_had_memory(check, is_named != NULL);
}

// In a trace that was recorded without the agent, a check looks at every thread.
static bool expect_agent_thread(struct check_context *check, const struct selector *selector)
{
    const struct session_trace *session_trace = check->session_trace;
    const struct expectation *expectation = check->expectation;
    if (selector->thread == THREAD_ANY || session_trace->knows_agent_thread ||
        session_trace->lacks_agent)
        return true;
    if (!check->judge->is_extra_trace)
        result_fail(check->judge->result,
                    (struct failure){
                        expectation->name, FAILURE_PROTOCOL, expectation->place,
                        "the id of the agent's thread, from the hello line or a marker",
                        .actual = "neither gives one", .values = {{"missing", .text = "thread"}}});
    return false;
}

// Prepares to read the selectors' session and window. False means that the check is over, and that
// the reason has been recorded.
static bool open_selection(struct check_context *check, const struct selector *selectors,
                           size_t count)
{
    const struct judge_context *judge = check->judge;
    const struct session_trace *session_trace = &judge->session_trace[scenario_find_session(
        judge->recording->test_case, selectors->session)];
    const char *span = selectors->during            ? selectors->during->text
                       : session_trace->spans_steps ? RECORDING_ALL_STEPS
                                                    : "trace";
    check->session_trace = session_trace;
    check->window = (struct window){0};
    check->fields.session_trace = session_trace;
    check->fields.decoded = 0;
    bool takes_all = !selectors->of || strcmp(span, "trace") == 0 || session_trace->lacks_agent;
    bool is_ready = session_trace->summary != NULL;
    if (is_ready && !takes_all)
        is_ready = find_marker(check, span, "begin", &check->window.begin) &&
                   find_marker(check, span, "end", &check->window.end);
    if (is_ready)
        is_ready = expect_agent_thread(check, selectors) && name_types(check, selectors, count);
    check->is_aborted |= !is_ready;
    return is_ready;
}

static const bool *row_of(const struct check_context *check, size_t row)
{
    return &check->is_named[row * (check->session_trace->summary->types.count + 1)];
}

// A word that the field can never be selects nothing, which would pass a check that allows none.
static bool matches_where(struct check_context *check, const struct field_matchers *where,
                          const struct nettrace_event *event)
{
    if (check_matches(check, where, event))
        return true;
    for (size_t i = 0; check->expectation->allows_none && i < where->count; i++) {
        const char *field = where->items[i].key->text;
        struct actual_value actual = field_read(&check->fields, event, field);
        const struct node *word = matcher_find_type_error(where->items[i].matcher, &actual);
        if (!word)
            continue;
        check->lacked_input = true;
        check_fail_field(check, event, field, ", of a type that is never '%s'", word->text);
    }
    return false;
}

bool check_selects(struct check_context *check, const struct selector *selector,
                   const struct nettrace_event *event)
{
    const struct expectation *expectation = check->expectation;
    const struct session_trace *session_trace = check->session_trace;
    size_t row = selector == &expectation->other ? 0 : (size_t)(selector - expectation->selectors);
    return row_of(check, row)[event->type->index] &&
           (selector->thread == THREAD_ANY || !session_trace->knows_agent_thread ||
            selector_fits_thread(selector, event->thread, session_trace->agent_thread)) &&
           (selector->where.count == 0 || matches_where(check, &selector->where, event));
}

struct selection {
    struct check_context *check;
    const struct selector *selectors;
    size_t count;
    event_visitor *visit;
    void *state;
    bool is_by_type;
};

static bool visit_if_picked(void *context, const struct nettrace_event *event)
{
    const struct selection *selection = context;
    // The walk has chosen by type already.
    bool picked = selection->is_by_type;
    for (size_t i = 0; !picked && i < selection->count; i++)
        picked = check_selects(selection->check, &selection->selectors[i], event);
    if (picked)
        selection->visit(selection->check, selection->state, event);
    // `prove` asks only whether the check fails.
    const struct check_context *check = selection->check;
    if (check->session_trace->alteration && !check->is_replaying)
        return !check_has_failed(check);
    return !check_has_ended(check);
}

static const struct check_kind *kind_of(const struct check_context *check)
{
    return (const struct check_kind *)check->expectation->kind;
}

static void visit_selected(struct selection selection)
{
    struct check_context *check = selection.check;
    struct walk walk = {check->window, row_of(check, selection.count),
                        kind_of(check)->takes_any_order, visit_if_picked, &selection};
    struct error error;
    selection.is_by_type = true;
    for (size_t i = 0; i < selection.count; i++)
        selection.is_by_type &=
            selection.selectors[i].thread == THREAD_ANY && selection.selectors[i].where.count == 0;
    if (session_trace_walk(check->session_trace, &walk, &error))
        return;
    result_error(check->judge->result, ERROR_CAUSE_HARNESS, error.message);
    check->is_aborted = true;
}

static void visit_own(struct check_context *check, event_visitor *visit, void *state)
{
    const struct expectation *expectation = check->expectation;
    if (expectation->selectors->of)
        visit_selected((struct selection){check, expectation->selectors,
                                          expectation->selector_count, visit, .state = state});
}

bool check_visit_other(struct check_context *check, event_visitor *visit, void *state)
{
    const struct expectation *expectation = check->expectation;
    if (open_selection(check, &expectation->other, 1))
        visit_selected((struct selection){check, &expectation->other, 1, visit, .state = state});
    return open_selection(check, expectation->selectors, expectation->selector_count) &&
           !check_has_ended(check) && !check->lacked_input;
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

static void replay_event(struct check_context *check, void *state,
                         const struct nettrace_event *event)
{
    struct replay *replay = state;
    struct nettrace_guid key = group_of(check->expectation->per, event);
    if (memcmp(&key, &check->group, sizeof key) != 0)
        return;
    if (replay->count >= replay->first && replay->count < replay->end)
        replay->visit(check, replay->state, event);
    replay->count++;
}

uint64_t check_replay(struct check_context *check, uint64_t first, uint64_t end,
                      event_visitor *visit, void *state)
{
    struct replay replay = {first, end, 0, visit, state};
    check->is_replaying = true;
    visit_own(check, replay_event, &replay);
    check->is_replaying = false;
    return replay.count;
}

uint64_t check_group_size(struct check_context *check)
{
    return check_replay(check, 0, 0, NULL, NULL);
}

static void show_event(struct check_context *check, void *unused,
                       const struct nettrace_event *event)
{
    (void)unused;
    check_show_event(check, event);
}

uint64_t check_show_events(struct check_context *check, uint64_t first, uint64_t end)
{
    return check_replay(check, first, end, show_event, NULL);
}

void check_show_first_events(struct check_context *check)
{
    uint64_t count = check_show_events(check, 0, EVENTS_SHOWN);
    if (count > EVENTS_SHOWN)
        text_format(&check->detail, "and %" PRIu64 " more\n", count - EVENTS_SHOWN);
}

struct group {
    struct nettrace_guid key;
    uint64_t event_count;
    max_align_t state[];
};

// A scenario names a field as a key or a value, alone or as a step of a path.
static bool names_field(const struct node *node, const struct nettrace_field *field)
{
    for (const char *at = node->text; *at; at += *at != '\0') {
        size_t length = strcspn(at, ".[]");
        if (length > 0 && nettrace_field_is_called(field, at, length))
            return true;
        at += length;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (names_field(node->items[i], field) ||
            (node->kind == NODE_MAPPING && names_field(node->keys[i], field)))
            return true;
    }
    return false;
}

static void note_fields(struct check_context *check, const struct nettrace_type *type,
                        const struct nettrace_field *object)
{
    bool is_golden = strcmp(check->expectation->kind->key, "golden") == 0;
    FOR_EACH(const struct nettrace_field, field, object->members, object->member_count) {
        bool is_in_golden =
            is_golden && !nettrace_role_varies(field->role) && field->role != NETTRACE_ROLE_PATH;
        if (field->member_count > 0)
            note_fields(check, type, field);
        else if (is_in_golden || names_field(check->expectation->source, field))
            result_note_field(check->judge->result, type->provider, type->name, field->name);
    }
}

static void note_type(struct check_context *check, const struct nettrace_type *type)
{
    if (!check->is_noted)
        check->is_noted = arena_allocate(
            &check->arena, check->session_trace->summary->types.count + 1, sizeof *check->is_noted);
    if (!check->is_noted || check->is_noted[type->index])
        return;
    check->is_noted[type->index] = true;
    const char *name = arena_format(&check->arena, "%s/%s", type->provider, type->name);
    if (check_had_memory(check, name != NULL))
        result_note_event(check->judge->result, name);
    if (catalogue_has_provider(check->session_trace->catalogue, type->provider))
        note_fields(check, type, &type->payload);
}

static void take_event(struct check_context *check, void *state, const struct nettrace_event *event)
{
    struct states *groups = state;
    enum grouping per = check->expectation->per;
    check->group = group_of(per, event);
    struct group *group =
        per == PER_ACTIVITY
            ? states_find(groups, check, &check->group, sizeof check->group)
            : states_of_thread(groups, check, per == PER_THREAD ? event->thread : 0);
    if (!group)
        return;
    note_type(check, event->type);
    group->key = check->group;
    check->event_count = group->event_count++;
    if (kind_of(check)->on_event)
        kind_of(check)->on_event(check, group->state, event);
}

// Helps to tell a wrong name or window from a runtime that is silent.
static void show_event_types(struct check_context *check)
{
    const struct nettrace_summary *summary = check->session_trace->summary;
    text_format(&check->detail, "the whole trace has %" PRIu64 " event%s\n", summary->event_count,
                summary->event_count == 1 ? "" : "s");
    for (size_t i = 0; i < summary->types.count && i < MOST_TYPES; i++) {
        const struct nettrace_type *type = summary->types.items[i];
        text_format(&check->detail, "%8" PRIu64 " %s/%s\n", type->event_count, type->provider,
                    type->name);
    }
    if (summary->types.count > MOST_TYPES)
        text_format(&check->detail, "and %zu more types\n", summary->types.count - MOST_TYPES);
}

// A check that compares one figure, such as a count, has said all with that figure.
static void summarize_mismatches(struct check_context *check, uint64_t event_count)
{
    struct mismatches *mismatches = &check->mismatches;
    if (mismatches->problems.entries.count == 0 && check->expectation->per == PER_TRACE)
        return;
    failure_add_number(&check->failure, "count", (double)event_count);
    mismatches_summarize(mismatches, &check->failure);
    if (mismatches->count > 1)
        text_format(&check->detail, "%" PRIu64 " mismatches in %" PRIu64 " event%s\n",
                    mismatches->count, event_count, event_count == 1 ? "" : "s");
}

static void apply_kind(struct check_context *check)
{
    const struct check_kind *kind = kind_of(check);
    struct states groups = {.size = sizeof(struct group) + kind->state_size};
    visit_own(check, take_event, &groups);
    bool has_none = groups.all.count == 0 && !check_has_failed(check);
    if (has_none && kind->allows_no_events) {
        states_find(&groups, check, "", 1);
    } else if (has_none && !check->judge->is_extra_trace) {
        check->lacked_input = true;
        check_record_value(check, "count", 0);
        check_fail(check, NULL, "0 matching events");
    }
    uint64_t event_count = 0;
    for (size_t i = 0; i < groups.all.count; i++) {
        struct group *group = groups.all.items[i];
        check->group = group->key;
        check->event_count = group->event_count;
        event_count += group->event_count;
        if (kind->finish && !check_has_ended(check) && !check->lacked_input)
            kind->finish(check, group->state);
        if (kind->release)
            kind->release(group->state);
    }
    if (has_none && check_has_failed(check) && check->detail.length == 0)
        show_event_types(check);
    if (!has_none && check_has_failed(check))
        summarize_mismatches(check, event_count);
    check_had_memory(check, !check->mismatches.is_out_of_memory);
    states_free(&groups);
}

static void check_free(struct check_context *check)
{
    field_reader_free(&check->fields);
    text_free(&check->expected);
    text_free(&check->actual);
    text_free(&check->detail);
    mismatches_free(&check->mismatches);
    map_free(&check->seen);
    text_free(&check->key);
    text_free(&check->scratch);
    arena_free(&check->arena);
}

bool check_visit_selected(const struct judge_context *judge, const struct expectation *expectation,
                          event_visitor *visit, void *state)
{
    struct result discarded = {0};
    struct judge_context quiet = *judge;
    struct check_context check = {.judge = &quiet, .expectation = expectation};
    quiet.result = &discarded;
    bool is_open = open_selection(&check, expectation->selectors, expectation->selector_count);
    if (is_open)
        visit_own(&check, visit, state);
    check_free(&check);
    result_free(&discarded);
    return is_open;
}

bool check_run(struct judge_context *judge, const struct expectation *expectation)
{
    struct check_context check = {
        .judge = judge,
        .expectation = expectation,
        .failure = {expectation->name, FAILURE_MISMATCH, .place = expectation->place}};
    if (kind_of(&check)->describe)
        kind_of(&check)->describe(expectation, &check.expected);
    size_t earlier_failures = judge->result->failures.count;
    if (open_selection(&check, expectation->selectors, expectation->selector_count))
        apply_kind(&check);
    if (expectation->per != PER_TRACE)
        text_append(&check.expected,
                    expectation->per == PER_THREAD ? ", per thread" : ", per activity");
    check.failure.expected = text_string(&check.expected);
    check.failure.actual = text_string(&check.actual);
    check.failure.detail = text_string(&check.detail);
    if (check.actual.length > 0)
        result_fail(judge->result, check.failure);
    result_check_memory(judge->result, !check.actual.failed && !check.fields.text.failed);
    check_free(&check);
    return judge->result->failures.count > earlier_failures && !check.lacked_input &&
           !check.is_aborted;
}
