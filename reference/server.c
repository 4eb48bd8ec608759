#include "server.h"

#include "command.h"
#include "endpoint.h"
#include "process.h"
#include "system.h"
#include "user_events.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define SUSPENSION_NOTICE_DELAY (5 * EP_SECOND)

enum {
    FIRST_RETRY_MS = 10,
    LONGEST_RETRY_MS = 500,
    FOR_EVER = -1,
    NO_DESCRIPTOR = -1,
};

// Never freed, since connections may outlive the server.
typedef struct diagnostics_port {
    char *address;
    bool listens;
    bool allow_tcp;
    bool suspends; // under the lock; cleared by ResumeRuntime
    ep_endpoint endpoint;
    int listener;
    struct diagnostics_port *next;
} diagnostics_port;

typedef struct {
    diagnostics_port *port;
    int descriptor;
} connection;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t resumed;
static diagnostics_port *ports;
static bool stopped;
// A pipe that becomes readable, and stays so, when the server stops.
static int stop_signal[2] = {NO_DESCRIPTOR, NO_DESCRIPTOR};

// Waits for input or for the timeout. Returns false if the server has stopped.
static bool wait_for_input(int descriptor, int timeout_ms)
{
    struct pollfd watched[] = {{.fd = stop_signal[0], .events = POLLIN},
                               {.fd = descriptor, .events = POLLIN}};
    while (poll(watched, 2, timeout_ms) < 0 && errno == EINTR)
        continue;
    return !watched[0].revents;
}

static void *serve_connection(void *argument)
{
    connection client = *(connection *)argument;
    ep_release(argument);
    if (ep_command_serve(client.descriptor)) {
        pthread_mutex_lock(&lock);
        client.port->suspends = false;
        pthread_cond_broadcast(&resumed);
        pthread_mutex_unlock(&lock);
    }
    return NULL;
}

static void serve_on_new_thread(diagnostics_port *port, int descriptor)
{
    connection *client = ep_allocate(1, sizeof *client);
    if (client)
        *client = (connection){port, descriptor};
    if (!client || ep_spawn(serve_connection, client) != 0) {
        ep_release(client);
        ep_command_refuse(descriptor);
    }
}

static void *run_listening_port(void *argument)
{
    diagnostics_port *port = argument;
    while (wait_for_input(port->listener, FOR_EVER)) {
        int descriptor;
        int error = ep_endpoint_accept(port->listener, &descriptor);
        if (!error)
            serve_on_new_thread(port, descriptor);
        else if (error != EAGAIN) // out of descriptors, most likely: the client stays queued
            wait_for_input(NO_DESCRIPTOR, FIRST_RETRY_MS);
    }
    close(port->listener);
    return NULL;
}

static int advertise(int descriptor)
{
    EVENTPIPE_PAYLOAD(message, 34);
    eventpipe_put_bytes(&message, "ADVR_V1", 8);
    eventpipe_put_bytes(&message, &ep_process.cookie, sizeof ep_process.cookie);
    eventpipe_put_u64(&message, (uint64_t)getpid());
    eventpipe_put_u16(&message, 0);
    return ep_write_all(EVENTPIPE_CHANNEL_IPC, descriptor, message.bytes, message.size);
}

// Connects and waits for a request. Returns whether the tool was there.
static bool connect_and_advertise(diagnostics_port *port, bool *request_came)
{
    int descriptor;
    *request_came = false;
    // A name may come to resolve later, as a device's network comes up.
    if (!port->endpoint.size &&
        ep_endpoint_resolve(&port->endpoint, port->address, port->allow_tcp) != 0)
        return false;
    if (ep_endpoint_connect(&port->endpoint, &descriptor) != 0)
        return false;
    *request_came = advertise(descriptor) == 0 && wait_for_input(descriptor, FOR_EVER) &&
                    recv(descriptor, &(char){0}, 1, MSG_PEEK) == 1;
    if (*request_came)
        serve_on_new_thread(port, descriptor);
    else
        close(descriptor);
    return true;
}

static void *run_connecting_port(void *argument)
{
    int delay_ms = 0;
    do {
        bool request_came;
        if (connect_and_advertise(argument, &request_came) || !delay_ms)
            delay_ms = request_came ? 0 : FIRST_RETRY_MS;
        else if ((delay_ms += delay_ms / 4) > LONGEST_RETRY_MS)
            delay_ms = LONGEST_RETRY_MS;
    } while (wait_for_input(NO_DESCRIPTOR, delay_ms));
    return NULL;
}

static int start_port(diagnostics_port *port)
{
    int error = ep_endpoint_resolve(&port->endpoint, port->address, port->allow_tcp);
    if (!port->listens)
        return error && error != EHOSTUNREACH ? error : ep_spawn(run_connecting_port, port);
    if (!error)
        error = ep_endpoint_listen(&port->endpoint, &port->listener);
    if (error)
        return error;
    error = ep_spawn(run_listening_port, port);
    if (error) {
        close(port->listener);
        ep_endpoint_remove(&port->endpoint);
    }
    return error;
}

static void add_port(const char *address, diagnostics_port settings)
{
    diagnostics_port *port = ep_allocate(1, sizeof *port);
    settings.address = ep_copy_text(address, strlen(address));
    settings.next = ports;
    int error = port && settings.address ? 0 : ENOMEM;
    if (!error) {
        *port = settings;
        error = start_port(port);
    }
    if (!error) {
        ports = port;
        return;
    }
    ep_log("cannot open the diagnostics port %s: %s", address, strerror(error));
    ep_release(settings.address);
    ep_release(port);
}

static void add_default_port(bool suspends)
{
    const char *folder = getenv("TMPDIR");
    if (!folder || !*folder)
        folder = "/tmp";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%sdotnet-diagnostic-%ld-%" PRIu64 "-socket", folder,
             folder[strlen(folder) - 1] == '/' ? "" : "/", (long)getpid(), ep_process_start_time());
    add_port(path, (diagnostics_port){.listens = true, .suspends = suspends});
}

// The leftmost tag of a kind wins, and unknown tags are ignored.
static void apply_tag(const char *tag, const char *yes, const char *no, int *choice)
{
    if (*choice < 0 && strcasecmp(tag, yes) == 0)
        *choice = true;
    else if (*choice < 0 && strcasecmp(tag, no) == 0)
        *choice = false;
}

static void add_configured_port(char *entry, const eventpipe_options *options)
{
    char *rest;
    const char *address = strtok_r(entry, ",", &rest);
    if (!address)
        return;
    int listens = -1;
    int suspends = -1;
    for (const char *tag; (tag = strtok_r(NULL, ",", &rest));) {
        apply_tag(tag, "listen", "connect", &listens);
        apply_tag(tag, "suspend", "nosuspend", &suspends);
    }
    if (listens == true && !options->no_default_port)
        return;
    add_port(address, (diagnostics_port){.listens = listens == true,
                                         .suspends = suspends != false,
                                         .allow_tcp = options->tcp_ports});
}

void ep_server_start(const eventpipe_options *options)
{
    const char *setting = options->ports ? options->ports : "";
    char *entries = ep_copy_text(setting, strlen(setting));
    if (!entries || pipe2(stop_signal, O_CLOEXEC) != 0) {
        ep_log("cannot start the diagnostics server: %s", strerror(entries ? errno : ENOMEM));
        ep_release(entries);
        return;
    }
    ep_condition_initialize(&resumed);
    ep_commands_initialize(options);

    pthread_mutex_lock(&lock);
    if (!options->no_default_port)
        add_default_port(options->suspend_default_port);
    if (ports && options->user_events)
        ep_user_events_announce();
    for (char *rest = entries; rest;)
        add_configured_port(strsep(&rest, ";"), options);
    pthread_mutex_unlock(&lock);
    ep_release(entries);
}

static const diagnostics_port *suspending_port(void)
{
    const diagnostics_port *port = stopped ? NULL : ports;
    while (port && !port->suspends)
        port = port->next;
    return port;
}

void eventpipe_wait_for_resume(void)
{
    uint64_t notice_due = ep_read_clock(CLOCK_MONOTONIC) + SUSPENSION_NOTICE_DELAY;
    pthread_mutex_lock(&lock);
    while (suspending_port() && ep_condition_wait_until(&resumed, &lock, notice_due))
        continue;
    const diagnostics_port *port = suspending_port();
    if (port)
        ep_log("startup is paused until a tool sends ResumeRuntime on %s", port->address);
    while (suspending_port())
        pthread_cond_wait(&resumed, &lock);
    pthread_mutex_unlock(&lock);
}

void ep_server_stop(void)
{
    pthread_mutex_lock(&lock);
    stopped = true;
    for (const diagnostics_port *port = ports; port; port = port->next) {
        if (port->listens)
            ep_endpoint_remove(&port->endpoint);
    }
    if (ports) {
        if (write(stop_signal[1], "", 1) != 1)
            ep_log("cannot stop the diagnostics server: %s", strerror(errno));
        pthread_cond_broadcast(&resumed);
    }
    pthread_mutex_unlock(&lock);
}
