// An expression is respelt for PCRE2, which would read `a+?`, `a{,2}`, `[\]` and `[[.a.]]` in
// another way than POSIX does. Its own pcre2_pattern_convert leaves most of those as they are.
#include "scenario/pattern.h"

#include <ctype.h>
#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    LENGTH_LIMIT = 256,
    COMPILED_LIMIT = 16384, // bytes
    BACKTRACK_STEP_LIMIT = 20000,
    BACKTRACK_KIB_LIMIT = 64,
    // Two lists of states, of three ints each. A list has up to two for each byte of code.
    WORKSPACE_PER_BYTE = 2 * 3 * 2,
};

struct pattern {
    pcre2_code *code;
    pcre2_match_context *limits;
    pcre2_match_data *match;
    int *workspace;
    size_t workspace_count;
};

struct scan {
    const struct node *node;
    const char *at;
};

static void append_literal(struct text *out, char byte)
{
    text_format(out, "\\x%02x", (unsigned char)byte);
}

// From just after the opening bracket.
static bool convert_brackets(struct scan *scan, struct text *out, struct error *error)
{
    text_append(out, *scan->at == '^' ? "[^" : "[");
    scan->at += *scan->at == '^';
    for (const char *first = scan->at; *scan->at != ']' || scan->at == first; scan->at++) {
        const char *at = scan->at;
        bool is_named = at[0] == '[' && at[1] && strchr(":.=", at[1]);
        if (is_named) {
            const char *end = strstr(at + 2, (const char[]){at[1], ']', '\0'});
            if (!end || (at[1] != ':' && end != at + 3))
                return NODE_FAIL(scan->node, error, "bad regular expression: a wrong [%c", at[1]);
            scan->at = end + 1;
        }
        if (*at == '\0')
            return NODE_FAIL(scan->node, error, "bad regular expression: a [ has no ]");
        if (is_named && at[1] == ':')
            text_append_bytes(out, at, (size_t)(scan->at + 1 - at));
        else if (*at == '-' && at[1] != ']')
            text_append_char(out, '-');
        else
            append_literal(out, at[is_named ? 2 : 0]);
    }
    text_append_char(out, *scan->at++);
    return true;
}

static bool convert_escaped(struct scan *scan, struct text *out, struct error *error)
{
    char escaped = *scan->at++;
    if (escaped == '\0')
        return NODE_FAIL(scan->node, error, "the expression ends in a backslash");
    if (isdigit((unsigned char)escaped))
        return NODE_FAIL(scan->node, error, "back-references are not allowed");
    append_literal(out, escaped);
    return !(isalpha((unsigned char)escaped) || strchr("<>`'", escaped)) ||
           NODE_FAIL(scan->node, error, "POSIX has no \\%c; write a class such as [0-9]", escaped);
}

static bool convert_repeat(struct scan *scan, struct text *out, struct error *error)
{
    const char *sign = scan->at++;
    text_format(out, ")%c%s", *sign, text_starts_with(sign, "{,") ? "0" : "");
    if (*sign != '{')
        return true;
    const char *end = scan->at + strspn(scan->at, "0123456789");
    if (*end == ',')
        end += 1 + strspn(end + 1, "0123456789");
    if (*end != '}' || end == scan->at)
        return NODE_FAIL(scan->node, error, "bad regular expression: a count is {N} or {N,M}");
    text_append_bytes(out, scan->at, (size_t)(end - sign));
    scan->at = end + 1;
    return true;
}

static bool convert_group(struct scan *scan, char closer, struct text *out, struct error *error);

static bool convert_atom(struct scan *scan, struct text *out, struct error *error)
{
    char first = *scan->at++;
    if (first == '(')
        return convert_group(scan, ')', out, error);
    if (first == '[')
        return convert_brackets(scan, out, error);
    if (first == '\\')
        return convert_escaped(scan, out, error);
    if (first == '.')
        text_append_char(out, first);
    else
        append_literal(out, first);
    return !strchr("*+?{", first) ||
           NODE_FAIL(scan->node, error, "bad regular expression: %c has nothing to repeat", first);
}

// Each repeat gets a group. So `a+?` is not read as lazy, and pcre2_dfa_match, which counts the
// repeats of a bare character, has no more states than the code has places.
static bool convert_piece(struct scan *scan, struct text *out, struct error *error)
{
    struct text piece = {0};
    bool converted = convert_atom(scan, &piece, error);
    while (converted && *scan->at && strchr("*+?{", *scan->at)) {
        text_append_char(out, '(');
        converted = convert_repeat(scan, &piece, error);
    }
    text_append(out, text_string(&piece));
    out->failed |= piece.failed;
    text_free(&piece);
    return converted;
}

static bool convert_group(struct scan *scan, char closer, struct text *out, struct error *error)
{
    text_append_char(out, '(');
    while (*scan->at != closer) {
        if (*scan->at == '\0' || *scan->at == ')')
            return NODE_FAIL(scan->node, error, closer ? "a ( has no )" : "a ) has no (");
        if (strchr("|^$", *scan->at))
            text_append_char(out, *scan->at++);
        else if (!convert_piece(scan, out, error))
            return false;
    }
    scan->at++;
    text_append_char(out, ')');
    return true;
}

static void free_pattern(void *object)
{
    struct pattern *pattern = object;
    pcre2_match_data_free(pattern->match);
    pcre2_match_context_free(pattern->limits);
    pcre2_code_free(pattern->code);
}

static bool compile(const struct node *node, struct pattern *pattern, struct error *error)
{
    struct text out = {0};
    bool converted = convert_group(&(struct scan){node, node->text}, '\0', &out, error);
    text_append_char(&out, '$');
    converted = converted && (!out.failed || FAIL_MEMORY(error));
    int problem = 0;
    if (converted)
        pattern->code = pcre2_compile((PCRE2_SPTR)out.bytes, out.length,
                                      PCRE2_ANCHORED | PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY |
                                          PCRE2_NO_AUTO_CAPTURE,
                                      &problem, &(PCRE2_SIZE){0}, NULL);
    text_free(&out);
    if (!converted || pattern->code)
        return converted;
    PCRE2_UCHAR cause[200];
    pcre2_get_error_message(problem, cause, sizeof cause);
    return NODE_FAIL(node, error, "bad regular expression: %s", (const char *)cause);
}

bool pattern_compile(const struct node *node, struct arena *arena, const struct pattern **pattern,
                     struct error *error)
{
    if (strlen(node->text) > LENGTH_LIMIT)
        return NODE_FAIL(node, error, "the expression has more than %d characters", LENGTH_LIMIT);
    struct pattern *made = arena_allocate(arena, 1, sizeof *made);
    if (!made || !arena_on_free(arena, free_pattern, made))
        return FAIL_MEMORY(error);
    if (!compile(node, made, error))
        return false;
    size_t size = 0;
    pcre2_pattern_info(made->code, PCRE2_INFO_SIZE, &size);
    if (size > COMPILED_LIMIT)
        return NODE_FAIL(node, error, "with its counts written out, the expression is too large");
    made->workspace_count = size * WORKSPACE_PER_BYTE;
    made->workspace = arena_allocate(arena, made->workspace_count, sizeof *made->workspace);
    made->limits = pcre2_match_context_create(NULL);
    made->match = pcre2_match_data_create(1, NULL);
    if (!made->workspace || !made->limits || !made->match)
        return FAIL_MEMORY(error);
    pcre2_set_match_limit(made->limits, BACKTRACK_STEP_LIMIT);
    pcre2_set_heap_limit(made->limits, BACKTRACK_KIB_LIMIT);
    *pattern = made;
    return true;
}

// Backtracking is quick on most texts and exponential on a few. Where it meets its limits, the
// other matcher answers in one pass over the text, so that a limit never decides a verdict.
bool pattern_matches(const struct pattern *pattern, const char *text)
{
    int found = pcre2_match(pattern->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0,
                            pattern->match, pattern->limits);
    if (found < 0 && found != PCRE2_ERROR_NOMATCH)
        found = pcre2_dfa_match(pattern->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0,
                                pattern->match, NULL, pattern->workspace, pattern->workspace_count);
    return found >= 0;
}
