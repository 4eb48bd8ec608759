// Named pipes. A read of no bytes is left pending to learn that some have come, so nothing is taken
// from a pipe before the harness asks, and a stalled stream holds its writer back.
#include "platform/system.h"
#include "platform/windows/channel_kind.h"

#include <inttypes.h>

enum {
    BUFFER_SIZE = 64 * 1024,
    LONGEST_NAME = 256,
};

// The system owns `overlapped`, and the operation's buffer, for as long as it is pending.
struct operation {
    OVERLAPPED overlapped;
    bool is_pending;
};

struct pipe {
    struct channel channel;
    HANDLE handle;
    struct operation arrival; // of bytes, or of a listener's client
    struct operation writing;
    union {
        char outgoing[BUFFER_SIZE];
        wchar_t name[LONGEST_NAME]; // a listener's
    };
};

static OVERLAPPED *begin(struct operation *operation)
{
    *operation = (struct operation){.overlapped.hEvent = channel_wakeup()};
    return &operation->overlapped;
}

// Takes what the function that began the operation has returned.
static bool check_started(struct operation *operation, BOOL is_done)
{
    operation->is_pending = !is_done && GetLastError() == ERROR_IO_PENDING;
    return win32_check(is_done || operation->is_pending);
}

static bool is_pending(struct operation *operation)
{
    operation->is_pending =
        operation->is_pending && !HasOverlappedIoCompleted(&operation->overlapped);
    return operation->is_pending;
}

static void await(struct operation *operation)
{
    while (is_pending(operation)) {
        ResetEvent(channel_wakeup());
        WaitForSingleObject(channel_wakeup(), is_pending(operation) ? 1 : 0);
    }
}

static void watch_pipe(struct channel *channel, bool is_to_write)
{
    struct pipe *pipe = (struct pipe *)channel;
    static char nothing;
    if (!is_to_write && !is_pending(&pipe->arrival))
        check_started(&pipe->arrival,
                      ReadFile(pipe->handle, &nothing, 0, NULL, begin(&pipe->arrival)));
}

static bool is_pipe_ready(struct channel *channel, bool is_to_write)
{
    struct pipe *pipe = (struct pipe *)channel;
    return !is_pending(is_to_write ? &pipe->writing : &pipe->arrival);
}

static ssize_t read_pipe(struct channel *channel, void *buffer, size_t size)
{
    struct pipe *pipe = (struct pipe *)channel;
    struct operation reading;
    DWORD count;
    if (!win32_check(PeekNamedPipe(pipe->handle, NULL, 0, NULL, &count, NULL)))
        return -1;
    errno = EAGAIN;
    if (count == 0 ||
        !check_started(&reading, ReadFile(pipe->handle, buffer, count < size ? count : (DWORD)size,
                                          NULL, begin(&reading))))
        return -1;
    await(&reading);
    return win32_check(GetOverlappedResult(pipe->handle, &reading.overlapped, &count, FALSE))
               ? (ssize_t)count
               : -1;
}

static ssize_t write_pipe(struct channel *channel, const void *bytes, size_t size)
{
    struct pipe *pipe = (struct pipe *)channel;
    errno = EAGAIN;
    if (is_pending(&pipe->writing))
        return -1;
    DWORD count = size < BUFFER_SIZE ? (DWORD)size : BUFFER_SIZE;
    memcpy(pipe->outgoing, bytes, count);
    return check_started(&pipe->writing, WriteFile(pipe->handle, pipe->outgoing, count, NULL,
                                                   begin(&pipe->writing)))
               ? (ssize_t)count
               : -1;
}

// DisconnectNamedPipe is not called, as it would discard what the peer has yet to read.
static void close_pipe(struct channel *channel)
{
    struct pipe *pipe = (struct pipe *)channel;
    CancelIoEx(pipe->handle, NULL);
    await(&pipe->arrival);
    await(&pipe->writing);
    CloseHandle(pipe->handle);
}

static const struct channel_kind pipe_kind = {watch_pipe, is_pipe_ready, read_pipe, write_pipe,
                                              .close = close_pipe};

// Takes over the handle, even after a failure.
static struct pipe *wrap(HANDLE handle, const struct channel_kind *kind)
{
    if (!win32_check(handle != INVALID_HANDLE_VALUE))
        return NULL;
    struct pipe *pipe = calloc(1, sizeof *pipe);
    if (!pipe) {
        CloseHandle(handle);
        return NULL;
    }
    pipe->channel.kind = kind;
    pipe->handle = handle;
    return pipe;
}

// The first instance makes sure that nobody else owns the name.
static HANDLE create_instance(const wchar_t *name, bool is_first)
{
    return CreateNamedPipeW(name,
                            PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED |
                                (is_first ? FILE_FLAG_FIRST_PIPE_INSTANCE : 0),
                            PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, PIPE_UNLIMITED_INSTANCES,
                            BUFFER_SIZE, BUFFER_SIZE, 0, NULL);
}

// If this fails at once, a client has come already.
static void begin_accept(struct pipe *listener)
{
    check_started(&listener->arrival,
                  ConnectNamedPipe(listener->handle, begin(&listener->arrival)));
}

// The listener's instance becomes the connection, and a new one takes its place.
static struct channel *accept_client(struct channel *channel)
{
    struct pipe *listener = (struct pipe *)channel;
    errno = EAGAIN;
    struct pipe *connection = is_pending(&listener->arrival)
                                  ? NULL
                                  : wrap(create_instance(listener->name, false), &pipe_kind);
    if (!connection)
        return NULL;
    HANDLE fresh = connection->handle;
    connection->handle = listener->handle;
    listener->handle = fresh;
    begin_accept(listener);
    return &connection->channel;
}

static bool widen_name(const char *address, wchar_t name[LONGEST_NAME])
{
    char whole[2 * LONGEST_NAME];
    snprintf(whole, sizeof whole, "\\\\.\\pipe\\%s", address);
    errno = ENAMETOOLONG;
    return MultiByteToWideChar(CP_UTF8, 0, whole, -1, name, LONGEST_NAME) > 0;
}

struct channel *channel_listen_local(const char *address)
{
    static const struct channel_kind kind = {
        .is_ready = is_pipe_ready, .accept = accept_client, .close = close_pipe};
    wchar_t name[LONGEST_NAME];
    // A port that is opened again may still have connections, so it cannot insist on being first.
    struct pipe *listener =
        widen_name(address, name) ? wrap(create_instance(name, false), &kind) : NULL;
    if (!listener)
        return NULL;
    memcpy(listener->name, name, sizeof name);
    begin_accept(listener);
    return &listener->channel;
}

struct channel *channel_connect_local(const char *address)
{
    // The server may learn who we are, but not act as us.
    DWORD flags = FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_IDENTIFICATION;
    wchar_t name[LONGEST_NAME];
    if (!widen_name(address, name))
        return NULL;
    return (struct channel *)wrap(
        CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, OPEN_EXISTING, flags, NULL),
        &pipe_kind);
}

// An anonymous pipe cannot be used without blocking.
struct channel *channel_open_pipe(HANDLE *child_end)
{
    SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, NULL, TRUE};
    uint64_t secret = 0;
    char address[64];
    wchar_t name[LONGEST_NAME];
    system_random(&secret, sizeof secret);
    snprintf(address, sizeof address, "epconform-%" PRIx64, secret);
    struct channel *pipe = widen_name(address, name)
                               ? (struct channel *)wrap(create_instance(name, true), &pipe_kind)
                               : NULL;
    *child_end = pipe ? CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, &inheritable,
                                    OPEN_EXISTING, 0, NULL)
                      : NULL;
    if (!win32_check(*child_end != INVALID_HANDLE_VALUE)) {
        *child_end = NULL;
        channel_close(&pipe);
    }
    return pipe;
}
