// The test plays the runtime, and acts only when the port waits, so nothing depends on time.
#include "base/file.h"
#include "ipc/port.h"
#include "ipc/request.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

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
    int socket;
    const char *next;
    size_t left;
};

// Each wait brings one more byte, and the deadline comes when there is none.
static bool trickle(void *context, int descriptor, short events, struct error *cause)
{
    (void)descriptor;
    (void)events;
    struct peer *peer = context;
    if (peer->left == 0)
        return FAIL(cause, "too late");
    peer->left--;
    return write(peer->socket, peer->next++, 1) == 1;
}

Test(port, a_reply_may_come_byte_by_byte_or_never)
{
    int ends[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    struct peer peer = {ends[1], "DOTNET_IPC_V1\0\x18\0\xff\0\0\0\x07\0\0\0DOT", 27};
    struct ipc_waiter waiter = {trickle, &peer};
    struct record reply = {0};
    cr_assert(ipc_receive(ends[0], &waiter, IPC_RESUME_RUNTIME, &reply, &error));
    cr_assert_str_eq(record_get(&reply, "result"), "7");
    cr_assert_not(ipc_receive(ends[0], &waiter, IPC_RESUME_RUNTIME, &reply, &error));
    cr_assert_str_eq(error.message, "too late");

    close(ends[1]);
    cr_assert(ipc_send(ends[0], &waiter, "x", 1, &error));
    cr_assert(ipc_receive(ends[0], &waiter, IPC_RESUME_RUNTIME, &reply, &error));
    cr_assert_str_eq(record_get(&reply, "status"), "closed");
    record_free(&reply);
}

Test(port, a_runtime_that_never_shows_up_is_named)
{
    struct ipc_waiter waiter = {trickle, &(struct peer){0}};
    struct ipc_port port;
    int connection;
    cr_assert(ipc_port_open(&port, IPC_DEFAULT_PORT, folder, &error));
    cr_assert_not(ipc_port_connect(&port, &waiter, &connection, &error));
    cr_assert_str_eq(error.message, "no diagnostics socket appeared in TMPDIR: too late");

    char path[64];
    snprintf(path, sizeof path, "%s/port", folder);
    cr_assert(ipc_port_open(&port, IPC_CONNECT_PORT, path, &error));
    cr_assert_not(ipc_port_connect(&port, &waiter, &connection, &error));
    cr_assert_str_eq(error.message, "the runtime did not connect to the port: too late");
    ipc_port_close(&port);
    cr_assert_not(file_exists(path));
    cr_assert(ipc_port_listen(&port, &error) && file_exists(path));
    ipc_port_close(&port);
}
