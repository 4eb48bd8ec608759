#include "check/facts.h"

#include <stdlib.h>
#include <string.h>

void facts_append_key(struct text *key, struct actual_value value)
{
    if (value.is_number || (value.text && matcher_read_number(value.text, &value.number)))
        text_format(key, "%.21Lg", value.number);
    else
        text_append(key, value.text ? value.text : "");
    text_append_char(key, '\0');
}

static bool parse_fact(struct fact *fact, const char *kind, const struct names *key_fields,
                       struct text *key, struct arena *arena, struct error *error)
{
    const struct node *line = node_parse(kind, fact->line, strlen(fact->line), arena, error);
    if (!line || !field_matchers_parse(node_get(line, kind), arena, &fact->fields, error))
        return false;
    text_truncate(key, 0);
    for (size_t i = 0; i < key_fields->count; i++) {
        const struct node *value = node_get(node_get(line, kind), key_fields->items[i]);
        if (!value || value->kind != NODE_SCALAR)
            return FAIL(error, "it needs one value for %s", key_fields->items[i]);
        facts_append_key(key, (struct actual_value){.text = value->text});
    }
    return !key->failed || FAIL_MEMORY(error);
}

// `latest` has the last fact of each key so far.
static bool add_fact(struct facts *facts, struct fact fact, const struct text *key,
                     struct map *latest, struct error *error)
{
    size_t index = facts->all.count;
    size_t *before = map_insert(latest, text_string(key), key->length, index);
    if (!before || !map_insert(&facts->next_by_key, text_string(key), key->length, index) ||
        !ARRAY_PUSH(&facts->all, fact))
        return FAIL_MEMORY(error);
    if (*before != index)
        facts->all.items[*before].next = index;
    *before = index;
    return true;
}

bool facts_parse(struct facts *facts, const char *text, const char *kind,
                 const struct names *key_fields, struct arena *arena, struct error *error)
{
    struct text key = {0};
    struct map latest = {0};
    size_t kind_length = strlen(kind);
    bool is_read = true;
    for (size_t number = 1, length; is_read && *text; number++, text += length + !!text[length]) {
        length = strcspn(text, "\n");
        if (strncmp(text, kind, kind_length) != 0 || text[kind_length] != ':')
            continue;
        struct fact fact = {.line = arena_copy(arena, text, length)};
        if (!fact.line)
            is_read = FAIL_MEMORY(error);
        else if (!parse_fact(&fact, kind, key_fields, &key, arena, error))
            is_read = FAIL_WRAP(error, "line %zu is no fact", number);
        else
            is_read = add_fact(facts, fact, &key, &latest, error);
    }
    text_free(&key);
    map_free(&latest);
    return is_read;
}

const struct fact *facts_take(struct facts *facts, const struct text *key, bool *is_repeat)
{
    size_t *next_by_key = map_find(&facts->next_by_key, text_string(key), key->length);
    if (!next_by_key)
        return NULL;
    struct fact *fact = &facts->all.items[*next_by_key];
    *is_repeat = fact->is_taken;
    fact->is_taken = true;
    if (fact->next)
        *next_by_key = fact->next;
    return fact;
}

void facts_free(struct facts *facts)
{
    free(facts->all.items);
    map_free(&facts->next_by_key);
}
