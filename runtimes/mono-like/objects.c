// Allocation, which Mono reports through the profiler provider alone.
#include "host/clr/heap.h"
#include "mono-like/mono.h"
#include "mono-like/profiler.h"

#include <stdlib.h>

enum {
    ARRAY_HEADER_SIZE = 4 * sizeof(void *),
};

static managed_type byte_array_type = CODE_CLASS(&code_core_library, "System.Byte[]");

static void run_allocate(request *self)
{
    uint32_t count = request_number(self, "count", 1, 0, REQUEST_MAX_COUNT);
    size_t size = ARRAY_HEADER_SIZE + request_number(self, "bytes", 1000, 0, HEAP_LARGEST_ARRAY);
    if (!request_accept(self))
        return;
    code_load_type(&byte_array_type);
    for (uint32_t i = 0; i < count && !self->refusal; i++) {
        void *array = malloc(size);
        if (array)
            profiler_allocated(&byte_array_type, (uintptr_t)array, size);
        else
            request_error(self, "out of memory");
        free(array);
        managed_safepoint();
    }
}

const verb object_verbs[] = {{"allocate", run_allocate}, {0}};
