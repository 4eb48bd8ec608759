#include "ipc/request.h"

#include "base/array.h"
#include "base/suggest.h"
#include "base/utf.h"

#include <string.h>

enum {
    STREAMING_SESSION = 0,
    USER_EVENTS_SESSION = 1,
    NETTRACE_FORMAT = 1
};

const struct ipc_name ipc_commands[] = {
    {"CreateCoreDump", 0x0101},     {"CreateCoreDump2", 0x0102},
    {"CreateCoreDump3", 0x0103},    {"StopTracing", 0x0201},
    {"CollectTracing", 0x0202},     {"CollectTracing2", 0x0203},
    {"CollectTracing3", 0x0204},    {"CollectTracing4", 0x0205},
    {"CollectTracing5", 0x0206},    {"CollectTracing6", 0x0207},
    {"AttachProfiler", 0x0301},     {"StartupProfiler", 0x0302},
    {"ProcessInfo", 0x0400},        {"ResumeRuntime", 0x0401},
    {"ProcessEnvironment", 0x0402}, {"SetEnvironmentVariable", 0x0403},
    {"ProcessInfo2", 0x0404},       {"EnablePerfMap", 0x0405},
    {"DisablePerfMap", 0x0406},     {"ApplyStartupHook", 0x0407},
    {"ProcessInfo3", 0x0408},       {0},
};

bool ipc_command_find(const char *name, uint16_t *command, struct error *error)
{
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; ipc_commands[i].name; i++) {
        if (strcmp(ipc_commands[i].name, name) == 0) {
            *command = (uint16_t)ipc_commands[i].code;
            return true;
        }
        suggestion_offer(&suggestion, ipc_commands[i].name);
    }
    return FAIL_SUGGEST(&suggestion, error, "unknown diagnostics command '%s'", name);
}

void ipc_append_number(struct text *payload, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        text_append_char(payload, (char)(value >> 8 * i));
}

void ipc_append_string(struct text *payload, const char *string)
{
    struct text units = {0};
    if (string) {
        utf8_append_as_utf16(&units, string);
        ipc_append_number(&units, 0, 2);
    }
    ipc_append_number(payload, units.length / 2, 4);
    text_append_bytes(payload, units.bytes, units.length);
    payload->failed |= units.failed;
    text_free(&units);
}

bool ipc_provider_is_sent(const struct ipc_provider *provider)
{
    return strcmp(provider->name, IPC_CALLS_PROVIDER) != 0;
}

const char *ipc_provider_tracepoint(const struct ipc_provider *provider, uint32_t event_id)
{
    FOR_EACH(const struct ipc_tracepoint_set, set, provider->sets, provider->set_count) {
        for (size_t i = 0; i < set->event_id_count; i++) {
            if (set->event_ids[i] == event_id)
                return set->name;
        }
    }
    return provider->tracepoint;
}

unsigned ipc_session_least_version(const struct ipc_session *session)
{
    if (session->user_events)
        return 5;
    if (session->blocking)
        return 6;
    for (size_t i = 0; i < session->provider_count; i++) {
        if (session->providers[i].filter != IPC_ALL_EVENTS)
            return 5;
    }
    if (session->rundown_keywords != 0 && session->rundown_keywords != IPC_DEFAULT_RUNDOWN)
        return 4;
    if (!session->stacks)
        return 3;
    return session->rundown_keywords == 0 ? 2 : 1;
}

static void append_ids(struct text *payload, const uint32_t *ids, size_t count)
{
    ipc_append_number(payload, count, 4);
    for (size_t i = 0; i < count; i++)
        ipc_append_number(payload, ids[i], 4);
}

static void append_provider(struct text *payload, const struct ipc_provider *provider,
                            unsigned version)
{
    ipc_append_number(payload, provider->keywords, 8);
    ipc_append_number(payload, provider->level, 4);
    ipc_append_string(payload, provider->name);
    ipc_append_string(payload, provider->arguments);
    if (version < 5)
        return;
    // A provider without a filter is sent as "all events except", with an empty list.
    ipc_append_number(payload, provider->filter == IPC_ONLY_EVENTS, 1);
    append_ids(payload, provider->event_ids, provider->event_id_count);
}

static void append_user_events_session(struct text *payload, const struct ipc_session *session)
{
    size_t count = 0;
    for (size_t i = 0; i < session->provider_count; i++)
        count += ipc_provider_is_sent(&session->providers[i]);
    ipc_append_number(payload, USER_EVENTS_SESSION, 4);
    ipc_append_number(payload, session->rundown_keywords, 8);
    ipc_append_number(payload, count, 4);
    FOR_EACH(const struct ipc_provider, provider, session->providers, session->provider_count) {
        if (!ipc_provider_is_sent(provider))
            continue;
        append_provider(payload, provider, session->version);
        ipc_append_string(payload, provider->tracepoint);
        ipc_append_number(payload, provider->set_count, 4);
        FOR_EACH(const struct ipc_tracepoint_set, set, provider->sets, provider->set_count) {
            ipc_append_string(payload, set->name);
            append_ids(payload, set->event_ids, set->event_id_count);
        }
    }
}

static void append_streaming_session(struct text *payload, const struct ipc_session *session)
{
    if (session->version >= 5)
        ipc_append_number(payload, STREAMING_SESSION, 4);
    ipc_append_number(payload, session->buffer_mb, 4);
    ipc_append_number(payload, NETTRACE_FORMAT, 4);
    if (session->version >= 4)
        ipc_append_number(payload, session->rundown_keywords, 8);
    else if (session->version >= 2)
        ipc_append_number(payload, session->rundown_keywords != 0, 1);
    if (session->version >= 3)
        ipc_append_number(payload, session->stacks, 1);
    ipc_append_number(payload, session->provider_count, 4);
    for (size_t i = 0; i < session->provider_count; i++)
        append_provider(payload, &session->providers[i], session->version);
    if (session->version >= 6)
        ipc_append_number(payload, session->blocking, 4);
}

uint16_t ipc_append_session(struct text *payload, const struct ipc_session *session)
{
    if (session->user_events)
        append_user_events_session(payload, session);
    else
        append_streaming_session(payload, session);
    return (uint16_t)(IPC_COLLECT_TRACING + session->version - 1);
}

bool ipc_append_message(struct text *message, uint16_t command, const struct text *payload,
                        struct error *error)
{
    size_t size = IPC_HEADER_SIZE + (payload ? payload->length : 0);
    if (size > UINT16_MAX)
        return FAIL(error, "the request has %zu bytes, and the protocol allows %d", size,
                    UINT16_MAX);
    text_append_bytes(message, IPC_MAGIC, IPC_MAGIC_SIZE);
    ipc_append_number(message, size, 2);
    ipc_append_number(message, command >> 8, 1);
    ipc_append_number(message, command & 0xff, 1);
    ipc_append_number(message, 0, 2);
    if (payload)
        text_append_bytes(message, payload->bytes, payload->length);
    return !(message->failed || (payload && payload->failed)) || FAIL_MEMORY(error);
}
