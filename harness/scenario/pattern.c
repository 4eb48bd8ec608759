#include "scenario/pattern.h"

#include "scenario/migrate.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    COMPILED_LIMIT = 16384, // bytes
    QUICK_STEP_LIMIT = 20000,
    FULL_STEP_LIMIT = 10000000,
    BACKTRACK_KIB_LIMIT = 65536,
    // Two lists of states, of three ints each. A list has up to two for each byte of code.
    WORKSPACE_PER_BYTE = 2 * 3 * 2,
};

struct pattern {
    const struct node *node;
    pcre2_code *code;
    pcre2_match_context *limits;
    pcre2_match_data *match;
    int *workspace;
    size_t workspace_count;
};

// Matchers answer only yes or no, so a match that has no answer is reported through this.
static _Thread_local struct error past_limits;

static void free_pattern(void *object)
{
    struct pattern *pattern = object;
    pcre2_match_data_free(pattern->match);
    pcre2_match_context_free(pattern->limits);
    pcre2_code_free(pattern->code);
}

static bool compile(const struct node *node, struct pattern *pattern, struct error *error)
{
    struct text source = {0};
    int problem = PCRE2_ERROR_NOMEMORY;
    scenario_migrate_pattern(node, &source);
    if (!source.failed)
        pattern->code =
            pcre2_compile((PCRE2_SPTR)text_string(&source), source.length,
                          PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_DOTALL | PCRE2_DOLLAR_ENDONLY,
                          &problem, &(PCRE2_SIZE){0}, NULL);
    text_free(&source);
    if (pattern->code)
        return true;
    PCRE2_UCHAR cause[200];
    pcre2_get_error_message(problem, cause, sizeof cause);
    return NODE_FAIL(node, error, "bad regular expression: %s", (const char *)cause);
}

bool pattern_compile(const struct node *node, struct arena *arena, const struct pattern **pattern,
                     struct error *error)
{
    if (strlen(node->text) > PATTERN_LENGTH_LIMIT)
        return NODE_FAIL(node, error, "the expression has more than %d characters",
                         PATTERN_LENGTH_LIMIT);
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
    made->node = node;
    pcre2_set_heap_limit(made->limits, BACKTRACK_KIB_LIMIT);
    *pattern = made;
    return true;
}

static int backtrack(const struct pattern *pattern, const char *text, uint32_t step_limit)
{
    pcre2_set_match_limit(pattern->limits, step_limit);
    return pcre2_match(pattern->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, pattern->match,
                       pattern->limits);
}

static int match_in_one_pass(const struct pattern *pattern, const char *text)
{
    size_t length = strlen(text);
    int found = pcre2_dfa_match(pattern->code, (PCRE2_SPTR)text, length, 0, 0, pattern->match, NULL,
                                pattern->workspace, pattern->workspace_count);
    // It gives the longest match, which may end early in spite of PCRE2_ENDANCHORED.
    bool ends_early = found >= 0 && pcre2_get_ovector_pointer(pattern->match)[1] < length;
    return ends_early ? PCRE2_ERROR_NOMATCH : found;
}

// Backtracking is quick on most texts and exponential on a few. The one-pass matcher takes those,
// but not every construct: it has no back-references.
bool pattern_matches(const struct pattern *pattern, const char *text)
{
    if (*past_limits.message)
        return false; // the case is an error already, and each try may take long
    int found = backtrack(pattern, text, QUICK_STEP_LIMIT);
    if (found < PCRE2_ERROR_NOMATCH)
        found = match_in_one_pass(pattern, text);
    if (found < PCRE2_ERROR_NOMATCH)
        found = backtrack(pattern, text, FULL_STEP_LIMIT);
    if (found < PCRE2_ERROR_NOMATCH)
        node_error(pattern->node, &past_limits,
                   "this regular expression meets PCRE2's limits on a text of %zu bytes; avoid a "
                   "repeat inside a repeat",
                   strlen(text));
    return found >= 0;
}

bool pattern_check_limits(struct error *error)
{
    if (!*past_limits.message)
        return true;
    *error = past_limits;
    *past_limits.message = '\0';
    return false;
}
