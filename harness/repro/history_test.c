#include "repro/history.h"

#include <criterion/criterion.h>
#include <string.h>

TestSuite(history, .timeout = 120);

static void expect_history(const char *ranges, const char *version, const char *wanted)
{
    struct arena arena = {0};
    struct error error;
    const struct node *node =
        ranges ? node_parse("t", ranges, strlen(ranges), &arena, &error) : NULL;
    static const char listed[] = "[6.0.13, 7.0.2, 8.0.0, 9.0.4, 10.0.0, 10.0.11, 10.0.12, 11.0.0]";
    const struct node *builds = node_parse("t", listed, strlen(listed), &arena, &error);
    struct history history = history_of(node, version, builds);
    cr_expect_str_eq(arena_format(&arena, "%s|%s|%s|%s", history.older, history.first,
                                  history.fixed_in, history.newer),
                     wanted);
    arena_free(&arena);
}

Test(history, the_last_good_build_is_the_one_before_the_range)
{
    expect_history("'>=9'", "11.0.1", "dotnet@8|dotnet@9.0.4||");
    expect_history("'>=10.0.11 <10.0.16'", "10.0.12",
                   "dotnet@10.0.0|dotnet@10.0.11|10.0.16|dotnet@10");
    expect_history("'7'", "7.0.20", "dotnet@6|dotnet@7.0.2||");
}

Test(history, only_the_range_that_holds_the_build_counts)
{
    expect_history("['<6.0.20', '>=7 <7.0.10']", "7.0.2", "dotnet@6||7.0.10|dotnet@7");
    expect_history("['<6.0.20', '>=7 <7.0.10']", "6.0.1", "||6.0.20|dotnet@6");
}

Test(history, without_a_lower_bound_the_major_before_is_tried)
{
    expect_history(NULL, "11.0.0-preview.3.1", "dotnet@10|||");
    expect_history("'<11'", "10.0.16", "dotnet@9||11.0.0|dotnet@11");
}
