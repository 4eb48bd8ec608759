// The parts of the CoreCLR-like host.
#ifndef CORECLR_LIKE_CORECLR_H
#define CORECLR_LIKE_CORECLR_H

#include "host/host.h"

extern const verb suspend_verbs[]; // unload, suspend
extern const verb binder_verbs[];  // context, handler, load, release

void coreclr_allow_profilers(void);
uint32_t coreclr_answer_command(uint8_t set, uint8_t id, const uint8_t *payload, size_t size);

#endif
