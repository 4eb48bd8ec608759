// Memory, time, threads and descriptors, through the host's eventpipe_system if it has one.
#ifndef EP_SYSTEM_H
#define EP_SYSTEM_H

#include "eventpipe.h"

#include <pthread.h>
#include <time.h>

#define EP_MILLISECOND UINT64_C(1000000)
#define EP_SECOND UINT64_C(1000000000)

// Constant once eventpipe_initialize has begun. `now` alone may be NULL.
extern eventpipe_system ep_system;

void ep_system_replace(const eventpipe_system *replacements);

// Zeroed memory, or NULL.
void *ep_allocate(size_t count, size_t size);
void ep_release(void *memory);
char *ep_copy_text(const char *text, size_t length);

// Calls `build` twice, to measure and then to fill. The caller releases `out->bytes`.
typedef void ep_builder(eventpipe_payload *out, const void *source);
int ep_build(eventpipe_payload *out, ep_builder *build, const void *source);

// Control characters become '?', since paths and names come from outside.
__attribute__((format(printf, 1, 2))) void ep_log(const char *format, ...);

static inline uint64_t ep_read_clock(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (uint64_t)time.tv_sec * EP_SECOND + (uint64_t)time.tv_nsec;
}

// For timestamps. Deadlines use CLOCK_MONOTONIC itself, which no host replaces.
static inline uint64_t ep_now(void)
{
    return __builtin_expect(!ep_system.now, 1) ? ep_read_clock(CLOCK_MONOTONIC) : ep_system.now();
}

// Starts a detached thread that takes none of the host's asynchronous signals.
int ep_spawn(void *(*run)(void *), void *argument);

void ep_condition_initialize(pthread_cond_t *condition);
// Returns false once the CLOCK_MONOTONIC deadline has passed.
bool ep_condition_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, uint64_t deadline);

// Both wait for as long as the peer takes. Reading gives EPIPE at the end of input.
int ep_read_all(int descriptor, void *bytes, size_t size);
int ep_write_all(eventpipe_channel channel, int descriptor, const void *bytes, size_t size);
// From now on a write that makes no progress for some seconds gives ETIMEDOUT.
void ep_time_out_stalled_writes(void);
bool ep_peer_has_closed(int descriptor);

#endif
