#ifndef CORECLR_LIKE_KNOBS_H
#define CORECLR_LIKE_KNOBS_H

#include <eventpipe.h>

// For host.configure.
void coreclr_read_knobs(eventpipe_options *options, eventpipe_file_session *startup);

#endif
