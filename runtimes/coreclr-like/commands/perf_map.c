// The two files from which Linux's perf learns the names of compiled methods. perf-PID.map has a
// line for each; jit-PID.dump has a header and a record for each, in the byte order of its
// first word. The code lock guards both.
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
    JITDUMP_HEADER_SIZE = 40,
    JIT_CODE_LOAD = 0,
    LOAD_FIELDS_SIZE = 56, // before the name and the code
};

extern const ElfW(Ehdr) own_header __asm__("__ehdr_start");

static FILE *map;
static FILE *jitdump;

static const char *describe(const managed_method *method, char name[CODE_NAME_CAPACITY])
{
    snprintf(name, CODE_NAME_CAPACITY, "[%s] %s::%s()[Optimized]", method->type->assembly->name,
             method->type->name, method->name);
    return name;
}

static void add_line(const managed_method *method)
{
    char name[CODE_NAME_CAPACITY];
    fprintf(map, "0x%" PRIxPTR " %x %s\n", method->address, CODE_METHOD_SIZE,
            describe(method, name));
    fflush(map);
}

static void add_record(const managed_method *method)
{
    static const char code[CODE_METHOD_SIZE];
    char name[CODE_NAME_CAPACITY];
    size_t name_size = strlen(describe(method, name)) + 1;
    EVENTPIPE_PAYLOAD(fields, LOAD_FIELDS_SIZE);
    eventpipe_put_u32(&fields, JIT_CODE_LOAD);
    eventpipe_put_u32(&fields, (uint32_t)(LOAD_FIELDS_SIZE + name_size + sizeof code));
    eventpipe_put_u64(&fields, managed_now_ns());
    eventpipe_put_u32(&fields, (uint32_t)getpid());
    eventpipe_put_u32(&fields, (uint32_t)eventpipe_thread_id());
    eventpipe_put_u64(&fields, method->address); // where the code is mapped
    eventpipe_put_u64(&fields, method->address); // where it starts
    eventpipe_put_u64(&fields, sizeof code);
    eventpipe_put_u64(&fields, method->token); // any number of its own
    fwrite(fields.bytes, fields.size, 1, jitdump);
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
    EVENTPIPE_PAYLOAD(header, JITDUMP_HEADER_SIZE);
    eventpipe_put_u32(&header, JITDUMP_MAGIC);
    eventpipe_put_u32(&header, 1); // the version
    eventpipe_put_u32(&header, JITDUMP_HEADER_SIZE);
    eventpipe_put_u32(&header, own_header.e_machine);
    eventpipe_put_u32(&header, 0); // padding
    eventpipe_put_u32(&header, (uint32_t)getpid());
    eventpipe_put_u64(&header, managed_now_ns());
    eventpipe_put_u64(&header, 0); // flags
    fwrite(header.bytes, header.size, 1, jitdump);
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
