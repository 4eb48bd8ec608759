#include "drive/child.h"

#include "base/file.h"
#include "drive/tracepoint_trace.h"
#include "ipc/stand_in.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAST_OUTPUT_SIZE = 2000,
    UNREAD_LIMIT = 1024 * 1024,
    SHORT_PAUSE_MS = 2,
    // An interrupt that comes just before a wait is noticed this late.
    LONGEST_POLL_MS = 100,
    // If one poll takes this long, the harness itself was suspended.
    SUSPENDED_MS = 2000,
    FILE_CHECK_MS = 50,
    MOST_POLLED = 256,
    // Many more than a socket holds, so only a target that goes on writing reaches it.
    MOST_PACKETS_AT_ONCE = 10000,
};

#define CHILD_FAIL(child, kind, error, ...) ((child)->failure = (kind), FAIL(error, __VA_ARGS__))

bool child_start(struct child *child, const char *const *arguments, const char *const *environment,
                 const char *folder, struct error *error)
{
    *child = (struct child){0};
    return process_start(&child->process, &(struct process_start_info){arguments, environment,
                                                                       folder, PROCESS_PIPED}) ||
           CHILD_FAIL(child, CHILD_HARNESS_FAULT, error, "cannot start %s: %s%s", arguments[0],
                      strerror(errno),
                      errno == ENOEXEC ? " (a program for another CPU needs a `launcher`)" : "");
}

void child_close(struct child *child)
{
    if (child->process.id == 0)
        return;
    process_close(&child->process);
    process_kill_orphans();
    for (size_t i = 0; i < child->receivers.count; i++)
        trace_receiver_close(child->receivers.items[i]);
    free(child->receivers.items);
    free(child->limited_files.items);
    text_free(&child->unread);
    text_free(&child->last_output);
    *child = (struct child){0};
}

void child_set_deadline(struct child *child, double timeout_ms)
{
    child->deadline = deadline_set(clock_now_ms(), timeout_ms, true);
    child->failure = CHILD_OK;
}

void child_set_timer(struct child *child, double ms)
{
    child->deadline = deadline_set(clock_now_ms(), ms, false);
    child->failure = CHILD_OK;
}

static void drop_front(struct text *text, size_t size)
{
    memmove(text->bytes, text->bytes + size, text->length - size);
    text_truncate(text, text->length - size);
}

static bool read_output(struct child *child, struct channel **channel, struct error *error)
{
    char chunk[64 * 1024];
    ssize_t got = *channel ? channel_read(*channel, chunk, sizeof chunk) : -1;
    if (got == 0)
        channel_close(channel);
    if (got <= 0)
        return true;
    text_append_bytes(&child->last_output, chunk, (size_t)got);
    if (child->last_output.length > LAST_OUTPUT_SIZE)
        drop_front(&child->last_output, child->last_output.length - LAST_OUTPUT_SIZE);
    if (channel == &child->process.output)
        text_append_bytes(&child->unread, chunk, (size_t)got);
    return child->unread.length <= UNREAD_LIMIT ||
           CHILD_FAIL(child, CHILD_TOO_MUCH_OUTPUT, error,
                      "the target printed over 1 MiB that is no answer");
}

static bool store(struct child *child, struct trace_receiver *receiver, const char *bytes,
                  size_t size, struct error *error)
{
    receiver->size += size;
    if (receiver->size > CHILD_TRACE_LIMIT)
        return CHILD_FAIL(child, CHILD_TOO_MUCH_OUTPUT, error,
                          "the target streamed a trace of over 256 MiB");
    return io_write_all(receiver->file, bytes, size) ||
           CHILD_FAIL(child, CHILD_HARNESS_FAULT, error, "cannot store the trace: %s",
                      strerror(errno));
}

static bool receive_packets(struct child *child, struct trace_receiver *receiver, bool is_last,
                            struct error *error)
{
    char packet[sizeof(struct stand_in_header) + STAND_IN_LONGEST_BODY];
    struct nettrace_writer *writer = &receiver->tracepoints->writer;
    ssize_t got = 1;
    for (size_t i = 0;
         got > 0 && i < MOST_PACKETS_AT_ONCE && writer->rows.length < sizeof packet * 64; i++) {
        got = channel_read(receiver->socket, packet, sizeof packet);
        if (got > 0 && !tracepoint_trace_add(receiver->tracepoints, packet, (size_t)got, error)) {
            trace_receiver_close(receiver);
            return false;
        }
    }
    receiver->was_closed = got == 0;
    is_last |= receiver->was_closed;
    if (is_last)
        tracepoint_trace_end(receiver->tracepoints, receiver->was_closed);
    else
        nettrace_write_block(writer);
    bool is_stored = writer->bytes.failed
                         ? CHILD_FAIL(child, CHILD_HARNESS_FAULT, error, "out of memory")
                         : store(child, receiver, writer->bytes.bytes, writer->bytes.length, error);
    text_truncate(&writer->bytes, 0);
    if (is_last)
        trace_receiver_close(receiver);
    return is_stored;
}

static bool receive_stream(struct child *child, struct trace_receiver *receiver,
                           struct error *error)
{
    if (receiver->tracepoints)
        return receive_packets(child, receiver, false, error);
    char chunk[128 * 1024];
    ssize_t got = channel_read(receiver->socket, chunk, sizeof chunk);
    if (got == 0 || (got < 0 && errno != EAGAIN))
        trace_receiver_close(receiver);
    return got <= 0 || store(child, receiver, chunk, (size_t)got, error);
}

// RLIMIT_FSIZE cannot do this: .NET maps its code through a huge sparse file.
static bool check_files(struct child *child, struct error *error)
{
    if (clock_now_ms() < child->next_file_check_ms)
        return true;
    child->next_file_check_ms = clock_now_ms() + FILE_CHECK_MS;
    for (size_t i = 0; i < child->limited_files.count; i++) {
        if (fs_status(child->limited_files.items[i]).size > CHILD_TRACE_LIMIT)
            return CHILD_FAIL(child, CHILD_TOO_MUCH_OUTPUT, error,
                              "the target wrote a trace of over 256 MiB");
    }
    return true;
}

static bool check_deadline(struct child *child, double now_ms, struct error *error)
{
    struct deadline *deadline = &child->deadline;
    if (deadline_wants_usage(deadline, now_ms))
        deadline_note_usage(deadline, now_ms, process_usage(&child->process));
    enum deadline_state state = deadline_state(deadline, now_ms);
    if (state == DEADLINE_STARVED)
        return CHILD_FAIL(
            child, CHILD_STARVED, error,
            "the machine is too busy: it kept the target waiting for %.0f s of %.0f s",
            deadline->starved_ms / 1000, (now_ms - deadline->set_ms) / 1000);
    return state == DEADLINE_OPEN ||
           CHILD_FAIL(child, CHILD_TIMEOUT, error, "still waiting after %g s",
                      deadline->timeout_ms / 1000);
}

// One round of polling, for at most `longest_ms`. It notes whether `wanted` is ready.
static bool poll_child(struct child *child, struct channel_interest *wanted, int longest_ms,
                       struct error *error)
{
    enum {
        FIRST_RECEIVER = 4
    };
    double now_ms = clock_now_ms();
    if (interrupt_happened())
        return CHILD_FAIL(child, CHILD_HARNESS_FAULT, error, "interrupted");
    if (!check_deadline(child, now_ms, error))
        return false;
    double left = child->deadline.due_ms - now_ms;
    struct process *process = &child->process;
    struct channel_interest polled[FIRST_RECEIVER + MOST_POLLED] = {
        *wanted,
        {.channel = process->output},
        {.channel = process->errors},
        {.channel = process->exit_signal}};
    for (size_t i = 0; i < child->receivers.count; i++) {
        const struct trace_receiver *receiver = child->receivers.items[i];
        polled[FIRST_RECEIVER + i].channel = receiver->stalled ? NULL : receiver->socket;
    }
    if (!process->exit_signal && longest_ms > SHORT_PAUSE_MS)
        longest_ms = SHORT_PAUSE_MS;
    channel_wait(polled, FIRST_RECEIVER + child->receivers.count,
                 left < longest_ms ? (int)left + 1 : longest_ms);
    double elapsed_ms = clock_now_ms() - now_ms;
    if (elapsed_ms > SUSPENDED_MS)
        deadline_extend(&child->deadline, elapsed_ms);
    wanted->is_ready = polled[0].is_ready;
    // The exit is noticed first, so that what the child wrote before it is read in the same round.
    child->has_ended = child->has_ended || process_has_ended(process, &child->exit_info);
    bool was_read =
        read_output(child, &process->output, error) && read_output(child, &process->errors, error);
    for (size_t i = 0; was_read && i < child->receivers.count; i++) {
        if (polled[FIRST_RECEIVER + i].is_ready)
            was_read = receive_stream(child, child->receivers.items[i], error);
    }
    return was_read && check_files(child, error);
}

static bool poll_once(struct child *child, struct error *error)
{
    return poll_child(child, &(struct channel_interest){0}, LONGEST_POLL_MS, error);
}

bool child_report_exit(struct child *child, struct error *error)
{
    return CHILD_FAIL(child, CHILD_ENDED, error, "the target %s %s",
                      child->exit_info.crashed ? "was killed by" : "exited with status",
                      child->exit_info.name);
}

bool child_wait(void *context, struct channel *channel, bool is_to_write, struct error *error)
{
    struct child *child = context;
    for (;;) {
        struct channel_interest wanted = {channel, is_to_write, false};
        bool had_ended = child->has_ended;
        if (!poll_child(child, &wanted, !channel ? SHORT_PAUSE_MS : LONGEST_POLL_MS, error))
            return false;
        if (wanted.is_ready)
            return true;
        if (had_ended)
            return child_report_exit(child, error);
        if (!channel)
            return true;
    }
}

bool child_pause(struct child *child, struct error *error)
{
    if (!child->has_ended || child->process.input)
        return child_wait(child, NULL, false, error);
    clock_sleep_ms(SHORT_PAUSE_MS);
    return poll_child(child, &(struct channel_interest){0}, 0, error);
}

bool child_write(struct child *child, const char *bytes, size_t size, struct error *error)
{
    struct channel *input = child->process.input;
    if (!input)
        return child_wait_for_exit(child, error) && child_report_exit(child, error);
    for (size_t done = 0; done < size;) {
        ssize_t written = channel_write(input, bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (!child_wait(child, errno == EAGAIN ? input : NULL, true, error))
            return false;
    }
    return true;
}

// The hello line can list all the code in the agent, which would bury a crash report.
static void forget_long_hello(struct child *child, const struct text *line)
{
    struct text *output = &child->last_output;
    if (line->length < LAST_OUTPUT_SIZE || !text_starts_with(text_string(line), "hello "))
        return;
    const char *end = memchr(text_string(output), '\n', output->length);
    size_t size = end ? (size_t)(end - output->bytes) : 0;
    size_t compared = size - (size > 0 && end[-1] == '\r');
    if (end && memcmp(output->bytes, line->bytes + line->length - compared, compared) == 0)
        drop_front(output, size + 1);
}

bool child_read_line(struct child *child, struct text *line, struct error *error)
{
    const char *end;
    while (!(end = memchr(text_string(&child->unread), '\n', child->unread.length))) {
        if (child->has_ended)
            return child_report_exit(child, error);
        if (!poll_once(child, error))
            return false;
    }
    size_t length = (size_t)(end - child->unread.bytes);
    text_truncate(line, 0);
    text_append_bytes(line, child->unread.bytes, length - (length > 0 && end[-1] == '\r'));
    drop_front(&child->unread, length + 1);
    if (line->failed)
        return CHILD_FAIL(child, CHILD_HARNESS_FAULT, error, "out of memory");
    forget_long_hello(child, line);
    return strlen(text_string(line)) == line->length ||
           FAIL(error, "a line holds a NUL character after '%.200s'", text_string(line));
}

void child_end_input(struct child *child)
{
    channel_close(&child->process.input);
}

bool child_wait_for_exit(struct child *child, struct error *error)
{
    while (!child->has_ended) {
        if (!poll_once(child, error))
            return false;
    }
    return true;
}

bool child_start_receiving(struct child *child, struct trace_receiver *receiver,
                           struct channel *socket, const char *path, struct error *error)
{
    *receiver = (struct trace_receiver){.socket = socket, .file = io_open(path, IO_CREATE)};
    bool is_listed = false;
    for (size_t i = 0; i < child->receivers.count; i++)
        is_listed |= child->receivers.items[i] == receiver;
    errno = receiver->file < 0 ? errno : EMFILE;
    if (receiver->file >= 0 && (is_listed || (child->receivers.count < MOST_POLLED &&
                                              ARRAY_PUSH(&child->receivers, receiver))))
        return true;
    child->failure = CHILD_HARNESS_FAULT;
    error_set_errno(error, "cannot store the trace in %s", path);
    trace_receiver_close(receiver);
    return false;
}

bool child_receive_to_end(struct child *child, struct trace_receiver *receiver, struct error *error)
{
    receiver->stalled = false;
    while (receiver->socket) {
        if (!poll_once(child, error))
            return false;
    }
    return true;
}

bool child_end_tracepoint_trace(struct child *child, struct trace_receiver *receiver,
                                struct error *error)
{
    return !receiver->tracepoints || receive_packets(child, receiver, true, error);
}

void trace_receiver_close(struct trace_receiver *receiver)
{
    tracepoint_trace_free(receiver->tracepoints);
    receiver->tracepoints = NULL;
    if (receiver->socket)
        io_close(receiver->file);
    channel_close(&receiver->socket);
}
