#include "config.h"

#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// EventSource sets these in every event's keywords, and they play no part in filtering.
#define SESSION_KEYWORDS UINT64_C(0xF00000000000)

static const char default_providers[] = "Microsoft-Windows-DotNETRuntime:4c14fccbd:5,"
                                        "Microsoft-Windows-DotNETRuntimePrivate:4002000b:5,"
                                        "Microsoft-DotNETCore-SampleProfiler:0:5";

static size_t count_pieces(const char *text, char separator)
{
    size_t count = 1;
    for (; *text; text++)
        count += *text == separator;
    return count;
}

// Ends the token at the first unquoted character of `ends`, which it returns, and drops quotes.
static char take_token(char **cursor, const char *ends)
{
    char *kept = *cursor;
    bool quoted = false;
    for (; **cursor && (quoted || !strchr(ends, **cursor)); ++*cursor) {
        if (**cursor == '"')
            quoted = !quoted;
        else
            *kept++ = **cursor;
    }
    char end = **cursor;
    if (end)
        ++*cursor;
    *kept = '\0';
    return end;
}

int ep_filter_set_arguments(ep_filter *filter, char *text)
{
    filter->argument_text = text;
    filter->arguments = ep_allocate(count_pieces(text, ';'), sizeof *filter->arguments);
    if (!filter->arguments)
        return ENOMEM;
    for (char *cursor = text; *cursor;) {
        eventpipe_argument argument = {.key = cursor, .value = ""};
        if (take_token(&cursor, "=;") == '=') {
            argument.value = cursor;
            take_token(&cursor, ";");
        }
        if (*argument.key)
            filter->arguments[filter->argument_count++] = argument;
    }
    return 0;
}

// An omitted field and an empty one differ: `P` has no keywords, and `P::4` has them all.
static int parse_entry(ep_filter *filter, char *entry)
{
    const char *name = strsep(&entry, ":");
    const char *keywords = strsep(&entry, ":");
    const char *level = strsep(&entry, ":");
    const char *arguments = strsep(&entry, ":");
    if (!*name)
        return EINVAL;

    // A colon at the very end opens no field.
    if (keywords && (*keywords || level))
        filter->keywords = *keywords ? strtoull(keywords, NULL, 16) : UINT64_MAX;
    filter->level = EP_LEVEL_VERBOSE;
    if (level && (*level || arguments))
        filter->level = *level ? (uint32_t)strtoul(level, NULL, 10) : UINT32_MAX;

    filter->provider = ep_copy_text(name, strlen(name));
    if (!filter->provider)
        return ENOMEM;
    if (!arguments)
        return 0;
    char *copy = ep_copy_text(arguments, strlen(arguments));
    return copy ? ep_filter_set_arguments(filter, copy) : ENOMEM;
}

int ep_config_parse_providers(ep_config *config, const char *text)
{
    if (!text || !*text)
        text = default_providers;
    char *copy = ep_copy_text(text, strlen(text));
    config->filters = ep_allocate(count_pieces(text, ','), sizeof *config->filters);
    int error = copy && config->filters ? 0 : ENOMEM;
    for (char *rest = copy; !error && rest && *rest;)
        error = parse_entry(&config->filters[config->filter_count++], strsep(&rest, ","));
    ep_release(copy);
    return error;
}

void ep_config_clear(ep_config *config)
{
    for (size_t i = 0; i < config->filter_count; i++) {
        ep_filter *filter = &config->filters[i];
        ep_release(filter->provider);
        ep_release(filter->argument_text);
        ep_release(filter->arguments);
        ep_release(filter->ids);
        for (size_t j = 0; j < filter->tracepoint_count; j++) {
            ep_release(filter->tracepoints[j].name);
            ep_release(filter->tracepoints[j].ids);
        }
        ep_release(filter->tracepoints);
    }
    ep_release(config->filters);
    *config = (ep_config){0};
}

const ep_filter *ep_config_find_named(const ep_config *config, const char *provider)
{
    for (size_t i = 0; i < config->filter_count; i++) {
        if (strcmp(config->filters[i].provider, provider) == 0)
            return &config->filters[i];
    }
    return NULL;
}

const ep_filter *ep_config_find(const ep_config *config, const char *provider)
{
    const ep_filter *all = ep_config_find_named(config, "*");
    if (all && all->keywords == UINT64_MAX && all->level == EP_LEVEL_VERBOSE)
        return all;
    return ep_config_find_named(config, provider);
}

static bool is_listed(const uint32_t *ids, size_t count, uint32_t id)
{
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == id)
            return true;
    }
    return false;
}

bool ep_filter_passes(const ep_filter *filter, const eventpipe_event *event)
{
    uint64_t keywords = event->keywords & ~SESSION_KEYWORDS;
    if (keywords && !(keywords & filter->keywords))
        return false;
    if (filter->level && event->level > filter->level)
        return false;
    return is_listed(filter->ids, filter->id_count, event->id) == filter->only_listed_ids;
}

const ep_tracepoint *ep_filter_tracepoint(const ep_filter *filter, uint32_t event_id)
{
    for (size_t i = 1; i < filter->tracepoint_count; i++) {
        const ep_tracepoint *set = &filter->tracepoints[i];
        if (is_listed(set->ids, set->id_count, event_id))
            return set;
    }
    return filter->tracepoint_count > 0 && filter->tracepoints->name ? filter->tracepoints : NULL;
}
