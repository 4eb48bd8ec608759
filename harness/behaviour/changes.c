#include "behaviour/changes.h"

#include "behaviour/assessment.h"

#include <stdlib.h>
#include <string.h>

const char *const behaviour_kind_names[] = {
    "event-removed", "field-removed", "field-type", "field-moved", "event-added",
    "field-added",   "version",       "id",         "level",       "keywords",
    "opcode",        "value",         "presence",   "count",       "stack",
    "order",         "reply",         "exit",       "trace",       NULL};

// The strongest finding about one field, or one aspect of an event.
struct candidate {
    enum group_state state;
    enum aspect aspect;
    const char *referents[SIDE_COUNT]; // of a reference that changed; either may be NULL
    struct behaviour_change change;
};

struct change_builder {
    struct run_history *history;
    struct arena *arena;
    struct assessment assessment;
    size_t *counted_in, round; // for counting cases once each
    struct map causes;         // EVENT and EVENT.FIELD, for what has changed by itself
};

bool change_is_schema(const struct behaviour_change *change)
{
    return change->kind <= BEHAVIOUR_OPCODE;
}

static bool is_seen_on(const struct series_group *group, enum side side)
{
    for (size_t i = 0; i < group->series.count; i++) {
        const struct series *series = group->series.items[i];
        if (series->sides[side].runs > 0 && series->parent->sides[SIDE_OLD].runs > 0 &&
            series->parent->sides[SIDE_NEW].runs > 0)
            return true;
    }
    return false;
}

static enum behaviour_kind kind_of(const struct series_group *group, const struct series *series)
{
    if (strcmp(group->provider, OBSERVATION_PROVIDER) == 0)
        return strcmp(group->event, OBSERVATION_EXIT) == 0    ? BEHAVIOUR_EXIT
               : strcmp(group->event, OBSERVATION_TRACE) == 0 ? BEHAVIOUR_TRACE
                                                              : BEHAVIOUR_REPLY;
    if (group->aspect == ASPECT_PRESENCE)
        return !is_seen_on(group, SIDE_NEW)   ? BEHAVIOUR_EVENT_REMOVED
               : !is_seen_on(group, SIDE_OLD) ? BEHAVIOUR_EVENT_ADDED
                                              : BEHAVIOUR_PRESENCE;
    if (group->aspect == ASPECT_TYPE)
        return series->sides[SIDE_NEW].runs == 0   ? BEHAVIOUR_FIELD_REMOVED
               : series->sides[SIDE_OLD].runs == 0 ? BEHAVIOUR_FIELD_ADDED
                                                   : BEHAVIOUR_FIELD_TYPE;
    if (strcmp(group->field, OBSERVATION_STACK_DEPTH) == 0)
        return BEHAVIOUR_STACK;
    if (group->aspect == ASPECT_PATTERN && series->role != OBSERVED_ADDRESS)
        return BEHAVIOUR_ORDER;
    static const enum behaviour_kind kinds[] = {[ASPECT_POSITION] = BEHAVIOUR_FIELD_MOVED,
                                                [ASPECT_VERSION] = BEHAVIOUR_VERSION,
                                                [ASPECT_ID] = BEHAVIOUR_ID,
                                                [ASPECT_LEVEL] = BEHAVIOUR_LEVEL,
                                                [ASPECT_KEYWORDS] = BEHAVIOUR_KEYWORDS,
                                                [ASPECT_OPCODE] = BEHAVIOUR_OPCODE,
                                                [ASPECT_COUNT] = BEHAVIOUR_COUNT,
                                                [ASPECT_STACK] = BEHAVIOUR_STACK,
                                                [ASPECT_ORDER] = BEHAVIOUR_ORDER};
    return group->aspect < COUNT_OF(kinds) ? kinds[group->aspect] : BEHAVIOUR_VALUE;
}

// Moves the text into the arena of the changes.
static const char *move_to_arena(struct change_builder *builder, struct text *text)
{
    const char *copy = arena_copy(builder->arena, text_string(text), text->length);
    builder->history->failed |= !copy || text->failed;
    text_free(text);
    return copy ? copy : "";
}

static const char *copy_printable(struct change_builder *builder, const char *string)
{
    struct text text = {0};
    text_append_safely(&text, string);
    return move_to_arena(builder, &text);
}

static const char *describe(struct change_builder *builder, const struct series_group *group,
                            const struct series *series, enum side side)
{
    struct text text = {0};
    series_describe(&text, group->aspect, series, side);
    if (group->aspect == ASPECT_ALIGNMENT)
        text_format(&text, ", in steps of %u", 1U << group_alignment(group, side));
    return move_to_arena(builder, &text);
}

static size_t count_once(struct change_builder *builder, const struct series *series)
{
    bool is_new = builder->counted_in[series->case_index] != builder->round;
    builder->counted_in[series->case_index] = builder->round;
    return is_new;
}

static void count_cases(struct change_builder *builder, const struct series_group *group,
                        struct behaviour_change *change)
{
    const struct series_diff *best = builder->assessment.diffs.items;
    change->is_uniform = aspect_is_schema(group->aspect) || group->aspect == ASPECT_VALUES;
    builder->round++;
    ARRAY_FOR_EACH(const struct series_diff, diff, &builder->assessment.diffs) {
        const struct sample_item *items = diff->series->sides[SIDE_NEW].items;
        change->case_count += count_once(builder, diff->series);
        change->is_uniform &=
            items && !items->next && items->text == best->difference.unique_items[SIDE_NEW];
    }
    change->cases_compared = change->case_count;
    for (size_t i = 0; i < group->series.count; i++) {
        const struct series *series = group->series.items[i];
        if (series_runs(group->aspect, series, SIDE_OLD) > 0 &&
            series_runs(group->aspect, series, SIDE_NEW) > 0)
            change->cases_compared += count_once(builder, series);
    }
}

static struct candidate make_candidate(struct change_builder *builder,
                                       const struct series_group *group)
{
    const struct series_diff *best = builder->assessment.diffs.items;
    const struct series *series = best->series;
    struct candidate made = {builder->assessment.state, .aspect = group->aspect};
    made.change = (struct behaviour_change){
        kind_of(group, series),
        copy_printable(builder, group->provider),
        copy_printable(builder, group->event),
        copy_printable(builder, group->field),
        describe(builder, group, series, SIDE_OLD),
        describe(builder, group, series, SIDE_NEW),
        .where = copy_printable(builder, group->aspect == ASPECT_ORDER ? "" : series->where),
        .owner = best->test_case->owner,
        .session = copy_printable(builder, series->session),
        .is_part_of_fix = builder->assessment.is_part_of_fix};
    if (group->aspect == ASPECT_REFERENCE)
        memcpy(made.referents, best->difference.unique_items, sizeof made.referents);
    count_cases(builder, group, &made.change);
    return made;
}

static bool outranks(const struct assessment *assessment, enum aspect aspect,
                     const struct candidate *other)
{
    if (assessment->state != other->state)
        return assessment->state > other->state;
    if (assessment->is_part_of_fix != other->change.is_part_of_fix)
        return !assessment->is_part_of_fix;
    return aspect < other->aspect;
}

// In place of a field's name: the event has gained or lost a field.
#define ANY_FIELD "*"

// The key of `causes` for the event, or for the first `length` bytes of a field's name.
static struct text name_cause(const char *event, const char *field, size_t length)
{
    struct text name = {0};
    text_format(&name, "%s%s%.*s", event, length > 0 ? "." : "", (int)length, field);
    return name;
}

static bool adds_or_removes_field(const struct behaviour_change *change)
{
    return change->kind == BEHAVIOUR_FIELD_ADDED || change->kind == BEHAVIOUR_FIELD_REMOVED;
}

static void add_cause(struct change_builder *builder, const struct candidate *candidate,
                      const char *field)
{
    struct text name = name_cause(candidate->change.event, field, strlen(field));
    size_t *state = map_insert(&builder->causes, text_string(&name), name.length, candidate->state);
    builder->history->failed |= name.failed || !state;
    if (state && *state < candidate->state)
        *state = candidate->state;
    text_free(&name);
}

static void note_cause(struct change_builder *builder, const struct candidate *candidate)
{
    if (candidate->state < GROUP_UNCONFIRMED)
        return;
    if (candidate->aspect == ASPECT_PRESENCE ||
        (candidate->aspect >= ASPECT_TYPE && candidate->aspect != ASPECT_REFERENCE))
        add_cause(builder, candidate, candidate->change.field);
    if (adds_or_removes_field(&candidate->change))
        add_cause(builder, candidate, ANY_FIELD);
}

static bool is_cause(const struct change_builder *builder, const struct candidate *effect,
                     const char *name, size_t length)
{
    const size_t *state = map_find(&builder->causes, name, length);
    return state && *state >= effect->state;
}

static bool follows_field(const struct change_builder *builder, const struct candidate *effect,
                          const char *field, size_t length)
{
    struct text name = name_cause(effect->change.event, field, length);
    bool follows = is_cause(builder, effect, text_string(&name), name.length);
    text_free(&name);
    return follows;
}

// Whether another change explains this one: a field no longer equals a field that has changed or
// gone, moves because another came or went, or comes or goes with its struct.
static bool is_side_effect(const struct change_builder *builder, const struct candidate *candidate)
{
    const struct behaviour_change *change = &candidate->change;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const char *referent = candidate->referents[side];
        if (referent && (is_cause(builder, candidate, referent, strlen(referent)) ||
                         is_cause(builder, candidate, referent, strcspn(referent, "."))))
            return true;
    }
    if (change->kind == BEHAVIOUR_FIELD_MOVED)
        return follows_field(builder, candidate, ANY_FIELD, strlen(ANY_FIELD));
    const char *dot = strrchr(change->field, '.');
    return dot && adds_or_removes_field(change) &&
           follows_field(builder, candidate, change->field, (size_t)(dot - change->field));
}

static int compare_changes(const void *left_item, const void *right_item)
{
    const struct behaviour_change *left = left_item, *right = right_item;
    int order = (int)change_is_schema(right) - (int)change_is_schema(left);
    order = order ? order : strcmp(left->provider, right->provider);
    order = order ? order : strcmp(left->event, right->event);
    order = order ? order : (int)left->kind - (int)right->kind;
    return order ? order : strcmp(left->field, right->field);
}

static void list_candidate(struct change_builder *builder, const struct candidate *candidate,
                           struct behaviour_changes *changes)
{
    change_list *const lists[] = {[GROUP_IDENTITY] = &changes->identity,
                                  [GROUP_UNCONFIRMED] = &changes->unconfirmed,
                                  [GROUP_CONFIRMED] = &changes->confirmed};
    change_list *list = lists[candidate->state];
    if (list && !is_side_effect(builder, candidate) &&
        (!builder->history->is_schema_only || change_is_schema(&candidate->change)))
        builder->history->failed |= !ARRAY_PUSH(list, candidate->change);
}

bool changes_add(struct behaviour_changes *changes, struct run_history *history)
{
    size_t count = history->change_ids.count;
    struct candidate *candidates = calloc(count + 1, sizeof *candidates);
    struct change_builder builder = {
        history, &changes->arena, .counted_in = calloc(history->cases.count + 1, sizeof(size_t))};
    history->failed |= !candidates || !builder.counted_in;
    for (size_t i = 0; !history->failed && i < history->groups.count; i++) {
        const struct series_group *group = &history->groups.items[i];
        group_assess(history, group, &builder.assessment);
        enum group_state state = builder.assessment.state;
        // Alignment differs by chance so often that it is reported only when confirmed.
        bool is_reportable = state != GROUP_UNCHANGED &&
                             (group->aspect != ASPECT_ALIGNMENT || state == GROUP_CONFIRMED);
        if (is_reportable &&
            outranks(&builder.assessment, group->aspect, &candidates[group->change_id]))
            candidates[group->change_id] = make_candidate(&builder, group);
    }
    for (size_t i = 0; !history->failed && i < count; i++)
        note_cause(&builder, &candidates[i]);
    for (size_t i = 0; !history->failed && i < count; i++)
        list_candidate(&builder, &candidates[i], changes);
    ARRAY_SORT(&changes->confirmed, compare_changes);
    ARRAY_SORT(&changes->unconfirmed, compare_changes);
    ARRAY_SORT(&changes->identity, compare_changes);
    free(candidates);
    free(builder.counted_in);
    free(builder.assessment.diffs.items);
    map_free(&builder.causes);
    return !history->failed;
}

void changes_free(struct behaviour_changes *changes)
{
    free(changes->confirmed.items);
    free(changes->unconfirmed.items);
    free(changes->identity.items);
    arena_free(&changes->arena);
    *changes = (struct behaviour_changes){0};
}
