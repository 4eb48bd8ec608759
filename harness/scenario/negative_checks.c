// Refuses negative checks that can never fail. A negative check passes when no event is selected,
// so its session must be able to receive the event. If it tests the session's filter, something
// else must show that the event was written.
#include "scenario/scenario.h"

#include "base/suggest.h"
#include "scenario/migrate.h"

#include <stdlib.h>
#include <string.h>

enum {
    PAIRS_INNER = 2 // the selector of a `pairs` check that need not select anything
};

struct validator {
    const struct definitions *definitions;
    const struct scenario *scenario;
    struct map required;                     // the events that some check requires, by make_key
    ARRAY_OF(struct catalogue_event) events; // those that the pattern at hand names
    struct text key;
};

static const struct ipc_provider *find_provider(const struct session *session, const char *name)
{
    for (size_t i = 0; i < session->request.provider_count; i++) {
        if (strcasecmp(session->request.providers[i].name, name) == 0)
            return &session->request.providers[i];
    }
    return NULL;
}

static bool is_known_provider(const struct definitions *definitions, const char *name)
{
    return catalogue_has_provider(&definitions->catalogue, name) ||
           catalogue_has_provider(&definitions->agent_events, name);
}

static bool config_may_name(const struct scenario_case *test_case, const char *provider)
{
    const struct node *config = node_get(test_case->environments[1], "DOTNET_EventPipeConfig");
    config = config ? config : node_get(test_case->environments[0], "DOTNET_EventPipeConfig");
    return !config || !*config->text || strchr(config->text, '*') ||
           strcasestr(config->text, provider);
}

static bool passes_filter(const struct ipc_provider *provider, const struct catalogue_need *need,
                          uint32_t id)
{
    bool is_listed = false;
    for (size_t i = 0; i < provider->event_id_count; i++)
        is_listed |= provider->event_ids[i] == id;
    if (provider->filter != IPC_ALL_EVENTS && id != UINT32_MAX &&
        is_listed != (provider->filter == IPC_ONLY_EVENTS))
        return false;
    if (need && need->keywords != 0 && (need->keywords & provider->keywords) == 0)
        return false;
    // Some runtimes take level 0 for every level.
    return !need || provider->level == 0 || need->level <= provider->level;
}

bool scenario_can_receive(const struct definitions *definitions,
                          const struct scenario_case *test_case, const struct session *session,
                          const struct catalogue_event *event)
{
    const struct catalogue_need *need =
        catalogue_find_need(&definitions->catalogue, event->provider, event->name);
    struct ipc_provider rundown = {.keywords = session->request.rundown_keywords};
    if (strcmp(event->provider, "Microsoft-DotNETCore-EventPipe") == 0)
        return true;
    if (strcmp(event->provider, RUNDOWN_PROVIDER) == 0 &&
        (session->via == VIA_ENV || (rundown.keywords && passes_filter(&rundown, need, event->id))))
        return true;
    if (!session->lists_providers)
        return config_may_name(test_case, event->provider);
    const struct ipc_provider *provider = find_provider(session, event->provider);
    // A runtime compares the names in their letter case, which is known only of the catalogue's.
    if (provider && strcmp(provider->name, event->provider) != 0 &&
        is_known_provider(definitions, event->provider))
        provider = NULL;
    provider = provider ? provider : find_provider(session, "*");
    return provider && passes_filter(provider, need, event->id);
}

static bool fits_header(const struct field_matchers *where, const struct catalogue_event *event)
{
    for (size_t i = 0; i < where->count; i++) {
        const char *key = where->items[i].key->text;
        const struct matcher *matcher = where->items[i].matcher;
        const char *text = strcmp(key, "$name") == 0       ? event->name
                           : strcmp(key, "$provider") == 0 ? event->provider
                                                           : NULL;
        if (node_had_variable(matcher_node(matcher)))
            continue;
        if (text && !matcher_matches(matcher, &(struct actual_value){.text = text}))
            return false;
        if (strcmp(key, "$id") == 0 && !matcher_matches_count(matcher, event->id))
            return false;
    }
    return true;
}

// Lists the events that a pattern names. One that no catalogue has gets "" or UINT32_MAX for what
// is not known.
static bool list_events(struct validator *validator, const struct selector *selector, size_t index,
                        struct error *error)
{
    const struct event_pattern *pattern = &selector->patterns[index];
    const struct catalogue *catalogues[] = {&validator->definitions->catalogue,
                                            &validator->definitions->agent_events};
    bool is_known = false;
    validator->events.count = 0;
    // A bare name, such as GCStart, is never one of the agent's.
    for (size_t i = 0; i < (pattern->name && !pattern->provider ? 1 : 2); i++) {
        for (size_t j = 0; j < catalogues[i]->events.count; j++) {
            const struct catalogue_event *event = &catalogues[i]->events.items[j];
            if (!event_pattern_fits(pattern, event->provider, event->name, event->id))
                continue;
            is_known = true;
            if (fits_header(&selector->where, event) && !ARRAY_PUSH(&validator->events, *event))
                return FAIL_MEMORY(error);
        }
    }
    struct catalogue_event unknown = {.provider = pattern->provider,
                                      .name = pattern->name ? pattern->name : "",
                                      .id = pattern->has_id ? pattern->id : UINT32_MAX};
    // The catalogue's own providers aside, a provider may have events that it does not list.
    bool may_have_more = pattern->provider && !pattern->name && validator->events.count == 0 &&
                         !catalogue_has_provider(catalogues[0], pattern->provider);
    if (is_known && !may_have_more)
        return true;
    return ARRAY_PUSH(&validator->events, unknown) || FAIL_MEMORY(error);
}

// With `is_specific` false, the key stands for any event of the provider.
static const struct text *make_key(struct validator *validator, const struct catalogue_event *event,
                                   bool is_specific)
{
    text_truncate(&validator->key, 0);
    text_append(&validator->key, event->provider);
    if (is_specific)
        text_format(&validator->key, "/%s/%u", event->name, event->id);
    return &validator->key;
}

static bool is_specific(const struct event_pattern *pattern)
{
    return pattern->name || pattern->has_id;
}

static bool is_negative(const struct expectation *check, size_t selector)
{
    return check->allows_none ||
           (selector == PAIRS_INNER && strcmp(check->kind->key, "pairs") == 0);
}

static bool note_required(struct validator *validator, const struct scenario_case *test_case,
                          const struct selector *selector, struct error *error)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        if (!list_events(validator, selector, i, error))
            return false;
        ARRAY_FOR_EACH(const struct catalogue_event, event, &validator->events) {
            if (!scenario_can_receive(validator->definitions, test_case,
                                      scenario_session(test_case, selector->session), event))
                continue;
            for (int specific = 0; specific <= is_specific(&selector->patterns[i]); specific++) {
                const struct text *key = make_key(validator, event, specific);
                if (key->failed || !map_insert(&validator->required, key->bytes, key->length, 0))
                    return FAIL_MEMORY(error);
            }
        }
    }
    return true;
}

static bool note_all_required(struct validator *validator, struct error *error)
{
    FOR_EACH(const struct scenario_case, test_case, validator->scenario->cases,
             validator->scenario->case_count) {
        FOR_EACH(const struct expectation, check, test_case->expectations,
                 test_case->expectation_count) {
            for (size_t k = 0; k < check->selector_count; k++) {
                if (!is_negative(check, k) &&
                    !note_required(validator, test_case, &check->selectors[k], error))
                    return false;
            }
        }
    }
    return true;
}

// The agent protocol promises that `emit` and `write` write the event that they name.
static bool agent_writes(const struct scenario_case *test_case, const struct catalogue_event *event)
{
    bool is_emitted = strcmp(event->provider, "EpConform-Agent") == 0;
    for (size_t i = 0; text_starts_with(event->provider, "EpConform-") && i < test_case->step_count;
         i++) {
        const struct step *step = &test_case->steps[i];
        const struct node *name = node_get(step->arguments, "event");
        const struct node *count = node_get(step->arguments, "count");
        const char *written = name ? name->text : "Tick";
        const struct node *provider = node_get(step->arguments, "provider");
        if (strcmp(step->place->text, is_emitted ? "emit" : "write") != 0 ||
            (provider && strcmp(provider->text, "agent") != 0) ||
            (count && strcmp(count->text, "0") == 0))
            continue;
        if (strcmp(written, event->name) == 0 || strcmp(written, "all") == 0)
            return true;
    }
    return false;
}

// Whether the session may receive events that no catalogue has.
static bool has_unknown_provider(const struct definitions *definitions,
                                 const struct session *session)
{
    for (size_t i = 0; i < session->request.provider_count; i++) {
        if (!is_known_provider(definitions, session->request.providers[i].name))
            return true;
    }
    return !session->lists_providers;
}

static const char *name_keyword(const struct catalogue *catalogue,
                                const struct catalogue_need *need)
{
    const struct nettrace_enum *names = catalogue_keywords(catalogue, need->provider);
    for (size_t i = 0; names && i < names->member_count; i++) {
        if (names->members[i].value & need->keywords)
            return names->members[i].name;
    }
    return "*";
}

static bool reject_unreceived(const struct validator *validator, const struct session *session,
                              const struct node *node, struct error *error)
{
    if (validator->events.count == 0)
        return NODE_FAIL(node, error, "this check can never fail: no event matches its `where`");
    const struct catalogue_event *event = validator->events.items;
    const struct ipc_provider *provider = find_provider(session, event->provider);
    const struct catalogue_need *need =
        catalogue_find_need(&validator->definitions->catalogue, event->provider, event->name);
    struct suggestion suggestion = {.typed = event->provider};
    for (size_t i = 0; i < session->request.provider_count; i++) {
        const char *name = session->request.providers[i].name;
        if (provider || !is_known_provider(validator->definitions, name))
            suggestion_offer(&suggestion, name);
    }
    struct error advice;
    if (suggestion.best && strcmp(suggestion.best, event->provider) != 0)
        error_set(&advice, "It enables '%s'; did you mean '%s'?", suggestion.best, event->provider);
    else if (strcmp(event->provider, RUNDOWN_PROVIDER) == 0)
        error_set(&advice, "Ask for it with `rundown`.");
    else if (need && need->level < level_names.member_count)
        error_set(&advice, "Enable %s:%s:%s.", event->provider,
                  name_keyword(&validator->definitions->catalogue, need),
                  level_names.members[need->level].name);
    else
        error_set(&advice, "Enable %s, and that event of it.", event->provider);
    return NODE_FAIL(
        node, error,
        "this check can never fail: the session '%s' cannot receive %s. %s To test the "
        "filter itself, also require the event in another session or case",
        session->name, node->text, advice.message);
}

static bool validate_pattern(struct validator *validator, const struct scenario_case *test_case,
                             struct expectation *check, const struct selector *selector,
                             size_t index, struct error *error)
{
    const struct event_pattern *pattern = &selector->patterns[index];
    const struct session *session = scenario_session(test_case, selector->session);
    const struct node *node = node_item(selector->of, index);
    if (node->had_variable || (!pattern->provider && !pattern->name &&
                               has_unknown_provider(validator->definitions, session)))
        return true;
    if (!list_events(validator, selector, index, error))
        return false;
    bool is_written = false, is_enabled = false;
    ARRAY_FOR_EACH(const struct catalogue_event, event, &validator->events) {
        if (scenario_can_receive(validator->definitions, test_case, session, event)) {
            // If the case itself writes the event, the check is there to see it dropped.
            check->needs_lossless_trace |= !agent_writes(test_case, event);
            return true;
        }
        const struct text *key = make_key(validator, event, is_specific(pattern));
        bool is_filtered = session->via == VIA_ENV || find_provider(session, event->provider);
        is_enabled |= is_filtered || strcmp(event->provider, RUNDOWN_PROVIDER) == 0;
        is_written |= map_find(&validator->required, key->bytes, key->length) ||
                      (is_filtered && agent_writes(test_case, event));
    }
    check->tests_filter |= is_written;
    if (is_written ||
        scenario_migrate_trusts_filter(check->source, &validator->scenario->rules, is_enabled))
        return true;
    return reject_unreceived(validator, session, node, error);
}

// Method names come from the rundown, or from the JIT's own events.
static bool expect_stack_fields(const struct validator *validator,
                                const struct scenario_case *test_case,
                                const struct selector *selector, struct error *error)
{
    static const struct catalogue_event method_load = {
        .provider = "Microsoft-Windows-DotNETRuntime", .name = "MethodLoadVerbose", .id = 143};
    const struct session *session = scenario_session(test_case, selector->session);
    bool has_names = session->request.rundown_keywords != 0 || session->via == VIA_ENV ||
                     scenario_can_receive(validator->definitions, test_case, session, &method_load);
    for (size_t i = 0; i < selector->where.count; i++) {
        const struct node *key = selector->where.items[i].key;
        bool is_top = strcmp(key->text, "$top") == 0;
        if (!has_names && (is_top || text_ends_with(key->text, FIELD_METHOD_SUFFIX)))
            return NODE_FAIL(key, error, "%s needs method names: give the session `rundown: true`",
                             key->text);
        if (is_top && !session->request.stacks)
            return NODE_FAIL(key, error, "$top needs stacks, and the session has `stacks: false`");
    }
    return true;
}

static bool validate_check(struct validator *validator, const struct scenario_case *test_case,
                           struct expectation *check, struct error *error)
{
    for (size_t i = 0; i < check->selector_count; i++) {
        const struct selector *selector = &check->selectors[i];
        if (!is_negative(check, i))
            continue;
        if (!expect_stack_fields(validator, test_case, selector, error))
            return false;
        for (size_t j = 0; j < selector->pattern_count; j++) {
            if (!validate_pattern(validator, test_case, check, selector, j, error))
                return false;
        }
    }
    return true;
}

static bool has_negative(const struct scenario *scenario)
{
    for (size_t i = 0; i < scenario->case_count; i++) {
        for (size_t j = 0; j < scenario->cases[i].expectation_count; j++) {
            const struct expectation *check = &scenario->cases[i].expectations[j];
            if (is_negative(check, check->selector_count - 1))
                return true;
        }
    }
    return false;
}

bool scenario_check_negatives(const struct definitions *definitions, struct scenario *scenario,
                              struct error *error)
{
    if (!has_negative(scenario))
        return true;
    struct validator validator = {.definitions = definitions, .scenario = scenario};
    bool is_valid = note_all_required(&validator, error);
    for (size_t i = 0; is_valid && i < scenario->case_count; i++) {
        struct scenario_case *test_case = &scenario->cases[i];
        for (size_t j = 0; is_valid && j < test_case->expectation_count; j++)
            is_valid = validate_check(&validator, test_case, &test_case->expectations[j], error);
    }
    map_free(&validator.required);
    free(validator.events.items);
    text_free(&validator.key);
    return is_valid;
}
