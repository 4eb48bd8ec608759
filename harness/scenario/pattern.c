// glibc writes counts out as it compiles, and takes exponential time over inner anchors and over
// parts that can be empty in several ways. So an expression is measured before regcomp sees it.
// Mistakes that cost nothing are left for regcomp to report.
#include "scenario/pattern.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LENGTH_LIMIT = 256,
    COUNT_LIMIT = 64,
    SIZE_LIMIT = 256,
};

struct scan {
    const struct node *node;
    const char *at;
    size_t depth;
};

struct shape {
    size_t size; // characters, bracket expressions and groups, with the counts written out
    bool may_be_empty;
};

static bool measure_choice(struct scan *scan, struct shape *shape, struct error *error);

// From just after the opening bracket.
static const char *skip_brackets(const char *at)
{
    at += *at == '^';
    at += *at == ']';
    for (; *at && *at != ']'; at++) {
        const char *end = at[0] == '[' && at[1] && strchr(":.=", at[1])
                              ? strstr(at + 2, (const char[]){at[1], ']', '\0'})
                              : NULL;
        at = end ? end + 1 : at;
    }
    return at + (*at == ']');
}

static bool skip_escaped(struct scan *scan, struct error *error)
{
    char escaped = *scan->at;
    if (escaped == '\0')
        return NODE_FAIL(scan->node, error, "the expression ends in a backslash");
    scan->at++;
    if (isdigit((unsigned char)escaped))
        return NODE_FAIL(scan->node, error, "back-references are not allowed");
    return !(isalpha((unsigned char)escaped) || strchr("<>`'", escaped)) ||
           NODE_FAIL(scan->node, error, "POSIX has no \\%c; write a class such as [0-9]", escaped);
}

static bool measure_atom(struct scan *scan, struct shape *shape, struct error *error)
{
    *shape = (struct shape){.size = 1};
    switch (*scan->at++) {
    case '(':
        scan->depth++;
        if (!measure_choice(scan, shape, error))
            return false;
        scan->depth--;
        shape->size++;
        return *scan->at++ == ')' || NODE_FAIL(scan->node, error, "a ( has no )");
    case '[':
        scan->at = skip_brackets(scan->at);
        return true;
    case '\\':
        return skip_escaped(scan, error);
    case '^':
    case '$':
        return NODE_FAIL(scan->node, error,
                         "^ and $ go at the ends, and need a backslash to stand for themselves");
    default:
        return true;
    }
}

static bool measure_repeat(struct scan *scan, struct shape *shape, struct error *error)
{
    char sign = *scan->at++;
    unsigned long least = sign == '+';
    unsigned long copies = 1 + least;
    if (sign == '{') {
        char *end;
        least = copies = strtoul(scan->at, &end, 10);
        if (*end == ',' && end[1] == '}')
            copies += copies < COUNT_LIMIT;
        else if (*end == ',')
            copies = strtoul(end + 1, &end, 10);
        if (least > COUNT_LIMIT || copies > COUNT_LIMIT)
            return NODE_FAIL(scan->node, error, "a count may be at most %d", COUNT_LIMIT);
        scan->at = strchrnul(end, '}');
        scan->at += *scan->at == '}';
    }
    if (shape->may_be_empty)
        return NODE_FAIL(scan->node, error, "the expression repeats a part that may be empty");
    // What {0} drops is compiled all the same.
    *shape = (struct shape){shape->size * (copies > 0 ? copies : 1), least == 0};
    return true;
}

static bool expect_small(const struct scan *scan, const struct shape *shape, struct error *error)
{
    return shape->size <= SIZE_LIMIT ||
           NODE_FAIL(scan->node, error,
                     "with its counts written out, the expression has more than %d parts",
                     SIZE_LIMIT);
}

static bool ends_sequence(const char *at)
{
    return *at == '\0' || *at == '|' || *at == ')';
}

static bool measure_sequence(struct scan *scan, struct shape *shape, struct error *error)
{
    *shape = (struct shape){.may_be_empty = true};
    scan->at += scan->depth == 0 && *scan->at == '^';
    while (!ends_sequence(scan->at)) {
        if (scan->depth == 0 && *scan->at == '$' && ends_sequence(scan->at + 1)) {
            scan->at++;
            break;
        }
        struct shape part;
        bool measured = measure_atom(scan, &part, error);
        while (measured && *scan->at && strchr("*+?{", *scan->at))
            measured = measure_repeat(scan, &part, error) && expect_small(scan, &part, error);
        if (!measured)
            return false;
        shape->size += part.size;
        shape->may_be_empty &= part.may_be_empty;
    }
    return true;
}

static bool measure_choice(struct scan *scan, struct shape *shape, struct error *error)
{
    *shape = (struct shape){0};
    for (;; scan->at++) {
        struct shape branch;
        if (!measure_sequence(scan, &branch, error))
            return false;
        if (shape->may_be_empty && branch.may_be_empty)
            return NODE_FAIL(scan->node, error, "only one side of a | may be empty");
        shape->size += branch.size > 0 ? branch.size : 1;
        shape->may_be_empty |= branch.may_be_empty;
        if (*scan->at != '|')
            return expect_small(scan, shape, error);
    }
}

static bool expect_tame(const struct node *node, struct error *error)
{
    if (strlen(node->text) > LENGTH_LIMIT)
        return NODE_FAIL(node, error, "the expression has more than %d characters", LENGTH_LIMIT);
    struct scan scan = {.node = node, .at = node->text};
    struct shape shape;
    // A stray ) would close the group that anchors the expression.
    return measure_choice(&scan, &shape, error) &&
           (*scan.at == '\0' || NODE_FAIL(node, error, "a ) has no ("));
}

static void free_pattern(void *pattern)
{
    regfree(pattern);
}

bool pattern_compile(const struct node *node, struct arena *arena, const regex_t **pattern,
                     struct error *error)
{
    if (!expect_tame(node, error))
        return false;
    const char *anchored = arena_format(arena, "^(%s)$", node->text);
    regex_t *compiled = arena_allocate(arena, 1, sizeof *compiled);
    if (!anchored || !compiled)
        return FAIL_MEMORY(error);
    *pattern = compiled;
    int problem = regcomp(compiled, anchored, REG_EXTENDED | REG_NOSUB);
    if (problem == 0)
        return arena_on_free(arena, free_pattern, compiled) || FAIL_MEMORY(error);
    char cause[100];
    regerror(problem, compiled, cause, sizeof cause);
    return NODE_FAIL(node, error, "bad regular expression: %s", cause);
}

bool pattern_matches(const regex_t *pattern, const char *text)
{
    return regexec(pattern, text, 0, NULL, 0) == 0;
}
