#include "testing.h"

#include <arpa/inet.h>
#include <criterion/criterion.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    STOP_TRACING = 0x0201,
    PROCESS_INFO = 0x0400,
    RESUME_RUNTIME = 0x0401,
    PROCESS_ENVIRONMENT = 0x0402,
    SET_ENVIRONMENT_VARIABLE = 0x0403,
    PROCESS_INFO_2 = 0x0404,
    PROCESS_INFO_3 = 0x0408,
    ADVERTISEMENT_SIZE = 34,
    TRACE_HEADER_SIZE = 102,
};

static sem_t session_ended;

TestSuite(server, .fini = testing_finish, .timeout = 120);

static void post_when_disabled(void *context, const eventpipe_provider_change *change)
{
    (void)context;
    if (!change->starting)
        sem_post(&session_ended);
}

static void watch_sessions(void)
{
    sem_init(&session_ended, 0, 0);
    cr_assert(eventpipe_provider_register("Test", NULL, 0, post_when_disabled, NULL));
}

Test(server, only_the_owner_can_use_the_socket_and_shutdown_removes_it)
{
    umask(0);
    testing_start((eventpipe_options){0});
    struct stat status;
    cr_assert_eq(stat(testing_default_port(), &status), 0);
    cr_assert_eq(status.st_mode & 0777, 0600);
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    cr_assert_neq(stat(testing_default_port(), &status), 0);
}

Test(server, each_process_info_adds_fields)
{
    const char *const texts[] = {"run it", "Linux", "cpu", "entry", "1.2", "rid"};
    testing_start((eventpipe_options){.command_line = texts[0],
                                      .architecture = texts[2],
                                      .entry_assembly = texts[3],
                                      .product_version = texts[4],
                                      .runtime_identifier = texts[5]});
    testing_reply first = testing_ask(PROCESS_INFO, NULL);
    const struct {
        uint16_t command;
        size_t text_count;
    } versions[] = {{PROCESS_INFO, 3}, {PROCESS_INFO_2, 5}, {PROCESS_INFO_3, 6}};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        EVENTPIPE_PAYLOAD(expected, 256);
        if (versions[i].command == PROCESS_INFO_3)
            eventpipe_put_u32(&expected, 1);
        eventpipe_put_u64(&expected, (uint64_t)getpid());
        eventpipe_put_bytes(&expected, first.payload + 8, 16);
        for (size_t j = 0; j < versions[i].text_count; j++)
            testing_put_counted(&expected, texts[j]);
        testing_reply reply = testing_ask(versions[i].command, NULL);
        cr_assert_eq(reply.size, expected.size);
        cr_assert_arr_eq(reply.payload, expected.bytes, expected.size);
    }
}

static uint32_t set_variable(const char *name, const char *value)
{
    EVENTPIPE_PAYLOAD(body, 128);
    testing_put_counted(&body, name);
    testing_put_counted(&body, value);
    return testing_ask(SET_ENVIRONMENT_VARIABLE, &body).result;
}

Test(server, the_environment_is_changed_and_sent)
{
    testing_start((eventpipe_options){0});
    clearenv();
    cr_assert_eq(set_variable("KEPT", "\xC3\xA9"), EVENTPIPE_OK);
    cr_assert_eq(set_variable("GONE", "1"), EVENTPIPE_OK);
    cr_assert_eq(set_variable("GONE", NULL), EVENTPIPE_OK);
    cr_assert_eq(set_variable(NULL, "1"), EVENTPIPE_INVALID_ARGUMENT);
    cr_assert_eq(set_variable("A=B", "1"), EVENTPIPE_INVALID_ARGUMENT);

    EVENTPIPE_PAYLOAD(expected, 64);
    eventpipe_put_u32(&expected, 1);
    testing_put_counted(&expected, "KEPT=\xC3\xA9");
    int client = testing_connect(testing_default_port());
    testing_send(client, PROCESS_ENVIRONMENT, NULL);
    testing_reply reply = testing_receive(client);
    cr_assert(reply.size == 6 && testing_integer(reply.payload, 6) == expected.size);
    uint8_t rest[64];
    cr_assert_eq(recv(client, rest, sizeof rest, MSG_WAITALL), (ssize_t)expected.size);
    cr_assert_arr_eq(rest, expected.bytes, expected.size);
}

static uint32_t answer_with_the_request(uint8_t set, uint8_t id, const uint8_t *payload,
                                        size_t size)
{
    return 0x80000000 | (uint32_t)size << 24 | (uint32_t)payload[0] << 16 | set << 8 | id;
}

Test(server, the_host_answers_commands_that_need_a_runtime)
{
    testing_start((eventpipe_options){.runtime_command = answer_with_the_request});
    eventpipe_payload body = {(uint8_t[]){0x55}, 1, 1};
    cr_assert_eq(testing_ask(0x0407, &body).result, 0x81550407);
}

static uint32_t refuse_dump(eventpipe_request *request)
{
    snprintf(request->failure, sizeof request->failure, "%s%u", request->path, request->type);
    return request->kind == EVENTPIPE_DUMP ? EVENTPIPE_FAIL : EVENTPIPE_OK;
}

Test(server, a_host_can_have_its_commands_decoded_and_say_why_a_dump_failed)
{
    testing_start((eventpipe_options){.runtime_request = refuse_dump});
    EVENTPIPE_PAYLOAD(body, 32);
    testing_put_counted(&body, "d");
    cr_assert_eq(testing_ask(0x0407, &body).result, EVENTPIPE_OK);
    cr_assert_eq(testing_ask(0x0103, &body).result, EVENTPIPE_BAD_ENCODING);
    eventpipe_put_u32(&body, 2);
    eventpipe_put_u32(&body, 0);
    cr_assert_eq(testing_ask(0x0102, &body).size, 4);
    testing_reply reply = testing_ask(0x0103, &body);
    cr_assert(reply.result == EVENTPIPE_FAIL && reply.size == 14);
    cr_assert_arr_eq(reply.payload + 4,
                     "\3\0\0\0d\0"
                     "2\0\0",
                     10);
}

Test(server, bad_requests_get_their_codes)
{
    testing_start((eventpipe_options){0});
    cr_assert_eq(testing_ask(0x0101, NULL).result, EVENTPIPE_NOT_SUPPORTED);
    cr_assert_eq(testing_ask(0x0499, NULL).result, EVENTPIPE_UNKNOWN_COMMAND);
    const char *const cut[] = {"DOTNET_IPC_V1\0\x13\0\4\0\0", "DOTNET_IPC_V1\0\x15\0\4\0\0"};
    for (size_t i = 0; i < COUNT_OF(cut); i++) {
        int client = testing_connect(testing_default_port());
        cr_assert_eq(write(client, cut[i], 20), 20);
        shutdown(client, SHUT_WR);
        cr_assert_eq(testing_receive(client).result, EVENTPIPE_BAD_ENCODING);
    }
}

// The stream is never read, and holds far more than a socket does.
static testing_reply start_stalled_session(int *client)
{
    testing_reply reply;
    *client = testing_collect("Test", 64, &reply);
    cr_assert_eq(reply.result, EVENTPIPE_OK);
    testing_write_ticks(0, 500000);
    return reply;
}

Test(server, stalled_clients_block_nobody_else)
{
    testing_start((eventpipe_options){0});
    cr_assert_eq(write(testing_connect(testing_default_port()), "DOTNET", 6), 6);
    int reader;
    testing_reply session = start_stalled_session(&reader);
    int stopper = testing_connect(testing_default_port());
    testing_send(stopper, STOP_TRACING, &(eventpipe_payload){session.payload, 8, 8});

    testing_reply other;
    testing_collect("Other", 1, &other);
    cr_assert_eq(testing_ask(STOP_TRACING, &(eventpipe_payload){other.payload, 8, 8}).result,
                 EVENTPIPE_OK);
    close(reader);
    cr_assert_arr_eq(testing_receive(stopper).payload, session.payload, 8);
}

Test(server, of_many_silent_clients_one_is_turned_away)
{
    testing_start((eventpipe_options){0});
    struct pollfd silent[129];
    for (size_t i = 0; i < COUNT_OF(silent); i++)
        silent[i] = (struct pollfd){testing_connect(testing_default_port()), POLLIN, 0};
    cr_assert_eq(poll(silent, COUNT_OF(silent), 15000), 1);
    cr_assert_eq(testing_ask(PROCESS_INFO, NULL).result, EVENTPIPE_OK);
}

Test(server, shutdown_gives_up_on_a_stalled_client)
{
    testing_start((eventpipe_options){0});
    start_stalled_session(&(int){0});
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    cr_assert_str_eq(testing_last_log(), "session 1 ended early: Connection timed out");
}

Test(server, a_client_that_vanishes_ends_its_own_session_even_when_idle)
{
    testing_start((eventpipe_options){0});
    watch_sessions();
    testing_reply reply;
    testing_collect("Test", 1, &reply);
    close(testing_collect("Test", 1, &reply));
    sem_wait(&session_ended);
    cr_assert(eventpipe_enabled(&testing_tick));
    cr_assert_str_eq(testing_last_log(), "");
}

Test(server, any_failed_allocation_fails_one_request_and_leaks_nothing)
{
    testing_start(
        (eventpipe_options){.system = {.allocate = testing_allocate, .release = testing_release}});
    int live = testing_live_allocations;
    int refusals = 0;
    for (testing_reply reply = {.result = EVENTPIPE_FAIL}; reply.result != EVENTPIPE_OK;) {
        testing_allocations_until_failure = ++refusals;
        close(testing_collect("Test", 1, &reply));
        cr_assert(reply.result == EVENTPIPE_OK || reply.result == EVENTPIPE_FAIL);
        while (testing_live_allocations != live)
            sched_yield();
    }
    cr_assert_gt(refusals, 5);
}

static int accept_runtime(int listener, uint8_t advertisement[ADVERTISEMENT_SIZE])
{
    int runtime = accept(listener, NULL, NULL);
    testing_read(runtime, advertisement, ADVERTISEMENT_SIZE);
    cr_assert_arr_eq(advertisement, "ADVR_V1", 8);
    cr_assert_eq(testing_integer(advertisement + 24, 8), (uint64_t)getpid());
    return runtime;
}

static testing_reply ask_through(int listener, uint16_t command)
{
    uint8_t advertisement[ADVERTISEMENT_SIZE];
    int runtime = accept_runtime(listener, advertisement);
    testing_send(runtime, command, NULL);
    testing_reply reply = testing_receive(runtime);
    if (command == PROCESS_INFO)
        cr_assert_arr_eq(reply.payload + 8, advertisement + 8, 16);
    close(runtime);
    return reply;
}

Test(server, a_connect_port_waits_for_its_listener_and_reconnects)
{
    char ports[256];
    snprintf(ports, sizeof ports, ";%s,,junk,NoSuspend,suspend;", testing_path("port"));
    testing_start((eventpipe_options){.ports = ports});
    eventpipe_wait_for_resume();
    int listener = testing_listen(testing_path("port"));
    close(accept_runtime(listener, (uint8_t[ADVERTISEMENT_SIZE]){0}));
    cr_assert_eq(ask_through(listener, PROCESS_INFO).result, EVENTPIPE_OK);
    cr_assert_eq(ask_through(listener, PROCESS_INFO).result, EVENTPIPE_OK);
}

static void *wait_for_resume(void *resumed)
{
    eventpipe_wait_for_resume();
    atomic_store((atomic_bool *)resumed, true);
    return NULL;
}

Test(server, every_suspending_port_must_resume)
{
    int listener = testing_listen(testing_path("port"));
    testing_start((eventpipe_options){.ports = testing_path("port"), .suspend_default_port = true});
    atomic_bool resumed = false;
    pthread_t waiter;
    cr_assert_eq(pthread_create(&waiter, NULL, wait_for_resume, &resumed), 0);
    for (int i = 0; i < 20; i++)
        cr_assert_eq(testing_ask(RESUME_RUNTIME, NULL).result, EVENTPIPE_OK);
    cr_assert_not(resumed);
    cr_assert_eq(ask_through(listener, RESUME_RUNTIME).size, 4);
    pthread_join(waiter, NULL);
}

static int listen_on_loopback(struct sockaddr_in *address)
{
    *address = (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert_eq(bind(listener, (struct sockaddr *)address, sizeof *address), 0);
    cr_assert_eq(listen(listener, 8), 0);
    getsockname(listener, (struct sockaddr *)address, &(socklen_t){sizeof *address});
    return listener;
}

Test(server, a_connect_port_may_be_tcp)
{
    struct sockaddr_in address;
    int listener = listen_on_loopback(&address);
    char ports[64];
    snprintf(ports, sizeof ports, "127.0.0.1:%d", ntohs(address.sin_port));
    testing_start((eventpipe_options){.ports = ports, .tcp_ports = true});
    cr_assert_eq(ask_through(listener, PROCESS_INFO).result, EVENTPIPE_OK);
    cr_assert_eq(ask_through(listener, RESUME_RUNTIME).result, EVENTPIPE_OK);
    eventpipe_wait_for_resume();
}

// CollectTracing6 for the provider "Test", with 1 MB. Reads the reply and the trace's header.
static void collect_on(int client, bool blocking)
{
    EVENTPIPE_PAYLOAD(body, 128);
    eventpipe_put_u32(&body, 0);
    eventpipe_put_u32(&body, 1);
    eventpipe_put_u32(&body, 1);
    eventpipe_put_u64(&body, 0);
    eventpipe_put_u8(&body, false);
    eventpipe_put_u32(&body, 1);
    testing_put_provider(&body, "Test", UINT64_MAX, 5, "");
    eventpipe_put_integer(&body, 0, 1 + 4);
    eventpipe_put_u32(&body, blocking);
    testing_send(client, 0x0207, &body);
    testing_reply reply = testing_receive(client);
    cr_assert_eq(reply.result, EVENTPIPE_OK);
    testing_read(client, (char[TRACE_HEADER_SIZE]){0}, TRACE_HEADER_SIZE);
}

// With nothing unread, closing sends no reset.
Test(server, an_idle_session_over_tcp_ends_with_its_client)
{
    struct sockaddr_in address;
    int listener = listen_on_loopback(&address);
    char ports[64];
    snprintf(ports, sizeof ports, "127.0.0.1:%d", ntohs(address.sin_port));
    testing_start((eventpipe_options){.ports = ports, .tcp_ports = true});
    watch_sessions();
    int client = accept(listener, NULL, NULL);
    testing_read(client, (char[ADVERTISEMENT_SIZE]){0}, ADVERTISEMENT_SIZE);
    collect_on(client, false);
    close(client);
    sem_wait(&session_ended);
    cr_assert_not(eventpipe_enabled(&testing_tick));
}

static atomic_bool flood_is_over;

static void *flood(void *unused)
{
    testing_write_ticks(0, 1000000);
    flood_is_over = true;
    return unused;
}

Test(server, a_blocked_writer_goes_on_when_the_client_leaves)
{
    testing_start((eventpipe_options){0});
    int client = testing_connect(testing_default_port());
    collect_on(client, true);
    pthread_t writer;
    cr_assert_eq(pthread_create(&writer, NULL, flood, NULL), 0);
    usleep(300000);
    bool was_blocked = !flood_is_over;
    close(client);
    pthread_join(writer, NULL);
    cr_assert(was_blocked);
}

Test(server, a_listen_entry_stands_in_for_the_default_port)
{
    char ports[256];
    snprintf(ports, sizeof ports, "%s,listen", testing_path("port"));
    testing_start((eventpipe_options){.ports = ports, .no_default_port = true});
    int client = testing_connect(testing_path("port"));
    testing_send(client, RESUME_RUNTIME, NULL);
    cr_assert_eq(testing_receive(client).result, EVENTPIPE_OK);
    eventpipe_wait_for_resume();
}

Test(server, a_port_that_cannot_open_is_logged_and_does_not_suspend)
{
    testing_start((eventpipe_options){.ports = "127.0.0.1:99999", .tcp_ports = true});
    eventpipe_wait_for_resume();
    cr_assert_str_eq(testing_last_log(),
                     "cannot open the diagnostics port 127.0.0.1:99999: Invalid argument");
}

Test(server, a_startup_session_that_cannot_open_is_logged_safely)
{
    eventpipe_file_session file = {.path = "/dev/null/\033[2J"};
    testing_start((eventpipe_options){.startup_session = &file});
    cr_assert_str_eq(testing_last_log(), "cannot trace to '/dev/null/?[2J': Not a directory");
}

Test(server, a_startup_session_with_a_nameless_provider_is_logged)
{
    eventpipe_file_session file = {.path = "unused", .providers = ":1"};
    testing_start((eventpipe_options){.startup_session = &file});
    cr_assert_str_eq(testing_last_log(),
                     "cannot trace to 'unused': an entry in the list of providers has no name");
}
