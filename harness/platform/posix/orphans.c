// Adopts and kills the processes that a target leaves behind.
#include "platform/posix/posix.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

static bool is_subreaper;
static pid_t *own_children;
static size_t own_child_count;

bool orphans_add_own_child(pid_t child)
{
    pid_t *grown = realloc(own_children, (own_child_count + 1) * sizeof *own_children);
    if (!grown)
        return false;
    own_children = grown;
    own_children[own_child_count++] = child;
    return true;
}

static pid_t *find_own_child(pid_t child)
{
    for (size_t i = 0; i < own_child_count; i++) {
        if (own_children[i] == child)
            return &own_children[i];
    }
    return NULL;
}

void orphans_remove_own_child(pid_t child)
{
    pid_t *place = find_own_child(child);
    if (place)
        *place = own_children[--own_child_count];
}

static bool has_children(void)
{
    return waitid(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void add_own_child(pid_t child, void *has_added_all)
{
    *(bool *)has_added_all &= find_own_child(child) || orphans_add_own_child(child);
}

// A shell that becomes this program hands it its own children, such as a `tee` for its output.
void process_adopt_orphans(void)
{
    is_subreaper = os_features()->become_subreaper != NULL;
    if (is_subreaper && has_children())
        os_features()->visit_children(add_own_child, &is_subreaper);
    if (is_subreaper)
        os_features()->become_subreaper();
}

static void kill_orphan(pid_t child, void *has_killed_any)
{
    if (!find_own_child(child) && kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child)
        *(bool *)has_killed_any = true;
}

// Each process that dies hands over its own children, so this goes round until none is left.
void process_kill_orphans(void)
{
    for (bool goes_on = is_subreaper; goes_on && has_children();) {
        goes_on = false;
        os_features()->visit_children(kill_orphan, &goes_on);
    }
}
