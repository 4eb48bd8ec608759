#include "scenario/matcher.h"

#include "base/number.h"
#include "catalogue/catalogue.h"
#include "scenario/pattern.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

// The operators come first, in the order of their keys.
enum matcher_kind {
    MATCH_MIN,
    MATCH_MAX,
    MATCH_CONTAINS,
    MATCH_STARTS_WITH,
    MATCH_ENDS_WITH,
    MATCH_PATH,
    MATCH_PATTERN,
    MATCH_LENGTH,
    MATCH_NOT,
    MATCH_MISSING,
    MATCH_HAS_FLAGS,
    MATCH_LACKS_FLAGS,
    MATCH_EQUAL,
    MATCH_ANY,
    MATCH_ALL,
};

static const char *const operator_keys[] = {
    "min",    "max", "contains", "starts-with", "ends-with",   "path", "matches",
    "length", "not", "missing",  "has-flags",   "lacks-flags", NULL};

struct matcher {
    enum matcher_kind kind;
    const struct node *node;
    bool is_number;
    long double number;
    bool wants_missing;
    const struct pattern *pattern;
    struct matcher *parts;
    size_t part_count;
};

static bool parse_into(const struct node *node, struct arena *arena, struct matcher *matcher,
                       struct error *error);

// A long double holds every 64-bit integer exactly. Other numbers are read as the doubles that
// they will be compared with.
bool matcher_read_number(const char *text, long double *number)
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
        return matcher_read_number(value->text, &matcher->number) ||
               NODE_FAIL(value, error, "'%s' needs a number", key->text);
    case MATCH_LENGTH:
    case MATCH_NOT:
        return make_parts(matcher, 1, arena, error) &&
               parse_into(value, arena, matcher->parts, error);
    case MATCH_HAS_FLAGS:
    case MATCH_LACKS_FLAGS:
        if (matcher_read_number(value->text, &matcher->number) && matcher->number == 0)
            return NODE_FAIL(value, error, "'%s' needs at least one bit", key->text);
        return node_as_text(value, &text, error);
    case MATCH_MISSING:
        return node_as_flag(value, &matcher->wants_missing, error);
    case MATCH_PATTERN:
        return node_as_text(value, &text, error) &&
               pattern_compile(value, arena, &matcher->pattern, error);
    default:
        return node_as_text(value, &text, error);
    }
}

static const struct matcher *find_part(const struct matcher *matcher, enum matcher_kind kind)
{
    for (size_t i = 0; matcher->kind == MATCH_ALL && i < matcher->part_count; i++) {
        if (matcher->parts[i].kind == kind && !matcher->parts[i].node->had_variable)
            return &matcher->parts[i];
    }
    return NULL;
}

static bool matches_anything(const struct matcher *matcher)
{
    size_t parts_matching_anything = 0;
    for (size_t i = 0; i < matcher->part_count; i++)
        parts_matching_anything += matches_anything(&matcher->parts[i]);
    switch (matcher->kind) {
    case MATCH_CONTAINS:
    case MATCH_STARTS_WITH:
    case MATCH_ENDS_WITH:
    case MATCH_PATH:
        return *matcher->node->text == '\0' && !matcher->node->had_variable;
    case MATCH_MISSING:
        return !matcher->wants_missing;
    case MATCH_ANY:
        return parts_matching_anything > 0;
    default:
        return matcher->kind == MATCH_ALL && parts_matching_anything == matcher->part_count;
    }
}

static bool expect_possible(const struct matcher *matcher, struct error *error)
{
    const struct matcher *least = find_part(matcher, MATCH_MIN);
    const struct matcher *most = find_part(matcher, MATCH_MAX);
    const struct matcher *missing = find_part(matcher, MATCH_MISSING);
    const struct matcher *length = find_part(matcher, MATCH_LENGTH);
    const struct matcher *negation = find_part(matcher, MATCH_NOT);
    const char *why = NULL;
    if (least && most && least->number > most->number)
        why = "`min` is above `max`";
    else if (missing && missing->wants_missing && matcher->part_count > 1)
        why = "a value that is missing meets no other condition";
    else if (length && !matcher_can_return(length->parts, matcher_range_of(NULL), true))
        why = "no length is like that";
    else if (negation && matches_anything(negation->parts))
        why = "what follows `not` holds for any value";
    return !why || NODE_FAIL(matcher->node, error, "this never matches: %s", why);
}

static bool parse_into(const struct node *node, struct arena *arena, struct matcher *matcher,
                       struct error *error)
{
    *matcher = (struct matcher){.kind = MATCH_EQUAL, .node = node};
    if (node->is_empty || (node->kind != NODE_SCALAR && node->count == 0))
        return NODE_FAIL(node, error, "a value to match is missing; write \"\" for empty text");
    if (node->kind == NODE_SCALAR) {
        matcher->is_number = matcher_read_number(node->text, &matcher->number);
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
    return parsed && expect_possible(matcher, error);
}

bool matcher_parse(const struct node *node, struct arena *arena, const struct matcher **matcher,
                   struct error *error)
{
    if (!node)
        return true;
    struct matcher *parsed = arena_allocate(arena, 1, sizeof *parsed);
    *matcher = parsed;
    if (!parsed)
        return FAIL_MEMORY(error);
    return parse_into(node, arena, parsed, error);
}

bool field_matchers_parse(const struct node *node, struct arena *arena,
                          struct field_matchers *field_matchers, struct error *error)
{
    if (!node || !node_expect_mapping(node, error))
        return !node;
    field_matchers->count = node->count;
    field_matchers->items = arena_allocate(arena, node->count, sizeof *field_matchers->items);
    bool parsed = field_matchers->items || FAIL_MEMORY(error);
    for (size_t i = 0; parsed && i < node->count; i++) {
        field_matchers->items[i].key = node->keys[i];
        parsed = matcher_parse(node->items[i], arena, &field_matchers->items[i].matcher, error);
    }
    return parsed;
}

static long double wanted_number(const struct matcher *matcher, const struct actual_value *actual)
{
    return actual->is_single ? (float)matcher->number : matcher->number;
}

static bool is_flag(const struct actual_value *actual)
{
    return (actual->is_number || actual->is_untyped) &&
           (strcmp(actual->text, "true") == 0 || strcmp(actual->text, "false") == 0);
}

static bool read_flags(const struct matcher *matcher, const struct actual_value *actual,
                       uint64_t *bits)
{
    struct error refused_on_loading;
    return catalogue_parse_flags(actual->names, matcher->node->text, bits, &refused_on_loading);
}

static bool matches_flags(const struct matcher *matcher, const struct actual_value *actual)
{
    long double number = actual->number;
    uint64_t wanted;
    if (!actual->is_number && !(actual->text && matcher_read_number(actual->text, &number)))
        return false;
    if (!(number >= -0x1p63L && number < 0x1p64L) || !read_flags(matcher, actual, &wanted))
        return false;
    uint64_t bits = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    return (bits & wanted) == (matcher->kind == MATCH_HAS_FLAGS ? wanted : 0);
}

static bool matches_equal(const struct matcher *matcher, const struct actual_value *actual)
{
    if (actual->is_number && matcher->is_number)
        return wanted_number(matcher, actual) == actual->number;
    const char *wanted = matcher->node->text;
    if (actual->text && is_flag(actual))
        return strcasecmp(actual->text, wanted) == 0;
    if (actual->aliases && names_contain(actual->aliases, wanted))
        return true;
    char decimal[24];
    uint64_t number;
    if (actual->is_number && nettrace_enum_value(actual->names, wanted, &number))
        return (long double)number == actual->number;
    if (actual->names && actual->names->is_flags && read_flags(matcher, actual, &number))
        return actual->is_number && (long double)number == actual->number;
    if (actual->is_untyped && strncasecmp(wanted, "0x", 2) == 0 &&
        number_parse_unsigned(wanted, &number)) {
        snprintf(decimal, sizeof decimal, "%" PRIu64, number);
        if (strcmp(actual->text, decimal) == 0)
            return true;
    }
    return actual->text && strcmp(actual->text, wanted) == 0;
}

static bool matches_bound(const struct matcher *matcher, const struct actual_value *actual)
{
    long double number = actual->number;
    if (!actual->is_number && !(actual->text && matcher_read_number(actual->text, &number)))
        return false;
    long double bound = wanted_number(matcher, actual);
    return matcher->kind == MATCH_MIN ? number >= bound : number <= bound;
}

// Whole parts only. The path is the target's, whose system may separate them either way.
static bool path_ends_with(const char *path, const char *wanted)
{
    if (strlen(path) < strlen(wanted))
        return false;
    const char *end = path + strlen(path) - strlen(wanted);
    for (size_t i = 0; wanted[i]; i++) {
        if (end[i] != wanted[i] && !(end[i] == '\\' && wanted[i] == '/'))
            return false;
    }
    return end > path && (end[-1] == '/' || end[-1] == '\\');
}

static bool matches_text(const struct matcher *matcher, const struct actual_value *actual)
{
    char digits[48];
    const char *text = actual->text;
    if (!text) {
        snprintf(digits, sizeof digits, "%.20Lg", actual->number);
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
    case MATCH_PATH:
        return path_ends_with(text, wanted);
    default:
        return pattern_matches(matcher->pattern, text);
    }
}

static size_t length_of(const struct actual_value *actual)
{
    if (actual->is_array)
        return actual->item_count;
    size_t characters = 0;
    for (const char *at = actual->text; at && *at; at++)
        characters += ((unsigned char)*at & 0xc0) != 0x80;
    return characters;
}

bool matcher_matches(const struct matcher *matcher, const struct actual_value *actual)
{
    if (matcher->kind == MATCH_ANY || matcher->kind == MATCH_ALL) {
        bool decisive = matcher->kind == MATCH_ANY;
        for (size_t i = 0; i < matcher->part_count; i++) {
            if (matcher_matches(&matcher->parts[i], actual) == decisive)
                return decisive;
        }
        return !decisive;
    }
    // Only `missing` matches a missing value, so that `not` cannot pass on a mistyped name.
    if (matcher->kind == MATCH_MISSING || actual->missing)
        return matcher->kind == MATCH_MISSING && matcher->wants_missing == actual->missing;
    switch (matcher->kind) {
    case MATCH_EQUAL:
        return matches_equal(matcher, actual);
    case MATCH_MIN:
    case MATCH_MAX:
        return matches_bound(matcher, actual);
    case MATCH_HAS_FLAGS:
    case MATCH_LACKS_FLAGS:
        return matches_flags(matcher, actual);
    case MATCH_LENGTH:
        return !actual->is_number && matcher_matches_count(matcher->parts, length_of(actual));
    case MATCH_NOT:
        return !matcher_matches(matcher->parts, actual) &&
               !matcher_find_type_error(matcher, actual);
    default:
        return matches_text(matcher, actual);
    }
}

bool matcher_matches_text(const struct matcher *matcher, const char *text)
{
    return matcher_matches(
        matcher, &(struct actual_value){.missing = !text, .text = text, .is_untyped = true});
}

bool matcher_matches_count(const struct matcher *matcher, uint64_t count)
{
    return matcher_matches(matcher,
                           &(struct actual_value){.is_number = true, .number = (long double)count});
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

const struct node *matcher_find_type_error(const struct matcher *matcher,
                                           const struct actual_value *actual)
{
    if (!actual->is_number || actual->names)
        return NULL;
    for (size_t i = 0; i < matcher->part_count; i++) {
        const struct node *mistyped = matcher_find_type_error(&matcher->parts[i], actual);
        if (mistyped)
            return mistyped;
    }
    if (matcher->kind != MATCH_EQUAL || matcher->is_number)
        return NULL;
    const char *word = matcher->node->text;
    static const char *const special_numbers[] = {"nan", "-nan", "inf", "-inf", "none", NULL};
    bool fits = actual->text && is_flag(actual)
                    ? strcasecmp(word, "true") == 0 || strcasecmp(word, "false") == 0
                    : special_numbers[text_index_in(word, special_numbers)] != NULL;
    return fits ? NULL : matcher->node;
}

bool matcher_each_negated_word(const struct matcher *matcher, matcher_word_visitor *visit,
                               const void *context, struct error *error)
{
    if (matcher->kind == MATCH_NOT)
        return matcher_each_word(matcher, visit, context, error);
    for (size_t i = 0; i < matcher->part_count; i++) {
        if (!matcher_each_negated_word(&matcher->parts[i], visit, context, error))
            return false;
    }
    return true;
}

bool matcher_each_word(const struct matcher *matcher, matcher_word_visitor *visit,
                       const void *context, struct error *error)
{
    for (size_t i = 0; i < matcher->part_count; i++) {
        if (!matcher_each_word(&matcher->parts[i], visit, context, error))
            return false;
    }
    bool is_word = matcher->kind == MATCH_HAS_FLAGS || matcher->kind == MATCH_LACKS_FLAGS ||
                   (matcher->kind == MATCH_EQUAL && !matcher->is_number);
    return !is_word || matcher->node->had_variable || visit(matcher->node, context, error);
}

struct number_range matcher_range_of(const struct nettrace_field *field)
{
    if (field && (field->encoding == NETTRACE_AS_REAL || field->encoding == NETTRACE_AS_DECIMAL))
        return (struct number_range){-FLT_MAX, FLT_MAX, false};
    bool has_size = field && field->encoding <= NETTRACE_AS_UNSIGNED;
    int bits = has_size ? 8 * field->size : field && field->encoding == NETTRACE_AS_BOOL ? 1 : 64;
    if (field && (field->encoding == NETTRACE_AS_SIGNED || field->encoding == NETTRACE_AS_VARINT))
        return (struct number_range){-ldexpl(1, bits - 1), ldexpl(1, bits - 1) - 1, true};
    return (struct number_range){0, ldexpl(1, bits) - 1, true};
}

static bool returns_at(const struct matcher *matcher, struct number_range range, long double number,
                       bool answer)
{
    return number >= range.least && number <= range.most &&
           matcher_matches(matcher, &(struct actual_value){.is_number = true, .number = number}) ==
               answer;
}

// The answer can change only at the numbers in the matcher, so it is enough to try those and their
// neighbours.
static bool returns_around(const struct matcher *whole, const struct matcher *part,
                           struct number_range range, bool answer)
{
    for (size_t i = 0; i < part->part_count; i++) {
        if (returns_around(whole, &part->parts[i], range, answer))
            return true;
    }
    if (part->part_count > 0 || part->kind == MATCH_MISSING)
        return false;
    if (part->node->had_variable ||
        !(part->is_number || part->kind == MATCH_MIN || part->kind == MATCH_MAX))
        return true;
    long double near = floorl(part->number);
    return returns_at(whole, range, near - 1, answer) || returns_at(whole, range, near, answer) ||
           returns_at(whole, range, near + 1, answer);
}

bool matcher_can_return(const struct matcher *matcher, struct number_range range, bool answer)
{
    return returns_at(matcher, range, range.least, answer) ||
           returns_at(matcher, range, range.most, answer) ||
           returns_around(matcher, matcher, range, answer);
}
