// The cost of writing one event with a 32-bit field and no stack, in nanoseconds, as `name median`
// lines. Each round takes every measurement in turn, so that the ratios survive a noisy machine.
#include "testing.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 15,
    EVENTS = 1000000,
    BUFFER_MB = 256, // holds a whole round, so none is lost
};

typedef struct {
    const char *name;
    double (*measure)(void);
    double rounds[ROUNDS];
} measurement;

static pthread_barrier_t together;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double read_clock(void)
{
    struct timespec time;
    double began = now();
    for (int i = 0; i < EVENTS; i++)
        clock_gettime(CLOCK_MONOTONIC, &time);
    return (now() - began) / EVENTS;
}

static double write_events(void)
{
    double began = now();
    testing_write_ticks(0, EVENTS);
    return (now() - began) / EVENTS;
}

static void *run_writer(void *cost)
{
    pthread_barrier_wait(&together);
    *(double *)cost = write_events();
    return NULL;
}

// Returns the slower thread's cost.
static double write_to_session(unsigned threads, bool streaming)
{
    eventpipe_file_session file = {"/dev/null", "Test", BUFFER_MB, streaming};
    uint64_t id;
    pthread_t writers[2];
    double costs[2] = {0};
    if (eventpipe_session_start(&file, &id) != 0)
        abort();
    pthread_barrier_init(&together, NULL, threads);
    for (unsigned i = 0; i < threads; i++) {
        if (pthread_create(&writers[i], NULL, run_writer, &costs[i]) != 0)
            abort();
    }
    for (unsigned i = 0; i < threads; i++)
        pthread_join(writers[i], NULL);
    pthread_barrier_destroy(&together);
    if (eventpipe_session_stop(id) != 0)
        abort();
    return costs[0] > costs[1] ? costs[0] : costs[1];
}

static double one_thread_streaming(void)
{
    return write_to_session(1, true);
}

static double one_thread_undrained(void)
{
    return write_to_session(1, false);
}

static double two_threads_undrained(void)
{
    return write_to_session(2, false);
}

static int compare_costs(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

int main(void)
{
    measurement measurements[] = {
        {.name = "clock-read", .measure = read_clock},
        {.name = "switched-off", .measure = write_events},
        {.name = "one-thread", .measure = one_thread_streaming},
        {.name = "one-thread-undrained", .measure = one_thread_undrained},
        {.name = "two-threads-undrained", .measure = two_threads_undrained},
    };
    testing_start((eventpipe_options){.no_server = true, .no_stacks = true});
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < COUNT_OF(measurements); i++)
            measurements[i].rounds[round] = measurements[i].measure();
    }
    for (size_t i = 0; i < COUNT_OF(measurements); i++) {
        qsort(measurements[i].rounds, ROUNDS, sizeof(double), compare_costs);
        printf("%-22s %7.2f\n", measurements[i].name, measurements[i].rounds[ROUNDS / 2]);
    }
    testing_finish();
    return 0;
}
