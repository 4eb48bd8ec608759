#include "scenario/selector.h"

#include "base/number.h"
#include "base/suggest.h"
#include "platform/libc.h"

#include <string.h>

const char *const header_field_names[] = {
    "$provider",     "$name",    "$id",     "$version",        "$level",
    "$keywords",     "$opcode",  "$thread", "$capture-thread", "$sequence",
    "$activity",     "$related", "$size",   "$payload",        "$fields",
    "$frames",       "$top",     "$sorted", "$processor",      "$activity-path",
    "$related-path", NULL};

static const struct nettrace_enum_member levels[] = {{0, "LogAlways"},     {1, "Critical"},
                                                     {2, "Error"},         {3, "Warning"},
                                                     {4, "Informational"}, {5, "Verbose"}};
const struct nettrace_enum level_names = {
    .name = "EventLevel", .members = levels, .member_count = COUNT_OF(levels)};

static bool reject_event_name(const struct catalogue *catalogue, const struct node *node,
                              const struct event_pattern *pattern, struct error *error)
{
    struct suggestion suggestion = {.typed = pattern->name};
    ARRAY_FOR_EACH(const struct catalogue_event, event, &catalogue->events) {
        if (!pattern->provider || strcasecmp(pattern->provider, event->provider) == 0)
            suggestion_offer(&suggestion, event->name);
    }
    if (!pattern->provider && !suggestion.best)
        return NODE_FAIL(node, error,
                         "the catalogue has no event '%s'; name any other as PROVIDER/%s",
                         node->text, pattern->name);
    return NODE_FAIL_SUGGEST(node, &suggestion, error, "the catalogue has no event '%s'",
                             node->text);
}

static bool parse_pattern(const struct loader *loader, const struct node *node,
                          struct event_pattern *pattern, struct error *error)
{
    const struct catalogue *catalogue = &loader->definitions->catalogue;
    const char *name = "";
    if (!node_as_text(node, &name, error))
        return false;
    const char *slash = strchr(name, '/');
    if (slash) {
        pattern->provider = arena_copy(loader->arena, name, (size_t)(slash - name));
        if (!pattern->provider)
            return FAIL_MEMORY(error);
        name = slash + 1;
    }
    uint64_t id;
    if (strcmp(name, "*") == 0)
        return true;
    if (slash && number_parse_unsigned(name, &id) && id <= UINT32_MAX) {
        pattern->has_id = true;
        pattern->id = (uint32_t)id;
        return true;
    }
    pattern->name = name;
    return (slash && !catalogue_has_provider(catalogue, pattern->provider)) ||
           catalogue_next_named(catalogue, pattern->provider, name, NULL) ||
           reject_event_name(catalogue, node, pattern, error);
}

bool selector_parse_field_matchers(const struct loader *loader, const struct selector *selector,
                                   const struct node *node, struct field_matchers *field_matchers,
                                   struct error *error)
{
    bool parsed = field_matchers_parse(node, loader->arena, field_matchers, error);
    for (size_t i = 0; parsed && i < field_matchers->count; i++)
        parsed = selector_expect_field(loader, selector, field_matchers->items[i].key,
                                       field_matchers->items[i].matcher, error);
    return parsed;
}

bool selector_parse(const struct loader *loader, const struct node *events,
                    const struct node *scope, struct selector *selector, struct error *error)
{
    static const char *const inner_keys[] = {"of", "where", NULL};
    static const char *const threads[] = {"any", "agent", "other", NULL};
    const struct node *where = node_get(scope, "where");
    if (events->kind == NODE_MAPPING) {
        if (!node_expect_keys(events, inner_keys, error) || !node_require(events, "of", error))
            return false;
        if (where && node_get(events, "where"))
            return NODE_FAIL(where, error, "give `where` for all the events or for each, not both");
        where = where ? where : node_get(events, "where");
        events = node_get(events, "of");
    }
    *selector = (struct selector){.of = events,
                                  .pattern_count = node_item_count(events),
                                  .during = node_get(scope, "during"),
                                  .session = node_get(scope, "session")};
    if (selector->pattern_count == 0)
        return NODE_FAIL(events, error, "name at least one event");
    selector->patterns =
        arena_allocate(loader->arena, selector->pattern_count, sizeof *selector->patterns);
    if (!selector->patterns)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < selector->pattern_count; i++) {
        if (!parse_pattern(loader, node_item(events, i), &selector->patterns[i], error))
            return false;
    }
    unsigned thread = THREAD_ANY;
    if (!node_as_choice(node_get(scope, "thread"), threads, &thread, error) ||
        !node_as_text(selector->during, NULL, error) ||
        !node_as_text(selector->session, NULL, error))
        return false;
    selector->thread = (enum thread_choice)thread;
    return selector_parse_field_matchers(loader, selector, where, &selector->where, error);
}

bool selector_fits_thread(const struct selector *selector, uint64_t thread, uint64_t agent_thread)
{
    return selector->thread == THREAD_ANY ||
           (thread == agent_thread) == (selector->thread == THREAD_AGENT);
}

bool event_pattern_fits(const struct event_pattern *pattern, const char *provider, const char *name,
                        uint32_t id)
{
    if ((pattern->has_id && pattern->id != id) ||
        (pattern->name && strcmp(pattern->name, name) != 0))
        return false;
    return pattern->provider ? strcasecmp(pattern->provider, provider) == 0
                             : strcmp(provider, MARKER_PROVIDER) != 0;
}

bool selector_names_type(const struct selector *selector, const struct nettrace_type *type)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        if (event_pattern_fits(&selector->patterns[i], type->provider, type->name, type->id))
            return true;
    }
    return false;
}

static void describe_matchers(const struct field_matchers *field_matchers, const char *before_list,
                              struct text *text)
{
    for (size_t i = 0; i < field_matchers->count; i++) {
        const struct node *matcher = matcher_node(field_matchers->items[i].matcher);
        text_format(text, "%s%s is %s", i > 0 ? " and " : "", field_matchers->items[i].key->text,
                    matcher->kind == NODE_LIST ? before_list : "");
        node_append_flow(text, matcher);
    }
}

void field_matchers_describe(const struct field_matchers *field_matchers, struct text *text)
{
    describe_matchers(field_matchers, "one of ", text);
}

// This is part of some failures' `actual`, which stored known failures match: keep its wording.
void selector_describe(const struct selector *selector, struct text *text)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        const char *name = node_item(selector->of, i)->text;
        text_format(text, "%s%s", i > 0 ? " or " : "", strcmp(name, "*") == 0 ? "event" : name);
    }
    if (selector->where.count > 0)
        text_append(text, " where ");
    describe_matchers(&selector->where, "", text);
    if (selector->thread != THREAD_ANY)
        text_append(text, selector->thread == THREAD_AGENT ? " on the agent's thread"
                                                           : " on other threads");
}

static void describe_with_scope(const struct selector *selector, struct text *text)
{
    selector_describe(selector, text);
    text_format(text, "\n%s\n%s", selector->during ? selector->during->text : "",
                selector->session ? selector->session->text : "");
}

bool selector_equals(const struct selector *left, const struct selector *right)
{
    struct text texts[2] = {{0}};
    describe_with_scope(left, &texts[0]);
    describe_with_scope(right, &texts[1]);
    bool is_equal = !texts[0].failed && strcmp(text_string(texts), text_string(&texts[1])) == 0;
    // Before a run, two variables have the same placeholder.
    for (size_t i = 0; i < left->where.count; i++)
        is_equal &= !node_had_variable(matcher_node(left->where.items[i].matcher));
    text_free(&texts[0]);
    text_free(&texts[1]);
    return is_equal;
}
