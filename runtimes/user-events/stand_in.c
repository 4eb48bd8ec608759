// A preloaded library that stands in for Linux's user_events, which needs root and a kernel option.
// It takes over two ioctls on a SOCK_SEQPACKET socket, and the writes to a socket that has had a
// registration. Every other call passes through. harness/ipc/stand_in.h has what it reports.
#include "kernel.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

struct setting {
    bool is_enabled;
    struct setting *next; // an earlier one
    char name[STAND_IN_LONGEST_FORMAT];
};

// Held from reading the clock until the packet is sent, so that packets are in time order.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
struct registration *registrations;
static struct setting *settings;
static int control_listener;

struct registration *registration_at(uint64_t address, uint8_t bit)
{
    struct registration *each = registrations;
    while (each && !(each->is_active && each->request.enable_addr == address &&
                     each->request.enable_bit == bit))
        each = each->next;
    return each;
}

static bool is_enabled(const char *name)
{
    const struct setting *each = settings;
    while (each && strcmp(each->name, name) != 0)
        each = each->next;
    return !each || each->is_enabled;
}

// The socket's inode, or 0 for any other kind of descriptor.
static uint64_t file_of(int descriptor)
{
    int cause = errno;
    int type = 0;
    struct stat status;
    bool is_ours =
        getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0 &&
        type == SOCK_SEQPACKET && fstat(descriptor, &status) == 0;
    errno = cause;
    return is_ours ? status.st_ino : 0;
}

static struct stand_in_header begin_call(enum stand_in_call call)
{
    struct timespec now;
    pthread_mutex_lock(&lock);
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (struct stand_in_header){.time_ns =
                                        (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec,
                                    .call = call,
                                    .thread = (uint32_t)syscall(SYS_gettid)};
}

// Returns what a system call would. It makes no difference whether the harness is still there.
static int end_call(int descriptor, struct stand_in_header *header, int error, const void *body,
                    size_t size)
{
    if (error)
        header->error = (uint32_t)error;
    struct iovec parts[] = {{header, sizeof *header}, {(void *)body, size}};
    struct msghdr packet = {.msg_iov = parts, .msg_iovlen = 2};
    while (sendmsg(descriptor, &packet, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
    pthread_mutex_unlock(&lock);
    errno = error;
    return error ? -1 : 0;
}

static int answer_register(int descriptor, uint64_t file, struct user_reg *request)
{
    struct stand_in_header header = begin_call(STAND_IN_REGISTER);
    const char *format = (const char *)(uintptr_t)request->name_args; // NOLINT(*-int-to-ptr)
    size_t length = strnlen(format, STAND_IN_LONGEST_FORMAT);
    header.flags = request->flags;
    header.close_on_exec = (fcntl(descriptor, F_GETFD) & FD_CLOEXEC) != 0;
    struct registration *added = malloc(sizeof *added);
    if (!added)
        return end_call(descriptor, &header, ENOMEM, format, length);

    *added = (struct registration){file, *request, .is_active = true, .next = registrations};
    snprintf(added->name, sizeof added->name, "%.*s", (int)strcspn(format, " "), format);
    int error = kernel_register(request, added);
    if (error) {
        free(added);
        return end_call(descriptor, &header, error, format, length);
    }
    registrations = added;
    added->is_enabled = is_enabled(added->name);
    kernel_update(added);
    header.write_index = added->request.write_index = request->write_index;
    return end_call(descriptor, &header, 0, format, length);
}

static int answer_unregister(int descriptor, const struct user_unreg *request)
{
    struct stand_in_header header = begin_call(STAND_IN_UNREGISTER);
    struct registration *found = registration_at(request->disable_addr, request->disable_bit);
    int error = kernel_unregister(request, found);
    if (found && !error)
        found->is_active = false;
    const char *name = found ? found->name : "";
    return end_call(descriptor, &header, error, name, strlen(name));
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of libc
EXPORTED int ioctl(int descriptor, unsigned long request, ...)
{
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    // The kernel, too, looks at only 32 bits, and musl passes an int.
    bool registers = (uint32_t)request == (uint32_t)DIAG_IOCSREG;
    bool unregisters = (uint32_t)request == (uint32_t)DIAG_IOCSUNREG;
    uint64_t file = registers || unregisters ? file_of(descriptor) : 0;
    if (!file)
        return (int)syscall(SYS_ioctl, descriptor, request, argument);
    return registers ? answer_register(descriptor, file, argument)
                     : answer_unregister(descriptor, argument);
}

static bool has_registration(uint64_t file)
{
    pthread_mutex_lock(&lock);
    const struct registration *each = registrations;
    while (each && each->file != file)
        each = each->next;
    pthread_mutex_unlock(&lock);
    return each != NULL;
}

static ssize_t answer_write(int descriptor, uint64_t file, const struct iovec *parts, int count)
{
    struct stand_in_header header = begin_call(STAND_IN_WRITE);
    static uint8_t bytes[sizeof header.write_index + STAND_IN_LONGEST_BODY];
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        size_t room = sizeof bytes - size;
        size_t taken = parts[i].iov_len < room ? parts[i].iov_len : room;
        if (taken > 0)
            memcpy(bytes + size, parts[i].iov_base, taken);
        size += taken;
    }
    size_t skipped = size < sizeof header.write_index ? size : sizeof header.write_index;
    memcpy(&header.write_index, bytes, skipped);
    const struct registration *found = registrations;
    while (found && (found->file != file || found->request.write_index != header.write_index))
        found = found->next;
    int error = kernel_write(&(struct write_call){file, parts, count, bytes, size}, found, &header);
    int result = end_call(descriptor, &header, error, bytes + skipped, size - skipped);
    return result < 0 ? -1 : (ssize_t)size;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of libc
EXPORTED ssize_t writev(int descriptor, const struct iovec *parts, int count)
{
    uint64_t file = file_of(descriptor);
    if (!file || !has_registration(file))
        return syscall(SYS_writev, descriptor, parts, count);
    return answer_write(descriptor, file, parts, count);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of libc
EXPORTED ssize_t write(int descriptor, const void *bytes, size_t size)
{
    uint64_t file = file_of(descriptor);
    if (!file || !has_registration(file))
        return syscall(SYS_write, descriptor, bytes, size);
    return answer_write(descriptor, file, &(struct iovec){(void *)bytes, size}, 1);
}

static void apply_setting(struct setting *setting)
{
    pthread_mutex_lock(&lock);
    setting->next = settings;
    settings = setting;
    for (struct registration *each = registrations; each; each = each->next) {
        each->is_enabled = is_enabled(each->name);
        if (each->is_active)
            kernel_update(each);
    }
    pthread_mutex_unlock(&lock);
}

static void *serve_control(void *unused)
{
    for (int client; (client = accept4(control_listener, NULL, NULL, SOCK_CLOEXEC)) >= 0;) {
        char state = 0;
        struct setting *setting = calloc(1, sizeof *setting);
        if (setting && recv(client, &state, 1, 0) == 1 &&
            recv(client, setting->name, sizeof setting->name - 1, MSG_WAITALL) > 0) {
            setting->is_enabled = state == '1';
            apply_setting(setting);
            send(client, &state, 1, MSG_NOSIGNAL);
        } else {
            free(setting);
        }
        close(client);
    }
    return unused;
}

// A launcher loads the library too. The runtime starts after it, and takes the socket over.
__attribute__((constructor)) static void listen_for_control(void)
{
    const char *path = getenv(STAND_IN_CONTROL_VARIABLE);
    if (!path)
        return;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    unlink(path);
    control_listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(control_listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(control_listener, 1) != 0)
        return;
    sigset_t all, previous;
    pthread_t thread;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    pthread_create(&thread, NULL, serve_control, NULL);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
}
