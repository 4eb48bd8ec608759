// Prints a payload as JSON straight from its bytes, if its fields are only numbers, GUIDs,
// UTF-16 strings and counted arrays of numbers, as those of most events are. The result is the same
// as decoding it and printing that.
#ifndef TRACE_FLAT_JSON_H
#define TRACE_FLAT_JSON_H

#include "base/array.h"
#include "base/text.h"
#include "nettrace/event.h"

// Worked out once for a type. Starts zeroed.
struct flat_json {
    bool is_usable;
    bool has_enums;
    bool has_arrays;
    size_t room; // for all but the characters of strings
    ARRAY_OF(struct flat_field) fields;
    struct text keys;
};

// Without enough memory, the plan is only not usable.
void flat_json_plan(struct flat_json *plan, const struct nettrace_type *type);
// Appends the object of fields and any "enums". False, with nothing appended, if the plan is not
// usable or the payload does not end with its last field.
bool flat_json_append(struct text *text, struct flat_json *plan,
                      const struct nettrace_event *event);
void flat_json_free(struct flat_json *plan);

#endif
