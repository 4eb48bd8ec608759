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
const struct nettrace_enum level_names = {"EventLevel", false, levels, COUNT_OF(levels)};

static bool reject_event_name(const struct catalogue *catalogue, const struct node *node,
                              const struct event_pattern *pattern, struct error *error)
{
    struct suggestion suggestion = {.typed = pattern->name};
    for (size_t i = 0; i < catalogue->events.count; i++) {
        const struct catalogue_event *event = &catalogue->events.items[i];
        if (!pattern->provider || strcasecmp(pattern->provider, event->provider) == 0)
            suggestion_offer(&suggestion, event->name);
    }
    node_error(node, error, "the catalogue has no event '%s'", node->text);
    suggestion_add_to_error(&suggestion, error);
    if (!pattern->provider && !suggestion.best)
        error_set(error, "%s; name any other as PROVIDER/%s", error->message, pattern->name);
    return false;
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

static bool expect_enum_name(const struct node *word, const void *context, struct error *error)
{
    const struct nettrace_field *field = context;
    const struct nettrace_enum *names = field->names;
    uint64_t value;
    if (catalogue_parse_flags(NULL, word->text, &value, &(struct error){0}) ||
        nettrace_enum_value(names, word->text, &value))
        return true;
    if (!names)
        return NODE_FAIL(word, error, "%s is a number, so it is never '%s'", field->name,
                         word->text);
    if (names->is_flags)
        return catalogue_parse_flags(names, word->text, &value, error) ||
               NODE_FAIL(word, error, "%s", error->message);
    struct suggestion suggestion = {.typed = word->text};
    for (size_t i = 0; i < names->member_count; i++)
        suggestion_offer(&suggestion, names->members[i].name);
    node_error(word, error, "%s has no value '%s'", field->name, word->text);
    suggestion_add_to_error(&suggestion, error);
    return false;
}

static bool expect_flag(const struct node *word, const void *unused, struct error *error)
{
    (void)unused;
    return node_as_flag(word, &(bool){0}, error);
}

static bool expect_value(const struct nettrace_field *field, const struct matcher *matcher,
                         struct error *error)
{
    if (matcher && field->encoding == NETTRACE_AS_BOOL)
        return matcher_each_word(matcher, expect_flag, NULL, error);
    if (!matcher || field->encoding > NETTRACE_AS_UNSIGNED)
        return true;
    struct number_range range = matcher_range_of(field);
    return matcher_each_word(matcher, expect_enum_name, field, error) &&
           (matcher_may_give(matcher, range, true) ||
            NODE_FAIL(matcher_node(matcher), error, "this never matches: %s is from %.0Lf to %.0Lf",
                      field->name, range.least, range.most));
}

static bool expect_sorted(const struct matcher *matcher, struct error *error)
{
    return matcher_each_word(matcher, expect_flag, NULL, error) &&
           (matcher_matches_text(matcher, "true") || matcher_matches_text(matcher, "false") ||
            node_had_variable(matcher_node(matcher)) ||
            NODE_FAIL(matcher_node(matcher), error,
                      "this never matches: $sorted is true or false"));
}

// The keyword names of the first event's provider.
static const struct nettrace_enum *keywords_of(const struct catalogue *catalogue,
                                               const struct selector *selector)
{
    const struct event_pattern *first = selector->patterns;
    if (!first || (!first->provider && !first->name))
        return NULL;
    return catalogue_keywords(
        catalogue, first->provider
                       ? first->provider
                       : catalogue_next_named(catalogue, NULL, first->name, NULL)->provider);
}

static bool expect_header_field(const struct catalogue *catalogue, const struct selector *selector,
                                const struct node *field, const struct matcher *matcher,
                                struct error *error)
{
    unsigned which = 0;
    if (!node_as_choice(field, header_field_names, &which, error))
        return false;
    if (which == HEADER_SORTED)
        return !matcher || expect_sorted(matcher, error);
    bool is_number = (which >= HEADER_ID && which <= HEADER_SEQUENCE) || which == HEADER_SIZE ||
                     which == HEADER_FRAMES;
    struct nettrace_field number = {
        .name = field->text, .encoding = NETTRACE_AS_UNSIGNED, .size = sizeof(uint64_t)};
    if (which == HEADER_KEYWORDS)
        number.names = keywords_of(catalogue, selector);
    if (which == HEADER_LEVEL)
        number.names = &level_names;
    return !is_number || expect_value(&number, matcher, error);
}

static bool expect_field_in(const struct catalogue *catalogue, bool is_agents,
                            const struct selector *selector, const struct node *field,
                            const struct matcher *matcher, struct error *error)
{
    const char *path = NULL;
    if (!node_as_text(field, &path, error))
        return false;
    if (path && path[0] == '$')
        return is_agents || expect_header_field(catalogue, selector, field, matcher, error);
    if (!path || (matcher && matcher_allows_missing(matcher)))
        return true;

    // The matcher is then for a name, and not for the field's own value.
    if (text_ends_with(path, FIELD_METHOD_SUFFIX))
        matcher = NULL;

    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, ".["), path);
    struct suggestion suggestion = {.typed = name};
    bool has_field = false;
    for (size_t i = 0; i < selector->pattern_count; i++) {
        const struct event_pattern *pattern = &selector->patterns[i];
        const struct catalogue_event *event =
            pattern->name ? catalogue_next_named(catalogue, pattern->provider, pattern->name, NULL)
                          : NULL;
        if (!event || (is_agents && (!pattern->provider || event->payload.member_count == 0)))
            return true;
        for (; event;
             event = catalogue_next_named(catalogue, pattern->provider, pattern->name, event)) {
            const struct nettrace_field *member = nettrace_field_member(&event->payload, name);
            if (member && expect_value(member, matcher, error))
                return true;
            has_field |= member != NULL;
            for (size_t j = 0; j < event->payload.member_count; j++)
                suggestion_offer(&suggestion, event->payload.members[j].name);
        }
    }
    if (!has_field) {
        node_error(field, error, "%s has no field '%s'", selector->patterns[0].name, name);
        suggestion_add_to_error(&suggestion, error);
    }
    return false;
}

bool selector_expect_field(const struct loader *loader, const struct selector *selector,
                           const struct node *field, const struct matcher *matcher,
                           struct error *error)
{
    return expect_field_in(&loader->definitions->catalogue, false, selector, field, matcher, error);
}

bool selector_expect_agent_fields(const struct definitions *definitions,
                                  const struct selector *selector, struct error *error)
{
    bool is_sound = true;
    for (size_t i = 0; is_sound && i < selector->where.count; i++)
        is_sound =
            expect_field_in(&definitions->agent_events, true, selector,
                            selector->where.items[i].key, selector->where.items[i].matcher, error);
    return is_sound;
}

bool selector_parse_conditions(const struct loader *loader, const struct selector *selector,
                               const struct node *node, struct conditions *conditions,
                               struct error *error)
{
    bool parsed = conditions_parse(node, loader->arena, conditions, error);
    for (size_t i = 0; parsed && i < conditions->count; i++)
        parsed = selector_expect_field(loader, selector, conditions->items[i].key,
                                       conditions->items[i].matcher, error);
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
    bool parsed = selector->patterns || FAIL_MEMORY(error);
    for (size_t i = 0; parsed && i < selector->pattern_count; i++)
        parsed = parse_pattern(loader, node_item(events, i), &selector->patterns[i], error);
    unsigned thread = THREAD_ANY;
    const char *text;
    parsed = parsed && node_as_choice(node_get(scope, "thread"), threads, &thread, error) &&
             node_as_text(selector->during, &text, error) &&
             node_as_text(selector->session, &text, error) &&
             selector_parse_conditions(loader, selector, where, &selector->where, error);
    selector->thread = (enum thread_choice)thread;
    return parsed;
}

bool selector_fits_thread(const struct selector *selector, uint64_t thread, uint64_t agent_thread)
{
    return selector->thread == THREAD_ANY ||
           (thread == agent_thread) == (selector->thread == THREAD_AGENT);
}

bool selector_names_type(const struct selector *selector, const struct nettrace_type *type)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        const struct event_pattern *pattern = &selector->patterns[i];
        bool provider_fits = pattern->provider ? strcasecmp(pattern->provider, type->provider) == 0
                                               : strcmp(type->provider, MARKER_PROVIDER) != 0;
        if (provider_fits && (!pattern->has_id || pattern->id == type->id) &&
            (!pattern->name || strcmp(pattern->name, type->name) == 0))
            return true;
    }
    return false;
}

void conditions_describe(const struct conditions *conditions, struct text *text)
{
    for (size_t i = 0; i < conditions->count; i++) {
        text_format(text, "%s%s is ", i > 0 ? " and " : "", conditions->items[i].key->text);
        node_append_flow(text, matcher_node(conditions->items[i].matcher));
    }
}

void selector_describe(const struct selector *selector, struct text *text)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        const char *name = node_item(selector->of, i)->text;
        text_format(text, "%s%s", i > 0 ? " or " : "", strcmp(name, "*") == 0 ? "event" : name);
    }
    if (selector->where.count > 0)
        text_append(text, " where ");
    conditions_describe(&selector->where, text);
    if (selector->thread != THREAD_ANY)
        text_append(text, selector->thread == THREAD_AGENT ? " on the agent's thread"
                                                           : " on other threads");
}

static void spell_out(const struct selector *selector, struct text *text)
{
    selector_describe(selector, text);
    text_format(text, "\n%s\n%s", selector->during ? selector->during->text : "",
                selector->session ? selector->session->text : "");
}

bool selector_equals(const struct selector *left, const struct selector *right)
{
    struct text texts[2] = {{0}};
    spell_out(left, &texts[0]);
    spell_out(right, &texts[1]);
    bool is_equal = !texts[0].failed && strcmp(text_string(texts), text_string(&texts[1])) == 0;
    // Before a run, two variables have the same stand-in.
    for (size_t i = 0; i < left->where.count; i++)
        is_equal &= !node_had_variable(matcher_node(left->where.items[i].matcher));
    text_free(&texts[0]);
    text_free(&texts[1]);
    return is_equal;
}
