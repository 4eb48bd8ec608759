// Gathers the values of fields, and writes the `f`, `r` and `p` lines of an observation.
#ifndef BEHAVIOUR_FIELD_SUMMARY_H
#define BEHAVIOUR_FIELD_SUMMARY_H

#include "base/record.h"
#include "behaviour/observation.h"
#include "catalogue/payload.h"

// A zeroed struct is empty. When memory runs out, `failed` is set.
struct field_summaries {
    // Text that differs between equal runs, or must not be stored, and what replaces it. A value
    // that holds a key whose replacement begins with ! is replaced as a whole. May be NULL.
    const struct record *masks;
    ARRAY_OF(struct field_summary) all;
    struct map by_name;
    struct map last_of_event; // the index of each event's last field
    struct map seen;          // each field's distinct values
    struct map
        last_link_of_id; // an address or id, to the last link in the list of fields that have it
    ARRAY_OF(struct id_link) links;
    struct text key, scratch;
    struct arena arena;
    bool failed;
};

// Which field a value is of. `event_id` is the caller's number for the event.
struct field_name {
    size_t event_id;
    const char *event, *path, *where;
    enum observed_role role;
};

// The value is no array or object.
void field_summaries_add(struct field_summaries *fields, struct field_name name,
                         const struct nettrace_value *value);
void field_summaries_add_number(struct field_summaries *fields, struct field_name name,
                                uint64_t number);
void field_summaries_add_text(struct field_summaries *fields, struct field_name name,
                              const char *text);
// `is_ordered` says that the order in which the values came means something.
void field_summaries_append(struct field_summaries *fields, size_t event_id, bool is_ordered,
                            struct text *out);
// Appends text from a run in the form that a column needs: masked, without folders, printable and
// short.
void field_summaries_append_text(const struct field_summaries *fields, const char *text,
                                 struct text *out);
void field_summaries_free(struct field_summaries *fields);

// Appends a tab and the text.
void observation_append_column(struct text *out, const char *text);
// Appends an `e` line. For a whole session, `provider` and `event` are empty.
void observation_append_subject(struct text *out, const char *session, const char *provider,
                                const char *event);

#endif
