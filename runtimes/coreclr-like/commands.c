// AttachProfiler, as far as a runtime gets that finds no profiler to load.
#include "coreclr-like/coreclr.h"

#include <stdatomic.h>

#define MODULE_NOT_FOUND 0x8007007EU

enum {
    PROFILER_COMMANDS = 3,
    ATTACH_PROFILER = 1,
    PATH_AT = 4 + 16, // after a timeout and the profiler's class id
};

static atomic_bool started;

void coreclr_allow_profilers(void)
{
    started = true;
}

// The path is a u32 count of UTF-16 units, and after it comes the u32 size of the client's data.
static bool is_whole(const uint8_t *payload, size_t size)
{
    if (size < PATH_AT + 4)
        return false;
    uint64_t units = 0;
    for (size_t i = 0; i < 4; i++)
        units |= (uint64_t)payload[PATH_AT + i] << (8 * i);
    return PATH_AT + 4 + 2 * units + 4 <= size;
}

uint32_t coreclr_answer_command(uint8_t set, uint8_t id, const uint8_t *payload, size_t size)
{
    if (set != PROFILER_COMMANDS || id != ATTACH_PROFILER)
        return EVENTPIPE_NOT_SUPPORTED;
    if (!started)
        return EVENTPIPE_NOT_YET_AVAILABLE;
    return is_whole(payload, size) ? MODULE_NOT_FOUND : EVENTPIPE_BAD_ENCODING;
}
