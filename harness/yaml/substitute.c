#include "yaml/substitute.h"

#include "base/suggest.h"

#include <string.h>

enum {
    VARIABLE_SIZE = 2 * NAME_LENGTH_LIMIT // a step's name, and then a key of its reply
};

struct substitution {
    const struct node *nodes;
    const struct record *texts; // NULL in a first pass
    struct arena *arena;
    size_t weight;
};

static const char *find_text(const struct record *texts, const char *name)
{
    const char *value = record_get(texts, name);
    if (value || !strchr(name, '.'))
        return value;
    char wildcard[VARIABLE_SIZE + 2];
    snprintf(wildcard, sizeof wildcard, "%.*s.*", (int)strcspn(name, "."), name);
    return record_get(texts, wildcard);
}

static bool append_variable(const struct substitution *substitution, const struct node *scalar,
                            const char *name, struct text *result, struct error *error)
{
    if (!substitution->texts) {
        const struct node *value = node_get(substitution->nodes, name);
        if (value && value->kind != NODE_SCALAR)
            return NODE_FAIL(scalar, error, "${%s} is not text, so it must stand alone", name);
        if (value)
            text_append(result, value->text);
        else
            text_format(result, "${%s}", name);
        return true;
    }
    const char *value = find_text(substitution->texts, name);
    if (value) {
        text_append(result, value);
        return true;
    }
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < substitution->texts->entries.count; i++)
        suggestion_offer(&suggestion, substitution->texts->entries.items[i].key);
    return NODE_FAIL_SUGGEST(scalar, &suggestion, error, "${%s} has no value here", name);
}

static bool expand_text(const struct substitution *substitution, const struct node *scalar,
                        struct text *result, struct error *error)
{
    for (const char *at = scalar->text; *at;) {
        if (text_starts_with(at, "$${")) {
            text_append(result, substitution->texts ? "${" : "$${");
            at += 3;
        } else if (text_starts_with(at, "${")) {
            char name[VARIABLE_SIZE];
            size_t length = strcspn(at + 2, "}");
            if (at[2 + length] != '}' || length >= sizeof name)
                return NODE_FAIL(scalar, error, "${ needs a name and a }; write $${ for the text");
            snprintf(name, sizeof name, "%.*s", (int)length, at + 2);
            if (!append_variable(substitution, scalar, name, result, error))
                return false;
            at += length + 3;
        } else {
            text_append_char(result, *at++);
        }
        if (result->length > NODE_FILE_LIMIT)
            return NODE_FAIL(scalar, error, "the value expands to more than 1 MiB");
    }
    return !result->failed || FAIL_MEMORY(error);
}

// The variable of a first pass that the scalar consists of, if any.
static const struct node *whole_variable(const struct substitution *substitution, const char *text)
{
    char name[VARIABLE_SIZE];
    size_t length = strlen(text);
    if (!text_starts_with(text, "${") || text[length - 1] != '}' || length >= sizeof name)
        return NULL;
    snprintf(name, sizeof name, "%.*s", (int)(length - 3), text + 2);
    return node_get(substitution->nodes, name);
}

static bool substitute_scalar(struct substitution *substitution, const struct node **node,
                              struct error *error)
{
    const struct node *scalar = *node;
    if (!strstr(scalar->text, "${"))
        return true;
    *node = whole_variable(substitution, scalar->text);
    if (!*node) {
        struct text result = {0};
        struct node *copy = arena_copy_item(substitution->arena, scalar, sizeof *copy);
        bool expanded = expand_text(substitution, scalar, &result, error);
        const char *text = arena_copy(substitution->arena, result.bytes, result.length);
        text_free(&result);
        if (!expanded)
            return false;
        if (!copy || !text)
            return FAIL_MEMORY(error);
        copy->text = text;
        copy->had_variable = substitution->texts != NULL;
        *node = copy;
    }
    substitution->weight += node_weight(*node);
    return substitution->weight <= NODE_COUNT_LIMIT ||
           NODE_FAIL(scalar, error, "variables expand to more than %d nodes", NODE_COUNT_LIMIT);
}

static bool substitute(struct substitution *substitution, const struct node **node,
                       struct error *error)
{
    if ((*node)->kind == NODE_SCALAR)
        return substitute_scalar(substitution, node, error);
    struct node changed = **node;
    const struct node ***arrays[] = {&changed.items, &changed.keys};
    for (size_t part = 0; part < (changed.kind == NODE_MAPPING ? 2 : 1); part++) {
        const struct node **original = *arrays[part];
        for (size_t i = 0; i < changed.count; i++) {
            const struct node *item = original[i];
            if (!substitute(substitution, &item, error))
                return false;
            if (item == original[i])
                continue;
            // Aliases share the array, so it is copied before its first change.
            if (*arrays[part] == original)
                *arrays[part] = arena_copy_item(substitution->arena, original,
                                                changed.count * sizeof *original);
            if (!*arrays[part])
                return FAIL_MEMORY(error);
            (*arrays[part])[i] = item;
        }
    }
    if (changed.items != (*node)->items || changed.keys != (*node)->keys)
        *node = arena_copy_item(substitution->arena, &changed, sizeof changed);
    return *node || FAIL_MEMORY(error);
}

bool node_substitute_nodes(const struct node **node, const struct node *variables,
                           struct arena *arena, struct error *error)
{
    struct substitution substitution = {.nodes = variables, .arena = arena};
    return !*node || substitute(&substitution, node, error);
}

bool node_substitute(const struct node **node, const struct record *variables, struct arena *arena,
                     struct error *error)
{
    struct substitution substitution = {.texts = variables, .arena = arena};
    if (variables->failed)
        return FAIL_MEMORY(error);
    return !*node || substitute(&substitution, node, error);
}
