// Makes user_events calls at the edges of what a kernel accepts, which no runtime makes, and prints
// what comes of each. tools/kernel/confirm runs it with the stand-in and with a real kernel.
#include "user-events/kernel.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LARGEST_EVENT = 70000,
    FIRST_OF_MAIN = 2, // the words before it are other threads'
};

static int data, reports;
static uint64_t words[64]; // each has the enable bit of one registration
static size_t words_used;
static struct {
    struct stand_in_header header;
    uint8_t body[STAND_IN_LONGEST_BODY];
} packet;

// Returns the size of the packet's body.
static size_t report(const char *what, long result)
{
    int error = result < 0 ? errno : 0;
    ssize_t size = recv(reports, &packet, sizeof packet, MSG_DONTWAIT);
    printf("%s: result %ld, errno %d, reported %u", what, result, error, packet.header.error);
    return size < 0 ? 0 : (size_t)size - sizeof packet.header;
}

static struct user_reg request_for(const char *format)
{
    return (struct user_reg){.size = sizeof(struct user_reg),
                             .enable_bit = 31,
                             .enable_size = 4,
                             .enable_addr = (uintptr_t)&words[words_used++],
                             .name_args = (uintptr_t)format};
}

static void try_register(const char *what, struct user_reg request)
{
    struct {
        struct user_reg request;
        uint8_t rest[8];
    } longer = {request, {[4] = 1}};
    report(what, ioctl(data, DIAG_IOCSREG, &longer));
    printf(", index %u, bits %#llx\n", longer.request.write_index,
           (unsigned long long)words[words_used - 1]);
}

static void try_unregister(const char *what, struct user_unreg request)
{
    report(what, ioctl(data, DIAG_IOCSUNREG, &request));
    size_t word = (request.disable_addr - (uintptr_t)words) / sizeof *words;
    printf(", bits %#llx\n", (unsigned long long)words[word]);
}

static void try_write(uint32_t index, size_t size)
{
    static uint8_t bytes[LARGEST_EVENT];
    char what[64];
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(i % 251);
    memcpy(bytes, &index, sizeof index);
    snprintf(what, sizeof what, "write %zu bytes to %u", size, index);
    size_t received = report(what, write(data, bytes, size));
    printf(", %zu arrive %s\n", received,
           memcmp(packet.body, bytes + sizeof index, received) == 0 ? "intact" : "changed");
}

static void try_names(void)
{
    static const char *const names[] = {"a", "a", "a:b", "a/b", "a-b.c", "1", "\xc3\xa9"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        try_register(names[i], request_for(names[i]));
    // The last of these do not fit, with their terminator.
    char format[STAND_IN_LONGEST_FORMAT + 2];
    for (int length = STAND_IN_LONGEST_FORMAT - 1; length < (int)sizeof format; length++) {
        snprintf(format, sizeof format, "long u8 %0*d", length - 8, 0);
        try_register("a long format", request_for(format));
    }
}

#define TRY_REGISTER_WITH(change)                                                                  \
    do {                                                                                           \
        struct user_reg request = request_for("changed");                                          \
        request.change;                                                                            \
        try_register(#change, request);                                                            \
    } while (0)

static void try_requests(void)
{
    TRY_REGISTER_WITH(size -= 1);
    TRY_REGISTER_WITH(size += 4);
    TRY_REGISTER_WITH(size += 8);
    TRY_REGISTER_WITH(size = 4097);
    TRY_REGISTER_WITH(flags = 4);
    TRY_REGISTER_WITH(enable_size = 2);
    TRY_REGISTER_WITH(enable_size = 8);
    TRY_REGISTER_WITH(enable_bit = 0);
    TRY_REGISTER_WITH(enable_bit = 32);
    TRY_REGISTER_WITH(enable_addr += 2);
    TRY_REGISTER_WITH(enable_addr = (uintptr_t)&words[FIRST_OF_MAIN]);
}

static void try_unregistrations(void)
{
    uint32_t size = sizeof(struct user_unreg);
    uint64_t first = (uintptr_t)&words[FIRST_OF_MAIN];
    try_unregister("a short request", (struct user_unreg){size - 1, 31, 0, 0, first});
    try_unregister("a long request", (struct user_unreg){4097, 31, 0, 0, first});
    try_unregister("a reserved field", (struct user_unreg){size, 31, 1, 0, first});
    try_unregister("another bit", (struct user_unreg){size, 30, 0, 0, first});
    try_unregister("the first", (struct user_unreg){size, 31, 0, 0, first});
    try_unregister("the first again", (struct user_unreg){size, 31, 0, 0, first});
}

static void *unregister_newest(void *what)
{
    uint64_t newest = (uintptr_t)&words[words_used - 1];
    try_unregister(what, (struct user_unreg){sizeof(struct user_unreg), 31, 0, 0, newest});
    return NULL;
}

static void on_new_thread(void *(*work)(void *), const char *what)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, work, (void *)what) == 0)
        pthread_join(thread, NULL);
}

static void *register_on_thread(void *what)
{
    try_register(what, request_for("plain"));
    on_new_thread(unregister_newest, "a thread that the owner starts");
    try_register(what, request_for("plain"));
    return NULL;
}

// This thread must not have registered yet.
static void try_threads(void)
{
    on_new_thread(register_on_thread, "on a thread");
    unregister_newest("the thread that started the owner");
    on_new_thread(unregister_newest, "another thread that it starts");
}

int main(void)
{
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET, 0, pair) != 0) {
        perror("socketpair");
        return 1;
    }
    data = pair[0];
    reports = pair[1];
    try_threads();
    try_names();
    try_requests();
    static const size_t sizes[] = {3, 4, 5, 4100, 8188, 8189, LARGEST_EVENT, 5};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        try_write(0, sizes[i]);
    try_write(100, 5);
    try_write(UINT32_MAX, 5);
    try_unregistrations();
    return 0;
}
