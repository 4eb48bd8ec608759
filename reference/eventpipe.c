// Starting and stopping the library, and sessions that write to files.
#include "eventpipe.h"

#include "process.h"
#include "sampler.h"
#include "server.h"
#include "session.h"
#include "system.h"
#include "writer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define CRASH_TIMEOUT (3 * EP_SECOND)

static atomic_flag initialized = ATOMIC_FLAG_INIT;
// The process that may shut down: a forked child has the sessions' state but not their threads.
static atomic_int owner_pid;
static pthread_mutex_t shutdown_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t shutdown_finished;
static pthread_t shutdown_thread;
static enum {
    UP,
    GOING_DOWN,
    DOWN
} phase;

static int expand_path(char path[PATH_MAX], const char *pattern)
{
    static const char placeholder[] = "{pid}";
    char pid[16];
    snprintf(pid, sizeof pid, "%ld", (long)getpid());
    eventpipe_payload out = {(uint8_t *)path, PATH_MAX, 0};
    for (const char *found; (found = strstr(pattern, placeholder));) {
        eventpipe_put_bytes(&out, pattern, (size_t)(found - pattern));
        eventpipe_put_bytes(&out, pid, strlen(pid));
        pattern = found + strlen(placeholder);
    }
    eventpipe_put_bytes(&out, pattern, strlen(pattern) + 1);
    return out.size <= out.capacity ? 0 : ENAMETOOLONG;
}

static const char *path_pattern(const eventpipe_file_session *file)
{
    return file->path ? file->path : "trace.nettrace";
}

static int start_writing(const char *path, ep_config *config, uint64_t *session_id)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errno;
    ep_session *session;
    int error = ep_session_open(&session, config, descriptor, -1);
    if (error) {
        close(descriptor);
        return error;
    }
    *session_id = ep_session_id(session);
    return ep_session_run(session);
}

static int start_file_session(const eventpipe_file_session *file, bool blocking,
                              uint64_t *session_id)
{
    ep_config config = {
        .buffer_mb = file->buffer_mb ? file->buffer_mb : 1,
        .rundown_keywords = EP_DEFAULT_RUNDOWN_KEYWORDS,
        .stacks = true,
        .streaming = file->streaming,
        .blocking = blocking,
    };
    char path[PATH_MAX];
    int error = expand_path(path, path_pattern(file));
    if (!error)
        error = ep_config_parse_providers(&config, file->providers);
    if (!error)
        error = start_writing(path, &config, session_id);
    ep_config_clear(&config);
    return error;
}

int eventpipe_session_start(const eventpipe_file_session *file, uint64_t *session_id)
{
    return start_file_session(file, false, session_id);
}

static void start_startup_session(const eventpipe_file_session *file, bool blocking)
{
    if (blocking && !file->streaming) {
        ep_log("cannot trace to '%s': a session that blocks must stream", path_pattern(file));
        return;
    }
    int error = start_file_session(file, blocking, &(uint64_t){0});
    if (error)
        ep_log("cannot trace to '%s': %s", path_pattern(file),
               error == EINVAL ? "an entry in the list of providers has no name" : strerror(error));
}

int eventpipe_initialize(const eventpipe_options *options)
{
    if (atomic_flag_test_and_set(&initialized))
        return EALREADY;
    ep_system_replace(&options->system);
    int error = ep_writers_initialize();
    if (!error)
        error = ep_sampler_initialize(options->sampling_interval_ns);
    if (!error)
        error = ep_process_initialize(options);
    if (error)
        return error;

    ep_sessions_initialize(options);
    ep_condition_initialize(&shutdown_finished);
    atomic_store(&owner_pid, getpid());
    if (options->startup_session)
        start_startup_session(options->startup_session, options->startup_session_blocks);
    if (!options->no_server)
        ep_server_start(options);
    return 0;
}

void eventpipe_runtime_started(void)
{
    ep_sessions_allow_rundown();
    ep_sampler_allow();
}

// Returns true for the first caller. Later callers wait, since each is about to end the process.
// A crashing thread waits with a timeout, because the first caller may be waiting for that thread.
static bool begin_shutdown(eventpipe_exit kind)
{
    uint64_t deadline =
        kind == EVENTPIPE_EXIT_CRASH ? ep_read_clock(CLOCK_MONOTONIC) + CRASH_TIMEOUT : UINT64_MAX;
    pthread_mutex_lock(&shutdown_lock);
    bool first = phase == UP;
    if (first) {
        phase = GOING_DOWN;
        shutdown_thread = pthread_self();
    }
    while (phase == GOING_DOWN && !pthread_equal(shutdown_thread, pthread_self()) &&
           ep_condition_wait_until(&shutdown_finished, &shutdown_lock, deadline))
        continue;
    pthread_mutex_unlock(&shutdown_lock);
    return first;
}

void eventpipe_shutdown(eventpipe_exit kind)
{
    if (atomic_load(&owner_pid) != getpid() || !begin_shutdown(kind))
        return;
    ep_server_stop();
    ep_sessions_shut_down(kind);

    pthread_mutex_lock(&shutdown_lock);
    phase = DOWN;
    pthread_cond_broadcast(&shutdown_finished);
    pthread_mutex_unlock(&shutdown_lock);
}
