// libc's regex is the judge of what an expression of format 1 means.
#include "scenario/pattern.h"
#include "yaml/test_yaml.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

TestSuite(pattern, .timeout = 120);

#define PICK(choices) ((choices)[rand_r(&seed) % (sizeof(choices) / sizeof *(choices))])

static unsigned seed = 1;

static const struct pattern *pattern_in(const char *document, const char *expression,
                                        struct arena *arena)
{
    struct node_source *source = arena_allocate(arena, 1, sizeof *source);
    struct node *node = arena_allocate(arena, 1, sizeof *node);
    const struct pattern *pattern;
    struct error error;
    *source = (struct node_source){"t.yaml", "", test_yaml(document)};
    *node = (struct node){.text = expression, .source = source};
    return pattern_compile(node, arena, &pattern, &error) ? pattern : NULL;
}

static const struct pattern *pattern_of(const char *expression, struct arena *arena)
{
    return pattern_in("format: 1", expression, arena);
}

// Returns how many of the texts matched.
static size_t compare_with_libc(const char *expression, const char *const *texts, size_t count)
{
    struct arena arena = {0};
    regex_t judge;
    size_t matched = 0;
    if (regcomp(&judge, arena_format(&arena, "^(%s)$", expression), REG_EXTENDED | REG_NOSUB)) {
        arena_free(&arena);
        return 0;
    }
    const struct pattern *pattern = pattern_of(expression, &arena);
    if (!pattern)
        cr_assert_fail("%s is refused", expression);
    for (size_t i = 0; i < count; i++) {
        bool wanted = regexec(&judge, texts[i], 0, NULL, 0) == 0;
        if (pattern_matches(pattern, texts[i]) != wanted)
            cr_assert_fail("%s on '%.80s' should give %d", expression, texts[i], wanted);
        matched += wanted;
    }
    regfree(&judge);
    arena_free(&arena);
    return matched;
}

static const char *const short_texts[] = {
    "",  "a", "b", "aa", "ab", "ba", "aaa", "aab", "abab", "a\n", "\n",   "\\",   "-",        "]",
    "[", "^", ".", "1",  ":",  "}",  ",",   " ",   "a]",   "\\]", "\xc3", "\x0b", "\xc3\xa9", "A",
};

Test(pattern, generated_expressions_mean_what_posix_says)
{
    static const char *const atoms[] = {"a",     "b",    ".",    "\\.",  "\\\\",    "\\[",
                                        "]",     "}",    "\n",   " ",    "\xc3",    "[ab]",
                                        "(a|b)", "(a|)", "(ab)", "[^a]", "(a+|ab)", "#"};
    static const char *const repeats[] = {"",       "",    "",    "*",     "+",    "?",
                                          "+?",     "++",  "+*",  "{2}",   "{,2}", "{1,}",
                                          "{1,2}?", "{0}", "{,}", "{1,2}+"};
    size_t matched = 0;
    for (int round = 0; round < 3000; round++) {
        char expression[200] = "";
        for (int pieces = 1 + round % 3; pieces > 0; pieces--) {
            strncat(expression, PICK(atoms), 20);
            strncat(expression, PICK(repeats), 20);
            strncat(expression, rand_r(&seed) % 8 ? "" : "|", 20);
        }
        matched += compare_with_libc(expression, short_texts, sizeof short_texts / sizeof(char *));
    }
    cr_assert_gt(matched, 3000);
}

Test(pattern, generated_brackets_mean_what_posix_says)
{
    static const char *const members[] = {
        "a",    "z",    "-", "-",     "\\",    "[",     "^",         ":",         ".",
        "\xa9", "\xff", "!", "[.a.]", "[.-.]", "[=b=]", "[:digit:]", "[:space:]", "[.].]"};
    static const char *const starts[] = {"[", "[", "[^", "[]", "[^]"};
    size_t matched = 0;
    for (int round = 0; round < 6000; round++) {
        char expression[200] = "";
        strncat(expression, PICK(starts), 20);
        for (int count = 1 + round % 5; count > 0; count--)
            strncat(expression, PICK(members), 20);
        strncat(expression, "]", 20);
        matched += compare_with_libc(expression, short_texts, sizeof short_texts / sizeof(char *));
    }
    cr_assert_gt(matched, 6000);
}

Test(pattern, anchors_hold_only_at_the_ends_of_the_text)
{
    const char *texts[] = {"a", "b", "a\n", "\na", "a\nb"};
    cr_assert_eq(compare_with_libc("^a$|^b$", texts, 5), 2);
}

Test(pattern, an_expression_that_defeats_backtracking_still_gets_its_answer)
{
    char *run = arena_allocate(&test_arena, 4001, 1);
    memset(run, 'a', 4000);
    const char *texts[] = {run, arena_format(&test_arena, "%sc", run)};
    cr_assert_eq(compare_with_libc("(a|aa)+b|a+c", texts, 2), 1);
    cr_assert_eq(compare_with_libc(".*a.*a.*a.*a.*a.*b|a{1,9}+", texts, 2), 1);
}

Test(pattern, a_match_past_the_limits_is_an_error_and_not_an_answer)
{
    char *run = arena_allocate(&test_arena, 61, 1);
    struct error error;
    memset(run, 'a', 60);
    pattern_matches(pattern_of("(a|aa)+\\1[bc]|a+", &test_arena), run);
    cr_assert_not(pattern_check_limits(&error));
    cr_assert(strstr(error.message, "meets PCRE2's limits on a text of 60 bytes"));
    cr_assert(pattern_check_limits(&error));
}

Test(pattern, the_format_decides_only_where_pcre2_and_posix_differ)
{
    static const struct {
        const char *document, *expression, *match, *other;
    } examples[] = {
        {"format: 1", "\\d+\\b", "12", "d"},  {"format: 1", "(?i)a+?", "A", ""},
        {"format: 1", "[\\d]", "\\", "1"},    {"title: t", "[\\d.]+", "1.2", "d"},
        {"title: t", "a[\\]b", "a\\b", "a]"}, {"format: 2", "[\\]]", "]", "\\]"},
        {"format: 2", "a+?", "aa", ""},       {"format: 2", "(a|b)\\1", "bb", "ab"},
        {"format: 2", "a|ab", "ab", "ab\n"},
    };
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        const char *expression = examples[i].expression;
        const struct pattern *pattern = pattern_in(examples[i].document, expression, &test_arena);
        cr_assert(pattern && pattern_matches(pattern, examples[i].match), "%s", expression);
        cr_assert_not(pattern_matches(pattern, examples[i].other), "%s", expression);
    }
}

Test(pattern, the_largest_expressions_of_format_1_fit)
{
    cr_assert(pattern_of("[ab]{0,64}[cd]{0,64}[ef]{0,64}[gh]{0,64}", &test_arena));
    cr_assert(pattern_of("([ab]?[cd]?[ef]){0,64}", &test_arena));
}
