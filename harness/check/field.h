// Reads the fields of events by the names that scenarios use.
#ifndef CHECK_FIELD_H
#define CHECK_FIELD_H

#include "check/session_trace.h"

// Start with `{.session_trace = trace}`. Without a trace, fields can be read but not shown, and
// methods have no names.
struct field_reader {
    const struct session_trace *session_trace;
    const struct catalogue *catalogue; // names the keywords if there is no trace
    uint64_t decoded;                  // the offset of the event in `payload`, or 0
    struct nettrace_payload payload;
    struct text text;
};

// NULL if the payload lacks it, or if it is a header field such as $thread.
const struct nettrace_value *field_find_in_payload(struct field_reader *reader,
                                                   const struct nettrace_event *event,
                                                   const char *name);
// The value's text is valid until the next read.
struct actual_value field_read(struct field_reader *reader, const struct nettrace_event *event,
                               const char *name);
// Replaces `key` with bytes that are equal for equal values: a number is the same in a field of any
// width, and whether or not it has a name there. False if the field is missing.
bool field_read_key(struct field_reader *reader, const struct nettrace_event *event,
                    const char *name, struct text *key);
// Whether all the conditions hold.
bool field_matches(struct field_reader *reader, const struct field_matchers *field_matchers,
                   const struct nettrace_event *event);
// The value as a message shows it.
void field_append(struct field_reader *reader, const struct nettrace_event *event, const char *name,
                  struct text *text);
// One line for a message: the event's time, thread, name and fields.
void field_append_event(struct field_reader *reader, const struct nettrace_event *event,
                        struct text *text);
void field_reader_free(struct field_reader *reader);

#endif
