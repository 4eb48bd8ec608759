// The state of reading a manifest: the definitions that events and templates refer to by name.
#ifndef MANIFEST_SCOPE_H
#define MANIFEST_SCOPE_H

#include "manifest/manifest.h"
#include "manifest/xml.h"

struct layout {
    struct nettrace_field payload;
    const struct manifest_insertion *insertions;
};

struct message {
    const char *text;
    const struct manifest_insertion *insertions;
};

struct scope {
    const char *path;
    struct arena *arena;
    const struct xml_element *provider_element;
    struct manifest_provider *provider; // the one being read
    // Each of these maps names to pointers. Of two definitions with one name, the first counts.
    struct map strings;      // struct message
    struct map maps;         // struct nettrace_enum
    struct map templates;    // struct layout
    struct map named_values; // struct xml_element
    struct error *error;
};

#define FAIL_AT(scope, element, ...)                                                               \
    (error_set((scope)->error, __VA_ARGS__),                                                       \
     FAIL_WRAP((scope)->error, "%s:%lu", (scope)->path, (element)->line))
#define FAIL_AT_SUGGEST(scope, element, suggestion, ...)                                           \
    ((void)FAIL_AT(scope, element, __VA_ARGS__),                                                   \
     suggestion_add_to_error(suggestion, (scope)->error), false)

bool scope_add(struct scope *scope, struct map *map, const char *name, const void *definition);
// Each fails, naming the line, if the element does not have such an attribute.
bool scope_text(struct scope *scope, const struct xml_element *element, const char *name,
                const char **value);
bool scope_number(struct scope *scope, const struct xml_element *element, const char *name,
                  uint64_t most, uint64_t *value);
// What the element's message="$(string.ID)" refers to, or NULL.
const struct message *scope_message(const struct scope *scope, const struct xml_element *element);

// template.c. Each adds the element to its map.
bool template_read(struct scope *scope, const struct xml_element *element);
bool template_read_map(struct scope *scope, const struct xml_element *element);
bool template_read_string(struct scope *scope, const struct xml_element *element);

// named_values.c. `kind` is the name of the element that defines one, such as "opcode".
bool named_value_define(struct scope *scope, const struct xml_element *element);
// Reads the event's attribute of that name, which is `otherwise` if it is left out.
bool named_value_resolve(struct scope *scope, const struct xml_element *event, const char *kind,
                         const char *otherwise, struct manifest_value *value);
bool named_value_is_standard(const char *kind, const char *name, size_t length, uint64_t *value);

#endif
