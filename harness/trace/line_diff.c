#include "trace/line_diff.h"

#include "base/map.h"

#include <string.h>

enum {
    CONTEXT_LINES = 2,
    // After a difference, the texts are taken to meet again within this many lines.
    LOOKAHEAD = 100,
    WINDOW_LINES = 128, // more than the context and the lookahead together
};

struct side {
    struct line_source source;
    size_t at;
    size_t made;
    struct text window[WINDOW_LINES]; // the last lines made
    uint32_t hashes[WINDOW_LINES];    // which the search for a resync point compares first
    bool failed;
};

static inline const struct text *line_at(struct side *side, size_t index)
{
    for (; side->made <= index; side->made++) {
        struct text *line = &side->window[side->made % WINDOW_LINES];
        text_truncate(line, 0);
        side->source.append_next(side->source.context, line);
        side->failed |= line->failed;
        side->hashes[side->made % WINDOW_LINES] = map_quick_hash(line->bytes, line->length);
    }
    return &side->window[index % WINDOW_LINES];
}

// Two ends count as equal lines.
static inline bool agree(struct side *old, size_t old_skip, struct side *new, size_t new_skip)
{
    size_t old_at = old->at + old_skip;
    size_t new_at = new->at + new_skip;
    if (old_at >= old->source.count || new_at >= new->source.count)
        return old_at == old->source.count && new_at == new->source.count;
    const struct text *left = line_at(old, old_at);
    const struct text *right = line_at(new, new_at);
    return old->hashes[old_at % WINDOW_LINES] == new->hashes[new_at % WINDOW_LINES] &&
           left->length ==
               right->length &&memcmp(text_string(left), text_string(right), left->length) == 0;
}

static size_t lines_left(const struct side *side)
{
    return side->source.count - side->at;
}

// The lines to drop from each side for them to agree again.
struct resync_point {
    size_t removed, added;
    size_t ruled_out; // after that, dropping up to so many more is known not to help
};

// The nearest resync point. Two lines that agree in a row are preferred, and so is one line for
// another, so that one changed line among many alike is not taken for a shift.
static struct resync_point find_resync_point(struct side *old, struct side *new, size_t ruled_out)
{
    if (lines_left(old) == lines_left(new) && agree(old, 1, new, 1) && agree(old, 2, new, 2))
        return (struct resync_point){1, 1, 0};
    struct resync_point resync_point = {lines_left(old) > 0, lines_left(new) > 0, 0};
    resync_point.ruled_out = LOOKAHEAD - resync_point.removed - resync_point.added;
    bool has_fallback = false;
    size_t limit = LOOKAHEAD;
    for (size_t total = ruled_out + 1; total <= limit; total++) {
        for (size_t skip = 0; skip <= total; skip++) {
            if (!agree(old, skip, new, total - skip))
                continue;
            if (skip == lines_left(old) || agree(old, skip + 1, new, total - skip + 1))
                return (struct resync_point){skip, total - skip, 0};
            if (!has_fallback) {
                resync_point = (struct resync_point){skip, total - skip, 0};
                limit = total + 1;
                has_fallback = true;
            }
        }
    }
    return resync_point;
}

static void append_lines(struct text *diff, char mark, struct side *side, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        text_append_char(diff, mark);
        text_append_char(diff, ' ');
        text_append(diff, text_string(line_at(side, i)));
    }
}

static void append_hunks(struct side *old, struct side *new, size_t most_changes, struct text *diff)
{
    struct resync_point resync_point = {0};
    for (size_t changes = 0;;) {
        size_t same_from = old->at;
        for (; old->at < old->source.count && agree(old, 0, new, 0); new->at++) {
            if (changes > 0 && old->at - same_from < CONTEXT_LINES)
                append_lines(diff, ' ', old, old->at, old->at + 1);
            old->at++;
        }
        size_t same = old->at - same_from;
        size_t after = changes == 0 ? 0 : same < CONTEXT_LINES ? same : CONTEXT_LINES;
        size_t before = same - after < CONTEXT_LINES ? same - after : CONTEXT_LINES;
        if (agree(old, 0, new, 0))
            return;
        if (changes >= most_changes) {
            text_append(diff, "@@ more lines differ\n");
            return;
        }
        if (changes == 0 || after + before < same)
            text_format(diff, "@@ line %zu\n", old->at - before + 1);
        append_lines(diff, ' ', old, old->at - before, old->at);
        resync_point = find_resync_point(old, new, resync_point.ruled_out);
        append_lines(diff, '-', old, old->at, old->at + resync_point.removed);
        append_lines(diff, '+', new, new->at, new->at + resync_point.added);
        old->at += resync_point.removed;
        new->at += resync_point.added;
        changes += resync_point.removed + resync_point.added;
    }
}

void line_diff_sources(struct line_source old, struct line_source new, size_t most_changes,
                       struct text *diff)
{
    struct side old_side = {.source = old};
    struct side new_side = {.source = new};
    append_hunks(&old_side, &new_side, most_changes, diff);
    diff->failed |= old_side.failed || new_side.failed;
    for (size_t i = 0; i < WINDOW_LINES; i++) {
        text_free(&old_side.window[i]);
        text_free(&new_side.window[i]);
    }
}

static const char *after_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static void append_from_text(void *context, struct text *line)
{
    const char **rest = context;
    text_append_bytes(line, *rest, strcspn(*rest, "\n"));
    text_append_char(line, '\n');
    *rest = after_line(*rest);
}

static struct line_source source_of(const char **text)
{
    struct line_source source = {0, append_from_text, (void *)text};
    for (const char *at = *text; *at; at = after_line(at))
        source.count++;
    return source;
}

void line_diff(const char *old_text, const char *new_text, size_t most_changes, struct text *diff)
{
    line_diff_sources(source_of(&old_text), source_of(&new_text), most_changes, diff);
}
