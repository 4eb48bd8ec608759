#include "mono-like/sampling.h"

enum {
    FIRST_HERTZ = 100,
    // Any 32-bit frequency is accepted, but the sampler must leave the program time to run.
    FASTEST_HERTZ = 10000,
};

static void change(sampling_control *self, sampling_settings settings)
{
    self->settings = settings;
    if (settings.mode == SAMPLING_NONE || settings.hertz == 0) {
        self->apply(EVENTPIPE_SAMPLE_NEVER, 0);
        return;
    }
    uint32_t hertz = settings.hertz < FASTEST_HERTZ ? settings.hertz : FASTEST_HERTZ;
    self->apply(settings.mode == SAMPLING_REAL_TIME ? EVENTPIPE_SAMPLE_REAL_TIME
                                                    : EVENTPIPE_SAMPLE_PROCESS_TIME,
                UINT64_C(1000000000) / hertz);
}

void sampling_enable(sampling_control *self, uint32_t profiler)
{
    pthread_mutex_lock(&self->lock);
    if (!self->owner) {
        self->owner = profiler;
        change(self, (sampling_settings){SAMPLING_NONE, FIRST_HERTZ});
    }
    pthread_mutex_unlock(&self->lock);
}

bool sampling_set(sampling_control *self, uint32_t profiler, sampling_settings settings)
{
    pthread_mutex_lock(&self->lock);
    bool owns = self->owner == profiler;
    if (owns)
        change(self, settings);
    pthread_mutex_unlock(&self->lock);
    return owns;
}

bool sampling_get(sampling_control *self, uint32_t profiler, sampling_settings *settings)
{
    pthread_mutex_lock(&self->lock);
    bool owns = self->owner == profiler;
    *settings = self->settings;
    pthread_mutex_unlock(&self->lock);
    return owns;
}
