#include "trace/line_diff.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTEXT_LINES = 2,
    // After a difference, the texts are taken to meet again within this many lines.
    LOOKAHEAD = 100,
};

struct line {
    const char *start;
    size_t length;
};

struct side {
    ARRAY_OF(struct line) lines;
    size_t at;
};

static bool split_lines(const char *text, struct side *side)
{
    while (*text) {
        struct line line = {text, strcspn(text, "\n")};
        if (!ARRAY_PUSH(&side->lines, line))
            return false;
        text += line.length + (text[line.length] == '\n');
    }
    return true;
}

// Two ends count as equal lines.
static bool agree(const struct side *old, size_t old_skip, const struct side *new, size_t new_skip)
{
    size_t old_at = old->at + old_skip;
    size_t new_at = new->at + new_skip;
    if (old_at >= old->lines.count || new_at >= new->lines.count)
        return old_at == old->lines.count && new_at == new->lines.count;
    const struct line *left = &old->lines.items[old_at];
    const struct line *right = &new->lines.items[new_at];
    return left->length == right->length && memcmp(left->start, right->start, left->length) == 0;
}

static size_t lines_left(const struct side *side)
{
    return side->lines.count - side->at;
}

// The lines to drop from each side for them to agree again.
struct meeting {
    size_t removed, added;
    size_t ruled_out; // after that, dropping up to so many more is known not to help
};

// The nearest meeting. Two lines that agree in a row are preferred, and so is one line for another,
// so that one changed line among many alike is not taken for a shift.
static struct meeting find_meeting(const struct side *old, const struct side *new, size_t ruled_out)
{
    if (lines_left(old) == lines_left(new) && agree(old, 1, new, 1) && agree(old, 2, new, 2))
        return (struct meeting){1, 1, 0};
    struct meeting meeting = {lines_left(old) > 0, lines_left(new) > 0, 0};
    meeting.ruled_out = LOOKAHEAD - meeting.removed - meeting.added;
    bool has_fallback = false;
    size_t limit = LOOKAHEAD;
    for (size_t total = ruled_out + 1; total <= limit; total++) {
        for (size_t skip = 0; skip <= total; skip++) {
            if (!agree(old, skip, new, total - skip))
                continue;
            if (skip == lines_left(old) || agree(old, skip + 1, new, total - skip + 1))
                return (struct meeting){skip, total - skip, 0};
            if (!has_fallback) {
                meeting = (struct meeting){skip, total - skip, 0};
                limit = total + 1;
                has_fallback = true;
            }
        }
    }
    return meeting;
}

static void append_lines(struct text *diff, char mark, const struct side *side, size_t first,
                         size_t end)
{
    for (size_t i = first; i < end; i++) {
        text_format(diff, "%c ", mark);
        text_append_bytes(diff, side->lines.items[i].start, side->lines.items[i].length);
        text_append_char(diff, '\n');
    }
}

static void append_hunks(struct side *old, struct side *new, size_t most_changes, struct text *diff)
{
    struct meeting meeting = {0};
    for (size_t changes = 0;;) {
        size_t same_from = old->at;
        for (; old->at < old->lines.count && agree(old, 0, new, 0); new->at++)
            old->at++;
        size_t same = old->at - same_from;
        size_t after = changes == 0 ? 0 : same < CONTEXT_LINES ? same : CONTEXT_LINES;
        size_t before = same - after < CONTEXT_LINES ? same - after : CONTEXT_LINES;
        append_lines(diff, ' ', old, same_from, same_from + after);
        if (agree(old, 0, new, 0))
            return;
        if (changes >= most_changes) {
            text_append(diff, "@@ more lines differ\n");
            return;
        }
        if (changes == 0 || after + before < same)
            text_format(diff, "@@ line %zu\n", old->at - before + 1);
        append_lines(diff, ' ', old, old->at - before, old->at);
        meeting = find_meeting(old, new, meeting.ruled_out);
        append_lines(diff, '-', old, old->at, old->at + meeting.removed);
        append_lines(diff, '+', new, new->at, new->at + meeting.added);
        old->at += meeting.removed;
        new->at += meeting.added;
        changes += meeting.removed + meeting.added;
    }
}

void line_diff(const char *old_text, const char *new_text, size_t most_changes, struct text *diff)
{
    struct side old = {0};
    struct side new = {0};
    if (split_lines(old_text, &old) && split_lines(new_text, &new))
        append_hunks(&old, &new, most_changes, diff);
    else
        diff->failed = true;
    free(old.lines.items);
    free(new.lines.items);
}
