// Decodes payloads into trees of typed values.
#ifndef CATALOGUE_PAYLOAD_H
#define CATALOGUE_PAYLOAD_H

#include "base/text.h"
#include "nettrace/event.h"

enum nettrace_kind {
    NETTRACE_SIGNED,
    NETTRACE_UNSIGNED,
    NETTRACE_REAL,
    NETTRACE_BOOL,
    NETTRACE_STRING, // also a character, and a time in ISO 8601
    NETTRACE_GUID,
    NETTRACE_POINTER,
    NETTRACE_ARRAY,
    NETTRACE_OBJECT,
};

struct nettrace_value {
    const struct nettrace_field *field; // its name, role and enum; elements have their array's
    enum nettrace_kind kind;
    union {
        int64_t signed_number;
        uint64_t number; // unsigned, pointer, or bool as 0 or 1
        double real;
        struct nettrace_guid guid;
        struct {
            const char *bytes; // valid UTF-8 with a NUL after it
            size_t length;
        } string;
        struct {
            const struct nettrace_value *items;
            size_t count;
        } children; // of an array or an object
    };
};

// Room for one decoded payload. It starts zeroed, and is reused so that events cost no allocation.
struct nettrace_payload {
    struct nettrace_value root; // an object
    size_t used;                // the bytes that `root` accounts for
    struct nettrace_value *values;
    size_t value_capacity;
    char *characters;
    size_t character_capacity;
};

// The values are valid until the next decoding, and do not point into the event. False if the
// payload is too short or too long for its layout; `root` then has the fields that did decode.
// An unknown layout gives no fields and is no error.
bool nettrace_payload_decode(struct nettrace_payload *payload, const struct nettrace_event *event,
                             struct error *error);
void nettrace_payload_free(struct nettrace_payload *payload);
// Whether a payload fits its layout. `thorough` also looks for byte-swapped values.
bool nettrace_payload_fits(const struct nettrace_event *event, bool thorough, struct error *error);

// By a path such as "Count", "Values.0.TypeID" or "Values[0].TypeID". NULL if there is none.
const struct nettrace_value *nettrace_value_find(const struct nettrace_value *value,
                                                 const char *path);
// The name of an integer in its field's enum, or NULL.
const char *nettrace_value_enum_name(const struct nettrace_value *value);
// Appends one line, safe on a terminal: 12, -1.5, true, "text", 0x7f00 for pointers and addresses,
// SuspendForGC or Dynamic|Jitted for enums, a bare GUID, [1, 2] and {X=1, Y=2}.
void nettrace_value_format(const struct nettrace_value *value, struct text *text);

enum {
    NETTRACE_REAL_TEXT_SIZE = 32
};

// A real in few digits that still read back as the same number. Returns the length.
size_t nettrace_value_format_real(const struct nettrace_value *value,
                                  char text[NETTRACE_REAL_TEXT_SIZE]);

#endif
