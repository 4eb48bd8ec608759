#include "drive/child.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LAST_OUTPUT_SIZE = 2000,
    UNREAD_LIMIT = 1024 * 1024,
    SHORT_PAUSE_MS = 2,
    // An interrupt that comes just before poll() is noticed this late.
    LONGEST_POLL_MS = 100,
    FILE_CHECK_MS = 50,
    MOST_POLLED = 256,
};

enum {
    INPUT_PIPE,
    OUTPUT_PIPE,
    ERRORS_PIPE,
    REPORT_PIPE, // carries errno if exec fails
    PIPE_COUNT
};

#define TROUBLE(child, kind, error, ...) ((child)->trouble = (kind), FAIL(error, __VA_ARGS__))

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

// Runs between fork and exec, and returns only if something failed.
static void become_target(int pipes[PIPE_COUNT][2], const char *const *arguments,
                          const char *const *environment, const char *folder)
{
    struct rlimit no_core_files = {0, 0};
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < SIGSYS; number++)
        signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &no_core_files);
    // execvpe would hand a program for another CPU to the shell.
    bool is_path = strchr(arguments[0], '/') != NULL;
    if (setpgid(0, 0) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && chdir(folder) == 0 &&
        dup2(pipes[INPUT_PIPE][0], STDIN_FILENO) >= 0 &&
        dup2(pipes[OUTPUT_PIPE][1], STDOUT_FILENO) >= 0 &&
        dup2(pipes[ERRORS_PIPE][1], STDERR_FILENO) >= 0)
        (is_path ? execve : execvpe)(arguments[0], (char *const *)arguments,
                                     (char *const *)environment);
}

static int keep_end(int *end)
{
    int kept = *end;
    *end = -1;
    fcntl(kept, F_SETFL, O_NONBLOCK);
    return kept;
}

bool child_start(struct child *child, const char *const *arguments, const char *const *environment,
                 const char *folder, struct error *error)
{
    *child = (struct child){.input = -1, .output = -1, .errors = -1, .exit_signal = -1};
    int pipes[PIPE_COUNT][2];
    memset(pipes, -1, sizeof pipes);
    bool started = true;
    for (size_t i = 0; i < PIPE_COUNT; i++)
        started = started && pipe2(pipes[i], O_CLOEXEC) == 0;
    pid_t pid = started ? fork() : -1;
    int cause = errno;
    if (pid == 0) {
        become_target(pipes, arguments, environment, folder);
        cause = errno;
        file_write_all(pipes[REPORT_PIPE][1], &cause, sizeof cause);
        _exit(127);
    }
    close_descriptor(&pipes[REPORT_PIPE][1]);
    started = pid > 0 && read(pipes[REPORT_PIPE][0], &cause, sizeof cause) == 0;
    if (pid > 0) {
        child->pid = pid;
        child->input = keep_end(&pipes[INPUT_PIPE][1]);
        child->output = keep_end(&pipes[OUTPUT_PIPE][0]);
        child->errors = keep_end(&pipes[ERRORS_PIPE][0]);
        // Before Linux 5.3 this fails, and short polls notice the exit instead.
        child->exit_signal = (int)syscall(SYS_pidfd_open, pid, 0);
    }
    for (size_t i = 0; i < PIPE_COUNT; i++) {
        close_descriptor(&pipes[i][0]);
        close_descriptor(&pipes[i][1]);
    }
    return started ||
           TROUBLE(child, CHILD_HARNESS_FAULT, error, "cannot start %s: %s%s", arguments[0],
                   strerror(cause),
                   cause == ENOEXEC ? " (a program for another CPU needs a `launcher`)" : "");
}

void child_close(struct child *child)
{
    if (child->pid <= 0)
        return;
    // The child is not reaped before this, so its id cannot have passed to another process.
    kill(-child->pid, SIGKILL);
    kill(child->pid, SIGKILL);
    waitpid(child->pid, NULL, 0);
    close_descriptor(&child->input);
    close_descriptor(&child->output);
    close_descriptor(&child->errors);
    close_descriptor(&child->exit_signal);
    for (size_t i = 0; i < child->spools.count; i++)
        spool_close(child->spools.items[i]);
    free(child->spools.items);
    free(child->limited_files.items);
    text_free(&child->unread);
    text_free(&child->last_output);
    *child = (struct child){0};
}

void child_set_deadline(struct child *child, double patience_ms)
{
    child->patience_ms = patience_ms;
    child->deadline_ms = clock_now_ms() + patience_ms;
    child->trouble = CHILD_FINE;
}

static void drop_front(struct text *text, size_t size)
{
    memmove(text->bytes, text->bytes + size, text->length - size);
    text_truncate(text, text->length - size);
}

static bool take_output(struct child *child, int *descriptor, struct error *error)
{
    char chunk[64 * 1024];
    ssize_t got = *descriptor >= 0 ? read(*descriptor, chunk, sizeof chunk) : -1;
    if (got == 0)
        close_descriptor(descriptor);
    if (got <= 0)
        return true;
    text_append_bytes(&child->last_output, chunk, (size_t)got);
    if (child->last_output.length > LAST_OUTPUT_SIZE)
        drop_front(&child->last_output, child->last_output.length - LAST_OUTPUT_SIZE);
    if (descriptor == &child->output)
        text_append_bytes(&child->unread, chunk, (size_t)got);
    return child->unread.length <= UNREAD_LIMIT ||
           TROUBLE(child, CHILD_FLOODS, error, "the target printed over 1 MiB that is no answer");
}

static bool take_stream(struct child *child, struct spool *spool, struct error *error)
{
    char chunk[128 * 1024];
    ssize_t got = read(spool->socket, chunk, sizeof chunk);
    if (got == 0 || (got < 0 && errno != EAGAIN))
        spool_close(spool);
    if (got <= 0)
        return true;
    spool->size += (size_t)got;
    if (spool->size > CHILD_TRACE_LIMIT)
        return TROUBLE(child, CHILD_FLOODS, error, "the target streamed a trace of over 256 MiB");
    return file_write_all(spool->file, chunk, (size_t)got) ||
           TROUBLE(child, CHILD_HARNESS_FAULT, error, "cannot store the trace: %s",
                   strerror(errno));
}

// RLIMIT_FSIZE cannot do this: .NET maps its code through a huge sparse file.
static bool check_files(struct child *child, struct error *error)
{
    if (clock_now_ms() < child->next_file_check_ms)
        return true;
    child->next_file_check_ms = clock_now_ms() + FILE_CHECK_MS;
    for (size_t i = 0; i < child->limited_files.count; i++) {
        struct stat status;
        if (stat(child->limited_files.items[i], &status) == 0 && status.st_size > CHILD_TRACE_LIMIT)
            return TROUBLE(child, CHILD_FLOODS, error, "the target wrote a trace of over 256 MiB");
    }
    return true;
}

static void notice_exit(struct child *child)
{
    siginfo_t ended = {0};
    if (child->has_ended ||
        waitid(P_PID, (id_t)child->pid, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid == 0)
        return;
    child->has_ended = true;
    child->wait_status = ended.si_code == CLD_EXITED ? W_EXITCODE(ended.si_status, 0)
                                                     : W_EXITCODE(0, ended.si_status);
    close_descriptor(&child->exit_signal);
    // What it left running must not hold its pipes and streams open.
    kill(-child->pid, SIGKILL);
}

// One round of polling, for at most `longest_ms`. `wanted` gets its revents.
static bool pump(struct child *child, struct pollfd *wanted, int longest_ms, struct error *error)
{
    enum {
        FIRST_SPOOL = 4
    };
    double left = child->deadline_ms - clock_now_ms();
    if (interrupt_happened())
        return TROUBLE(child, CHILD_HARNESS_FAULT, error, "interrupted");
    if (left <= 0)
        return TROUBLE(child, CHILD_LATE, error, "still waiting after %g s",
                       child->patience_ms / 1000);
    struct pollfd polled[FIRST_SPOOL + MOST_POLLED] = {*wanted,
                                                       {child->output, POLLIN, 0},
                                                       {child->errors, POLLIN, 0},
                                                       {child->exit_signal, POLLIN, 0}};
    for (size_t i = 0; i < child->spools.count; i++) {
        const struct spool *spool = child->spools.items[i];
        polled[FIRST_SPOOL + i] = (struct pollfd){spool->stalled ? -1 : spool->socket, POLLIN, 0};
    }
    if (child->exit_signal < 0 && longest_ms > SHORT_PAUSE_MS)
        longest_ms = SHORT_PAUSE_MS;
    poll(polled, FIRST_SPOOL + child->spools.count, left < longest_ms ? (int)left + 1 : longest_ms);
    wanted->revents = polled[0].revents;
    // The exit is noticed first, so that what the child wrote before it is read in the same round.
    notice_exit(child);
    bool pumped =
        take_output(child, &child->output, error) && take_output(child, &child->errors, error);
    for (size_t i = 0; pumped && i < child->spools.count; i++) {
        if (polled[FIRST_SPOOL + i].revents)
            pumped = take_stream(child, child->spools.items[i], error);
    }
    return pumped && check_files(child, error);
}

static bool pump_once(struct child *child, struct error *error)
{
    return pump(child, &(struct pollfd){.fd = -1}, LONGEST_POLL_MS, error);
}

static bool report_exit(struct child *child, struct error *error)
{
    struct text ending = {0};
    child_append_ending(child, &ending);
    child->trouble = CHILD_ENDED;
    error_set(error, "%s", text_string(&ending));
    text_free(&ending);
    return false;
}

bool child_wait(void *context, int descriptor, short events, struct error *error)
{
    struct child *child = context;
    for (;;) {
        struct pollfd wanted = {descriptor, events, 0};
        bool had_ended = child->has_ended;
        if (!pump(child, &wanted, descriptor < 0 ? SHORT_PAUSE_MS : LONGEST_POLL_MS, error))
            return false;
        if (wanted.revents)
            return true;
        if (had_ended)
            return report_exit(child, error);
        if (descriptor < 0)
            return true;
    }
}

bool child_write(struct child *child, const char *bytes, size_t size, struct error *error)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(child->input, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (!child_wait(child, errno == EAGAIN ? child->input : -1, POLLOUT, error))
            return false;
    }
    return true;
}

bool child_read_line(struct child *child, struct text *line, struct error *error)
{
    const char *end;
    while (!(end = memchr(text_string(&child->unread), '\n', child->unread.length))) {
        if (child->has_ended)
            return report_exit(child, error);
        if (!pump_once(child, error))
            return false;
    }
    size_t length = (size_t)(end - child->unread.bytes);
    text_truncate(line, 0);
    text_append_bytes(line, child->unread.bytes, length - (length > 0 && end[-1] == '\r'));
    drop_front(&child->unread, length + 1);
    if (line->failed)
        return TROUBLE(child, CHILD_HARNESS_FAULT, error, "out of memory");
    return strlen(text_string(line)) == line->length ||
           FAIL(error, "a line holds a NUL character after '%.200s'", text_string(line));
}

void child_end_input(struct child *child)
{
    close_descriptor(&child->input);
}

bool child_wait_for_exit(struct child *child, struct error *error)
{
    while (!child->has_ended) {
        if (!pump_once(child, error))
            return false;
    }
    return true;
}

void child_append_status(const struct child *child, struct text *text)
{
    if (WIFEXITED(child->wait_status))
        text_format(text, "%d", WEXITSTATUS(child->wait_status));
    else if (sigabbrev_np(WTERMSIG(child->wait_status)))
        text_format(text, "SIG%s", sigabbrev_np(WTERMSIG(child->wait_status)));
    else
        text_format(text, "signal %d", WTERMSIG(child->wait_status));
}

void child_append_ending(const struct child *child, struct text *text)
{
    text_append(text, WIFEXITED(child->wait_status) ? "the target exited with status "
                                                    : "the target was killed by ");
    child_append_status(child, text);
}

bool child_limit_file(struct child *child, const char *path, struct error *error)
{
    return ARRAY_PUSH(&child->limited_files, path) || FAIL_MEMORY(error);
}

bool child_begin_spool(struct child *child, struct spool *spool, int socket, const char *path,
                       struct error *error)
{
    *spool = (struct spool){.socket = socket,
                            .file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    bool is_listed = false;
    for (size_t i = 0; i < child->spools.count; i++)
        is_listed |= child->spools.items[i] == spool;
    errno = spool->file < 0 ? errno : EMFILE;
    if (spool->file >= 0 &&
        (is_listed || (child->spools.count < MOST_POLLED && ARRAY_PUSH(&child->spools, spool))))
        return true;
    child->trouble = CHILD_HARNESS_FAULT;
    error_set_errno(error, "cannot store the trace in %s", path);
    spool_close(spool);
    return false;
}

bool child_finish_spool(struct child *child, struct spool *spool, struct error *error)
{
    spool->stalled = false;
    while (spool->socket >= 0) {
        if (!pump_once(child, error))
            return false;
    }
    return true;
}

void spool_close(struct spool *spool)
{
    close_descriptor(&spool->socket);
    close_descriptor(&spool->file);
}
