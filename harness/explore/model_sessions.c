// Sessions: what they ask for, how they start and end, and what their buffers can hold.
#include "explore/model_state.h"

#include <inttypes.h>

enum {
    LARGEST_PAYLOAD = 65536,
    LARGEST_SURE_PAYLOAD = 4000, // on a tracepoint, whose 8 kB must also hold the metadata
};

const char *const provider_names[PROVIDER_COUNT + 1] = {
    [PROVIDER_AGENT] = "EpConform-Agent",
    [PROVIDER_LATE] = "EpConform-Late",
    [PROVIDER_PAYLOAD] = "EpConform-Payload",
    [PROVIDER_DESCRIBED] = "EpConform-Described",
    [PROVIDER_RUNTIME] = "Microsoft-Windows-DotNETRuntime",
    [PROVIDER_TASKS] = "System.Threading.Tasks.TplEventSource",
    [PROVIDER_SAMPLER] = "Microsoft-DotNETCore-SampleProfiler",

    [PROVIDER_OTHER_CASE] = "epconform-agent",
    [PROVIDER_PREFIX] = "EpConform",
};

const struct provider_filter *session_filter(const struct model_session *session, unsigned provider)
{
    // The first filter counts.
    for (size_t i = 0; i < session->filter_count; i++) {
        if (session->filters[i].provider == provider)
            return &session->filters[i];
    }
    return NULL;
}

bool session_passes(const struct model_session *session, struct event_descriptor event)
{
    const struct provider_filter *filter = session_filter(session, event.provider);
    if (!filter)
        return false;
    bool level_passes = filter->level == 0 || event.level <= filter->level;
    bool keywords_pass = event.keywords == 0 || event.keywords & filter->keywords;
    bool id_passes = filter->id_mode == IDS_ANY ||
                     (filter->ids >> event.id & 1) == (filter->id_mode == IDS_ONLY);
    return level_passes && keywords_pass && id_passes;
}

bool session_receives(const struct model_session *session, struct event_descriptor event)
{
    return session->is_open && session_passes(session, event);
}

bool session_may_lose(const struct model_session *session)
{
    if (session->has_user_events)
        return session->has_large_payload;
    return session->worst_bytes > (uint64_t)session->buffer_mb * MB;
}

bool is_received_with_some_keywords(const struct model *model, struct event_descriptor event)
{
    for (size_t i = 0; i < model->session_count; i++) {
        const struct model_session *session = &model->sessions[i];
        if (session_receives(session, event) &&
            session_filter(session, event.provider)->keywords != ALL_KEYWORDS)
            return true;
    }
    return false;
}

// No event may be lost while the buffers have room, but a runtime may divide them as it likes. So
// this allows for a header and a stack with each event, half-empty buffers, and one for each
// thread.
void record_writes(struct model *model, struct event_descriptor event, uint64_t count,
                   unsigned threads, uint64_t size)
{
    uint64_t writers = threads > 0 ? threads : 1;
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (!session_receives(session, event))
            continue;
        session->source_events += count * writers;
        session->oversize_events += size > LARGEST_PAYLOAD ? count * writers : 0;
        session->has_large_payload |= size > LARGEST_SURE_PAYLOAD && size <= LARGEST_PAYLOAD;
        session->has_events_of_threads |= threads > 0;
        session->worst_bytes += count * writers * (size + 500) * 2 + threads * (MB / 4);
    }
}

unsigned pick_threads(struct model *model)
{
    static const unsigned counts[] = {0, 0, 0, 1, 2, 5};
    unsigned threads = PICK(model, counts);
    return threads > 0 && uses(model, "threads") ? threads : 0;
}

const char *with_threads(struct model *model, unsigned threads)
{
    return threads > 0 ? model_format(model, ", threads: %u", threads) : "";
}

struct model_session *session_add(struct model *model)
{
    if (model->session_count == MOST_SESSIONS)
        return NULL;
    for (size_t i = 0; i < model->session_count; i++) {
        if (model->sessions[i].is_open && !uses(model, "overlap"))
            return NULL;
    }
    struct model_session *session = &model->sessions[model->session_count];
    session->name[0] = (char)('a' + model->session_count++);
    session->buffer_mb = DEFAULT_BUFFER_MB;
    session->uses_port = model->ports && model->is_paused;
    return session;
}

static void session_enable(struct model_session *session, unsigned provider, uint64_t keywords)
{
    session->filters[session->filter_count++] =
        (struct provider_filter){.provider = provider, .keywords = keywords, .level = 5};
}

void session_start(struct model *model, struct model_session *session)
{
    if (!session->is_startup)
        add_step(model, "start", model_format(model, "start: %s", session->name));
    session->is_open = true;

    // The runtime's own events and its samples come at any time, from any thread.
    session->worst_bytes = MB / 2;
    // Rundown lists every JIT-compiled method, and without ReadyToRun code there are thousands.
    session->worst_bytes += session->has_rundown ? 8 * MB : 0;
    if (session_filter(session, PROVIDER_RUNTIME) || session_filter(session, PROVIDER_SAMPLER))
        session->worst_bytes += 32 * MB;
    const struct provider_filter *runtime = session_filter(session, PROVIDER_RUNTIME);
    model->tracker_may_be_on |=
        session_filter(session, PROVIDER_TASKS) || (runtime && runtime->keywords & 0x4);
    callbacks_note_start(model, session);
    record_writers(model);
}

struct model_session *session_open(struct model *model, unsigned provider, uint64_t keywords,
                                   unsigned buffer_mb)
{
    struct model_session *session = session_add(model);
    if (!session)
        return NULL;
    session_enable(session, provider, keywords ? keywords : ALL_KEYWORDS);
    session->buffer_mb = buffer_mb;
    session_start(model, session);
    return session;
}

struct model_session *session_for(struct model *model, struct event_descriptor event)
{
    for (size_t i = 0; i < model->session_count; i++) {
        if (session_receives(&model->sessions[i], event))
            return &model->sessions[i];
    }
    return session_open(model, event.provider, event.keywords, DEFAULT_BUFFER_MB);
}

static bool may_enable(struct model *model, unsigned provider)
{
    switch (provider) {
    case PROVIDER_LATE:
        return uses(model, "late-provider");
    case PROVIDER_SAMPLER:
        return uses(model, "sampler");
    case PROVIDER_TASKS:
        return uses(model, "tracker");
    case PROVIDER_OTHER_CASE:
    case PROVIDER_PREFIX:
        return uses(model, "other-names");
    default:
        return true;
    }
}

// Whether one session would have level 0 for a provider, and another a level below 5.
static bool mixes_level_zero(const struct model *model, const struct provider_filter *added)
{
    for (size_t i = 0; added->level != 5 && i < model->session_count; i++) {
        for (size_t j = 0; j < model->sessions[i].filter_count; j++) {
            const struct provider_filter *other = &model->sessions[i].filters[j];
            if (other->provider == added->provider && other->level != 5 &&
                (other->level == 0) != (added->level == 0))
                return true;
        }
    }
    return false;
}

static void pick_filter(struct model *model, struct model_session *session, bool is_wanted)
{
    static const unsigned providers[] = {
        PROVIDER_AGENT,   PROVIDER_AGENT,   PROVIDER_AGENT,      PROVIDER_AGENT,
        PROVIDER_AGENT,   PROVIDER_AGENT,   PROVIDER_LATE,       PROVIDER_LATE,
        PROVIDER_PAYLOAD, PROVIDER_PAYLOAD, PROVIDER_PAYLOAD,    PROVIDER_DESCRIBED,
        PROVIDER_RUNTIME, PROVIDER_RUNTIME, PROVIDER_RUNTIME,    PROVIDER_RUNTIME,
        PROVIDER_TASKS,   PROVIDER_SAMPLER, PROVIDER_OTHER_CASE, PROVIDER_PREFIX};
    static const uint64_t of_sources[] = {ALL_KEYWORDS, ALL_KEYWORDS, 0x1,           0x2,
                                          0x0,          0x4,          0x80000000000, 0xFFFFFFFF};
    // Not all keywords: some of the runtime's start a heap snapshot.
    static const uint64_t of_runtime[COUNT_OF(of_sources)] = {0x1, 0x1,     0x4, 0x8000,
                                                              0x0, 0x1C01D, 0x5, 0x14010};
    static const unsigned levels[] = {5, 5, 4, 4, 3, 2, 1, 0};
    // As sent, and as the agent reports them.
    static const char *const examples[][2] = {
        {"k=v", "k=v"}, {"b=2;a=1;empty=", "a=1;b=2;empty="}, {"z=\"x;a=y\";k=Ω", "k=Ω;z=x;a=y"}};
    static const unsigned id_lists[] = {0x0, 0x2, 0x1C2, 0x7FE, 0x401};

    struct provider_filter filter = {.provider = PICK(model, providers)};
    unsigned keywords = pick(model, COUNT_OF(of_sources));
    filter.level = PICK(model, levels);
    unsigned arguments = pick(model, 4 * COUNT_OF(examples));
    unsigned ids = pick(model, 12 * COUNT_OF(id_lists));
    if (!is_wanted || !may_enable(model, filter.provider))
        return;
    if (session_filter(session, filter.provider) && !uses(model, "other-names"))
        return;

    if (keywords > 1 && !uses(model, "keywords"))
        keywords = 0;
    filter.keywords = (filter.provider == PROVIDER_RUNTIME ? of_runtime : of_sources)[keywords];
    if (filter.level != 5 && !uses(model, filter.level == 0 ? "level-zero" : "level"))
        filter.level = 5;
    if (filter.level == 0 && filter.provider == PROVIDER_RUNTIME &&
        !uses(model, "level-zero-runtime"))
        filter.level = 5;
    if (mixes_level_zero(model, &filter) && !uses(model, "level-zero-shared"))
        filter.level = 5;
    if (filter.provider == PROVIDER_TASKS)
        filter = (struct provider_filter){.provider = PROVIDER_TASKS, .keywords = 0x80, .level = 4};
    if (filter.provider == PROVIDER_SAMPLER)
        filter = (struct provider_filter){
            .provider = PROVIDER_SAMPLER, .keywords = ALL_KEYWORDS, .level = 5};
    bool has_arguments = arguments > 0 && arguments <= COUNT_OF(examples);
    if (filter.provider <= PROVIDER_LATE && has_arguments && uses(model, "arguments")) {
        filter.arguments = examples[arguments - 1][0];
        filter.reported_arguments = examples[arguments - 1][1];
    }
    bool has_ids = ids > 0 && ids <= 2 * COUNT_OF(id_lists) && !session->is_startup;
    if (filter.provider == PROVIDER_AGENT && has_ids && uses(model, "event-ids")) {
        filter.id_mode = ids % 2 ? IDS_ONLY : IDS_EXCEPT;
        filter.ids = id_lists[(ids - 1) / 2];
    }
    session->filters[session->filter_count++] = filter;
}

// A version of CollectTracing, if it can carry what the session asks for.
static void choose_command(struct model *model, struct model_session *session, unsigned command)
{
    static const char *const versions[] = {[1] = "collect-tracing-1",
                                           [3] = "collect-tracing-3",
                                           "collect-tracing-4",
                                           "collect-tracing-5"};
    unsigned least = session->stacks != STACKS_DEFAULT ? 3 : session->has_rundown ? 1 : 2;
    for (size_t i = 0; i < session->filter_count; i++)
        least = session->filters[i].id_mode != IDS_ANY ? 5 : least;
    if (command >= least && uses(model, versions[command]))
        session->command = command;
}

// The sampler is left to streams, since a tracepoint cannot say which thread a sample is of.
static bool choose_user_events(struct model *model, struct model_session *session, bool has_sets)
{
    if (session->is_startup || session_filter(session, PROVIDER_SAMPLER) ||
        !uses(model, "user-events"))
        return false;
    if (model->has_writers && !uses(model, "user-events-under-writers"))
        return false;
    session->has_user_events = true;
    session->stacks = STACKS_OFF;
    for (size_t i = 0; i < session->filter_count; i++)
        session->filters[i].has_tracepoint_set = has_sets && uses(model, "tracepoint-sets");
    return true;
}

void action_start(struct model *model)
{
    static const unsigned buffers[] = {64, 64, 64, 64, 64, 1024, 16, 4, 1, 1};
    static const unsigned commands[] = {0, 0, 0, 0, 1, 3, 4, 5};
    bool is_first = model->steps.count == 0 && model->session_count == 0;
    struct model_session *session = session_add(model);
    if (!session)
        return;
    session->is_startup = sometimes(model, 3) && is_first && uses(model, "startup-session");
    for (size_t i = 0; i < MOST_FILTERS; i++)
        pick_filter(model, session, pick(model, 4) > i);
    if (session->filter_count == 0)
        session_enable(session, PROVIDER_AGENT, ALL_KEYWORDS);

    unsigned buffer_mb = PICK(model, buffers);
    bool wants_rundown = sometimes(model, 10);
    unsigned stacks = pick(model, 8);
    unsigned command = PICK(model, commands);
    session->uses_port |= sometimes(model, 2) && model->ports;
    session->uses_port &= !session->is_startup;
    unsigned output = pick(model, 8);
    if (output >= 6 && choose_user_events(model, session, output == 7)) {
        session_start(model, session);
        return;
    }
    if (buffer_mb != DEFAULT_BUFFER_MB && uses(model, "buffer"))
        session->buffer_mb = buffer_mb;
    session->has_rundown = wants_rundown && uses(model, "rundown");
    if (!session->is_startup) {
        if (stacks >= 6 && uses(model, "stacks"))
            session->stacks = stacks == 6 ? STACKS_ON : STACKS_OFF;
        choose_command(model, session, command);
    }
    session_start(model, session);
}

// One of the open sessions that have a client, or NULL.
static struct model_session *pick_open(struct model *model)
{
    unsigned first = pick(model, MOST_SESSIONS);
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[(first + i) % model->session_count];
        if (session->is_open && !session->is_startup)
            return session;
    }
    return NULL;
}

void session_stall(struct model *model, struct model_session *session, bool stalled)
{
    if (session->is_stalled != stalled)
        add_step(model, "stall",
                 model_format(model, "%s: %s", stalled ? "stall" : "drain", session->name));
    session->is_stalled = stalled;
}

bool uses_abandon(struct model *model)
{
    return uses(model, "abandon") && (!model->has_writers || uses(model, "abandon-under-writers"));
}

void session_abandon(struct model *model, struct model_session *session)
{
    add_step(model, "stall", model_format(model, "abandon: %s", session->name));
    session->is_open = session->is_stalled = false;
    session->is_abandoned = true;
    callbacks_note_end(model, session);
}

void session_stop(struct model *model, struct model_session *session)
{
    session_stall(model, session, false);
    add_step(model, "start", model_format(model, "stop: %s", session->name));
    session->is_open = false;
    session->ends_paused = model->is_paused;
    callbacks_note_end(model, session);
}

void action_stop(struct model *model)
{
    struct model_session *session = pick_open(model);
    if (!session || (model->is_paused && !uses(model, "stop-paused")))
        return;
    if (!uses(model, "stop"))
        return;
    session_stop(model, session);
    // A stop changes what the providers are told, so that is a good time to ask them.
    if (sometimes(model, 2))
        action_callbacks(model);
}

void action_abandon(struct model *model)
{
    struct model_session *session = pick_open(model);
    if (session && uses_abandon(model))
        session_abandon(model, session);
}

void action_stall(struct model *model)
{
    struct model_session *session = pick_open(model);
    if (session && !session->has_user_events && uses(model, "stall"))
        session_stall(model, session, !session->is_stalled);
}

static bool receives_only_counted_events(const struct model_session *session)
{
    for (size_t i = 0; i < session->filter_count; i++) {
        if (session->filters[i].provider > PROVIDER_DESCRIBED)
            return false;
    }
    return !session->overlaps_writers && !session->has_rundown && !session->is_startup;
}

bool rundown_is_unspecified(const struct model *model)
{
    return model->sessions[0].is_startup && !model->sessions[0].has_rundown;
}

static bool can_count_loss(struct model *model, const struct model_session *session)
{
    if (!session_may_lose(session) || !receives_only_counted_events(session))
        return false;
    if (!session->has_events_of_threads)
        return true;
    return uses(model, "loss-by-ended-thread") && uses(model, "loss-by-new-thread");
}

void check_session(struct model *model, struct model_session *session)
{
    if (session->has_user_events)
        return;
    bool gets_rundown = session->has_rundown && !session->ends_paused;
    if (!rundown_is_unspecified(model) && gets_rundown)
        expect(model, session, NULL, "rundown", "count",
               "of: [DCEndInit, DCEndComplete], equals: 2");
    else if (!rundown_is_unspecified(model))
        expect_filtered_out(model, session, "rundown", "$provider",
                            "Microsoft-Windows-DotNETRuntimeRundown");
    bool has_one = model->session_count == 1 || uses(model, "other-stops");
    if (!session->ends_paused)
        expect(model, session, NULL, "process-event", "count",
               has_one ? "of: ProcessInfo, equals: 1" : "of: ProcessInfo, min: 1");

    if (can_count_loss(model, session)) {
        // Beside them come ProcessInfo events, if there is room for those.
        const char *total =
            model_format(model, "of: \"*\", plus-lost: true, min: %" PRIu64 ", max: %" PRIu64,
                         session->source_events, session->source_events + model->session_count);
        expect(model, session, NULL, "lost", "count", total)->holds_despite_loss = true;
    } else if (session->oversize_events > 0) {
        expect(model, session, NULL, "lost", "trace",
               model_format(model, "lost: %" PRIu64, session->oversize_events));
    }
}
