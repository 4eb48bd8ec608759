// A session whose writers wait for a buffer, as a reader sees it.
#include "roundtrip/readback.h"

#include <criterion/criterion.h>
#include <pthread.h>

enum {
    THREADS = 12, // more than there are buffers in 1 MB
    TICKS = 50000,
};

static void start(void)
{
    eventpipe_file_session file = {testing_path("trace"), "Test", 1, true};
    testing_start((eventpipe_options){
        .no_server = true, .startup_session = &file, .startup_session_blocks = true});
}

TestSuite(blocking, .init = start, .fini = readback_finish, .timeout = 120);

static void *write_ticks(void *unused)
{
    testing_write_ticks(0, TICKS);
    return unused;
}

Test(blocking, many_writers_lose_nothing)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        cr_assert_eq(pthread_create(&threads[i], NULL, write_ticks, NULL), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    const struct test_trace *trace = readback_load("trace");
    cr_assert_eq(trace->summary->lost, 0);
    cr_assert_eq(readback_count(trace, "Tick"), THREADS * TICKS);
}
