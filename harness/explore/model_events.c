// Plain events and their providers' callbacks.
#include "explore/model_state.h"

#include <inttypes.h>

enum {
    TICK = 1,
    LONGEST_LIST = 24,
};

static const struct {
    const char *name;
    unsigned level;
    uint64_t keywords;
} events[] = {{"Tick", 4, 0},     {"Always", 0, 0},          {"Critical", 1, 0}, {"Error", 2, 0},
              {"Warning", 3, 0},  {"Verbose", 5, 0},         {"Red", 4, 0x1},    {"Green", 4, 0x2},
              {"Yellow", 4, 0x3}, {"High", 4, 0x80000000000}};

static const struct event_descriptor tick = {PROVIDER_AGENT, 4, 0, TICK};

static bool names_twice(const struct model_session *session, unsigned provider)
{
    size_t count = 0;
    for (size_t i = 0; i < session->filter_count; i++)
        count += session->filters[i].provider == provider;
    return count > 1;
}

static void record_enable(struct callbacks *callbacks, const struct model_session *session,
                          unsigned provider)
{
    const struct provider_filter *filter = session_filter(session, provider);
    if (!filter)
        return;
    callbacks->enables++;
    callbacks->arguments = filter->arguments ? filter->reported_arguments : "";
    if (names_twice(session, provider) || session->is_abandoned) {
        callbacks->counts_are_unspecified = callbacks->filter_is_unspecified = true;
        callbacks->arguments = NULL;
    }
}

// A new provider joins the open sessions, in no stated order.
void callbacks_create(struct model *model, unsigned provider)
{
    struct callbacks *callbacks = &model->callbacks[provider];
    if (callbacks->exists)
        return;
    *callbacks = (struct callbacks){.exists = true, .arguments = ""};
    for (size_t i = 0; i < model->session_count; i++) {
        if (model->sessions[i].is_open || model->sessions[i].is_abandoned)
            record_enable(callbacks, &model->sessions[i], provider);
    }
    if (callbacks->enables > 1)
        callbacks->arguments = NULL;
}

void callbacks_note_start(struct model *model, const struct model_session *session)
{
    for (unsigned provider = 0; provider <= PROVIDER_LATE; provider++) {
        if (model->callbacks[provider].exists)
            record_enable(&model->callbacks[provider], session, provider);
    }
}

void callbacks_note_end(struct model *model, const struct model_session *session)
{
    for (unsigned provider = 0; provider <= PROVIDER_LATE; provider++) {
        struct callbacks *callbacks = &model->callbacks[provider];
        if (!callbacks->exists || !session_filter(session, provider))
            continue;
        callbacks->disables++;
        callbacks->has_narrowed = true;
        // A runtime notices at some later write that its client has gone.
        callbacks->counts_are_unspecified |= session->is_abandoned;
        callbacks->filter_is_unspecified |= session->is_abandoned;
    }
}

// The key that tells a verb to use this provider. The agent creates a provider at its first use.
static const char *provider_key(struct model *model, unsigned provider)
{
    resume(model);
    callbacks_create(model, provider);
    return provider == PROVIDER_LATE ? "provider: late" : "provider: agent";
}

static unsigned pick_provider(struct model *model)
{
    return sometimes(model, 5) && uses(model, "late-provider") ? PROVIDER_LATE : PROVIDER_AGENT;
}

static const char *describe_filter(struct model *model, unsigned provider)
{
    unsigned level = 0;
    uint64_t keywords = 0;
    bool is_on = false, has_none = false;
    for (size_t i = 0; i < model->session_count; i++) {
        const struct provider_filter *filter = session_filter(&model->sessions[i], provider);
        if (!filter || !model->sessions[i].is_open)
            continue;
        is_on = true;
        unsigned passes = filter->level == 0 ? 5 : filter->level;
        level = passes > level ? passes : level;
        keywords |= filter->keywords;
        has_none |= filter->keywords == 0;
    }
    if (!is_on)
        return "enabled: false";
    if (model->callbacks[provider].has_narrowed && !uses(model, "narrowing"))
        return "enabled: true";
    // An EventSource reads no keywords as all of them, and leaves the filtering to the sessions.
    return has_none
               ? model_format(model, "level: %u", level)
               : model_format(model, "level: %u, keywords: \"0x%" PRIx64 "\"", level, keywords);
}

void action_callbacks(struct model *model)
{
    unsigned provider = pick_provider(model);
    unsigned checked = pick(model, 3);
    if (!uses(model, "callbacks"))
        return;
    const char *text = model_format(model, "callbacks: {%s}", provider_key(model, provider));
    const struct callbacks *callbacks = &model->callbacks[provider];
    if (checked == 0 && !callbacks->counts_are_unspecified)
        add_agent_step(model, "callbacks", text)->reply = model_format(
            model, "enables: %u, disables: %u", callbacks->enables, callbacks->disables);
    else if (checked == 1 && !callbacks->filter_is_unspecified)
        add_agent_step(model, "provider-filter", text)->reply = describe_filter(model, provider);
    else if (checked == 2 && callbacks->arguments)
        add_agent_step(model, "arguments", text)->reply =
            model_format(model, "arguments: '%s'", callbacks->arguments);
    else
        add_agent_step(model, "callbacks", text);
}

static void record_batch(struct model *model, struct event_batch batch, unsigned threads)
{
    record_writes(model, batch.event, batch.count, threads, 4);
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (session_receives(session, batch.event))
            session->batches[session->batch_count++] = batch;
    }
}

void action_emit(struct model *model)
{
    static const unsigned counts[] = {1, 1, 1, 1, 2, 3, 100, 1500};
    unsigned provider = pick_provider(model);
    // Half of the time it is every event.
    unsigned chosen = pick(model, 2 * COUNT_OF(events));
    unsigned count = PICK(model, counts);
    unsigned threads = pick_threads(model);
    if (!uses(model, "emit"))
        return;
    chosen = provider == PROVIDER_LATE ? 0 : chosen;
    bool is_all = chosen >= COUNT_OF(events);
    if (count > 3 && (is_all || !uses(model, "burst")))
        count = 2;
    session_for(model, (struct event_descriptor){provider, 0, 0, 2});
    const char *keys = provider_key(model, provider);
    struct model_step *emit = add_agent_step(
        model, "delivery",
        model_format(model, "emit: {%s, event: %s, count: %u%s}", keys,
                     is_all ? "all" : events[chosen].name, count, with_threads(model, threads)));
    for (unsigned i = 0; i < COUNT_OF(events); i++) {
        if (!is_all && i != chosen)
            continue;
        struct event_descriptor event = {provider, events[i].level, events[i].keywords, i + 1};
        record_batch(model,
                     (struct event_batch){event, events[i].name, count, threads ? threads : 1},
                     threads);
        if (is_all || count == 1 || model->has_writers)
            continue;
        const char *text =
            model_format(model, "of: %s/%s, field: index, from: 0, by: 1, per: thread",
                         provider_names[provider], events[i].name);
        expect_in_each(model, event, emit, "order", "increasing", text);
    }
}

// Spawned threads write Ticks until they are joined, and nobody knows how many.
void record_writers(struct model *model)
{
    for (size_t i = 0; model->has_writers && i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (!session->overlaps_writers && session_receives(session, tick)) {
            session->overlaps_writers = true;
            session->worst_bytes += 900 * MB;
        }
    }
}

void join_writers(struct model *model)
{
    if (model->has_writers)
        add_agent_step(model, "delivery", "join: {}");
    model->has_writers = false;
}

// Spawns threads that write events as fast as they can. That is costly, so it is rare, and they are
// joined after the next action.
void action_writers(struct model *model)
{
    bool happens = sometimes(model, 3);
    unsigned threads = 1 + pick(model, 2);
    bool is_watched = sometimes(model, 2);
    if (!happens || model->has_writers || !uses(model, "writers"))
        return;
    for (size_t i = 0; i < model->session_count; i++) {
        const struct model_session *session = &model->sessions[i];
        // A runtime may learn that a client has gone only from these writers' events.
        if (session->is_abandoned && !uses(model, "abandon-under-writers"))
            return;
        if (session->has_user_events && (session->is_open || session->is_abandoned) &&
            !uses(model, "user-events-under-writers"))
            return;
    }
    add_agent_step(model, "delivery",
                   model_format(model, "spawn: {work: emit, threads: %u}", threads));
    model->has_writers = true;
    record_writers(model);
    if (!is_watched || !uses(model, "stop"))
        return;
    struct model_session *session = session_open(model, PROVIDER_AGENT, ALL_KEYWORDS, 1024);
    if (!session)
        return;
    add_agent_step(
        model, "order",
        model_format(model,
                     "sleep: {ms: 1}, repeat: 5000, until: {session: %s, of: EpConform-Agent/Tick, "
                     "count: 1, required: true}",
                     session->name));
    session_stop(model, session);
    expect(model, session, NULL, "order", "increasing",
           "of: EpConform-Agent/Tick, field: index, by: 1, per: thread");
}

static void check_provider(struct model *model, struct model_session *session, unsigned provider)
{
    // Nobody knows how many Ticks the spawned threads write.
    bool skips_ticks = session->overlaps_writers && provider == PROVIDER_AGENT;
    const char *of = model_format(model, "of: %s/*%s", provider_names[provider],
                                  skips_ticks ? ", where: {$id: {not: 1}}" : "");
    uint64_t total = 0, id_sum = 0, index_sum = 0;
    const char *names = "";
    bool is_listed = true;
    for (size_t i = 0; i < session->batch_count; i++) {
        const struct event_batch *batch = &session->batches[i];
        if (batch->event.provider != provider || (skips_ticks && batch->event.id == TICK))
            continue;
        total += batch->count * batch->writers;
        id_sum += batch->count * batch->writers * batch->event.id;
        index_sum += batch->count * (batch->count - 1) / 2 * batch->writers;
        is_listed &= batch->count * batch->writers == 1 && total <= LONGEST_LIST;
        if (is_listed)
            names = model_format(model, "%s%s%s", names, total > 1 ? ", " : "", batch->name);
    }
    if (total == 0) {
        // The `filter` invariant covers a provider that the session does not name.
        if (session_filter(session, provider) && !skips_ticks)
            expect_filtered_out(model, session, "delivery", "$provider", provider_names[provider]);
        return;
    }
    if (is_listed) {
        expect(model, session, NULL, "delivery", "values",
               model_format(model, "%s, field: $name, are: [%s]", of, names));
    } else {
        expect(model, session, NULL, "delivery", "count",
               model_format(model, "%s, equals: %" PRIu64, of, total));
        expect(model, session, NULL, "delivery", "count",
               model_format(model, "%s, sum: $id, equals: %" PRIu64, of, id_sum));
        expect(model, session, NULL, "delivery", "count",
               model_format(model, "%s, sum: index, equals: %" PRIu64, of, index_sum));
    }
    if (session->stacks != STACKS_DEFAULT && !session->has_user_events) {
        const char *text = model_format(model, "%s, are: {$frames: %s}", of,
                                        session->stacks == STACKS_ON ? "{min: 1}" : "0");
        expect(model, session, NULL, "stacks", "fields", text);
    }
}

void check_events(struct model *model, struct model_session *session)
{
    check_provider(model, session, PROVIDER_AGENT);
    check_provider(model, session, PROVIDER_LATE);
}
