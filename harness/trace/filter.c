#include "trace/filter.h"

#include "base/number.h"
#include "base/suggest.h"
#include "platform/wildcard.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum answer {
    UNDECIDED,
    WANTED,
    UNWANTED,
};

typedef bool type_matcher(const char *pattern, const struct nettrace_type *type);

static bool provider_matches(const char *pattern, const struct nettrace_type *type)
{
    return wildcard_matches_any_case(pattern, type->provider);
}

static bool event_matches(const char *pattern, const struct nettrace_type *type)
{
    uint64_t id;
    if (number_parse_unsigned(pattern, &id))
        return id == type->id;
    char full_name[1024];
    snprintf(full_name, sizeof full_name, "%s/%s", type->provider, type->name);
    return wildcard_matches_any_case(pattern, type->name) ||
           (strchr(pattern, '/') && wildcard_matches_any_case(pattern, full_name));
}

static bool passes(const string_array *patterns, type_matcher *matches,
                   const struct nettrace_type *type)
{
    for (size_t i = 0; i < patterns->count; i++) {
        if (matches(patterns->items[i], type))
            return true;
    }
    return patterns->count == 0;
}

static bool wants_type(struct nettrace_filter *filter, const struct nettrace_type *type)
{
    if (type->index < filter->wanted_types.count &&
        filter->wanted_types.items[type->index] != UNDECIDED)
        return filter->wanted_types.items[type->index] == WANTED;
    bool wanted = passes(filter->providers, provider_matches, type) &&
                  passes(filter->events, event_matches, type);
    // With no memory to remember the answer in, it is worked out again next time.
    while (filter->wanted_types.count <= type->index) {
        if (!ARRAY_PUSH(&filter->wanted_types, UNDECIDED))
            return wanted;
    }
    filter->wanted_types.items[type->index] = wanted ? WANTED : UNWANTED;
    return wanted;
}

bool nettrace_filter_is_set(const struct nettrace_filter *filter)
{
    return filter->providers->count + filter->events->count + filter->threads.count > 0 ||
           isfinite(filter->from_ms) || isfinite(filter->to_ms);
}

bool nettrace_filter_wants(void *context, const struct nettrace_event *event)
{
    struct nettrace_filter *filter = context;
    bool has_thread = filter->threads.count == 0;
    for (size_t i = 0; i < filter->threads.count; i++)
        has_thread |= filter->threads.items[i] == event->thread;
    double time = nettrace_milliseconds(filter->header, event->timestamp);
    return has_thread && time >= filter->from_ms && time <= filter->to_ms &&
           wants_type(filter, event->type);
}

static bool find_unmatched(const string_array *patterns, type_matcher *matches,
                           const struct nettrace_summary *summary, struct error *error)
{
    bool is_provider = matches == provider_matches;
    for (size_t i = 0; i < patterns->count; i++) {
        struct suggestion suggestion = {.typed = patterns->items[i]};
        bool matched = false;
        for (size_t j = 0; j < summary->types.count && !matched; j++) {
            const struct nettrace_type *type = summary->types.items[j];
            matched = matches(suggestion.typed, type);
            suggestion_offer(&suggestion, is_provider ? type->provider : type->name);
        }
        if (!matched) {
            error_set(error, "the trace has no %s '%s'", is_provider ? "provider" : "event",
                      suggestion.typed);
            suggestion_add_to_error(&suggestion, error);
            return true;
        }
    }
    return false;
}

void nettrace_filter_explain(const struct nettrace_filter *filter,
                             const struct nettrace_summary *summary, struct error *error)
{
    if (!find_unmatched(filter->providers, provider_matches, summary, error) &&
        !find_unmatched(filter->events, event_matches, summary, error))
        error_set(error, "no event passes the filters");
}

void nettrace_filter_free(struct nettrace_filter *filter)
{
    free(filter->threads.items);
    free(filter->wanted_types.items);
}
