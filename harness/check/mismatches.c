#include "check/mismatches.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DISTINCT = 100000 // `distinct` stops here, which bounds the memory
};

static int compare_with_end(const char *text, const long double *number,
                            const struct range_end *end)
{
    if (number && end->is_number)
        return (*number > end->number) - (*number < end->number);
    return strcmp(text, text_string(&end->text));
}

static void set_end(struct range_end *end, const char *text, const long double *number)
{
    end->is_number = number != NULL;
    end->number = number ? *number : 0;
    text_truncate(&end->text, 0);
    text_append(&end->text, text);
}

void mismatches_add_value(struct mismatches *mismatches, const char *name, const char *text,
                          const long double *number)
{
    size_t at = 0;
    while (at < mismatches->ranges.count && strcmp(mismatches->ranges.items[at].name, name) != 0)
        at++;
    bool is_new = at == mismatches->ranges.count;
    if (is_new && !ARRAY_PUSH(&mismatches->ranges, (struct value_range){.name = name})) {
        mismatches->is_out_of_memory = true;
        return;
    }
    struct value_range *range = &mismatches->ranges.items[at];
    if (is_new || compare_with_end(text, number, &range->lowest) < 0)
        set_end(&range->lowest, text, number);
    if (is_new || compare_with_end(text, number, &range->highest) > 0)
        set_end(&range->highest, text, number);
    mismatches->is_out_of_memory |= range->lowest.text.failed || range->highest.text.failed;
}

void mismatches_add_field(struct mismatches *mismatches, const char *name, const char *text,
                          const long double *number)
{
    mismatches_add_value(mismatches, name, text, number);
    if (mismatches->distinct.count == MOST_DISTINCT)
        return;
    unsigned long long key[] = {map_hash(name, strlen(name)), map_hash(text, strlen(text))};
    mismatches->is_out_of_memory |= !map_insert(&mismatches->distinct, key, sizeof key, 0);
}

static void add_end(struct mismatches *mismatches, struct failure *failure, const char *name,
                    const char *suffix, const struct range_end *end)
{
    const char *full_name = arena_format(&mismatches->arena, "%s.%s", name, suffix);
    if (!full_name)
        mismatches->is_out_of_memory = true;
    else if (end->is_number && end->text.length == 0)
        failure_add_number(failure, full_name, (double)end->number);
    else
        failure_add_text(failure, full_name, text_string(&end->text));
}

static int compare_problems(const void *left, const void *right)
{
    return strcmp(((const struct record_entry *)left)->key,
                  ((const struct record_entry *)right)->key);
}

void mismatches_summarize(struct mismatches *mismatches, struct failure *failure)
{
    struct text *problems = &mismatches->problem_list;
    ARRAY_SORT(&mismatches->problems.entries, compare_problems);
    ARRAY_FOR_EACH(const struct record_entry, entry, &mismatches->problems.entries)
        text_format(problems, "%s%s", problems->length > 0 ? ", " : "", entry->key);
    mismatches->is_out_of_memory |= problems->failed || mismatches->problems.failed;
    if (problems->length > 0)
        failure_add_text(failure, "wrong", text_string(problems));
    failure_add_number(failure, "mismatches", (double)mismatches->count);
    if (mismatches->count > 1 && mismatches->distinct.count > 0)
        failure_add_number(failure, "distinct", (double)mismatches->distinct.count);
    ARRAY_FOR_EACH(const struct value_range, range, &mismatches->ranges) {
        const struct range_end *lowest = &range->lowest;
        if (compare_with_end(text_string(&lowest->text), lowest->is_number ? &lowest->number : NULL,
                             &range->highest) == 0)
            continue;
        add_end(mismatches, failure, range->name, "min", lowest);
        add_end(mismatches, failure, range->name, "max", &range->highest);
    }
}

void mismatches_free(struct mismatches *mismatches)
{
    for (size_t i = 0; i < mismatches->ranges.count; i++) {
        text_free(&mismatches->ranges.items[i].lowest.text);
        text_free(&mismatches->ranges.items[i].highest.text);
    }
    free(mismatches->ranges.items);
    record_free(&mismatches->problems);
    map_free(&mismatches->distinct);
    text_free(&mismatches->problem_list);
    arena_free(&mismatches->arena);
}
