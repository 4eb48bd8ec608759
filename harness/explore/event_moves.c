// Plain events and their providers' callbacks.
#include "explore/state.h"

#include <inttypes.h>

enum {
    TICK = 1,
    LONGEST_LIST = 24,
};

static const struct topic delivery = {
    "delivery", "SESSION-9",
    "A session gets just the events that pass its filter while it is open"};
static const struct topic ordering = {"order", "SESSION-11",
                                      "Each thread's events arrive in order"};
static const struct topic stacks = {"stacks", "SESSION-18",
                                    "Events have stacks just where a session asks for them"};
static const struct topic told = {"callbacks", "SESSION-6",
                                  "A provider is told of each session's start and stop"};
static const struct topic filter = {"provider-filter", "SESSION-7",
                                    "A provider's filter is the union of its sessions'"};
static const struct topic told_arguments = {"arguments", "SESSION-5",
                                            "A provider gets its session's arguments"};

static const struct {
    const char *name;
    unsigned level;
    uint64_t keywords;
} events[] = {{"Tick", 4, 0},     {"Always", 0, 0},          {"Critical", 1, 0}, {"Error", 2, 0},
              {"Warning", 3, 0},  {"Verbose", 5, 0},         {"Red", 4, 0x1},    {"Green", 4, 0x2},
              {"Yellow", 4, 0x3}, {"High", 4, 0x80000000000}};

static const struct signal tick = {PROVIDER_AGENT, 4, 0, TICK};

static bool names_twice(const struct model_session *session, enum provider provider)
{
    size_t count = 0;
    for (size_t i = 0; i < session->entry_count; i++)
        count += session->entries[i].provider == provider;
    return count > 1;
}

static void tell(struct callbacks *callbacks, const struct model_session *session,
                 enum provider provider)
{
    const struct entry *entry = session_entry(session, provider);
    if (!entry)
        return;
    callbacks->enables++;
    callbacks->arguments = entry->arguments ? entry->arguments->reported : "";
    if (names_twice(session, provider) || session->is_abandoned) {
        callbacks->counts_are_open = callbacks->filter_is_open = true;
        callbacks->arguments = NULL;
    }
}

// SESSION-8: a new provider joins the open sessions, in no stated order.
void callbacks_create(struct model *model, enum provider provider)
{
    struct callbacks *callbacks = &model->callbacks[provider];
    if (callbacks->exists)
        return;
    *callbacks = (struct callbacks){.exists = true, .arguments = ""};
    for (size_t i = 0; i < model->session_count; i++) {
        if (model->sessions[i].is_open || model->sessions[i].is_abandoned)
            tell(callbacks, &model->sessions[i], provider);
    }
    if (callbacks->enables > 1)
        callbacks->arguments = NULL;
}

void callbacks_note_start(struct model *model, const struct model_session *session)
{
    for (enum provider provider = 0; provider <= PROVIDER_LATE; provider++) {
        if (model->callbacks[provider].exists)
            tell(&model->callbacks[provider], session, provider);
    }
}

void callbacks_note_end(struct model *model, const struct model_session *session)
{
    for (enum provider provider = 0; provider <= PROVIDER_LATE; provider++) {
        struct callbacks *callbacks = &model->callbacks[provider];
        if (!callbacks->exists || !session_entry(session, provider))
            continue;
        callbacks->disables++;
        callbacks->has_narrowed = true;
        // A runtime notices at some later write that its client has gone.
        callbacks->counts_are_open |= session->is_abandoned;
        callbacks->filter_is_open |= session->is_abandoned;
    }
}

// The keys that have a verb use this provider, which exists from then on.
static const char *address(struct model *model, enum provider provider)
{
    resume(model);
    callbacks_create(model, provider);
    return provider == PROVIDER_LATE ? "provider: late" : "provider: agent";
}

static enum provider pick_provider(struct model *model)
{
    return sometimes(model, 5) && uses(model, FEATURE_LATE_PROVIDER) ? PROVIDER_LATE
                                                                     : PROVIDER_AGENT;
}

static const char *describe_filter(struct model *model, enum provider provider)
{
    unsigned level = 0;
    uint64_t keywords = 0;
    bool is_on = false, has_none = false;
    for (size_t i = 0; i < model->session_count; i++) {
        const struct entry *entry = session_entry(&model->sessions[i], provider);
        if (!entry || !model->sessions[i].is_open)
            continue;
        is_on = true;
        unsigned passes = entry->level == 0 ? 5 : entry->level;
        level = passes > level ? passes : level;
        keywords |= entry->keywords;
        has_none |= entry->keywords == 0;
    }
    if (!is_on)
        return "enabled: false";
    if (model->callbacks[provider].has_narrowed && !uses(model, FEATURE_NARROWING))
        return "enabled: true";
    // An EventSource reads no keywords as all of them, and leaves the filtering to the sessions.
    return has_none ? keep(model, "level: %u", level)
                    : keep(model, "level: %u, keywords: \"0x%" PRIx64 "\"", level, keywords);
}

void play_callbacks(struct model *model)
{
    enum provider provider = pick_provider(model);
    unsigned subject = pick(model, 3);
    if (!uses(model, FEATURE_CALLBACKS))
        return;
    const char *text = keep(model, "callbacks: {%s}", address(model, provider));
    const struct callbacks *callbacks = &model->callbacks[provider];
    if (subject == 0 && !callbacks->counts_are_open)
        ask_agent(model, &told, text)->reply =
            keep(model, "enables: %u, disables: %u", callbacks->enables, callbacks->disables);
    else if (subject == 1 && !callbacks->filter_is_open)
        ask_agent(model, &filter, text)->reply = describe_filter(model, provider);
    else if (subject == 2 && callbacks->arguments)
        ask_agent(model, &told_arguments, text)->reply =
            keep(model, "arguments: '%s'", callbacks->arguments);
    else
        ask_agent(model, &told, text);
}

static void hear(struct model *model, struct heard heard, unsigned threads)
{
    account(model, heard.signal, heard.count, threads, 4);
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (session_hears(session, heard.signal))
            session->heard[session->heard_count++] = heard;
    }
}

void play_emit(struct model *model)
{
    static const unsigned counts[] = {1, 1, 1, 1, 2, 3, 100, 1500};
    enum provider provider = pick_provider(model);
    // Half of the time it is every event.
    unsigned chosen = pick(model, 2 * COUNT_OF(events));
    unsigned count = PICK(model, counts);
    unsigned threads = pick_threads(model);
    if (!uses(model, FEATURE_EMIT))
        return;
    chosen = provider == PROVIDER_LATE ? 0 : chosen;
    bool is_all = chosen >= COUNT_OF(events);
    if (count > 3 && (is_all || !uses(model, FEATURE_BURST)))
        count = 2;
    listen_for(model, (struct signal){provider, 0, 0, 2});
    const char *keys = address(model, provider);
    struct model_step *emit =
        ask_agent(model, &delivery,
                  keep(model, "emit: {%s, event: %s, count: %u%s}", keys,
                       is_all ? "all" : events[chosen].name, count, with_threads(model, threads)));
    for (unsigned i = 0; i < COUNT_OF(events); i++) {
        if (!is_all && i != chosen)
            continue;
        struct signal signal = {provider, events[i].level, events[i].keywords, i + 1};
        hear(model, (struct heard){signal, events[i].name, count, threads ? threads : 1}, threads);
        if (is_all || count == 1 || model->has_writers)
            continue;
        const char *text = keep(model, "of: %s/%s, field: index, from: 0, by: 1, per: thread",
                                provider_names[provider], events[i].name);
        expect_of_hearers(model, signal,
                          (struct model_check){NULL, &ordering, emit, "increasing", text, false});
    }
}

// Spawned threads write Ticks until they are joined, and nobody knows how many.
void account_for_writers(struct model *model)
{
    for (size_t i = 0; model->has_writers && i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (!session->meets_writers && session_hears(session, tick)) {
            session->meets_writers = true;
            session->worst_bytes += 900 * MB;
        }
    }
}

void join_writers(struct model *model)
{
    if (model->has_writers)
        ask_agent(model, &delivery, "join: {}");
    model->has_writers = false;
}

// They write as fast as they can, so they are rare, and last for the next move only.
void play_writers(struct model *model)
{
    bool happens = sometimes(model, 3);
    unsigned threads = 1 + pick(model, 2);
    bool is_watched = sometimes(model, 2);
    if (!happens || model->has_writers || !uses(model, FEATURE_WRITERS))
        return;
    // A runtime may learn that a client has gone only from these writers' events.
    for (size_t i = 0; i < model->session_count; i++) {
        if (model->sessions[i].is_abandoned && !uses(model, FEATURE_ABANDON_UNDER_WRITERS))
            return;
    }
    ask_agent(model, &delivery, keep(model, "spawn: {work: emit, threads: %u}", threads));
    model->has_writers = true;
    account_for_writers(model);
    struct model_session *session =
        is_watched && uses(model, FEATURE_STOP) ? session_add(model) : NULL;
    if (!session)
        return;
    session_name(session, PROVIDER_AGENT, ALL_KEYWORDS);
    session->buffer_mb = 1024;
    session_start(model, session);
    ask_agent(model, &ordering,
              keep(model,
                   "sleep: {ms: 1}, repeat: 5000, until: {session: %s, of: EpConform-Agent/Tick, "
                   "count: 1, required: true}",
                   session->name));
    session_stop(model, session);
    expect(model, (struct model_check){session, &ordering, NULL, "increasing",
                                       "of: EpConform-Agent/Tick, field: index, by: 1, per: thread",
                                       false});
}

static void expect_delivery(struct model *model, struct model_session *session, const char *kind,
                            const char *text)
{
    expect(model, (struct model_check){session, &delivery, NULL, kind, text, false});
}

static void conclude_provider(struct model *model, struct model_session *session,
                              enum provider provider)
{
    // Nobody knows how many Ticks the spawned threads write.
    bool skips_ticks = session->meets_writers && provider == PROVIDER_AGENT;
    const char *of = keep(model, "of: %s/*%s", provider_names[provider],
                          skips_ticks ? ", where: {$id: {not: 1}}" : "");
    uint64_t total = 0, id_sum = 0, index_sum = 0;
    const char *names = "";
    bool is_listed = true;
    for (size_t i = 0; i < session->heard_count; i++) {
        const struct heard *heard = &session->heard[i];
        if (heard->signal.provider != provider || (skips_ticks && heard->signal.id == TICK))
            continue;
        total += heard->count * heard->writers;
        id_sum += heard->count * heard->writers * heard->signal.id;
        index_sum += heard->count * (heard->count - 1) / 2 * heard->writers;
        is_listed &= heard->count * heard->writers == 1 && total <= LONGEST_LIST;
        if (is_listed)
            names = keep(model, "%s%s%s", names, total > 1 ? ", " : "", heard->name);
    }
    if (total == 0) {
        // The `filter` invariant speaks for a provider that the session does not name.
        if (session_entry(session, provider))
            expect_delivery(model, session, "absent", of);
        return;
    }
    if (is_listed) {
        expect_delivery(model, session, "values",
                        keep(model, "%s, field: $name, are: [%s]", of, names));
    } else {
        expect_delivery(model, session, "count", keep(model, "%s, equals: %" PRIu64, of, total));
        expect_delivery(model, session, "count",
                        keep(model, "%s, sum: $id, equals: %" PRIu64, of, id_sum));
        expect_delivery(model, session, "count",
                        keep(model, "%s, sum: index, equals: %" PRIu64, of, index_sum));
    }
    if (session->stacks != STACKS_DEFAULT) {
        const char *text = keep(model, "%s, are: {$frames: %s}", of,
                                session->stacks == STACKS_ON ? "{min: 1}" : "0");
        expect(model, (struct model_check){session, &stacks, NULL, "fields", text, false});
    }
}

void conclude_events(struct model *model, struct model_session *session)
{
    conclude_provider(model, session, PROVIDER_AGENT);
    conclude_provider(model, session, PROVIDER_LATE);
}
