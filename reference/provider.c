#include "provider.h"

#include "metadata.h"
#include "system.h"

#include <errno.h>
#include <string.h>

struct eventpipe_provider {
    char *name;
    eventpipe_callback *callback;
    void *context;
    ep_definition *definitions;
    ep_session_set notified_sessions; // the callback has seen their start, but not their stop
    unsigned running_callbacks;       // more than one only if a callback starts or stops a session
    pthread_t calling_thread;
    bool unregistered;
    eventpipe_provider *next;
};

typedef struct {
    const ep_config *config; // NULL when the slot is free
    uint64_t session_id;
    bool listening;
    unsigned running_callbacks;
} listener;

// Guards all of this file, and is released around callbacks. The list of providers only grows,
// so a walk over it survives that.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t callback_returned = PTHREAD_COND_INITIALIZER;
static eventpipe_provider *providers;
static listener listeners[EVENTPIPE_MAX_SESSIONS];

static const ep_filter *listening_filter(const eventpipe_provider *provider, unsigned slot)
{
    if (!listeners[slot].listening || provider->unregistered)
        return NULL;
    return ep_config_find(listeners[slot].config, provider->name);
}

static void refresh_definition(ep_definition *definition, unsigned slot, const ep_filter *filter)
{
    ep_session_set sessions = atomic_load(&definition->sessions) & ~ep_slot_bit(slot);
    ep_session_set with_stacks = atomic_load(&definition->sessions_with_stacks) & sessions;
    bool passes = filter && ep_filter_passes(filter, definition->event);
    if (passes && listeners[slot].config->user_events) {
        definition->tracepoints[slot] = ep_filter_tracepoint(filter, definition->id);
        passes = definition->tracepoints[slot] != NULL;
    }
    if (passes) {
        sessions |= ep_slot_bit(slot);
        if (listeners[slot].config->stacks && !definition->event->no_stack)
            with_stacks |= ep_slot_bit(slot);
    }
    atomic_store(&definition->sessions_with_stacks, with_stacks);
    atomic_store(&definition->sessions, sessions);
    __atomic_store_n(&definition->event->enabled, sessions != 0, __ATOMIC_RELEASE);
}

static void refresh_provider(const eventpipe_provider *provider, unsigned slot)
{
    const ep_filter *filter = listening_filter(provider, slot);
    for (ep_definition *each = provider->definitions; each; each = each->next)
        refresh_definition(each, slot, filter);
}

static void refresh_slot(unsigned slot)
{
    for (const eventpipe_provider *provider = providers; provider; provider = provider->next) {
        if (!provider->unregistered)
            refresh_provider(provider, slot);
    }
}

static eventpipe_provider_change describe_change(const eventpipe_provider *provider, unsigned slot)
{
    const ep_filter *filter = ep_config_find(listeners[slot].config, provider->name);
    eventpipe_provider_change change = {
        .starting = listeners[slot].listening,
        .session_id = listeners[slot].session_id,
        .session_keywords = filter->keywords,
        .session_level = filter->level,
    };
    if (change.starting) {
        change.arguments = filter->arguments;
        change.argument_count = filter->argument_count;
    }
    for (unsigned other = 0; other < EVENTPIPE_MAX_SESSIONS; other++) {
        filter = listening_filter(provider, other);
        if (!filter)
            continue;
        uint32_t level = filter->level ? filter->level : EP_LEVEL_VERBOSE;
        change.enabled = true;
        change.keywords |= filter->keywords;
        change.level = level > change.level ? level : change.level;
    }
    return change;
}

static bool is_out_of_date(const eventpipe_provider *provider, unsigned slot)
{
    bool was_notified = provider->notified_sessions & ep_slot_bit(slot);
    bool listening = listening_filter(provider, slot) != NULL;
    return provider->callback && !provider->unregistered && was_notified != listening;
}

// Runs the callback if what it was last told about the slot is out of date. Threads take turns, and
// a change is described only when its turn has come, so the last call always has the present state.
static void notify(eventpipe_provider *provider, unsigned slot)
{
    while (is_out_of_date(provider, slot) && provider->running_callbacks &&
           !pthread_equal(provider->calling_thread, pthread_self()))
        pthread_cond_wait(&callback_returned, &lock);
    if (!is_out_of_date(provider, slot))
        return;
    provider->calling_thread = pthread_self();
    provider->notified_sessions ^= ep_slot_bit(slot);
    eventpipe_provider_change change = describe_change(provider, slot);

    provider->running_callbacks++;
    listeners[slot].running_callbacks++;
    pthread_mutex_unlock(&lock);
    provider->callback(provider->context, &change);
    pthread_mutex_lock(&lock);
    provider->running_callbacks--;
    listeners[slot].running_callbacks--;
    pthread_cond_broadcast(&callback_returned);
}

// A provider that is registering may be in its callback for this slot, on another thread.
static void wait_for_callbacks(unsigned slot)
{
    while (listeners[slot].running_callbacks)
        pthread_cond_wait(&callback_returned, &lock);
}

void ep_providers_attach(unsigned slot, uint64_t session_id, const ep_config *config)
{
    pthread_mutex_lock(&lock);
    listeners[slot] = (listener){.config = config, .session_id = session_id, .listening = true};
    for (const eventpipe_provider *provider = providers; provider; provider = provider->next) {
        for (ep_definition *each = provider->definitions; each; each = each->next)
            each->metadata_ids[slot] = 0;
    }
    refresh_slot(slot);
    for (eventpipe_provider *provider = providers; provider; provider = provider->next)
        notify(provider, slot);
    wait_for_callbacks(slot);
    pthread_mutex_unlock(&lock);
}

bool ep_providers_detach(unsigned slot, bool run_callbacks)
{
    pthread_mutex_lock(&lock);
    listeners[slot].listening = false;
    refresh_slot(slot);
    for (eventpipe_provider *provider = providers; provider; provider = provider->next) {
        if (run_callbacks)
            notify(provider, slot);
        provider->notified_sessions &= ~ep_slot_bit(slot);
    }
    if (run_callbacks)
        wait_for_callbacks(slot);
    listeners[slot].config = NULL;
    bool config_unused = listeners[slot].running_callbacks == 0;
    pthread_mutex_unlock(&lock);
    return config_unused;
}

// Adds a definition at the head of `list`.
static int define(ep_definition **list, const char *provider, eventpipe_event *event)
{
    ep_definition *definition = ep_allocate(1, sizeof *definition);
    if (!definition)
        return ENOMEM;
    int error = ep_metadata_encode(&definition->metadata, provider, event);
    if (error) {
        ep_release(definition);
        return error;
    }
    definition->event = event;
    definition->provider = provider;
    definition->id = event->id;
    definition->is_named = event->name != NULL;
    definition->next = *list;
    *list = definition;
    return 0;
}

static void publish(const eventpipe_provider *provider, ep_definition *definition)
{
    __atomic_store_n(&definition->event->definition, definition, __ATOMIC_RELEASE);
    for (unsigned slot = 0; slot < EVENTPIPE_MAX_SESSIONS; slot++) {
        const ep_filter *filter = listening_filter(provider, slot);
        if (filter)
            refresh_definition(definition, slot, filter);
    }
}

static void discard(eventpipe_provider *provider)
{
    while (provider->definitions) {
        ep_definition *definition = provider->definitions;
        provider->definitions = definition->next;
        ep_release(definition->metadata.bytes);
        ep_release(definition);
    }
    ep_release(provider->name);
    ep_release(provider);
}

eventpipe_provider *eventpipe_provider_register(const char *name, eventpipe_event *events,
                                                size_t event_count, eventpipe_callback *callback,
                                                void *context)
{
    eventpipe_provider *provider = ep_allocate(1, sizeof *provider);
    if (!provider) {
        errno = ENOMEM;
        return NULL;
    }
    provider->callback = callback;
    provider->context = context;
    provider->name = ep_copy_text(name, strlen(name));
    int error = provider->name ? 0 : ENOMEM;
    for (size_t i = 0; i < event_count && !error; i++)
        error = define(&provider->definitions, provider->name, &events[i]);
    if (error) {
        discard(provider);
        errno = error;
        return NULL;
    }

    pthread_mutex_lock(&lock);
    provider->next = providers;
    providers = provider;
    for (ep_definition *each = provider->definitions; each; each = each->next)
        publish(provider, each);
    for (unsigned slot = 0; slot < EVENTPIPE_MAX_SESSIONS; slot++) {
        if (listeners[slot].listening)
            notify(provider, slot);
    }
    pthread_mutex_unlock(&lock);
    return provider;
}

int eventpipe_provider_add_event(eventpipe_provider *provider, eventpipe_event *event)
{
    pthread_mutex_lock(&lock);
    int error = define(&provider->definitions, provider->name, event);
    if (!error)
        publish(provider, provider->definitions);
    pthread_mutex_unlock(&lock);
    return error;
}

void eventpipe_provider_unregister(eventpipe_provider *provider)
{
    if (!provider)
        return;
    pthread_mutex_lock(&lock);
    provider->unregistered = true;
    for (unsigned slot = 0; slot < EVENTPIPE_MAX_SESSIONS; slot++)
        refresh_provider(provider, slot);
    while (provider->running_callbacks)
        pthread_cond_wait(&callback_returned, &lock);
    pthread_mutex_unlock(&lock);
}
