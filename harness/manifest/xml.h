// An XML document as a tree of elements, with namespace prefixes left off their names.
#ifndef MANIFEST_XML_H
#define MANIFEST_XML_H

#include "base/arena.h"

struct xml_element {
    const char *name;
    const char **attributes; // names and values in turn, then NULL
    const char *text;        // of an element with no children; else ""
    unsigned long line;
    size_t child_count;
    struct xml_element *parent;
    struct xml_element *first_child;
    struct xml_element *last_child;
    struct xml_element *next;
};

// The root, which lives in the arena. `name` is for messages.
const struct xml_element *xml_parse(const char *name, const char *bytes, size_t size,
                                    struct arena *arena, struct error *error);
// NULL if there is none.
const char *xml_attribute(const struct xml_element *element, const char *name);
// The next element called `name` (NULL for any) below `top`, in document order, after `previous`,
// which at first is `top`.
const struct xml_element *xml_next(const struct xml_element *top,
                                   const struct xml_element *previous, const char *name);

#define XML_FOR_EACH(element, top, name)                                                           \
    for (const struct xml_element *(element) = xml_next(top, top, name); (element);                \
         (element) = xml_next(top, element, name))

#endif
