// What manifest.c and template.c share while they resolve one provider's references.
#ifndef MANIFEST_SCOPE_H
#define MANIFEST_SCOPE_H

#include "manifest/manifest.h"
#include "manifest/xml.h"

struct index_entry {
    const char *name;
    const void *thing;
};

// Things that the manifest defines in one place and refers to by name in another.
struct index {
    struct map places;
    ARRAY_OF(struct index_entry) entries;
};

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
    struct index strings;      // struct message
    struct index maps;         // struct nettrace_enum
    struct index templates;    // struct layout
    struct index named_values; // struct xml_element
    struct error *error;
};

#define FAIL_AT(scope, element, ...)                                                               \
    (error_set((scope)->error, __VA_ARGS__),                                                       \
     FAIL_WRAP((scope)->error, "%s:%lu", (scope)->path, (element)->line))

// The first thing with a name is the one that counts.
bool scope_add(struct scope *scope, struct index *index, const char *name, const void *thing);
// NULL if there is none, or `name` is NULL.
const void *scope_find(const struct index *index, const char *name);
void scope_clear(struct index *index);
// Each fails, naming the line, if the element does not have such an attribute.
bool scope_text(struct scope *scope, const struct xml_element *element, const char *name,
                const char **value);
bool scope_number(struct scope *scope, const struct xml_element *element, const char *name,
                  uint64_t most, uint64_t *value);
// What the element's message="$(string.ID)" refers to, or NULL.
const struct message *scope_message(const struct scope *scope, const struct xml_element *element);

// template.c. Each adds the element to its index.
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
