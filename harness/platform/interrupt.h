// Turns Ctrl-C, SIGTERM and SIGHUP into a flag, so that children are ended and results written.
#ifndef PLATFORM_INTERRUPT_H
#define PLATFORM_INTERRUPT_H

#include <stdbool.h>

// Also ignores SIGPIPE, so that writing to a dead child is an error like any other.
void interrupt_catch(void);
// From now on it is an interrupt, too, when the pipe on standard input has lost its writer.
void interrupt_at_end_of_input(void);
bool interrupt_happened(void);

#endif
