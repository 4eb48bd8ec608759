// For the tests and the fuzzer: bytes in memory as a source of replies.
#ifndef IPC_TEST_SOURCE_H
#define IPC_TEST_SOURCE_H

#include "ipc/reply.h"

#include <string.h>

struct ipc_bytes {
    const void *next;
    size_t left;
};

static inline bool read_memory(void *context, uint8_t *bytes, size_t size, size_t *got,
                               struct error *error)
{
    (void)error;
    struct ipc_bytes *memory = context;
    *got = size < memory->left ? size : memory->left;
    if (*got > 0) {
        memcpy(bytes, memory->next, *got);
        memory->next = (const uint8_t *)memory->next + *got;
        memory->left -= *got;
    }
    return true;
}

// Both the struct and the bytes must outlive the reading.
static inline struct ipc_source ipc_source_of_bytes(struct ipc_bytes *bytes)
{
    return (struct ipc_source){read_memory, bytes};
}

#endif
