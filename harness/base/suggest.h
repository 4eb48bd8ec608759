// Finds the name that a mistyped one was probably meant to be.
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/error.h"

#include <stddef.h>

// Start with `{.typed = name}`, then offer each valid name. The names must outlive it.
struct suggestion {
    const char *typed;
    const char *best; // NULL while nothing is close
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *name);
// Adds "; did you mean 'NAME'?" to the error, if a name was close.
void suggestion_add_to_error(const struct suggestion *suggestion, struct error *error);
// As FAIL, with the suggestion added.
#define FAIL_SUGGEST(suggestion, error, ...)                                                       \
    (error_set(error, __VA_ARGS__), suggestion_add_to_error(suggestion, error), false)
#define NODE_FAIL_SUGGEST(node, suggestion, error, ...)                                            \
    (node_error(node, error, __VA_ARGS__), suggestion_add_to_error(suggestion, error), false)
// Suggests one of a NULL-terminated list. If no name is close, it adds the list instead.
void suggest_from_list(const char *typed, const char *const *names, struct error *error);

#endif
