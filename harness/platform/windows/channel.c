// Channels on Windows: dispatches to each kind, and waits for all of them.
#include "platform/windows/channel_kind.h"

HANDLE channel_wakeup(void)
{
    static HANDLE wakeup;
    if (!wakeup)
        wakeup = CreateEventW(NULL, TRUE, FALSE, NULL);
    return wakeup;
}

ssize_t channel_read(struct channel *channel, void *buffer, size_t size)
{
    ssize_t got = channel->kind->read(channel, buffer, size);
    return got < 0 && errno == EPIPE ? 0 : got;
}

ssize_t channel_write(struct channel *channel, const void *bytes, size_t size)
{
    return channel->kind->write(channel, bytes, size);
}

void channel_end_writing(struct channel *channel)
{
    if (channel->kind->end_writing)
        channel->kind->end_writing(channel);
}

struct channel *channel_accept(struct channel *listener)
{
    return listener->kind->accept(listener);
}

void channel_close(struct channel **channel)
{
    int cause = errno;
    if (*channel)
        (*channel)->kind->close(*channel);
    free(*channel);
    *channel = NULL;
    errno = cause;
}

static bool note_readiness(struct channel_interest *interests, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        struct channel *channel = interests[i].channel;
        interests[i].is_ready =
            channel && channel->kind->is_ready(channel, interests[i].is_to_write);
        any |= interests[i].is_ready;
    }
    return any;
}

bool channel_wait(struct channel_interest *interests, size_t count, int longest_ms)
{
    for (size_t i = 0; i < count; i++) {
        struct channel *channel = interests[i].channel;
        if (channel && channel->kind->watch)
            channel->kind->watch(channel, interests[i].is_to_write);
    }
    ResetEvent(channel_wakeup());
    if (note_readiness(interests, count))
        return true;
    DWORD outcome = WaitForSingleObject(channel_wakeup(), (DWORD)longest_ms);
    if (outcome == WAIT_OBJECT_0)
        note_readiness(interests, count);
    return win32_check(outcome != WAIT_FAILED);
}

struct exit_signal {
    struct channel channel;
    HANDLE process;
    HANDLE registration;
};

static void CALLBACK set_wakeup(void *wakeup, BOOLEAN timed_out)
{
    (void)timed_out;
    SetEvent(wakeup);
}

static bool has_exited(struct channel *channel, bool is_to_write)
{
    (void)is_to_write;
    return WaitForSingleObject(((struct exit_signal *)channel)->process, 0) == WAIT_OBJECT_0;
}

static void close_exit_signal(struct channel *channel)
{
    // With this argument, it waits for a call of `set_wakeup` that is under way.
    UnregisterWaitEx(((struct exit_signal *)channel)->registration, INVALID_HANDLE_VALUE);
}

struct channel *channel_of_process(HANDLE process)
{
    static const struct channel_kind kind = {.is_ready = has_exited, .close = close_exit_signal};
    struct exit_signal *signal = malloc(sizeof *signal);
    if (!signal)
        return NULL;
    *signal = (struct exit_signal){{&kind}, process, NULL};
    if (RegisterWaitForSingleObject(&signal->registration, process, set_wakeup, channel_wakeup(),
                                    INFINITE, WT_EXECUTEINWAITTHREAD | WT_EXECUTEONLYONCE))
        return &signal->channel;
    free(signal);
    return NULL;
}

bool channel_pair(bool has_packets, struct channel **kept, struct channel **passed)
{
    (void)has_packets, (void)kept, (void)passed;
    errno = ENOSYS;
    return false;
}

bool channel_pass(struct channel *connection, const struct channel *passed, size_t copies)
{
    (void)connection, (void)passed, (void)copies;
    errno = ENOSYS;
    return false;
}
