#include "sampler.h"

#include "config.h"
#include "system.h"
#include "write.h"

#include <errno.h>
#include <unistd.h>

#define DEFAULT_INTERVAL EP_MILLISECOND
#define LONGEST_INTERVAL (UINT64_MAX / 2)
#define SHORTEST_SLEEP (EP_MILLISECOND / 10)

static eventpipe_event sample_event = {.id = 0, .level = 4};

// The lock also keeps the 64-bit interval whole on a 32-bit CPU. It is not held during a tick.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed;
static struct {
    eventpipe_sample_clock clock;
    uint64_t interval;
    unsigned sessions;
    unsigned enter_leave_count; // odd during a tick
    bool tick_at_once;
    bool allowed;
    bool thread_started;
} sampler;

typedef struct {
    uint64_t real;
    uint64_t process;
} instant;

int ep_sampler_initialize(uint64_t interval_ns)
{
    ep_condition_initialize(&changed);
    eventpipe_sampler_configure(EVENTPIPE_SAMPLE_REAL_TIME, interval_ns);
    return eventpipe_provider_register(EP_SAMPLER_PROVIDER, &sample_event, 1, NULL, NULL) ? 0
                                                                                          : errno;
}

void eventpipe_sampler_configure(eventpipe_sample_clock clock, uint64_t interval_ns)
{
    pthread_mutex_lock(&lock);
    sampler.clock = clock;
    sampler.interval = interval_ns ? interval_ns : DEFAULT_INTERVAL;
    if (sampler.interval > LONGEST_INTERVAL)
        sampler.interval = LONGEST_INTERVAL;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

uint64_t ep_sampler_interval(void)
{
    pthread_mutex_lock(&lock);
    uint64_t interval = sampler.interval;
    pthread_mutex_unlock(&lock);
    return interval;
}

void ep_sampler_allow(void)
{
    pthread_mutex_lock(&lock);
    sampler.allowed = true;
    pthread_cond_broadcast(&changed);
    pthread_mutex_unlock(&lock);
}

// Returns 0 if a tick is due, or else how long to sleep before asking again.
static uint64_t time_to_next_tick(const instant *last_tick, uint64_t processors)
{
    bool real = sampler.clock == EVENTPIPE_SAMPLE_REAL_TIME;
    uint64_t passed = real ? ep_read_clock(CLOCK_MONOTONIC) - last_tick->real
                           : ep_read_clock(CLOCK_PROCESS_CPUTIME_ID) - last_tick->process;
    if (sampler.tick_at_once || passed >= sampler.interval)
        return 0;
    uint64_t left = sampler.interval - passed;
    if (real)
        return left;
    // A condition variable cannot wait on CPU time, which passes at most `processors` times as fast
    // as real time.
    return left / processors > SHORTEST_SLEEP ? left / processors : SHORTEST_SLEEP;
}

// It samples and then sleeps a whole interval, so a slow tick never causes a burst of them.
static void *run_sampler(void *unused)
{
    (void)unused;
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t processors = online > 0 ? (uint64_t)online : 1;
    instant last_tick = {0};
    pthread_mutex_lock(&lock);
    for (;;) {
        if (!sampler.allowed || !sampler.sessions || sampler.clock == EVENTPIPE_SAMPLE_NEVER) {
            pthread_cond_wait(&changed, &lock);
            continue;
        }
        uint64_t sleep_ns = time_to_next_tick(&last_tick, processors);
        if (sleep_ns) {
            ep_condition_wait_until(&changed, &lock, ep_read_clock(CLOCK_MONOTONIC) + sleep_ns);
            continue;
        }
        sampler.tick_at_once = false;
        sampler.enter_leave_count++;
        pthread_mutex_unlock(&lock);
        eventpipe_host_sample_threads();
        last_tick =
            (instant){ep_read_clock(CLOCK_MONOTONIC), ep_read_clock(CLOCK_PROCESS_CPUTIME_ID)};
        pthread_mutex_lock(&lock);
        sampler.enter_leave_count++;
        pthread_cond_broadcast(&changed);
    }
    return NULL;
}

int ep_sampler_add_session(void)
{
    pthread_mutex_lock(&lock);
    int error = sampler.thread_started ? 0 : ep_spawn(run_sampler, NULL);
    if (!error) {
        sampler.thread_started = true;
        if (sampler.sessions++ == 0)
            sampler.tick_at_once = true;
        pthread_cond_broadcast(&changed);
    }
    pthread_mutex_unlock(&lock);
    return error;
}

void ep_sampler_remove_session(bool wait_for_tick)
{
    pthread_mutex_lock(&lock);
    sampler.sessions--;
    unsigned seen = sampler.enter_leave_count;
    while (wait_for_tick && seen % 2 && sampler.enter_leave_count == seen)
        pthread_cond_wait(&changed, &lock);
    pthread_mutex_unlock(&lock);
}

void eventpipe_write_sample(uint64_t thread_id, eventpipe_sample_type type, const uintptr_t *frames,
                            size_t frame_count)
{
    EVENTPIPE_PAYLOAD(payload, 4);
    eventpipe_put_u32(&payload, type);
    ep_write_for_thread(&sample_event, &payload, thread_id, frames, frame_count);
}
