// Faults in user_events sessions. They lie between the library and the kernel.
#include "host/faults/fault.h"

#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

#define REGISTER _IOWR('*', 0, void *)
#define UNREGISTER _IOW('*', 2, void *)

// Offsets in a registration, and in the first part of an event.
enum {
    REGISTRATION_ADDRESS = 8,
    EVENT_VERSION = 4,
    EVENT_EXTENSION = 7,
    EVENT_PAYLOAD = 11,
};

// The parts in which the library writes an event.
enum {
    PART_HEADER,
    PART_LABEL,
    PART_METADATA,
    PART_IDS,
    PART_PAYLOAD,
    PART_COUNT
};

WRAP(ioctl);
WRAP(writev);
WRAP(recvmsg);

static bool is_active(const char *name)
{
    return fault_active->name && strcmp(fault_active->name, name) == 0;
}

int wrap_ioctl(int descriptor, unsigned long request, ...)
{
    va_list rest;
    va_start(rest, request);
    uint8_t *argument = va_arg(rest, uint8_t *);
    va_end(rest);
    if (request == UNREGISTER && is_active("tracepoints-stay-registered"))
        return 0;
    if (request == REGISTER && is_active("enable-bit-ignored")) {
        // The kernel gets a word that nobody reads, and the library's is set for good.
        uint64_t address;
        memcpy(&address, argument + REGISTRATION_ADDRESS, sizeof address);
        *(uint32_t *)(uintptr_t)address = 1; // NOLINT(performance-no-int-to-ptr)
        address = (uintptr_t)calloc(1, sizeof(uint32_t));
        memcpy(argument + REGISTRATION_ADDRESS, &address, sizeof address);
    }
    int result = real_ioctl(descriptor, request, argument);
    if (result != 0 && request == REGISTER && is_active("refused-tracepoint-crashes"))
        raise(SIGSEGV);
    return result;
}

ssize_t wrap_recvmsg(int connection, struct msghdr *message, int flags)
{
    ssize_t got = real_recvmsg(connection, message, is_active("descriptor-inherited") ? 0 : flags);
    const struct cmsghdr *rights = got > 0 ? CMSG_FIRSTHDR(message) : NULL;
    if (rights && is_active("descriptor-leaked")) {
        int received;
        memcpy(&received, CMSG_DATA(rights), sizeof received);
        (void)fcntl(received, F_DUPFD_CLOEXEC, 0);
    }
    return got;
}

// Leaves a part of the extension out, and corrects both rel_locs.
static void drop_part(struct iovec *parts, size_t part)
{
    uint8_t *header = parts[PART_HEADER].iov_base;
    uint32_t rel_locs[2];
    memcpy(rel_locs, header + EVENT_EXTENSION, sizeof rel_locs);
    rel_locs[0] -= (uint32_t)parts[part].iov_len << 16;
    rel_locs[1] -= (uint32_t)parts[part].iov_len;
    memcpy(header + EVENT_EXTENSION, rel_locs, sizeof rel_locs);
    parts[part].iov_len = 0;
}

ssize_t wrap_writev(int descriptor, const struct iovec *given, int count)
{
    static atomic_bool has_sent_metadata;
    if (count != PART_COUNT)
        return real_writev(descriptor, given, count);
    struct iovec parts[PART_COUNT];
    memcpy(parts, given, sizeof parts);
    uint8_t *header = parts[PART_HEADER].iov_base;
    if (is_active("one-tracepoint-for-all"))
        memset(header, 0, EVENT_VERSION);
    if (is_active("payload-offset-wrong"))
        header[EVENT_PAYLOAD] += 4;
    if (is_active("activity-labels-dropped"))
        drop_part(parts, PART_IDS);
    if (is_active("metadata-once-a-process") && atomic_exchange(&has_sent_metadata, true)) {
        drop_part(parts, PART_LABEL);
        drop_part(parts, PART_METADATA);
    }
    return real_writev(descriptor, parts, count);
}

const fault user_events_faults[] = {
    {.name = "tracepoints-stay-registered",
     .description = "a session's tracepoints are never unregistered"},
    {.name = "enable-bit-ignored",
     .description = "events are written to a tracepoint that is disabled"},
    {.name = "refused-tracepoint-crashes",
     .description = "a registration that fails kills the process"},
    {.name = "descriptor-inherited",
     .description = "the descriptor of user_events_data is not close-on-exec"},
    {.name = "descriptor-leaked",
     .description = "a copy of the descriptor of user_events_data stays open"},
    {.name = "one-tracepoint-for-all",
     .description = "every event goes to the session's first tracepoint"},
    {.name = "payload-offset-wrong",
     .description = "the payload's rel_loc counts from its own start"},
    {.name = "activity-labels-dropped",
     .description = "events on tracepoints have no activity ids"},
    {.name = "metadata-once-a-process",
     .description = "only the first event on any tracepoint has metadata"},
    {0},
};
