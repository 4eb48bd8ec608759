// The sampling control of Mono's profiler API. The first profiler to enable sampling owns it; any
// profiler may read the settings, and only the owner may change them.
#ifndef MONO_LIKE_SAMPLING_H
#define MONO_LIKE_SAMPLING_H

#include <eventpipe.h>
#include <pthread.h>

typedef enum {
    SAMPLING_NONE,
    SAMPLING_PROCESS_TIME,
    SAMPLING_REAL_TIME,
} sampling_mode;

// 32 bits, so that a CPU of any width reads it whole.
typedef struct {
    sampling_mode mode;
    uint32_t hertz;
} sampling_settings;

typedef struct {
    // Passes each change on to the sampler, in order.
    void (*apply)(eventpipe_sample_clock clock, uint64_t interval_ns);
    pthread_mutex_t lock;
    uint32_t owner; // profilers are numbered from 1
    sampling_settings settings;
} sampling_control;

#define SAMPLING_CONTROL(apply_function)                                                           \
    {                                                                                              \
        .apply = (apply_function), .lock = PTHREAD_MUTEX_INITIALIZER                               \
    }

// The first call makes `profiler` the owner, with no sampling yet, at 100 Hz. Later calls change
// nothing.
void sampling_enable(sampling_control *self, uint32_t profiler);
// Both return whether `profiler` is the owner.
bool sampling_set(sampling_control *self, uint32_t profiler, sampling_settings settings);
bool sampling_get(sampling_control *self, uint32_t profiler, sampling_settings *settings);

#endif
