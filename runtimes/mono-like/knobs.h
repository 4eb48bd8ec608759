// Reads the environment variables that configure EventPipe, as Mono does.
#ifndef MONO_LIKE_KNOBS_H
#define MONO_LIKE_KNOBS_H

#include <eventpipe.h>

// What MONO_DIAGNOSTICS asks for.
typedef struct {
    bool profiler;
    bool allocations;
    bool clauses;
    char calls[256]; // the call specification
    char ports[4096];
} mono_diagnostics;

void mono_read_diagnostics(mono_diagnostics *diagnostics);
// `options` points into `diagnostics` afterwards.
void mono_read_knobs(const mono_diagnostics *diagnostics, eventpipe_options *options,
                     eventpipe_file_session *startup);

#endif
