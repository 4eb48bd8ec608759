#include "host/vm/code.h"

#include "host/host.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    METHOD_TOKEN_TABLE = 0x06000000
};

managed_assembly code_core_library = {.name = "System.Private.CoreLib",
                                      .version = "10.0.0.0",
                                      .public_key_token = "7cec85d7bea7798e"};
managed_assembly code_agent = {.name = "epconform-agent", .version = "1.0.0.0"};
managed_type code_workloads = CODE_CLASS(&code_agent, "EpConform.Agent.Workloads");
const int code_domain;

// Nothing reaches a safepoint while it holds this lock, so running threads may wait for it.
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static managed_assembly *assemblies;
static managed_method *_Atomic methods;
static uint32_t method_count;
// Never touched: it only reserves addresses, inside the program's own image.
static char code_heap[CODE_HEAP_SIZE];

void code_lock(void)
{
    pthread_mutex_lock(&lock);
}

void code_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

size_t code_count_assemblies(void)
{
    size_t count = 0;
    code_lock();
    for (const managed_assembly *each = assemblies; each; each = each->next)
        count++;
    code_unlock();
    return count;
}

const managed_assembly **code_list_assemblies(void)
{
    code_lock();
    const managed_assembly **list = calloc(code_count_assemblies() + 1, sizeof(void *));
    size_t count = 0;
    for (const managed_assembly *each = assemblies; list && each; each = each->next)
        list[count++] = each;
    code_unlock();
    return list;
}

const managed_method *code_methods(void)
{
    return methods;
}

void code_load_assembly(managed_assembly *assembly)
{
    code_lock();
    if (!assembly->loaded) {
        assembly->loaded = true;
        assembly->next = assemblies;
        assemblies = assembly;
        HOST_NOTIFY(assembly_loaded, assembly);
    }
    code_unlock();
}

void code_unload_assembly(managed_assembly *assembly)
{
    code_lock();
    for (managed_assembly **link = &assemblies; *link; link = &(*link)->next) {
        if (*link == assembly) {
            *link = assembly->next;
            assembly->loaded = false;
            HOST_NOTIFY(assembly_unloaded, assembly);
            break;
        }
    }
    code_unlock();
}

static void load_arguments(generic_arguments arguments)
{
    for (uint32_t i = 0; i < arguments.count; i++)
        code_load_type(arguments.types[i]);
}

bool code_load_type(managed_type *type)
{
    code_lock();
    if (!type->loaded) {
        code_load_assembly(type->assembly);
        load_arguments(type->arguments);
        type->loaded = !type->broken;
        HOST_NOTIFY(type_loaded, type);
    }
    code_unlock();
    return !type->broken;
}

bool code_compile(managed_method *method)
{
    if (method->address)
        return true;
    code_lock();
    if (!method->address) {
        code_load_type(method->type);
        load_arguments(method->arguments);
        if (!method->token)
            method->token = METHOD_TOKEN_TABLE + ++method_count;
        HOST_NOTIFY(method_compiling, method);
        if (!method->broken) {
            size_t offset = (size_t)(method->token - METHOD_TOKEN_TABLE) * CODE_METHOD_SIZE;
            assert(offset < sizeof code_heap);
            method->address = (uintptr_t)&code_heap[offset];
            method->next = methods;
            methods = method;
        }
        HOST_NOTIFY(method_compiled, method);
    }
    code_unlock();
    return !method->broken;
}

const char *code_assembly_name(const managed_assembly *assembly, char text[CODE_NAME_CAPACITY])
{
    snprintf(text, CODE_NAME_CAPACITY, "%s, Version=%s, Culture=neutral, PublicKeyToken=%s",
             assembly->name, assembly->version,
             assembly->public_key_token ? assembly->public_key_token : "null");
    return text;
}

const char *code_assembly_path(const managed_assembly *assembly, char text[CODE_NAME_CAPACITY])
{
    snprintf(text, CODE_NAME_CAPACITY, "%s/%s.dll", host_folder(), assembly->name);
    return text;
}
