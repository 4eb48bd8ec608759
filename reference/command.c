#include "command.h"

#include "patch.h"
#include "process.h"
#include "request.h"
#include "session.h"
#include "system.h"
#include "user_events.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    REPLY_SET = 0xFF,
    REPLY_OK = 0x00,
    REPLY_ERROR = 0xFF,
    PROCESS_INFO_3_LAYOUT = 1,
};

static uint32_t (*runtime_command)(uint8_t set, uint8_t id, const uint8_t *payload, size_t size);
static uint32_t (*runtime_request)(eventpipe_request *request);
static bool has_user_events;
// Keeps two clients from reading and changing the environment at once.
static pthread_mutex_t environment_lock = PTHREAD_MUTEX_INITIALIZER;

void ep_commands_initialize(const eventpipe_options *options)
{
    runtime_command = options->runtime_command;
    runtime_request = options->runtime_request;
    has_user_events = options->user_events;
}

static void put_reply_header(eventpipe_payload *out, uint8_t id, size_t payload_size)
{
    eventpipe_put_bytes(out, EP_IPC_MAGIC, sizeof EP_IPC_MAGIC);
    eventpipe_put_u16(out, (uint16_t)(EP_IPC_HEADER_SIZE + payload_size));
    eventpipe_put_u8(out, REPLY_SET);
    eventpipe_put_u8(out, id);
    eventpipe_put_u16(out, 0);
}

// A failure means that the client has gone, and there is nobody left to tell.
static void send_to_client(int descriptor, const eventpipe_payload *message)
{
    (void)ep_write_all(EVENTPIPE_CHANNEL_IPC, descriptor, message->bytes, message->size);
}

static void reply_with_integer(int descriptor, uint8_t id, uint64_t value, size_t width)
{
    EVENTPIPE_PAYLOAD(reply, EP_IPC_HEADER_SIZE + sizeof value);
    put_reply_header(&reply, id, width);
    eventpipe_put_integer(&reply, value, width);
    send_to_client(descriptor, &reply);
}

static void reply_with_result(int descriptor, uint32_t result)
{
    reply_with_integer(descriptor, result == EVENTPIPE_OK ? REPLY_OK : REPLY_ERROR, result, 4);
}

static void put_counted_string(eventpipe_payload *out, const char *text)
{
    size_t count_at = ep_reserve_u32(out);
    eventpipe_put_string(out, text);
    ep_patch_u32(out, count_at, (out->size - count_at - 4) / 2);
}

static void put_process_info(eventpipe_payload *out, const void *source)
{
    static const ep_process_text last_text[] = {EP_ARCHITECTURE, EP_PRODUCT_VERSION,
                                                EP_RUNTIME_IDENTIFIER};
    const ep_request *request = source;
    // On the second pass the capacity is the size that the first one measured.
    put_reply_header(out, REPLY_OK, out->capacity - EP_IPC_HEADER_SIZE);
    if (request->version == 3)
        eventpipe_put_u32(out, PROCESS_INFO_3_LAYOUT);
    eventpipe_put_u64(out, (uint64_t)getpid());
    eventpipe_put_bytes(out, &ep_process.cookie, sizeof ep_process.cookie);
    for (unsigned i = 0; i <= last_text[request->version - 1]; i++)
        put_counted_string(out, ep_process.texts[i]);
}

static void send_process_info(int descriptor, const ep_request *request)
{
    eventpipe_payload reply;
    if (ep_build(&reply, put_process_info, request) == 0 && reply.size <= UINT16_MAX)
        send_to_client(descriptor, &reply);
    else
        reply_with_result(descriptor, EVENTPIPE_FAIL);
    ep_release(reply.bytes);
}

static void put_environment(eventpipe_payload *out, const void *unused)
{
    (void)unused;
    size_t count_at = ep_reserve_u32(out);
    size_t count = 0;
    for (; environ && environ[count]; count++)
        put_counted_string(out, environ[count]);
    ep_patch_u32(out, count_at, count);
}

// The environment can outgrow a message, so the reply gives only its u32 size and a reserved u16.
static void send_environment(int descriptor)
{
    eventpipe_payload continuation;
    pthread_mutex_lock(&environment_lock);
    int error = ep_build(&continuation, put_environment, NULL);
    pthread_mutex_unlock(&environment_lock);
    if (error) {
        reply_with_result(descriptor, EVENTPIPE_FAIL);
        return;
    }
    reply_with_integer(descriptor, REPLY_OK, continuation.size, 4 + 2);
    send_to_client(descriptor, &continuation);
    ep_release(continuation.bytes);
}

static uint32_t set_variable(const ep_request *request)
{
    if (!request->name)
        return EVENTPIPE_INVALID_ARGUMENT;
    pthread_mutex_lock(&environment_lock);
    int failed =
        request->value ? setenv(request->name, request->value, 1) : unsetenv(request->name);
    int error = failed ? errno : 0;
    pthread_mutex_unlock(&environment_lock);
    return !error ? EVENTPIPE_OK : error == EINVAL ? EVENTPIPE_INVALID_ARGUMENT : EVENTPIPE_FAIL;
}

// The events are on before the reply goes out, so the client can rely on what happens next.
static void collect(int *descriptor, ep_config *config, int user_events_data)
{
    ep_session *session;
    if (ep_session_open(&session, config, *descriptor, user_events_data) != 0) {
        reply_with_result(*descriptor, EVENTPIPE_FAIL);
        return;
    }
    reply_with_integer(*descriptor, REPLY_OK, ep_session_id(session), 8);
    *descriptor = -1;
    (void)ep_session_run(session);
}

// The third version of the dump command has a message after its error code.
static void forward_to_runtime(int descriptor, ep_request *request)
{
    eventpipe_request *forwarded = &request->for_runtime;
    uint32_t result = runtime_request(forwarded);
    if (result == EVENTPIPE_OK || request->version < 3) {
        reply_with_result(descriptor, result);
        return;
    }
    forwarded->failure[sizeof forwarded->failure - 1] = '\0';
    EVENTPIPE_PAYLOAD(body, 4 + 4 + 2 * sizeof forwarded->failure);
    eventpipe_put_u32(&body, result);
    put_counted_string(&body, forwarded->failure);
    EVENTPIPE_PAYLOAD(reply, EP_IPC_HEADER_SIZE + sizeof body_storage);
    put_reply_header(&reply, REPLY_ERROR, body.size);
    eventpipe_put_bytes(&reply, body.bytes, body.size);
    send_to_client(descriptor, &reply);
}

// Sets the descriptor to -1 if a session has taken it.
static void execute(int *descriptor, ep_request *request, const uint8_t *payload, size_t size)
{
    switch (request->kind) {
    case EP_REQUEST_COLLECT:
        collect(descriptor, &request->config, request->user_events_data);
        break;
    case EP_REQUEST_STOP:
        // An unknown id succeeds too: that session is not running, which is what was asked.
        (void)eventpipe_session_stop(request->session_id);
        reply_with_integer(*descriptor, REPLY_OK, request->session_id, 8);
        break;
    case EP_REQUEST_PROCESS_INFO:
        send_process_info(*descriptor, request);
        break;
    case EP_REQUEST_RESUME:
        reply_with_result(*descriptor, EVENTPIPE_OK);
        break;
    case EP_REQUEST_ENVIRONMENT:
        send_environment(*descriptor);
        break;
    case EP_REQUEST_SET_VARIABLE:
        reply_with_result(*descriptor, set_variable(request));
        break;
    case EP_REQUEST_FOR_RUNTIME:
        if (runtime_request && request->for_runtime_result == EVENTPIPE_OK)
            forward_to_runtime(*descriptor, request);
        else if (runtime_request)
            reply_with_result(*descriptor, request->for_runtime_result);
        else if (runtime_command)
            reply_with_result(*descriptor,
                              runtime_command(request->set, request->id, payload, size));
        else
            reply_with_result(*descriptor, EVENTPIPE_NOT_SUPPORTED);
        break;
    }
}

// The size has 16 bits, so trusting it costs at most 64 KB.
static uint32_t read_message(int descriptor, uint8_t **message, size_t *size)
{
    uint8_t header[EP_IPC_HEADER_SIZE];
    if (ep_read_all(descriptor, header, sizeof header) != 0)
        return EVENTPIPE_BAD_ENCODING;
    *size = ep_request_size(header);
    if (*size < sizeof header)
        return EVENTPIPE_BAD_ENCODING;
    *message = ep_allocate(*size, 1);
    if (!*message)
        return EVENTPIPE_FAIL;
    memcpy(*message, header, sizeof header);
    if (ep_read_all(descriptor, *message + sizeof header, *size - sizeof header) != 0)
        return EVENTPIPE_BAD_ENCODING;
    return EVENTPIPE_OK;
}

// Connections whose request is still incomplete, oldest first. Each uses one of the program's
// threads and descriptors, so past the limit the oldest is shut down.
static pthread_mutex_t waiting_lock = PTHREAD_MUTEX_INITIALIZER;
static int waiting[128];
static size_t waiting_count;

static void drop_waiting(size_t place)
{
    memmove(&waiting[place], &waiting[place + 1], (--waiting_count - place) * sizeof *waiting);
}

// A request for a user_events session is complete once its descriptor has arrived.
static uint32_t read_request(int descriptor, ep_request *request, uint8_t **message, size_t *size)
{
    uint32_t result = read_message(descriptor, message, size);
    if (result == EVENTPIPE_OK)
        result = ep_request_parse(request, *message, *size);
    if (request->config.user_events && !has_user_events)
        return EVENTPIPE_NOT_SUPPORTED;
    if (result != EVENTPIPE_OK || !request->config.user_events)
        return result;
    return ep_user_events_receive(descriptor, &request->user_events_data) ? EVENTPIPE_BAD_ENCODING
                                                                          : EVENTPIPE_OK;
}

static uint32_t await_request(int descriptor, ep_request *request, uint8_t **message, size_t *size)
{
    pthread_mutex_lock(&waiting_lock);
    if (waiting_count == sizeof waiting / sizeof *waiting) {
        shutdown(waiting[0], SHUT_RD);
        drop_waiting(0);
    }
    waiting[waiting_count++] = descriptor;
    pthread_mutex_unlock(&waiting_lock);

    uint32_t result = read_request(descriptor, request, message, size);

    pthread_mutex_lock(&waiting_lock);
    size_t place = 0;
    while (place < waiting_count && waiting[place] != descriptor)
        place++;
    if (place < waiting_count)
        drop_waiting(place);
    pthread_mutex_unlock(&waiting_lock);
    return result;
}

bool ep_command_serve(int descriptor)
{
    uint8_t *message = NULL;
    size_t size = 0;
    ep_request request = {0};
    uint32_t result = await_request(descriptor, &request, &message, &size);
    if (result == EVENTPIPE_OK)
        execute(&descriptor, &request, message + EP_IPC_HEADER_SIZE, size - EP_IPC_HEADER_SIZE);
    else
        reply_with_result(descriptor, result);

    bool resume = result == EVENTPIPE_OK && request.kind == EP_REQUEST_RESUME;
    ep_request_clear(&request);
    ep_release(message);
    if (descriptor >= 0)
        close(descriptor);
    return resume;
}

void ep_command_refuse(int descriptor)
{
    reply_with_result(descriptor, EVENTPIPE_FAIL);
    close(descriptor);
}
