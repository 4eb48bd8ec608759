// The test plays the runtime, and acts only when the port waits, so nothing depends on time.
#include "base/file.h"
#include "ipc/port.h"
#include "ipc/request.h"
#include "platform/interrupt.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static char folder[] = "/tmp/epconform-test-XXXXXX";
static struct error error;

static void make_folder(void)
{
    cr_assert(mkdtemp(folder));
}

static void remove_folder(void)
{
    file_remove_tree(folder, &error);
}

TestSuite(port, .timeout = 120, .init = make_folder, .fini = remove_folder);

struct peer {
    struct channel *socket;
    const char *next;
    size_t left;
};

// Each wait brings one more byte, and the deadline comes when there is none.
static bool chunked_source(void *context, struct channel *channel, bool is_to_write,
                           struct error *cause)
{
    (void)channel;
    (void)is_to_write;
    struct peer *peer = context;
    if (peer->left == 0)
        return FAIL(cause, "too late");
    peer->left--;
    return channel_write(peer->socket, peer->next++, 1) == 1;
}

Test(port, a_reply_may_come_byte_by_byte_or_never)
{
    char path[64];
    snprintf(path, sizeof path, "%s/port", folder);
    interrupt_catch();
    struct channel *listener = channel_listen_local(path);
    struct channel *ends[] = {channel_connect_local(path), NULL};
    ends[1] = channel_accept(listener);
    channel_close(&listener);
    struct peer peer = {ends[1], "DOTNET_IPC_V1\0\x18\0\xff\0\0\0\x07\0\0\0DOT", 27};
    struct ipc_waiter waiter = {chunked_source, &peer};
    struct record reply = {0};
    cr_assert(ipc_receive(ends[0], &waiter, IPC_RESUME_RUNTIME, &reply, &error));
    cr_assert_str_eq(record_get(&reply, "result"), "7");
    cr_assert_not(ipc_receive(ends[0], &waiter, IPC_RESUME_RUNTIME, &reply, &error));
    cr_assert_str_eq(error.message, "too late");

    channel_close(&ends[1]);
    cr_assert(ipc_send(ends[0], &waiter, "x", 1, &error));
    cr_assert(ipc_receive(ends[0], &waiter, IPC_RESUME_RUNTIME, &reply, &error));
    cr_assert_str_eq(record_get(&reply, "status"), "closed");
    record_free(&reply);
    channel_close(&ends[0]);
}

Test(port, a_runtime_that_never_shows_up_is_named)
{
    struct ipc_waiter waiter = {chunked_source, &(struct peer){0}};
    struct ipc_port port;
    struct channel *connection;
    ipc_port_open_default(&port, ipc_transports, folder, &(struct process){0});
    cr_assert_not(ipc_port_connect(&port, &waiter, &connection, &error));
    cr_assert_str_eq(error.message, "no diagnostics socket appeared in TMPDIR: too late");

    char path[64];
    snprintf(path, sizeof path, "%s/port", folder);
    cr_assert(ipc_port_open(&port, ipc_transports, path, &error));
    cr_assert_not(ipc_port_connect(&port, &waiter, &connection, &error));
    cr_assert_str_eq(error.message, "the runtime did not connect to the port: too late");
    ipc_port_close(&port);
    cr_assert_not(file_exists(path));
    cr_assert(ipc_port_listen(&port, &error) && file_exists(path));
    ipc_port_close(&port);
}
