#include "testing.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <unistd.h>

static eventpipe_provider_change last_change;
static char last_argument[32];
static int change_count;

static void start(void)
{
    testing_start((eventpipe_options){
        .no_server = true, .system = {.allocate = testing_allocate, .release = testing_release}});
}

TestSuite(provider, .init = start, .fini = testing_finish, .timeout = 120);

static void remember_change(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    last_change = *change;
    change_count++;
    if (change->argument_count)
        snprintf(last_argument, sizeof last_argument, "%s", change->arguments[0].value);
}

static uint64_t start_session(const char *providers)
{
    uint64_t id;
    eventpipe_file_session file = {.path = testing_path("trace"), .providers = providers};
    cr_assert_eq(eventpipe_session_start(&file, &id), 0);
    return id;
}

Test(provider, the_filter_is_recomputed_as_sessions_come_and_go)
{
    static eventpipe_event events[] = {{.id = 1, .level = 2, .keywords = 1},
                                       {.id = 2, .level = 5, .keywords = 2}};
    cr_assert(eventpipe_provider_register("P", events, 2, remember_change, NULL));
    uint64_t narrow = start_session("P:1:2");
    cr_assert(eventpipe_enabled(&events[0]) && !eventpipe_enabled(&events[1]));
    uint64_t wide = start_session("P:2:5:key=value");
    cr_assert(eventpipe_enabled(&events[1]));
    cr_assert(last_change.starting && last_change.session_id == wide);
    cr_assert(last_change.keywords == 3 && last_change.level == 5);
    cr_assert_str_eq(last_argument, "value");

    cr_assert_eq(eventpipe_session_stop(wide), 0);
    cr_assert(!last_change.starting && last_change.enabled && last_change.session_keywords == 2);
    cr_assert(last_change.keywords == 1 && last_change.level == 2);
    cr_assert(eventpipe_enabled(&events[0]) && !eventpipe_enabled(&events[1]));
    cr_assert_eq(eventpipe_session_stop(narrow), 0);
    cr_assert(!last_change.enabled && !eventpipe_enabled(&events[0]));
    cr_assert_eq(eventpipe_session_stop(start_session("Other")), 0);
    cr_assert_eq(change_count, 4);
}

Test(provider, a_late_provider_and_a_late_event_join_a_running_session)
{
    static eventpipe_event event = {.id = 1};
    uint64_t id = start_session("Late:1:4:key=early");
    eventpipe_provider *late = eventpipe_provider_register("Late", NULL, 0, remember_change, NULL);
    cr_assert(change_count == 1 && last_change.starting);
    cr_assert_str_eq(last_argument, "early");
    cr_assert_eq(eventpipe_provider_add_event(late, &event), 0);
    cr_assert(eventpipe_enabled(&event));

    eventpipe_provider_unregister(late);
    cr_assert_not(eventpipe_enabled(&event));
    cr_assert_eq(eventpipe_session_stop(id), 0);
    cr_assert_eq(change_count, 1);
}

static sem_t callback_began;
static atomic_bool callback_ended;

// Takes long over the end of a session, so that another thread can overtake it if that is possible.
static void slow_callback(void *context, const eventpipe_provider_change *change)
{
    if (!change->starting && !callback_ended) {
        sem_post(&callback_began);
        usleep(100000);
        callback_ended = true;
    }
    remember_change(context, change);
}

static void *stop_session(void *id)
{
    eventpipe_session_stop(*(uint64_t *)id);
    return NULL;
}

static void *shut_down(void *unused)
{
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    return unused;
}

// Returns once the thread, which has to end the session, is in the callback.
static pthread_t end_a_session_slowly(void *(*end)(void *))
{
    static uint64_t id;
    pthread_t thread;
    sem_init(&callback_began, 0, 0);
    cr_assert(eventpipe_provider_register("P", NULL, 0, slow_callback, NULL));
    id = start_session("P");
    cr_assert_eq(pthread_create(&thread, NULL, end, &id), 0);
    sem_wait(&callback_began);
    return thread;
}

Test(provider, a_slow_callback_is_not_overtaken_by_a_later_one)
{
    pthread_t stopper = end_a_session_slowly(stop_session);
    start_session("P");
    pthread_join(stopper, NULL);
    cr_assert(last_change.starting && last_change.enabled);
}

Test(provider, a_second_shutdown_waits_for_the_first)
{
    pthread_t first = end_a_session_slowly(shut_down);
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    bool first_was_done = callback_ended;
    pthread_join(first, NULL);
    cr_assert(first_was_done);
}

static void start_another(void *context, const eventpipe_provider_change *change)
{
    remember_change(context, change);
    if (change_count == 1)
        start_session("P");
}

Test(provider, a_callback_may_start_a_session_for_its_own_provider)
{
    cr_assert(eventpipe_provider_register("P", NULL, 0, start_another, NULL));
    start_session("P");
    cr_assert_eq(change_count, 2);
}

Test(provider, a_crash_runs_no_callback)
{
    cr_assert(eventpipe_provider_register("P", NULL, 0, remember_change, NULL));
    start_session("P");
    eventpipe_shutdown(EVENTPIPE_EXIT_CRASH);
    cr_assert_eq(change_count, 1);
}

Test(provider, invalid_fields_are_refused)
{
    static const eventpipe_field endless = {
        .type = EVENTPIPE_TYPE_OBJECT, .fields = &endless, .field_count = 1};
    const eventpipe_field fields[] = {
        {.name = "no type"},
        {.type = EVENTPIPE_TYPE_ARRAY, .element_type = EVENTPIPE_TYPE_ARRAY},
        {.type = EVENTPIPE_TYPE_OBJECT, .field_count = 1},
        endless,
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        eventpipe_event event = {.fields = &fields[i], .field_count = 1};
        cr_assert_null(eventpipe_provider_register("P", &event, 1, NULL, NULL));
        cr_assert_eq(errno, EINVAL);
    }
}

Test(provider, a_failed_allocation_leaves_nothing_behind)
{
    static eventpipe_event events[] = {{.id = 1}, {.id = 2}};
    start_session("P");
    int live = testing_live_allocations;
    for (int failing = 1;; failing++) {
        testing_allocations_until_failure = failing;
        if (eventpipe_provider_register("P", events, 2, NULL, NULL))
            break;
        cr_assert_eq(errno, ENOMEM);
        cr_assert_eq(testing_live_allocations, live);
        cr_assert_not(eventpipe_enabled(&events[0]));
    }
    cr_assert_eq(testing_allocations_until_failure, 1);
    cr_assert(eventpipe_enabled(&events[1]));
}

Test(provider, there_are_64_sessions_and_a_slot_is_reused)
{
    uint64_t id = 0;
    for (int i = 0; i < EVENTPIPE_MAX_SESSIONS; i++)
        id = start_session("Test");
    eventpipe_file_session file = {.path = testing_path("extra")};
    cr_assert_eq(eventpipe_session_start(&file, &(uint64_t){0}), EBUSY);
    cr_assert_eq(eventpipe_session_stop(id), 0);
    cr_assert_eq(eventpipe_session_stop(id), ESRCH);
    cr_assert_neq(start_session("Test"), id);
}
