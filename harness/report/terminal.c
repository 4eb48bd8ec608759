#include "report/terminal.h"

#include "platform/console.h"
#include "report/verdict.h"

#include <stdlib.h>

bool terminal_has_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return console_takes_escapes(stream) && !(no_colour && *no_colour);
}

enum colour terminal_colour_of(enum row_status row_status)
{
    if (row_status_fails_run(row_status))
        return COLOUR_RED;
    if (row_status == ROW_UNSUPPORTED)
        return COLOUR_DIM;
    return row_status == ROW_PASSED ? COLOUR_GREEN : COLOUR_YELLOW;
}

void terminal_paint(struct text *out, bool coloured, enum colour colour, const char *string)
{
    static const char *const codes[] = {
        [COLOUR_BOLD] = "1",   [COLOUR_DIM] = "2",     [COLOUR_RED] = "1;31",
        [COLOUR_GREEN] = "32", [COLOUR_YELLOW] = "33",
    };
    if (coloured && colour != COLOUR_NONE && *string)
        text_format(out, "\033[%sm%s\033[0m", codes[colour], string);
    else
        text_append(out, string);
}
