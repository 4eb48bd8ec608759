#include "host/clr/threading.h"

#include "host/agent/work.h"

enum {
    CONTENTION_START,
    CONTENTION_STOP,
    WORKER_START,
    WORKER_WAIT,
};

enum {
    KEYWORD_CONTENTION = 0x4000,
    CONTENTION_IS_MANAGED = 0,
};

typedef struct {
    pthread_mutex_t lock;
    _Atomic uint64_t owner;
    uint32_t rounds;
    managed_counter times_held;
    managed_counter times_awaited;
} monitor;

// Items are numbered as they are queued, and all that they do is wait for the rest of their batch.
typedef struct {
    managed_thread workers[WORK_MAX_THREADS];
    _Atomic uint32_t worker_count;
    _Atomic uint32_t dequeued;
    _Atomic uint32_t batch_end;
    managed_counter queued;
    managed_counter running;
    managed_counter finished;
} thread_pool;

static eventpipe_event events[] = {
    [CONTENTION_START] = {CLR_EVENT(81, 2, LEVEL_INFORMATIONAL, KEYWORD_CONTENTION)},
    [CONTENTION_STOP] = {CLR_EVENT(91, 1, LEVEL_INFORMATIONAL, KEYWORD_CONTENTION),
                         .no_stack = true},
    [WORKER_START] = {CLR_EVENT(50, 0, LEVEL_INFORMATIONAL, CLR_KEYWORD_THREADING)},
    [WORKER_WAIT] = {CLR_EVENT(57, 0, LEVEL_INFORMATIONAL, CLR_KEYWORD_THREADING)},
};

static monitor contended = {.lock = PTHREAD_MUTEX_INITIALIZER};
static thread_pool pool;

void threading_register(void)
{
    clr_add_events(events, COUNT_OF(events));
}

static void hold_until_awaited(void *context, uint32_t thread_index)
{
    (void)thread_index;
    monitor *self = context;
    pthread_mutex_lock(&self->lock);
    self->owner = eventpipe_thread_id();
    managed_counter_add(&self->times_held, 1);
    managed_counter_wait(&self->times_awaited, self->rounds);
    pthread_mutex_unlock(&self->lock);
}

static void enter_contended(monitor *self)
{
    EVENTPIPE_PAYLOAD(start, 27);
    eventpipe_put_u8(&start, CONTENTION_IS_MANAGED);
    clr_put_instance(&start);
    eventpipe_put_pointer(&start, (uintptr_t)&self->lock);
    eventpipe_put_pointer(&start, (uintptr_t)self);
    eventpipe_put_u64(&start, self->owner);
    eventpipe_write(&events[CONTENTION_START], &start);
    HOST_NOTIFY(monitor_contended, self);

    uint64_t began = managed_now_ns();
    managed_counter_add(&self->times_awaited, 1);
    managed_block();
    pthread_mutex_lock(&self->lock);
    managed_unblock();

    EVENTPIPE_PAYLOAD(stop, 11);
    eventpipe_put_u8(&stop, CONTENTION_IS_MANAGED);
    clr_put_instance(&stop);
    eventpipe_put_double(&stop, (double)(managed_now_ns() - began));
    eventpipe_write(&events[CONTENTION_STOP], &stop);
    HOST_NOTIFY(monitor_acquired, self);
}

static void run_contend(request *self)
{
    uint32_t count = request_number(self, "count", 1, 0, REQUEST_MAX_COUNT);
    if (!request_accept(self))
        return;
    for (uint32_t i = 0; i < count; i++) {
        contended.rounds++;
        work_group *holder = work_start(
            self, &(work){.run = hold_until_awaited, .context = &contended, .threads = 1});
        if (!holder) {
            contended.rounds--;
            return;
        }
        managed_counter_wait(&contended.times_held, contended.rounds);
        enter_contended(&contended);
        pthread_mutex_unlock(&contended.lock);
        work_join(holder);
    }
    request_answer_number(self, "holder", contended.owner);
}

static void write_worker_event(int event, uint32_t active_workers)
{
    EVENTPIPE_PAYLOAD(payload, 10);
    eventpipe_put_u32(&payload, active_workers);
    eventpipe_put_u32(&payload, 0); // RetiredWorkerThreadCount
    clr_put_instance(&payload);
    eventpipe_write(&events[event], &payload);
}

static void work_for_ever(void *context)
{
    (void)context;
    write_worker_event(WORKER_START, pool.worker_count);
    for (;;) {
        managed_counter_wait(&pool.queued, ++pool.dequeued);
        uint32_t batch_end = pool.batch_end;
        managed_counter_add(&pool.running, 1);
        managed_counter_wait(&pool.running, batch_end);
        write_worker_event(WORKER_WAIT, pool.worker_count);
        managed_counter_add(&pool.finished, 1);
    }
}

static void run_pool(request *self)
{
    uint32_t workers = request_number(self, "workers", 1, 0, WORK_MAX_THREADS);
    if (!request_accept(self))
        return;
    while (pool.worker_count < workers) {
        managed_thread *worker = &pool.workers[pool.worker_count++];
        int error = managed_start(worker, "Thread pool worker", work_for_ever, NULL);
        if (error) {
            pool.worker_count--;
            request_error(self, "cannot start a thread: %s", strerror(error));
            return;
        }
    }
    pool.batch_end += workers;
    managed_counter_add(&pool.queued, workers);
    managed_counter_wait(&pool.finished, pool.batch_end);
}

const verb threading_verbs[] = {{"contend", run_contend}, {"pool", run_pool}, {0}};
