#include "report/markup.h"

#include <string.h>

enum notation {
    XML_ENTITY,
    BACKSLASH,
    JSON_ESCAPE
};

size_t markup_start(struct text *out, const char *markup)
{
    text_append(out, markup);
    return out->length;
}

// Moves the end of `out` into a text of its own.
static struct text cut_end(struct text *out, size_t start)
{
    struct text end = {0};
    text_append(&end, text_string(out) + start);
    out->failed |= end.failed;
    text_truncate(out, start);
    return end;
}

void markup_lines(struct text *out, size_t start, const char *before, markup_escape *escape,
                  const char *after)
{
    struct text end = cut_end(out, start);
    for (const char *rest = text_string(&end); *rest;) {
        size_t length = strcspn(rest, "\n");
        size_t line_start = markup_start(out, before);
        text_append_bytes(out, rest, length);
        if (escape)
            escape(out, line_start);
        text_append(out, after);
        rest += length + (rest[length] == '\n');
    }
    text_free(&end);
}

static void replace(struct text *out, size_t start, const char *special, enum notation notation)
{
    struct text end = cut_end(out, start);
    for (const char *rest = text_string(&end); *rest;) {
        size_t length = strcspn(rest, special);
        text_append_bytes(out, rest, length);
        rest += length;
        if (*rest && notation == JSON_ESCAPE)
            text_format(out, "\\u%04x", (unsigned)*rest++);
        else if (*rest)
            text_format(out, notation == XML_ENTITY ? "&#%d;" : "\\%c", *rest++);
    }
    text_free(&end);
}

void markup_xml(struct text *out, size_t start)
{
    replace(out, start, "<>&\"", XML_ENTITY);
}

void markup_markdown(struct text *out, size_t start)
{
    replace(out, start, "\\`*_[]<>&|~$#@", BACKSLASH);
}

void markup_tap(struct text *out, size_t start)
{
    replace(out, start, "\\#", BACKSLASH);
}

void markup_script(struct text *out, size_t start)
{
    replace(out, start, "<", JSON_ESCAPE);
}

static void append_fence(struct text *out, size_t length)
{
    for (size_t i = 0; i < length; i++)
        text_append_char(out, '`');
    text_append_char(out, '\n');
}

void markup_code_block(struct text *out, size_t start)
{
    struct text end = cut_end(out, start);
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
