#include "behaviour/series.h"

#include <math.h>
#include <string.h>

// Ratios of the sides' numbers.
#define SMALL_RATIO 1.25
#define SLIGHT_RATIO 1.1

enum {
    MOST_DESCRIBED = 5
};

double chance_of_one_side(size_t hits, size_t these, size_t others)
{
    double chance = 1;
    for (size_t i = 0; i < hits; i++)
        chance *= (double)(these - i) / (double)(these + others - i);
    return chance;
}

bool aspect_is_schema(enum aspect aspect)
{
    return (aspect >= ASPECT_VERSION && aspect <= ASPECT_OPCODE) || aspect == ASPECT_POSITION ||
           aspect == ASPECT_TYPE;
}

static bool is_number(enum aspect aspect)
{
    return aspect == ASPECT_COUNT || aspect == ASPECT_SIZE || aspect == ASPECT_ALIGNMENT;
}

uint32_t series_runs(enum aspect aspect, const struct series *series, enum side side)
{
    bool may_be_absent = aspect == ASPECT_PRESENCE || aspect == ASPECT_TYPE;
    return (may_be_absent ? series->parent : series)->sides[side].runs;
}

static const struct sample_item *find_item(const struct samples *samples, const char *text)
{
    const struct sample_item *item = samples->items;
    while (item && item->text != text)
        item = item->next;
    return item;
}

static bool is_steady(const struct samples *samples)
{
    for (const struct sample_item *item = samples->items; item; item = item->next) {
        if (item->runs != samples->runs)
            return false;
    }
    return samples->low >= samples->high;
}

static const char *find_unique_item(const struct samples *samples, const struct samples *other)
{
    // A single run, as a baseline has, proves nothing if the other side shows that the values vary.
    if (samples->runs == 1 && !is_steady(other))
        return NULL;
    for (const struct sample_item *item = samples->items; item; item = item->next) {
        if (item->runs == samples->runs && !find_item(other, item->text))
            return item->text;
    }
    return NULL;
}

// An empty string is in any list.
static bool have_item_in_common(const struct samples *old, const struct samples *new)
{
    for (const struct sample_item *item = old->items; item; item = item->next) {
        if (find_item(new, item->text) && strcmp(item->text, "\"\"") != 0)
            return true;
    }
    return false;
}

static bool has_zero(const struct samples *samples)
{
    const struct sample_item *item = samples->items;
    while (item && strcmp(item->text, "0") != 0)
        item = item->next;
    return item != NULL;
}

static struct difference compare_presence(const struct series *series)
{
    const struct samples *had = series->sides, *could = series->parent->sides;
    bool is_gain = had[SIDE_OLD].runs == 0;
    enum side with = is_gain ? SIDE_NEW : SIDE_OLD, without = is_gain ? SIDE_OLD : SIDE_NEW;
    if (had[without].runs == 0 && 4 * had[with].runs >= 3 * could[with].runs)
        return (struct difference){
            SERIES_DIFFERS,
            chance_of_one_side(had[with].runs, could[with].runs, could[without].runs),
            .is_gain = is_gain};
    bool is_always = had[with].runs == could[with].runs && had[without].runs == could[without].runs;
    return (struct difference){.state = is_always ? SERIES_SAME : SERIES_NOISY};
}

static struct difference compare_items(enum aspect aspect, const struct series *series)
{
    const struct samples *old = &series->sides[SIDE_OLD], *new = &series->sides[SIDE_NEW];
    struct difference found = {
        is_steady(old) && is_steady(new) ? SERIES_SAME : SERIES_NOISY,
        .unique_items = {find_unique_item(old, new), find_unique_item(new, old)}};
    // Which fields share an address depends on which events came. A wrong address matches none
    // of those that it did.
    if (aspect == ASPECT_REFERENCE && !old->items && !new->items)
        return (struct difference){.state = SERIES_NO_DATA};
    if (aspect == ASPECT_REFERENCE && have_item_in_common(old, new))
        return (struct difference){.state = SERIES_SAME};
    if (found.unique_items[SIDE_OLD] || found.unique_items[SIDE_NEW])
        found.state = SERIES_DIFFERS;
    if (aspect == ASPECT_ZERO && old->items && *old->items->text == '1') {
        found.is_gain = true;
        found.state = found.state == SERIES_SAME ? SERIES_NO_DATA : found.state;
    }
    found.is_gain |= aspect == ASPECT_REFERENCE && !old->items;
    return found;
}

static struct difference compare_numbers(enum aspect aspect, const struct series *series)
{
    const struct samples *old = &series->sides[SIDE_OLD], *new = &series->sides[SIDE_NEW];
    double log_ratio = new->log_sum / new->runs - old->log_sum / old->runs;
    double ratio = exp(fabs(log_ratio));
    bool are_apart = old->high < new->low || new->high < old->low;
    bool are_steady = is_steady(old) && is_steady(new);
    struct difference found = {SERIES_NOISY, .log_ratio = log_ratio, .is_gain = log_ratio > 0};
    if (are_apart && (ratio >= LARGE_RATIO ||
                      (aspect == ASPECT_COUNT && are_steady && series->role != OBSERVED_VARIES)))
        found.state = SERIES_DIFFERS;
    else if (aspect == ASPECT_COUNT ? are_steady : ratio < SMALL_RATIO)
        found.state = SERIES_SAME;
    // Another build has a few more or fewer methods, types and objects.
    if (found.state == SERIES_DIFFERS && ratio < SLIGHT_RATIO && series->role == OBSERVED_BUILD)
        found.state = SERIES_IDENTITY;
    return found;
}

static bool only_identifies_build(const struct run_history *history, enum aspect aspect,
                                  const struct series *series)
{
    bool is_exact = aspect == ASPECT_VALUES || aspect == ASPECT_PATTERN;
    switch (series->role) {
    case OBSERVED_VERSION:
        return !history->has_one_version;
    case OBSERVED_MACHINE:
        return !history->can_rerun[SIDE_OLD] && aspect != ASPECT_ZERO;
    case OBSERVED_BUILD:
        // Offsets, indexes and counts start from 0 in any build, unless they are off by one.
        return is_exact && has_zero(&series->sides[SIDE_OLD]) == has_zero(&series->sides[SIDE_NEW]);
    case OBSERVED_OWN:
        return is_exact && history->has_other_agent;
    case OBSERVED_DEPTH:
        return is_exact && history->has_other_major;
    case OBSERVED_NAMES:
        return is_exact && have_item_in_common(&series->sides[SIDE_OLD], &series->sides[SIDE_NEW]);
    default:
        return false;
    }
}

struct difference series_compare(const struct run_history *history, enum aspect aspect,
                                 const struct series *series)
{
    uint32_t old_runs = series_runs(aspect, series, SIDE_OLD);
    uint32_t new_runs = series_runs(aspect, series, SIDE_NEW);
    if (aspect == ASPECT_SESSION || old_runs == 0 || new_runs == 0)
        return (struct difference){.state = SERIES_NO_DATA};
    struct difference found;
    if (aspect == ASPECT_PRESENCE || !series->sides[SIDE_OLD].runs ||
        !series->sides[SIDE_NEW].runs) {
        found = compare_presence(series);
    } else {
        found = is_number(aspect) ? compare_numbers(aspect, series) : compare_items(aspect, series);
        found.chance = chance_of_one_side(old_runs, old_runs, new_runs);
    }
    // Metadata does not vary by chance, unless the event has several layouts or its id depends on
    // the order of use. If the old build can be rerun, it is confirmed by reruns all the same.
    if (aspect_is_schema(aspect) && aspect != ASPECT_ID && !series->parent->has_several_layouts &&
        !history->can_rerun[SIDE_OLD])
        found.chance = 0;
    if (found.state == SERIES_DIFFERS && only_identifies_build(history, aspect, series))
        found.state = SERIES_IDENTITY;
    return found;
}

// Of a long list, only what the other side lacks.
static void describe_items(struct text *out, const struct samples *samples,
                           const struct samples *other)
{
    size_t count = 0, shown = 0;
    for (const struct sample_item *item = samples->items; item; item = item->next)
        count++;
    bool is_abridged = count > MOST_DESCRIBED && find_unique_item(samples, other);
    for (const struct sample_item *item = samples->items; item && shown < MOST_DESCRIBED;
         item = item->next) {
        if (is_abridged && find_item(other, item->text))
            continue;
        text_format_safely(out, "%s%s", shown++ > 0 ? ", " : "", item->text);
    }
    text_append(out, shown < count ? ", ..." : "");
}

static void describe_number(struct text *out, enum aspect aspect, const struct series *series,
                            const struct samples *samples)
{
    if (aspect != ASPECT_COUNT)
        text_format(out, "%s %.3g", series->role == OBSERVED_ADDRESS ? "addresses near" : "about",
                    exp(samples->log_sum / samples->runs));
    else if (samples->low < samples->high)
        text_format(out, "%.0f to %.0f", samples->low, samples->high);
    else
        text_format(out, "%.0f", samples->low);
}

void series_describe(struct text *out, enum aspect aspect, const struct series *series,
                     enum side side)
{
    const struct samples *samples = &series->sides[side];
    const struct samples *other = &series->sides[side == SIDE_OLD ? SIDE_NEW : SIDE_OLD];
    if (samples->runs == 0) {
        text_append(out, "absent");
    } else if (aspect == ASPECT_PRESENCE) {
        text_append(out, "written");
    } else if (is_number(aspect)) {
        describe_number(out, aspect, series, samples);
    } else if (aspect == ASPECT_ZERO) {
        bool is_zero = samples->items && *samples->items->text == '1';
        text_append(out, is_zero ? "always zero or empty" : "has a value");
    } else if (aspect == ASPECT_REFERENCE) {
        text_format_safely(out, "equals %s",
                           samples->items ? samples->items->text : "no other field");
    } else {
        describe_items(out, samples, other);
    }
    if (aspect == ASPECT_ORDER)
        text_format_safely(out, " %s", series->where);
}
