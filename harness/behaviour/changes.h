// The differences between two builds, each listed once however many cases show it.
#ifndef BEHAVIOUR_CHANGES_H
#define BEHAVIOUR_CHANGES_H

#include "behaviour/history.h"

// In the order that reports list them. Those up to BEHAVIOUR_OPCODE are changes to the schema.
enum behaviour_kind {
    BEHAVIOUR_EVENT_REMOVED,
    BEHAVIOUR_FIELD_REMOVED,
    BEHAVIOUR_FIELD_TYPE,
    BEHAVIOUR_FIELD_MOVED,
    BEHAVIOUR_EVENT_ADDED,
    BEHAVIOUR_FIELD_ADDED,
    BEHAVIOUR_VERSION,
    BEHAVIOUR_ID,
    BEHAVIOUR_LEVEL,
    BEHAVIOUR_KEYWORDS,
    BEHAVIOUR_OPCODE,
    BEHAVIOUR_VALUE,
    BEHAVIOUR_PRESENCE, // some cases gain or lose an event that both builds write
    BEHAVIOUR_COUNT,
    BEHAVIOUR_STACK,
    BEHAVIOUR_ORDER,
    BEHAVIOUR_REPLY,
    BEHAVIOUR_EXIT,
    BEHAVIOUR_TRACE,
};

// By the enum; ends with NULL.
extern const char *const behaviour_kind_names[];

// Its strings are printable, and never NULL but for `accepted`.
struct behaviour_change {
    enum behaviour_kind kind;
    const char *provider, *event, *field;
    const char *old, *new;
    bool is_uniform;   // `new` is the same in every case that shows it
    const char *where; // the counter, key or code that `old` and `new` are of
    // The case that they come from, and its session or step.
    const void *owner;
    const char *session;
    size_t case_count, cases_compared;
    bool is_part_of_fix;
    const char *accepted; // the reason, if an entry accepts it
};

typedef ARRAY_OF(struct behaviour_change) change_list;

// A zeroed struct is empty.
struct behaviour_changes {
    change_list confirmed;
    change_list unconfirmed; // differences that may be chance
    change_list identity;    // those that only say that it is another build
    struct arena arena;
};

// Adds the changes that the history shows, and sorts the lists. False when memory runs out.
bool changes_add(struct behaviour_changes *changes, struct run_history *history);
void changes_free(struct behaviour_changes *changes);

bool change_is_schema(const struct behaviour_change *change);

#endif
