// docs/targets.md gives the margins that are used here.
#include "result/pins.h"

#include "base/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WORD_CHARACTERS "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

// The values of one name in all the samples.
struct observed {
    const char *name;
    ARRAY_OF(const struct named_value *) distinct;
    size_t count; // of the samples that have it
    size_t text_count;
    double least, most; // of the numbers
    bool is_out_of_memory;
};

static struct observed observe(const struct failure_samples *samples, const char *name)
{
    struct observed observed = {.name = name, .least = INFINITY, .most = -INFINITY};
    struct map seen = {0};
    for (size_t i = 0; i < samples->count; i++) {
        const struct named_value *value = failure_find_value(samples->items[i], name);
        if (!value)
            continue;
        observed.count++;
        observed.text_count += value->text != NULL;
        if (!value->text) {
            observed.least = fmin(observed.least, value->number);
            observed.most = fmax(observed.most, value->number);
        }
        size_t known = seen.count;
        const size_t *index = value->text
                                  ? map_insert(&seen, value->text, strlen(value->text) + 1, 0)
                                  : map_insert(&seen, &value->number, sizeof value->number, 0);
        observed.is_out_of_memory |= !index;
        if (seen.count > known)
            observed.is_out_of_memory |= !ARRAY_PUSH(&observed.distinct, value);
    }
    map_free(&seen);
    return observed;
}

static void append_range(struct text *yaml, double least, double most)
{
    text_format(yaml, "{min: %.15g, max: %.15g}", least, most);
}

// A figure that varied will go beyond the few runs that were seen, the more so the more it varied.
static void append_number_pin(const struct observed *observed, struct text *yaml)
{
    double least = observed->least, most = observed->most;
    if (strcmp(observed->name, "ms") == 0) {
        append_range(yaml, floor(least * 0.8), ceil(most * 1.5 + 1));
    } else if (strcmp(observed->name, "percent") == 0) {
        double margin = fmax(10, most - least);
        append_range(yaml, fmax(0, floor(least - margin)), fmin(100, ceil(most + margin)));
    } else if (strcmp(observed->name, "offset") == 0 && most > 0) {
        // It moves with the length of the command line.
        text_format(yaml, "{min: %d}", least > 0);
    } else if (least == most) {
        text_format(yaml, "%.17g", least);
    } else {
        double factor = most <= least * 1.05 ? 1.25 : most <= least * 2 ? 4 : 10;
        append_range(yaml, ceil(least / factor), ceil(most * factor));
    }
}

static void append_literal(const struct named_value *value, struct text *yaml)
{
    if (!value->text) {
        text_format(yaml, "%.17g", value->number);
        return;
    }
    // The next build will be in another folder.
    const char *file =
        value->text[0] == '/' && value->text[1] != '/' ? strrchr(value->text, '/') : NULL;
    bool is_path = file && file > value->text && file[1] != '\0';
    const char *text = is_path ? file + 1 : value->text;
    text_append(yaml, is_path ? "{path: " : "");
    text_append_quoted(yaml, text, strlen(text));
    text_append(yaml, is_path ? "}" : "");
}

// A pattern for texts that differ only in some of their words, as ids with a checksum do. False if
// they differ in more, or in every word.
static bool append_pattern(const struct observed *observed, struct text *pattern)
{
    size_t count = observed->distinct.count;
    const char **rest = calloc(count + 1, sizeof *rest);
    if (!rest)
        return false;
    for (size_t i = 0; i < count; i++)
        rest[i] = observed->distinct.items[i]->text;
    bool is_alike = count > 0, has_fixed_word = false;
    while (is_alike) {
        const char *word = rest[0];
        size_t length = strspn(word, WORD_CHARACTERS);
        bool is_fixed = true;
        char separator = word[length];
        for (size_t i = 0; i < count; i++) {
            size_t other_length = strspn(rest[i], WORD_CHARACTERS);
            is_fixed &= other_length == length && memcmp(rest[i], word, length) == 0;
            is_alike &= rest[i][other_length] == separator;
            rest[i] += other_length + 1;
        }
        has_fixed_word |= is_fixed && length > 0;
        if (is_fixed)
            text_append_bytes(pattern, word, length);
        else
            text_append(pattern, "[0-9A-Za-z]*");
        if (separator == '\0')
            break;
        text_append(pattern, strchr("\\^$.|?*+()[{", separator) ? "\\" : "");
        text_append_char(pattern, separator);
    }
    free(rest);
    return is_alike && has_fixed_word;
}

static bool has_few_distinct_values(const struct observed *observed)
{
    return observed->distinct.count == 1 || observed->distinct.count * 3 <= observed->count;
}

// An address, a thread id or junk is new in each run. All that holds of it is that it is not zero.
static void append_varying_pin(const struct observed *observed, struct text *yaml)
{
    static const char *const zeros[] = {"0", "0x0", "none", "", NULL};
    struct text pattern = {0};
    if (observed->text_count == observed->count && append_pattern(observed, &pattern)) {
        text_append(yaml, "{matches: ");
        text_append_quoted(yaml, text_string(&pattern), pattern.length);
        text_append_char(yaml, '}');
    } else {
        bool has_zero = false;
        for (size_t i = 0; i < observed->distinct.count; i++) {
            const char *text = observed->distinct.items[i]->text;
            has_zero |= !text || zeros[text_index_in(text, zeros)] != NULL;
        }
        text_append(yaml, has_zero ? "{missing: false}" : "{not: [0, \"0x0\", none, \"\"]}");
    }
    yaml->failed |= pattern.failed;
    text_free(&pattern);
}

static void append_pin(const struct observed *observed, size_t sample_count, struct text *yaml)
{
    // These name the failure, so no value but those that were seen is the same failure.
    static const char *const identifying[] = {"wrong", "signal",  "status",
                                              "event", "session", NULL};
    bool is_list =
        observed->text_count > 0 && (has_few_distinct_values(observed) ||
                                     identifying[text_index_in(observed->name, identifying)]);
    bool may_be_missing = observed->count < sample_count;
    bool has_choices = may_be_missing || (is_list && observed->distinct.count > 1);
    text_append(yaml, has_choices ? "[" : "");
    if (observed->text_count == 0)
        append_number_pin(observed, yaml);
    else if (!is_list)
        append_varying_pin(observed, yaml);
    for (size_t i = 0; is_list && i < observed->distinct.count; i++) {
        text_append(yaml, i > 0 ? ", " : "");
        append_literal(observed->distinct.items[i], yaml);
    }
    text_append(yaml, may_be_missing ? ", {missing: true}" : "");
    text_append(yaml, has_choices ? "]" : "");
}

// Beside a measured interval or share, these only say how many events it was measured on.
static bool is_sample_size(const struct failure *failure, const char *name)
{
    static const char *const sizes[] = {"gaps", "matching", "count", "frames", NULL};
    bool is_measured = failure_find_value(failure, "ms") || failure_find_value(failure, "percent");
    return is_measured && sizes[text_index_in(name, sizes)];
}

// The keys of the record are the names, in the order in which the samples have them.
static struct record list_names(const struct failure_samples *samples)
{
    struct record names = {0};
    for (size_t i = 0; i < samples->count; i++) {
        const struct failure *failure = samples->items[i];
        for (size_t j = 0; j < FAILURE_MOST_VALUES && failure->values[j].name; j++) {
            if (!is_sample_size(failure, failure->values[j].name))
                record_set(&names, failure->values[j].name, "");
        }
    }
    return names;
}

void pins_append(const struct failure_samples *samples, struct text *yaml)
{
    struct record names = list_names(samples);
    yaml->failed |= names.failed;
    for (size_t i = 0; i < names.entries.count; i++) {
        const char *name = names.entries.items[i].key;
        struct observed observed = observe(samples, name);
        text_append(yaml, i > 0 ? ", " : "{");
        if (name[strspn(name, WORD_CHARACTERS "$_.-")] == '\0')
            text_append(yaml, name);
        else
            text_append_quoted(yaml, name, strlen(name));
        text_append(yaml, ": ");
        yaml->failed |= observed.is_out_of_memory;
        if (!yaml->failed)
            append_pin(&observed, samples->count, yaml);
        free(observed.distinct.items);
    }
    text_append(yaml, names.entries.count > 0 ? "}" : "");
    record_free(&names);
}

bool pins_need_more_samples(const struct failure_samples *samples)
{
    struct record names = list_names(samples);
    bool needs_more = false;
    ARRAY_FOR_EACH(const struct record_entry, name, &names.entries) {
        struct observed observed = observe(samples, name->key);
        bool has_repeats = observed.distinct.count * 4 <= observed.count * 3;
        bool is_measured = strcmp(observed.name, "ms") == 0 || strcmp(observed.name, "offset") == 0;
        needs_more |= observed.count < samples->count ||
                      (observed.distinct.count > 1 && has_repeats && !is_measured);
        free(observed.distinct.items);
    }
    record_free(&names);
    return needs_more;
}
