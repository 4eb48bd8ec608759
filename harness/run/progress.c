#include "run/progress.h"

void progress_note(struct progress *progress, const char *scenario, double now_ms, struct text *out)
{
    if (progress->width == 0 && now_ms - progress->shown_ms < PROGRESS_LOG_EVERY_MS)
        return;
    progress->shown_ms = now_ms;
    struct text line = {0};
    text_format(&line, "[%zu/%zu] ", progress->done, progress->total);
    if (progress->unexpected > 0)
        text_format(&line, "%zu unexpected; ", progress->unexpected);
    text_append_safely(&line, scenario);
    if (progress->width > 0)
        text_format(out, "\r%.*s\033[K", progress->width - 1, text_string(&line));
    else
        text_format(out, "%s\n", text_string(&line));
    text_free(&line);
}

void progress_end(const struct progress *progress, struct text *out)
{
    text_append(out, progress->width > 0 ? "\r\033[K" : "");
}
