// Serves diagnostics connections: one request each.
#ifndef EP_COMMAND_H
#define EP_COMMAND_H

#include "eventpipe.h"

void ep_commands_initialize(const eventpipe_options *options);
// Takes the descriptor over. Returns whether the client asked the runtime to resume.
bool ep_command_serve(int descriptor);
// Answers EVENTPIPE_FAIL without reading the request, and closes the descriptor.
void ep_command_refuse(int descriptor);

#endif
