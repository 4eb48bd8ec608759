#include "testing.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

TestSuite(activity, .timeout = 120);

static const eventpipe_guid none;

static bool same(eventpipe_guid left, eventpipe_guid right)
{
    return memcmp(&left, &right, sizeof left) == 0;
}

static void expect_path(const eventpipe_activity *activity, const char *nibbles)
{
    const uint8_t *bytes = activity->id.bytes;
    char actual[25];
    char expected[25] = "000000000000000000000000";
    memcpy(expected, nibbles, strlen(nibbles)); // NOLINT(bugprone-not-null-terminated-result)
    for (size_t i = 0; i < 12; i++)
        snprintf(actual + 2 * i, 3, "%02x", bytes[i]);
    cr_assert_str_eq(actual, expected);
    uint32_t sum = (uint32_t)(testing_integer(bytes, 4) + testing_integer(bytes + 4, 4) +
                              testing_integer(bytes + 8, 4) + 0x599D99AD);
    cr_assert_eq(testing_integer(bytes + 12, 4), sum ^ (uint32_t)getpid());
}

// These paths were read from a trace of CoreCLR 10.0.12.
Test(activity, numbers_are_packed_as_dotnet_packs_them)
{
    const struct {
        uint32_t number;
        const char *outer;
        const char *inner;
    } cases[] = {
        {2, "12", "121"},       {10, "1a", "1a1"},          {11, "1c0b", "1c0b1"},
        {255, "1cff", "1cff1"}, {256, "1d0001", "1d00011"}, {4096, "1d0010", "1d00101"},
    };
    for (uint32_t number = 1, next = 0; next < COUNT_OF(cases); number++) {
        eventpipe_activity outer;
        eventpipe_activity inner;
        eventpipe_activity_start(&outer);
        eventpipe_activity_start(&inner);
        if (number == cases[next].number) {
            expect_path(&outer, cases[next].outer);
            expect_path(&inner, cases[next++].inner);
        }
        eventpipe_activity_stop(&inner);
        eventpipe_activity_stop(&outer);
    }
}

Test(activity, a_number_that_starts_a_byte_uses_the_spare_nibble)
{
    eventpipe_activity outer;
    eventpipe_activity inner;
    eventpipe_activity_start(&outer);
    for (uint32_t number = 1; number <= 0x1000; number++) {
        eventpipe_activity_start(&inner);
        if (number == 11 || number == 0x123 || number == 0x1000)
            expect_path(&inner, number == 11 ? "11c00b" : number == 0x123 ? "11c123" : "11d00010");
        eventpipe_activity_stop(&inner);
    }
}

Test(activity, deep_nesting_stays_unique_up_to_the_limit_and_unwinds)
{
    eventpipe_activity stack[104];
    for (size_t i = 0; i < COUNT_OF(stack); i++) {
        eventpipe_activity_start(&stack[i]);
        if (i > 100) {
            cr_assert(same(stack[i].id, none) && same(eventpipe_activity_id(), stack[100].id));
            continue;
        }
        cr_assert(same(stack[i].related, i ? stack[i - 1].id : none));
        cr_assert(same(eventpipe_activity_id(), stack[i].id));
        for (size_t j = 0; j < i; j++)
            cr_assert_not(same(stack[i].id, stack[j].id));
    }
    expect_path(&stack[22], "111111111111111111111111");
    expect_path(&stack[23], "1111111111111111111bc002");
    for (size_t i = COUNT_OF(stack); i--;) {
        eventpipe_activity_stop(&stack[i]);
        cr_assert(same(eventpipe_activity_id(), i ? stack[i > 100 ? 100 : i - 1].id : none));
    }
}

Test(activity, stopping_restores_an_id_that_was_set_by_hand)
{
    eventpipe_guid own = {{1, 2, 3}};
    eventpipe_activity activity;
    eventpipe_set_activity_id(&own);
    eventpipe_activity_start(&activity);
    cr_assert(same(activity.related, own));
    cr_assert_eq(eventpipe_activity_switch(NULL), &activity);
    cr_assert(same(eventpipe_activity_id(), none));
    eventpipe_activity_switch(&activity);
    eventpipe_activity_stop(&activity);
    cr_assert(same(eventpipe_activity_id(), own));
}
