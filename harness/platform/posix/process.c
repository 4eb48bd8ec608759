#include "platform/process.h"

#include "platform/posix/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    INPUT_PIPE,
    OUTPUT_PIPE,
    ERRORS_PIPE,
    REPORT_PIPE, // carries errno if exec fails
    PIPE_COUNT
};

// Runs between fork and exec, and returns only if something failed.
static void become_child(int pipes[PIPE_COUNT][2], const struct process_plan *plan)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < SIGSYS; number++)
        signal(number, SIG_DFL);
    if (plan->is_worker) {
        // Its group is in the background, which must not stop it if it writes to the terminal.
        signal(SIGTTOU, SIG_IGN);
    } else {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(pipes[ERRORS_PIPE][1], STDERR_FILENO);
    }
    char *const *arguments = (char *const *)plan->arguments;
    // execvpe would hand a program for another CPU to the shell.
    bool is_path = strchr(arguments[0], '/') != NULL;
    // In a group of its own, it can be killed whole, and gets no signal that is meant for its
    // parent.
    if (setpgid(0, 0) == 0 && (!plan->folder || chdir(plan->folder) == 0) &&
        dup2(pipes[INPUT_PIPE][0], STDIN_FILENO) >= 0 &&
        dup2(pipes[OUTPUT_PIPE][1], STDOUT_FILENO) >= 0)
        (is_path ? execve : execvpe)(arguments[0], arguments,
                                     plan->environment ? (char *const *)plan->environment
                                                       : environ);
}

static struct channel *keep_end(int *end)
{
    int kept = *end;
    *end = -1;
    return channel_of_descriptor(kept);
}

// Returns 0 or the error.
static int fork_and_execute(struct process *process, int pipes[PIPE_COUNT][2],
                            const struct process_plan *plan)
{
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        if (pipe2(pipes[i], O_CLOEXEC) != 0)
            return errno;
    }
    pid_t pid = fork();
    if (pid < 0)
        return errno;
    int cause = 0;
    if (pid == 0) {
        become_child(pipes, plan);
        cause = errno;
        _exit(write(pipes[REPORT_PIPE][1], &cause, sizeof cause) > 0 ? 127 : 126);
    }
    close(pipes[REPORT_PIPE][1]);
    pipes[REPORT_PIPE][1] = -1;
    // Before Linux 5.3 there is no such descriptor.
    *process = (struct process){
        pid, keep_end(&pipes[INPUT_PIPE][1]), keep_end(&pipes[OUTPUT_PIPE][0]),
        plan->is_worker ? NULL : keep_end(&pipes[ERRORS_PIPE][0]),
        plan->is_worker ? NULL : channel_of_descriptor((int)syscall(SYS_pidfd_open, pid, 0))};
    if (read(pipes[REPORT_PIPE][0], &cause, sizeof cause) != 0)
        return cause;
    return process->input && process->output ? 0 : ENOMEM;
}

bool process_start(struct process *process, const struct process_plan *plan)
{
    *process = (struct process){0};
    int pipes[PIPE_COUNT][2];
    memset(pipes, -1, sizeof pipes);
    int cause = fork_and_execute(process, pipes, plan);
    for (size_t i = 0; i < 2 * (size_t)PIPE_COUNT; i++) {
        if (pipes[i / 2][i % 2] >= 0)
            close(pipes[i / 2][i % 2]);
    }
    if (cause != 0)
        process_close(process);
    errno = cause;
    return cause == 0;
}

bool process_has_ended(struct process *process, struct process_ending *ending)
{
    siginfo_t ended = {0};
    if (waitid(P_PID, (id_t)process->id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid == 0)
        return false;
    *ending = (struct process_ending){ended.si_code != CLD_EXITED, ended.si_status, ""};
    if (ending->crashed && sigabbrev_np(ending->status))
        snprintf(ending->name, sizeof ending->name, "SIG%s", sigabbrev_np(ending->status));
    else
        snprintf(ending->name, sizeof ending->name, "%s%d", ending->crashed ? "signal " : "",
                 ending->status);
    channel_close(&process->exit_signal);
    // What it left running must not hold its pipes and streams open.
    kill(-(pid_t)process->id, SIGKILL);
    return true;
}

void process_close(struct process *process)
{
    pid_t pid = (pid_t)process->id;
    if (pid <= 0)
        return;
    // The child is not reaped before this, so its id cannot have passed to another process.
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    channel_close(&process->input);
    channel_close(&process->output);
    channel_close(&process->errors);
    channel_close(&process->exit_signal);
    process->id = 0;
}
