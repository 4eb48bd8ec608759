#include "report/render.h"

static int append_chunk(const char *bytes, size_t size, void *out)
{
    text_append_bytes(out, bytes, size);
    return 0;
}

void render_json_value(struct text *out, const json_t *value, size_t flags)
{
    // At the default of 17 digits, 8.3 is written as 8.3000000000000007.
    if (json_dump_callback(value, append_chunk, out, flags | JSON_REAL_PRECISION(15)) != 0)
        out->failed = true;
}

void render_json(struct text *out, const struct report *report)
{
    render_json_value(out, report->document, JSON_INDENT(2));
    text_append_char(out, '\n');
}
