// What a session asks for, whether it came from a request or from a knob's text.
#ifndef EP_CONFIG_H
#define EP_CONFIG_H

#include "eventpipe.h"

#define EP_SAMPLER_PROVIDER "Microsoft-DotNETCore-SampleProfiler"
#define EP_DEFAULT_RUNDOWN_KEYWORDS UINT64_C(0x80020139)

enum {
    EP_LEVEL_VERBOSE = 5
};

typedef struct {
    char *name; // only a default tracepoint may have none
    uint32_t *ids;
    size_t id_count;

    uint32_t enabled; // the kernel sets this
    uint32_t write_index;
    bool is_registered;
} ep_tracepoint;

typedef struct {
    char *provider;
    uint64_t keywords;
    uint32_t level;

    char *argument_text; // holds the strings of `arguments`
    eventpipe_argument *arguments;
    size_t argument_count;

    bool only_listed_ids; // otherwise all but the listed ids
    uint32_t *ids;
    size_t id_count;

    ep_tracepoint *tracepoints; // of a user_events session: the default one, then those of the sets
    size_t tracepoint_count;
} ep_filter;

typedef struct {
    ep_filter *filters;
    size_t filter_count;
    uint32_t buffer_mb;
    uint64_t rundown_keywords;
    bool stacks;
    bool streaming;
    bool user_events;
    bool blocking; // a writer waits for a buffer, where it would drop its event
} ep_config;

// Gives EINVAL for an entry that names no provider. Clear the config whatever the result.
int ep_config_parse_providers(ep_config *config, const char *text);
void ep_config_clear(ep_config *config);

// The first filter with exactly this name, or NULL.
const ep_filter *ep_config_find_named(const ep_config *config, const char *provider);
// The filter that applies to the provider, which may be the catch-all `*`, or NULL.
const ep_filter *ep_config_find(const ep_config *config, const char *provider);

// Takes `text` over, and splits it in place.
int ep_filter_set_arguments(ep_filter *filter, char *text);
bool ep_filter_passes(const ep_filter *filter, const eventpipe_event *event);
// NULL if the event has none.
const ep_tracepoint *ep_filter_tracepoint(const ep_filter *filter, uint32_t event_id);

#endif
