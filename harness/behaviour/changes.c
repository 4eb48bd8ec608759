#include "behaviour/changes.h"

#include "behaviour/topic.h"

#include <stdlib.h>
#include <string.h>

const char *const behaviour_kind_names[] = {
    "event-removed", "field-removed", "field-type", "event-added",
    "field-added",   "version",       "id",         "level",
    "keywords",      "opcode",        "value",      "presence",
    "count",         "stack",         "order",      "reply",
    "exit",          "trace",         NULL};

// The strongest finding about one field, or one aspect of an event.
struct candidate {
    enum topic_state state;
    enum aspect aspect;
    const char *referent; // of a reference that was lost or gained
    struct behaviour_change change;
};

struct listing {
    struct run_history *history;
    struct arena *arena;
    struct weighing weighing;
    size_t *case_marks, mark; // for counting cases once each
    struct map causes;        // EVENT and EVENT.FIELD, for what has changed by itself
};

bool change_is_schema(const struct behaviour_change *change)
{
    return change->kind <= BEHAVIOUR_OPCODE;
}

static bool is_seen_on(const struct topic *topic, enum side side)
{
    for (size_t i = 0; i < topic->series.count; i++) {
        const struct series *series = topic->series.items[i];
        if (series->sides[side].runs > 0 && series->parent->sides[SIDE_OLD].runs > 0 &&
            series->parent->sides[SIDE_NEW].runs > 0)
            return true;
    }
    return false;
}

static enum behaviour_kind kind_of(const struct topic *topic, const struct series *series)
{
    if (strcmp(topic->provider, OBSERVATION_PROVIDER) == 0)
        return strcmp(topic->event, OBSERVATION_EXIT) == 0    ? BEHAVIOUR_EXIT
               : strcmp(topic->event, OBSERVATION_TRACE) == 0 ? BEHAVIOUR_TRACE
                                                              : BEHAVIOUR_REPLY;
    if (topic->aspect == ASPECT_PRESENCE)
        return !is_seen_on(topic, SIDE_NEW)   ? BEHAVIOUR_EVENT_REMOVED
               : !is_seen_on(topic, SIDE_OLD) ? BEHAVIOUR_EVENT_ADDED
                                              : BEHAVIOUR_PRESENCE;
    if (topic->aspect == ASPECT_TYPE)
        return series->sides[SIDE_NEW].runs == 0   ? BEHAVIOUR_FIELD_REMOVED
               : series->sides[SIDE_OLD].runs == 0 ? BEHAVIOUR_FIELD_ADDED
                                                   : BEHAVIOUR_FIELD_TYPE;
    static const enum behaviour_kind kinds[] = {
        [ASPECT_VERSION] = BEHAVIOUR_VERSION, [ASPECT_ID] = BEHAVIOUR_ID,
        [ASPECT_LEVEL] = BEHAVIOUR_LEVEL,     [ASPECT_KEYWORDS] = BEHAVIOUR_KEYWORDS,
        [ASPECT_OPCODE] = BEHAVIOUR_OPCODE,   [ASPECT_COUNT] = BEHAVIOUR_COUNT,
        [ASPECT_STACK] = BEHAVIOUR_STACK,     [ASPECT_ORDER] = BEHAVIOUR_ORDER};
    return topic->aspect < COUNT_OF(kinds) ? kinds[topic->aspect] : BEHAVIOUR_VALUE;
}

// Moves the text into the arena of the changes.
static const char *keep(struct listing *listing, struct text *text)
{
    const char *copy = arena_copy(listing->arena, text_string(text), text->length);
    listing->history->failed |= !copy || text->failed;
    text_free(text);
    return copy ? copy : "";
}

static const char *keep_safely(struct listing *listing, const char *string)
{
    struct text text = {0};
    text_append_safely(&text, string);
    return keep(listing, &text);
}

static const char *describe(struct listing *listing, const struct topic *topic,
                            const struct series *series, enum side side)
{
    struct text text = {0};
    series_describe(&text, topic->aspect, series, side);
    if (topic->aspect == ASPECT_STEP)
        text_format(&text, ", in steps of %u", 1U << topic_least_step(topic, side));
    return keep(listing, &text);
}

static size_t count_once(struct listing *listing, const struct series *series)
{
    bool is_new = listing->case_marks[series->case_index] != listing->mark;
    listing->case_marks[series->case_index] = listing->mark;
    return is_new;
}

static void count_cases(struct listing *listing, const struct topic *topic,
                        struct behaviour_change *change)
{
    const struct witness *lead = listing->weighing.witnesses.items;
    change->is_uniform = aspect_is_schema(topic->aspect) || topic->aspect == ASPECT_VALUES;
    listing->mark++;
    ARRAY_FOR_EACH(const struct witness, witness, &listing->weighing.witnesses) {
        const struct sample_item *items = witness->series->sides[SIDE_NEW].items;
        change->case_count += count_once(listing, witness->series);
        change->is_uniform &=
            items && !items->next && items->text == lead->difference.marks[SIDE_NEW];
    }
    change->cases_compared = change->case_count;
    for (size_t i = 0; i < topic->series.count; i++) {
        const struct series *series = topic->series.items[i];
        if (series_runs(topic->aspect, series, SIDE_OLD) > 0 &&
            series_runs(topic->aspect, series, SIDE_NEW) > 0)
            change->cases_compared += count_once(listing, series);
    }
}

static struct candidate make_candidate(struct listing *listing, const struct topic *topic)
{
    const struct witness *lead = listing->weighing.witnesses.items;
    const struct series *series = lead->series;
    struct candidate made = {listing->weighing.state, .aspect = topic->aspect};
    made.change = (struct behaviour_change){
        kind_of(topic, series),
        keep_safely(listing, topic->provider),
        keep_safely(listing, topic->event),
        keep_safely(listing, topic->field),
        describe(listing, topic, series, SIDE_OLD),
        describe(listing, topic, series, SIDE_NEW),
        .where = keep_safely(listing, topic->aspect == ASPECT_ORDER ? "" : series->where),
        .owner = lead->owner->owner,
        .session = keep_safely(listing, series->session),
        .is_part_of_fix = listing->weighing.is_part_of_fix};
    if (topic->aspect == ASPECT_REFERENCE)
        made.referent = lead->difference.marks[lead->difference.is_gain ? SIDE_NEW : SIDE_OLD];
    count_cases(listing, topic, &made.change);
    return made;
}

static bool outranks(const struct weighing *weighing, enum aspect aspect,
                     const struct candidate *other)
{
    if (weighing->state != other->state)
        return weighing->state > other->state;
    if (weighing->is_part_of_fix != other->change.is_part_of_fix)
        return !weighing->is_part_of_fix;
    return aspect < other->aspect;
}

static void note_cause(struct listing *listing, const struct candidate *candidate)
{
    const struct behaviour_change *change = &candidate->change;
    bool is_cause = candidate->aspect == ASPECT_PRESENCE ||
                    (candidate->aspect >= ASPECT_TYPE && candidate->aspect != ASPECT_REFERENCE);
    struct text name = {0};
    text_format(&name, "%s%s%s", change->event, *change->field ? "." : "", change->field);
    if (is_cause && candidate->state >= TOPIC_UNCONFIRMED)
        listing->history->failed |=
            name.failed || !map_insert(&listing->causes, name.bytes, name.length, candidate->state);
    text_free(&name);
}

static bool is_cause(const struct listing *listing, const struct candidate *effect,
                     const char *name, size_t length)
{
    const size_t *state = map_find(&listing->causes, name, length);
    return state && *state >= effect->state;
}

// Whether another change explains this one: a field no longer equals a field that has changed or
// gone, or a member comes or goes with its struct.
static bool only_follows(const struct listing *listing, const struct candidate *candidate)
{
    const struct behaviour_change *change = &candidate->change;
    const char *referent = candidate->referent;
    if (referent)
        return is_cause(listing, candidate, referent, strlen(referent)) ||
               is_cause(listing, candidate, referent, strcspn(referent, "."));
    const char *dot = strrchr(change->field, '.');
    if (!dot || (change->kind != BEHAVIOUR_FIELD_ADDED && change->kind != BEHAVIOUR_FIELD_REMOVED))
        return false;
    struct text parent = {0};
    text_format(&parent, "%s.%.*s", change->event, (int)(dot - change->field), change->field);
    bool follows = is_cause(listing, candidate, text_string(&parent), parent.length);
    text_free(&parent);
    return follows;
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

static void list_candidate(struct listing *listing, const struct candidate *candidate,
                           struct behaviour_changes *changes)
{
    change_list *const lists[] = {[TOPIC_IDENTITY] = &changes->identity,
                                  [TOPIC_UNCONFIRMED] = &changes->unconfirmed,
                                  [TOPIC_CONFIRMED] = &changes->confirmed};
    change_list *list = lists[candidate->state];
    if (list && !only_follows(listing, candidate) &&
        (!listing->history->is_schema_only || change_is_schema(&candidate->change)))
        listing->history->failed |= !ARRAY_PUSH(list, candidate->change);
}

bool changes_add(struct behaviour_changes *changes, struct run_history *history)
{
    size_t count = history->subjects.count;
    struct candidate *candidates = calloc(count + 1, sizeof *candidates);
    struct listing listing = {history, &changes->arena,
                              .case_marks = calloc(history->cases.count + 1, sizeof(size_t))};
    history->failed |= !candidates || !listing.case_marks;
    for (size_t i = 0; !history->failed && i < history->topics.count; i++) {
        const struct topic *topic = &history->topics.items[i];
        topic_weigh(history, topic, &listing.weighing);
        enum topic_state state = listing.weighing.state;
        // Alignment differs by chance so often that it is reported only when confirmed.
        bool is_news =
            state != TOPIC_UNCHANGED && (topic->aspect != ASPECT_STEP || state == TOPIC_CONFIRMED);
        if (is_news && outranks(&listing.weighing, topic->aspect, &candidates[topic->subject]))
            candidates[topic->subject] = make_candidate(&listing, topic);
    }
    for (size_t i = 0; !history->failed && i < count; i++) {
        if (candidates[i].state != TOPIC_UNCHANGED)
            note_cause(&listing, &candidates[i]);
    }
    for (size_t i = 0; !history->failed && i < count; i++)
        list_candidate(&listing, &candidates[i], changes);
    ARRAY_SORT(&changes->confirmed, compare_changes);
    ARRAY_SORT(&changes->unconfirmed, compare_changes);
    ARRAY_SORT(&changes->identity, compare_changes);
    free(candidates);
    free(listing.case_marks);
    free(listing.weighing.witnesses.items);
    map_free(&listing.causes);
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
