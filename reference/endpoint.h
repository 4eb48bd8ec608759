// The sockets behind a diagnostics port. All of them are non-blocking and closed on exec.
#ifndef EP_ENDPOINT_H
#define EP_ENDPOINT_H

#include "eventpipe.h"

typedef struct {
    struct sockaddr_storage address;
    socklen_t size;
} ep_endpoint;

// `text` is a path or, if `allow_tcp`, HOST:PORT or [HOST]:PORT. Gives EHOSTUNREACH for a host
// that does not resolve.
int ep_endpoint_resolve(ep_endpoint *endpoint, const char *text, bool allow_tcp);
// Only the owner may connect to a socket that is made in the file system.
int ep_endpoint_listen(const ep_endpoint *endpoint, int *descriptor);
void ep_endpoint_remove(const ep_endpoint *endpoint);
int ep_endpoint_connect(const ep_endpoint *endpoint, int *descriptor);
int ep_endpoint_accept(int listener, int *descriptor);

#endif
