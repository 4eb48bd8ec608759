#include "scenario/migrate.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

static bool is_format_1(const struct node *document)
{
    const struct node *format = node_get(document, "format");
    uint64_t number = 1;
    return !format || (number_parse_unsigned(format->text, &number) && number == 1);
}

// Copies the character class that begins at `at`, and returns its closing bracket or NULL. POSIX
// takes a backslash there as itself, but in a file that names no format, [\d] is taken as it was
// meant.
static const char *migrate_set(const char *at, bool names_format, struct text *out)
{
    const char *first = at + 1 + (at[1] == '^');
    text_append_bytes(out, at, (size_t)(first - at));
    for (at = first; *at != ']' || at == first; at++) {
        if (!*at || (!names_format && *at == '\\' && at[1] && strchr("dDsSwWnrt", at[1])))
            return NULL;
        const char *class_end = text_starts_with(at, "[:") ? strstr(at, ":]") : NULL;
        bool is_collating = *at == '[' && (at[1] == '.' || at[1] == '=') && strlen(at) > 4;
        if (class_end)
            text_append_bytes(out, at, (size_t)(class_end + 2 - at));
        else if (*at == '-' && at[1] != ']')
            text_append_char(out, '-');
        else
            text_format(out, "\\x%02x", (unsigned char)at[is_collating ? 2 : 0]);
        at = class_end ? class_end + 1 : is_collating ? at + 4 : at;
    }
    text_append_char(out, ']');
    return at;
}

static void group_from(struct text *out, size_t start)
{
    struct text grouped = {0};
    text_format(&grouped, "%.*s(?:%s)", (int)start, text_string(out), text_string(out) + start);
    grouped.failed |= out->failed;
    text_free(out);
    *out = grouped;
}

// POSIX differs in character classes, in {,N} and in a repeat of a repeat: a+? is (a+)?. False
// means that the expression is not POSIX.
static bool migrate_posix(const char *at, bool names_format, struct text *out)
{
    size_t starts[PATTERN_LENGTH_LIMIT + 1] = {0}; // of the last atom, at each depth
    size_t depth = 0;
    bool follows_repeat = false;
    for (; *at && !out->failed; at++) {
        bool is_repeat = strchr("*+?{", *at) != NULL;
        if (is_repeat && follows_repeat)
            group_from(out, starts[depth]);
        follows_repeat = is_repeat;
        if (*at == ')' && depth > 0)
            depth--;
        else if (!is_repeat)
            starts[depth] = out->length;
        depth += *at == '(';
        if ((*at == '\\' && (!at[1] || isalnum((unsigned char)at[1]))) ||
            (*at == '(' && (at[1] == '?' || at[1] == '*')))
            return false;
        const char *last = *at == '['   ? migrate_set(at, names_format, out)
                           : *at == '{' ? strchr(at, '}')
                                        : at + (*at == '\\');
        if (!last)
            return false;
        if (text_starts_with(at, "{,"))
            text_format(out, "{0%.*s", (int)(last - at), at + 1);
        else if (*at != '[')
            text_append_bytes(out, at, (size_t)(last + 1 - at));
        at = last;
    }
    return true;
}

void scenario_migrate_pattern(const struct node *node, struct text *pattern)
{
    const struct node *document = node->source->root;
    if (is_format_1(document) &&
        migrate_posix(node->text, node_get(document, "format") != NULL, pattern))
        return;
    text_truncate(pattern, 0);
    text_append(pattern, node->text);
}

// Format 1 did not have to show that a forbidden event is ever written. Two kinds of check are
// known to be about the filter itself: those of three rules, and those that `explore` wrote from
// its model, which it names TOPIC-NUMBER.
bool scenario_migrate_trusts_filter(const struct node *check, const struct names *rules,
                                    bool has_provider)
{
    if (!is_format_1(check->source->root) || rules->count == 0)
        return false;
    const struct node *name = node_get(check, "name");
    const char *dash = name ? strrchr(name->text, '-') : NULL;
    if (dash && number_parse_unsigned(dash + 1, &(uint64_t){0}) &&
        node_get(check->items[check->count - 1], "session"))
        return true;
    return has_provider &&
           (names_contain(rules, "RUNTIME-15") || names_contain(rules, "RUNDOWN-5") ||
            names_contain(rules, "RUNDOWN-23"));
}
