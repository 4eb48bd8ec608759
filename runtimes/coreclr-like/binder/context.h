// What a load context remembers. Each function takes the one lock that guards all contexts.
#ifndef BINDER_CONTEXT_H
#define BINDER_CONTEXT_H

#include "coreclr-like/binder/binder.h"

// By simple name and culture, whatever the version. NULL if none is loaded.
loaded_assembly *context_find_loaded(load_context *context, const assembly_name *name);
// Returns the assembly that is there already, if another thread was first, and NULL if memory
// runs out.
loaded_assembly *context_add_loaded(load_context *context, const assembly_file *file,
                                    const char *path);

// The two caches are keyed on the whole display name, so another version is another entry.
loaded_assembly *context_cached_result(load_context *context, const assembly_name *name);
void context_cache_result(load_context *context, const assembly_name *name,
                          loaded_assembly *assembly);
bool context_has_failed(load_context *context, const assembly_name *name);
void context_cache_failure(load_context *context, const assembly_name *name);

const bind_handler *context_first_handler(load_context *context, bind_hook hook);
const bind_handler *context_next_handler(const bind_handler *handler);

#endif
