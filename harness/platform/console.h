// What the terminal can show.
#ifndef PLATFORM_CONSOLE_H
#define PLATFORM_CONSOLE_H

#include <stdbool.h>
#include <stdio.h>

// Whether the stream goes to a terminal that understands escape sequences.
bool console_takes_escapes(FILE *stream);
// In characters; 0 if it is not known.
int console_width(FILE *stream);

#endif
