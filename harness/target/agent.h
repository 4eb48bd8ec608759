// The lines of the agent protocol (docs/agent-protocol.md).
#ifndef TARGET_AGENT_H
#define TARGET_AGENT_H

#include "base/record.h"
#include "base/text.h"

#define AGENT_PROTOCOL "1"

// Appends " key=value", quoted if it needs it.
void agent_append_argument(struct text *line, const char *key, const char *value);
// The first word goes under "status", and the pairs under their keys.
bool agent_parse_line(const char *line, struct record *fields, struct error *error);
// These also refuse any other first word, and a hello of another protocol version.
bool agent_parse_hello(const char *line, struct record *hello, struct error *error);
bool agent_parse_answer(const char *line, struct record *answer, struct error *error);
// Whether it begins with a tag in brackets, as what a runtime's own tools print does.
bool agent_is_log_line(const char *line);

#endif
