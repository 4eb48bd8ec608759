// What /proc says of other processes.
#include "platform/fs.h"
#include "platform/io.h"
#include "platform/process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct status {
    char state;
    pid_t parent;
};

// The state and the parent follow the name, which ends with the last ')'.
static struct status read_status(const char *folder, const char *id)
{
    char path[PATH_MAX];
    char line[256] = "";
    snprintf(path, sizeof path, "%s/%s/stat", folder, id);
    int file = io_open(path, IO_READ);
    const char *end =
        file >= 0 && io_read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    io_close(file);
    return end && strlen(end) > 4 ? (struct status){end[2], (pid_t)strtol(end + 4, NULL, 10)}
                                  : (struct status){0};
}

bool process_is_busy(const struct process *process)
{
    char folder[64];
    snprintf(folder, sizeof folder, "/proc/%ld/task", process->id);
    struct fs_listing *threads = fs_listing_open(folder);
    bool is_busy = false;
    for (const char *id; threads && !is_busy && (id = fs_listing_next(threads));) {
        char state = read_status(folder, id).state;
        is_busy = state == 'R' || state == 'D';
    }
    fs_listing_close(threads);
    return is_busy;
}

void process_adopt_strays(void)
{
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

// Each process that dies hands over its own children, so this goes round until none is left.
void process_end_strays(void)
{
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0;) {
        if (reaped > 0)
            continue;
        struct fs_listing *processes = fs_listing_open("/proc");
        bool killed = false;
        for (const char *id; processes && (id = fs_listing_next(processes));) {
            long pid = strtol(id, NULL, 10);
            if (pid > 0 && read_status("/proc", id).parent == getpid())
                killed |= kill((pid_t)pid, SIGKILL) == 0;
        }
        fs_listing_close(processes);
        if (!killed)
            return;
        waitpid(-1, NULL, 0);
    }
}
