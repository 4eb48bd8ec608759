// Finds the bytes of each field in a payload, and makes them wrong without changing their number.
#ifndef SEED_FIELDS_H
#define SEED_FIELDS_H

#include "catalogue/payload.h"

enum seed_change {
    SEED_ZERO,
    SEED_DOUBLE,
    SEED_MISSPELL, // the last character of a string
    SEED_INCREMENT,
    SEED_SWAP, // with the number of the same size just before it
    SEED_FIRST_OF_EVENT,
    SEED_DROP = SEED_FIRST_OF_EVENT,
    SEED_DROP_SOME,
    SEED_REPEAT,
    SEED_DELAY, // until after the next event of its thread
    SEED_NO_STACK,
    SEED_LEVEL,
    SEED_KEYWORDS,
    SEED_VERSION,
    SEED_CHANGE_COUNT,
};

enum {
    SEED_DROPPED_SHARE = 3 // SEED_DROP_SOME drops one event in so many
};

extern const char *const seed_change_names[]; // ends with NULL

struct seed_field {
    const char *path; // such as Values.TypeID, for that field of every element
    const struct nettrace_value *value;
    const uint8_t *bytes; // in the event's payload, without a string's terminator
    size_t size;
    bool follows_number; // of the same size
};

typedef void seed_visitor(void *context, const struct seed_field *field);

// `room` is for the decoded values. A payload that does not fit its layout has no fields.
void seed_visit_fields(const struct nettrace_event *event, struct nettrace_payload *room,
                       seed_visitor *visit, void *context);
// Whether the change would give the field another value.
bool seed_can_change(const struct seed_field *field, enum seed_change change);
// `bytes` is a copy of the field's, for which seed_can_change holds.
void seed_change(const struct seed_field *field, enum seed_change change, uint8_t *bytes);

#endif
