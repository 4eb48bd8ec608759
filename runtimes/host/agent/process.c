// The environment, and every way for the process to end.
#include "host/agent/verbs.h"
#include "host/agent/work.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

typedef enum {
    HOW_RETURN,
    HOW_EXIT,
    HOW_UNHANDLED,
    HOW_FAIL_FAST,
    HOW_ABORT,
    HOW_SIGTERM,
    HOW_SIGINT,
    HOW_SIGKILL,
} exit_kind;

typedef struct {
    exit_kind how;
    int status;
} exit_request;

static bool returning;
static int return_status;
static sigset_t ending_signals;

bool process_is_returning(int *status)
{
    *status = return_status;
    return returning;
}

void process_finish_traces(void)
{
    // The sampler is stopped first, and its last tick waits for every running thread.
    managed_block();
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
}

static void *await_signal(void *unused)
{
    int number = 0;
    while (sigwait(&ending_signals, &number) != 0)
        continue;
    process_finish_traces();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &ending_signals, NULL);
    raise(number);
    return unused;
}

void process_block_signals(void)
{
    signal(SIGPIPE, SIG_IGN);
    sigemptyset(&ending_signals);
    sigaddset(&ending_signals, SIGTERM);
    sigaddset(&ending_signals, SIGINT);
    pthread_sigmask(SIG_BLOCK, &ending_signals, NULL);
}

int process_watch_signals(void)
{
    pthread_t thread;
    int error = pthread_create(&thread, NULL, await_signal, NULL);
    return error ? error : pthread_detach(thread);
}

static _Noreturn void sleep_for_ever(void)
{
    managed_block();
    for (;;)
        pause();
}

static _Noreturn void end_process(const exit_request *wanted)
{
    static const int signals[] = {
        [HOW_SIGTERM] = SIGTERM, [HOW_SIGINT] = SIGINT, [HOW_SIGKILL] = SIGKILL};
    switch (wanted->how) {
    case HOW_RETURN:
    case HOW_EXIT:
        process_finish_traces();
        exit(wanted->status);
    case HOW_UNHANDLED:
        exceptions_throw_unhandled();
        process_finish_traces();
        abort();
    case HOW_FAIL_FAST:
        fputs("Process terminated.\n", stderr);
        abort();
    case HOW_ABORT:
        abort();
    default:
        kill(getpid(), signals[wanted->how]);
        sleep_for_ever();
    }
}

static void end_process_on_worker(void *context, uint32_t thread_index)
{
    (void)thread_index;
    end_process(context);
}

static void run_exit(request *self)
{
    exit_request wanted = {
        .how = request_choice(self, "how",
                              "return|exit|unhandled|fail-fast|abort|sigterm|sigint|sigkill"),
        .status = (int)request_number(self, "code", 0, 0, 255),
    };
    bool on_other = request_choice(self, "on", "main|other") == 1;
    if (on_other && wanted.how == HOW_RETURN)
        request_error(self, "only the main thread can return");
    if (!request_accept(self))
        return;
    request_finish(self);
    if (wanted.how == HOW_RETURN) {
        returning = true;
        return_status = wanted.status;
        return;
    }
    if (on_other)
        work_run(self, &(work){.run = end_process_on_worker, .context = &wanted, .threads = 1});
    end_process(&wanted);
}

static void run_getenv(request *self)
{
    request_require(self, "name");
    const char *name = request_text(self, "name", "");
    if (!request_accept(self))
        return;
    const char *value = getenv(name);
    request_answer_flag(self, "set", value != NULL);
    if (value)
        request_answer_text(self, "value", value);
}

const verb process_verbs[] = {{"exit", run_exit}, {"getenv", run_getenv}, {0}};
