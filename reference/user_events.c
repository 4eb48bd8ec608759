// One writev for each event, in the processor's byte order as far as the rel_locs:
//
//     u32 write index, u8 version, u16 event id, rel_loc extension, rel_loc payload, their bytes
//     rel_loc    u32: the size << 16 | the offset from the end of this field
//     extension  any of: 1, u32 size, metadata;  2, activity id;  3, related activity id
#include "user_events.h"

#include "system.h"

#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

// linux/user_events.h has these only from Linux 6.4 on.
#define REGISTER _IOWR('*', 0, void *)
#define UNREGISTER _IOW('*', 2, void *)

typedef struct __attribute__((packed)) {
    uint32_t size;
    uint8_t enable_bit;
    uint8_t enable_size;
    uint16_t flags;
    uint64_t enable_address;
    uint64_t format;
    uint32_t write_index;
} registration;

typedef struct {
    uint32_t size;
    uint8_t enable_bit;
    uint8_t reserved[3];
    uint64_t enable_address;
} unregistration;

typedef struct __attribute__((packed)) {
    uint32_t write_index;
    uint8_t version;
    uint16_t event_id;
    uint32_t extension;
    uint32_t payload;
} event_header;

#define FIELDS "u8 version; u16 event_id; __rel_loc u8[] extension; __rel_loc u8[] payload"

enum {
    LONGEST_FORMAT = 512,
    // A longer write succeeds too, but may reach no reader: tracefs takes 4 kB, and perf 8.
    LONGEST_SURE_WRITE = 4000,
    FORMAT_VERSION = 1,
    LABEL_METADATA = 1,
    LABEL_ACTIVITY = 2,
    LABEL_RELATED = 3,
};

typedef struct {
    ep_config *config;
    int descriptor;
    int error; // of the registrations
    sem_t step_done, closing;
} output;

// Set before the slot's events come on, and cleared once the last write has ended.
static output outputs[EVENTPIPE_MAX_SESSIONS];

void ep_user_events_announce(void)
{
    int file = memfd_create("dotnet_ipc_created", MFD_CLOEXEC);
    if (file < 0)
        return;
    (void)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0);
    close(file);
}

int ep_user_events_receive(int connection, int *descriptor)
{
    // Room for a second descriptor, to tell one from several. The kernel closes those that do not
    // fit.
    int received[2];
    union {
        char bytes[CMSG_SPACE(sizeof received)];
        struct cmsghdr header;
    } control;
    struct msghdr message = {.msg_iov = &(struct iovec){(char[]){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    while (recvmsg(connection, &message, MSG_CMSG_CLOEXEC) < 0) {
        if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = connection, .events = POLLIN}, 1, -1);
        else if (errno != EINTR)
            return errno;
    }
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    if (!rights || rights->cmsg_level != SOL_SOCKET || rights->cmsg_type != SCM_RIGHTS)
        return EBADMSG;
    size_t count = (rights->cmsg_len - CMSG_LEN(0)) / sizeof *received;
    memcpy(received, CMSG_DATA(rights), count * sizeof *received);
    if (count == 1) {
        *descriptor = received[0];
        return 0;
    }
    while (count > 0)
        close(received[--count]);
    return EBADMSG;
}

static int register_tracepoint(int descriptor, ep_tracepoint *tracepoint)
{
    char format[LONGEST_FORMAT];
    if (snprintf(format, sizeof format, "%s " FIELDS, tracepoint->name) >= (int)sizeof format)
        return ENAMETOOLONG;
    registration request = {.size = sizeof request,
                            .enable_size = sizeof tracepoint->enabled,
                            .enable_address = (uintptr_t)&tracepoint->enabled,
                            .format = (uintptr_t)format};
    if (ioctl(descriptor, REGISTER, &request) != 0)
        return errno;
    tracepoint->write_index = request.write_index;
    tracepoint->is_registered = true;
    return 0;
}

static int register_all(output *own)
{
    int error = 0;
    for (size_t i = 0; i < own->config->filter_count && !error; i++) {
        ep_filter *filter = &own->config->filters[i];
        for (size_t j = 0; j < filter->tracepoint_count && !error; j++) {
            if (filter->tracepoints[j].name)
                error = register_tracepoint(own->descriptor, &filter->tracepoints[j]);
        }
    }
    return error;
}

// Closing the descriptor is not enough: the kernel would go on writing to the enable bits.
static void unregister_all(const output *own)
{
    for (size_t i = 0; i < own->config->filter_count; i++) {
        const ep_filter *filter = &own->config->filters[i];
        for (size_t j = 0; j < filter->tracepoint_count; j++) {
            unregistration request = {.size = sizeof request,
                                      .enable_address = (uintptr_t)&filter->tracepoints[j].enabled};
            if (filter->tracepoints[j].is_registered)
                (void)ioctl(own->descriptor, UNREGISTER, &request);
        }
    }
}

static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0 && errno == EINTR)
        continue;
}

// A registration belongs to the thread that made it, and to those that it starts afterwards. No
// other can unregister it, and it ends with the last of them. So one thread keeps it throughout.
static void *keep_registered(void *argument)
{
    output *own = argument;
    own->error = register_all(own);
    sem_post(&own->step_done);
    wait_for(&own->closing);
    unregister_all(own);
    sem_post(&own->step_done);
    return NULL;
}

int ep_user_events_open(unsigned slot, ep_config *config, int descriptor)
{
    output *own = &outputs[slot];
    *own = (output){.config = config, .descriptor = descriptor};
    sem_init(&own->step_done, 0, 0);
    sem_init(&own->closing, 0, 0);
    int error = ep_spawn(keep_registered, own);
    if (error) {
        close(descriptor);
        own->config = NULL;
        return error;
    }
    wait_for(&own->step_done);
    if (own->error)
        ep_user_events_close(slot);
    return own->error;
}

bool ep_user_events_is_open(unsigned slot)
{
    return outputs[slot].config != NULL;
}

void ep_user_events_close(unsigned slot)
{
    output *own = &outputs[slot];
    sem_post(&own->closing);
    wait_for(&own->step_done);
    close(own->descriptor);
    own->config = NULL;
}

static void put_id(eventpipe_payload *ids, uint8_t label, const eventpipe_guid *id)
{
    if (!id || memcmp(id, &(eventpipe_guid){{0}}, sizeof *id) == 0)
        return;
    eventpipe_put_u8(ids, label);
    eventpipe_put_bytes(ids, id, sizeof *id);
}

// The metadata counts as sent only once it is sure to arrive. Threads that race all send it.
static void write_event(unsigned slot, const ep_tracepoint *tracepoint, ep_definition *definition,
                        const eventpipe_payload *payload, const eventpipe_payload *ids)
{
    if (!__atomic_load_n(&tracepoint->enabled, __ATOMIC_RELAXED))
        return;
    uint32_t *is_described = &definition->metadata_ids[slot];
    bool describes = definition->is_named && !__atomic_load_n(is_described, __ATOMIC_ACQUIRE);
    size_t metadata_size = describes ? definition->metadata.size : 0;
    EVENTPIPE_PAYLOAD(label, 1 + 4);
    if (describes) {
        eventpipe_put_u8(&label, LABEL_METADATA);
        eventpipe_put_u32(&label, (uint32_t)metadata_size);
    }
    size_t extension_size = label.size + metadata_size + ids->size;
    if (extension_size > UINT16_MAX || payload->size > UINT16_MAX ||
        payload->size > payload->capacity)
        return;
    event_header header = {.write_index = tracepoint->write_index,
                           .version = FORMAT_VERSION,
                           .event_id = (uint16_t)definition->id,
                           .extension = (uint32_t)(extension_size << 16 | sizeof header.payload),
                           .payload = (uint32_t)(payload->size << 16 | extension_size)};
    const struct iovec parts[] = {{&header, sizeof header},
                                  {label.bytes, label.size},
                                  {definition->metadata.bytes, metadata_size},
                                  {ids->bytes, ids->size},
                                  {payload->bytes, payload->size}};
    ssize_t written;
    do {
        written = writev(outputs[slot].descriptor, parts, sizeof parts / sizeof *parts);
    } while (written < 0 && errno == EINTR);
    if (describes && written > 0 && written <= LONGEST_SURE_WRITE)
        __atomic_store_n(is_described, 1, __ATOMIC_RELEASE);
}

void ep_user_events_write(unsigned slot, ep_definition *definition,
                          const eventpipe_payload *payload, const eventpipe_guid *activity,
                          const eventpipe_guid *related)
{
    EVENTPIPE_PAYLOAD(ids, 2 * (1 + sizeof *activity));
    put_id(&ids, LABEL_ACTIVITY, activity);
    put_id(&ids, LABEL_RELATED, related);
    write_event(slot, definition->tracepoints[slot], definition, payload, &ids);
}

void ep_user_events_write_closing(unsigned slot, const eventpipe_event *event,
                                  const eventpipe_payload *payload)
{
    static const eventpipe_payload nothing;
    const ep_filter *filter = ep_config_find(outputs[slot].config, event->definition->provider);
    const ep_tracepoint *tracepoint = filter ? ep_filter_tracepoint(filter, event->id) : NULL;
    if (tracepoint && ep_filter_passes(filter, event))
        write_event(slot, tracepoint, event->definition, payload ? payload : &nothing, &nothing);
}
