// Preloaded into a runtime, this makes events wrong in each trace that the runtime writes to a
// file or a socket. tools/seed/target sets its variables.
#include "stream.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_DESCRIPTORS = 1024
};

static struct seeds seeds;
// A runtime writes each stream from one thread at a time. One that is not in use has no seeds.
static struct seeded_stream streams[MOST_DESCRIPTORS];
static ssize_t (*real_write)(int, const void *, size_t);
static ssize_t (*real_send)(int, const void *, size_t, int);
static int (*real_close)(int);

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

__attribute__((constructor)) static void start(void)
{
    *(void **)&real_write = dlsym(RTLD_NEXT, "write");
    *(void **)&real_send = dlsym(RTLD_NEXT, "send");
    *(void **)&real_close = dlsym(RTLD_NEXT, "close");
}

static void load_seeds(void)
{
    static struct text list; // a provider, an event, a field and a change for each
    text_append(&list, variable("SEEDS"));
    char *rest = list.bytes;
    while (rest && seeds.count < MOST_SEEDS) {
        const char *words[4];
        for (size_t i = 0; i < COUNT_OF(words); i++)
            words[i] = rest ? strsep(&rest, " ") : "";
        struct seed seed = {words[0], words[1], words[2],
                            text_index_in(words[3], seed_change_names)};
        if (seed.change < SEED_CHANGE_COUNT)
            seeds.items[seeds.count++] = seed;
    }
    struct error error;
    if (!catalogue_load(&seeds.catalogue, &error))
        dprintf(STDERR_FILENO, "seed: %s\n", error.message);
}

static void end_stream(int descriptor)
{
    if (descriptor < 0 || descriptor >= MOST_DESCRIPTORS || !streams[descriptor].seeds)
        return;
    seeded_stream_free(&streams[descriptor]);
    streams[descriptor] = (struct seeded_stream){0};
}

// NULL if the bytes are no part of a trace.
static struct seeded_stream *find_stream(int descriptor, const void *bytes, size_t size)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (descriptor < 0 || descriptor >= MOST_DESCRIPTORS)
        return NULL;
    struct seeded_stream *stream = &streams[descriptor];
    if (!stream->seeds && size >= strlen("Nettrace") &&
        memcmp(bytes, "Nettrace", strlen("Nettrace")) == 0) {
        pthread_once(&once, load_seeds);
        stream->seeds = &seeds;
    }
    return stream->seeds ? stream : NULL;
}

static void log_changes(struct seeded_stream *stream)
{
    for (size_t i = 0; i < seeds.count; i++) {
        const struct seed *seed = &seeds.items[i];
        if (!stream->of_seed[i].has_changed)
            continue;
        stream->of_seed[i].has_changed = false;
        int log = open(variable("SEED_LOG"), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
        dprintf(log, "%s/%s:%s:%s\n", seed->provider, seed->event, seed->field,
                seed_change_names[seed->change]);
        real_close(log);
    }
}

static ssize_t put_once(int descriptor, const void *bytes, size_t size, const int *send_flags)
{
    return send_flags ? real_send(descriptor, bytes, size, *send_flags)
                      : real_write(descriptor, bytes, size);
}

// The stream must see each byte once, so a short write is finished here and not by the caller.
static ssize_t put(int descriptor, const void *bytes, size_t size, const int *send_flags)
{
    struct seeded_stream *stream = find_stream(descriptor, bytes, size);
    if (!stream)
        return put_once(descriptor, bytes, size, send_flags);
    bool goes_on = seeded_stream_add(stream, bytes, size);
    log_changes(stream);
    for (size_t done = 0; done < stream->out.length;) {
        ssize_t count =
            put_once(descriptor, stream->out.bytes + done, stream->out.length - done, send_flags);
        if (count < 0 && errno != EINTR)
            return count;
        done += count > 0 ? (size_t)count : 0;
    }
    if (!goes_on)
        end_stream(descriptor);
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

int close(int descriptor)
{
    end_stream(descriptor);
    return real_close(descriptor);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
