#include "scenario/matcher.h"

#include "base/number.h"

#include <ctype.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum {
    PATTERN_LENGTH_LIMIT = 256,
    PATTERN_COUNT_LIMIT = 64,
    PATTERN_GROWTH_LIMIT = 512,
};

// The operators come first, in the order of their keys.
enum matcher_kind {
    MATCH_MIN,
    MATCH_MAX,
    MATCH_CONTAINS,
    MATCH_STARTS_WITH,
    MATCH_ENDS_WITH,
    MATCH_PATTERN,
    MATCH_LENGTH,
    MATCH_NOT,
    MATCH_MISSING,
    MATCH_EQUAL,
    MATCH_ANY,
    MATCH_ALL,
};

static const char *const operator_keys[] = {"min",       "max",     "contains", "starts-with",
                                            "ends-with", "matches", "length",   "not",
                                            "missing",   NULL};

struct matcher {
    enum matcher_kind kind;
    const struct node *node;
    bool is_number;
    long double number;
    bool wants_missing;
    regex_t *pattern;
    struct matcher *parts;
    size_t part_count;
};

static bool parse_into(const struct node *node, struct arena *arena, struct matcher *matcher,
                       struct error *error);

// A long double holds every 64-bit integer exactly. Other numbers are read as the doubles that
// they will be compared with.
static bool read_number(const char *text, long double *number)
{
    uint64_t whole;
    double real;
    if (number_parse_unsigned(text + (*text == '-'), &whole))
        *number = *text == '-' ? -(long double)whole : (long double)whole;
    else if (number_parse_real(text, &real))
        *number = real;
    else
        return false;
    return true;
}

// libc expands counts and nested repeats when it compiles, and backtracks on back-references.
static bool expect_tame_pattern(const struct node *node, struct error *error)
{
    if (strlen(node->text) > PATTERN_LENGTH_LIMIT)
        return NODE_FAIL(node, error, "the expression has more than %d characters",
                         PATTERN_LENGTH_LIMIT);
    unsigned long growth = 1;
    for (const char *at = node->text; *at; at++) {
        bool repeats_group = at > node->text && strchr(")*+?}", at[-1]) && strchr("*+?{", *at);
        if (*at == '\\' && isdigit((unsigned char)at[1]))
            return NODE_FAIL(node, error, "back-references are not allowed");
        if (*at == '\\' && at[1]) {
            at++;
        } else if (*at == '{') {
            char *end;
            unsigned long count = strtoul(at + 1, &end, 10);
            unsigned long most = *end == ',' ? strtoul(end + 1, NULL, 10) : 0;
            count = most > count ? most : count;
            if (count > PATTERN_COUNT_LIMIT)
                return NODE_FAIL(node, error, "a count may be at most %d", PATTERN_COUNT_LIMIT);
            growth *= repeats_group ? count + 1 : 1;
        } else if (repeats_group) {
            growth *= 2;
        }
        if (growth > PATTERN_GROWTH_LIMIT)
            return NODE_FAIL(node, error, "the expression repeats too many groups");
    }
    return true;
}

static void free_pattern(void *pattern)
{
    regfree(pattern);
}

static bool compile_pattern(struct matcher *matcher, struct arena *arena, struct error *error)
{
    if (!expect_tame_pattern(matcher->node, error))
        return false;
    const char *anchored = arena_format(arena, "^(%s)$", matcher->node->text);
    matcher->pattern = arena_allocate(arena, 1, sizeof *matcher->pattern);
    if (!anchored || !matcher->pattern)
        return FAIL_MEMORY(error);
    int problem = regcomp(matcher->pattern, anchored, REG_EXTENDED | REG_NOSUB);
    if (problem == 0)
        return arena_on_free(arena, free_pattern, matcher->pattern) || FAIL_MEMORY(error);
    char cause[100];
    regerror(problem, matcher->pattern, cause, sizeof cause);
    return NODE_FAIL(matcher->node, error, "bad regular expression: %s", cause);
}

static bool make_parts(struct matcher *matcher, size_t count, struct arena *arena,
                       struct error *error)
{
    matcher->part_count = count;
    matcher->parts = arena_allocate(arena, count, sizeof *matcher->parts);
    return matcher->parts || FAIL_MEMORY(error);
}

static bool parse_operator(const struct node *key, const struct node *value, struct arena *arena,
                           struct matcher *matcher, struct error *error)
{
    unsigned kind = 0;
    const char *text;
    if (!node_as_choice(key, operator_keys, &kind, error))
        return false;
    *matcher = (struct matcher){.kind = (enum matcher_kind)kind, .node = value};
    switch (matcher->kind) {
    case MATCH_MIN:
    case MATCH_MAX:
        return read_number(value->text, &matcher->number) ||
               NODE_FAIL(value, error, "'%s' needs a number", key->text);
    case MATCH_LENGTH:
    case MATCH_NOT:
        return make_parts(matcher, 1, arena, error) &&
               parse_into(value, arena, matcher->parts, error);
    case MATCH_MISSING:
        return node_as_flag(value, &matcher->wants_missing, error);
    case MATCH_PATTERN:
        return node_as_text(value, &text, error) && compile_pattern(matcher, arena, error);
    default:
        return node_as_text(value, &text, error);
    }
}

static bool parse_into(const struct node *node, struct arena *arena, struct matcher *matcher,
                       struct error *error)
{
    *matcher = (struct matcher){.kind = MATCH_EQUAL, .node = node};
    if (node->is_empty || (node->kind != NODE_SCALAR && node->count == 0))
        return NODE_FAIL(node, error, "a value to match is missing; write \"\" for empty text");
    if (node->kind == NODE_SCALAR) {
        matcher->is_number = read_number(node->text, &matcher->number);
        return true;
    }
    matcher->kind = node->kind == NODE_LIST ? MATCH_ANY : MATCH_ALL;
    bool parsed = make_parts(matcher, node->count, arena, error);
    for (size_t i = 0; parsed && i < node->count; i++) {
        parsed =
            node->kind == NODE_LIST
                ? parse_into(node->items[i], arena, &matcher->parts[i], error)
                : parse_operator(node->keys[i], node->items[i], arena, &matcher->parts[i], error);
    }
    return parsed;
}

bool matcher_parse(const struct node *node, struct arena *arena, const struct matcher **matcher,
                   struct error *error)
{
    if (!node)
        return true;
    struct matcher *parsed = arena_allocate(arena, 1, sizeof *parsed);
    *matcher = parsed;
    return (parsed || FAIL_MEMORY(error)) && parse_into(node, arena, parsed, error);
}

bool conditions_parse(const struct node *node, struct arena *arena, struct conditions *conditions,
                      struct error *error)
{
    if (!node || !node_expect_mapping(node, error))
        return !node;
    conditions->count = node->count;
    conditions->items = arena_allocate(arena, node->count, sizeof *conditions->items);
    bool parsed = conditions->items || FAIL_MEMORY(error);
    for (size_t i = 0; parsed && i < node->count; i++) {
        conditions->items[i].key = node->keys[i];
        parsed = matcher_parse(node->items[i], arena, &conditions->items[i].matcher, error);
    }
    return parsed;
}

static bool matches_equal(const struct matcher *matcher, const struct subject *subject)
{
    if (subject->is_number && matcher->is_number)
        return subject->is_single ? (float)matcher->number == (float)subject->number
                                  : matcher->number == subject->number;
    return subject->text && strcmp(subject->text, matcher->node->text) == 0;
}

static bool matches_bound(const struct matcher *matcher, const struct subject *subject)
{
    long double number = subject->number;
    if (!subject->is_number && !(subject->text && read_number(subject->text, &number)))
        return false;
    return matcher->kind == MATCH_MIN ? number >= matcher->number : number <= matcher->number;
}

static bool matches_text(const struct matcher *matcher, const struct subject *subject)
{
    char digits[48];
    const char *text = subject->text;
    if (!text) {
        snprintf(digits, sizeof digits, "%.20Lg", subject->number);
        text = digits;
    }
    const char *wanted = matcher->node->text;
    switch (matcher->kind) {
    case MATCH_CONTAINS:
        return strstr(text, wanted) != NULL;
    case MATCH_STARTS_WITH:
        return text_starts_with(text, wanted);
    case MATCH_ENDS_WITH:
        return text_ends_with(text, wanted);
    default:
        return regexec(matcher->pattern, text, 0, NULL, 0) == 0;
    }
}

static size_t length_of(const struct subject *subject)
{
    if (subject->is_array)
        return subject->item_count;
    size_t characters = 0;
    for (const char *at = subject->text; at && *at; at++)
        characters += ((unsigned char)*at & 0xc0) != 0x80;
    return characters;
}

bool matcher_matches(const struct matcher *matcher, const struct subject *subject)
{
    if (matcher->kind == MATCH_ANY || matcher->kind == MATCH_ALL) {
        bool decisive = matcher->kind == MATCH_ANY;
        for (size_t i = 0; i < matcher->part_count; i++) {
            if (matcher_matches(&matcher->parts[i], subject) == decisive)
                return decisive;
        }
        return !decisive;
    }
    // Only `missing` matches a missing value, so that `not` cannot pass on a mistyped name.
    if (matcher->kind == MATCH_MISSING || subject->missing)
        return matcher->kind == MATCH_MISSING && matcher->wants_missing == subject->missing;
    switch (matcher->kind) {
    case MATCH_EQUAL:
        return matches_equal(matcher, subject);
    case MATCH_MIN:
    case MATCH_MAX:
        return matches_bound(matcher, subject);
    case MATCH_LENGTH:
        return matcher_matches_count(matcher->parts, length_of(subject));
    case MATCH_NOT:
        return !matcher_matches(matcher->parts, subject);
    default:
        return matches_text(matcher, subject);
    }
}

bool matcher_matches_text(const struct matcher *matcher, const char *text)
{
    return matcher_matches(matcher, &(struct subject){.missing = !text, .text = text});
}

bool matcher_matches_count(const struct matcher *matcher, uint64_t count)
{
    return matcher_matches(matcher,
                           &(struct subject){.is_number = true, .number = (long double)count});
}

bool matcher_allows_missing(const struct matcher *matcher)
{
    for (size_t i = 0; i < matcher->part_count; i++) {
        if (matcher_allows_missing(&matcher->parts[i]))
            return true;
    }
    return matcher->kind == MATCH_MISSING;
}

const struct node *matcher_node(const struct matcher *matcher)
{
    return matcher->node;
}

bool matcher_each_word(const struct matcher *matcher,
                       bool (*visit)(const struct node *word, const void *context, struct error *),
                       const void *context, struct error *error)
{
    for (size_t i = 0; i < matcher->part_count; i++) {
        if (!matcher_each_word(&matcher->parts[i], visit, context, error))
            return false;
    }
    return matcher->kind != MATCH_EQUAL || matcher->is_number ||
           visit(matcher->node, context, error);
}
