#include "trace/line_diff.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

TestSuite(line_diff, .timeout = 120);

static const char *diff_of(const char *old_text, const char *new_text, size_t most_changes)
{
    static struct text diff;
    text_truncate(&diff, 0);
    line_diff(old_text, new_text, most_changes, &diff);
    return text_string(&diff);
}

Test(line_diff, equal_texts_give_nothing)
{
    cr_assert_str_empty(diff_of("", "", 9));
    cr_assert_str_empty(diff_of("a\nb\n", "a\nb", 9));
}

Test(line_diff, hunks_have_two_lines_of_context)
{
    cr_assert_str_eq(diff_of("1\n2\n3\n4\n5\n6\n7\n8\n9\n", "1\n2\n3\nx\n5\n6\n7\n8\n9\ny\n", 9),
                     "@@ line 2\n  2\n  3\n- 4\n+ x\n  5\n  6\n@@ line 8\n  8\n  9\n+ y\n");
    cr_assert_str_eq(diff_of("a\nb\n", "", 9), "@@ line 1\n- a\n- b\n");
}

Test(line_diff, a_change_among_equal_lines_is_no_shift)
{
    cr_assert_str_eq(diff_of("a\nb\na\nb\na\nb\n", "a\nx\na\nb\na\nb\n", 9),
                     "@@ line 1\n  a\n- b\n+ x\n  a\n  b\n");
}

Test(line_diff, it_stops_after_enough_changes)
{
    cr_assert_str_eq(diff_of("a\n1\n2\nb\n", "x\n1\n2\ny\n", 2),
                     "@@ line 1\n- a\n+ x\n  1\n  2\n@@ more lines differ\n");
}

static void append_numbers(struct text *text, int first, int count)
{
    for (int number = first; number < first + count; number++)
        text_format(text, "%d\n", number);
}

static size_t count_marked(const char *diff, const char *mark)
{
    size_t count = 0;
    for (; (diff = strstr(diff, mark)); diff++)
        count++;
    return count;
}

Test(line_diff, the_texts_meet_again_after_a_long_difference)
{
    for (int added = 150; added <= 153; added++) {
        struct text old = {0};
        struct text new = {0};
        append_numbers(&old, 1000, 120);
        append_numbers(&new, 2000, added);
        append_numbers(&old, 0, 200);
        append_numbers(&new, 0, 200);
        const char *diff = diff_of(old.bytes, new.bytes, 1000);
        cr_assert_eq(count_marked(diff, "\n- "), 120);
        cr_assert_eq(count_marked(diff, "\n+ "), added);
        text_free(&old);
        text_free(&new);
    }
}

// For texts of one letter a line. Each context or removed line must be where the diff says.
static void apply(const char *old, const char *diff, struct text *result)
{
    size_t at = 0;
    for (; *diff; diff = strchr(diff, '\n') + 1) {
        if (diff[0] == '@') {
            size_t start = 2 * (strtoul(diff + strlen("@@ line "), NULL, 10) - 1);
            text_append_bytes(result, old + at, start - at);
            at = start;
            continue;
        }
        if (diff[0] != '+') {
            cr_assert_eq(old[at], diff[2]);
            at += 2;
        }
        if (diff[0] != '-')
            text_append_bytes(result, diff + 2, 2);
    }
    text_append(result, old + at);
}

// The bits below the highest one, as lines.
static void spell(unsigned bits, char *lines)
{
    for (; bits > 1; bits /= 2)
        lines = stpcpy(lines, bits % 2 ? "a\n" : "b\n");
}

Test(line_diff, every_diff_turns_the_old_text_into_the_new)
{
    for (unsigned pair = 0; pair < 128 * 128; pair++) {
        char old[16] = "", new[16] = "";
        struct text result = {0};
        spell(pair / 128, old);
        spell(pair % 128, new);
        apply(old, diff_of(old, new, 100), &result);
        cr_assert_str_eq(text_string(&result), new);
        text_free(&result);
    }
}
