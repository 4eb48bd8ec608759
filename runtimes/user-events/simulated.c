// Simulates the user_events of Linux 6.12 with perf as the reader, except that it parses no fields.
// tools/kernel/confirm compares it with that kernel.
#include "kernel.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    KNOWN_FLAGS = 3,
    LARGEST_REQUEST = 4096,
    // PERF_MAX_TRACE_SIZE, less the fields that the kernel adds, and with the write index.
    LARGEST_WRITE = 8192 - 8 + 4,
};

// A kernel keeps registrations not for the process, but for the first thread that makes one and the
// threads that descend from it afterwards. Only these can unregister, and once all have ended the
// enable bits stay as they are. Nothing here is freed, since registrations point to it.
struct kernel_state {
    struct member *members;
};

struct member {
    struct kernel_state *owners;
    long thread; // 0 until it runs
    void *(*start)(void *);
    void *argument;
    struct member *next;
};

static _Thread_local struct kernel_state *own_state __attribute__((tls_model("initial-exec")));

static void add_member(struct member *member)
{
    struct member **first = &member->owners->members;
    member->next = __atomic_load_n(first, __ATOMIC_SEQ_CST);
    while (!__atomic_compare_exchange_n(first, &member->next, member, false, __ATOMIC_SEQ_CST,
                                        __ATOMIC_SEQ_CST))
        continue;
}

// This runs before a sanitizer knows the thread, so it calls nothing that one intercepts.
static void *start_member(void *argument)
{
    struct member *member = argument;
    own_state = member->owners;
    __atomic_store_n(&member->thread, syscall(SYS_gettid), __ATOMIC_SEQ_CST);
    return member->start(member->argument);
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of libc
EXPORTED int pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                            void *(*start)(void *), void *argument)
{
    union {
        void *symbol;
        __typeof__(pthread_create) *call;
    } real = {dlsym(RTLD_NEXT, "pthread_create")};
    if (!own_state)
        return real.call(thread, attributes, start, argument);
    struct member *member = malloc(sizeof *member);
    if (!member)
        return EAGAIN;
    *member = (struct member){own_state, .start = start, .argument = argument};
    int error = real.call(thread, attributes, start_member, member);
    if (error)
        free(member);
    else
        add_member(member);
    return error;
}

static bool create_own_state(void)
{
    struct {
        struct kernel_state state;
        struct member first;
    } *created = malloc(sizeof *created);
    if (!created)
        return false;
    own_state = &created->state;
    own_state->members = &created->first;
    created->first = (struct member){own_state, .thread = syscall(SYS_gettid)};
    return true;
}

static bool has_live_thread(const struct kernel_state *state)
{
    for (const struct member *each = __atomic_load_n(&state->members, __ATOMIC_SEQ_CST); each;
         each = each->next) {
        long thread = __atomic_load_n(&each->thread, __ATOMIC_SEQ_CST);
        if (thread == 0 || syscall(SYS_tgkill, getpid(), thread, 0) == 0)
            return true;
    }
    return false;
}

static void set_enable_bit(const struct user_reg *request, bool is_set)
{
    void *word = (void *)(uintptr_t)request->enable_addr; // NOLINT(performance-no-int-to-ptr)
    uint64_t bit = (uint64_t)1 << request->enable_bit;
    if (request->enable_size == 4 && is_set)
        __atomic_fetch_or((uint32_t *)word, (uint32_t)bit, __ATOMIC_SEQ_CST);
    else if (request->enable_size == 4)
        __atomic_fetch_and((uint32_t *)word, (uint32_t)~bit, __ATOMIC_SEQ_CST);
    else if (is_set)
        __atomic_fetch_or((unsigned long *)word, (unsigned long)bit, __ATOMIC_SEQ_CST);
    else
        __atomic_fetch_and((unsigned long *)word, (unsigned long)~bit, __ATOMIC_SEQ_CST);
}

// Within a file, each name has one index, and they count from 0.
static uint32_t choose_index(const struct registration *added)
{
    uint32_t unused = 0;
    for (const struct registration *each = registrations; each; each = each->next) {
        if (each->file != added->file)
            continue;
        if (strcmp(each->name, added->name) == 0)
            return each->request.write_index;
        if (each->request.write_index >= unused)
            unused = each->request.write_index + 1;
    }
    return unused;
}

// A request may be longer than the kernel's struct, if the rest is zero.
static bool is_too_long(const void *request, size_t size, size_t known_size)
{
    for (size_t i = known_size; i < size; i++) {
        if (size > LARGEST_REQUEST || ((const uint8_t *)request)[i] != 0)
            return true;
    }
    return false;
}

int kernel_register(struct user_reg *request, struct registration *registration)
{
    const char *format = (const char *)(uintptr_t)request->name_args; // NOLINT(*-int-to-ptr)
    size_t width = request->enable_size;
    if (is_too_long(request, request->size, sizeof *request))
        return E2BIG;
    if (request->size < sizeof *request || request->flags & ~KNOWN_FLAGS)
        return EINVAL;
    if ((width != 4 && width != sizeof(long)) || request->enable_bit >= 8 * width ||
        request->enable_addr % width != 0)
        return EINVAL;
    if (!own_state && !create_own_state())
        return ENOMEM;
    const struct registration *earlier = registration_at(request->enable_addr, request->enable_bit);
    if (earlier && earlier->state == own_state)
        return EADDRINUSE;
    if (strnlen(format, STAND_IN_LONGEST_FORMAT) == STAND_IN_LONGEST_FORMAT)
        return EINVAL;
    // A colon starts a list of flags, and the kernel knows none. A name becomes a folder's.
    if (strpbrk(registration->name, ":/"))
        return EINVAL;
    registration->state = own_state;
    request->write_index = choose_index(registration);
    return 0;
}

int kernel_unregister(const struct user_unreg *request, struct registration *registration)
{
    if (is_too_long(request, request->size, sizeof *request))
        return E2BIG;
    if (request->size < sizeof *request || request->reserved || request->reserved2)
        return EINVAL;
    if (!registration || registration->state != own_state)
        return ENOENT;
    set_enable_bit(&registration->request, false);
    return 0;
}

void kernel_update(struct registration *registration)
{
    if (has_live_thread(registration->state))
        set_enable_bit(&registration->request, registration->is_enabled);
}

int kernel_write(const struct write_call *call, const struct registration *registration,
                 struct stand_in_header *header)
{
    if (call->size < sizeof header->write_index)
        return EFAULT;
    if (header->write_index > INT32_MAX)
        return EINVAL;
    if (!registration)
        return ENOENT;
    if (!registration->is_enabled)
        return EBADF;
    if (call->size > LARGEST_WRITE)
        header->error = EMSGSIZE;
    return 0;
}
