#include "scenario/matcher.h"
#include "yaml/test_yaml.h"

TestSuite(matcher, .timeout = 120);

static const struct matcher *matcher_of(const char *content)
{
    const struct matcher *matcher;
    struct error error;
    cr_assert(matcher_parse(test_yaml(content), &test_arena, &matcher, &error), "%s",
              error.message);
    return matcher;
}

static void assert_tells_apart(const char *content, struct actual_value match,
                               struct actual_value other)
{
    cr_expect(matcher_matches(matcher_of(content), &match), "%s fails to match", content);
    cr_expect_not(matcher_matches(matcher_of(content), &other), "%s matches too much", content);
}

static struct actual_value number(long double value)
{
    return (struct actual_value){.is_number = true, .number = value};
}

static struct actual_value text(const char *value)
{
    return (struct actual_value){.text = value, .missing = !value};
}

static struct actual_value single(float value)
{
    return (struct actual_value){.is_number = true, .is_single = true, .number = value};
}

Test(matcher, a_value_answers_to_each_of_its_names)
{
    static const struct nettrace_enum_member members[] = {{8, "Internal"}, {8, "Stress"}};
    static const struct nettrace_enum names = {.members = members, .member_count = 2};
    struct actual_value eight = {
        .is_number = true, .number = 8, .text = "Internal", .names = &names};
    struct actual_value nine = {.is_number = true, .number = 9, .text = "9", .names = &names};
    assert_tells_apart("Stress", eight, nine);
    assert_tells_apart("Internal", eight, nine);
}

static struct actual_value flags(long double value)
{
    static const struct nettrace_enum_member members[] = {{1, "Dynamic"}, {8, "Jitted"}};
    static const struct nettrace_enum names = {
        .name = "MethodFlags", .is_flags = true, .members = members, .member_count = 2};
    return (struct actual_value){.is_number = true, .number = value, .names = &names};
}

Test(matcher, flags_by_name_and_in_part)
{
    assert_tells_apart("Jitted|Dynamic", flags(9), flags(8));
    assert_tells_apart("jitted + 0x200", flags(0x208), flags(0x209));
    assert_tells_apart("{has-flags: Jitted+Dynamic}", flags(0x209), flags(0x208));
    assert_tells_apart("{lacks-flags: Jitted+Dynamic}", flags(0x200), flags(0x208));
    assert_tells_apart("{has-flags: 0x200, lacks-flags: 0x180}", number(0x208), number(0x288));
    assert_tells_apart("{has-flags: 0x2}", text("0x3"), text("many"));
}

Test(matcher, numbers)
{
    assert_tells_apart("0x10", number(16), number(10));
    assert_tells_apart("'010'", number(10), number(8));
    assert_tells_apart("-5", number(-5), number(5));
    assert_tells_apart("18446744073709551615", number(UINT64_MAX), number(UINT64_MAX - 1));
    assert_tells_apart("-9223372036854775808", number(INT64_MIN), number(INT64_MIN + 1));
    assert_tells_apart("[1, 3]", number(3), number(2));
    assert_tells_apart("{min: 1, max: 3}", number(1), number(0));
    assert_tells_apart("{min: 1, max: 3}", number(3), number(4));
    assert_tells_apart("{min: 2}", text("10"), text("many"));
    assert_tells_apart("{not: [1, 2]}", number(3), number(2));
    assert_tells_apart("{starts-with: 12}", number(123), number(312));
}

Test(matcher, a_float_is_compared_as_a_float)
{
    assert_tells_apart("0.1", single(0.1F), number(0.1F));
    assert_tells_apart("{max: 0.1}", single(0.1F), single(0.1000001F));
    assert_tells_apart("{min: 0.7}", single(0.7F), single(0.6999999F));
}

Test(matcher, an_enum_by_name_or_number)
{
    struct actual_value induced = {.is_number = true, .number = 1, .text = "Induced"};
    struct actual_value other = {.is_number = true, .number = 7, .text = "InducedNotForced"};
    assert_tells_apart("Induced", induced, other);
    assert_tells_apart("1", induced, other);
}

Test(matcher, texts)
{
    assert_tells_apart("010", text("010"), text("10"));
    assert_tells_apart("0x10", text("0x10"), text("16"));
    assert_tells_apart("''", text(""), text(NULL));
    assert_tells_apart("{contains: b}", text("abc"), text("aBc"));
    assert_tells_apart("{path: b/c}", text("/a/b/c"), text("/ab/c"));
    assert_tells_apart("{path: b/c}", text("C:\\b\\c"), text("b/c"));
    assert_tells_apart("{starts-with: a, ends-with: c}", text("abc"), text("abcd"));
    assert_tells_apart("{length: 4}", text("caf\xc3\xa9"), text("cafes"));
    assert_tells_apart("{length: 0}", text(""), number(7));
    assert_tells_apart("{length: {min: 2}}",
                       (struct actual_value){.is_array = true, .item_count = 2},
                       (struct actual_value){.is_array = true, .item_count = 1, .text = "[100]"});
}

Test(matcher, a_reply_is_text_but_takes_a_0x_number)
{
    cr_assert(matcher_matches_text(matcher_of("0x2A"), "42"));
    cr_assert(matcher_matches_text(matcher_of("0x3"), "0x3"));
    cr_assert_not(matcher_matches_text(matcher_of("0x2A"), "042"));
    cr_assert_not(matcher_matches_text(matcher_of("010"), "10"));
}

Test(matcher, a_flag_may_be_written_in_any_case)
{
    struct actual_value on = {.is_number = true, .number = 1, .text = "true"};
    struct actual_value off = {.is_number = true, .text = "false"};
    assert_tells_apart("True", on, off);
    assert_tells_apart("{not: FALSE}", on, off);
    assert_tells_apart("True", text("True"), text("true"));
    cr_assert(matcher_matches_text(matcher_of("True"), "true"));
    cr_assert_not(matcher_matches_text(matcher_of("OK"), "ok"));
}

Test(matcher, not_does_not_hold_of_a_word_that_the_value_cannot_be)
{
    struct actual_value on = {.is_number = true, .number = 1, .text = "true"};
    cr_assert(matcher_matches(matcher_of("{not: false}"), &on));
    cr_assert_not(matcher_matches(matcher_of("{not: ture}"), &on));
    assert_tells_apart("{not: zero}", text("one"), number(0));
}

Test(matcher, only_missing_matches_what_is_missing)
{
    assert_tells_apart("{missing: true}", text(NULL), text(""));
    assert_tells_apart("{missing: false}", text(""), text(NULL));
    assert_tells_apart("{not: a}", text("b"), text(NULL));
    assert_tells_apart("[a, {missing: true}]", text(NULL), text("b"));
}

Test(matcher, an_expression_matches_the_whole_text)
{
    assert_tells_apart("{matches: 'a|b'}", text("b"), text("ab"));
    assert_tells_apart("{matches: '^a$|^b$'}", text("a"), text("ba"));
    assert_tells_apart("{matches: '[a-z]+(-[0-9]{1,2})*'}", text("x-1-22"), text("x-123"));
    assert_tells_apart("{matches: '[])^$[:digit:]{]+'}", text("])^$5{"), text("a"));
    assert_tells_apart("{matches: '\\(\\$\\.[\\1]'}", text("($.1"), text("($x1"));
    assert_tells_apart("{matches: 'a(b|)c{2,}'}", text("acc"), text("abc"));
}

static const char *refusal(const char *content)
{
    static struct error error;
    const struct matcher *matcher;
    return matcher_parse(test_yaml(content), &test_arena, &matcher, &error) ? "accepted"
                                                                            : error.message;
}

Test(matcher, mistakes_are_refused)
{
    static const struct example examples[] = {
        {"{contians: a}", "t.yaml:1:2: 'contians' is not allowed here; did you mean 'contains'?"},
        {"{min: few}", "t.yaml:1:7: 'min' needs a number"},
        {"[]", "a value to match is missing"},
        {"{not: }", "a value to match is missing"},
        {"{contains: [a]}", "expected a value, found a list"},
        {"matches: a)|(b", "t.yaml:1:10: bad regular expression: unmatched closing parenthesis"},
        {"matches: a\\", "bad regular expression"},
        {"matches: a[b", "bad regular expression"},
    };
    assert_examples(refusal, examples);
}

Test(matcher, costly_expressions_are_refused)
{
    const struct example examples[] = {
        {arena_format(&test_arena, "matches: '%0256d'", 0), "accepted"},
        {arena_format(&test_arena, "matches: '%0257d'", 0), "more than 256 characters"},
        {"matches: a{64}b{0,64}c{64,}d{64}", "accepted"},
        {"matches: ((a{64}){64}){64}", "with its counts written out, the expression is too large"},
    };
    assert_examples(refusal, examples);
}
