// Mono's sampler, and the verbs that control it.
#include "host/vm/sample.h"
#include "mono-like/mono.h"
#include "mono-like/sampling.h"

#include <stdlib.h>

// Only the sampler's thread uses it. It keeps its storage from tick to tick.
typedef struct {
    sample *samples;
    size_t count;
    size_t capacity;
} batch;

static sampling_control control = SAMPLING_CONTROL(eventpipe_sampler_configure);

static void add_sample(const managed_thread *thread, void *context)
{
    batch *self = context;
    if (self->count == self->capacity) {
        size_t capacity = self->capacity * 2 + 8;
        sample *samples = reallocarray(self->samples, capacity, sizeof *samples);
        if (!samples) {
            sample early;
            sample_take(&early, thread);
            sample_write(&early);
            return;
        }
        *self = (batch){samples, self->count, capacity};
    }
    sample_take(&self->samples[self->count++], thread);
}

// It waits for its turn, samples threads without managed frames too, and writes after the restart.
void eventpipe_host_sample_threads(void)
{
    static batch taken;
    taken.count = 0;
    managed_world_acquire();
    managed_world_stop();
    managed_visit_threads(add_sample, &taken);
    managed_world_restart();
    managed_world_release();
    for (size_t i = 0; i < taken.count; i++)
        sample_write(&taken.samples[i]);
}

static uint32_t read_profiler(request *self)
{
    return request_number(self, "profiler", 1, 1, 2);
}

static void run_enable(request *self)
{
    uint32_t profiler = read_profiler(self);
    if (request_accept(self))
        sampling_enable(&control, profiler);
}

static void run_set(request *self)
{
    uint32_t profiler = read_profiler(self);
    request_require(self, "mode");
    sampling_settings settings = {request_choice(self, "mode", "none|process|real"),
                                  request_number(self, "hertz", 100, 0, UINT32_MAX)};
    if (request_accept(self))
        request_answer_flag(self, "owner", sampling_set(&control, profiler, settings));
}

static void run_get(request *self)
{
    static const char *const modes[] = {"none", "process", "real"};
    uint32_t profiler = read_profiler(self);
    if (!request_accept(self))
        return;
    sampling_settings settings;
    request_answer_flag(self, "owner", sampling_get(&control, profiler, &settings));
    request_answer_text(self, "mode", modes[settings.mode]);
    request_answer_number(self, "hertz", settings.hertz);
}

const verb sampling_verbs[] = {
    {"sampling-enable", run_enable}, {"sampling-set", run_set}, {"sampling-get", run_get}, {0}};
