#include "scenario/session.h"

#include "base/number.h"
#include "nettrace/summary.h"
#include "platform/libc.h"
#include "scenario/provider.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum {
    DEFAULT_BUFFER_MB = 64,
    MOST_COPIES = 100,
};

const char *const session_via_names[] = {"ipc", "startup",           "suspended", "step",
                                         "env", SESSION_USER_EVENTS, NULL};

// dotnet-trace and the runtime read bare keywords as hexadecimal, and YAML reads them as decimal.
static bool parse_keywords(const struct loader *loader, const char *provider,
                           const struct node *node, uint64_t *keywords, struct error *error)
{
    const char *text = NULL;
    uint64_t as_hex = 0;
    if (!node_as_text(node, &text, error) || !text)
        return !node;
    if (strncasecmp(text, "0x", 2) != 0 && number_parse_hex(text, &as_hex) && as_hex > 9)
        return NODE_FAIL(node, error,
                         "the keywords '%s' could be decimal or hexadecimal; write them with 0x",
                         text);
    return catalogue_parse_keywords(&loader->definitions->catalogue, provider, text, keywords,
                                    error) ||
           NODE_FAIL_WRAP(node, error);
}

static bool parse_ids(const struct loader *loader, const struct node *list, uint32_t **ids,
                      size_t *count, struct error *error)
{
    *count = node_item_count(list);
    *ids = arena_allocate(loader->arena, *count, sizeof **ids);
    if (!*ids)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < *count; i++) {
        uint64_t id = 0;
        if (!node_as_number(node_item(list, i), 0, UINT32_MAX, &id, error))
            return false;
        (*ids)[i] = (uint32_t)id;
    }
    return true;
}

// A provider's tracepoint is named after it, unless the scenario says otherwise. `node` may be
// NULL.
static bool parse_tracepoints(const struct loader *loader, const struct node *node,
                              struct ipc_provider *provider, struct error *error)
{
    const struct node *sets = node_get(node, "tracepoint-sets");
    char *name = arena_copy(loader->arena, provider->name, strlen(provider->name));
    provider->set_count = sets ? sets->count : 0;
    provider->sets = arena_allocate(loader->arena, provider->set_count, sizeof *provider->sets);
    if (!name || !provider->sets)
        return FAIL_MEMORY(error);
    for (char *at = name; *at; at++)
        *at = isalnum((unsigned char)*at) ? *at : '_';
    provider->tracepoint = name;
    if (!node_as_text(node_get(node, "tracepoint"), &provider->tracepoint, error) ||
        !node_expect_mapping(sets, error))
        return false;
    if (strcmp(provider->tracepoint, "none") == 0)
        provider->tracepoint = NULL;
    for (size_t i = 0; sets && i < sets->count; i++) {
        struct ipc_tracepoint_set *set = &provider->sets[i];
        set->name = sets->keys[i]->text;
        if (!parse_ids(loader, sets->items[i], &set->event_ids, &set->event_id_count, error))
            return false;
    }
    return true;
}

static bool parse_provider(const struct loader *loader, const struct node *node,
                           struct ipc_provider *provider, struct error *error)
{
    static const char *const keys[] = {"name",       "keywords",        "level",
                                       "arguments",  "only-events",     "except-events",
                                       "tracepoint", "tracepoint-sets", NULL};
    *provider = (struct ipc_provider){.keywords = UINT64_MAX, .level = PROVIDER_VERBOSE_LEVEL};
    if (node->kind == NODE_SCALAR)
        return provider_parse(&loader->definitions->catalogue, node->text, loader->arena, provider,
                              error) ||
               NODE_FAIL_WRAP(node, error);
    const struct node *level = node_get(node, "level");
    const struct node *only = node_get(node, "only-events");
    const struct node *except = node_get(node, "except-events");
    if (!node_expect_keys(node, keys, error) || !node_require(node, "name", error) ||
        !node_as_text(node_get(node, "name"), &provider->name, error))
        return false;
    if (!parse_keywords(loader, provider->name, node_get(node, "keywords"), &provider->keywords,
                        error))
        return false;
    if (level && !provider_parse_level(level->text, &provider->level, error))
        return NODE_FAIL_WRAP(level, error);
    if (!node_as_text(node_get(node, "arguments"), &provider->arguments, error))
        return false;
    if (only && except)
        return NODE_FAIL(except, error, "give `only-events` or `except-events`, not both");
    provider->filter = only ? IPC_ONLY_EVENTS : except ? IPC_EXCEPT_EVENTS : IPC_ALL_EVENTS;
    return parse_ids(loader, only ? only : except, &provider->event_ids, &provider->event_id_count,
                     error);
}

static bool parse_providers(const struct loader *loader, const struct node *node,
                            struct session *session, struct error *error)
{
    const struct node *list = node_get(node, "providers");
    struct ipc_session *request = &session->request;
    session->lists_providers = list != NULL;
    if (!list && session->via != VIA_ENV)
        return node_require(node, "providers", error);
    request->provider_count = node_item_count(list);
    request->providers =
        arena_allocate(loader->arena, request->provider_count + 1, sizeof *request->providers);
    if (!request->providers)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < request->provider_count; i++) {
        struct ipc_provider *provider = &request->providers[i];
        if (!parse_provider(loader, node_item(list, i), provider, error) ||
            !parse_tracepoints(loader, node_item(list, i), provider, error))
            return false;
    }
    if (!session->markers)
        return true;
    struct ipc_provider *marker = &request->providers[request->provider_count++];
    *marker = (struct ipc_provider){MARKER_PROVIDER, UINT64_MAX, .level = PROVIDER_VERBOSE_LEVEL};
    return parse_tracepoints(loader, NULL, marker, error);
}

// `keys` ends with NULL.
static bool refuse_keys(const struct node *node, const char *const *keys, const char *why,
                        struct error *error)
{
    for (; *keys; keys++) {
        if (node_get(node, *keys))
            return NODE_FAIL(node_get(node, *keys), error, "`%s` %s", *keys, why);
    }
    return true;
}

// A session that is repeated over user_events may have the keys of both outputs.
static bool check_output(const struct node *node, const struct session *session,
                         struct error *error)
{
    static const char *const of_streams[] = {"buffer-mb", "stacks", "blocking", NULL};
    static const char *const of_user_events[] = {"descriptor", "vanishes", "tracepoint",
                                                 "tracepoint-sets", NULL};
    static const char needs[] = "needs `output: user-events`";
    const struct node *providers = node_get(node, "providers");
    if (session->request.user_events && session_writes_file(session))
        return NODE_FAIL(node, error, "a startup session cannot write to user_events");
    if (session_repeats_over_user_events(node))
        return true;
    if (session->request.user_events)
        return refuse_keys(node, of_streams, "has no meaning for user_events", error);
    for (size_t i = 0; i < node_item_count(providers); i++) {
        if (!ipc_provider_is_sent(&session->request.providers[i]))
            return NODE_FAIL(node_item(providers, i), error, IPC_CALLS_PROVIDER " %s", needs);
        if (!refuse_keys(node_item(providers, i), of_user_events, needs, error))
            return false;
    }
    return refuse_keys(node, of_user_events, needs, error);
}

static bool parse_rundown(const struct loader *loader, const struct node *node, uint64_t *keywords,
                          struct error *error)
{
    bool wanted = false;
    if (node && strcmp(node->text, "1") == 0)
        return NODE_FAIL(node, error,
                         "write `true` for the usual rundown, or 0x1 for that keyword");
    if (node_as_flag(node, &wanted, &(struct error){0})) {
        *keywords = wanted ? IPC_DEFAULT_RUNDOWN : 0;
        return true;
    }
    return parse_keywords(loader, RUNDOWN_PROVIDER, node, keywords, error) ||
           FAIL(error, "%s (`rundown` is true, false or keywords)", error->message);
}

static bool parse_command(const struct node *node, struct session *session, struct error *error)
{
    const struct node *command = node_get(node, "command");
    unsigned least = ipc_session_least_version(&session->request);
    uint64_t version = least > 2 ? least : 2;
    if (!node_as_number(command, 1, 6, &version, error))
        return false;
    if (version < least)
        return NODE_FAIL(command, error, "this session needs command %u or later%s", least,
                         least == 2 ? ", or `rundown: true`" : "");
    struct ipc_session dropping = session->request;
    dropping.blocking = false;
    if (session->via == VIA_STARTUP && ipc_session_least_version(&dropping) > 3)
        return NODE_FAIL(node, error, "a startup session takes no event ids or rundown keywords");
    session->request.version = (unsigned)version;
    return true;
}

static bool parse_tolerated(const struct loader *loader, const struct node *node,
                            struct session *session, struct error *error)
{
    const char *names[NETTRACE_INVARIANT_COUNT + 4] = {"loss", "filter", "empty"};
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        names[i + 3] = nettrace_invariant_name((enum nettrace_invariant)i);
    for (size_t i = 0; i < node_item_count(node); i++) {
        const struct node *item = node_item(node, i);
        unsigned unused;
        bool is_semantic =
            item->kind == NODE_SCALAR && text_starts_with(item->text, SEMANTIC_PREFIX);
        if (is_semantic ? !definitions_expect_invariant(loader->definitions, item, error)
                        : !node_as_choice(item, names, &unused, error))
            return false;
    }
    return node_add_names(node, loader->arena, &session->tolerated, error);
}

static bool parse_options(const struct node *node, struct session *session, struct error *error)
{
    uint64_t buffer_mb = DEFAULT_BUFFER_MB;
    uint64_t copies = 1;
    if (!node_as_flag(node_get(node, "markers"), &session->markers, error) ||
        !node_as_flag(node_get(node, "barrier"), &session->barrier, error) ||
        !node_as_flag(node_get(node, "stacks"), &session->request.stacks, error) ||
        !node_as_flag(node_get(node, "blocking"), &session->request.blocking, error))
        return false;
    uint64_t most_copies = session_writes_file(session) ? 1 : MOST_COPIES;
    if (!node_as_number(node_get(node, "buffer-mb"), 0, UINT32_MAX, &buffer_mb, error) ||
        !node_as_number(node_get(node, "copies"), 1, most_copies, &copies, error))
        return false;
    session->request.buffer_mb = (uint32_t)buffer_mb;
    session->copies = (size_t)copies;
    if (session->file && session->via != VIA_ENV)
        return NODE_FAIL(session->file, error, "`file` goes with `via: env`");
    return node_as_text(session->port, NULL, error) && node_as_text(session->file, NULL, error);
}

bool session_repeats_over_user_events(const struct node *node)
{
    const struct node *via = node_get(node, "via");
    size_t count = node_item_count(via);
    return count > 1 && strcmp(node_item(via, count - 1)->text, SESSION_USER_EVENTS) == 0;
}

size_t session_via_count(const struct node *node)
{
    return node_item_count(node_get(node, "via")) - session_repeats_over_user_events(node);
}

static bool parse_via(const struct node *node, size_t via_index, struct session *session,
                      struct error *error)
{
    static const char *const outputs[] = {"stream", SESSION_USER_EVENTS, NULL};
    static const char *const descriptors[] = {"usual", "other", "two", "none", "withheld", NULL};
    const struct node *list = node_get(node, "via");
    size_t count = session_via_count(node);
    const struct node *item = count > 0 ? node_item(list, via_index < count ? via_index : 0) : NULL;
    unsigned via = VIA_IPC, output = 0, descriptor = DESCRIPTOR_USUAL;
    if (!node_as_choice(item, session_via_names, &via, error) ||
        !node_as_choice(node_get(node, "output"), outputs, &output, error) ||
        !node_as_choice(node_get(node, "descriptor"), descriptors, &descriptor, error))
        return false;
    bool is_user_events = via > VIA_ENV;
    if (is_user_events && node_item_count(list) > 1)
        return NODE_FAIL(item, error, "put `" SESSION_USER_EVENTS "` last in the list");
    session->via = is_user_events ? VIA_IPC : (enum session_via)via;
    session->descriptor = (enum session_descriptor)descriptor;
    session->request.user_events =
        is_user_events || output != 0 ||
        (via_index == SIZE_MAX && session_repeats_over_user_events(node));
    session->request.stacks = !session->request.user_events;
    session->markers = session->via != VIA_ENV;
    return node_as_flag(node_get(node, "vanishes"), &session->vanishes, error);
}

bool session_parse(const struct loader *loader, const char *name, const struct node *node,
                   size_t via_index, struct session *session, struct error *error)
{
    static const char *const keys[] = {
        "via",     "providers", "buffer-mb",  "rundown",  "stacks",   "command",
        "port",    "markers",   "file",       "copies",   "tolerate", "blocking",
        "barrier", "output",    "descriptor", "vanishes", NULL};
    *session = (struct session){.name = name,
                                .place = node,
                                .has_stacks_key = node_get(node, "stacks") != NULL,
                                .barrier = true,
                                .port = node_get(node, "port"),
                                .file = node_get(node, "file")};
    if (!node_expect_keys(node, keys, error) || !parse_via(node, via_index, session, error))
        return false;
    if (!parse_options(node, session, error) ||
        !parse_rundown(loader, node_get(node, "rundown"), &session->request.rundown_keywords,
                       error))
        return false;
    if (!parse_providers(loader, node, session, error) || !check_output(node, session, error) ||
        !parse_command(node, session, error))
        return false;
    return parse_tolerated(loader, node_get(node, "tolerate"), session, error);
}

bool session_writes_file(const struct session *session)
{
    return session->via == VIA_STARTUP || session->via == VIA_ENV;
}

void session_append_config(const struct session *session, struct text *config)
{
    for (size_t i = 0; i < session->request.provider_count; i++) {
        const struct ipc_provider *provider = &session->request.providers[i];
        // .NET 6 crashes on a second entry unless the first has all four fields.
        text_format(config, "%s%s:0x%" PRIx64 ":%" PRIu32 ":%s", i > 0 ? "," : "", provider->name,
                    provider->keywords, provider->level,
                    provider->arguments ? provider->arguments : "");
    }
}
