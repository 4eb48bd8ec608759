#include "platform/console.h"

#include "platform/windows/win32.h"

static HANDLE handle_of(FILE *stream)
{
    return win32_handle_of(_fileno(stream));
}

// system_prepare has asked for them.
bool console_takes_escapes(FILE *stream)
{
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int console_width(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(handle_of(stream), &screen)
               ? screen.srWindow.Right - screen.srWindow.Left + 1
               : 0;
}
