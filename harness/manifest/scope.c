#include "manifest/scope.h"

#include "base/number.h"

#include <inttypes.h>
#include <stdio.h>

bool scope_add(struct scope *scope, struct map *map, const char *name, const void *definition)
{
    return map_add_pointer(map, name, definition) || FAIL_MEMORY(scope->error);
}

bool scope_text(struct scope *scope, const struct xml_element *element, const char *name,
                const char **value)
{
    *value = xml_attribute(element, name);
    return *value || FAIL_AT(scope, element, "<%s> needs the attribute '%s'", element->name, name);
}

bool scope_number(struct scope *scope, const struct xml_element *element, const char *name,
                  uint64_t most, uint64_t *value)
{
    const char *text;
    if (!scope_text(scope, element, name, &text))
        return false;
    char word[32];
    char extra;
    if (sscanf(text, "%31s %c", word, &extra) == 1 && number_parse_unsigned(word, value) &&
        *value <= most)
        return true;
    return FAIL_AT(scope, element, "%s should be a number up to %" PRIu64 ", not '%s'", name, most,
                   text);
}

const struct message *scope_message(const struct scope *scope, const struct xml_element *element)
{
    const char *reference = xml_attribute(element, "message");
    char id[512];
    if (!reference || sscanf(reference, " $(string.%511[^)]", id) != 1)
        return NULL;
    return map_find_pointer(&scope->strings, id);
}
