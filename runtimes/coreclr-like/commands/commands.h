// The diagnostics commands that the library leaves to a runtime. Each gives an EVENTPIPE_* result
// or another HRESULT, as CoreCLR does.
#ifndef CORECLR_LIKE_COMMANDS_H
#define CORECLR_LIKE_COMMANDS_H

#include "host/host.h"

// ---- commands.c: it lets one command run at a time ----

uint32_t commands_handle(eventpipe_request *command);
// Ends the pause at start-up: loads the profilers and runs the hooks that came during it.
void commands_start(void);

// ---- dump.c ----

uint32_t dump_write(eventpipe_request *command);

// ---- hooks.c ----

uint32_t hooks_run(const char *path);

// ---- perf_map.c ----

uint32_t perf_map_enable(uint32_t type);
void perf_map_disable(void);
// Call it with the code lock held.
void perf_map_add(const managed_method *method);

// ---- profilers.c ----

uint32_t profilers_load(const eventpipe_request *command);

#endif
