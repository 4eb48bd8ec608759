// Refuses fields that events do not have, and values that a field or a reply cannot hold. Under
// `not` or in a check that forbids events, such a mistake would pass for ever.
#include "scenario/selector.h"

#include "base/suggest.h"

#include <string.h>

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
               NODE_FAIL_WRAP(word, error);
    struct suggestion suggestion = {.typed = word->text};
    for (size_t i = 0; i < names->member_count; i++)
        suggestion_offer(&suggestion, names->members[i].name);
    return NODE_FAIL_SUGGEST(word, &suggestion, error, "%s has no value '%s'", field->name,
                             word->text);
}

static bool expect_flag(const struct node *word, const void *unused, struct error *error)
{
    (void)unused;
    return node_as_flag(word, &(bool){0}, error);
}

// `other` is one more word that the field may hold, or NULL.
static bool expect_guid(const struct node *word, const void *other, struct error *error)
{
    size_t length = strspn(word->text, "0123456789abcdef-");
    if ((length == 36 && !word->text[length]) || (other && strcmp(word->text, other) == 0))
        return true;
    return NODE_FAIL(word, error, "expected a GUID in lower case and without braces%s, found '%s'",
                     other ? ", or none" : "", word->text);
}

static bool expect_none(const struct node *word, const void *unused, struct error *error)
{
    (void)unused;
    return strcmp(word->text, "none") == 0 ||
           NODE_FAIL(word, error, "expected a number or none, found '%s'", word->text);
}

static bool expect_value(const struct nettrace_field *field, const struct matcher *matcher,
                         struct error *error)
{
    if (!matcher)
        return true;
    if (field->encoding == NETTRACE_AS_BOOL)
        return matcher_each_word(matcher, expect_flag, NULL, error);
    if (field->encoding == NETTRACE_AS_GUID)
        return matcher_each_word(matcher, expect_guid, NULL, error);
    if (field->encoding > NETTRACE_AS_UNSIGNED)
        return true;
    struct number_range range = matcher_range_of(field);
    if (!matcher_each_word(matcher, expect_enum_name, field, error))
        return false;
    return matcher_can_return(matcher, range, true) ||
           NODE_FAIL(matcher_node(matcher), error, "this never matches: %s is from %.0Lf to %.0Lf",
                     field->name, range.least, range.most);
}

bool literal_expect_boolean(const struct matcher *matcher, const char *name, struct error *error)
{
    if (!matcher_each_word(matcher, expect_flag, NULL, error))
        return false;
    if (node_had_variable(matcher_node(matcher)))
        return true;
    bool takes_true = matcher_matches_text(matcher, "true");
    if (takes_true != matcher_matches_text(matcher, "false"))
        return true;
    return NODE_FAIL(matcher_node(matcher), error, "this %s matches: %s is true or false",
                     takes_true ? "always" : "never", name);
}

bool literal_expect_count(const struct matcher *matcher, const char *name, struct error *error)
{
    struct nettrace_field count = {
        .name = name, .encoding = NETTRACE_AS_UNSIGNED, .size = sizeof(uint64_t)};
    return expect_value(&count, matcher, error);
}

static bool expect_no_near_miss(const struct node *word, const void *names, struct error *error)
{
    struct suggestion suggestion = {.typed = word->text};
    for (const char *const *name = names; *name; name++) {
        if (strcmp(*name, word->text) == 0)
            return true;
        suggestion_offer(&suggestion, *name);
    }
    if (!suggestion.best || node_as_flag(word, &(bool){0}, &(struct error){0}))
        return true;
    return NODE_FAIL_SUGGEST(word, &suggestion, error,
                             "the value is never '%s', so `not` always holds", word->text);
}

bool literal_expect_spelling(const struct matcher *matcher, const char *const *names,
                             struct error *error)
{
    return !matcher || matcher_each_negated_word(matcher, expect_no_near_miss, names, error);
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
    if (!matcher)
        return true;
    if (which == HEADER_SORTED)
        return literal_expect_boolean(matcher, field->text, error);
    if (which == HEADER_ACTIVITY || which == HEADER_RELATED)
        return matcher_each_word(matcher, expect_guid, "none", error);
    if (which == HEADER_PROCESSOR)
        return matcher_each_word(matcher, expect_none, NULL, error);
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

static bool expect_field_in(const struct catalogue *catalogue, bool is_agent_catalogue,
                            const struct selector *selector, const struct node *field,
                            const struct matcher *matcher, struct error *error)
{
    const char *path = NULL;
    if (!node_as_text(field, &path, error))
        return false;
    if (path && path[0] == '$')
        return is_agent_catalogue ||
               expect_header_field(catalogue, selector, field, matcher, error);
    if (!path || (matcher && matcher_allows_missing(matcher)))
        return true;

    // The matcher is then for a name, and not for the field's own value.
    if (text_ends_with(path, FIELD_METHOD_SUFFIX))
        matcher = NULL;

    char name[128]; // longer than any in the catalogue
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, ".["), path);
    struct suggestion suggestion = {.typed = name};
    struct error wrong_value = {0};
    FOR_EACH(const struct event_pattern, pattern, selector->patterns, selector->pattern_count) {
        bool is_known = false;
        if (is_agent_catalogue ? !pattern->provider || !pattern->name
                               : !pattern->provider && !pattern->name)
            return true;
        ARRAY_FOR_EACH(const struct catalogue_event, event, &catalogue->events) {
            if (!event_pattern_fits(pattern, event->provider, event->name, event->id))
                continue;
            is_known = !is_agent_catalogue || event->payload.member_count > 0;
            const struct nettrace_field *member = nettrace_field_member(&event->payload, name);
            if (member && expect_value(member, matcher, &wrong_value))
                return true;
            for (size_t k = 0; k < event->payload.member_count; k++)
                suggestion_offer(&suggestion, event->payload.members[k].name);
        }
        if (!is_known)
            return true;
    }
    if (*wrong_value.message)
        return FAIL(error, "%s", wrong_value.message);
    return NODE_FAIL_SUGGEST(field, &suggestion, error, "%s has no field '%s'",
                             node_item(selector->of, 0)->text, name);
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
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < selector->where.count; i++)
        is_valid =
            expect_field_in(&definitions->agent_events, true, selector,
                            selector->where.items[i].key, selector->where.items[i].matcher, error);
    return is_valid;
}
