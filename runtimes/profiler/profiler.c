// The profilers that scenarios ask a runtime to load. The first watches nothing, and appends what
// happens to it to profiler.txt in the working folder. The second is in witness.c.
#include "profiler/corprof.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// On the wire, 0102030405060708090a0b0c0d0e0f10.
#define OWN_CLASS ((com_guid){0x04030201, 0x0605, 0x0807, {9, 10, 11, 12, 13, 14, 15, 16}})
#define FAILED 0x80004005U

com_class_finder DllGetClassObject;

static bool guid_equals(const com_guid *given, com_guid wanted)
{
    return memcmp(given, &wanted, sizeof wanted) == 0;
}

static uint32_t append_to_log(const char *what, const char *data, uint32_t size)
{
    FILE *log = fopen("profiler.txt", "a");
    if (!log)
        return FAILED;
    fprintf(log, "%s%.*s;", what, (int)size, size ? data : "");
    return fclose(log) == 0 ? 0 : FAILED;
}

// Both objects are static, so references need no counting.
static uint32_t ignore_reference(void *self)
{
    (void)self;
    return 1;
}

static uint32_t succeed(void *self)
{
    (void)self;
    return 0;
}

static uint32_t query_profiler(void *self, const com_guid *interface, void **found)
{
    bool known = guid_equals(interface, COM_PROFILER_CALLBACK_2) ||
                 guid_equals(interface, COM_PROFILER_CALLBACK_3);
    *found = known ? self : NULL;
    return known ? 0 : COM_NO_INTERFACE;
}

static uint32_t initialize(void *self, void *runtime)
{
    (void)self, (void)runtime;
    return append_to_log("started", NULL, 0);
}

static uint32_t initialize_for_attach(void *self, void *runtime, const void *data, uint32_t size)
{
    (void)self, (void)runtime;
    return append_to_log("attaching:", data, size);
}

static uint32_t attach_complete(void *self)
{
    (void)self;
    return append_to_log("attached", NULL, 0);
}

static uint32_t query_factory(void *self, const com_guid *interface, void **found)
{
    *found = guid_equals(interface, COM_CLASS_FACTORY) ? self : NULL;
    return *found ? 0 : COM_NO_INTERFACE;
}

static uint32_t create_instance(void *self, void *outer, const com_guid *interface, void **made)
{
    static const com_profiler methods = {
        .unknown = {query_profiler, ignore_reference, ignore_reference},
        .initialize = initialize,
        .shutdown = succeed,
        .initialize_for_attach = initialize_for_attach,
        .attach_complete = attach_complete,
        .detach_succeeded = succeed};
    static const com_profiler *profiler = &methods;
    (void)self, (void)outer;
    return query_profiler(&profiler, interface, made);
}

static uint32_t create_witness(void *self, void *outer, const com_guid *interface, void **made)
{
    static struct com_object_methods methods = {
        .unknown = {query_profiler, ignore_reference, ignore_reference}};
    static const struct com_object_methods *witness = &methods;
    (void)self, (void)outer;
    // The caller removes the arguments, so one function can ignore any callback.
    for (size_t i = 0; i < CALLBACK_METHOD_COUNT; i++)
        methods.numbered[i] = (com_method *)succeed;
    witness_install(methods.numbered);
    return query_profiler(&witness, interface, made);
}

uint32_t DllGetClassObject(const com_guid *class_id, const com_guid *interface, void **found)
{
    static const com_factory witness_methods = {{query_factory, ignore_reference, ignore_reference},
                                                create_witness};
    static const com_factory *witness_factory = &witness_methods;
    static const com_factory methods = {{query_factory, ignore_reference, ignore_reference},
                                        create_instance};
    static const com_factory *factory = &methods;
    if (guid_equals(class_id, WITNESS_CLASS))
        return query_factory(&witness_factory, interface, found);
    return guid_equals(class_id, OWN_CLASS) ? query_factory(&factory, interface, found)
                                            : COM_NO_CLASS;
}
