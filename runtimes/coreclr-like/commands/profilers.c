// Loads a native profiler and tells it that it has started or attached. There is no
// ICorProfilerInfo to give it, so it must be one that asks the runtime for nothing.
#include "coreclr-like/commands/commands.h"
#include "profiler/com.h"

#include <dlfcn.h>

#define MODULE_NOT_FOUND 0x8007007EU
#define FUNCTION_NOT_FOUND 0x8007007FU
#define PROFILER_ALREADY_ACTIVE 0x8013136AU

static com_guid from_wire(const uint8_t *bytes)
{
    com_guid guid = {
        .first = (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | (uint32_t)bytes[3] << 24,
        .second = (uint16_t)(bytes[4] | bytes[5] << 8),
        .third = (uint16_t)(bytes[6] | bytes[7] << 8),
    };
    memcpy(guid.rest, bytes + 8, sizeof guid.rest);
    return guid;
}

static uint32_t create(void *library, const eventpipe_request *command, void **profiler)
{
    com_class_finder *find_class = (com_class_finder *)dlsym(library, "DllGetClassObject");
    if (!find_class)
        return FUNCTION_NOT_FOUND;
    com_guid class_id = from_wire(command->profiler.bytes);
    void *factory = NULL;
    uint32_t result = find_class(&class_id, &COM_CLASS_FACTORY, &factory);
    if (result != EVENTPIPE_OK)
        return result;
    const com_factory *methods = *(const com_factory **)factory;
    result = methods->create_instance(factory, NULL, &COM_PROFILER_CALLBACK_3, profiler);
    methods->unknown.release(factory);
    return result;
}

static uint32_t start(void *profiler, const eventpipe_request *command)
{
    const com_profiler *methods = *(const com_profiler **)profiler;
    if (command->kind == EVENTPIPE_STARTUP_PROFILER)
        return methods->initialize(profiler, NULL);
    uint32_t result =
        methods->initialize_for_attach(profiler, NULL, command->data, (uint32_t)command->data_size);
    if (result == EVENTPIPE_OK)
        methods->attach_complete(profiler);
    return result;
}

uint32_t profilers_load(const eventpipe_request *command)
{
    static bool has_profiler;
    if (!command->path)
        return EVENTPIPE_FAIL;
    void *library = dlopen(command->path, RTLD_NOW);
    if (!library)
        return MODULE_NOT_FOUND;
    void *profiler = NULL;
    uint32_t result = create(library, command, &profiler);
    if (result == EVENTPIPE_OK)
        result = has_profiler ? PROFILER_ALREADY_ACTIVE : start(profiler, command);
    if (result == EVENTPIPE_OK)
        has_profiler = true;
    else
        dlclose(library);
    return result;
}
