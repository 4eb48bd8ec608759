// Colours for text reports.
#ifndef REPORT_TERMINAL_H
#define REPORT_TERMINAL_H

#include "base/text.h"
#include "result/document.h"

enum colour {
    COLOUR_NONE,
    COLOUR_BOLD,
    COLOUR_DIM,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_YELLOW,
};

// True on a terminal, unless NO_COLOR is set or TERM is dumb.
bool terminal_has_colour(FILE *stream);
enum colour terminal_colour_of(enum row_status row_status);
// Appends a string that is already printable.
void terminal_paint(struct text *out, bool coloured, enum colour colour, const char *string);

#endif
