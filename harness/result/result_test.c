#include "result/result.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

Test(result, lists_each_event_and_field_once)
{
    struct result result = {0};
    for (int round = 0; round < 2; round++) {
        result_note_event(&result, "P/Start");
        result_note_field(&result, "P", "Start", "CountMax");
        result_note_field(&result, "P", "Stop", "Count");
        result_note_field(&result, "P", "Start", "Count");
    }
    cr_assert_eq(result.events_read.count, 1);
    cr_assert_eq(result.fields_read.count, 2);
    cr_assert_str_eq(result.fields_read.items[0], "P/Start CountMax Count");
    cr_assert_str_eq(result.fields_read.items[1], "P/Stop Count");
    result_free(&result);
}

// A line that was too long would be cut short on its way from the worker.
Test(result, splits_the_fields_of_a_very_wide_event)
{
    struct result result = {0};
    for (int i = 0; i < 5000; i++) {
        char field[20];
        snprintf(field, sizeof field, "Field%d", i);
        result_note_field(&result, "P", "Wide", field);
    }
    size_t count = 0;
    ARRAY_FOR_EACH(const char *const, line, &result.fields_read) {
        cr_assert_str_eq(result_copy_text(&result, *line), *line);
        for (const char *at = *line; (at = strstr(at, " Field")); at++)
            count++;
    }
    cr_assert_eq(count, 5000);
    result_free(&result);
}
