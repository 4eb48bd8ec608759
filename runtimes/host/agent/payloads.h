// Events with every kind of field, and activities, as the real agent writes them with EventSource.
#ifndef HOST_PAYLOADS_H
#define HOST_PAYLOADS_H

#include "host/host.h"
#include "host/vm/events.h"

#define PAYLOAD_PROVIDER "EpConform-Payload"
#define PAYLOAD_DESCRIBED_PROVIDER "EpConform-Described"
#define PAYLOAD_BROKEN_PROVIDER "EpConform-Broken"

typedef enum {
    PAYLOAD_EMPTY,
    PAYLOAD_INTEGERS,
    PAYLOAD_FLOATS,
    PAYLOAD_SCALARS,
    PAYLOAD_TEXT,
    PAYLOAD_BYTES,
    PAYLOAD_VERSIONED,
    PAYLOAD_TRANSFER,
    PAYLOAD_WORK_START,
    PAYLOAD_WORK_STOP,

    PAYLOAD_ARRAY, // from here on, of the self-describing provider
    PAYLOAD_NESTED,
    PAYLOAD_POINTS,
    PAYLOAD_BOOL,
    PAYLOAD_DECIMAL,
    PAYLOAD_DYNAMIC,
} payload_kind;

// ---- payload_events.c ----

// Declares the event, and its provider, if need be. Call it on the verb thread only.
const eventpipe_event *payloads_event(payload_kind kind);
// Creates the provider that has an event which cannot be declared.
void payloads_create_broken_provider(void);

// ---- payload_values.c ----

extern const verb payload_verbs[]; // write, broken-provider

// ---- activities.c ----

extern const verb activity_verbs[]; // set-activity, activity

// From now on, start and stop events get activity ids, whether or not a session asks for that.
void payloads_track_activities(void);
// Reads a GUID with hyphens. Without the key it is all zeros.
eventpipe_guid payloads_read_guid(request *self, const char *key);

#endif
