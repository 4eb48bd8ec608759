// Reads the environment variables that configure EventPipe, as NativeAOT does.
#ifndef NATIVEAOT_LIKE_KNOBS_H
#define NATIVEAOT_LIKE_KNOBS_H

#include <eventpipe.h>

// For host.configure.
void nativeaot_read_knobs(eventpipe_options *options, eventpipe_file_session *startup);

#endif
