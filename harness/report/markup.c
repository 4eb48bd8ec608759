#include "report/markup.h"

#include <string.h>

size_t markup_start(struct text *out, const char *markup)
{
    text_append(out, markup);
    return out->length;
}

// Moves the end of `out` into a text of its own.
static struct text cut(struct text *out, size_t start)
{
    struct text end = {0};
    text_append(&end, text_string(out) + start);
    out->failed |= end.failed;
    text_truncate(out, start);
    return end;
}

static void replace(struct text *out, size_t start, const char *special,
                    void (*append_escape)(struct text *, char))
{
    struct text end = cut(out, start);
    for (const char *rest = text_string(&end); *rest;) {
        size_t length = strcspn(rest, special);
        text_append_bytes(out, rest, length);
        rest += length;
        if (*rest)
            append_escape(out, *rest++);
    }
    text_free(&end);
}

static void append_entity(struct text *out, char character)
{
    text_format(out, "&#%d;", character);
}

static void append_after_backslash(struct text *out, char character)
{
    text_format(out, "\\%c", character);
}

static void append_json_escape(struct text *out, char character)
{
    text_format(out, "\\u%04x", (unsigned)character);
}

void markup_xml(struct text *out, size_t start)
{
    replace(out, start, "<>&\"", append_entity);
}

void markup_markdown(struct text *out, size_t start)
{
    replace(out, start, "\\`*_[]<>&|~$#@", append_after_backslash);
}

void markup_tap(struct text *out, size_t start)
{
    replace(out, start, "\\#", append_after_backslash);
}

void markup_script(struct text *out, size_t start)
{
    replace(out, start, "<", append_json_escape);
}

static void append_fence(struct text *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text_append_char(out, '`');
    text_append_char(out, '\n');
}

void markup_code_block(struct text *out, size_t start)
{
    struct text end = cut(out, start);
    size_t fence = 3;
    for (size_t i = 0, run = 0; i < end.length; i++) {
        run = end.bytes[i] == '`' ? run + 1 : 0;
        fence = run >= fence ? run + 1 : fence;
    }
    append_fence(out, fence);
    text_append(out, text_string(&end));
    append_fence(out, fence);
    text_free(&end);
}
