// As much of COM and of ICorProfilerCallback3 as it takes to load a profiler and start it.
// An object begins with a pointer to its methods, and each method takes the object first.
#ifndef PROFILER_COM_H
#define PROFILER_COM_H

#include <stdint.h>

typedef struct {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
} com_guid;

#define COM_CLASS_FACTORY ((com_guid){1, 0, 0, {0xC0, 0, 0, 0, 0, 0, 0, 0x46}})
#define COM_PROFILER_CALLBACK_2                                                                    \
    ((com_guid){0x8A8CC829, 0xCCF2, 0x49FE, {0xBB, 0xAE, 0x0F, 0x02, 0x22, 0x28, 0x07, 0x1A}})
#define COM_PROFILER_CALLBACK_3                                                                    \
    ((com_guid){0x4FD2ED52, 0x7731, 0x4B8D, {0x94, 0x69, 0x03, 0xD2, 0xCC, 0x30, 0x86, 0xC5}})

#define COM_NO_INTERFACE 0x80004002U
#define COM_NO_CLASS 0x80040111U

typedef struct {
    uint32_t (*query_interface)(void *self, const com_guid *interface, void **found);
    uint32_t (*add_reference)(void *self);
    uint32_t (*release)(void *self);
} com_unknown;

typedef struct {
    com_unknown unknown;
    uint32_t (*create_instance)(void *self, void *outer, const com_guid *interface, void **made);
} com_factory;

typedef struct {
    com_unknown unknown;
    uint32_t (*initialize)(void *self, void *runtime);
    uint32_t (*shutdown)(void *self);
    void (*notifications[75])(void); // called only for a profiler that asks for them
    uint32_t (*initialize_for_attach)(void *self, void *runtime, const void *data, uint32_t size);
    uint32_t (*attach_complete)(void *self);
    uint32_t (*detach_succeeded)(void *self);
} com_profiler;

// The type of a library's DllGetClassObject.
typedef uint32_t com_class_finder(const com_guid *class_id, const com_guid *interface,
                                  void **found);

#endif
