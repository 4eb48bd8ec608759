#include "platform/console.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

bool console_takes_escapes(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

int console_width(FILE *stream)
{
    struct winsize window = {0};
    ioctl(fileno(stream), TIOCGWINSZ, &window);
    return window.ws_col;
}
