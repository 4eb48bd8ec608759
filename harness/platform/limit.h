// The limits that the machine puts on this process and its children.
#ifndef PLATFORM_LIMIT_H
#define PLATFORM_LIMIT_H

#include <stddef.h>
#include <stdint.h>

enum limit_kind {
    LIMIT_FILES,   // open at once
    LIMIT_THREADS, // and processes
    LIMIT_SECONDS, // of processor time
    LIMIT_STACK,   // in bytes, as are the next two
    LIMIT_MEMORY,
    LIMIT_ADDRESSES,
};

struct limit {
    enum limit_kind kind;
    const char *name; // as the user sets it: "ulimit -n"
    uint64_t value;
    uint64_t unit; // the user gives `value / unit`
};

enum {
    LIMIT_MOST = 8
};

// Returns how many there are.
size_t limit_list(struct limit limits[LIMIT_MOST]);

#endif
