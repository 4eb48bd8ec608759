// Refuses events that cannot be what the author meant. Such a name selects nothing, so a check
// that forbids the event would pass for ever.
#include "scenario/scenario.h"

#include "base/suggest.h"
#include "platform/libc.h"

// One place where a case names an event.
struct use {
    const struct definitions *definitions;
    const struct scenario_case *test_case;
    const struct event_pattern *pattern;
    const struct node *node;
    // The check fails if it selects nothing, so an unknown name cannot make it pass by mistake.
    bool fails_on_none;
};

static void offer_providers(struct suggestion *suggestion, const struct definitions *definitions)
{
    const struct catalogue *catalogues[] = {&definitions->agent_events, &definitions->catalogue};
    const char *offered = NULL; // the events of a provider lie together, and share its name
    for (size_t i = 0; i < COUNT_OF(catalogues); i++) {
        ARRAY_FOR_EACH(const struct catalogue_event, event, &catalogues[i]->events) {
            if (event->provider != offered)
                suggestion_offer(suggestion, event->provider);
            offered = event->provider;
        }
    }
}

static bool environment_names(const struct scenario_case *test_case, const char *provider)
{
    for (size_t part = 0; part < COUNT_OF(test_case->environments); part++) {
        const struct node *environment = test_case->environments[part];
        for (size_t i = 0; environment && i < environment->count; i++) {
            if (strcasestr(environment->items[i]->text, provider))
                return true;
        }
    }
    return false;
}

// Catches a mistyped provider that was copied from the session to the check.
static bool expect_no_typo(const struct use *use, struct error *error)
{
    struct suggestion suggestion = {.typed = use->pattern->provider};
    offer_providers(&suggestion, use->definitions);
    if (!suggestion.best || suggestion.distance > 1)
        return true;
    return NODE_FAIL_SUGGEST(use->node, &suggestion, error, "there is no provider '%s'",
                             suggestion.typed);
}

static bool check_provider(const struct use *use, struct error *error)
{
    const char *provider = use->pattern->provider;
    struct suggestion suggestion = {.typed = provider};
    bool may_be_any = use->fails_on_none;
    FOR_EACH(const struct session, session, use->test_case->sessions,
             use->test_case->session_count) {
        may_be_any |= !session->lists_providers;
        for (size_t j = 0; j < session->request.provider_count; j++) {
            const char *named = session->request.providers[j].name;
            if (strcasecmp(named, provider) == 0)
                return use->fails_on_none || expect_no_typo(use, error);
            may_be_any |= strcmp(named, "*") == 0;
            suggestion_offer(&suggestion, named);
        }
    }
    offer_providers(&suggestion, use->definitions);
    if ((may_be_any && !suggestion.best) || environment_names(use->test_case, provider))
        return true;
    return NODE_FAIL_SUGGEST(use->node, &suggestion, error,
                             "no session names the provider '%s', and it is not in the catalogue",
                             provider);
}

static bool check_agent_event(const struct use *use, struct error *error)
{
    const struct catalogue *known = &use->definitions->agent_events;
    const struct event_pattern *pattern = use->pattern;
    // Any EventSource may report its own errors.
    if (!pattern->name || strcmp(pattern->name, "EventSourceMessage") == 0 ||
        catalogue_next_named(known, pattern->provider, pattern->name, NULL))
        return true;
    struct suggestion suggestion = {.typed = pattern->name};
    for (size_t i = 0; i < known->events.count; i++) {
        if (strcasecmp(known->events.items[i].provider, pattern->provider) == 0)
            suggestion_offer(&suggestion, known->events.items[i].name);
    }
    if (use->fails_on_none && !suggestion.best)
        return true;
    return NODE_FAIL_SUGGEST(use->node, &suggestion, error, "the agent has no event '%s'%s",
                             use->node->text,
                             suggestion.best ? "" : "; name one of your own by its id");
}

struct header_use {
    const struct use *use;
    const struct selector *selector;
    bool is_provider;
};

// One edit, even a swap, cannot change both the start and the end of a longer name.
static bool may_be_one_edit_apart(const char *left, const char *right)
{
    size_t left_length = strlen(left), right_length = strlen(right);
    if (left_length > right_length + 1 || right_length > left_length + 1)
        return false;
    return left_length < 3 || right_length < 3 || strncasecmp(left, right, 1) == 0 ||
           strcasecmp(left + left_length - 1, right + right_length - 1) == 0;
}

// A word that is matched against $name or $provider may be the user's own, but not a near miss.
static bool check_header_word(const struct node *word, const void *context, struct error *error)
{
    const struct header_use *header = context;
    const struct catalogue *catalogues[] = {&header->use->definitions->agent_events,
                                            &header->use->definitions->catalogue};
    struct suggestion suggestion = {.typed = word->text};
    for (size_t i = 0; i < COUNT_OF(catalogues); i++) {
        for (size_t j = 0; j < catalogues[i]->events.count; j++) {
            const struct catalogue_event *event = &catalogues[i]->events.items[j];
            const char *name = header->is_provider ? event->provider : event->name;
            struct nettrace_type type = {
                .provider = event->provider, .name = event->name, .id = event->id};
            if (!may_be_one_edit_apart(name, word->text) ||
                !selector_names_type(header->selector, &type))
                continue;
            if (strcmp(name, word->text) == 0)
                return true;
            suggestion_offer(&suggestion, name);
        }
    }
    if (!suggestion.best || suggestion.distance > 1)
        return true;
    return NODE_FAIL_SUGGEST(word, &suggestion, error, "there is no %s '%s'",
                             header->is_provider ? "provider" : "event", word->text);
}

static bool check_header_words(const struct use *use, const struct selector *selector,
                               const struct field_matchers *field_matchers, bool fails_on_none,
                               struct error *error)
{
    ARRAY_FOR_EACH(const struct field_matcher, field_matcher, field_matchers) {
        struct header_use header = {use, selector,
                                    strcmp(field_matcher->key->text, "$provider") == 0};
        if (!header.is_provider && strcmp(field_matcher->key->text, "$name") != 0)
            continue;
        if (fails_on_none
                ? !matcher_each_negated_word(field_matcher->matcher, check_header_word, &header,
                                             error)
                : !matcher_each_word(field_matcher->matcher, check_header_word, &header, error))
            return false;
    }
    return true;
}

static bool check_selector(struct use use, const struct selector *selector, struct error *error)
{
    use.fails_on_none &= selector->pattern_count == 1;
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < selector->pattern_count; i++) {
        use.pattern = &selector->patterns[i];
        use.node = node_item(selector->of, i);
        const char *provider = use.pattern->provider;
        if (!use.fails_on_none && use.pattern->name && strchr(use.pattern->name, '*'))
            return NODE_FAIL(use.node, error,
                             "* stands only for a whole event name; select a part with `where: "
                             "{$name: {starts-with: TEXT}}`");
        if (!provider || use.node->had_variable ||
            catalogue_has_provider(&use.definitions->catalogue, provider))
            continue;
        is_valid = catalogue_has_provider(&use.definitions->agent_events, provider)
                       ? check_agent_event(&use, error)
                       : check_provider(&use, error);
    }
    if (!is_valid ||
        !check_header_words(&use, selector, &selector->where, use.fails_on_none, error))
        return false;
    return use.fails_on_none || selector_expect_agent_fields(use.definitions, selector, error);
}

bool scenario_check_event_names(const struct definitions *definitions,
                                const struct scenario_case *test_case, struct error *error)
{
    struct use use = {.definitions = definitions, .test_case = test_case};
    FOR_EACH(const struct step, step, test_case->steps, test_case->step_count) {
        use.fails_on_none = step->until_is_required;
        if (!check_selector(use, &step->until, error))
            return false;
    }
    FOR_EACH(const struct expectation, check, test_case->expectations,
             test_case->expectation_count) {
        use.fails_on_none = !check->allows_none && check->selector_count == 1;
        for (size_t i = 0; i < check->selector_count; i++) {
            if (!check_selector(use, &check->selectors[i], error))
                return false;
        }
        if (!check_selector(use, &check->other, error) ||
            !check_header_words(&use, check->selectors, &check->assertions, true, error))
            return false;
    }
    return true;
}
