// The private folders in which targets run.
#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include "base/arena.h"

#include <stdint.h>

// A new folder, whose path is short and holds nothing that a runtime's settings give a meaning.
const char *scratch_make_folder(struct arena *arena, struct error *error);

// A folder's name holds an id of the process that owns it, so that the parent can remove the
// folders of a worker that was killed.
uint32_t scratch_new_owner_id(void);
void scratch_set_owner_id(uint32_t id);
void scratch_remove_owned_by(uint32_t id);

#endif
