// Known failures of format 1. There an entry lists its checks by name, and its `kind`, `values` and
// `actual` describe only the first of them. `actual` is a part of a message as it was worded then.
#include "target/known.h"

#include "platform/wildcard.h"

#include <string.h>

// Each `%` stands for any text. `*` does too, but that text is not in the old wording.
static const struct {
    const char *today, *format_1;
} wordings[] = {
    {"0 matching events", "no such event"},
    {"% event", "%"},
    {"% events", "%"},
    {"% event", "% came"},
    {"% events", "% came"},
    {"% distinct value*", "%"},
    {"a sum of %", "%"},
    {"% event*, of which % lost", "%, of which % lost"},
    {"% distinct value*, of which % lost", "%, of which % lost"},
    {"% and % events", "% against %"},
    {"%, which is not a count", "%, which is no count"},
    {"%, which is not a number", "%, which is no number"},
    {"% in the first event", "% at first"},
    {"* is [%] in *; the first difference is at event %", "[%], which differs at item %"},
    {"event %, instead of %", "event %, when the next should be %"},
    {"event %, after the last expected event", "event %, when there should be no more"},
    {"no more events after event %, instead of %",
     "the events end after %, when the next should be %"},
    {"% in %, which is not among the % values in the other events",
     "% in a %, which matches none of the % found"},
    {"% in %, but the matching event comes later", "% in a %, and its match comes only later"},
    {"% in %, but % in its start event %", "% in %, and % in the open %"},
    {"% has no activity id", "a % has no activity id"},
    {"% in more than one %", "%, which an earlier % had"},
    {"%, instead of its parent's activity id", "%, not the enclosing one's id"},
    {"% in %, but the previous start with that value has not stopped",
     "% in a %, and that is already open"},
    {"% in %, which has no start event", "% in a %, and that is not open"},
    {"% in %, which has no stop event", "% in a % that never stopped"},
    {"% has no start event on its thread", "a % came with nothing open on its thread"},
    {"% has no stop event", "a % never stopped"},
    {"number of pairs: %", "% pairs"},
    {"nesting depth: %", "a depth of %"},
    {"% (10th percentile of % intervals; %; the trace header says %",
     "% (the short gaps among %; %; the header says %"},
    {"measured no interval in %; the trace header says %",
     "measured no gap in %; the header says %"},
    {"%, which the session did not enable", "% came too"},
    {"% lost event*", "% were lost"},
};

// Fills the old wording with the parts of `actual`. False if it is not worded as `today`. A part
// ends at the last place where the words after it come, since a field's value before them may hold
// them too.
static bool reword(const char *actual, const char *today, const char *format_1, struct text *old)
{
    size_t fixed = strcspn(today, "%*");
    if (strncmp(actual, today, fixed) != 0)
        return false;
    actual += fixed;
    today += fixed;
    if (*today == '\0') {
        text_append(old, format_1);
        return *actual == '\0';
    }
    bool is_kept = *today == '%';
    if (is_kept) {
        size_t before = strcspn(format_1, "%");
        text_append_bytes(old, format_1, before);
        format_1 += before + 1;
    }
    size_t start = old->length;
    size_t next_fixed = strcspn(today + 1, "%*");
    for (size_t length = strlen(actual) + 1; length-- > 0;) {
        if (strncmp(actual + length, today + 1, next_fixed) != 0)
            continue;
        text_truncate(old, start);
        text_append_bytes(old, actual, is_kept ? length : 0);
        if (reword(actual + length, today + 1, format_1, old))
            return true;
    }
    return false;
}

bool known_any_format_1_wording(const char *actual, bool (*test)(const char *old, const char *part),
                                const char *part)
{
    struct text old = {0};
    bool holds = false;
    for (size_t i = 0; !holds && i < COUNT_OF(wordings); i++) {
        text_truncate(&old, 0);
        holds = reword(actual, wordings[i].today, wordings[i].format_1, &old) &&
                test(text_string(&old), part);
    }
    text_free(&old);
    return holds;
}

bool known_names_removed_case(const char *scenario, const char *glob)
{
    // cli/released_test.sh fails if a released case is neither in the suite nor here.
    static const char *const removed[][2] = {{"config/processor-numbers", "read"}};
    for (size_t i = 0; i < COUNT_OF(removed); i++) {
        if (strcmp(removed[i][0], scenario) == 0 && wildcard_matches(glob, removed[i][1]))
            return true;
    }
    return false;
}

bool known_migrate_checks(const struct node *entry, struct arena *arena,
                          struct known_failure *failure, struct error *error)
{
    struct names names = {0};
    if (!node_add_names(node_get(entry, "check"), arena, &names, error))
        return false;
    size_t certain_count = names.count;
    if (!node_add_names(node_get(entry, "may-also-fail"), arena, &names, error))
        return false;
    bool has_pins =
        node_get(entry, "kind") || node_get(entry, "values") || node_get(entry, "actual");
    if (names.count == 0 || (certain_count == 0 && has_pins))
        return NODE_FAIL(entry, error, "the entry needs `check`, the name of the check that fails");
    failure->checks = arena_allocate(arena, names.count, sizeof *failure->checks);
    if (!failure->checks)
        return FAIL_MEMORY(error);
    failure->check_count = names.count;
    for (size_t i = 0; i < names.count; i++)
        failure->checks[i] = (struct known_check){
            .name = names.items[i], .is_intermittent = i >= certain_count, .is_format_1 = true};
    return certain_count == 0 || known_parse_pins(entry, arena, failure->checks, error);
}
