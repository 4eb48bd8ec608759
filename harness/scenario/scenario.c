#include "scenario/scenario.h"

#include "scenario/basic_capabilities.h"
#include "scenario/broken_rule.h"
#include "scenario/migrate.h"

#include "yaml/substitute.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_CASES = 200,
    MOST_ITEMS = 1000,    // in each of a case's lists, whose items are compared with each other
    PATTERN_WEIGHT = 500, // a compiled expression takes as much memory as so many nodes
};

// The value of each variable before a run. It is a number, a text and a regular expression at once.
#define PLACEHOLDER "1"

static const struct node empty_node = {.text = "", .is_empty = true};

struct case_builder {
    const struct loader *loader;
    const struct node *parts[2]; // the scenario, then the case, which may be NULL
    struct scenario_case *test_case;
    struct record variables;
};

static bool expect_few(const struct node *items, struct error *error)
{
    return !items || items->count <= MOST_ITEMS ||
           NODE_FAIL(items, error, "this has more than %d items", MOST_ITEMS);
}

// For the parts that no run fills in, where any variable that is left is a mistake.
static bool refuse_variables(const struct case_builder *builder, const struct node **node,
                             struct error *error)
{
    return node_substitute(node, &(struct record){0}, builder->loader->arena, error);
}

// A copy of the mapping with another value for the key, if it has that key. NULL when memory runs
// out, or for a NULL mapping.
static const struct node *replace_value(const struct node *mapping, const char *key,
                                        const struct node *value, struct arena *arena)
{
    if (!node_get(mapping, key))
        return mapping;
    struct node copy = *mapping;
    copy.items = arena_copy_item(arena, mapping->items, mapping->count * sizeof *copy.items);
    for (size_t i = 0; copy.items && i < copy.count; i++)
        copy.items[i] = strcmp(copy.keys[i]->text, key) == 0 ? value : copy.items[i];
    return copy.items ? arena_copy_item(arena, &copy, sizeof copy) : NULL;
}

static bool parse_ports(struct case_builder *builder, struct error *error)
{
    static const char *const states[] = {"listening", "closed", NULL};
    const struct node *ports = node_get(builder->parts[0], "ports");
    struct scenario_case *test_case = builder->test_case;
    if (!ports || !node_expect_mapping(ports, error) || !expect_few(ports, error))
        return !ports;
    test_case->ports =
        arena_allocate(builder->loader->arena, ports->count, sizeof *test_case->ports);
    if (!test_case->ports)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < ports->count; i++) {
        unsigned closed = 0;
        if (!node_as_choice(ports->items[i], states, &closed, error))
            return false;
        test_case->ports[test_case->port_count++] =
            (struct scenario_port){ports->keys[i]->text, closed};
        if (strlen(ports->keys[i]->text) > NAME_LENGTH_LIMIT)
            return NODE_FAIL(ports->keys[i], error, "a port's name may have %d characters",
                             NAME_LENGTH_LIMIT);
        char name[NAME_LENGTH_LIMIT + sizeof "port."];
        snprintf(name, sizeof name, "port.%s", ports->keys[i]->text);
        record_set(&builder->variables, name, PLACEHOLDER);
    }
    return true;
}

static bool parse_environment(struct case_builder *builder, size_t part, struct error *error)
{
    const struct node *environment = node_get(builder->parts[part], "env");
    builder->test_case->environments[part] = environment;
    return node_expect_environment(environment, error) &&
           node_substitute(&environment, &builder->variables, builder->loader->arena, error);
}

// Of a session's keys, only `file` may hold the variables of a run.
static bool parse_session(struct case_builder *builder, const char *name, const struct node *node,
                          size_t via_index, struct session *session, struct error *error)
{
    struct arena *arena = builder->loader->arena;
    const struct node *file = node_get(node, "file");
    node = replace_value(node, "file", &empty_node, arena);
    if (!refuse_variables(builder, &node, error))
        return false;
    node = replace_value(node, "file", file, arena);
    if (!node)
        return FAIL_MEMORY(error);
    return session_parse(builder->loader, name, node, via_index, session, error) &&
           node_substitute(&file, &builder->variables, arena, error);
}

static bool parse_sessions(struct case_builder *builder, size_t via_index, struct error *error)
{
    const struct node *single = node_get(builder->parts[0], "session");
    const struct node *named = node_get(builder->parts[0], "sessions");
    struct scenario_case *test_case = builder->test_case;
    if (single && named)
        return NODE_FAIL(named, error, "give `session` or `sessions`, not both");
    if (!node_expect_mapping(named, error) || !expect_few(named, error))
        return false;
    test_case->session_count = single ? 1 : named ? named->count : 0;
    test_case->sessions = arena_allocate(builder->loader->arena, test_case->session_count,
                                         sizeof *test_case->sessions);
    bool parsed = test_case->sessions || FAIL_MEMORY(error);
    for (size_t i = 0; parsed && i < test_case->session_count; i++)
        parsed = parse_session(builder, single ? "main" : named->keys[i]->text,
                               single ? single : named->items[i], via_index,
                               &test_case->sessions[i], error);
    return parsed;
}

// The items of `key` in the scenario and then in the case.
static bool gather_items(const struct case_builder *builder, const char *key,
                         const struct node ***items, size_t *count, struct error *error)
{
    const struct node *lists[] = {node_get(builder->parts[0], key),
                                  node_get(builder->parts[1], key)};
    *items = arena_allocate(builder->loader->arena,
                            node_item_count(lists[0]) + node_item_count(lists[1]), sizeof **items);
    if (!*items)
        return FAIL_MEMORY(error);
    for (size_t part = 0; part < COUNT_OF(lists); part++) {
        if (node_item_count(lists[part]) > 0 && lists[part]->kind != NODE_LIST)
            return NODE_FAIL(lists[part], error, "`%s` is a list; put '- ' before each item", key);
        if (!expect_few(lists[part], error))
            return false;
        for (size_t i = 0; i < node_item_count(lists[part]); i++)
            (*items)[(*count)++] = lists[part]->items[i];
    }
    return true;
}

static bool parse_steps(struct case_builder *builder, struct error *error)
{
    struct scenario_case *test_case = builder->test_case;
    struct arena *arena = builder->loader->arena;
    const struct node **items;
    if (!gather_items(builder, "steps", &items, &test_case->step_count, error))
        return false;
    test_case->steps = arena_allocate(arena, test_case->step_count, sizeof *test_case->steps);
    if (!test_case->steps)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < test_case->step_count; i++) {
        struct step *step = &test_case->steps[i];
        const struct node *item = items[i];
        if (!node_substitute(&item, &builder->variables, arena, error) ||
            !step_parse(builder->loader, item, step, error))
            return false;
        step->source = items[i];
        char wildcard[NAME_LENGTH_LIMIT + sizeof ".*"];
        snprintf(wildcard, sizeof wildcard, "%s.*", step_name(step));
        if (step->name)
            record_set(&builder->variables, wildcard, PLACEHOLDER);
    }
    return true;
}

static bool name_expectation(struct case_builder *builder, size_t index, struct error *error)
{
    struct expectation *all = builder->test_case->expectations;
    size_t ordinal = 1;
    for (size_t i = 0; i < index; i++)
        ordinal += all[i].kind == all[index].kind && !node_get(all[i].source, "name");
    const char *kind = all[index].place->text;
    if (!all[index].name)
        all[index].name =
            ordinal == 1 ? kind : arena_format(builder->loader->arena, "%s-%zu", kind, ordinal);
    if (!all[index].name)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < index; i++) {
        if (strcmp(all[i].name, all[index].name) == 0)
            return NODE_FAIL(all[index].place, error, "the check on line %zu is called '%s' too",
                             all[i].place->line, all[i].name);
    }
    return true;
}

static bool parse_expectations(struct case_builder *builder, struct error *error)
{
    struct scenario_case *test_case = builder->test_case;
    struct arena *arena = builder->loader->arena;
    const struct node **items;
    if (!gather_items(builder, "expect", &items, &test_case->expectation_count, error))
        return false;
    test_case->expectations =
        arena_allocate(arena, test_case->expectation_count, sizeof *test_case->expectations);
    if (!test_case->expectations)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < test_case->expectation_count; i++) {
        struct expectation *expectation = &test_case->expectations[i];
        const struct node *item = items[i];
        if (!node_substitute(&item, &builder->variables, arena, error) ||
            !expectation_parse(builder->loader, item, expectation, error))
            return false;
        expectation->source = items[i];
        test_case->timing |= expectation->kind->is_timing;
        if (!name_expectation(builder, i, error))
            return false;
    }
    return true;
}

static bool parse_exit(struct case_builder *builder, struct error *error)
{
    static const char *const exit_names[] = {
        "crash",   "aborted", "killed",  "faulted", "SIGABRT", "SIGALRM", "SIGBUS",  "SIGFPE",
        "SIGHUP",  "SIGILL",  "SIGINT",  "SIGKILL", "SIGPIPE", "SIGQUIT", "SIGSEGV", "SIGSYS",
        "SIGTERM", "SIGTRAP", "SIGUSR1", "SIGUSR2", "SIGXCPU", "SIGXFSZ", NULL};
    const struct node *status = node_get(builder->parts[0], "exit");
    if (!refuse_variables(builder, &status, error) ||
        !matcher_parse(status, builder->loader->arena, &builder->test_case->exit, error))
        return false;
    return literal_expect_spelling(builder->test_case->exit, exit_names, error);
}

static bool build_case(struct case_builder *builder, size_t via_index, struct error *error)
{
    static const char *const hello_variables[] = {"pid", "thread", "runtime", "version"};
    const struct loader *loader = builder->loader;
    struct scenario_case *test_case = builder->test_case;
    record_set(&builder->variables, "dir", PLACEHOLDER);
    record_set(&builder->variables, "lib", PLACEHOLDER);
    if (!parse_ports(builder, error))
        return false;
    for (size_t part = 0; part < COUNT_OF(builder->parts); part++) {
        if (!parse_environment(builder, part, error) ||
            !requirements_parse(loader->definitions, builder->parts[part], "requires",
                                loader->arena, &test_case->requirements, error))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(hello_variables); i++)
        record_set(&builder->variables, hello_variables[i], PLACEHOLDER);
    const struct node *document = builder->parts[0];
    if (!node_as_flag(node_get(document, "paused"), &test_case->paused, error) ||
        !node_as_flag(node_get(document, "timing"), &test_case->timing, error) ||
        !parse_exit(builder, error))
        return false;
    if (!parse_sessions(builder, via_index, error) || !parse_steps(builder, error) ||
        !parse_expectations(builder, error))
        return false;
    if (test_case->step_count + test_case->expectation_count == 0)
        return NODE_FAIL(document, error, "the scenario has neither `steps` nor `expect`");
    if (!scenario_check_references(test_case, error) ||
        !scenario_check_event_names(loader->definitions, test_case, error))
        return false;
    return basic_capabilities_require(test_case, loader->arena, error) &&
           scenario_inherit_requirements(test_case, loader->arena, error);
}

// A case runs once for each item of a session's `via`, and perhaps once more, over user_events.
struct via_list {
    const struct node *list; // NULL unless a session has several
    size_t count;
    bool adds_user_events;
};

static bool find_via_list(const struct node *document, struct via_list *vias, struct error *error)
{
    const struct node *named = node_get(document, "sessions");
    *vias = (struct via_list){.count = 1};
    for (size_t i = 0; i < (named ? named->count : 1); i++) {
        const struct node *session = named ? named->items[i] : node_get(document, "session");
        const struct node *via = node_get(session, "via");
        vias->adds_user_events |= session_repeats_over_user_events(session);
        if (session_via_count(session) < 2)
            continue;
        if (vias->list)
            return NODE_FAIL(via, error, "only one session may have a list in `via`");
        vias->list = via;
        vias->count = session_via_count(session);
    }
    return true;
}

static const char *name_case(struct arena *arena, const char *name, const struct via_list *vias,
                             size_t index, const struct scenario_case *test_case)
{
    const char *via = index == vias->count ? SESSION_USER_EVENTS
                      : vias->list         ? vias->list->items[index]->text
                                           : NULL;
    if (name)
        return via ? arena_format(arena, "%s.%s", name, via) : name;
    if (via)
        return via;
    const struct session *only = test_case->session_count == 1 ? test_case->sessions : NULL;
    if (!only || only->via > VIA_SUSPENDED)
        return "default";
    return only->via == VIA_IPC && only->request.user_events ? SESSION_USER_EVENTS
                                                             : session_via_names[only->via];
}

struct case_list {
    ARRAY_OF(struct scenario_case) cases;
    size_t weight; // of them all, because each is parsed on its own
};

static size_t count_patterns(const struct node *node)
{
    size_t count = node_get(node, "matches") != NULL;
    for (size_t i = 0; i < node->count; i++)
        count += count_patterns(node->items[i]);
    return count;
}

static bool add_weight(struct case_list *list, const struct node *part, struct error *error)
{
    list->weight += part ? node_weight(part) + PATTERN_WEIGHT * count_patterns(part) : 0;
    return list->weight <= NODE_COUNT_LIMIT ||
           NODE_FAIL(part, error,
                     "the cases together expand to more than %d nodes, where a regular expression "
                     "counts as %d",
                     NODE_COUNT_LIMIT, PATTERN_WEIGHT);
}

static bool add_cases(const struct loader *loader, const struct node *document, const char *name,
                      const struct node *body, struct case_list *list, struct error *error)
{
    static const char *const keys[] = {"with",  "requires", "unless", "env",
                                       "steps", "expect",   NULL};
    const struct node *variables = node_get(body, "with");
    struct via_list vias = {0};
    if (!node_expect_keys(body, keys, error) || !node_expect_mapping(variables, error) ||
        !node_substitute_nodes(&document, variables, loader->arena, error) ||
        !node_substitute_nodes(&body, variables, loader->arena, error) ||
        !find_via_list(document, &vias, error))
        return false;
    for (size_t i = 0; i < vias.count + vias.adds_user_events; i++) {
        if (!add_weight(list, document, error) || !add_weight(list, body, error))
            return false;
        struct scenario_case test_case = {.document = document};
        struct case_builder builder = {
            .loader = loader, .parts = {document, body}, .test_case = &test_case};
        bool built = build_case(&builder, i < vias.count ? i : SIZE_MAX, error);
        record_free(&builder.variables);
        if (!built)
            return name ? FAIL(error, "%s (in case '%s')", error->message, name) : false;
        test_case.name = name_case(loader->arena, name, &vias, i, &test_case);
        if (!test_case.name || !ARRAY_PUSH(&list->cases, test_case))
            return FAIL_MEMORY(error);
        for (size_t j = 0; j + 1 < list->cases.count; j++) {
            if (strcmp(list->cases.items[j].name, test_case.name) == 0)
                return NODE_FAIL(vias.list ? vias.list : document, error,
                                 "two cases are called '%s'", test_case.name);
        }
        if (list->cases.count > MOST_CASES)
            return NODE_FAIL(document, error, "a scenario may have %d cases", MOST_CASES);
    }
    return true;
}

static bool parse_cases(const struct loader *loader, struct scenario *scenario, struct error *error)
{
    const struct node *named = node_get(scenario->document, "cases");
    // The other cases and the anchors may hold variables that one case does not define.
    const struct node *document =
        replace_value(scenario->document, "cases", &empty_node, loader->arena);
    document = replace_value(document, "anchors", &empty_node, loader->arena);
    if (!document)
        return FAIL_MEMORY(error);
    struct case_list list = {0};
    bool parsed = node_expect_mapping(named, error);
    if (parsed && (!named || named->count == 0))
        parsed = add_cases(loader, document, NULL, NULL, &list, error);
    for (size_t i = 0; parsed && named && i < named->count; i++)
        parsed = add_cases(loader, document, named->keys[i]->text, named->items[i], &list, error);
    scenario->cases = list.cases.items;
    scenario->case_count = list.cases.count;
    return arena_on_free(loader->arena, free, list.cases.items) ? parsed : FAIL_MEMORY(error);
}

bool scenario_parse(const struct loader *loader, const char *id, const struct node *document,
                    struct scenario *scenario, struct error *error)
{
    static const char *const keys[] = {
        "format", "title", "rules",  "requires", "unless", "env",   "session", "sessions", "ports",
        "paused", "steps", "expect", "exit",     "timing", "cases", "anchors", "subjects", NULL};
    *scenario = (struct scenario){.id = id, .document = document};
    if (!node_expect_format(document, SCENARIO_FORMAT, error) ||
        !node_expect_keys(document, keys, error) || !node_require(document, "title", error))
        return false;
    if (!node_as_text(node_get(document, "title"), &scenario->title, error) ||
        !node_add_names(node_get(document, "subjects"), loader->arena, &scenario->subjects,
                        error) ||
        !definitions_add_rules(loader->definitions, node_get(document, "rules"), loader->arena,
                               &scenario->rules, error))
        return false;
    return parse_cases(loader, scenario, error) && scenario_check_rule_keys(scenario, error) &&
           scenario_check_negatives(loader->definitions, scenario, error);
}
