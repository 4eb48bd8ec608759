// Seeded faults: bugs that a host can be started with, to show that the scenarios catch them.
//
// Most faults are a table entry and nothing else: they edit the library's options, a sample, or one
// event's declaration or payload, on the way to the library. A fault in the order or logic of
// things is an entry with no edit, and one `fault_is("name")` where it strikes.
#ifndef COMMON_FAULT_H
#define COMMON_FAULT_H

#include <eventpipe.h>
#include <stdio.h>
#include <string.h>

struct sample;

// A table of faults ends with an entry that has no name.
typedef struct {
    const char *name;
    const char *breaks;

    void (*edit_environment)(void); // before the knobs are read
    void (*edit_options)(eventpipe_options *options);
    void (*after_start)(void);
    bool (*edit_sample)(struct sample *taken); // false drops it

    // The event that the two edits below apply to.
    const char *provider;
    uint32_t event_id;
    void (*edit_event)(eventpipe_event *event);
    // Gets a copy with room for FAULT_PAYLOAD_SLACK more bytes, and returns how often to write it.
    unsigned (*edit_payload)(eventpipe_payload *payload);
} fault;

enum {
    FAULT_PAYLOAD_SLACK = 64
};

// Set before any other thread exists. Without --fault, it is an entry with no name and no edits.
extern const fault *fault_active;

static inline bool fault_is(const char *name)
{
    return __builtin_expect(fault_active->name != NULL, 0) && strcmp(fault_active->name, name) == 0;
}

// `tables` ends with NULL.
bool fault_activate(const fault *const *tables, const char *name);
void fault_list(const fault *const *tables, FILE *output);

// Edits that many faults share.
unsigned fault_drop_event(eventpipe_payload *payload);
unsigned fault_repeat_event(eventpipe_payload *payload);
unsigned fault_append_instance_id(eventpipe_payload *payload);
void fault_make_informational(eventpipe_event *event);
void fault_make_verbose(eventpipe_event *event);
void fault_clear_keywords(eventpipe_event *event);

// Little-endian access to a field that lies within the payload.
uint64_t fault_get_field(const eventpipe_payload *payload, size_t offset, size_t width);
void fault_set_field(eventpipe_payload *payload, size_t offset, size_t width, uint64_t value);

#endif
