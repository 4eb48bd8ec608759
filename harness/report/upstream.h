// Tells a target's own failures from those that it shares with the runtimes of dotnet/runtime.
#ifndef REPORT_UPSTREAM_H
#define REPORT_UPSTREAM_H

#include "result/document.h"

// Whether each of the row's failures is a known failure of a shipped runtime, or fits one that the
// newest CoreCLR has. It goes by this release's files, so it serves for stored results too, and is
// false where those cannot be read.
bool upstream_explains(const struct row *row);

#endif
