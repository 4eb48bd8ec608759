// The ways to reach a runtime's diagnostics server.
#ifndef IPC_TRANSPORT_H
#define IPC_TRANSPORT_H

#include "platform/process.h"

enum {
    IPC_ADDRESS_SIZE = 256
};

struct ipc_transport {
    const char *place;      // where the runtime is looked for, in error messages
    const char *capability; // that a target has by using it; may be NULL
    // Opens a port for the runtime to connect to. `address` is what DOTNET_DiagnosticPorts calls
    // it. The first time, it holds the path of a file that is free for this purpose.
    struct channel *(*listen)(char address[IPC_ADDRESS_SIZE]);
    // Tries once to connect to the port on which a runtime listens by default. If there is no such
    // port yet, errno is ENOENT. NULL for a transport whose runtimes do not listen.
    struct channel *(*connect)(const char *temporary_folder, const struct process *runtime);
    bool passes_descriptors;
};

// The names are a target file's, in the same order, and end with NULL.
extern const struct ipc_transport ipc_transports[];
extern const char *const ipc_transport_names[];

// The socket, or on Windows the named pipe. The other of the two cannot be used.
const struct ipc_transport *ipc_transport_local(void);

#endif
