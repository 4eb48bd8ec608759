// Finds the default diagnostics port of a running process, or says why there is none.
#include "live/attach.h"

#include "platform/fs.h"
#include "platform/other_process.h"
#include "platform/system.h"

#include <errno.h>

// A socket's queue is full, or a pipe has another client.
static bool is_busy(void)
{
    return errno == EAGAIN || errno == EBUSY;
}

static bool connect_again(struct peer *peer, struct channel **connection, struct error *error)
{
    struct attachment *attachment = (struct attachment *)peer;
    double due_ms;
    struct ipc_waiter waiter = peer_waiter(&due_ms);
    *connection = attachment->first;
    attachment->first = NULL;
    while (!*connection && !(*connection = channel_connect_local(attachment->address))) {
        if (!is_busy())
            return FAIL_ERRNO(error, "cannot connect to %s", attachment->address);
        if (!waiter.wait(waiter.context, NULL, false, error))
            return false;
    }
    return true;
}

static void wait_for_channel(struct peer *peer, struct channel *channel)
{
    (void)peer;
    channel_wait(&(struct channel_interest){.channel = channel}, 1, PEER_POLL_MS);
}

// A port that is busy is there too.
static bool try_address(struct attachment *attachment)
{
    attachment->first = channel_connect_local(attachment->address);
    return attachment->first || is_busy();
}

// A socket's name is dotnet-diagnostic-ID-START-socket. Those of dead processes stay behind, and
// refuse connections. Containers that share a folder have the same ids, so there START must be
// right.
static bool find_socket(struct attachment *attachment, const struct other_process *process)
{
    char prefix[64];
    bool is_contained = process->own_id != attachment->peer.id;
    snprintf(prefix, sizeof prefix, "dotnet-diagnostic-%ld-%s%s", process->own_id,
             is_contained ? process->start_time : "", is_contained ? "-" : "");
    struct fs_listing *listing = fs_listing_open(process->temporary_folder);
    int cause = listing ? ENOENT : errno;
    bool is_found = false;
    for (const char *name; listing && !is_found && (name = fs_listing_next(listing));) {
        if (!text_starts_with(name, prefix) || !text_ends_with(name, "-socket"))
            continue;
        int length =
            snprintf(attachment->address, PATH_MAX, "%s/%s", process->temporary_folder, name);
        is_found = length < PATH_MAX && try_address(attachment);
        cause = errno == ECONNREFUSED ? cause : errno;
    }
    fs_listing_close(listing);
    errno = cause;
    return is_found;
}

static bool find_port(struct attachment *attachment, const struct other_process *process)
{
    if (!system_traits.is_windows)
        return find_socket(attachment, process);
    snprintf(attachment->address, PATH_MAX, "dotnet-diagnostic-%ld", process->own_id);
    return try_address(attachment);
}

bool attachment_open(struct attachment *attachment, long id, struct error *error)
{
    struct other_process process;
    *attachment = (struct attachment){.peer = {id, connect_again, wait_for_channel}};
    if (!other_process_inspect(id, &process))
        return errno == ESRCH ? FAIL(error, "there is no process %ld", id)
                              : FAIL_ERRNO(error, "cannot look at process %ld", id);
    if (find_port(attachment, &process))
        return true;
    if (errno == EACCES || errno == EPERM || process.is_access_denied)
        return FAIL(error, "no permission to trace process %ld; run this as its user", id);
    if (errno != ENOENT)
        return FAIL_ERRNO(error, "cannot connect to the diagnostics port of process %ld", id);
    const char *place = system_traits.is_windows ? "among the named pipes" : "in ";
    if (process.has_coreclr)
        return FAIL(error,
                    "process %ld runs .NET, but has no diagnostics port %s%s. It was started with "
                    "DOTNET_EnableDiagnostics=0, or its socket could not be made or was deleted",
                    id, place, process.temporary_folder);
    return FAIL(error,
                "process %ld is not a .NET process with diagnostics: it has no port %s%s. If it is "
                "a launcher, name its child. NativeAOT needs EventSourceSupport=true",
                id, place, process.temporary_folder);
}

void attachment_close(struct attachment *attachment)
{
    channel_close(&attachment->first);
}
