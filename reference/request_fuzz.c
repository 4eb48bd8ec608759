// The input is a diagnostics request. It is also tried as the text of a list of providers.
#include "request.h"
#include "system.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void use_config(const ep_config *config)
{
    for (size_t i = 0; i < config->filter_count; i++) {
        const ep_filter *filter = &config->filters[i];
        if (!ep_config_find(config, filter->provider))
            abort();
        (void)ep_filter_passes(filter, &(eventpipe_event){.id = 1});
        for (size_t j = 0; j < filter->argument_count; j++) {
            if (strlen(filter->arguments[j].key) == 0)
                abort();
        }
    }
}

static void try_request(const uint8_t *message, size_t size)
{
    ep_request request;
    if (ep_request_parse(&request, message, size) == EVENTPIPE_OK)
        use_config(&request.config);
    ep_request_clear(&request);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_request(data, size);
    char *copy = ep_copy_text((const char *)data, size);
    if (!copy)
        return 0;

    ep_config config = {0};
    if (ep_config_parse_providers(&config, copy) == 0)
        use_config(&config);
    ep_config_clear(&config);

    // Most mutations leave the header's size wrong, and would never reach the payload.
    if (size >= EP_IPC_HEADER_SIZE && size <= UINT16_MAX) {
        eventpipe_put_u16(&(eventpipe_payload){(uint8_t *)copy, size, sizeof EP_IPC_MAGIC},
                          (uint16_t)size);
        try_request((const uint8_t *)copy, size);
    }
    ep_release(copy);
    return 0;
}
