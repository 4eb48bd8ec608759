// A file of the changes that are intended. docs/backports.md gives its format.
#ifndef BEHAVIOUR_ACCEPTED_H
#define BEHAVIOUR_ACCEPTED_H

#include "behaviour/changes.h"

struct accepted_entry {
    const struct node *place;
    struct behaviour_change change; // its kind and names; `new` is NULL for any
    bool applies;
};

// A zeroed struct is empty.
struct accepted_changes {
    ARRAY_OF(struct accepted_entry) entries;
    struct arena arena;
};

// Adds the entries of a file.
bool accepted_load(struct accepted_changes *accepted, const char *path, struct error *error);
bool accepted_parse(struct accepted_changes *accepted, const struct node *document,
                    struct error *error);
// Sets `accepted` in the changes and `applies` in the entries. False when memory runs out.
bool accepted_apply(struct accepted_changes *accepted, struct behaviour_changes *changes);
// A file that accepts each confirmed change that is no part of a fix, and keeps the reasons given.
void accepted_append_draft(struct text *out, const struct behaviour_changes *changes);
void accepted_free(struct accepted_changes *accepted);

#endif
