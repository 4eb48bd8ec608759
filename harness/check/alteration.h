// A small change to a recording, as a faulty runtime might have made it. The trace on disk stays as
// it is: events are changed on their way to a check, and values as the check reads them.
#ifndef CHECK_ALTERATION_H
#define CHECK_ALTERATION_H

#include "check/session_trace.h"

enum alteration_kind {
    ALTER_NOTHING, // only the edits apply
    ALTER_DROP,
    ALTER_REPEAT,
    ALTER_SWAP,
    ALTER_ADD,
    ALTER_CUT_STACK,
    ALTER_BLANK_STACK, // as deep as it was, but in no method
    ALTER_TIME_SCALE,
};

// Which value a field gets is a number below alteration_choices. Some choices depend on the old
// value, and the rest come from the words of the check. One that the field's type cannot hold
// changes nothing.
struct edit {
    const char *field;
    size_t choice;
};

struct alteration {
    enum alteration_kind kind;
    const struct nettrace_event *event; // the one that is changed or added; NULL for all
    const struct nettrace_event *other; // that it is swapped with
    uint64_t copies;                    // that are added
    double time_factor;                 // by which times are multiplied
    const struct edit *edits;
    size_t edit_count;
    struct names words;
};

size_t alteration_choices(const struct alteration *alteration);

// These two give the walk's visitor the altered events, and return what it does.
bool alteration_begin(const struct alteration *alteration, const struct walk *walk);
bool alteration_visit(const struct alteration *alteration, const struct walk *walk,
                      struct nettrace_event *event);

// The edit of an event's field, or NULL. The alteration may be NULL.
const struct edit *alteration_find_edit(const struct alteration *alteration,
                                        const struct nettrace_event *event, const char *field);
// Whether the field goes, or comes if it was missing.
bool alteration_toggles(const struct edit *edit);
// `type` may be NULL for a count.
long double alteration_edit_number(const struct alteration *alteration, const struct edit *edit,
                                   const struct nettrace_field *type, long double number);
void alteration_edit_text(const struct alteration *alteration, const struct edit *edit,
                          struct text *text);
// Fills a zeroed record with the texts of another, such as a reply. The alteration may be NULL.
void alteration_edit_record(const struct alteration *alteration, const struct record *record,
                            struct record *edited);

#endif
