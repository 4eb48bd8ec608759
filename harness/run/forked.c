#include "run/forked.h"

#include "base/file.h"
#include "platform/process.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static int do_work(json_t *(*work)(void *), void *context, pid_t parent, int output)
{
    // In its own group, a signal to the harness's group cannot kill it before it has cleaned up.
    setpgid(0, 0);
    // That group is in the background, which must not stop it if it writes to the terminal.
    signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() != parent)
        return EXIT_FAILURE;
    json_t *result = work(context);
    process_end_strays();
    char *encoded = result ? json_dumps(result, JSON_COMPACT) : NULL;
    bool sent = encoded && io_write_all(output, encoded, strlen(encoded));
    free(encoded);
    json_decref(result);
    return sent ? EXIT_SUCCESS : EXIT_FAILURE;
}

bool forked_start(struct worker *worker, json_t *(*work)(void *context), void *context,
                  struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return FAIL_ERRNO(error, "cannot start a worker");
    pid_t parent = getpid();
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        // A forked process must not return into its parent's code, or flush its streams.
        _exit(do_work(work, context, parent, ends[1]));
    }
    if (pid < 0)
        error_set_errno(error, "cannot start a worker");
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return false;
    }
    *worker = (struct worker){.pid = pid, .output = ends[0]};
    return true;
}

bool forked_receive(struct worker *worker)
{
    char chunk[16 * 1024];
    ssize_t got = read(worker->output, chunk, sizeof chunk);
    if (got > 0)
        text_append_bytes(&worker->received, chunk, (size_t)got);
    return got > 0 || (got < 0 && errno == EINTR);
}

void forked_interrupt(const struct worker *worker)
{
    if (worker->pid > 0)
        kill(worker->pid, SIGTERM);
}

json_t *forked_finish(struct worker *worker)
{
    int status = 0;
    close(worker->output);
    waitpid(worker->pid, &status, 0);
    json_t *result = status == 0 ? json_loads(text_string(&worker->received), 0, NULL) : NULL;
    if (!result)
        result =
            json_pack("{s:s, s:s+}", "outcome", "error", "reason", "the harness's worker failed: ",
                      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave no result");
    text_free(&worker->received);
    *worker = (struct worker){0};
    return result;
}
