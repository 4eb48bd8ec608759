#include "testing.h"

#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 20
};

size_t (*testing_walk_stack)(uintptr_t *frames, size_t capacity);
void (*testing_sample_threads)(void);
void (*testing_rundown)(eventpipe_rundown *rundown, uint64_t keywords);
atomic_int testing_allocations_until_failure;
atomic_int testing_live_allocations;

static const eventpipe_field tick_field = {.name = "index", .type = EVENTPIPE_TYPE_UINT32};
eventpipe_event testing_tick = {
    .id = 1, .level = 4, .name = "Tick", .fields = &tick_field, .field_count = 1};

static char folder[] = "/tmp/eventpipe-test-XXXXXX";
static bool folder_made;
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static char last_log[512];

static void require(bool condition, const char *what)
{
    if (!condition) {
        perror(what);
        abort();
    }
}

size_t eventpipe_host_walk_stack(uintptr_t *frames, size_t capacity)
{
    return testing_walk_stack ? testing_walk_stack(frames, capacity) : 0;
}

void eventpipe_host_sample_threads(void)
{
    if (testing_sample_threads)
        testing_sample_threads();
}

void eventpipe_host_rundown(eventpipe_rundown *rundown, uint64_t keywords)
{
    if (testing_rundown)
        testing_rundown(rundown, keywords);
}

void testing_write_ticks(uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!eventpipe_enabled(&testing_tick))
            continue;
        EVENTPIPE_PAYLOAD(payload, 4);
        eventpipe_put_u32(&payload, first + i);
        eventpipe_write(&testing_tick, &payload);
    }
}

void *testing_allocate(size_t size)
{
    if (testing_allocations_until_failure > 0 && --testing_allocations_until_failure == 0)
        return NULL;
    testing_live_allocations++;
    return malloc(size);
}

void testing_release(void *memory)
{
    testing_live_allocations--;
    free(memory);
}

void testing_log(const char *line)
{
    pthread_mutex_lock(&log_lock);
    snprintf(last_log, sizeof last_log, "%s", line);
    pthread_mutex_unlock(&log_lock);
}

const char *testing_last_log(void)
{
    static char copy[sizeof last_log];
    pthread_mutex_lock(&log_lock);
    memcpy(copy, last_log, sizeof copy);
    pthread_mutex_unlock(&log_lock);
    return copy;
}

static void make_folder(void)
{
    if (!folder_made)
        require(mkdtemp(folder) && setenv("TMPDIR", folder, 1) == 0, "mkdtemp");
    folder_made = true;
}

const char *testing_path(const char *name)
{
    static char path[PATH_MAX];
    make_folder();
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

void testing_start(eventpipe_options options)
{
    if (!options.no_server)
        make_folder();
    options.system.log = testing_log;
    require(eventpipe_initialize(&options) == 0, "eventpipe_initialize");
    require(eventpipe_provider_register("Test", &testing_tick, 1, NULL, NULL), "register");
    eventpipe_runtime_started();
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void testing_finish(void)
{
    eventpipe_shutdown(EVENTPIPE_EXIT_NORMAL);
    if (folder_made)
        nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *testing_default_port(void)
{
    static char path[PATH_MAX];
    if (!*path) {
        glob_t found;
        require(glob(testing_path("dotnet-diagnostic-*-socket"), 0, NULL, &found) == 0, "glob");
        snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
        globfree(&found);
    }
    return path;
}

static int open_socket(const char *path, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    require(strlen(path) < sizeof address->sun_path, path);
    memcpy(address->sun_path, path, strlen(path) + 1);
    int descriptor = socket(AF_UNIX, SOCK_STREAM, 0);
    require(descriptor >= 0, "socket");
    return descriptor;
}

int testing_connect(const char *path)
{
    struct sockaddr_un address;
    int descriptor = open_socket(path, &address);
    require(connect(descriptor, (struct sockaddr *)&address, sizeof address) == 0, "connect");
    return descriptor;
}

int testing_listen(const char *path)
{
    struct sockaddr_un address;
    int descriptor = open_socket(path, &address);
    require(bind(descriptor, (struct sockaddr *)&address, sizeof address) == 0, "bind");
    require(listen(descriptor, 8) == 0, "listen");
    return descriptor;
}

void testing_read(int descriptor, void *bytes, size_t size)
{
    require(!size || recv(descriptor, bytes, size, MSG_WAITALL) == (ssize_t)size, "recv");
}

uint64_t testing_integer(const uint8_t *bytes, size_t width)
{
    uint64_t value = 0;
    while (width--)
        value = value << 8 | bytes[width];
    return value;
}

void testing_put_counted(eventpipe_payload *out, const char *text)
{
    eventpipe_payload measured = {0};
    if (text)
        eventpipe_put_string(&measured, text);
    eventpipe_put_u32(out, (uint32_t)measured.size / 2);
    if (text)
        eventpipe_put_string(out, text);
}

void testing_put_provider(eventpipe_payload *out, const char *name, uint64_t keywords,
                          uint32_t level, const char *arguments)
{
    eventpipe_put_u64(out, keywords);
    eventpipe_put_u32(out, level);
    testing_put_counted(out, name);
    testing_put_counted(out, arguments);
}

void testing_put_message(eventpipe_payload *out, uint16_t command, const eventpipe_payload *body)
{
    eventpipe_put_bytes(out, "DOTNET_IPC_V1", 14);
    eventpipe_put_u16(out, (uint16_t)(HEADER_SIZE + (body ? body->size : 0)));
    eventpipe_put_u8(out, (uint8_t)(command >> 8));
    eventpipe_put_u8(out, (uint8_t)command);
    eventpipe_put_u16(out, 0);
    if (body)
        eventpipe_put_bytes(out, body->bytes, body->size);
}

void testing_send(int descriptor, uint16_t command, const eventpipe_payload *body)
{
    EVENTPIPE_PAYLOAD(message, 1024);
    testing_put_message(&message, command, body);
    require(message.size <= message.capacity, "a request is too long");
    // The library may have refused the connection already; its reply will say so.
    (void)send(descriptor, message.bytes, message.size, MSG_NOSIGNAL);
}

testing_reply testing_receive(int descriptor)
{
    uint8_t header[HEADER_SIZE];
    testing_read(descriptor, header, sizeof header);
    testing_reply reply = {.size = (size_t)testing_integer(header + 14, 2) - HEADER_SIZE};
    require(memcmp(header, "DOTNET_IPC_V1", 14) == 0 && header[16] == 0xFF, "not a reply");
    require(reply.size <= sizeof reply.payload, "a reply is too long");
    testing_read(descriptor, reply.payload, reply.size);
    if (header[17] == 0xFF)
        reply.result = (uint32_t)testing_integer(reply.payload, 4);
    return reply;
}

testing_reply testing_ask(uint16_t command, const eventpipe_payload *body)
{
    int descriptor = testing_connect(testing_default_port());
    testing_send(descriptor, command, body);
    testing_reply reply = testing_receive(descriptor);
    close(descriptor);
    return reply;
}

int testing_collect(const char *provider, uint32_t buffer_mb, testing_reply *reply)
{
    EVENTPIPE_PAYLOAD(body, 256);
    eventpipe_put_u32(&body, buffer_mb);
    eventpipe_put_u32(&body, 1);
    eventpipe_put_u8(&body, true);
    eventpipe_put_u8(&body, false);
    eventpipe_put_u32(&body, 1);
    testing_put_provider(&body, provider, UINT64_MAX, 5, "key=value");
    int descriptor = testing_connect(testing_default_port());
    testing_send(descriptor, 0x0204, &body);
    *reply = testing_receive(descriptor);
    return descriptor;
}
