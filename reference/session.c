#include "session.h"

#include "drain.h"
#include "process.h"
#include "sampler.h"
#include "user_events.h"
#include "write.h"
#include "writer.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define FLUSH_PERIOD (10 * EP_MILLISECOND)

typedef enum {
    OPENING,
    RUNNING,
    STOPPING, // the one thread that set this finishes the session and frees it
} session_state;

struct ep_session {
    uint64_t id;
    unsigned slot;
    int descriptor;
    ep_config config;
    ep_drainer drainer;
    bool sampling;

    // Under the lock.
    session_state state;
    bool thread_draining;
};

struct eventpipe_rundown {
    ep_nettrace *trace; // NULL for a user_events session
    unsigned slot;
    uint64_t keywords;
    uint32_t sequence;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t state_changed = PTHREAD_COND_INITIALIZER;
static ep_session *slots[EVENTPIPE_MAX_SESSIONS];
static uint64_t last_id;
static bool accepting;

static bool no_stacks;
static bool no_rundown;
static atomic_bool runtime_can_run_down;

void ep_sessions_initialize(const eventpipe_options *options)
{
    no_stacks = options->no_stacks;
    no_rundown = options->no_rundown;
    pthread_mutex_lock(&lock);
    accepting = true;
    pthread_mutex_unlock(&lock);
}

void ep_sessions_allow_rundown(void)
{
    atomic_store(&runtime_can_run_down, true);
}

static int take_slot(ep_session *session)
{
    pthread_mutex_lock(&lock);
    while (session->slot < EVENTPIPE_MAX_SESSIONS && slots[session->slot])
        session->slot++;
    int error = !accepting ? ESHUTDOWN : session->slot == EVENTPIPE_MAX_SESSIONS ? EBUSY : 0;
    if (!error) {
        session->id = ++last_id;
        slots[session->slot] = session;
    }
    pthread_mutex_unlock(&lock);
    return error;
}

static void free_slot(ep_session *session)
{
    pthread_mutex_lock(&lock);
    slots[session->slot] = NULL;
    ep_release(session);
    pthread_cond_broadcast(&state_changed);
    pthread_mutex_unlock(&lock);
}

static int open_output(ep_session *session, int user_events_data)
{
    if (session->config.user_events)
        return ep_user_events_open(session->slot, &session->config, user_events_data);
    session->drainer.trace = ep_nettrace_create(session->descriptor, session->slot);
    return session->drainer.trace ? 0 : ENOMEM;
}

int ep_session_open(ep_session **opened, ep_config *config, int descriptor, int user_events_data)
{
    ep_session *session = ep_allocate(1, sizeof *session);
    int error = session ? take_slot(session) : ENOMEM;
    if (error) {
        if (config->user_events)
            close(user_events_data);
        ep_release(session);
        return error;
    }
    session->descriptor = descriptor;
    session->config = *config;
    error = open_output(session, user_events_data);
    if (error) {
        free_slot(session);
        return error;
    }
    *config = (ep_config){0};
    if (no_stacks)
        session->config.stacks = false;
    if (no_rundown)
        session->config.rundown_keywords = 0;

    session->drainer.pool = &ep_pools[session->slot];
    ep_pool_open(session->drainer.pool, session->config.buffer_mb, session->config.blocking);
    ep_providers_attach(session->slot, session->id, &session->config);
    *opened = session;
    return 0;
}

uint64_t ep_session_id(const ep_session *session)
{
    return session->id;
}

static void write_directly(eventpipe_rundown *rundown, const eventpipe_event *event,
                           const eventpipe_payload *payload)
{
    if (!rundown->trace) {
        ep_user_events_write_closing(rundown->slot, event, payload);
        return;
    }
    rundown->sequence++;
    if (payload && !ep_payload_fits(payload))
        return;
    ep_nettrace_add_event(rundown->trace, &(ep_nettrace_event){
                                              .definition = event->definition,
                                              .timestamp = ep_now(),
                                              .capture_thread_id = eventpipe_thread_id(),
                                              .sequence = rundown->sequence,
                                              .payload = payload ? payload->bytes : NULL,
                                              .payload_size = payload ? payload->size : 0,
                                          });
}

void eventpipe_rundown_write(eventpipe_rundown *rundown, const eventpipe_event *event,
                             const eventpipe_payload *payload)
{
    if (event->definition && (!event->keywords || event->keywords & rundown->keywords))
        write_directly(rundown, event, payload);
}

// The buffers are empty and nobody else writes, so these events bypass them.
static void write_closing_events(ep_session *session, bool run_down)
{
    ep_stream *own = ep_this_writer.streams[session->slot];
    if (!own && session->drainer.trace)
        own = ep_pool_add_stream(session->drainer.pool, eventpipe_thread_id());
    eventpipe_rundown rundown = {
        .trace = session->drainer.trace,
        .slot = session->slot,
        .keywords = session->config.rundown_keywords,
        .sequence = own ? atomic_load(&own->sequence) : 0,
    };
    write_directly(&rundown, &ep_process.info_event, &ep_process.info_payload);
    if (run_down && rundown.keywords && atomic_load(&runtime_can_run_down))
        eventpipe_host_rundown(&rundown, rundown.keywords);
    if (own)
        atomic_store(&own->sequence, rundown.sequence);
}

// Returns the error that has cut the output short, which may be the one that is passed in.
static int end_output(ep_session *session, bool run_down, int error)
{
    ep_nettrace *trace = session->drainer.trace;
    if (!trace) {
        if (!error)
            write_closing_events(session, run_down);
        ep_user_events_close(session->slot);
        return error;
    }
    if (!error && !ep_nettrace_error(trace)) {
        ep_drain(&session->drainer);
        write_closing_events(session, run_down);
        ep_drain_sequence_point(&session->drainer, ep_now());
        ep_nettrace_write_end(trace);
    }
    return error ? error : ep_nettrace_error(trace);
}

// `error` is why the session ends early, or 0.
static int finish(ep_session *session, eventpipe_exit kind, int error)
{
    bool is_normal_exit = kind == EVENTPIPE_EXIT_NORMAL;
    ep_nettrace *trace = session->drainer.trace;
    ep_pool_end_waiting(session->drainer.pool); // the sampler may be waiting for a buffer
    if (session->sampling)
        ep_sampler_remove_session(is_normal_exit);
    bool config_unused = ep_providers_detach(session->slot, is_normal_exit);
    ep_writers_wait_for_writes();

    error = end_output(session, is_normal_exit, error);
    if (close(session->descriptor) != 0 && !error && errno != EINTR)
        error = errno;
    // A client may leave whenever it likes.
    if (error && error != EPIPE && error != ECONNRESET)
        ep_log("session %" PRIu64 " ended early: %s", session->id, strerror(error));

    ep_writers_drop_streams(session->slot);
    ep_pool_destroy(session->drainer.pool);
    if (trace)
        ep_nettrace_destroy(trace);
    if (config_unused)
        ep_config_clear(&session->config);
    free_slot(session);
    return error;
}

static void *stream_session(void *argument)
{
    ep_session *session = argument;
    int error = 0;
    uint64_t due = ep_read_clock(CLOCK_MONOTONIC) + FLUSH_PERIOD;
    while (!error && ep_pool_wait(session->drainer.pool, due)) {
        due = ep_read_clock(CLOCK_MONOTONIC) + FLUSH_PERIOD;
        if (session->drainer.trace) {
            ep_drain(&session->drainer);
            error = ep_nettrace_error(session->drainer.trace);
        }
        if (!error && ep_peer_has_closed(session->descriptor))
            error = EPIPE;
    }

    pthread_mutex_lock(&lock);
    bool must_finish = session->state == RUNNING;
    session->state = STOPPING;
    session->thread_draining = false;
    pthread_cond_broadcast(&state_changed);
    pthread_mutex_unlock(&lock);
    if (must_finish)
        finish(session, EVENTPIPE_EXIT_NORMAL, error);
    return NULL;
}

int ep_session_run(ep_session *session)
{
    int error = 0;
    if (session->drainer.trace) {
        ep_nettrace_write_header(session->drainer.trace, ep_sampler_interval());
        error = ep_nettrace_error(session->drainer.trace);
    }
    if (!error && ep_config_find_named(&session->config, EP_SAMPLER_PROVIDER)) {
        error = ep_sampler_add_session();
        session->sampling = !error;
    }

    pthread_mutex_lock(&lock);
    if (!error && (session->config.streaming || session->config.user_events)) {
        error = ep_spawn(stream_session, session);
        session->thread_draining = !error;
        atomic_store(&session->drainer.pool->draining, !error);
    }
    session->state = error ? STOPPING : RUNNING;
    pthread_cond_broadcast(&state_changed);
    pthread_mutex_unlock(&lock);
    return error ? finish(session, EVENTPIPE_EXIT_NORMAL, error) : 0;
}

// Called with the lock held, which it releases meanwhile.
static int stop_running(ep_session *session, eventpipe_exit kind)
{
    session->state = STOPPING;
    ep_pool_end_waiting(session->drainer.pool);
    while (session->thread_draining)
        pthread_cond_wait(&state_changed, &lock);
    pthread_mutex_unlock(&lock);
    int error = finish(session, kind, 0);
    pthread_mutex_lock(&lock);
    return error;
}

static ep_session *find(uint64_t id)
{
    for (unsigned slot = 0; slot < EVENTPIPE_MAX_SESSIONS; slot++) {
        if (slots[slot] && slots[slot]->id == id)
            return slots[slot];
    }
    return NULL;
}

int eventpipe_session_stop(uint64_t session_id)
{
    pthread_mutex_lock(&lock);
    ep_session *session;
    while ((session = find(session_id)) && session->state != RUNNING)
        pthread_cond_wait(&state_changed, &lock);
    int error = session ? stop_running(session, EVENTPIPE_EXIT_NORMAL) : ESRCH;
    pthread_mutex_unlock(&lock);
    return error;
}

void ep_sessions_shut_down(eventpipe_exit kind)
{
    ep_time_out_stalled_writes();
    pthread_mutex_lock(&lock);
    accepting = false;
    for (unsigned slot = 0; slot < EVENTPIPE_MAX_SESSIONS; slot++) {
        // A crash cannot wait for a thread that is in the host: it may be the one that crashed.
        while (kind == EVENTPIPE_EXIT_NORMAL && slots[slot] && slots[slot]->state != RUNNING)
            pthread_cond_wait(&state_changed, &lock);
        if (slots[slot] && slots[slot]->state == RUNNING)
            stop_running(slots[slot], kind);
    }
    pthread_mutex_unlock(&lock);
}
