// Starts a host as a runtime starts, then answers the agent protocol until its input ends.
#include "common/heap.h"
#include "common/payloads.h"
#include "common/verbs.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    STATUS_CANNOT_START = 1,
    STATUS_USAGE = 2,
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
    if (fault_active->edit_environment)
        fault_active->edit_environment();
    host.configure(&options, &startup);
    if (fault_active->edit_options)
        fault_active->edit_options(&options);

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
    request asked;
    request_parse(&asked, line, stdout);
    if (!asked.verb)
        return;
    const verb *found = find_verb(host.verbs, asked.verb);
    if (!found)
        found = find_verb(common_verbs, asked.verb);
    if (!found)
        request_unsupported(&asked, NULL);
    else if (!asked.refusal)
        found->run(&asked);
    request_finish(&asked);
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

static int run_runtime(void)
{
    locate_program();
    int error = start_eventpipe();
    if (error) {
        fprintf(stderr, "host-%s: cannot start: %s\n", host.name, strerror(error));
        return STATUS_CANNOT_START;
    }
    host.register_providers();
    if (fault_is("rundown-before-start"))
        eventpipe_runtime_started();
    eventpipe_wait_for_resume();

    static managed_thread main_thread;
    managed_attach(&main_thread, "Main");
    code_load_assembly(&code_core_library);
    if (host.start)
        host.start();
    eventpipe_runtime_started();
    if (fault_active->after_start)
        fault_active->after_start();

    int status = run_agent();
    process_finish_traces("no-finish-at-return");
    return status;
}

static void print_usage(FILE *output)
{
    fprintf(output,
            "usage: host-%s [--fault NAME | --list-faults]\n"
            "A runtime for epconform to test. It reads the agent protocol on standard input.\n",
            host.name);
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--list-faults") == 0) {
        fault_list(host.faults, stdout);
        return 0;
    }
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        print_usage(stdout);
        return 0;
    }
    if (argc == 3 && strcmp(argv[1], "--fault") == 0) {
        if (fault_activate(host.faults, argv[2]))
            return run_runtime();
        fprintf(stderr, "host-%s: there is no fault '%s'; --list-faults names them\n", host.name,
                argv[2]);
        return STATUS_USAGE;
    }
    if (argc == 1)
        return run_runtime();
    print_usage(stderr);
    return STATUS_USAGE;
}
