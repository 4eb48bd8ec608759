// A YAML document as a tree that remembers where each node was written, and strict access to it.
// Every scalar is text until a caller asks for a type. Errors begin with FILE:LINE:COLUMN.
#ifndef YAML_NODE_H
#define YAML_NODE_H

#include "base/arena.h"
#include "base/text.h"

#include <stdint.h>

enum {
    NODE_FILE_LIMIT = 1024 * 1024,
    NODE_DEPTH_LIMIT = 32,
    NODE_COUNT_LIMIT = 100000,
    NAME_LENGTH_LIMIT = 1000,  // of a step or a port
    NODE_TEXT_PER_WEIGHT = 64, // so many bytes of text count as one more node
};

enum node_kind {
    NODE_SCALAR,
    NODE_LIST,
    NODE_MAPPING
};

struct node_source {
    const char *path;
    const char *content;
    const struct node *root;
};

struct node {
    enum node_kind kind;
    const char *text;  // "" unless a scalar
    bool is_empty;     // a scalar with nothing written, as in `key:`
    bool had_variable; // a scalar whose text came from node_substitute
    size_t count;
    const struct node **items; // a list's items, or a mapping's values
    const struct node **keys;
    const struct node_source *source;
    size_t line, column; // from 1
};

struct names {
    const char **items;
    size_t count;
};

// The tree lives in the arena. Aliases share nodes, so nothing may change it.
const struct node *node_parse(const char *path, const char *content, size_t size,
                              struct arena *arena, struct error *error);
const struct node *node_load(const char *path, struct arena *arena, struct error *error);

void node_error(const struct node *node, struct error *error, const char *format, ...)
    PRINTF_LIKE(3);
#define NODE_FAIL(node, error, ...) (node_error(node, error, __VA_ARGS__), false)
// Puts the node's place in front of an error that is already set.
#define NODE_FAIL_WRAP(node, error) NODE_FAIL(node, error, "%s", (error)->message)

// The line on which the node was written, without its indentation.
void node_append_source_line(struct text *text, const struct node *node);
// The node on one line, in YAML's flow style.
void node_append_flow(struct text *text, const struct node *node);

// The tree's size in nodes, with its aliases expanded, to compare with NODE_COUNT_LIMIT.
size_t node_weight(const struct node *node);

// Whether any scalar of the tree had a ${variable}.
bool node_had_variable(const struct node *node);

// NULL if `mapping` is NULL, is no mapping, or lacks the key.
const struct node *node_get(const struct node *mapping, const char *key);
// The node of the key itself, which says where it was written.
const struct node *node_get_key(const struct node *mapping, const char *key);
// For values that may be one item or a list. NULL has no items.
size_t node_item_count(const struct node *node);
const struct node *node_item(const struct node *node, size_t index);
bool node_contains(const struct node *list, const char *text);

// Each of these accepts NULL, which is an optional key left out, and then leaves its result alone.
// An empty scalar counts as an empty mapping.
bool node_expect_mapping(const struct node *node, struct error *error);
// `allowed` ends with NULL.
bool node_expect_keys(const struct node *node, const char *const *allowed, struct error *error);
// A mapping of variable names to texts.
bool node_expect_environment(const struct node *node, struct error *error);
// `text` may be NULL, to check only.
bool node_as_text(const struct node *node, const char **text, struct error *error);
bool node_as_flag(const struct node *node, bool *flag, struct error *error);
bool node_as_number(const struct node *node, uint64_t least, uint64_t most, uint64_t *number,
                    struct error *error);
bool node_as_real(const struct node *node, double least, double most, double *real,
                  struct error *error);
// The position of the scalar in `choices`, which ends with NULL.
bool node_as_choice(const struct node *node, const char *const *choices, unsigned *choice,
                    struct error *error);
// Adds one scalar, or a list of them, to `names`. A NULL follows the last item.
bool node_add_names(const struct node *node, struct arena *arena, struct names *names,
                    struct error *error);

bool node_require(const struct node *mapping, const char *key, struct error *error);
// Refuses a document whose `format` key is above `newest`.
bool node_expect_format(const struct node *document, uint64_t newest, struct error *error);

bool names_contain(const struct names *names, const char *name);

#endif
