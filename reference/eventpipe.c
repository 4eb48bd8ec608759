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

static atomic_flag initialized = ATOMIC_FLAG_INIT;
// The process that may shut down: a forked child has the sessions' state but not their threads.
static atomic_int owner;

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
    int error = ep_session_open(&session, config, descriptor);
    if (error) {
        close(descriptor);
        return error;
    }
    *session_id = ep_session_id(session);
    return ep_session_run(session);
}

int eventpipe_session_start(const eventpipe_file_session *file, uint64_t *session_id)
{
    ep_config config = {
        .buffer_mb = file->buffer_mb ? file->buffer_mb : 1,
        .rundown_keywords = EP_DEFAULT_RUNDOWN_KEYWORDS,
        .stacks = true,
        .streaming = file->streaming,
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

static void start_startup_session(const eventpipe_file_session *file)
{
    int error = eventpipe_session_start(file, &(uint64_t){0});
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
    atomic_store(&owner, getpid());
    if (options->startup_session)
        start_startup_session(options->startup_session);
    if (!options->no_server)
        ep_server_start(options);
    return 0;
}

void eventpipe_runtime_started(void)
{
    ep_sessions_allow_rundown();
    ep_sampler_allow();
}

void eventpipe_shutdown(eventpipe_exit kind)
{
    if (atomic_exchange(&owner, 0) != getpid())
        return;
    ep_server_stop();
    ep_sessions_shut_down(kind);
}
