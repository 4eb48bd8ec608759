#include "writer.h"

#include "buffer.h"

#include <linux/membarrier.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    SPINS_BEFORE_SLEEPING = 1000,
    SLEEP_NS = 20000,
};

_Thread_local ep_writer ep_this_writer;

// Held while waiting for writers, so a registered writer never takes it during a write.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ep_writer *writers;
static pthread_key_t exit_key;
static bool have_membarrier;

static bool run_membarrier(int command)
{
    return syscall(SYS_membarrier, command, 0, 0) == 0;
}

static void end_writer(void *value)
{
    ep_writer *writer = value;
    pthread_mutex_lock(&lock);
    for (unsigned slot = 0; slot < EVENTPIPE_MAX_SESSIONS; slot++) {
        if (writer->streams[slot])
            atomic_store(&writer->streams[slot]->thread_ended, true);
        writer->streams[slot] = NULL;
    }
    *writer->link = writer->next;
    if (writer->next)
        writer->next->link = writer->link;
    writer->state = EP_WRITER_ENDED;
    pthread_mutex_unlock(&lock);
}

int ep_writers_initialize(void)
{
    have_membarrier = run_membarrier(MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED) &&
                      run_membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED);
    return pthread_key_create(&exit_key, end_writer);
}

uint64_t eventpipe_thread_id(void)
{
    if (!ep_this_writer.thread_id)
        ep_this_writer.thread_id = (uint64_t)syscall(SYS_gettid);
    return ep_this_writer.thread_id;
}

bool ep_writer_register(void)
{
    ep_writer *writer = &ep_this_writer;
    eventpipe_thread_id();
    pthread_mutex_lock(&lock);
    if (writer->state == EP_WRITER_ENDED || pthread_setspecific(exit_key, writer) != 0)
        return false;
    writer->state = EP_WRITER_REGISTERED;
    writer->needs_fence = !have_membarrier;
    writer->next = writers;
    writer->link = &writers;
    if (writers)
        writers->link = &writer->next;
    writers = writer;
    pthread_mutex_unlock(&lock);
    return true;
}

void ep_writers_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static void wait_for(ep_writer *writer)
{
    unsigned seen = atomic_load(&writer->enter_leave_count);
    for (unsigned spins = 0; seen % 2 && atomic_load(&writer->enter_leave_count) == seen; spins++) {
        if (spins >= SPINS_BEFORE_SLEEPING)
            nanosleep(&(struct timespec){.tv_nsec = SLEEP_NS}, NULL);
    }
}

void ep_writers_wait_for_writes(void)
{
    // Once registered, the call fails only if the kernel is out of memory.
    while (have_membarrier && !run_membarrier(MEMBARRIER_CMD_PRIVATE_EXPEDITED))
        nanosleep(&(struct timespec){.tv_nsec = SLEEP_NS}, NULL);
    pthread_mutex_lock(&lock);
    for (ep_writer *writer = writers; writer; writer = writer->next)
        wait_for(writer);
    pthread_mutex_unlock(&lock);
}

void ep_writers_drop_streams(unsigned slot)
{
    pthread_mutex_lock(&lock);
    for (ep_writer *writer = writers; writer; writer = writer->next)
        writer->streams[slot] = NULL;
    pthread_mutex_unlock(&lock);
}
