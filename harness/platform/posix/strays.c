#include "platform/posix/strays.h"

#include "platform/posix/extras.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

static bool adopts;
static pid_t *spared;
static size_t spared_count;

bool strays_spare(pid_t child)
{
    pid_t *grown = realloc(spared, (spared_count + 1) * sizeof *spared);
    if (!grown)
        return false;
    spared = grown;
    spared[spared_count++] = child;
    return true;
}

static pid_t *find_spared(pid_t child)
{
    for (size_t i = 0; i < spared_count; i++) {
        if (spared[i] == child)
            return &spared[i];
    }
    return NULL;
}

void strays_forget(pid_t child)
{
    pid_t *place = find_spared(child);
    if (place)
        *place = spared[--spared_count];
}

static bool has_children(void)
{
    return waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void spare_child(pid_t child, void *has_spared)
{
    *(bool *)has_spared &= find_spared(child) || strays_spare(child);
}

// A shell that becomes this program hands it its own children, such as a `tee` for its output.
void process_adopt_strays(void)
{
    adopts = extras()->adopt_strays != NULL;
    if (adopts && has_children())
        extras()->visit_children(spare_child, &adopts);
    if (adopts)
        extras()->adopt_strays();
}

static void end_child(pid_t child, void *has_ended_any)
{
    if (!find_spared(child) && kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child)
        *(bool *)has_ended_any = true;
}

// Each process that dies hands over its own children, so this goes round until none is left.
void process_end_strays(void)
{
    for (bool goes_on = adopts; goes_on && has_children();) {
        goes_on = false;
        extras()->visit_children(end_child, &goes_on);
    }
}
