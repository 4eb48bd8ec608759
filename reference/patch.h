// Length prefixes, which are known only after what they measure has been written.
#ifndef EP_PATCH_H
#define EP_PATCH_H

#include "eventpipe.h"

// Returns where the four bytes are.
static inline size_t ep_reserve_u32(eventpipe_payload *out)
{
    eventpipe_put_u32(out, 0);
    return out->size - 4;
}

static inline void ep_patch_u32(const eventpipe_payload *out, size_t offset, size_t value)
{
    eventpipe_payload place = {out->bytes, out->capacity, offset};
    eventpipe_put_u32(&place, (uint32_t)value);
}

#endif
