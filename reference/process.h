// What the ProcessInfo commands and event say. Constant after initialisation.
#ifndef EP_PROCESS_H
#define EP_PROCESS_H

#include "eventpipe.h"

// In the order of the ProcessInfo replies, each version of which has more of them.
typedef enum {
    EP_COMMAND_LINE,
    EP_OPERATING_SYSTEM,
    EP_ARCHITECTURE,
    EP_ENTRY_ASSEMBLY,
    EP_PRODUCT_VERSION,
    EP_RUNTIME_IDENTIFIER,
    EP_PROCESS_TEXT_COUNT,
} ep_process_text;

typedef struct {
    eventpipe_guid cookie; // tells this runtime from others with the same process id
    char *texts[EP_PROCESS_TEXT_COUNT];
    eventpipe_event info_event;
    eventpipe_payload info_payload;
} ep_process_description;

extern ep_process_description ep_process;

int ep_process_initialize(const eventpipe_options *options);
// In clock ticks since boot, or 0 if unknown. Clients know it as part of the socket's name.
uint64_t ep_process_start_time(void);

#endif
