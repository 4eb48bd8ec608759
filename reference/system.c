#include "system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STALL_POLL_MS = 100,
    STALL_POLL_LIMIT = 30,
};

static atomic_bool stalled_writes_time_out;

static ssize_t write_without_sigpipe(eventpipe_channel channel, int descriptor, const void *bytes,
                                     size_t size)
{
    (void)channel;
    ssize_t written = send(descriptor, bytes, size, MSG_NOSIGNAL);
    return written < 0 && errno == ENOTSOCK ? write(descriptor, bytes, size) : written;
}

static int connect_socket(int descriptor, const struct sockaddr *address, socklen_t size)
{
    return connect(descriptor, address, size);
}

static void log_to_standard_error(const char *line)
{
    fprintf(stderr, "eventpipe: %s\n", line);
}

eventpipe_system ep_system = {
    .allocate = malloc,
    .release = free,
    .read = read,
    .write = write_without_sigpipe,
    .connect = connect_socket,
    .log = log_to_standard_error,
};

void ep_system_replace(const eventpipe_system *replacements)
{
    if (replacements->allocate)
        ep_system.allocate = replacements->allocate;
    if (replacements->release)
        ep_system.release = replacements->release;
    if (replacements->read)
        ep_system.read = replacements->read;
    if (replacements->write)
        ep_system.write = replacements->write;
    if (replacements->connect)
        ep_system.connect = replacements->connect;
    if (replacements->log)
        ep_system.log = replacements->log;
    ep_system.now = replacements->now;
}

void *ep_allocate(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        return NULL;
    void *memory = ep_system.allocate(total ? total : 1);
    return memory ? memset(memory, 0, total) : NULL;
}

void ep_release(void *memory)
{
    if (memory)
        ep_system.release(memory);
}

char *ep_copy_text(const char *text, size_t length)
{
    char *copy = ep_allocate(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

int ep_build(eventpipe_payload *out, ep_builder *build, const void *source)
{
    eventpipe_payload measured = {0};
    build(&measured, source);
    *out = (eventpipe_payload){ep_allocate(measured.size, 1), measured.size, 0};
    if (!out->bytes)
        return ENOMEM;
    build(out, source);
    if (out->size <= out->capacity)
        return 0;
    // The source grew between the two calls, as the environment can.
    ep_release(out->bytes);
    *out = (eventpipe_payload){0};
    return EAGAIN;
}

void ep_log(const char *format, ...)
{
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == 0x7f)
            *at = '?';
    }
    ep_system.log(line);
}

int ep_spawn(void *(*run)(void *), void *argument)
{
    static const int synchronous[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    sigset_t blocked;
    sigset_t previous;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof synchronous / sizeof *synchronous; i++)
        sigdelset(&blocked, synchronous[i]);

    pthread_t thread;
    pthread_sigmask(SIG_BLOCK, &blocked, &previous);
    int error = pthread_create(&thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (!error)
        pthread_detach(thread);
    return error;
}

void ep_condition_initialize(pthread_cond_t *condition)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

bool ep_condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t deadline)
{
    // time_t may have 32 bits.
    uint64_t seconds = deadline / EP_SECOND;
    struct timespec until = {.tv_sec = seconds > INT32_MAX ? INT32_MAX : (time_t)seconds,
                             .tv_nsec = (long)(deadline % EP_SECOND)};
    return pthread_cond_timedwait(condition, mutex, &until) != ETIMEDOUT;
}

int ep_read_all(int descriptor, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = ep_system.read(descriptor, (uint8_t *)bytes + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0)
            return EPIPE;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int ep_write_all(eventpipe_channel channel, int descriptor, const void *bytes, size_t size)
{
    int stalls = 0;
    for (size_t done = 0; done < size;) {
        ssize_t count =
            ep_system.write(channel, descriptor, (const uint8_t *)bytes + done, size - done);
        if (count > 0) {
            done += (size_t)count;
            stalls = 0;
        } else if (count == 0) {
            return EIO;
        } else if (errno == EAGAIN) {
            struct pollfd writable = {.fd = descriptor, .events = POLLOUT};
            if (poll(&writable, 1, STALL_POLL_MS) == 0 && atomic_load(&stalled_writes_time_out) &&
                ++stalls == STALL_POLL_LIMIT)
                return ETIMEDOUT;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

void ep_time_out_stalled_writes(void)
{
    atomic_store(&stalled_writes_time_out, true);
}

// On TCP a client that closes only ends our input, and there is no hang-up until we write to it.
// On a Unix socket the two differ, so a client there may end its requests and go on reading.
bool ep_peer_has_closed(int descriptor)
{
    struct pollfd state = {.fd = descriptor, .events = POLLRDHUP};
    if (poll(&state, 1, 0) <= 0)
        return false;
    int family = AF_UNIX;
    (void)getsockopt(descriptor, SOL_SOCKET, SO_DOMAIN, &family, &(socklen_t){sizeof family});
    return (state.revents & (POLLHUP | POLLERR)) || family != AF_UNIX;
}
