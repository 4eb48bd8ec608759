#include "host/faults/wire.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static wire_edits active;

// The library serves each connection on a thread of its own.
static _Thread_local struct {
    eventpipe_payload message; // `bytes` is NULL before the first read and after the last
    size_t delivered;
    unsigned command;
    bool received;
} incoming;

unsigned wire_command(const eventpipe_payload *message)
{
    if (message->size < WIRE_PAYLOAD)
        return 0;
    return (unsigned)message->bytes[WIRE_COMMAND] << 8 | message->bytes[WIRE_COMMAND + 1];
}

size_t wire_buffer_size_at(const eventpipe_payload *message)
{
    unsigned command = wire_command(message);
    size_t at = WIRE_PAYLOAD + (command >= WIRE_COLLECT_TRACING_5 ? 4 : 0);
    bool collects = command >= WIRE_COLLECT_TRACING && command <= WIRE_COLLECT_TRACING_6;
    return collects && at + 4 <= message->size ? at : 0;
}

// Steps over a u32 count and its items, and gives where the items are, or 0 if there are none.
static size_t skip_counted(const eventpipe_payload *message, size_t *at, size_t item_size)
{
    size_t items = *at + 4;
    uint64_t count = items <= message->size ? fault_get_field(message, *at, 4) : 0;
    *at = items + (size_t)(count < UINT16_MAX ? count : UINT16_MAX) * item_size;
    return count ? items : 0;
}

static void edit_providers(eventpipe_payload *message)
{
    // The buffer size, the format, what each version adds, and the count.
    static const size_t before_providers[] = {12, 13, 14, 21, 21};
    size_t at = wire_buffer_size_at(message);
    if (!at)
        return;
    unsigned command = wire_command(message);
    at += before_providers[command - WIRE_COLLECT_TRACING];
    while (at < message->size) {
        wire_provider provider = {.keywords = at, .level = at + 8};
        at += 12;
        provider.name = skip_counted(message, &at, 2);
        provider.arguments = skip_counted(message, &at, 2);
        if (command >= WIRE_COLLECT_TRACING_5) {
            provider.id_filter = at++;
            skip_counted(message, &at, 4);
        }
        if (at <= message->size)
            active.provider(message, &provider);
    }
}

static void receive_up_to(int descriptor, eventpipe_payload *message, size_t size)
{
    while (message->size < size) {
        poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, -1);
        ssize_t count = read(descriptor, message->bytes + message->size, size - message->size);
        if (count > 0)
            message->size += (size_t)count;
        else if (count == 0 || errno != EAGAIN)
            return;
    }
}

static void receive_request(int descriptor)
{
    eventpipe_payload *message = &incoming.message;
    incoming.received = true;
    *message = (eventpipe_payload){calloc(UINT16_MAX, 1), UINT16_MAX, 0};
    if (!message->bytes)
        return;
    receive_up_to(descriptor, message, WIRE_PAYLOAD);
    receive_up_to(descriptor, message, (size_t)fault_get_field(message, WIRE_SIZE, 2));
    incoming.command = wire_command(message);
    if (active.request)
        active.request(message);
    if (active.provider)
        edit_providers(message);
}

static ssize_t read_edited(int descriptor, void *bytes, size_t size)
{
    if (!incoming.received)
        receive_request(descriptor);
    eventpipe_payload *message = &incoming.message;
    if (!message->bytes)
        return 0;
    if (size > message->size - incoming.delivered)
        size = message->size - incoming.delivered;
    memcpy(bytes, message->bytes + incoming.delivered, size);
    incoming.delivered += size;
    if (incoming.delivered == message->size) {
        free(message->bytes);
        message->bytes = NULL;
    }
    return (ssize_t)size;
}

bool wire_send(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        const uint8_t *rest = (const uint8_t *)bytes + done;
        ssize_t count = send(descriptor, rest, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno == ENOTSOCK)
            count = write(descriptor, rest, size - done);
        if (count < 0 && errno != EAGAIN && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool starts_with(const eventpipe_payload *message, const char *magic)
{
    return message->size >= strlen(magic) && memcmp(message->bytes, magic, strlen(magic)) == 0;
}

static void edit_outgoing(eventpipe_channel channel, eventpipe_payload *message)
{
    if (channel == EVENTPIPE_CHANNEL_TRACE) {
        if (active.trace)
            active.trace(message);
    } else if (active.advertisement && starts_with(message, "ADVR_V1")) {
        active.advertisement(message);
    } else if (active.reply && starts_with(message, "DOTNET_IPC_V1")) {
        active.reply(message, incoming.command);
        if (message->size >= WIRE_PAYLOAD)
            fault_set_field(message, WIRE_SIZE, 2, message->size);
    }
}

// Never writes short, so that each call sees one whole piece.
static ssize_t write_edited(eventpipe_channel channel, int descriptor, const void *bytes,
                            size_t size)
{
    eventpipe_payload copy = {malloc(size + FAULT_PAYLOAD_SLACK), size + FAULT_PAYLOAD_SLACK, 0};
    if (!copy.bytes)
        return -1;
    memcpy(copy.bytes, bytes, copy.size = size);
    edit_outgoing(channel, &copy);
    bool sent = wire_send(descriptor, copy.bytes, copy.size);
    free(copy.bytes);
    return sent ? (ssize_t)size : -1;
}

void wire_install(eventpipe_options *options, wire_edits edits)
{
    active = edits;
    options->system.read = read_edited;
    options->system.write = write_edited;
}
