// How far a run has come. A terminal gets one line that is redrawn; a log, a line now and then.
#ifndef RUN_PROGRESS_H
#define RUN_PROGRESS_H

#include "base/text.h"

enum {
    PROGRESS_LOG_EVERY_MS = 10000
};

struct progress {
    int width;       // of the terminal; 0 for a log
    double shown_ms; // when the run began, or the last line was given
    size_t done, total, unexpected;
};

// Appends what to print now that a case of this scenario is done, which may be nothing.
void progress_note(struct progress *progress, const char *scenario, double now_ms,
                   struct text *out);
// Appends what clears the line.
void progress_end(const struct progress *progress, struct text *out);

#endif
