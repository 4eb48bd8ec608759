#include "behaviour/history.h"

#include "platform/wildcard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ITEMS = 500 // of one side of a series
};

struct reading {
    struct run_history *history;
    size_t case_index;
    enum side side;
    const char *rest; // of the line, from the tab before its next column
    const char *none; // the empty string
    const char *session, *provider, *event;
    struct series *session_series, *presence;
    size_t layout_count;
};

static const char *intern(struct run_history *history, const char *text, size_t length)
{
    size_t count = history->strings.count;
    const size_t *index = map_insert(&history->string_indexes, text, length, count);
    if (index && *index < count)
        return history->strings.items[*index];
    const char *copy = arena_copy(&history->arena, text, length);
    history->failed |= !index || !copy || !ARRAY_PUSH(&history->strings, copy);
    return copy ? copy : "";
}

static bool has_column(const struct reading *reading)
{
    return *reading->rest == '\t';
}

static const char *take(struct reading *reading)
{
    if (!has_column(reading))
        return reading->none;
    const char *start = reading->rest + 1;
    reading->rest = start + strcspn(start, "\t\n");
    return intern(reading->history, start, (size_t)(reading->rest - start));
}

static bool is_in_focus(struct run_history *history, const struct topic *topic)
{
    bool matches = history->focus.count == 0;
    struct text name = {0};
    for (size_t form = 0; history->focus.count > 0 && form < 4; form++) {
        bool has_provider = form & 1, has_field = form & 2;
        text_truncate(&name, 0);
        text_format(&name, "%s%s%s%s%s", has_provider ? topic->provider : "",
                    has_provider ? "/" : "", topic->event, has_field ? "." : "",
                    has_field ? topic->field : "");
        for (size_t i = 0; i < history->focus.count; i++) {
            const char *glob = history->focus.items[i];
            if (strcmp(glob, text_string(&name)) != 0 &&
                !wildcard_matches(glob, text_string(&name)))
                continue;
            matches = true;
            if (history->focus_matches)
                history->focus_matches[i] = true;
        }
    }
    history->failed |= name.failed;
    text_free(&name);
    return matches;
}

static size_t find_topic(struct run_history *history, struct topic topic)
{
    uintptr_t key[] = {(uintptr_t)topic.provider, (uintptr_t)topic.event, (uintptr_t)topic.field,
                       topic.aspect};
    size_t count = history->topics.count;
    const size_t *index = map_insert(&history->topic_indexes, key, sizeof key, count);
    if (index && *index < count)
        return *index;
    key[3] = topic.aspect < ASPECT_TYPE ? topic.aspect : ASPECT_TYPE;
    const size_t *subject =
        map_insert(&history->subjects, key, sizeof key, history->subjects.count);
    topic.is_in_focus = is_in_focus(history, &topic);
    topic.subject = subject ? *subject : 0;
    history->failed |= !index || !subject || !ARRAY_PUSH(&history->topics, topic);
    return count;
}

struct place {
    enum aspect aspect;
    const char *field, *where, *event; // each may be NULL for the usual
    enum observed_role role;
};

// Counts this run in the series. NULL if memory has run out.
static struct series *visit_series(struct reading *reading, struct place place)
{
    struct run_history *history = reading->history;
    const char *where = place.where ? place.where : reading->none;
    size_t topic = find_topic(
        history, (struct topic){reading->provider, place.event ? place.event : reading->event,
                                place.field ? place.field : reading->none, .aspect = place.aspect});
    const uintptr_t key[] = {topic, reading->case_index, (uintptr_t)reading->session,
                             (uintptr_t)where};
    size_t count = history->all_series.count;
    const size_t *index = map_insert(&history->series_indexes, key, sizeof key, count);
    history->failed |= !index;
    if (!history->failed && *index == count) {
        struct series blank = {reading->case_index,
                               topic,
                               place.aspect == ASPECT_PRESENCE ? reading->session_series
                                                               : reading->presence,
                               reading->session,
                               where,
                               .role = place.role ? place.role : OBSERVED_EXACT};
        struct series *added = arena_copy_item(&history->arena, &blank, sizeof blank);
        history->failed = !added || !ARRAY_PUSH(&history->all_series, added) ||
                          !ARRAY_PUSH(&history->topics.items[topic].series, added);
    }
    if (history->failed)
        return NULL;
    struct series *series = history->all_series.items[*index];
    struct samples *samples = &series->sides[reading->side];
    samples->runs += samples->last_run != history->run_count;
    samples->last_run = history->run_count;
    return series;
}

static void add_item(struct reading *reading, struct series *series, const char *text)
{
    if (!series)
        return;
    struct run_history *history = reading->history;
    struct sample_item **link = &series->sides[reading->side].items;
    size_t count = 0;
    for (; *link && (*link)->text != text; count++)
        link = &(*link)->next;
    if (!*link && count == MOST_ITEMS)
        return;
    if (!*link)
        *link =
            arena_copy_item(&history->arena, &(struct sample_item){.text = text}, sizeof **link);
    history->failed |= !*link;
    if (*link && (*link)->last_run != history->run_count) {
        (*link)->last_run = history->run_count;
        (*link)->runs++;
    }
}

static void add_text(struct reading *reading, struct place place, const char *text)
{
    if (*text)
        add_item(reading, visit_series(reading, place), text);
}

static void add_columns(struct reading *reading, struct place place)
{
    struct series *series = visit_series(reading, place);
    while (has_column(reading))
        add_item(reading, series, take(reading));
}

// Gives the topic, or NULL if the text is no positive number.
static struct topic *add_number(struct reading *reading, struct place place, const char *text)
{
    double number = strtod(text, NULL);
    struct series *series = number > 0 && isfinite(number) ? visit_series(reading, place) : NULL;
    if (!series)
        return NULL;
    struct samples *samples = &series->sides[reading->side];
    samples->low = samples->runs == 1 ? number : fmin(samples->low, number);
    samples->high = fmax(samples->high, number);
    samples->log_sum += log(number);
    return &reading->history->topics.items[series->topic_index];
}

static void read_subject(struct reading *reading)
{
    reading->session = take(reading);
    reading->provider = take(reading);
    reading->event = take(reading);
    reading->layout_count = 0;
    reading->presence = NULL;
    if (!*reading->event)
        reading->session_series = visit_series(reading, (struct place){.aspect = ASPECT_SESSION});
    else if (reading->session_series)
        reading->presence = visit_series(reading, (struct place){.aspect = ASPECT_PRESENCE});
}

static void read_schema(struct reading *reading)
{
    reading->presence->has_several_layouts |= reading->layout_count++ > 0;
    for (enum aspect aspect = ASPECT_VERSION; aspect <= ASPECT_OPCODE; aspect++)
        add_text(reading, (struct place){.aspect = aspect}, take(reading));
    while (has_column(reading)) {
        const char *field = take(reading);
        add_text(reading, (struct place){ASPECT_TYPE, .field = field}, take(reading));
    }
}

static void read_count(struct reading *reading)
{
    const char *count = take(reading);
    enum observed_role role = (enum observed_role)take(reading)[0];
    if (role == OBSERVED_VARIES)
        reading->presence->role = role;
    add_number(reading, (struct place){ASPECT_COUNT, .role = role}, count);
    add_text(reading, (struct place){.aspect = ASPECT_STACK}, take(reading));
}

// The order of two events is a fact about the one whose name sorts first.
static void read_order(struct reading *reading)
{
    while (has_column(reading)) {
        const char *earlier = take(reading);
        bool is_mine = strcmp(reading->event, earlier) < 0;
        const char *words = is_mine ? "after" : "before";
        add_text(reading,
                 (struct place){ASPECT_ORDER, .where = is_mine ? earlier : reading->event,
                                .event = is_mine ? reading->event : earlier},
                 intern(reading->history, words, strlen(words)));
    }
}

// Runs with the same values are one sample of the step, since they are not independent.
static void add_step(struct reading *reading, struct place place, const char *size,
                     const char *step)
{
    struct topic *topic = *step ? add_number(reading, place, size) : NULL;
    if (!topic)
        return;
    struct run_history *history = reading->history;
    const uintptr_t key[] = {topic->subject, reading->side, (uintptr_t)size};
    size_t count = history->step_samples.count;
    unsigned long bits = strtoul(step, NULL, 10);
    history->failed |= !map_insert(&history->step_samples, key, sizeof key, 0);
    if (history->step_samples.count > count)
        topic->steps[reading->side][bits < STEP_COUNT ? bits : STEP_COUNT - 1]++;
}

static void read_field(struct reading *reading, bool is_reference)
{
    struct place place = {ASPECT_REFERENCE, .field = take(reading)};
    place.where = take(reading);
    if (is_reference) {
        add_columns(reading, place);
        return;
    }
    place.role = (enum observed_role)take(reading)[0];
    // An event that reports a time is often written by a timer, so load decides whether it is.
    if (place.role == OBSERVED_CLOCK)
        reading->presence->role = OBSERVED_CLOCK;
    place.aspect = ASPECT_ZERO;
    add_text(reading, place, take(reading));
    const char *size = take(reading);
    place.aspect = ASPECT_SIZE;
    add_number(reading, place, size);
    place.aspect = ASPECT_STEP;
    add_step(reading, place, size, take(reading));
    place.aspect = ASPECT_VALUES;
    if (has_column(reading))
        add_columns(reading, place);
}

static void read_line(struct reading *reading, char letter)
{
    if (letter == 'e')
        read_subject(reading);
    else if (reading->presence && letter == 's')
        read_schema(reading);
    else if (!reading->presence || reading->history->is_schema_only)
        return;
    else if (letter == 'n')
        read_count(reading);
    else if (letter == 'o')
        read_order(reading);
    else if (letter == 'f' || letter == 'r')
        read_field(reading, letter == 'r');
}

void history_add_run(struct run_history *history, size_t case_index, enum side side,
                     const char *observation)
{
    struct reading reading = {history, case_index, side, .none = intern(history, "", 0)};
    history->run_count++;
    for (const char *line = observation; *line && !history->failed;) {
        reading.rest = line + 1;
        read_line(&reading, *line);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
}

size_t history_add_case(struct run_history *history, struct history_case added)
{
    size_t index = history->cases.count;
    history->failed |= !ARRAY_PUSH(&history->cases, added);
    return index;
}

void history_free(struct run_history *history)
{
    ARRAY_FOR_EACH(struct topic, topic, &history->topics)
        free(topic->series.items);
    free(history->cases.items);
    free(history->topics.items);
    free(history->all_series.items);
    free(history->strings.items);
    map_free(&history->string_indexes);
    map_free(&history->topic_indexes);
    map_free(&history->series_indexes);
    map_free(&history->subjects);
    map_free(&history->step_samples);
    arena_free(&history->arena);
}
