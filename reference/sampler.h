// The thread that calls eventpipe_host_sample_threads while any session wants samples.
#ifndef EP_SAMPLER_H
#define EP_SAMPLER_H

#include "eventpipe.h"

int ep_sampler_initialize(uint64_t interval_ns);
uint64_t ep_sampler_interval(void);
// Nothing is sampled before this.
void ep_sampler_allow(void);

int ep_sampler_add_session(void);
// Waiting lets a tick that has begun write all of its events to the session.
void ep_sampler_remove_session(bool wait_for_tick);

#endif
