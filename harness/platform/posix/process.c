#include "platform/process.h"

#include "platform/fs.h"
#include "platform/posix/posix.h"
#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    INPUT_PIPE,
    OUTPUT_PIPE,
    ERRORS_PIPE,
    REPORT_PIPE, // carries errno if exec fails
    PIPE_COUNT,
    LAST_CLASSIC_SIGNAL = 31,
};

bool process_find_program(const char *name, char path[PATH_MAX])
{
    if (strchr(name, '/'))
        return snprintf(path, PATH_MAX, "%s", name) > 0 && access(path, X_OK) == 0;
    const char *folders = getenv("PATH");
    int cause = ENOENT;
    for (const char *rest = folders ? folders : "/usr/bin:/bin";; rest++) {
        int length = (int)strcspn(rest, ":");
        snprintf(path, PATH_MAX, "%.*s/%s", length ? length : 1, length ? rest : ".", name);
        if (fs_status(path).kind == FS_FILE) {
            if (access(path, X_OK) == 0)
                return true;
            cause = EACCES;
        }
        rest += length;
        if (!*rest)
            break;
    }
    errno = cause;
    return false;
}

static void execute(const char *program, const struct process_start_info *info)
{
    execve(program, (char *const *)info->arguments,
           info->environment ? (char *const *)info->environment : system_environment());
}

static void become_foreground_child(const char *program, const struct process_start_info *info)
{
    signal(SIGPIPE, SIG_DFL);
    if (info->role == PROCESS_FOREGROUND || dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
        execute(program, info);
}

// Runs between fork and exec, and returns only if something failed.
static void become_child(int pipes[PIPE_COUNT][2], const char *program,
                         const struct process_start_info *info)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number <= LAST_CLASSIC_SIGNAL; number++)
        signal(number, SIG_DFL);
    if (info->role == PROCESS_WORKER) {
        // Its group is in the background, which must not stop it if it writes to the terminal.
        signal(SIGTTOU, SIG_IGN);
    } else {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifdef __linux__
        if (HAS_LINUX_FEATURES)
            prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        dup2(pipes[ERRORS_PIPE][1], STDERR_FILENO);
    }
    // In a group of its own, it can be killed whole, and gets no signal that is meant for its
    // parent.
    if (setpgid(0, 0) == 0 && (!info->folder || chdir(info->folder) == 0) &&
        dup2(pipes[INPUT_PIPE][0], STDIN_FILENO) >= 0 &&
        dup2(pipes[OUTPUT_PIPE][1], STDOUT_FILENO) >= 0)
        execute(program, info);
}

static struct channel *keep_end(int *end)
{
    int kept = *end;
    *end = -1;
    return channel_of_descriptor(kept);
}

// Returns 0 or the error.
static int fork_and_execute(struct process *process, int pipes[PIPE_COUNT][2],
                            const struct process_start_info *info)
{
    char program[PATH_MAX];
    if (!process_find_program(info->arguments[0], program))
        return errno;
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        if (pipe(pipes[i]) != 0)
            return errno;
        fcntl(pipes[i][0], F_SETFD, FD_CLOEXEC);
        fcntl(pipes[i][1], F_SETFD, FD_CLOEXEC);
    }
    pid_t pid = fork();
    if (pid < 0)
        return errno;
    int cause = 0;
    if (pid == 0) {
        if (info->role >= PROCESS_FOREGROUND)
            become_foreground_child(program, info);
        else
            become_child(pipes, program, info);
        cause = errno;
        _exit(write(pipes[REPORT_PIPE][1], &cause, sizeof cause) > 0 ? 127 : 126);
    }
    close(pipes[REPORT_PIPE][1]);
    pipes[REPORT_PIPE][1] = -1;
    *process = (struct process){pid, keep_end(&pipes[INPUT_PIPE][1]),
                                .output = keep_end(&pipes[OUTPUT_PIPE][0]),
                                .is_foreground = info->role >= PROCESS_FOREGROUND};
    if (info->role != PROCESS_WORKER)
        process->errors = keep_end(&pipes[ERRORS_PIPE][0]);
#ifdef __linux__
    // Before Linux 5.3 this fails, and leaves NULL.
    if (info->role != PROCESS_WORKER && HAS_LINUX_FEATURES)
        process->exit_signal = channel_of_descriptor((int)syscall(SYS_pidfd_open, pid, 0));
#endif
    if (read(pipes[REPORT_PIPE][0], &cause, sizeof cause) != 0)
        return cause;
    return process->input && process->output && orphans_add_own_child(pid) ? 0 : ENOMEM;
}

bool process_start(struct process *process, const struct process_start_info *info)
{
    *process = (struct process){0};
    int pipes[PIPE_COUNT][2];
    memset(pipes, -1, sizeof pipes);
    int cause = fork_and_execute(process, pipes, info);
    for (size_t i = 0; i < 2 * (size_t)PIPE_COUNT; i++) {
        if (pipes[i / 2][i % 2] >= 0)
            close(pipes[i / 2][i % 2]);
    }
    if (cause != 0)
        process_close(process);
    errno = cause;
    return cause == 0;
}

static struct process_exit read_exit(bool crashed, int status)
{
    static const struct {
        int number;
        const char *name;
    } signals[] = {{SIGHUP, "SIGHUP"},   {SIGINT, "SIGINT"},   {SIGQUIT, "SIGQUIT"},
                   {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"}, {SIGABRT, "SIGABRT"},
                   {SIGILL, "SIGILL"},   {SIGTRAP, "SIGTRAP"}, {SIGBUS, "SIGBUS"},
                   {SIGFPE, "SIGFPE"},   {SIGUSR1, "SIGUSR1"}, {SIGSEGV, "SIGSEGV"},
                   {SIGUSR2, "SIGUSR2"}, {SIGPIPE, "SIGPIPE"}, {SIGALRM, "SIGALRM"},
                   {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}, {SIGVTALRM, "SIGVTALRM"},
                   {SIGPROF, "SIGPROF"}, {SIGIO, "SIGIO"},     {SIGSYS, "SIGSYS"}};
    struct process_exit exit_info = {crashed, status, .crash_kind = NULL};
    snprintf(exit_info.name, sizeof exit_info.name, "%s%d", crashed ? "signal " : "", status);
    if (!crashed)
        return exit_info;
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        if (signals[i].number == status)
            snprintf(exit_info.name, sizeof exit_info.name, "%s", signals[i].name);
    }
    bool was_told = status == SIGHUP || status == SIGINT || status == SIGQUIT ||
                    status == SIGTERM || status == SIGKILL;
    exit_info.crash_kind = was_told            ? PROCESS_KILLED
                           : status == SIGABRT ? PROCESS_ABORTED
                                               : PROCESS_FAULTED;
    return exit_info;
}

bool process_has_ended(struct process *process, struct process_exit *exit_info)
{
    siginfo_t ended = {0};
    if (waitid(P_PID, (id_t)process->id, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid == 0)
        return false;
    *exit_info = read_exit(ended.si_code != CLD_EXITED, ended.si_status);
    channel_close(&process->exit_signal);
    // What it left running must not hold its pipes and streams open.
    if (!process->is_foreground)
        kill(-(pid_t)process->id, SIGKILL);
    return true;
}

size_t process_tree_ids(const struct process *process, long ids[PROCESS_TREE_LIMIT])
{
    ids[0] = process->id;
    return 1;
}

void process_ask_to_end(const struct process *process)
{
    kill((pid_t)process->id, SIGTERM);
}

void process_close(struct process *process)
{
    pid_t pid = (pid_t)process->id;
    if (pid <= 0)
        return;
    // The child is not reaped before this, so its id cannot have passed to another process.
    if (!process->is_foreground)
        kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    waitpid(pid, NULL, 0);
    orphans_remove_own_child(pid);
    channel_close(&process->input);
    channel_close(&process->output);
    channel_close(&process->errors);
    channel_close(&process->exit_signal);
    process->id = 0;
}
