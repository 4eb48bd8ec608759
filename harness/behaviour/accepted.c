#include "behaviour/accepted.h"

#include <stdlib.h>
#include <string.h>

enum {
    ACCEPTED_FORMAT = 1
};

static bool read_entry(const struct node *node, struct accepted_entry *entry, struct error *error)
{
    static const char *const keys[] = {"kind", "provider", "event", "field", "new", "reason", NULL};
    *entry = (struct accepted_entry){node, .change = {.field = "", .accepted = ""}};
    struct behaviour_change *change = &entry->change;
    if (!node_expect_keys(node, keys, error))
        return false;
    const char **texts[] = {NULL,           &change->provider, &change->event,
                            &change->field, &change->new,      &change->accepted};
    for (size_t i = 0; keys[i]; i++) {
        bool is_required = i <= text_index_in("event", keys);
        if (is_required && !node_require(node, keys[i], error))
            return false;
        if (texts[i] && !node_as_text(node_get(node, keys[i]), texts[i], error))
            return false;
    }
    unsigned kind = 0;
    bool is_read = node_as_choice(node_get(node, "kind"), behaviour_kind_names, &kind, error);
    change->kind = (enum behaviour_kind)kind;
    return is_read;
}

bool accepted_parse(struct accepted_changes *accepted, const struct node *document,
                    struct error *error)
{
    if (!node_expect_mapping(document, error) ||
        !node_expect_format(document, ACCEPTED_FORMAT, error) ||
        !node_expect_keys(document, (const char *[]){"format", "changes", NULL}, error))
        return false;
    const struct node *list = node_get(document, "changes");
    for (size_t i = 0; list && !list->is_empty && i < node_item_count(list); i++) {
        struct accepted_entry entry;
        if (!read_entry(node_item(list, i), &entry, error))
            return false;
        if (!ARRAY_PUSH(&accepted->entries, entry))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool accepted_load(struct accepted_changes *accepted, const char *path, struct error *error)
{
    const struct node *document = node_load(path, &accepted->arena, error);
    return document && accepted_parse(accepted, document, error);
}

static void make_key(struct text *key, const struct behaviour_change *change, const char *new)
{
    text_truncate(key, 0);
    text_format(key, "%d\n%s\n%s\n%s%s%s", change->kind, change->provider, change->event,
                change->field, new ? "\n" : "", new ? new : "");
}

static void apply_to_list(struct accepted_changes *accepted, const struct map *entries,
                          change_list *list, struct text *key)
{
    ARRAY_FOR_EACH(struct behaviour_change, change, list) {
        for (size_t i = 0; i < 2; i++) {
            make_key(key, change, i ? change->new : NULL);
            const size_t *index = map_find(entries, text_string(key), key->length);
            if (!index)
                continue;
            accepted->entries.items[*index].applies = true;
            change->accepted = accepted->entries.items[*index].change.accepted;
        }
    }
}

bool accepted_apply(struct accepted_changes *accepted, struct behaviour_changes *changes)
{
    struct map entries = {0};
    struct text key = {0};
    for (size_t i = 0; i < accepted->entries.count; i++) {
        const struct behaviour_change *change = &accepted->entries.items[i].change;
        make_key(&key, change, change->new);
        key.failed |= !map_insert(&entries, text_string(&key), key.length, i);
    }
    apply_to_list(accepted, &entries, &changes->confirmed, &key);
    apply_to_list(accepted, &entries, &changes->unconfirmed, &key);
    bool is_applied = !key.failed;
    text_free(&key);
    map_free(&entries);
    return is_applied;
}

// In single quotes, which need no escapes but their own. Nothing in them can be a line break.
static void append_key(struct text *out, const char *key, const char *value)
{
    struct text line = {0};
    text_append_safely(&line, value);
    text_format(out, "    %s: '", key);
    for (const char *at = text_string(&line); *at; at++)
        text_append_bytes(out, *at == '\'' ? "''" : at, *at == '\'' ? 2 : 1);
    text_append(out, "'\n");
    out->failed |= line.failed;
    text_free(&line);
}

void accepted_append_draft(struct text *out, const struct behaviour_changes *changes)
{
    text_format(out,
                "# Changes in behaviour that are intended, for --accept. Delete those that are "
                "not, and give\n# the others a reason.\nformat: %d\nchanges:\n",
                ACCEPTED_FORMAT);
    ARRAY_FOR_EACH(const struct behaviour_change, change, &changes->confirmed) {
        if (change->is_part_of_fix)
            continue;
        text_format(out, "  - kind: %s  # %s -> %s\n", behaviour_kind_names[change->kind],
                    change->old, change->new);
        append_key(out, "provider", change->provider);
        append_key(out, "event", change->event);
        if (*change->field)
            append_key(out, "field", change->field);
        if (change->is_uniform)
            append_key(out, "new", change->new);
        append_key(out, "reason", change->accepted ? change->accepted : "");
    }
}

void accepted_free(struct accepted_changes *accepted)
{
    free(accepted->entries.items);
    arena_free(&accepted->arena);
}
