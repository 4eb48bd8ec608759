#include "yaml/test_yaml.h"

#include <inttypes.h>

TestSuite(node, .timeout = 120);

static struct error error;

static const char *read_keys(const char *content)
{
    static const char *const keys[] = {"title", "steps", NULL};
    return node_expect_keys(test_yaml(content), keys, &error) ? "accepted" : error.message;
}

Test(node, unknown_keys_get_a_suggestion)
{
    static const struct example examples[] = {
        {"title: a\nsteps: b", "accepted"},
        {"title: a\nstpes: b", "t.yaml:2:1: unknown key 'stpes'; did you mean 'steps'?"},
        {"Title: a", "did you mean 'title'?"},
        {"colour: a", "unknown key 'colour'; choose from title, steps"},
        {"{title:a}", "a colon needs a space after it"},
        {"- title", "t.yaml:1:1: expected a mapping of `key: value`, found a list"},
    };
    assert_examples(read_keys, examples);
}

static const char *read_number(const char *content)
{
    uint64_t number;
    return node_as_number(node_get(test_yaml(content), "n"), 1, 255, &number, &error)
               ? arena_format(&test_arena, "<%" PRIu64 ">", number)
               : error.message;
}

Test(node, numbers)
{
    static const struct example examples[] = {
        {"n: 255", "<255>"},
        {"n: '1'", "<1>"},
        {"n: 0xFf", "<255>"},
        {"n: 010", "<10>"},
        {"n: 0", "t.yaml:1:4: expected a whole number from 1 to 255, found '0'"},
        {"n: 256", "found '256'"},
        {"n: -1", "found '-1'"},
        {"n: 1.5", "found '1.5'"},
        {"n: 5 ms", "found '5 ms'"},
        {"n: 18446744073709551617", "found '18446744073709551617'"},
        {"n:", "found nothing"},
        {"n: [1]", "found a list"},
    };
    assert_examples(read_number, examples);
}

Test(node, reals_and_flags)
{
    double real = 0;
    bool flag = false;
    cr_assert(node_as_real(test_yaml("'2.5e-1'"), 0, 1, &real, &error) && real == 0.25);
    cr_assert_not(node_as_real(test_yaml("0,5"), 0, 1, &real, &error));
    cr_assert_str_eq(error.message, "t.yaml:1:1: expected a number from 0 to 1, found '0,5'");
    cr_assert(node_as_flag(test_yaml("True"), &flag, &error) && flag);
    cr_assert(node_as_flag(NULL, &flag, &error) && flag);
    cr_assert(node_as_flag(test_yaml("\"false\""), &flag, &error) && !flag);
    cr_assert_not(node_as_flag(test_yaml("yes"), &flag, &error));
    cr_assert_str_eq(error.message, "t.yaml:1:1: expected true or false, found 'yes'");
}

static const char *read_environment(const char *content)
{
    return node_expect_environment(test_yaml(content), &error) ? "accepted" : error.message;
}

Test(node, environments)
{
    static const struct example examples[] = {
        {"{A: 010, B: ''}", "accepted"},
        {"A:", "(\"\" for an empty one), found nothing"},
        {"{A=1}", "t.yaml:1:2: write a variable as `NAME: value`"},
        {"A: [1]", "found a list"},
    };
    assert_examples(read_environment, examples);
}

Test(node, a_newer_format_is_refused)
{
    cr_assert(node_expect_format(test_yaml("format: 1"), 1, &error));
    cr_assert_not(node_expect_format(test_yaml("format: 2"), 1, &error));
    cr_assert_str_eq(error.message,
                     "t.yaml:1:9: format 2 is newer than this epconform, which reads up to 1");
}
