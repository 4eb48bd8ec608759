// Adopts and kills the processes that a target leaves behind.
#include "platform/posix/posix.h"

#include "platform/fs.h"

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

// A shell that becomes this program hands it its own children, such as a `tee` for its output.
void process_adopt_orphans(void)
{
    is_subreaper = HAS_LINUX_FEATURES;
    struct fs_listing *processes = has_children() ? fs_listing_open("/proc") : NULL;
    for (pid_t child; (child = proc_next_child(processes));)
        is_subreaper &= find_own_child(child) || orphans_add_own_child(child);
    fs_listing_close(processes);
#ifdef __linux__
    if (is_subreaper)
        prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

// Each process that dies hands over its own children, so this goes round until none is left.
void process_kill_orphans(void)
{
    for (bool may_have_more = is_subreaper; may_have_more && has_children();) {
        may_have_more = false;
        struct fs_listing *processes = fs_listing_open("/proc");
        for (pid_t child; (child = proc_next_child(processes));) {
            if (!find_own_child(child) && kill(child, SIGKILL) == 0)
                may_have_more |= waitpid(child, NULL, 0) == child;
        }
        fs_listing_close(processes);
    }
}
