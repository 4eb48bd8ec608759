#include "scenario/glossary.h"

#include "base/file.h"
#include "base/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Cuts the next cell out of a table row. `\|` is a bar inside a cell.
static char *take_cell(char **row)
{
    char *cell = *row + strspn(*row, " ");
    char *kept = cell;
    char *at = cell;
    for (; *at && *at != '|'; at++) {
        at += at[0] == '\\' && at[1] == '|';
        *kept++ = *at;
    }
    *row = *at ? at + 1 : at;
    while (kept > cell && kept[-1] == ' ')
        kept--;
    *kept = '\0';
    return cell;
}

static bool looks_like_rule_id(const char *cell)
{
    const char *dash = strrchr(cell, '-');
    return isupper((unsigned char)cell[0]) && dash && isdigit((unsigned char)dash[1]) &&
           !strchr(cell, ' ');
}

// A rule is a row `| AREA-1 | MUST | text | source |`.
static bool add_rule(struct glossary *glossary, char *row, struct error *error)
{
    struct rule rule;
    rule.id = take_cell(&row);
    rule.level = take_cell(&row);
    rule.text = take_cell(&row);
    if (!looks_like_rule_id(rule.id))
        return true;
    if (strcmp(rule.level, "MUST") != 0 && strcmp(rule.level, "SHOULD") != 0 &&
        strcmp(rule.level, "varies") != 0)
        return FAIL(error, "the level of %s is '%s', not MUST, SHOULD or varies", rule.id,
                    rule.level);
    if (glossary_find_rule(glossary, rule.id))
        return FAIL(error, "%s is defined twice", rule.id);
    return ARRAY_PUSH(&glossary->rules, rule) || FAIL_MEMORY(error);
}

static bool load_rules(struct glossary *glossary, const char *path, struct error *error)
{
    struct text content = {0};
    bool loaded = file_read_text(path, NODE_FILE_LIMIT, &content, error);
    char *rest = arena_copy(&glossary->arena, content.bytes, content.length);
    text_free(&content);
    loaded = loaded && (rest || FAIL_MEMORY(error));
    for (size_t number = 1; loaded && rest; number++) {
        char *line = strsep(&rest, "\n");
        if (line[0] == '|' && !add_rule(glossary, line + 1, error))
            loaded = FAIL_WRAP(error, "%s:%zu", path, number);
    }
    return loaded;
}

bool glossary_load(struct glossary *glossary, struct error *error)
{
    if (!home_find(&glossary->home, error) || !catalogue_load(&glossary->catalogue, error))
        return false;
    const char *data = glossary->home.data;
    const char *rules = arena_format(&glossary->arena, "%s/docs/rules.md", data);
    const char *capabilities =
        arena_format(&glossary->arena, "%s/runtimes/capabilities.yaml", data);
    if (!rules || !capabilities)
        return FAIL_MEMORY(error);
    glossary->capabilities = node_load(capabilities, &glossary->arena, error);
    return glossary->capabilities && node_expect_mapping(glossary->capabilities, error) &&
           load_rules(glossary, rules, error);
}

void glossary_free(struct glossary *glossary)
{
    catalogue_free(&glossary->catalogue);
    free(glossary->rules.items);
    arena_free(&glossary->arena);
}

const struct rule *glossary_find_rule(const struct glossary *glossary, const char *id)
{
    for (size_t i = 0; i < glossary->rules.count; i++) {
        if (strcmp(glossary->rules.items[i].id, id) == 0)
            return &glossary->rules.items[i];
    }
    return NULL;
}

bool glossary_add_rules(const struct glossary *glossary, const struct node *node,
                        struct arena *arena, struct names *names, struct error *error)
{
    if (!node_add_names(node, arena, names, error))
        return false;
    for (size_t i = 0; i < node_item_count(node); i++) {
        const struct node *item = node_item(node, i);
        if (glossary_find_rule(glossary, item->text))
            continue;
        struct suggestion suggestion = {.typed = item->text};
        for (size_t j = 0; j < glossary->rules.count; j++)
            suggestion_offer(&suggestion, glossary->rules.items[j].id);
        node_error(item, error, "unknown rule '%s'", item->text);
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return true;
}

bool glossary_add_capabilities(const struct glossary *glossary, const struct node *node,
                               struct arena *arena, struct names *names, struct error *error)
{
    if (!node_add_names(node, arena, names, error))
        return false;
    for (size_t i = 0; i < node_item_count(node); i++) {
        const struct node *item = node_item(node, i);
        if (text_starts_with(item->text, "x.") || node_get(glossary->capabilities, item->text))
            continue;
        struct suggestion suggestion = {.typed = item->text};
        for (size_t j = 0; j < glossary->capabilities->count; j++)
            suggestion_offer(&suggestion, glossary->capabilities->keys[j]->text);
        node_error(item, error, "unknown capability '%s'%s", item->text,
                   suggestion.best ? "" : "; begin your own with 'x.'");
        suggestion_add_to_error(&suggestion, error);
        return false;
    }
    return true;
}

bool gate_parse(const struct glossary *glossary, const struct node *mapping, const char *needed_key,
                struct arena *arena, struct gate *gate, struct error *error)
{
    return glossary_add_capabilities(glossary, node_get(mapping, needed_key), arena, &gate->needed,
                                     error) &&
           glossary_add_capabilities(glossary, node_get(mapping, "unless"), arena, &gate->excluded,
                                     error);
}

const char *gate_obstacle(const struct gate *gate, const struct names *capabilities)
{
    for (size_t i = 0; i < gate->needed.count; i++) {
        if (!names_contain(capabilities, gate->needed.items[i]))
            return gate->needed.items[i];
    }
    for (size_t i = 0; i < gate->excluded.count; i++) {
        if (names_contain(capabilities, gate->excluded.items[i]))
            return gate->excluded.items[i];
    }
    return NULL;
}
