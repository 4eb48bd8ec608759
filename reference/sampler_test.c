#include "testing.h"

#include <criterion/criterion.h>
#include <semaphore.h>
#include <time.h>

#define HOUR UINT64_C(3600000000000)

static sem_t ticked;
static atomic_int ticks;
static _Atomic uint64_t process_time_at_tick;

static uint64_t process_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

static void count_tick(void)
{
    process_time_at_tick = process_time();
    ticks++;
    sem_post(&ticked);
}

static void start(void)
{
    sem_init(&ticked, 0, 0);
    testing_sample_threads = count_tick;
    testing_start((eventpipe_options){.no_server = true, .sampling_interval_ns = HOUR});
}

TestSuite(sampler, .init = start, .fini = testing_finish, .timeout = 120);

static uint64_t start_sampling(void)
{
    uint64_t id;
    eventpipe_file_session file = {.path = testing_path("trace"),
                                   .providers = "Microsoft-DotNETCore-SampleProfiler"};
    cr_assert_eq(eventpipe_session_start(&file, &id), 0);
    return id;
}

Test(sampler, a_long_interval_neither_spins_nor_delays_the_stop)
{
    for (int round = 1; round <= 3; round++) {
        uint64_t id = start_sampling();
        sem_wait(&ticked);
        cr_assert_eq(eventpipe_session_stop(id), 0);
        cr_assert_eq(ticks, round);
    }
}

Test(sampler, a_new_interval_applies_at_once_and_the_last_session_keeps_it_going)
{
    uint64_t first = start_sampling();
    start_sampling();
    sem_wait(&ticked);
    cr_assert_eq(eventpipe_session_stop(first), 0);
    cr_assert_eq(ticks, 1);
    eventpipe_sampler_configure(EVENTPIPE_SAMPLE_REAL_TIME, 1000);
    sem_wait(&ticked);
    sem_wait(&ticked);
    cr_assert_geq(ticks, 3);
}

Test(sampler, process_time_counts_work_only)
{
    const uint64_t interval = 20000000;
    start_sampling();
    sem_wait(&ticked);
    uint64_t first = process_time_at_tick;
    eventpipe_sampler_configure(EVENTPIPE_SAMPLE_PROCESS_TIME, interval);
    // Real time passes at least twice as fast as process time here.
    while (ticks < 2) {
        for (uint64_t began = process_time(); process_time() - began < 1000000;)
            continue;
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    cr_assert_geq(process_time_at_tick - first, interval);
}

Test(sampler, never_means_no_tick)
{
    eventpipe_sampler_configure(EVENTPIPE_SAMPLE_NEVER, 1);
    for (int i = 0; i < 50; i++)
        cr_assert_eq(eventpipe_session_stop(start_sampling()), 0);
    cr_assert_eq(ticks, 0);
}
