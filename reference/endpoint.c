#include "endpoint.h"

#include "system.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    CONNECT_TIMEOUT_MS = 5000,
    MAX_HOST_LENGTH = 255,
    KEEPALIVE_SECONDS = 15, // of silence before the first probe, and between two
    KEEPALIVE_PROBES = 3,
};

static const char *path_of(const ep_endpoint *endpoint)
{
    if (endpoint->address.ss_family != AF_UNIX)
        return NULL;
    return (const char *)&endpoint->address + offsetof(struct sockaddr_un, sun_path);
}

static int resolve_path(ep_endpoint *endpoint, const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    size_t size = strlen(path) + 1;
    if (size > sizeof address.sun_path)
        return ENAMETOOLONG;
    memcpy(address.sun_path, path, size);
    memcpy(&endpoint->address, &address, sizeof address);
    endpoint->size = sizeof address;
    return 0;
}

static int resolve_tcp(ep_endpoint *endpoint, const char *text, const char *colon)
{
    size_t length = (size_t)(colon - text);
    if (length >= 2 && text[0] == '[' && colon[-1] == ']') {
        text++;
        length -= 2;
    }
    unsigned long port = strtoul(colon + 1, NULL, 10);
    if (length == 0 || length > MAX_HOST_LENGTH || port == 0 || port > UINT16_MAX)
        return EINVAL;
    char host[MAX_HOST_LENGTH + 1] = {0};
    memcpy(host, text, length);

    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *found;
    if (getaddrinfo(host, colon + 1, &hints, &found) != 0)
        return EHOSTUNREACH;
    // The tools listen on IPv4, so prefer that for a name such as localhost, which has both.
    const struct addrinfo *chosen = found;
    while (chosen && chosen->ai_family != AF_INET)
        chosen = chosen->ai_next;
    if (!chosen)
        chosen = found;
    if (chosen) {
        memcpy(&endpoint->address, chosen->ai_addr, chosen->ai_addrlen);
        endpoint->size = chosen->ai_addrlen;
    }
    freeaddrinfo(found);
    return 0;
}

int ep_endpoint_resolve(ep_endpoint *endpoint, const char *text, bool allow_tcp)
{
    *endpoint = (ep_endpoint){0};
    const char *colon = strrchr(text, ':');
    bool ends_in_port = colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")];
    if (allow_tcp && ends_in_port && !strchr(text, '/'))
        return resolve_tcp(endpoint, text, colon);
    return resolve_path(endpoint, text);
}

static void set_option(int descriptor, int level, int name, int value)
{
    (void)setsockopt(descriptor, level, name, &value, sizeof value);
}

static int open_socket(const ep_endpoint *endpoint)
{
    int descriptor =
        socket(endpoint->address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0 || path_of(endpoint))
        return descriptor;
    // Accepted sockets inherit these. Small replies must not wait for an acknowledgement, and a
    // client whose machine has gone must not keep an idle session for ever.
    set_option(descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(descriptor, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPIDLE, KEEPALIVE_SECONDS);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPINTVL, KEEPALIVE_SECONDS);
    set_option(descriptor, IPPROTO_TCP, TCP_KEEPCNT, KEEPALIVE_PROBES);
    return descriptor;
}

static int bind_and_listen(const ep_endpoint *endpoint, int descriptor)
{
    const char *path = path_of(endpoint);
    if (!path)
        set_option(descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
    // On Linux the file takes this mode from the socket, so it never has a wider one.
    else if (fchmod(descriptor, S_IRUSR | S_IWUSR) != 0)
        return errno;
    if (bind(descriptor, (const struct sockaddr *)&endpoint->address, endpoint->size) != 0)
        return errno;
    if (listen(descriptor, SOMAXCONN) == 0)
        return 0;
    int error = errno;
    ep_endpoint_remove(endpoint);
    return error;
}

int ep_endpoint_listen(const ep_endpoint *endpoint, int *descriptor)
{
    *descriptor = open_socket(endpoint);
    if (*descriptor < 0)
        return errno;
    int error = bind_and_listen(endpoint, *descriptor);
    if (error)
        close(*descriptor);
    return error;
}

void ep_endpoint_remove(const ep_endpoint *endpoint)
{
    const char *path = path_of(endpoint);
    if (path)
        unlink(path);
}

static int finish_connecting(int descriptor)
{
    if (poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, CONNECT_TIMEOUT_MS) <= 0)
        return ETIMEDOUT;
    int error;
    if (getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error}) != 0)
        return errno;
    return error;
}

int ep_endpoint_connect(const ep_endpoint *endpoint, int *descriptor)
{
    *descriptor = open_socket(endpoint);
    if (*descriptor < 0)
        return errno;
    const struct sockaddr *address = (const struct sockaddr *)&endpoint->address;
    int error = ep_system.connect(*descriptor, address, endpoint->size) == 0 ? 0 : errno;
    if (error == EINPROGRESS)
        error = finish_connecting(*descriptor);
    if (error)
        close(*descriptor);
    return error;
}

int ep_endpoint_accept(int listener, int *descriptor)
{
    *descriptor = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    return *descriptor < 0 ? errno : 0;
}
