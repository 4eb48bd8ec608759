// The kernel's side of user_events, as stand_in.c needs it. simulated.c imitates it, and
// tools/kernel/real.c goes to a real one. One call runs at a time, and returns 0 or an errno value.
#ifndef USER_EVENTS_KERNEL_H
#define USER_EVENTS_KERNEL_H

#include "ipc/stand_in.h"

#include <stdbool.h>
#include <stddef.h>
#include <sys/ioctl.h>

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
    struct kernel_state *state; // for a real kernel
    struct registration *next;
    char name[STAND_IN_LONGEST_FORMAT];
};

extern struct registration *registrations;

// The active registration that owns this bit, or NULL.
struct registration *registration_at(uint64_t address, uint8_t bit);

// Sets the write index of a registration that is not yet listed.
int kernel_register(struct registration *registration);
// `registration` is NULL if the request names none.
int kernel_unregister(const struct user_unreg *request, struct registration *registration);
// Brings an active registration into line with its `is_enabled`.
void kernel_update(struct registration *registration);
// `bytes` start with the write index. They and `header` become what a reader of the tracepoint
// gets. `registration` is NULL if the index has none.
int kernel_write(uint64_t file, const struct registration *registration, uint8_t *bytes,
                 size_t size, struct stand_in_header *header);

#endif
