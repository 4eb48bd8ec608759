// For ThreadSanitizer: eight threads write through a 1 MB buffer while other sessions start and
// stop. Writes FOLDER/spanning.nettrace, and prints how many events that session was offered.
#include "testing.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    WRITERS = 8,
    GENERATIONS = 3, // of writers, so that threads end while sessions run
    BATCH = 500,
    LEAST_BATCHES = 16,
    ROUNDS_PER_GENERATION = 8,
};

static atomic_bool generation_over;
static atomic_uint written;

static void require(bool condition, const char *what)
{
    if (!condition) {
        fprintf(stderr, "stress: %s failed\n", what);
        abort();
    }
}

static size_t walk_stack(uintptr_t *frames, size_t capacity)
{
    (void)capacity;
    frames[0] = (uintptr_t)eventpipe_thread_id();
    return 1;
}

static void sample_threads(void)
{
    eventpipe_write_sample(1, EVENTPIPE_SAMPLE_MANAGED, (uintptr_t[]){1, 2}, 2);
}

static void *write_events(void *unused)
{
    (void)unused;
    for (uint32_t batch = 0; batch < LEAST_BATCHES || !generation_over; batch++) {
        eventpipe_activity activity;
        if (batch % 2)
            eventpipe_activity_start(&activity);
        testing_write_ticks(batch * BATCH, BATCH);
        if (batch % 2)
            eventpipe_activity_stop(&activity);
        written += BATCH;
        // Nine busy threads would starve the ones that start and stop sessions.
        if (batch >= LEAST_BATCHES)
            usleep(2000);
    }
    return NULL;
}

static void ignore_change(void *context, const eventpipe_provider_change *change)
{
    (void)context, (void)change;
}

static void *start_and_stop_socket_sessions(void *unused)
{
    (void)unused;
    for (int round = 0; round < ROUNDS_PER_GENERATION; round++) {
        testing_reply reply;
        int stream = testing_collect("Test", 1, &reply);
        require(reply.result == EVENTPIPE_OK, "CollectTracing");
        eventpipe_provider_unregister(
            eventpipe_provider_register("Test", NULL, 0, ignore_change, NULL));
        if (round % 2) { // the other clients vanish
            int stopper = testing_connect(testing_default_port());
            testing_send(stopper, 0x0201, &(eventpipe_payload){reply.payload, 8, 8});
            for (char bytes[16384]; read(stream, bytes, sizeof bytes) > 0;)
                continue;
            require(testing_receive(stopper).result == EVENTPIPE_OK, "StopTracing");
            close(stopper);
        }
        close(stream);
    }
    return NULL;
}

static uint64_t start_session(const char *folder, const char *name, const char *providers,
                              bool streaming)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.nettrace", folder, name);
    eventpipe_file_session file = {path, providers, 1, streaming};
    uint64_t id;
    require(eventpipe_session_start(&file, &id) == 0, "starting a session");
    return id;
}

static void run_generation(const char *folder)
{
    pthread_t writers[WRITERS];
    pthread_t session_thread;
    generation_over = false;
    for (int i = 0; i < WRITERS; i++)
        require(pthread_create(&writers[i], NULL, write_events, NULL) == 0, "pthread_create");
    require(pthread_create(&session_thread, NULL, start_and_stop_socket_sessions, NULL) == 0,
            "pthread_create");
    for (int round = 0; round < ROUNDS_PER_GENERATION; round++) {
        char name[32];
        snprintf(name, sizeof name, "short-%d", round);
        uint64_t id =
            start_session(folder, name, "Test,Microsoft-DotNETCore-SampleProfiler", round % 2);
        eventpipe_sampler_configure(EVENTPIPE_SAMPLE_REAL_TIME, 100000U << round);
        usleep(3000);
        require(eventpipe_session_stop(id) == 0, "stopping a session");
    }
    pthread_join(session_thread, NULL);
    generation_over = true;
    for (int i = 0; i < WRITERS; i++)
        pthread_join(writers[i], NULL);
}

int main(int count, char **arguments)
{
    if (count != 2) {
        fprintf(stderr, "usage: %s FOLDER\n", arguments[0]);
        return 2;
    }
    testing_walk_stack = walk_stack;
    testing_sample_threads = sample_threads;
    testing_start((eventpipe_options){0});
    start_session(arguments[1], "spanning", "Test", true);
    for (int generation = 0; generation < GENERATIONS; generation++)
        run_generation(arguments[1]);
    testing_finish();
    printf("%u\n", written);
    return 0;
}
