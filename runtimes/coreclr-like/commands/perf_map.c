// The two files from which Linux's perf learns the names of compiled methods. perf-PID.map has a
// line for each; jit-PID.dump has a header and a record for each, in the CPU's own byte order.
// The code lock guards both.
#include "coreclr-like/commands/commands.h"
#include "coreclr-like/knobs.h"

#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <unistd.h>

enum {
    BOTH_FILES = 1,
    JITDUMP_ONLY = 2,
    MAP_ONLY = 3,
    JITDUMP_MAGIC = 0x4A695444,
    JIT_CODE_LOAD = 0,
};

typedef struct {
    uint32_t magic, version, size, machine, reserved, pid;
    uint64_t timestamp, flags;
} jitdump_header;

// The method's name, with its terminator, and its code follow.
typedef struct {
    uint32_t kind, size;
    uint64_t timestamp;
    uint32_t pid, thread;
    uint64_t address, code_address, code_size, index;
} jitdump_load;

extern const ElfW(Ehdr) own_header __asm__("__ehdr_start");

static FILE *map;
static FILE *jitdump;

static const char *describe(const managed_method *method, char name[CODE_NAME_ROOM])
{
    snprintf(name, CODE_NAME_ROOM, "[%s] %s::%s()[Optimized]", method->type->assembly->name,
             method->type->name, method->name);
    return name;
}

static void add_line(const managed_method *method)
{
    char name[CODE_NAME_ROOM];
    fprintf(map, "0x%" PRIxPTR " %x %s\n", method->address, CODE_METHOD_SIZE,
            describe(method, name));
    fflush(map);
}

static void add_record(const managed_method *method)
{
    static const char code[CODE_METHOD_SIZE];
    char name[CODE_NAME_ROOM];
    size_t name_size = strlen(describe(method, name)) + 1;
    jitdump_load load = {.kind = JIT_CODE_LOAD,
                         .size = (uint32_t)(sizeof load + name_size + sizeof code),
                         .timestamp = managed_now_ns(),
                         .pid = (uint32_t)getpid(),
                         .thread = (uint32_t)eventpipe_thread_id(),
                         .address = method->address,
                         .code_address = method->address,
                         .code_size = sizeof code,
                         .index = method->token};
    fwrite(&load, sizeof load, 1, jitdump);
    fwrite(name, name_size, 1, jitdump);
    fwrite(code, sizeof code, 1, jitdump);
    fflush(jitdump);
}

void perf_map_add(const managed_method *method)
{
    if (map && method->address)
        add_line(method);
    if (jitdump && method->address)
        add_record(method);
}

static FILE *create(const char *prefix, const char *extension)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s-%ld.%s", coreclr_perf_map_folder(), prefix, (long)getpid(),
             extension);
    return fopen(path, "we");
}

static void begin_map(void)
{
    map = create("perf", "map");
    for (const managed_method *method = code_methods(); map && method; method = method->next)
        add_line(method);
}

static void begin_jitdump(void)
{
    jitdump = create("jit", "dump");
    if (!jitdump)
        return;
    jitdump_header header = {.magic = JITDUMP_MAGIC,
                             .version = 1,
                             .size = sizeof header,
                             .machine = own_header.e_machine,
                             .pid = (uint32_t)getpid(),
                             .timestamp = managed_now_ns()};
    fwrite(&header, sizeof header, 1, jitdump);
    fflush(jitdump);
    for (const managed_method *method = code_methods(); method; method = method->next)
        add_record(method);
}

// Like CoreCLR, it says nothing of a file that cannot be created.
uint32_t perf_map_enable(uint32_t type)
{
    if (type < BOTH_FILES || type > MAP_ONLY)
        return EVENTPIPE_INVALID_ARGUMENT;
    code_lock();
    if (!map && type != JITDUMP_ONLY)
        begin_map();
    if (!jitdump && type != MAP_ONLY)
        begin_jitdump();
    code_unlock();
    return EVENTPIPE_OK;
}

void perf_map_disable(void)
{
    code_lock();
    if (map)
        fclose(map);
    if (jitdump)
        fclose(jitdump);
    map = jitdump = NULL;
    code_unlock();
}
