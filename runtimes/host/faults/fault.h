// Seeded faults: bugs that a host can be started with, to show that the scenarios catch them.
//
// No code outside this folder knows of them. The linker diverts calls from one file to another
// into wrappers. Most faults are a table entry and nothing else, and use the wrappers of the
// library's functions, in wrappers.c.
#ifndef HOST_FAULT_H
#define HOST_FAULT_H

#include "host/vm/sample.h"

#include <eventpipe.h>
#include <stdio.h>
#include <string.h>

// Sends other files' calls of `function` to wrap_<function>, which must have the same type and can
// go on to real_<function>. The rule link_host finds these names and gives them to ld's --wrap.
#define WRAP(function)                                                                             \
    extern __typeof__(function) real_##function __asm__("__real_" #function);                      \
    extern __typeof__(function) wrap_##function __asm__("__wrap_" #function)

// The arguments of eventpipe_write_with_activity.
typedef struct {
    const eventpipe_guid *activity;
    const eventpipe_guid *related;
} fault_ids;

// The arguments of eventpipe_sampler_configure.
typedef struct {
    eventpipe_sample_clock clock;
    uint64_t interval_ns;
} fault_sampling;

typedef enum {
    EXIT_PATH_NONE,
    EXIT_PATH_RETURN,
    EXIT_PATH_EXIT,
    EXIT_PATH_UNHANDLED,
    EXIT_PATH_SIGNAL,
} fault_exit_path;

// A table of faults ends with an entry that has no name.
typedef struct {
    const char *name;
    const char *description;

    void (*edit_environment)(void); // before the knobs are read
    void (*edit_options)(eventpipe_options *options);
    void (*before_pause)(void);
    void (*after_start)(void);
    void (*edit_sampling)(fault_sampling *settings);
    bool (*edit_sample)(sample *taken); // false drops it
    fault_exit_path unfinished_at;      // the library is not shut down on this path

    // The provider that all the edits below apply to.
    const char *provider;
    const char *registers_as;
    bool (*edit_change)(eventpipe_provider_change *change); // false keeps it from the callback

    // The event that the rest apply to, or with `last_event_id` a range of them.
    uint32_t event_id;
    uint32_t last_event_id;
    void (*edit_event)(eventpipe_event *event);
    void (*edit_ids)(fault_ids *ids);
    // Gets a copy with room for FAULT_PAYLOAD_SLACK more bytes, and returns how often to write it.
    unsigned (*edit_payload)(eventpipe_payload *payload);
} fault;

enum {
    FAULT_PAYLOAD_SLACK = 64
};

// Set before any other thread exists. Without --fault, it is an entry with no name and no edits.
extern const fault *fault_active;

// The tables that this host offers, ending with NULL. The file named after the host defines it.
extern const fault *const fault_tables[];

extern const fault binder_faults[];
extern const fault command_faults[];
extern const fault shutdown_faults[];
extern const fault knob_faults[];
extern const fault payload_faults[];
extern const fault port_faults[];
extern const fault runtime_faults[];
extern const fault sampler_faults[];
extern const fault session_faults[];
extern const fault user_events_faults[];

// Edits that many faults share.
unsigned fault_drop_event(eventpipe_payload *payload);
unsigned fault_repeat_event(eventpipe_payload *payload);
unsigned fault_append_instance_id(eventpipe_payload *payload);
void fault_make_informational(eventpipe_event *event);
void fault_make_verbose(eventpipe_event *event);
void fault_clear_keywords(eventpipe_event *event);
void fault_drop_related_id(fault_ids *ids);
void fault_remove_bytes(eventpipe_payload *payload, size_t offset, size_t count);

// Little-endian access to a field that lies within the payload.
uint64_t fault_get_field(const eventpipe_payload *payload, size_t offset, size_t width);
void fault_set_field(eventpipe_payload *payload, size_t offset, size_t width, uint64_t value);

#endif
