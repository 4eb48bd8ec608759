// Preloaded into a runtime, this makes one field of one event wrong in each trace that the runtime
// writes to a file or a socket. tools/seed/target sets its variables. A runtime writes a block's
// events in one call, so they can be found and changed before any of them has left.
#include "catalogue/catalogue.h"
#include "fields.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_DESCRIPTORS = 4096
};

struct stream {
    struct nettrace_reader *reader;
    struct nettrace_payload room;
    struct text copy;          // of the call's bytes, in which the field is changed
    size_t given;              // how many of those the reader has
    const uint8_t *reader_end; // where they end in the reader's own buffer
    bool has_changed;
};

static struct {
    const char *provider, *event, *field, *log;
    enum seed_change change;
    struct catalogue catalogue;
} seed;

// A runtime writes each stream from one thread at a time.
static struct stream *streams[MOST_DESCRIPTORS];
static ssize_t (*real_write)(int, const void *, size_t);
static ssize_t (*real_send)(int, const void *, size_t, int);

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

__attribute__((constructor)) static void start(void)
{
    *(void **)&real_write = dlsym(RTLD_NEXT, "write");
    *(void **)&real_send = dlsym(RTLD_NEXT, "send");
    seed.provider = variable("SEED_PROVIDER");
    seed.event = variable("SEED_EVENT");
    seed.field = variable("SEED_FIELD");
    seed.log = variable("SEED_LOG");
    seed.change = text_index_in(variable("SEED_CHANGE"), seed_change_names);
}

static void load_catalogue(void)
{
    struct error error;
    if (!catalogue_load(&seed.catalogue, &error))
        dprintf(STDERR_FILENO, "seed: %s\n", error.message);
}

static ssize_t give_bytes(void *context, void *buffer, size_t size)
{
    struct stream *stream = context;
    size_t left = stream->copy.length - stream->given;
    size = size < left ? size : left;
    memcpy(buffer, stream->copy.bytes + stream->given, size);
    stream->given += size;
    stream->reader_end = (const uint8_t *)buffer + size;
    errno = EAGAIN;
    return size > 0 ? (ssize_t)size : -1;
}

static void close_stream(int descriptor)
{
    struct stream *stream = streams[descriptor];
    if (!stream)
        return;
    streams[descriptor] = NULL;
    nettrace_reader_free(stream->reader);
    nettrace_payload_free(&stream->room);
    text_free(&stream->copy);
    free(stream);
}

static void open_stream(int descriptor)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_catalogue);
    close_stream(descriptor);
    struct stream *stream = streams[descriptor] = calloc(1, sizeof *stream);
    if (!stream)
        return;
    stream->reader = nettrace_reader_create(
        (struct nettrace_source){.descriptor = -1, .read = give_bytes, .context = stream},
        (struct nettrace_options){catalogue_lookup(&seed.catalogue), .skip_stacks = true,
                                  .skip_payload_check = true});
    if (!stream->reader)
        close_stream(descriptor);
}

static void log_change(void)
{
    int log = open(seed.log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0)
        return;
    real_write(log, "changed\n", strlen("changed\n"));
    close(log);
}

static void change_field(void *context, const struct seed_field *field)
{
    struct stream *stream = context;
    size_t from_end = (size_t)(stream->reader_end - field->bytes);
    if (strcmp(field->path, seed.field) != 0 || !seed_can_change(field, seed.change) ||
        from_end > stream->given)
        return;
    seed_change(field, seed.change, (uint8_t *)stream->copy.bytes + stream->given - from_end);
    if (!stream->has_changed)
        log_change();
    stream->has_changed = true;
}

static bool is_seeded(const struct nettrace_type *type)
{
    return seed.change < SEED_CHANGE_COUNT && strcmp(type->name, seed.event) == 0 &&
           (!*seed.provider || strcmp(type->provider, seed.provider) == 0);
}

// The bytes to write in place of those given, or NULL if they are no part of a trace.
static const char *changed_bytes(int descriptor, const void *bytes, size_t size)
{
    if (descriptor < 0 || descriptor >= MOST_DESCRIPTORS || size == 0)
        return NULL;
    if (size >= strlen("Nettrace") && memcmp(bytes, "Nettrace", strlen("Nettrace")) == 0)
        open_stream(descriptor);
    struct stream *stream = streams[descriptor];
    if (!stream)
        return NULL;
    stream->given = 0;
    text_truncate(&stream->copy, 0);
    text_append_bytes(&stream->copy, bytes, size);
    const struct nettrace_event *event;
    enum nettrace_status status;
    while ((status = nettrace_reader_next(stream->reader, &event)) == NETTRACE_EVENT) {
        if (is_seeded(event->type))
            seed_visit_fields(event, &stream->room, change_field, stream);
    }
    if (status == NETTRACE_WAITING && !stream->copy.failed)
        return stream->copy.bytes;
    // The trace is over, and the descriptor has another use now.
    close_stream(descriptor);
    return NULL;
}

// The reader must see each byte once, so a short write is finished here and not by the caller.
static ssize_t put(int descriptor, const void *bytes, size_t size, const int *send_flags)
{
    const char *changed = changed_bytes(descriptor, bytes, size);
    const char *from = changed ? changed : bytes;
    size_t done = 0;
    do {
        ssize_t count = send_flags ? real_send(descriptor, from + done, size - done, *send_flags)
                                   : real_write(descriptor, from + done, size - done);
        if (!changed || (count < 0 && errno != EINTR))
            return count;
        done += count > 0 ? (size_t)count : 0;
    } while (done < size);
    return (ssize_t)size;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
ssize_t write(int descriptor, const void *bytes, size_t size)
{
    return put(descriptor, bytes, size, NULL);
}

ssize_t send(int descriptor, const void *bytes, size_t size, int flags)
{
    return put(descriptor, bytes, size, &flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
