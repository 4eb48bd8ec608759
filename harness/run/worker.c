#include "run/worker.h"

#include "base/scratch.h"
#include "drive/limits.h"
#include "platform/clock.h"
#include "platform/fs.h"
#include "platform/interrupt.h"
#include "platform/io.h"

#include <errno.h>

enum {
    STANDARD_INPUT,
    STANDARD_OUTPUT,
    PREFIX_SIZE = sizeof(uint32_t),
    CHUNK_SIZE = 16 * 1024,
    LONG_WAIT_MS = 1000,
};

static void append_with_size(struct text *message, const struct text *content)
{
    uint32_t size = (uint32_t)content->length;
    text_append_bytes(message, &size, sizeof size);
    text_append_bytes(message, text_string(content), size);
    message->failed |= content->failed;
}

// NULL until the whole message is there.
static const char *content_of(const struct text *message)
{
    uint32_t size;
    if (message->length < PREFIX_SIZE)
        return NULL;
    memcpy(&size, message->bytes, sizeof size);
    return message->length - PREFIX_SIZE >= size ? text_string(message) + PREFIX_SIZE : NULL;
}

bool worker_start(struct worker *worker, const char *service, struct error *error)
{
    char program[PATH_MAX];
    const char *arguments[] = {program, WORKER_ARGUMENT, service, NULL};
    if (!fs_program_path(program) ||
        !process_start(&worker->process, &(struct process_start_info){.arguments = arguments,
                                                                      .role = PROCESS_WORKER})) {
        error_set_errno(error, "cannot start a worker");
        limits_explain(error);
        return false;
    }
    worker->mark = scratch_new_owner_id();
    channel_write(worker->process.input, &worker->mark, sizeof worker->mark);
    return true;
}

void worker_send(struct worker *worker, const struct text *request)
{
    struct channel_interest input = {worker->process.input, .is_to_write = true};
    struct text message = {0};
    append_with_size(&message, request);
    size_t done = 0;
    while (done < message.length && !message.failed) {
        ssize_t written = channel_write(input.channel, message.bytes + done, message.length - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno != EAGAIN || !channel_wait(&input, 1, LONG_WAIT_MS))
            break;
    }
    if (done < message.length || message.failed)
        worker_interrupt(worker);
    text_truncate(&worker->received, 0);
    text_free(&message);
}

// False once the worker has closed its output.
static bool take_output(struct worker *worker)
{
    char chunk[CHUNK_SIZE];
    ssize_t got = channel_read(worker->process.output, chunk, sizeof chunk);
    if (got > 0)
        text_append_bytes(&worker->received, chunk, (size_t)got);
    return got > 0 || (got < 0 && errno == EAGAIN);
}

// A process that is killed may have any status, so a missing reply counts too.
static struct process_exit await_end(struct worker *worker, bool is_reply_due)
{
    struct process_exit exit_info;
    worker_interrupt(worker);
    while (take_output(worker))
        channel_wait(&(struct channel_interest){.channel = worker->process.output}, 1,
                     LONG_WAIT_MS);
    while (!process_has_ended(&worker->process, &exit_info))
        clock_sleep_ms(1);
    process_close(&worker->process);
    text_free(&worker->received);
    if (is_reply_due || exit_info.status != 0) {
        process_kill_orphans();
        scratch_remove_owned_by(worker->mark);
    }
    return exit_info;
}

enum worker_status worker_receive(struct worker *worker, const char **reply, struct error *error)
{
    *reply = NULL;
    if (take_output(worker) && !worker->received.failed)
        return (*reply = content_of(&worker->received)) ? WORKER_REPLIED : WORKER_BUSY;
    struct process_exit exit_info = await_end(worker, true);
    error_set(error, "the harness's worker failed: %s%s",
              exit_info.crashed ? "it was killed by " : "it gave no result",
              exit_info.crashed ? exit_info.name : "");
    limits_explain(error);
    return WORKER_FAILED;
}

void worker_interrupt(struct worker *worker)
{
    channel_close(&worker->process.input);
}

void worker_stop(struct worker *worker)
{
    if (worker->process.id != 0)
        await_end(worker, false);
}

// NULL at the end of the input.
static const char *await_request(struct text *message)
{
    text_truncate(message, 0);
    while (!content_of(message) && !message->failed) {
        char chunk[CHUNK_SIZE];
        ssize_t got = io_read(STANDARD_INPUT, chunk, sizeof chunk);
        if (got <= 0)
            break;
        text_append_bytes(message, chunk, (size_t)got);
    }
    return content_of(message);
}

bool worker_serve(void (*handle)(void *context, const char *request, struct text *reply),
                  void *context, struct error *error)
{
    interrupt_catch();
    interrupt_at_end_of_input();
    process_adopt_orphans();
    struct text message = {0};
    uint32_t mark = 0;
    bool is_connected = io_read(STANDARD_INPUT, &mark, sizeof mark) == sizeof mark;
    scratch_set_owner_id(mark);
    for (const char *request; is_connected && (request = await_request(&message));) {
        struct text reply = {0};
        handle(context, request, &reply);
        text_truncate(&message, 0);
        append_with_size(&message, &reply);
        text_free(&reply);
        is_connected = !message.failed && !interrupt_happened() &&
                       io_write_all(STANDARD_OUTPUT, message.bytes, message.length);
    }
    bool served = !message.failed || FAIL_MEMORY(error);
    text_free(&message);
    return served;
}
