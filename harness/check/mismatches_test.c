#include "check/test_verdict.h"

TestSuite(mismatches, .timeout = 120);

// Each trial's verdict is all the values of its failure.
static void expect_values(const struct trial *trials, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const struct result *result = test_result(trials[i], (struct setting){0});
        cr_assert_eq(result->failures.count, 1, "%s", trials[i].check);
        struct text values = {0};
        for (const struct named_value *value = result->failures.items->values; value->name;
             value++) {
            text_format(&values, "%s%s=", values.length > 0 ? "; " : "", value->name);
            if (value->text)
                text_append(&values, value->text);
            else
                text_format(&values, "%g", value->number);
        }
        cr_expect_str_eq(text_string(&values), trials[i].verdict, "%s\non %s\ngives: %s",
                         trials[i].check, trials[i].events, text_string(&values));
        text_free(&values);
    }
}

Test(mismatches, a_check_goes_on_after_its_first)
{
    static const char fields[] = "fields: {of: T/Tick, are: {n: 1, s: a}}";
    static const struct trial trials[] = {
        {fields, "Tick n=9 s=a; Tick n=1 s=a", "n=9; event=Tick; count=2; wrong=n; mismatches=1"},
        {fields, "Tick n=9 s=a times=2",
         "n=9; event=Tick; count=2; wrong=n; mismatches=2; distinct=1"},
        {fields, "Tick n=9 s=a; Tick n=10 s=a; Tick n=-2 s=b",
         "n=9; event=Tick; s=b; count=3; wrong=n, s; mismatches=4; distinct=4; n.min=-2; n.max=10"},
        {"fields: {of: T/Tick, are: {x: 1, n: 1}}", "Tick n=1; Tick n=2",
         "missing=x; event=Tick; n=2; count=2; wrong=missing x, n; mismatches=3; distinct=1"},
        {"values: {of: T/Tick, field: n, are: [1, 2, 3, 4]}", "Tick n=5; Tick n=2; Tick n=5",
         "item=1; n=5; event=Tick; found=[5, 2, 5]; count=3; wrong=n, too few; mismatches=3; "
         "distinct=1; item.min=1; item.max=4"},
        {"increasing: {of: T/Tick, field: n}", "Tick n=1 times=3",
         "n=1; event=Tick; count=3; wrong=n; mismatches=2; distinct=1"},
        {"appears: {of: T/Stop, field: n, in: T/Start, earlier: true}",
         "Stop n=1; Stop n=2; Start n=2",
         "n=1; event=Stop; count=2; wrong=late match, n, no match; mismatches=2; distinct=2; "
         "n.min=1; n.max=2"},
        {"order: {events: [T/Start, T/Tick, T/Stop], mode: cycle}",
         "Start; Stop; Start; Tick; Stop; Start",
         "item=2; count=6; event=Stop; wrong=Stop, too few; mismatches=2; item.min=2; item.max=7"},
        {"count: {of: T/Tick, equals: 1, per: thread}",
         "Tick times=2; Tick thread=2; Tick thread=3 times=5",
         "count=2; mismatches=2; count.min=2; count.max=5"},
    };
    expect_values(trials, COUNT_OF(trials));
}

Test(mismatches, pairs_name_each_way_to_be_wrong)
{
    static const char pairs[] = "pairs: {start: T/Start, stop: T/Stop, same: n}";
    static const struct trial trials[] = {
        {pairs, "Stop; Start; Stop", "event=Stop; count=1; depth=1; wrong=no start; mismatches=1"},
        {pairs, "Stop; Start; Stop n=7; Start times=2",
         "event=Stop; n=7; count=1; depth=2; wrong=differs from start, n, no start, no stop; "
         "mismatches=4; distinct=1"},
    };
    expect_values(trials, COUNT_OF(trials));
}
