// In place of runtimes/user-events/simulated.c: hands each call to a real kernel, which then owns
// the runtime's enable bits, and reads each event back through perf, as `dotnet-trace
// collect-linux` does. It needs root, one processor, and one traced process at a time.
#include "user-events/kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define TRACEFS "/sys/kernel/tracing"

enum {
    PAGE = 4096,
    RING_SIZE = 16 * PAGE,
    WRITE_INDEX_SIZE = 4,
};

struct kernel_state {
    int data;                          // user_events_data; one for each of the stand-in's files
    int reader;                        // a tracepoint is enabled while it has one
    struct perf_event_mmap_page *ring; // NULL without a reader
};

struct __attribute__((packed)) sample {
    struct perf_event_header header;
    uint32_t process, thread;
    uint64_t time_ns;
    uint32_t size;
    uint64_t common_fields;
};

static int data_of(uint64_t file)
{
    for (const struct registration *each = registrations; each; each = each->next) {
        if (each->file == file)
            return each->state->data;
    }
    return open(TRACEFS "/user_events_data", O_RDWR | O_CLOEXEC);
}

int kernel_register(struct user_reg *request, struct registration *registration)
{
    int data = data_of(registration->file);
    if (data < 0 || syscall(SYS_ioctl, data, DIAG_IOCSREG, request) != 0)
        return errno;
    registration->state = malloc(sizeof *registration->state);
    if (!registration->state)
        return ENOMEM;
    *registration->state = (struct kernel_state){.data = data};
    return 0;
}

static void close_reader(struct kernel_state *state)
{
    if (!state->ring)
        return;
    munmap(state->ring, PAGE + RING_SIZE);
    close(state->reader);
    state->ring = NULL;
}

// The kernel looks for the address among the thread's registrations, through any descriptor.
int kernel_unregister(const struct user_unreg *request, struct registration *registration)
{
    int data = data_of(0);
    int error = syscall(SYS_ioctl, data, DIAG_IOCSUNREG, request) == 0 ? 0 : errno;
    close(data);
    if (registration && !error)
        close_reader(registration->state);
    return error;
}

static void give_up(const char *what)
{
    perror(what);
    abort();
}

static uint64_t tracepoint_id(const char *name)
{
    char path[STAND_IN_LONGEST_FORMAT + 64], digits[32] = "";
    snprintf(path, sizeof path, TRACEFS "/events/user_events/%s/id", name);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, digits, sizeof digits - 1) <= 0)
        give_up(path);
    close(file);
    return strtoull(digits, NULL, 10);
}

void kernel_update(struct registration *registration)
{
    struct kernel_state *state = registration->state;
    if (!registration->is_enabled)
        close_reader(state);
    if (!registration->is_enabled || state->ring)
        return;
    struct perf_event_attr event = {
        .type = PERF_TYPE_TRACEPOINT,
        .size = sizeof event,
        .config = tracepoint_id(registration->name),
        .sample_period = 1,
        .sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_RAW,
        .use_clockid = true,
        .clockid = CLOCK_MONOTONIC,
    };
    state->reader = (int)syscall(SYS_perf_event_open, &event, -1, 0, -1, PERF_FLAG_FD_CLOEXEC);
    if (state->reader < 0)
        give_up("perf_event_open");
    state->ring =
        mmap(NULL, PAGE + RING_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, state->reader, 0);
    if (state->ring == MAP_FAILED)
        give_up("mmap");
}

static void copy_from_ring(const struct perf_event_mmap_page *ring, uint64_t from, void *to,
                           size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)to)[i] = ((const uint8_t *)ring)[PAGE + (from + i) % RING_SIZE];
}

int kernel_write(const struct write_call *call, const struct registration *registration,
                 struct stand_in_header *header)
{
    struct perf_event_mmap_page *ring = registration ? registration->state->ring : NULL;
    // The ring also has the events of other sessions that share the tracepoint.
    if (ring)
        ring->data_tail = ring->data_head;
    if (syscall(SYS_writev, data_of(call->file), call->parts, call->part_count) < 0)
        return errno;
    struct sample sample;
    for (uint64_t at = ring ? ring->data_tail : 0; ring && at < ring->data_head;
         at += sample.header.size) {
        copy_from_ring(ring, at, &sample, sizeof sample);
        if (sample.header.type != PERF_RECORD_SAMPLE)
            continue;
        header->thread = sample.thread;
        header->time_ns = sample.time_ns;
        copy_from_ring(ring, at + sizeof sample, call->bytes + WRITE_INDEX_SIZE,
                       call->size - WRITE_INDEX_SIZE);
        return 0;
    }
    // The write has succeeded, and perf has dropped the event.
    header->error = EMSGSIZE;
    return 0;
}
