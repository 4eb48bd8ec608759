// Starts a host as a runtime starts, then answers the agent protocol until its input ends.
#include "host/agent/payloads.h"
#include "host/agent/verbs.h"
#include "host/clr/heap.h"
#include "host/clr/threading.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STATUS_CANNOT_START = 1
};

#if defined __x86_64__
#define RUNTIME_IDENTIFIER "linux-x64"
#elif defined __i386__
#define RUNTIME_IDENTIFIER "linux-x86"
#elif defined __aarch64__
#define RUNTIME_IDENTIFIER "linux-arm64"
#elif defined __arm__
#define RUNTIME_IDENTIFIER "linux-arm"
#elif defined __s390x__
#define RUNTIME_IDENTIFIER "linux-s390x"
#else
#define RUNTIME_IDENTIFIER "linux"
#endif

static const verb *const common_verbs[] = {
    process_verbs, source_verbs,   thread_verbs,   gc_verbs,        exception_verbs,
    payload_verbs, activity_verbs, snapshot_verbs, threading_verbs, NULL,
};

static managed_type program_type = CODE_CLASS(&code_agent, "EpConform.Agent.Program");
static managed_method main_method = CODE_METHOD(&program_type, "Main", "int32  ()");

static char program[PATH_MAX];
static char folder[PATH_MAX];

const char *host_program(void)
{
    return program;
}

const char *host_folder(void)
{
    return folder;
}

static void locate_program(void)
{
    if (readlink("/proc/self/exe", program, sizeof program - 1) <= 0)
        snprintf(program, sizeof program, "./host-%s", host.name);
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(program, '/') - program), program);
}

static int start_eventpipe(void)
{
    eventpipe_file_session startup = {0};
    eventpipe_options options = {.entry_assembly = code_agent.name,
                                 .product_version = HOST_VERSION,
                                 .runtime_identifier = RUNTIME_IDENTIFIER};
    host.configure(&options, &startup);

    // The library's set-up costs the kernel some 10 ms more once a second thread exists.
    process_block_signals();
    int error = eventpipe_initialize(&options);
    return error ? error : process_watch_signals();
}

static const verb *find_verb(const verb *const *tables, const char *name)
{
    for (; *tables; tables++) {
        for (const verb *entry = *tables; entry->name; entry++) {
            if (strcmp(entry->name, name) == 0)
                return entry;
        }
    }
    return NULL;
}

static void answer(char *line)
{
    request incoming;
    request_parse(&incoming, line, stdout);
    if (!incoming.verb)
        return;
    const verb *found = find_verb(host.verbs, incoming.verb);
    if (!found)
        found = find_verb(common_verbs, incoming.verb);
    if (!found)
        request_unsupported(&incoming, NULL);
    else if (!incoming.refusal)
        found->run(&incoming);
    request_finish(&incoming);
}

static bool read_line(char **line, size_t *capacity)
{
    managed_block();
    ssize_t length = getline(line, capacity, stdin);
    managed_unblock();
    return length >= 0;
}

static int run_agent(void)
{
    MANAGED_CALL(&main_method);
    sources_register();
    printf("hello protocol=1 runtime=%s version=%s pid=%ld thread=%" PRIu64 "\n", host.name,
           HOST_VERSION, (long)getpid(), eventpipe_thread_id());
    fflush(stdout);

    char *line = NULL;
    size_t capacity = 0;
    int status = 0;
    while (!process_is_returning(&status) && read_line(&line, &capacity))
        answer(line);
    free(line);
    return status;
}

int main(void)
{
    locate_program();
    int error = start_eventpipe();
    if (error) {
        fprintf(stderr, "host-%s: cannot start: %s\n", host.name, strerror(error));
        return STATUS_CANNOT_START;
    }
    host.register_providers();
    eventpipe_wait_for_resume();

    static managed_thread main_thread;
    managed_attach(&main_thread, "Main");
    code_load_assembly(&code_core_library);
    if (host.start)
        host.start();
    eventpipe_runtime_started();

    int status = run_agent();
    process_finish_traces();
    return status;
}
