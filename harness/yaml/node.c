#include "yaml/node.h"

#include "base/file.h"
#include "base/number.h"
#include "base/suggest.h"
#include "platform/libc.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

void node_error(const struct node *node, struct error *error, const char *format, ...)
{
    struct error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    error_set(error, "%s:%zu:%zu: %s", file_shorten(node->source->path), node->line, node->column,
              cause.message);
}

void node_append_source_line(struct text *text, const struct node *node)
{
    const char *line = node->source->content;
    for (size_t number = 1; number < node->line && strchr(line, '\n'); number++)
        line = strchr(line, '\n') + 1;
    line += strspn(line, " \t");
    text_append_bytes(text, line, strcspn(line, "\n"));
}

void node_append_flow(struct text *text, const struct node *node)
{
    if (node->kind == NODE_SCALAR) {
        text_append(text, *node->text ? node->text : "\"\"");
        return;
    }
    text_append_char(text, node->kind == NODE_LIST ? '[' : '{');
    for (size_t i = 0; i < node->count; i++) {
        text_append(text, i > 0 ? ", " : "");
        if (node->kind == NODE_MAPPING)
            text_format(text, "%s: ", node->keys[i]->text);
        node_append_flow(text, node->items[i]);
    }
    text_append_char(text, node->kind == NODE_LIST ? ']' : '}');
}

size_t node_weight(const struct node *node)
{
    size_t weight = 1 + strlen(node->text) / NODE_TEXT_PER_WEIGHT;
    for (size_t i = 0; i < node->count; i++)
        weight += node_weight(node->items[i]) +
                  (node->kind == NODE_MAPPING ? node_weight(node->keys[i]) : 0);
    return weight;
}

const struct node *node_get(const struct node *mapping, const char *key)
{
    for (size_t i = 0; mapping && mapping->kind == NODE_MAPPING && i < mapping->count; i++) {
        if (strcmp(mapping->keys[i]->text, key) == 0)
            return mapping->items[i];
    }
    return NULL;
}

const struct node *node_get_key(const struct node *mapping, const char *key)
{
    for (size_t i = 0; mapping && mapping->kind == NODE_MAPPING && i < mapping->count; i++) {
        if (strcmp(mapping->keys[i]->text, key) == 0)
            return mapping->keys[i];
    }
    return NULL;
}

size_t node_item_count(const struct node *node)
{
    if (!node || node->is_empty)
        return 0;
    return node->kind == NODE_LIST ? node->count : 1;
}

const struct node *node_item(const struct node *node, size_t index)
{
    return node->kind == NODE_LIST ? node->items[index] : node;
}

bool node_contains(const struct node *list, const char *text)
{
    for (size_t i = 0; i < node_item_count(list); i++) {
        if (strcmp(node_item(list, i)->text, text) == 0)
            return true;
    }
    return false;
}

static bool reject(const struct node *node, const char *wanted, struct error *error)
{
    if (node->kind == NODE_SCALAR && !node->is_empty)
        return NODE_FAIL(node, error, "expected %s, found '%s'", wanted, node->text);
    return NODE_FAIL(node, error, "expected %s, found %s", wanted,
                     node->is_empty            ? "nothing"
                     : node->kind == NODE_LIST ? "a list"
                                               : "a mapping");
}

bool node_expect_mapping(const struct node *node, struct error *error)
{
    return !node || node->is_empty || node->kind == NODE_MAPPING ||
           reject(node, "a mapping of `key: value`", error);
}

bool node_expect_keys(const struct node *node, const char *const *allowed, struct error *error)
{
    if (!node_expect_mapping(node, error))
        return false;
    for (size_t i = 0; node && i < node->count; i++) {
        const struct node *key = node->keys[i];
        if (allowed[text_index_in(key->text, allowed)])
            continue;
        node_error(key, error, "unknown key '%s'", key->text);
        if (strchr(key->text, ':'))
            return FAIL(error, "%s; a colon needs a space after it", error->message);
        suggest_from_list(key->text, allowed, error);
        return false;
    }
    return true;
}

bool node_expect_environment(const struct node *node, struct error *error)
{
    if (!node_expect_mapping(node, error))
        return false;
    for (size_t i = 0; node && i < node->count; i++) {
        const struct node *key = node->keys[i];
        if (*key->text == '\0' || strchr(key->text, '='))
            return NODE_FAIL(key, error, "write a variable as `NAME: value`");
        if (node->items[i]->kind != NODE_SCALAR || node->items[i]->is_empty)
            return reject(node->items[i], "a value (\"\" for an empty one)", error);
    }
    return true;
}

bool node_as_text(const struct node *node, const char **text, struct error *error)
{
    if (node && (node->kind != NODE_SCALAR || node->is_empty))
        return reject(node, "a value", error);
    if (node && text)
        *text = node->text;
    return true;
}

bool node_as_flag(const struct node *node, bool *flag, struct error *error)
{
    if (!node)
        return true;
    bool is_true = strcasecmp(node->text, "true") == 0;
    if (!is_true && strcasecmp(node->text, "false") != 0)
        return reject(node, "true or false", error);
    *flag = is_true;
    return true;
}

bool node_as_number(const struct node *node, uint64_t least, uint64_t most, uint64_t *number,
                    struct error *error)
{
    if (!node || (number_parse_unsigned(node->text, number) && *number >= least && *number <= most))
        return true;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRIu64 " to %" PRIu64, least, most);
    return reject(node, wanted, error);
}

bool node_as_real(const struct node *node, double least, double most, double *real,
                  struct error *error)
{
    if (!node || (number_parse_real(node->text, real) && *real >= least && *real <= most))
        return true;
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a number from %g to %g", least, most);
    return reject(node, wanted, error);
}

bool node_as_choice(const struct node *node, const char *const *choices, unsigned *choice,
                    struct error *error)
{
    const char *text = NULL;
    if (!node_as_text(node, &text, error) || !text)
        return !node;
    unsigned index = text_index_in(text, choices);
    if (choices[index]) {
        *choice = index;
        return true;
    }
    node_error(node, error, "'%s' is not allowed here", text);
    suggest_from_list(text, choices, error);
    return false;
}

bool node_add_names(const struct node *node, struct arena *arena, struct names *names,
                    struct error *error)
{
    size_t added = node_item_count(node);
    const char **items = arena_allocate(arena, names->count + added + 1, sizeof *items);
    if (!items)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < names->count; i++)
        items[i] = names->items[i];
    for (size_t i = 0; i < added; i++) {
        if (!node_as_text(node_item(node, i), &items[names->count + i], error))
            return false;
    }
    *names = (struct names){items, names->count + added};
    return true;
}

bool node_require(const struct node *mapping, const char *key, struct error *error)
{
    return node_get(mapping, key) || NODE_FAIL(mapping, error, "the key '%s' is missing", key);
}

bool node_expect_format(const struct node *document, uint64_t newest, struct error *error)
{
    const struct node *node = node_get(document, "format");
    uint64_t format = 1;
    if (!node_as_number(node, 1, UINT32_MAX, &format, error))
        return false;
    return format <= newest ||
           NODE_FAIL(node, error,
                     "format %" PRIu64 " is newer than this epconform, which reads up to %" PRIu64,
                     format, newest);
}

bool names_contain(const struct names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++) {
        if (strcmp(names->items[i], name) == 0)
            return true;
    }
    return false;
}

bool node_had_variable(const struct node *node)
{
    bool had = node->had_variable;
    for (size_t i = 0; !had && i < node->count; i++)
        had = node_had_variable(node->items[i]);
    return had;
}
