// The assemblies, types and methods of the simulated program. A method is a C function that
// pushes a frame (managed.h); it is "compiled", and so given an address, when first called.
#ifndef HOST_CODE_H
#define HOST_CODE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CODE_METHOD_SIZE = 64,
    CODE_CALL_OFFSET = 16, // where in a method its frames point
    CODE_HEAP_SIZE = 4096 * CODE_METHOD_SIZE,
    CODE_NAME_CAPACITY = 4096, // for code_assembly_name and code_assembly_path
};

// The address of each of these three is its id in events. All must outlive their use in a trace.
typedef struct managed_assembly {
    const char *name;
    const char *version;
    const char *public_key_token; // NULL if it has none
    bool collectible;

    int module; // its address is the module's id
    bool loaded;
    struct managed_assembly *next;
} managed_assembly;

typedef struct managed_type managed_type;

typedef struct {
    managed_type *const *types;
    uint32_t count;
} generic_arguments;

struct managed_type {
    managed_assembly *assembly;
    const char *name;
    uint8_t element_type; // ECMA-335's ELEMENT_TYPE_*
    generic_arguments arguments;
    bool broken;

    atomic_bool loaded;
};

typedef struct managed_method {
    managed_type *type;
    const char *name;
    const char *signature;
    generic_arguments arguments;
    bool broken;

    uint32_t token;
    _Atomic uintptr_t address;
    struct managed_method *next;
} managed_method;

enum {
    ELEMENT_TYPE_INT32 = 0x08,
    ELEMENT_TYPE_INT64 = 0x0A,
    ELEMENT_TYPE_CLASS = 0x12,
    ELEMENT_TYPE_GENERIC_INSTANCE = 0x15,
};

extern managed_assembly code_core_library;
extern managed_assembly code_agent;
extern managed_type code_workloads;

#define CODE_CLASS(owner, full_name)                                                               \
    {                                                                                              \
        .assembly = (owner), .name = (full_name), .element_type = ELEMENT_TYPE_CLASS               \
    }
#define CODE_METHOD(owner, method_name, method_signature)                                          \
    {                                                                                              \
        .type = (owner), .name = (method_name), .signature = (method_signature)                    \
    }

// Each does its work, and reports it, unless it has been done. A broken thing fails every time.
void code_load_assembly(managed_assembly *assembly);
void code_unload_assembly(managed_assembly *assembly);
bool code_load_type(managed_type *type);
bool code_compile(managed_method *method);

// `Name, Version=..., Culture=neutral, PublicKeyToken=...`, and the file. Both return `text`.
const char *code_assembly_name(const managed_assembly *assembly, char text[CODE_NAME_CAPACITY]);
const char *code_assembly_path(const managed_assembly *assembly, char text[CODE_NAME_CAPACITY]);

// Held while anything is loaded or compiled, and while that is reported.
void code_lock(void);
void code_unlock(void);
// The compiled methods, newest first. The list only grows at its head, so a walk needs no lock.
const managed_method *code_methods(void);
size_t code_count_assemblies(void);
// The loaded assemblies, newest first and then NULL, for the caller to free. NULL without memory.
const managed_assembly **code_list_assemblies(void);

// The address of the one application domain is its id.
extern const int code_domain;

#endif
