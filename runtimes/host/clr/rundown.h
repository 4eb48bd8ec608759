// The pieces of a rundown. Each host's eventpipe_host_rundown puts them in its runtime's order.
#ifndef HOST_RUNDOWN_H
#define HOST_RUNDOWN_H

#include <eventpipe.h>

#define RUNDOWN_PROVIDER "Microsoft-Windows-DotNETRuntimeRundown"

typedef enum {
    RUNDOWN_SKU_CORECLR = 2,
    RUNDOWN_SKU_MONO = 4,
} rundown_sku;

void rundown_register(void);
void rundown_add_events(eventpipe_event *more, size_t event_count);

void rundown_runtime_information(eventpipe_rundown *rundown, rundown_sku sku);
void rundown_checkpoint(eventpipe_rundown *rundown, const char *name, uint64_t timestamp);
void rundown_begin(eventpipe_rundown *rundown);
// Every method with its IL map, every assembly with its module, and the domain.
void rundown_managed_code(eventpipe_rundown *rundown);
void rundown_threads(eventpipe_rundown *rundown);
void rundown_gc_settings(eventpipe_rundown *rundown);
void rundown_end(eventpipe_rundown *rundown);

#endif
