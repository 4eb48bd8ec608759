#include "target/condition_table.h"

#include "base/suggest.h"
#include "platform/wildcard.h"
#include "target/condition_setup.h"

#include <stdlib.h>
#include <string.h>

static size_t find(const struct condition_table *table, const char *name, size_t length)
{
    size_t index = 0;
    for (; index < table->conditions.count; index++) {
        const char *other = table->conditions.items[index].name;
        if (strlen(other) == length && strncmp(other, name, length) == 0)
            break;
    }
    return index;
}

static bool check_name(const struct node *name, struct error *error)
{
    size_t length = strspn(name->text, "abcdefghijklmnopqrstuvwxyz0123456789-");
    if (length == 0 || name->text[length] || name->text[0] == '-')
        return NODE_FAIL(name, error, "a condition's name has lower-case letters, digits and -");
    static const char *const reserved[] = {CONDITION_ALL, CONDITION_NONE, "unknown", NULL};
    return !reserved[text_index_in(name->text, reserved)] ||
           NODE_FAIL(name, error, "no condition can be called '%s'", name->text);
}

static bool add_condition(struct condition_table *table, const struct definitions *definitions,
                          const struct node *name, const struct node *node, struct error *error)
{
    struct named_condition condition = {
        .name = name->text, .needs = "another runtime", .runs_own_code = true, .definition = node};
    struct arena *arena = &table->arena;
    if (!check_name(name, error) || !condition_setup_check(definitions, node, arena, error))
        return false;
    if (!node_require(node, "means", error) ||
        !node_as_text(node_get(node, "means"), &condition.means, error) ||
        !node_as_text(node_get(node, "needs"), &condition.needs, error) ||
        !node_as_flag(node_get(node, "own-code"), &condition.runs_own_code, error))
        return false;
    if (!node_add_names(node_get(node, "matters-to"), arena, &condition.matters_to, error) ||
        !node_add_names(node_get(node, "undone-by"), arena, &condition.undone_by, error))
        return false;
    size_t index = find(table, name->text, strlen(name->text));
    if (index == MOST_CONDITIONS)
        return NODE_FAIL(name, error, "there are more than %d conditions", MOST_CONDITIONS);
    if (index == table->conditions.count)
        return ARRAY_PUSH(&table->conditions, condition) || FAIL_MEMORY(error);
    table->conditions.items[index] = condition;
    return true;
}

static bool add_covering(struct condition_table *table, const struct node *list,
                         struct error *error)
{
    for (size_t i = 0; i < node_item_count(list); i++) {
        const char *name = "";
        condition_set set;
        if (!node_as_text(node_item(list, i), &name, error))
            return false;
        if (!condition_set_parse(table, name, &set, error))
            return NODE_FAIL(node_item(list, i), error, "%s", error->message);
        if (!ARRAY_PUSH(&table->covering, set))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool condition_table_parse(struct condition_table *table, const struct definitions *definitions,
                           const struct node *document, struct error *error)
{
    static const char *const keys[] = {"format", "conditions", "all", "effects", NULL};
    const struct node *conditions = node_get(document, "conditions");
    if (!node_expect_format(document, 1, error) || !node_expect_keys(document, keys, error) ||
        !node_expect_mapping(conditions, error))
        return false;
    for (size_t i = 0; conditions && i < conditions->count; i++) {
        if (!add_condition(table, definitions, conditions->keys[i], conditions->items[i], error))
            return false;
    }
    if (node_get(document, "effects"))
        table->effects = node_get(document, "effects");
    return add_covering(table, node_get(document, "all"), error);
}

static bool load_file(struct condition_table *table, const struct definitions *definitions,
                      const char *path, struct error *error)
{
    const struct node *document = node_load(path, &table->arena, error);
    return document && condition_table_parse(table, definitions, document, error);
}

// `all` leaves none out: one that no combination has runs alone.
static bool cover_the_rest(struct condition_table *table, struct error *error)
{
    condition_set covered = 0;
    for (size_t i = 0; i < table->covering.count; i++)
        covered |= table->covering.items[i];
    for (size_t i = 0; i < table->conditions.count; i++) {
        if (!(covered & CONDITION_BIT(i)) && !ARRAY_PUSH(&table->covering, CONDITION_BIT(i)))
            return FAIL_MEMORY(error);
    }
    return true;
}

bool condition_table_load(struct condition_table *table, const struct definitions *definitions,
                          const string_array *files, struct error *error)
{
    const char *shipped =
        arena_format(&table->arena, "%s/runtimes/conditions.yaml", definitions->home.data);
    if (!shipped)
        return FAIL_MEMORY(error);
    bool loaded = load_file(table, definitions, shipped, error);
    for (size_t i = 0; loaded && i < files->count; i++)
        loaded = load_file(table, definitions, files->items[i], error);
    return loaded && cover_the_rest(table, error);
}

void condition_table_free(struct condition_table *table)
{
    free(table->conditions.items);
    free(table->covering.items);
    arena_free(&table->arena);
}

static bool reject_name(const struct condition_table *table, const char *name, size_t length,
                        struct error *error)
{
    char typed[100];
    snprintf(typed, sizeof typed, "%.*s", (int)length, name);
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < table->conditions.count; i++)
        suggestion_offer(&suggestion, table->conditions.items[i].name);
    return FAIL_SUGGEST(&suggestion, error, "no condition is called '%s'%s", typed,
                        suggestion.best ? "" : "; 'epconform list --conditions' shows them");
}

bool condition_set_parse(const struct condition_table *table, const char *name, condition_set *set,
                         struct error *error)
{
    *set = 0;
    if (strcmp(name, CONDITION_NONE) == 0)
        return true;
    for (const char *at = name;; at++) {
        size_t length = strcspn(at, "+");
        size_t index = find(table, at, length);
        if (index == table->conditions.count)
            return reject_name(table, at, length, error);
        *set |= CONDITION_BIT(index);
        at += length;
        if (!*at)
            return true;
    }
}

const char *condition_set_name(const struct condition_table *table, condition_set set,
                               struct arena *arena)
{
    const char *name = "";
    for (size_t i = 0; name && i < table->conditions.count; i++) {
        if (set & CONDITION_BIT(i))
            name = arena_format(arena, "%s%s%s", name, *name ? "+" : "",
                                table->conditions.items[i].name);
    }
    return name;
}

bool condition_name_includes(const char *whole, const char *part)
{
    if (strcmp(part, CONDITION_NONE) == 0)
        return !*whole;
    for (const char *at = part; *at; at += *at == '+') {
        size_t length = strcspn(at, "+");
        const char *member = whole;
        while (*member && (strcspn(member, "+") != length || strncmp(member, at, length) != 0)) {
            member += strcspn(member, "+");
            member += *member == '+';
        }
        if (!*member)
            return false;
        at += length;
    }
    return true;
}

static bool names_scenario(const char *selector, const struct scenario *scenario)
{
    bool is_area =
        text_starts_with(scenario->id, selector) && scenario->id[strlen(selector)] == '/';
    return is_area || names_contain(&scenario->subjects, selector) ||
           wildcard_matches(selector, scenario->id);
}

condition_set condition_set_for(const struct condition_table *table,
                                const struct scenario *scenario, bool is_shipped)
{
    condition_set set = 0;
    bool has_known_subject = false;
    for (size_t i = 0; i < table->conditions.count; i++) {
        const struct names *selectors = &table->conditions.items[i].matters_to;
        bool matters = selectors->count == 0;
        for (size_t j = 0; j < selectors->count; j++) {
            matters |= names_scenario(selectors->items[j], scenario);
            has_known_subject |= names_contain(&scenario->subjects, selectors->items[j]);
        }
        set |= matters ? CONDITION_BIT(i) : 0;
    }
    return is_shipped || has_known_subject ? set : ~(condition_set)0;
}

// A runtime reads a setting under either prefix.
static const char *without_prefix(const char *variable)
{
    bool has_prefix =
        text_starts_with(variable, "DOTNET_") || text_starts_with(variable, "COMPlus_");
    return has_prefix ? strchr(variable, '_') : variable;
}

static bool undoes(const struct named_condition *condition, const char *variable, const char *value)
{
    const struct node *own = node_get(condition->definition, "env");
    for (size_t i = 0; own && i < own->count; i++) {
        if (strcmp(without_prefix(own->keys[i]->text), without_prefix(variable)) == 0)
            return strcmp(own->items[i]->text, value) != 0;
    }
    for (size_t i = 0; i < condition->undone_by.count; i++) {
        if (wildcard_matches(without_prefix(condition->undone_by.items[i]),
                             without_prefix(variable)))
            return true;
    }
    return false;
}

const char *condition_contradiction(const struct named_condition *condition,
                                    const struct scenario_case *test_case)
{
    static const char output_path[] = "DOTNET_EventPipeOutputPath";
    const struct node *const *parts = test_case->environments;
    for (size_t part = 0; part < COUNT_OF(test_case->environments); part++) {
        for (size_t i = 0; parts[part] && i < parts[part]->count; i++) {
            const char *variable = parts[part]->keys[i]->text;
            bool is_replaced = part == 0 && node_get(parts[1], variable);
            if (!is_replaced && undoes(condition, variable, parts[part]->items[i]->text))
                return variable;
        }
    }
    FOR_EACH(const struct session, session, test_case->sessions, test_case->session_count) {
        bool has_file = session->via == VIA_STARTUP || session->via == VIA_ENV;
        if (has_file && undoes(condition, output_path, ""))
            return output_path;
    }
    return NULL;
}
