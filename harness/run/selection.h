// Choosing cases by name, and naming one so that it alone is chosen again.
#ifndef RUN_SELECTION_H
#define RUN_SELECTION_H

#include "base/file.h"

// True if there are no globs, or if one of them is or matches the name.
bool selection_includes(const string_array *globs, const char *name);
// Appends the name unless it is there already. False when memory runs out.
bool selection_add_once(string_array *names, const char *name);
// A glob that matches only this text.
void selection_append_literal(struct text *glob, const char *text);
// Appends the file or folder to select for the scenario at the absolute `path` to have this id.
// True if that is a folder, which may hold other scenarios too.
bool selection_append_source(struct text *selector, const char *path, const char *id);

#endif
