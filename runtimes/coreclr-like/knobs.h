// Reads the environment variables that configure EventPipe, as CoreCLR does.
#ifndef CORECLR_LIKE_KNOBS_H
#define CORECLR_LIKE_KNOBS_H

#include <eventpipe.h>

// For host.configure.
void coreclr_read_knobs(eventpipe_options *options, eventpipe_file_session *startup);
// What PerfMapEnabled asks for, and where its files go.
uint32_t coreclr_perf_map_type(void);
const char *coreclr_perf_map_folder(void);

#endif
