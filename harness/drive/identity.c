// Asks a runtime what it is. One that cannot say is still a target.
#include "drive/case_run.h"

#include "ipc/request.h"

enum {
    TIMEOUT_MS = 5000
};

// A runtime opens its port before any of its program runs, so there is no use in waiting for one.
static bool wait_on_channel(void *child, struct channel *channel, bool is_to_write,
                            struct error *error)
{
    return channel ? child_wait(child, channel, is_to_write, error) : FAIL(error, "no port");
}

static bool ask(struct case_run *case_run, uint16_t command, struct record *reply)
{
    struct ipc_waiter waiter = {wait_on_channel, &case_run->child};
    struct text message = {0};
    struct channel *connection = NULL;
    struct error unused;
    bool replied = ipc_append_message(&message, command, NULL, &unused) &&
                   ipc_port_connect(case_run_port(case_run, NULL), &waiter, &connection, &unused) &&
                   ipc_send(connection, &waiter, message.bytes, message.length, &unused) &&
                   ipc_receive(connection, &waiter, command, reply, &unused);
    channel_close(&connection);
    text_free(&message);
    return replied;
}

void case_run_identify(struct case_run *case_run, struct record *hello)
{
    static const char *const keys[][2] = {
        {"os", "os"}, {"arch", "arch"}, {"build", "runtime-version"}};
    struct record reply = {0};
    child_set_deadline(&case_run->child, TIMEOUT_MS * case_run->target->deadline_factor);
    if (ask(case_run, IPC_PROCESS_INFO_2, &reply) && !record_get(&reply, "os"))
        ask(case_run, IPC_PROCESS_INFO, &reply);
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value = record_get(&reply, keys[i][1]);
        if (value && !record_get(hello, keys[i][0]))
            record_set(hello, keys[i][0], value);
    }
    record_free(&reply);
}
