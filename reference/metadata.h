// The NetTrace description of one event, apart from the metadata id that precedes it.
#ifndef EP_METADATA_H
#define EP_METADATA_H

#include "eventpipe.h"

// Gives EINVAL for a bad field or a description above EVENTPIPE_MAX_PAYLOAD, or ENOMEM.
// On success the caller releases `out->bytes`.
int ep_metadata_encode(eventpipe_payload *out, const char *provider, const eventpipe_event *event);

#endif
