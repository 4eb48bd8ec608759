// Simulates the user_events of Linux 6.12, except that it parses no fields and sets no limit on an
// event's size.
#include "kernel.h"

#include <errno.h>
#include <string.h>

enum {
    KNOWN_FLAGS = 3
};

static void set_enable_bit(const struct user_reg *request, bool is_set)
{
    void *word = (void *)(uintptr_t)request->enable_addr; // NOLINT(performance-no-int-to-ptr)
    uint64_t bit = (uint64_t)1 << request->enable_bit;
    if (request->enable_size == 4 && is_set)
        __atomic_fetch_or((uint32_t *)word, (uint32_t)bit, __ATOMIC_SEQ_CST);
    else if (request->enable_size == 4)
        __atomic_fetch_and((uint32_t *)word, (uint32_t)~bit, __ATOMIC_SEQ_CST);
    else if (is_set)
        __atomic_fetch_or((unsigned long *)word, (unsigned long)bit, __ATOMIC_SEQ_CST);
    else
        __atomic_fetch_and((unsigned long *)word, (unsigned long)~bit, __ATOMIC_SEQ_CST);
}

// Within a file, each name has one index, and they count from 0.
static uint32_t choose_index(const struct registration *added)
{
    uint32_t unused = 0;
    for (const struct registration *each = registrations; each; each = each->next) {
        if (each->file != added->file)
            continue;
        if (strcmp(each->name, added->name) == 0)
            return each->request.write_index;
        if (each->request.write_index >= unused)
            unused = each->request.write_index + 1;
    }
    return unused;
}

int kernel_register(struct registration *registration)
{
    struct user_reg *request = &registration->request;
    size_t width = request->enable_size;
    if (request->size < sizeof *request || request->flags & ~KNOWN_FLAGS)
        return EINVAL;
    if ((width != 4 && width != sizeof(long)) || request->enable_bit >= 8 * width ||
        request->enable_addr % width != 0)
        return EINVAL;
    if (registration_at(request->enable_addr, request->enable_bit))
        return EADDRINUSE;
    // A colon starts a list of flags, and the kernel knows none.
    if (strchr(registration->name, ':'))
        return EINVAL;
    request->write_index = choose_index(registration);
    return 0;
}

int kernel_unregister(const struct user_unreg *request, struct registration *registration)
{
    if (request->size < sizeof *request || request->reserved || request->reserved2)
        return EINVAL;
    if (!registration)
        return ENOENT;
    set_enable_bit(&registration->request, false);
    return 0;
}

void kernel_update(struct registration *registration)
{
    set_enable_bit(&registration->request, registration->is_enabled);
}

// NOLINTNEXTLINE(readability-non-const-parameter): a real kernel's answer replaces the bytes
int kernel_write(uint64_t file, const struct registration *registration, uint8_t *bytes,
                 size_t size, struct stand_in_header *header)
{
    (void)file, (void)bytes, (void)size, (void)header;
    if (!registration)
        return ENOENT;
    return registration->is_enabled ? 0 : EBADF;
}
