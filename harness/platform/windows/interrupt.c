#include "platform/interrupt.h"

#include "platform/windows/win32.h"

#include <stdatomic.h>

static atomic_bool interrupted;
static bool watches_input;

// The system calls this on a thread of its own.
static BOOL WINAPI note_interrupt(DWORD event)
{
    interrupted = true;
    // After any other event the process ends once this returns, or else after a few seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

void interrupt_catch(void)
{
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

void interrupt_at_end_of_input(void)
{
    watches_input = true;
}

bool interrupt_happened(void)
{
    if (watches_input && !PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, NULL, NULL))
        interrupted = true;
    return interrupted;
}
