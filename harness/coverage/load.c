// Lists all that there is to check, with the reasons for what is left out.
#include "base/suggest.h"
#include "coverage/coverage.h"
#include "ipc/request.h"
#include "platform/wildcard.h"

#include <stdlib.h>
#include <string.h>

const char *const coverage_kind_names[] = {"events", "fields", "commands", "knobs", "rules"};

static struct coverage_group *add_group(struct coverage *coverage, enum coverage_kind kind,
                                        const char *title)
{
    struct coverage_group group = {.kind = kind,
                                   .title = title ? title : coverage_kind_names[kind]};
    return ARRAY_PUSH(&coverage->groups, group)
               ? &coverage->groups.items[coverage->groups.count - 1]
               : NULL;
}

// An event has an entry in the catalogue for each version, and counts once.
static bool add_item(struct coverage_group *group, const char *name)
{
    const size_t *index = map_insert(&group->indexes, name, strlen(name), group->items.count);
    return index && (*index < group->items.count ||
                     ARRAY_PUSH(&group->items, (struct coverage_item){.name = name}));
}

static bool add_fields(struct coverage *coverage, struct coverage_group *group, const char *event,
                       const struct nettrace_field *object)
{
    FOR_EACH(const struct nettrace_field, field, object->members, object->member_count) {
        if (strcmp(field->name, "ClrInstanceID") == 0)
            continue;
        const char *name = arena_format(&coverage->arena, "%s.%s", event, field->name);
        if (field->member_count > 0 ? !add_fields(coverage, group, event, field)
                                    : !name || !add_item(group, name))
            return false;
    }
    return true;
}

static bool add_provider(struct coverage *coverage, const struct catalogue *catalogue,
                         const struct node *name, struct error *error)
{
    if (!catalogue_has_provider(catalogue, name->text))
        return NODE_FAIL(name, error, "the catalogue has no provider '%s'", name->text);
    const char *title = arena_format(&coverage->arena, "fields of %s", name->text);
    if (!title || !add_group(coverage, COVERAGE_EVENTS, name->text) ||
        !add_group(coverage, COVERAGE_FIELDS, title))
        return FAIL_MEMORY(error);
    struct coverage_group *fields = &coverage->groups.items[coverage->groups.count - 1];
    struct coverage_group *events = fields - 1;
    events->provider = fields->provider = name->text;
    bool added = true;
    for (size_t i = 0; added && i < catalogue->events.count; i++) {
        const struct catalogue_event *event = &catalogue->events.items[i];
        if (strcasecmp(event->provider, name->text) == 0)
            added = add_item(events, event->name) &&
                    add_fields(coverage, fields, event->name, &event->payload);
    }
    return added || FAIL_MEMORY(error);
}

static bool add_others(struct coverage *coverage, const struct names *knobs,
                       const rule_array *rules)
{
    struct coverage_group *group = add_group(coverage, COVERAGE_COMMANDS, NULL);
    bool added = group != NULL;
    for (size_t i = 0; added && ipc_commands[i].name; i++)
        added = add_item(group, ipc_commands[i].name);
    added = added && (group = add_group(coverage, COVERAGE_KNOBS, NULL));
    for (size_t i = 0; added && i < knobs->count; i++)
        added = add_item(group, knobs->items[i]);
    added = added && (group = add_group(coverage, COVERAGE_RULES, NULL));
    for (size_t i = 0; added && i < rules->count; i++)
        added = add_item(group, rules->items[i].id);
    return added;
}

// The first reason that names a thing is the one that it keeps.
static bool leave_out(struct coverage_group *group, const struct node *pattern,
                      const struct coverage_reason *reason, struct error *error)
{
    struct suggestion suggestion = {.typed = pattern->text};
    bool matched = false;
    ARRAY_FOR_EACH(struct coverage_item, item, &group->items) {
        suggestion_offer(&suggestion, item->name);
        if (!wildcard_matches(pattern->text, item->name))
            continue;
        matched = true;
        item->reason = item->reason ? item->reason : reason;
    }
    return matched || NODE_FAIL_SUGGEST(pattern, &suggestion, error, "'%s' is not in %s",
                                        pattern->text, group->title);
}

// A reason is `why`, and lists of names under the titles of their groups.
static bool read_reason(struct coverage *coverage, const char *id, const struct node *entry,
                        struct error *error)
{
    struct coverage_reason *reason = arena_allocate(&coverage->arena, 1, sizeof *reason);
    if (!reason)
        return FAIL_MEMORY(error);
    reason->id = id;
    if (!node_expect_mapping(entry, error) || !node_require(entry, "why", error) ||
        !node_as_text(node_get(entry, "why"), &reason->text, error))
        return false;
    for (size_t i = 0; i < entry->count; i++) {
        const struct node *key = entry->keys[i];
        struct coverage_group *group = NULL;
        ARRAY_FOR_EACH(struct coverage_group, titled, &coverage->groups)
            group = strcmp(titled->title, key->text) == 0 ? titled : group;
        if (!group && strcmp(key->text, "why") != 0)
            return NODE_FAIL(key, error,
                             "'%s' is not why, commands, knobs, rules or a listed provider",
                             key->text);
        for (size_t j = 0; group && j < node_item_count(entry->items[i]); j++) {
            const struct node *pattern = node_item(entry->items[i], j);
            bool is_field = group->provider && strchr(pattern->text, '.');
            if (!leave_out(is_field ? group + 1 : group, pattern, reason, error))
                return false;
        }
    }
    return true;
}

bool coverage_load(struct coverage *coverage, const struct definitions *definitions,
                   struct error *error)
{
    static const char *const keys[] = {"format", "imitations", "providers",
                                       "knobs",  "left-out",   NULL};
    struct arena *arena = &coverage->arena;
    const char *path = arena_format(arena, "%s/fixtures/coverage.yaml", definitions->home.data);
    if (!path)
        return FAIL_MEMORY(error);
    const struct node *file = node_load(path, arena, error);
    const struct node *providers = node_get(file, "providers");
    const struct node *reasons = node_get(file, "left-out");
    struct names knobs = {0};
    if (!file || !node_expect_format(file, 1, error) || !node_expect_keys(file, keys, error) ||
        !node_expect_mapping(reasons, error))
        return false;
    if (!node_add_names(node_get(file, "imitations"), arena, &coverage->imitations, error) ||
        !node_add_names(node_get(file, "knobs"), arena, &knobs, error))
        return false;
    for (size_t i = 0; i < node_item_count(providers); i++) {
        if (!add_provider(coverage, &definitions->catalogue, node_item(providers, i), error))
            return false;
    }
    bool loaded = add_others(coverage, &knobs, &definitions->rules) || FAIL_MEMORY(error);
    for (size_t i = 0; loaded && reasons && i < reasons->count; i++)
        loaded = read_reason(coverage, reasons->keys[i]->text, reasons->items[i], error);
    return loaded;
}

void coverage_free(struct coverage *coverage)
{
    for (size_t i = 0; i < coverage->groups.count; i++) {
        free(coverage->groups.items[i].items.items);
        map_free(&coverage->groups.items[i].indexes);
    }
    free(coverage->groups.items);
    record_free(&coverage->targets);
    arena_free(&coverage->arena);
    *coverage = (struct coverage){0};
}
