// Replaces ${NAME} in the scalars of a tree. The tree is copied where it changes.
#ifndef YAML_SUBSTITUTE_H
#define YAML_SUBSTITUTE_H

#include "base/record.h"
#include "yaml/node.h"

// A first pass, from a mapping of variables (which may be NULL). Other names and $${ are left for
// the last pass. A scalar that is nothing but ${NAME} becomes the variable's node, whatever its
// kind.
bool node_substitute_nodes(const struct node **node, const struct node *variables,
                           struct arena *arena, struct error *error);

// The last pass: an unknown name is an error, and $${ becomes ${. A variable called "PREFIX.*"
// stands for every name that begins with "PREFIX.". Both functions leave a NULL node alone.
bool node_substitute(const struct node **node, const struct record *variables, struct arena *arena,
                     struct error *error);

#endif
