// Loss, failure and the end of a session, as a reader sees them.
#include "roundtrip/readback.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static atomic_int writes_until_disk_is_full;
static sem_t signalled;
static atomic_bool signal_each_write;
static eventpipe_event closing_events[] = {{.id = 1, .name = "Wanted", .keywords = 0x8},
                                           {.id = 2, .name = "Unwanted", .keywords = 0x2}};

// Writes are short, so that the library has to offer the rest again.
static ssize_t write_to_disk(eventpipe_channel channel, int descriptor, const void *bytes,
                             size_t size)
{
    (void)channel;
    if (writes_until_disk_is_full > 0 && --writes_until_disk_is_full == 0) {
        errno = ENOSPC;
        return -1;
    }
    if (signal_each_write)
        sem_post(&signalled);
    return write(descriptor, bytes, size > 50000 ? 50000 : size);
}

static void run_down(eventpipe_rundown *rundown, uint64_t keywords)
{
    (void)keywords;
    for (size_t i = 0; i < COUNT_OF(closing_events); i++)
        eventpipe_rundown_write(rundown, &closing_events[i], NULL);
}

static void start(void)
{
    sem_init(&signalled, 0, 0);
    testing_rundown = run_down;
    readback_start((eventpipe_system){.write = write_to_disk});
    eventpipe_provider_register("Closing", closing_events, COUNT_OF(closing_events), NULL, NULL);
}

TestSuite(session, .init = start, .fini = readback_finish, .timeout = 120);

static void run_thread(void *(*run)(void *))
{
    pthread_t thread;
    cr_assert_eq(pthread_create(&thread, NULL, run, NULL), 0);
    pthread_join(thread, NULL);
}

static void *write_ten_ticks(void *unused)
{
    testing_write_ticks(0, 10);
    return unused;
}

Test(session, a_full_buffer_drops_new_events_counts_them_and_spares_rundown)
{
    uint64_t session = readback_begin("trace", "Test", 1, false);
    testing_write_ticks(0, 100000);
    run_thread(write_ten_ticks); // it never gets a buffer
    const struct test_trace *trace = readback_end(session, "trace");
    size_t ticks = readback_count(trace, "Tick");
    cr_assert(ticks > 30000 && ticks < 45000, "%zu", ticks);
    cr_assert_eq(ticks + trace->summary->lost, 100010);
    cr_assert_eq(testing_integer(trace->events.items[ticks - 1].payload, 4), ticks - 1);
    cr_assert_eq(trace->events.count, ticks + 2);
    cr_assert_str_eq(trace->events.items[ticks].type->name, "ProcessInfo");
    cr_assert_str_eq(trace->events.items[ticks + 1].type->name, "Wanted");
}

Test(session, the_payload_limit_is_exact)
{
    static uint8_t bytes[EVENTPIPE_MAX_PAYLOAD + 1];
    static eventpipe_event raw = {.id = 1};
    eventpipe_provider_register("Raw", &raw, 1, NULL, NULL);
    uint64_t session = readback_begin("trace", "Raw", 1, false);
    eventpipe_write(&raw, &(eventpipe_payload){bytes, sizeof bytes, sizeof bytes});
    eventpipe_write(&raw, &(eventpipe_payload){bytes, 3, 4});
    eventpipe_write(&raw, &(eventpipe_payload){bytes, sizeof bytes, EVENTPIPE_MAX_PAYLOAD});
    const struct test_trace *trace = readback_end(session, "trace");
    cr_assert_eq(trace->summary->lost, 2);
    cr_assert_eq(trace->events.items[0].payload_size, EVENTPIPE_MAX_PAYLOAD);
}

Test(session, an_event_without_memory_is_counted)
{
    // The first allocation is the thread's stream, and the second its buffer.
    for (int failing = 1; failing <= 2; failing++) {
        int live = testing_live_allocations;
        uint64_t session = readback_begin("trace", "Test", 1, false);
        testing_allocations_until_failure = failing;
        testing_write_ticks(0, 5);
        const struct test_trace *trace = readback_end(session, "trace");
        cr_assert_eq(readback_count(trace, "Tick"), 4);
        cr_assert_eq(trace->summary->lost, 1);
        cr_assert_eq(testing_live_allocations, live);
    }
}

static pthread_key_t late_key;

static void write_while_ending(void *value)
{
    (void)value;
    testing_write_ticks(0, 3);
}

static void *write_now_and_while_ending(void *unused)
{
    pthread_setspecific(late_key, &late_key);
    return write_ten_ticks(unused);
}

Test(session, events_from_a_thread_s_last_destructor_are_accounted_for)
{
    uint64_t session = readback_begin("trace", "Test", 1, true);
    pthread_key_create(&late_key, write_while_ending);
    run_thread(write_now_and_while_ending);
    const struct test_trace *trace = readback_end(session, "trace");
    cr_assert_eq(readback_count(trace, "Tick") + trace->summary->lost, 13);
}

Test(session, ended_threads_give_their_buffers_back)
{
    uint64_t session = readback_begin("trace", "Test", 1, true);
    int live = testing_live_allocations;
    for (int i = 0; i < 15; i++) {
        run_thread(write_ten_ticks);
        while (testing_live_allocations > live + 1) // the one spare buffer
            usleep(1000);
    }
    cr_assert_eq(readback_count(readback_end(session, "trace"), "Tick"), 150);
}

Test(session, a_streaming_session_writes_before_it_stops)
{
    uint64_t session = readback_begin("trace", "Test", 1, true);
    signal_each_write = true;
    testing_write_ticks(0, 1);
    sem_wait(&signalled);
    cr_assert_eq(readback_count(readback_end(session, "trace"), "Tick"), 1);
}

static void *write_many_ticks(void *unused)
{
    testing_write_ticks(0, 400000);
    return unused;
}

Test(session, a_long_backlog_is_divided_by_sequence_points)
{
    uint64_t session = readback_begin("trace", "Test", 64, false);
    pthread_t other;
    cr_assert_eq(pthread_create(&other, NULL, write_many_ticks, NULL), 0);
    write_many_ticks(NULL);
    pthread_join(other, NULL);
    const struct test_trace *trace = readback_end(session, "trace");
    cr_assert_eq(readback_count(trace, "Tick"), 800000);
    cr_assert_eq(trace->summary->lost, 0);
    cr_assert_geq(trace->summary->sequence_point_count, 3);
}

static void signal_when_disabled(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (!change->starting)
        sem_post(&signalled);
}

Test(session, a_full_disk_ends_that_session_only)
{
    eventpipe_provider_register("Test", NULL, 0, signal_when_disabled, NULL);
    uint64_t survivor = readback_begin("survivor", "Test", 1, false);
    uint64_t victim = readback_begin("victim", "Test", 1, true);
    writes_until_disk_is_full = 1;
    testing_write_ticks(0, 5);
    sem_wait(&signalled);
    cr_assert_eq(eventpipe_session_stop(victim), ESRCH);
    cr_assert_str_eq(testing_last_log(), "session 2 ended early: No space left on device");
    testing_write_ticks(5, 5);
    cr_assert_eq(readback_count(readback_end(survivor, "survivor"), "Tick"), 10);
}

Test(session, stopping_reports_a_failed_write)
{
    uint64_t session = readback_begin("trace", "Test", 1, false);
    writes_until_disk_is_full = 1;
    cr_assert_eq(eventpipe_session_stop(session), ENOSPC);
}

Test(session, a_crash_leaves_a_whole_trace_without_rundown)
{
    readback_begin("trace-{pid}-{pid}", "Test", 1, false);
    testing_write_ticks(0, 5);
    eventpipe_shutdown(EVENTPIPE_EXIT_CRASH);
    char name[64];
    snprintf(name, sizeof name, "trace-%d-%d", getpid(), getpid());
    const struct test_trace *trace = readback_load(name);
    cr_assert_eq(readback_count(trace, "Tick"), 5);
    cr_assert_eq(readback_count(trace, "Wanted"), 0);
}

static void sample_a_deep_stack(void)
{
    uintptr_t frames[EVENTPIPE_MAX_FRAMES + 50] = {7};
    eventpipe_write_sample(4242, EVENTPIPE_SAMPLE_MANAGED, frames, COUNT_OF(frames));
    sem_post(&signalled);
}

Test(session, a_sample_describes_another_thread)
{
    testing_sample_threads = sample_a_deep_stack;
    eventpipe_sampler_configure(EVENTPIPE_SAMPLE_REAL_TIME, 8000000);
    uint64_t session = readback_begin("trace", "Microsoft-DotNETCore-SampleProfiler", 1, true);
    sem_wait(&signalled);
    const struct test_trace *trace = readback_end(session, "trace");
    const struct nettrace_event *sample = trace->events.items;
    cr_assert_eq(trace->summary->header.sampling_interval_ns, 8000000);
    cr_assert(sample->thread == 4242 && sample->capture_thread != 4242);
    cr_assert(sample->stack_depth == EVENTPIPE_MAX_FRAMES && sample->stack[0] == 7);
    cr_assert_eq(testing_integer(sample->payload, 4), EVENTPIPE_SAMPLE_MANAGED);
}
