// Faults in connect ports and in pausing at startup.
#include "host/faults/wire.h"

#include <ctype.h>
#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

enum {
    ADVERTISED_COOKIE = 8,
    ADVERTISED_PROCESS_ID = 24,
};

static char edited_ports[4096];
static atomic_bool given_up;

static int connect_unless_given_up(int descriptor, const struct sockaddr *address, socklen_t size)
{
    if (!given_up)
        return connect(descriptor, address, size);
    errno = ECONNREFUSED;
    return -1;
}

static int connect_once(int descriptor, const struct sockaddr *address, socklen_t size)
{
    int result = connect_unless_given_up(descriptor, address, size);
    if (result == 0)
        given_up = true;
    return result;
}

static int connect_until_refused(int descriptor, const struct sockaddr *address, socklen_t size)
{
    int result = connect_unless_given_up(descriptor, address, size);
    if (result != 0)
        given_up = true;
    return result;
}

static void never_reconnect(eventpipe_options *options)
{
    options->system.connect = connect_once;
}

static void never_retry(eventpipe_options *options)
{
    options->system.connect = connect_until_refused;
}

static void clear_cookie(eventpipe_payload *advertisement)
{
    memset(advertisement->bytes + ADVERTISED_COOKIE, 0, sizeof(eventpipe_guid));
}

static void advertise_thread_id(eventpipe_payload *advertisement)
{
    fault_set_field(advertisement, ADVERTISED_PROCESS_ID, 8, eventpipe_thread_id());
}

// Puts `nosuspend` first among the tags of each entry after the first `unchanged`.
static void stop_suspending(eventpipe_options *options, unsigned unchanged)
{
    eventpipe_payload out = {(uint8_t *)edited_ports, sizeof edited_ports - 1, 0};
    for (const char *entry = options->ports; entry && *entry;) {
        size_t address = strcspn(entry, ",;");
        size_t length = strcspn(entry, ";");
        length += entry[length] == ';';
        eventpipe_put_bytes(&out, entry, address);
        if (unchanged)
            unchanged--;
        else if (address)
            eventpipe_put_bytes(&out, ",nosuspend", strlen(",nosuspend"));
        eventpipe_put_bytes(&out, entry + address, length - address);
        entry += length;
    }
    options->ports = edited_ports;
}

static void never_suspend(eventpipe_options *options)
{
    stop_suspending(options, 0);
}

static void suspend_for_first_port(eventpipe_options *options)
{
    stop_suspending(options, 1);
}

static void ignore_default_suspend(eventpipe_options *options)
{
    options->suspend_default_port = false;
}

static void close_default_port(eventpipe_options *options)
{
    options->no_default_port = options->ports && *options->ports;
}

// A tag that starts with a capital becomes one that nobody knows.
static void match_tags_by_case(eventpipe_options *options)
{
    snprintf(edited_ports, sizeof edited_ports, "%s", options->ports ? options->ports : "");
    for (char *comma = edited_ports; (comma = strchr(comma, ',')); comma++) {
        if (isupper((unsigned char)comma[1]))
            comma[1] = '_';
    }
    options->ports = edited_ports;
}

// A buffer size of 0 makes the library refuse the session.
static void refuse_tracing_before_resume(eventpipe_payload *request)
{
    static atomic_bool resumed;
    size_t at = wire_buffer_size_at(request);
    if (wire_command(request) == WIRE_RESUME_RUNTIME)
        resumed = true;
    else if (at && !resumed)
        fault_set_field(request, at, 4, 0);
}

static void no_tracing_while_paused(eventpipe_options *options)
{
    if (options->ports && !strcasestr(options->ports, "nosuspend"))
        wire_install(options, (wire_edits){.request = refuse_tracing_before_resume});
}

WIRE_FAULT(no_cookie, .advertisement = clear_cookie)
WIRE_FAULT(thread_id_advertised, .advertisement = advertise_thread_id)

const fault port_faults[] = {
    {"no-reconnect", "a connect port serves one connection", .edit_options = never_reconnect},
    {"no-connect-retry", "a connect port gives up once nobody listens",
     .edit_options = never_retry},
    {"advertises-no-cookie", "a connect port advertises a cookie of zeros",
     .edit_options = no_cookie},
    {"advertises-thread-id", "a connect port advertises its thread's id as the process id",
     .edit_options = thread_id_advertised},
    {"suspend-ignored", "connect ports never pause the start", .edit_options = never_suspend},
    {"first-resume-suffices", "only the first connect port pauses the start",
     .edit_options = suspend_for_first_port},
    {"default-suspend-ignored", "DefaultDiagnosticPortSuspend is not read",
     .edit_options = ignore_default_suspend},
    {"ports-replace-default", "a connect port takes the place of the default one",
     .edit_options = close_default_port},
    {"port-tags-by-case", "a port's tags must be in lower case",
     .edit_options = match_tags_by_case},
    {"no-tracing-while-paused", "CollectTracing is refused until the runtime has resumed",
     .edit_options = no_tracing_while_paused},
    {0},
};
