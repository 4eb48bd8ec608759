#include "target/grants.h"

#include "platform/wildcard.h"
#include "scenario/basics.h"
#include "target/version.h"

#include <string.h>

// Whether, for each key of `wanted`, `record` has a value that one of its patterns matches.
static bool record_fits(const struct node *wanted, const struct record *record, bool *fits,
                        struct error *error)
{
    if (!node_expect_mapping(wanted, error))
        return false;
    for (size_t i = 0; wanted && i < wanted->count; i++) {
        const char *value = record_get(record, wanted->keys[i]->text);
        bool fits_one = false;
        for (size_t j = 0; j < node_item_count(wanted->items[i]); j++) {
            const char *pattern = "";
            if (!node_as_text(node_item(wanted->items[i], j), &pattern, error))
                return false;
            fits_one |= value && wildcard_matches(pattern, value);
        }
        *fits &= fits_one;
    }
    return true;
}

static bool weigh(const struct node *conditions, const struct grant_facts *facts, bool *hold,
                  struct error *error)
{
    return version_in_ranges(node_get(conditions, "versions"), facts->version, hold, error) &&
           record_fits(node_get(conditions, "hello"), facts->hello, hold, error) &&
           record_fits(node_get(conditions, "env"), facts->environment, hold, error);
}

static bool parse_list(const struct node *list, bool taken_away,
                       const struct definitions *definitions, struct arena *arena,
                       grant_array *grants, struct error *error)
{
    static const char *const keys[] = {"name", "versions", "hello", "env", NULL};
    static const struct record nothing;
    const struct grant_facts none = {"0", &nothing, &nothing};
    for (size_t i = 0; i < node_item_count(list); i++) {
        const struct node *item = node_item(list, i);
        const struct node *conditions = item->kind == NODE_MAPPING ? item : NULL;
        struct names names = {0};
        bool hold;
        if ((conditions &&
             (!node_expect_keys(item, keys, error) || !node_require(item, "name", error))) ||
            !weigh(conditions, &none, &hold, error) ||
            !definitions_add_capabilities(definitions, conditions ? node_get(item, "name") : item,
                                          arena, &names, error))
            return false;
        for (size_t j = 0; j < names.count; j++) {
            struct grant grant = {names.items[j], conditions, taken_away};
            if (!ARRAY_PUSH(grants, grant))
                return FAIL_MEMORY(error);
        }
    }
    return true;
}

bool grants_parse(const struct node *settings, const struct definitions *definitions,
                  struct arena *arena, grant_array *grants, struct error *error)
{
    return parse_list(node_get(settings, "capabilities"), false, definitions, arena, grants,
                      error) &&
           parse_list(node_get(settings, "without"), true, definitions, arena, grants, error);
}

bool grants_apply(const grant_array *grants, const struct grant_facts *facts, struct arena *arena,
                  struct names *capabilities, struct error *error)
{
    size_t basics = basic_capabilities.count;
    const char **names = arena_allocate(arena, basics + grants->count, sizeof *names);
    if (!names)
        return FAIL_MEMORY(error);
    memcpy(names, basic_capabilities.items, basics * sizeof *names);
    *capabilities = (struct names){names, basics};
    for (size_t i = 0; i < grants->count; i++) {
        const struct grant *grant = &grants->items[i];
        bool hold = false;
        if (!weigh(grant->conditions, facts, &hold, error))
            return false;
        if (!hold)
            continue;
        size_t kept = 0;
        for (size_t j = 0; j < capabilities->count; j++) {
            if (strcmp(names[j], grant->name) != 0)
                names[kept++] = names[j];
        }
        if (!grant->taken_away)
            names[kept++] = grant->name;
        capabilities->count = kept;
    }
    return true;
}
