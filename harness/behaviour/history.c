#include "behaviour/history.h"

#include "platform/wildcard.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ITEMS = 500 // of one side of a series
};

struct line_reader {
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

static bool has_column(const struct line_reader *reader)
{
    return *reader->rest == '\t';
}

static const char *next_column(struct line_reader *reader)
{
    if (!has_column(reader))
        return reader->none;
    const char *start = reader->rest + 1;
    reader->rest = start + strcspn(start, "\t\n");
    return intern(reader->history, start, (size_t)(reader->rest - start));
}

static bool is_in_focus(struct run_history *history, const struct series_group *group)
{
    bool matches = history->focus.count == 0;
    struct text name = {0};
    for (size_t form = 0; history->focus.count > 0 && form < 4; form++) {
        bool has_provider = form & 1, has_field = form & 2;
        text_truncate(&name, 0);
        text_format(&name, "%s%s%s%s%s", has_provider ? group->provider : "",
                    has_provider ? "/" : "", group->event, has_field ? "." : "",
                    has_field ? group->field : "");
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

static size_t find_group(struct run_history *history, struct series_group group)
{
    uintptr_t key[] = {(uintptr_t)group.provider, (uintptr_t)group.event, (uintptr_t)group.field,
                       group.aspect};
    size_t count = history->groups.count;
    const size_t *index = map_insert(&history->group_indexes, key, sizeof key, count);
    if (index && *index < count)
        return *index;
    key[3] = group.aspect < ASPECT_TYPE ? group.aspect : ASPECT_TYPE;
    const size_t *change_id =
        map_insert(&history->change_ids, key, sizeof key, history->change_ids.count);
    group.is_in_focus = is_in_focus(history, &group);
    group.change_id = change_id ? *change_id : 0;
    history->failed |= !index || !change_id || !ARRAY_PUSH(&history->groups, group);
    return count;
}

struct series_key {
    enum aspect aspect;
    const char *field, *where, *event; // NULL for none, or for the current event
    enum observed_role role;
};

// Counts this run in the series. NULL if memory has run out.
static struct series *visit_series(struct line_reader *reader, struct series_key which)
{
    struct run_history *history = reader->history;
    const char *where = which.where ? which.where : reader->none;
    size_t group = find_group(
        history,
        (struct series_group){reader->provider, which.event ? which.event : reader->event,
                              which.field ? which.field : reader->none, .aspect = which.aspect});
    const uintptr_t key[] = {group, reader->case_index, (uintptr_t)reader->session,
                             (uintptr_t)where};
    size_t count = history->all_series.count;
    const size_t *index = map_insert(&history->series_indexes, key, sizeof key, count);
    history->failed |= !index;
    if (!history->failed && *index == count) {
        struct series blank = {reader->case_index,
                               group,
                               which.aspect == ASPECT_PRESENCE ? reader->session_series
                                                               : reader->presence,
                               reader->session,
                               where,
                               .role = which.role ? which.role : OBSERVED_EXACT};
        struct series *added = arena_copy_item(&history->arena, &blank, sizeof blank);
        history->failed = !added || !ARRAY_PUSH(&history->all_series, added) ||
                          !ARRAY_PUSH(&history->groups.items[group].series, added);
    }
    if (history->failed)
        return NULL;
    struct series *series = history->all_series.items[*index];
    struct samples *samples = &series->sides[reader->side];
    samples->runs += samples->last_run != history->run_count;
    samples->last_run = history->run_count;
    return series;
}

static void add_item(struct line_reader *reader, struct series *series, const char *text)
{
    if (!series)
        return;
    struct run_history *history = reader->history;
    struct sample_item **link = &series->sides[reader->side].items;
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

static void add_text(struct line_reader *reader, struct series_key which, const char *text)
{
    if (*text)
        add_item(reader, visit_series(reader, which), text);
}

static void add_columns(struct line_reader *reader, struct series_key which)
{
    struct series *series = visit_series(reader, which);
    while (has_column(reader))
        add_item(reader, series, next_column(reader));
}

// Returns the group, or NULL if the text is no positive number.
static struct series_group *add_number(struct line_reader *reader, struct series_key which,
                                       const char *text)
{
    double number = strtod(text, NULL);
    struct series *series = number > 0 && isfinite(number) ? visit_series(reader, which) : NULL;
    if (!series)
        return NULL;
    struct samples *samples = &series->sides[reader->side];
    samples->low = samples->runs == 1 ? number : fmin(samples->low, number);
    samples->high = fmax(samples->high, number);
    samples->log_sum += log(number);
    return &reader->history->groups.items[series->group_index];
}

static void read_heading(struct line_reader *reader)
{
    reader->session = next_column(reader);
    reader->provider = next_column(reader);
    reader->event = next_column(reader);
    reader->layout_count = 0;
    reader->presence = NULL;
    if (!*reader->event)
        reader->session_series =
            visit_series(reader, (struct series_key){.aspect = ASPECT_SESSION});
    else if (reader->session_series)
        reader->presence = visit_series(reader, (struct series_key){.aspect = ASPECT_PRESENCE});
}

static void read_schema(struct line_reader *reader)
{
    reader->presence->has_several_layouts |= reader->layout_count++ > 0;
    for (enum aspect aspect = ASPECT_VERSION; aspect <= ASPECT_OPCODE; aspect++)
        add_text(reader, (struct series_key){.aspect = aspect}, next_column(reader));
    for (size_t position = 1; has_column(reader); position++) {
        const char *field = next_column(reader);
        char text[32];
        int length = snprintf(text, sizeof text, "field %zu", position);
        add_text(reader, (struct series_key){ASPECT_POSITION, .field = field},
                 intern(reader->history, text, (size_t)length));
        add_text(reader, (struct series_key){ASPECT_TYPE, .field = field}, next_column(reader));
    }
}

static void read_count(struct line_reader *reader)
{
    const char *count = next_column(reader);
    enum observed_role role = (enum observed_role)next_column(reader)[0];
    if (role == OBSERVED_VARIES)
        reader->presence->role = role;
    add_number(reader, (struct series_key){ASPECT_COUNT, .role = role}, count);
    add_text(reader, (struct series_key){.aspect = ASPECT_STACK}, next_column(reader));
}

// The order of two events is a fact about the one whose name sorts first.
static void read_order(struct line_reader *reader)
{
    while (has_column(reader)) {
        const char *earlier = next_column(reader);
        bool is_mine = strcmp(reader->event, earlier) < 0;
        const char *words = is_mine ? "after" : "before";
        add_text(reader,
                 (struct series_key){ASPECT_ORDER, .where = is_mine ? earlier : reader->event,
                                     .event = is_mine ? reader->event : earlier},
                 intern(reader->history, words, strlen(words)));
    }
}

static void read_neighbour(struct line_reader *reader)
{
    add_columns(reader, (struct series_key){ASPECT_ORDER, .where = next_column(reader)});
}

// Runs with the same values are one sample of the alignment, since they are not independent.
static void add_alignment(struct line_reader *reader, struct series_key which, const char *size,
                          const char *step)
{
    struct series_group *group = *step ? add_number(reader, which, size) : NULL;
    if (!group)
        return;
    struct run_history *history = reader->history;
    const uintptr_t key[] = {group->change_id, reader->side, (uintptr_t)size};
    size_t count = history->alignment_samples.count;
    unsigned long bits = strtoul(step, NULL, 10);
    history->failed |= !map_insert(&history->alignment_samples, key, sizeof key, 0);
    if (history->alignment_samples.count > count)
        group->alignments[reader->side][bits < ALIGNMENT_COUNT ? bits : ALIGNMENT_COUNT - 1]++;
}

static void read_field(struct line_reader *reader, char letter)
{
    struct series_key which = {ASPECT_REFERENCE, .field = next_column(reader)};
    which.where = next_column(reader);
    if (letter == 'r') {
        add_columns(reader, which);
        return;
    }
    which.role = (enum observed_role)next_column(reader)[0];
    if (letter == 'p') {
        which.aspect = ASPECT_PATTERN;
        add_columns(reader, which);
        return;
    }
    // An event that reports a time is often written by a timer, so load decides whether it is.
    if (which.role == OBSERVED_CLOCK)
        reader->presence->role = OBSERVED_CLOCK;
    which.aspect = ASPECT_ZERO;
    add_text(reader, which, next_column(reader));
    const char *size = next_column(reader);
    which.aspect = ASPECT_SIZE;
    add_number(reader, which, size);
    which.aspect = ASPECT_ALIGNMENT;
    add_alignment(reader, which, size, next_column(reader));
    which.aspect = ASPECT_VALUES;
    if (has_column(reader))
        add_columns(reader, which);
}

static void read_line(struct line_reader *reader, char letter)
{
    if (letter == 'e')
        read_heading(reader);
    else if (reader->presence && letter == 's')
        read_schema(reader);
    else if (!reader->presence || reader->history->is_schema_only)
        return;
    else if (letter == 'n')
        read_count(reader);
    else if (letter == 'o')
        read_order(reader);
    else if (letter == 'a')
        read_neighbour(reader);
    else if (letter == 'f' || letter == 'r' || letter == 'p')
        read_field(reader, letter);
}

void history_add_run(struct run_history *history, size_t case_index, enum side side,
                     const char *observation)
{
    struct line_reader reader = {history, case_index, side, .none = intern(history, "", 0)};
    history->run_count++;
    for (const char *line = observation; *line && !history->failed;) {
        reader.rest = line + 1;
        read_line(&reader, *line);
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
    ARRAY_FOR_EACH(struct series_group, group, &history->groups)
        free(group->series.items);
    free(history->cases.items);
    free(history->groups.items);
    free(history->all_series.items);
    free(history->strings.items);
    map_free(&history->string_indexes);
    map_free(&history->group_indexes);
    map_free(&history->series_indexes);
    map_free(&history->change_ids);
    map_free(&history->alignment_samples);
    arena_free(&history->arena);
}
