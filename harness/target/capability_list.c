#include "target/capability_list.h"

#include "platform/wildcard.h"
#include "scenario/basic_capabilities.h"
#include "scenario/capabilities.h"
#include "target/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As the runtime reads a setting: DOTNET_ before COMPlus_, and a number as hexadecimal. NULL if it
// is not set. The result may be in `digits`.
static const char *read_setting(const struct record *environment, const char *name, char digits[20])
{
    static const char *const prefixes[] = {"DOTNET_", "COMPlus_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        char variable[256], *end;
        snprintf(variable, sizeof variable, "%s%s", prefixes[i], name);
        const char *found = record_get(environment, variable);
        if (!found || !*found)
            continue;
        snprintf(digits, 20, "%llx", strtoull(found, &end, 16));
        return *end == '\0' ? digits : found;
    }
    return NULL;
}

// Clears `fits` unless, for each key of `wanted`, one of its patterns matches the record's value.
static bool match_record(const struct node *wanted, const struct record *record, bool are_settings,
                         bool *fits, struct error *error)
{
    bool is_valid = node_expect_mapping(wanted, error);
    for (size_t i = 0; is_valid && wanted && i < wanted->count; i++) {
        char digits[20];
        const char *key = wanted->keys[i]->text;
        const char *value =
            are_settings ? read_setting(record, key, digits) : record_get(record, key);
        bool fits_one = false;
        for (size_t j = 0; is_valid && j < node_item_count(wanted->items[i]); j++) {
            const char *pattern = "";
            is_valid = node_as_text(node_item(wanted->items[i], j), &pattern, error);
            fits_one |= value && wildcard_matches(pattern, value);
        }
        *fits &= fits_one;
    }
    return is_valid;
}

bool target_facts_test(const struct node *conditions, const struct target_facts *facts, bool *hold,
                       struct error *error)
{
    if (!version_in_ranges(node_get(conditions, "versions"), facts->version, hold, error))
        return false;
    if (!match_record(node_get(conditions, "hello"), facts->hello, false, hold, error))
        return false;
    const struct record *environment = facts->environment;
    if (!environment)
        return true;
    if (!match_record(node_get(conditions, "env"), environment, false, hold, error))
        return false;
    return match_record(node_get(conditions, "setting"), environment, true, hold, error);
}

static bool check_conditions(const struct node *item, struct error *error)
{
    static const char *const keys[] = {"name", "versions", "hello", "env", "setting", NULL};
    static const struct record nothing;
    if (!node_expect_keys(item, keys, error) || !node_require(item, "name", error))
        return false;
    bool hold;
    return target_facts_test(item, &(struct target_facts){"0", &nothing, &nothing}, &hold, error);
}

static bool parse_list(const struct node *list, bool is_removed,
                       const struct definitions *definitions, struct arena *arena,
                       capability_list *declared, struct error *error)
{
    for (size_t i = 0; i < node_item_count(list); i++) {
        const struct node *item = node_item(list, i);
        const struct node *conditions = item->kind == NODE_MAPPING ? item : NULL;
        if (conditions && !check_conditions(conditions, error))
            return false;
        struct names names = {0};
        if (!definitions_add_capabilities(definitions, conditions ? node_get(item, "name") : item,
                                          arena, &names, error))
            return false;
        for (size_t j = 0; j < names.count; j++) {
            struct capability_entry entry = {names.items[j], conditions, is_removed};
            if (!ARRAY_PUSH(declared, entry))
                return FAIL_MEMORY(error);
        }
    }
    return true;
}

bool capability_list_parse(const struct node *settings, const struct definitions *definitions,
                           struct arena *arena, capability_list *declared, struct error *error)
{
    return parse_list(node_get(settings, "capabilities"), false, definitions, arena, declared,
                      error) &&
           parse_list(node_get(settings, "without"), true, definitions, arena, declared, error);
}

bool capability_list_apply(const capability_list *declared, const struct target_facts *facts,
                           struct arena *arena, struct names *capabilities, struct error *error)
{
    size_t basic_count = basic_capabilities.count;
    const char **names = arena_allocate(arena, basic_count + declared->count, sizeof *names);
    if (!names)
        return FAIL_MEMORY(error);
    memcpy(names, basic_capabilities.items, basic_count * sizeof *names);
    *capabilities = (struct names){names, basic_count};
    ARRAY_FOR_EACH(const struct capability_entry, entry, declared) {
        bool hold = false;
        if (!target_facts_test(entry->conditions, facts, &hold, error))
            return false;
        if (!hold)
            continue;
        size_t kept = 0;
        for (size_t j = 0; j < capabilities->count; j++) {
            // Taking NAME away never gives no.NAME: what a target leaves out is not checked.
            bool is_replaced =
                strcmp(names[j], entry->name) == 0 ||
                (!entry->is_removed && capabilities_are_opposite(names[j], entry->name));
            if (!is_replaced)
                names[kept++] = names[j];
        }
        if (!entry->is_removed)
            names[kept++] = entry->name;
        capabilities->count = kept;
    }
    return true;
}
