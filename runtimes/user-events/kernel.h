// The kernel's side of user_events, as stand_in.c needs it. simulated.c imitates it, and
// tools/kernel/real.c goes to a real one. One call runs at a time, and returns 0 or an errno value.
#ifndef USER_EVENTS_KERNEL_H
#define USER_EVENTS_KERNEL_H

#include "ipc/stand_in.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/uio.h>

#define EXPORTED __attribute__((visibility("default")))

// As in linux/user_events.h, which came with Linux 6.4.
#define DIAG_IOCSREG _IOWR('*', 0, void *)
#define DIAG_IOCSUNREG _IOW('*', 2, void *)

struct __attribute__((packed)) user_reg {
    uint32_t size;
    uint8_t enable_bit;
    uint8_t enable_size;
    uint16_t flags;
    uint64_t enable_addr;
    uint64_t name_args;
    uint32_t write_index;
};

struct __attribute__((packed)) user_unreg {
    uint32_t size;
    uint8_t disable_bit;
    uint8_t reserved;
    uint16_t reserved2;
    uint64_t disable_addr;
};

// A write index outlasts its unregistration, so these are never removed.
struct registration {
    uint64_t file; // the inode of the descriptor
    struct user_reg request;
    bool is_active;
    bool is_enabled;
    struct kernel_state *state; // each implementation's own
    struct registration *next;
    char name[STAND_IN_LONGEST_FORMAT];
};

// A call of write or writev.
struct write_call {
    uint64_t file;
    const struct iovec *parts;
    int part_count;
    uint8_t *bytes; // a copy of the parts, which start with the write index
    size_t size;
};

extern struct registration *registrations;

// The active registration that owns this bit, or NULL.
struct registration *registration_at(uint64_t address, uint8_t bit);

// Sets the write index in `request`. That is the caller's own, since it may be longer than the
// struct, as .NET's is. `registration` is not yet listed.
int kernel_register(struct user_reg *request, struct registration *registration);
// `registration` is NULL if the request names none.
int kernel_unregister(const struct user_unreg *request, struct registration *registration);
// Brings an active registration into line with its `is_enabled`.
void kernel_update(struct registration *registration);
// The call's bytes and `header` become what a reader of the tracepoint gets. If the call succeeds
// and the reader gets nothing, the header's error is EMSGSIZE. `registration` is NULL if the index
// has none.
int kernel_write(const struct write_call *call, const struct registration *registration,
                 struct stand_in_header *header);

#endif
