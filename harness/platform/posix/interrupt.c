#include "platform/interrupt.h"

#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;
static bool watches_input;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    // Under nohup, a hang-up stays ignored.
    struct sigaction hang_up;
    if (sigaction(SIGHUP, NULL, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    // An inherited SIG_IGN would lose every child's exit status.
    signal(SIGCHLD, SIG_DFL);
}

void interrupt_at_end_of_input(void)
{
    watches_input = true;
}

bool interrupt_happened(void)
{
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    if (watches_input && poll(&input, 1, 0) > 0 && (input.revents & POLLHUP))
        interrupted = 1;
    return interrupted != 0;
}
