// Reaches a running process through its default diagnostics port.
#ifndef LIVE_ATTACH_H
#define LIVE_ATTACH_H

#include "live/peer.h"

struct attachment {
    struct peer peer;
    char address[PATH_MAX];
    struct channel *first; // the connection that found the port, until a request takes it
};

// Close it even after a failure.
bool attachment_open(struct attachment *attachment, long id, struct error *error);
void attachment_close(struct attachment *attachment);

#endif
