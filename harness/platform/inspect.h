// What the system tells of a running child.
#ifndef PLATFORM_INSPECT_H
#define PLATFORM_INSPECT_H

#include "platform/process.h"

// Each is negative where the system does not tell.
struct process_resources {
    double descriptors; // on Windows, handles
    double threads;
    double private_bytes; // resident, and backed by no file
};

struct process_thread {
    long id;
    char name[32];
    char waits_in[64]; // a function of the kernel, or empty
};

struct process_resources process_resources(const struct process *process);
// Fills at most `capacity`, and returns how many. It is 0 where the system does not tell.
size_t process_threads(const struct process *process, struct process_thread *threads,
                       size_t capacity);

#endif
