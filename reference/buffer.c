#include "buffer.h"

#include <sys/mman.h>
#include <unistd.h>

enum {
    MAX_BUDGET_MB = 4095,
    // Reusing a buffer saves the writer its page faults.
    MAX_SPARES = 160,
    // Draining early keeps a busy thread on buffers that are mapped and in cache already.
    BUFFERS_BEFORE_WAKING = 5,
};

_Static_assert(sizeof(ep_record) + sizeof(ep_record_context) +
                       EVENTPIPE_MAX_FRAMES * sizeof(uintptr_t) + EVENTPIPE_MAX_PAYLOAD <=
                   EP_BUFFER_CAPACITY,
               "the largest record must fit an empty buffer");

ep_pool ep_pools[EVENTPIPE_MAX_SESSIONS];

void ep_pool_open(ep_pool *pool, uint32_t megabytes, bool blocking)
{
    uint64_t bytes = (uint64_t)(megabytes < MAX_BUDGET_MB ? megabytes : MAX_BUDGET_MB) << 20;
    *pool = (ep_pool){.budget = (size_t)(bytes / EP_BUFFER_SIZE), .blocking = blocking};
    pthread_mutex_init(&pool->lock, NULL);
    ep_condition_initialize(&pool->drainer_needed);
}

static void release_chain(ep_buffer *buffer)
{
    while (buffer) {
        ep_buffer *next = atomic_load(&buffer->next);
        ep_release(buffer);
        buffer = next;
    }
}

void ep_pool_destroy(ep_pool *pool)
{
    for (ep_stream *stream = atomic_load(&pool->streams), *next; stream; stream = next) {
        next = stream->next;
        release_chain(atomic_load(&stream->oldest));
        ep_release(stream);
    }
    release_chain(pool->spares);
    pthread_cond_destroy(&pool->drainer_needed);
    pthread_mutex_destroy(&pool->lock);
    *pool = (ep_pool){0};
}

ep_stream *ep_pool_add_stream(ep_pool *pool, uint64_t thread_id)
{
    ep_stream *stream = ep_allocate(1, sizeof *stream);
    if (!stream)
        return NULL;
    stream->thread_id = thread_id;
    pthread_mutex_lock(&pool->lock);
    stream->next = atomic_load(&pool->streams);
    atomic_store(&pool->streams, stream);
    pthread_mutex_unlock(&pool->lock);
    return stream;
}

// Nothing is drained while the providers' callbacks run at a session's start, and one of them may
// write a whole heap snapshot. A blocking session can neither wait for that nor drop it, so it
// exceeds its budget.
static bool has_room(ep_pool *pool)
{
    return atomic_load(&pool->held) < pool->budget ||
           (pool->blocking && !atomic_load(&pool->draining));
}

// Takes one buffer out of the budget, and gives a spare one if there is any.
static bool reserve(ep_pool *pool, ep_buffer **spare)
{
    pthread_mutex_lock(&pool->lock);
    bool reserved = has_room(pool);
    if (reserved && atomic_fetch_add(&pool->held, 1) >= BUFFERS_BEFORE_WAKING) {
        pool->has_backlog = true;
        pthread_cond_signal(&pool->drainer_needed);
    }
    *spare = reserved ? pool->spares : NULL;
    if (*spare) {
        pool->spares = atomic_load(&(*spare)->next);
        pool->spare_count--;
    }
    pthread_mutex_unlock(&pool->lock);
    return reserved;
}

// One call is much cheaper than a fault for each page. It is only a hint, so it may fail.
static void map_pages(ep_buffer *buffer)
{
#ifdef MADV_POPULATE_WRITE
    size_t into_page = (uintptr_t)buffer % (size_t)sysconf(_SC_PAGESIZE);
    (void)madvise((uint8_t *)buffer - into_page, into_page + EP_BUFFER_SIZE, MADV_POPULATE_WRITE);
#else
    (void)buffer;
#endif
}

ep_buffer *ep_pool_add_buffer(ep_pool *pool, ep_stream *stream, uint64_t timestamp, bool *try_later)
{
    ep_buffer *buffer;
    // Writers that are dropping events must not contend with the drainer for the lock.
    if (!has_room(pool) || !reserve(pool, &buffer)) {
        *try_later = pool->blocking && !atomic_load(&pool->closing);
        return NULL;
    }
    if (!buffer) {
        buffer = ep_system.allocate(EP_BUFFER_SIZE);
        if (!buffer) {
            atomic_fetch_sub(&pool->held, 1);
            return NULL;
        }
        // A thread that has filled one buffer will probably fill the next.
        if (atomic_load(&stream->open))
            map_pages(buffer);
    }
    *buffer = (ep_buffer){.opened_at = timestamp};

    pthread_mutex_lock(&pool->lock);
    atomic_store(stream->newest ? &stream->newest->next : &stream->oldest, buffer);
    stream->newest = buffer;
    atomic_store(&stream->open, buffer);
    pthread_mutex_unlock(&pool->lock);
    return buffer;
}

bool ep_pool_wait(ep_pool *pool, uint64_t deadline)
{
    pthread_mutex_lock(&pool->lock);
    if (!pool->closing && !pool->has_backlog)
        ep_condition_wait_until(&pool->drainer_needed, &pool->lock, deadline);
    pool->has_backlog = false;
    bool open = !pool->closing;
    pthread_mutex_unlock(&pool->lock);
    return open;
}

void ep_pool_end_waiting(ep_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_signal(&pool->drainer_needed);
    pthread_mutex_unlock(&pool->lock);
}

bool ep_pool_begin_drain(ep_pool *pool)
{
    bool any = false;
    pthread_mutex_lock(&pool->lock);
    for (ep_stream *stream = atomic_load(&pool->streams); stream; stream = stream->next) {
        ep_buffer *oldest = atomic_load(&stream->oldest);
        bool ended = atomic_load(&stream->thread_ended);
        any |= oldest || ended;
        if (oldest && oldest == stream->newest && atomic_load(&oldest->used) == stream->read) {
            atomic_store(&stream->open, NULL);
            oldest->is_reclaimed = true;
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return any;
}

static void recycle_oldest(ep_pool *pool, ep_stream *stream)
{
    pthread_mutex_lock(&pool->lock);
    ep_buffer *buffer = atomic_load(&stream->oldest);
    atomic_store(&stream->oldest, atomic_load(&buffer->next));
    if (stream->newest == buffer)
        stream->newest = NULL;
    stream->read = stream->readable = 0;
    atomic_fetch_sub(&pool->held, 1);
    if (pool->spare_count < MAX_SPARES) {
        atomic_store(&buffer->next, pool->spares);
        pool->spares = buffer;
        pool->spare_count++;
        buffer = NULL;
    }
    pthread_mutex_unlock(&pool->lock);
    ep_release(buffer);
}

const ep_record *ep_stream_refill(ep_pool *pool, ep_stream *stream)
{
    for (ep_buffer *buffer; (buffer = atomic_load(&stream->oldest));) {
        // Read this first: `used` is final only once the writer has left the buffer.
        bool left = buffer->is_reclaimed || atomic_load(&buffer->next);
        stream->readable = atomic_load(&buffer->used);
        if (stream->read < stream->readable)
            return (const ep_record *)(buffer->records + stream->read);
        if (!left)
            break;
        recycle_oldest(pool, stream);
    }
    return NULL;
}

void ep_pool_remove_stream(ep_pool *pool, ep_stream *stream)
{
    while (atomic_load(&stream->oldest))
        recycle_oldest(pool, stream);
    pthread_mutex_lock(&pool->lock);
    ep_stream *before = atomic_load(&pool->streams);
    if (before == stream) {
        atomic_store(&pool->streams, stream->next);
    } else {
        while (before->next != stream)
            before = before->next;
        before->next = stream->next;
    }
    pthread_mutex_unlock(&pool->lock);
    ep_release(stream);
}
