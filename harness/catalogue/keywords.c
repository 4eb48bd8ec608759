// Keywords and flags by name.
#include "base/number.h"
#include "base/suggest.h"
#include "catalogue/catalogue.h"

#include <stdio.h>
#include <string.h>

const struct nettrace_enum *catalogue_keywords(const struct catalogue *catalogue,
                                               const char *provider)
{
    for (size_t i = 0; provider && i < catalogue->keywords.count; i++) {
        if (strcasecmp(catalogue->keywords.items[i]->name, provider) == 0)
            return catalogue->keywords.items[i];
    }
    return NULL;
}

const struct catalogue_need *catalogue_find_need(const struct catalogue *catalogue,
                                                 const char *provider, const char *event)
{
    ARRAY_FOR_EACH(const struct catalogue_need, need, &catalogue->needs) {
        if (strcmp(need->event, event) == 0 && strcasecmp(need->provider, provider) == 0)
            return need;
    }
    return NULL;
}

static bool parse_flag(const struct nettrace_enum *names, const char *name, uint64_t *bits,
                       struct error *error)
{
    if (number_parse_unsigned(name, bits))
        return true;
    if (!names)
        return FAIL(error, "'%s' is not a number, and the catalogue has no names for these bits",
                    name);
    for (size_t i = 0; i < names->member_count; i++) {
        *bits = names->members[i].value;
        if (strcasecmp(names->members[i].name, name) == 0)
            return true;
    }
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < names->member_count; i++)
        suggestion_offer(&suggestion, names->members[i].name);
    return FAIL_SUGGEST(&suggestion, error, "%s has no value '%s'", names->name, name);
}

bool catalogue_parse_flags(const struct nettrace_enum *names, const char *text, uint64_t *bits,
                           struct error *error)
{
    *bits = 0;
    do {
        char name[128]; // longer than any flag's
        uint64_t flag = 0;
        text += strspn(text, " ");
        size_t length = strcspn(text, "+| ");
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        if (!parse_flag(names, name, &flag, error))
            return false;
        *bits |= flag;
        text += length + strspn(text + length, " ");
        if (*text && !strchr("+|", *text))
            return FAIL(error, "expected + or | before '%s'", text);
    } while (*text++);
    return true;
}

bool catalogue_parse_keywords(const struct catalogue *catalogue, const char *provider,
                              const char *text, uint64_t *keywords, struct error *error)
{
    *keywords = UINT64_MAX;
    if (strcmp(text, "*") == 0 || number_parse_hex(text, keywords))
        return true;
    return catalogue_parse_flags(catalogue_keywords(catalogue, provider), text, keywords, error) ||
           FAIL_WRAP(error, "in the keywords '%s'", text);
}
