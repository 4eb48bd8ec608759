// Sessions: what they ask for, how they start and end, and what their buffers can hold.
#include "explore/state.h"

#include <inttypes.h>

const char *const provider_names[PROVIDER_COUNT] = {
    [PROVIDER_AGENT] = "EpConform-Agent",
    [PROVIDER_LATE] = "EpConform-Late",
    [PROVIDER_PAYLOAD] = "EpConform-Payload",
    [PROVIDER_DESCRIBED] = "EpConform-Described",
    [PROVIDER_RUNTIME] = "Microsoft-Windows-DotNETRuntime",
    [PROVIDER_TASKS] = "System.Threading.Tasks.TplEventSource",
    [PROVIDER_SAMPLER] = "Microsoft-DotNETCore-SampleProfiler",
    [PROVIDER_BROKEN] = "EpConform-Broken",
    [PROVIDER_OTHER_CASE] = "epconform-agent",
    [PROVIDER_PREFIX] = "EpConform",
};

static const struct topic starting = {"start", "IPC-5", "A session starts and stops when asked"};
static const struct topic stalling = {"stall", "SESSION-15",
                                      "A client affects no session but its own"};
static const struct topic rundown = {"rundown", "RUNDOWN-5",
                                     "A session gets one rundown if it asks, and otherwise none"};
static const struct topic accounting = {"lost", "SESSION-14",
                                        "Each event is delivered or counted as lost"};
static const struct topic process_event = {"process-event", "SESSION-17",
                                           "A trace has one ProcessInfo event"};

const struct entry *session_entry(const struct model_session *session, enum provider provider)
{
    // SESSION-4: the first entry counts.
    for (size_t i = 0; i < session->entry_count; i++) {
        if (session->entries[i].provider == provider)
            return &session->entries[i];
    }
    return NULL;
}

bool session_passes(const struct model_session *session, struct signal signal)
{
    const struct entry *entry = session_entry(session, signal.provider);
    if (!entry)
        return false;
    bool level_passes = entry->level == 0 || signal.level <= entry->level;          // SESSION-1
    bool keywords_pass = signal.keywords == 0 || signal.keywords & entry->keywords; // SESSION-2
    bool id_passes = entry->id_mode == IDS_ANY ||                                   // SESSION-3
                     (entry->ids >> signal.id & 1) == (entry->id_mode == IDS_ONLY);
    return level_passes && keywords_pass && id_passes;
}

bool session_hears(const struct model_session *session, struct signal signal)
{
    return session->is_open && session_passes(session, signal);
}

bool session_may_lose(const struct model_session *session)
{
    return session->worst_bytes > (uint64_t)session->buffer_mb * MB;
}

// SESSION-11 holds "while the buffers have room", and leaves open how a runtime divides them. So
// this allows for a header and a stack with each event, half-empty buffers, and one for each
// thread.
void account(struct model *model, struct signal signal, uint64_t count, unsigned threads,
             uint64_t size)
{
    uint64_t writers = threads > 0 ? threads : 1;
    for (size_t i = 0; i < model->session_count; i++) {
        struct model_session *session = &model->sessions[i];
        if (!session_hears(session, signal))
            continue;
        session->source_events += count * writers;
        session->hears_threads |= threads > 0;
        session->worst_bytes += count * writers * (size + 500) * 2 + threads * (MB / 4);
    }
}

unsigned pick_threads(struct model *model)
{
    static const unsigned counts[] = {0, 0, 0, 1, 2, 5};
    unsigned threads = PICK(model, counts);
    return threads > 0 && uses(model, FEATURE_THREADS) ? threads : 0;
}

const char *with_threads(struct model *model, unsigned threads)
{
    return threads > 0 ? keep(model, ", threads: %u", threads) : "";
}

struct model_session *session_add(struct model *model)
{
    if (model->session_count == MOST_SESSIONS)
        return NULL;
    for (size_t i = 0; i < model->session_count; i++) {
        if (model->sessions[i].is_open && !uses(model, FEATURE_OVERLAP))
            return NULL;
    }
    struct model_session *session = &model->sessions[model->session_count];
    session->name[0] = (char)('a' + model->session_count++);
    session->buffer_mb = 64;
    session->uses_port = model->has_port && model->is_paused;
    return session;
}

void session_name(struct model_session *session, enum provider provider, uint64_t keywords)
{
    session->entries[session->entry_count++] =
        (struct entry){.provider = provider, .keywords = keywords, .level = 5};
}

void session_start(struct model *model, struct model_session *session)
{
    if (!session->is_startup)
        step(model, &starting, keep(model, "start: %s", session->name));
    session->is_open = true;

    // The runtime's own events and its samples come at any time, from any thread.
    session->worst_bytes = MB / 2;
    if (session_entry(session, PROVIDER_RUNTIME) || session_entry(session, PROVIDER_SAMPLER))
        session->worst_bytes += 32 * MB;
    const struct entry *runtime = session_entry(session, PROVIDER_RUNTIME);
    model->tracker_may_be_on |=
        session_entry(session, PROVIDER_TASKS) || (runtime && runtime->keywords & 0x4);
    callbacks_note_start(model, session);
    account_for_writers(model);
}

struct model_session *listen_for(struct model *model, struct signal signal)
{
    for (size_t i = 0; i < model->session_count; i++) {
        if (session_hears(&model->sessions[i], signal))
            return &model->sessions[i];
    }
    struct model_session *session = session_add(model);
    if (session) {
        session_name(session, signal.provider, signal.keywords ? signal.keywords : ALL_KEYWORDS);
        session_start(model, session);
    }
    return session;
}

static bool may_name(struct model *model, enum provider provider)
{
    switch (provider) {
    case PROVIDER_LATE:
        return uses(model, FEATURE_LATE_PROVIDER);
    case PROVIDER_SAMPLER:
        return uses(model, FEATURE_SAMPLER);
    case PROVIDER_TASKS:
        return uses(model, FEATURE_TRACKER);
    case PROVIDER_OTHER_CASE:
    case PROVIDER_PREFIX:
        return uses(model, FEATURE_OTHER_NAMES);
    default:
        return provider != PROVIDER_COUNT;
    }
}

// Whether one session would have level 0 for a provider, and another a level below 5.
static bool mixes_level_zero(const struct model *model, const struct entry *added)
{
    for (size_t i = 0; added->level != 5 && i < model->session_count; i++) {
        for (size_t j = 0; j < model->sessions[i].entry_count; j++) {
            const struct entry *other = &model->sessions[i].entries[j];
            if (other->provider == added->provider && other->level != 5 &&
                (other->level == 0) != (added->level == 0))
                return true;
        }
    }
    return false;
}

static void pick_entry(struct model *model, struct model_session *session, bool is_wanted)
{
    static const enum provider providers[] = {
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
    static const struct arguments_example examples[] = {
        {"k=v", "k=v"}, {"b=2;a=1;empty=", "a=1;b=2;empty="}, {"z=\"x;a=y\";k=Ω", "k=Ω;z=x;a=y"}};
    static const unsigned id_lists[] = {0x0, 0x2, 0x1C2, 0x7FE, 0x401};

    struct entry entry = {.provider = PICK(model, providers)};
    unsigned keywords = pick(model, COUNT_OF(of_sources));
    entry.level = PICK(model, levels);
    unsigned arguments = pick(model, 4 * COUNT_OF(examples));
    unsigned ids = pick(model, 12 * COUNT_OF(id_lists));
    if (!is_wanted || !may_name(model, entry.provider) ||
        (session_entry(session, entry.provider) && !uses(model, FEATURE_OTHER_NAMES)))
        return;

    if (keywords > 1 && !uses(model, FEATURE_KEYWORDS))
        keywords = 0;
    entry.keywords = (entry.provider == PROVIDER_RUNTIME ? of_runtime : of_sources)[keywords];
    if (entry.level != 5 && !uses(model, entry.level == 0 ? FEATURE_LEVEL_ZERO : FEATURE_LEVEL))
        entry.level = 5;
    if (entry.level == 0 && entry.provider == PROVIDER_RUNTIME &&
        !uses(model, FEATURE_LEVEL_ZERO_RUNTIME))
        entry.level = 5;
    if (mixes_level_zero(model, &entry) && !uses(model, FEATURE_LEVEL_ZERO_SHARED))
        entry.level = 5;
    if (entry.provider == PROVIDER_TASKS)
        entry = (struct entry){.provider = PROVIDER_TASKS, .keywords = 0x80, .level = 4};
    if (entry.provider == PROVIDER_SAMPLER)
        entry = (struct entry){.provider = PROVIDER_SAMPLER, .keywords = ALL_KEYWORDS, .level = 5};
    if (entry.provider <= PROVIDER_LATE && arguments > 0 && arguments <= COUNT_OF(examples) &&
        uses(model, FEATURE_ARGUMENTS))
        entry.arguments = &examples[arguments - 1];
    if (entry.provider == PROVIDER_AGENT && !session->is_startup && ids > 0 &&
        ids <= 2 * COUNT_OF(id_lists) && uses(model, FEATURE_EVENT_IDS)) {
        entry.id_mode = ids % 2 ? IDS_ONLY : IDS_EXCEPT;
        entry.ids = id_lists[(ids - 1) / 2];
    }
    session->entries[session->entry_count++] = entry;
}

// A version of CollectTracing, if it can carry what the session asks for.
static void choose_command(struct model *model, struct model_session *session, unsigned command)
{
    static const enum feature versions[] = {
        [1] = FEATURE_COMMAND_1, [3] = FEATURE_COMMAND_3, FEATURE_COMMAND_4, FEATURE_COMMAND_5};
    unsigned least = session->stacks != STACKS_DEFAULT ? 3 : session->has_rundown ? 1 : 2;
    for (size_t i = 0; i < session->entry_count; i++)
        least = session->entries[i].id_mode != IDS_ANY ? 5 : least;
    if (command >= least && uses(model, versions[command]))
        session->command = command;
}

void play_start(struct model *model)
{
    static const unsigned buffers[] = {64, 64, 64, 64, 64, 1024, 16, 4, 1, 1};
    static const unsigned commands[] = {0, 0, 0, 0, 1, 3, 4, 5};
    bool is_first = model->steps.count == 0 && model->session_count == 0;
    struct model_session *session = session_add(model);
    if (!session)
        return;
    session->is_startup = sometimes(model, 3) && is_first && uses(model, FEATURE_STARTUP_SESSION);
    for (size_t i = 0; i < MOST_ENTRIES; i++)
        pick_entry(model, session, pick(model, 4) > i);
    if (session->entry_count == 0)
        session_name(session, PROVIDER_AGENT, ALL_KEYWORDS);

    unsigned buffer_mb = PICK(model, buffers);
    if (buffer_mb != 64 && uses(model, FEATURE_BUFFER))
        session->buffer_mb = buffer_mb;
    session->has_rundown = sometimes(model, 10) && uses(model, FEATURE_RUNDOWN);
    unsigned stacks = pick(model, 8);
    unsigned command = PICK(model, commands);
    session->uses_port |= sometimes(model, 2) && model->has_port;
    session->uses_port &= !session->is_startup;
    if (!session->is_startup) {
        if (stacks >= 6 && uses(model, FEATURE_STACKS))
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
        step(model, &stalling, keep(model, "%s: %s", stalled ? "stall" : "drain", session->name));
    session->is_stalled = stalled;
}

bool uses_abandon(struct model *model)
{
    return uses(model, FEATURE_ABANDON) &&
           (!model->has_writers || uses(model, FEATURE_ABANDON_UNDER_WRITERS));
}

void session_abandon(struct model *model, struct model_session *session)
{
    step(model, &stalling, keep(model, "abandon: %s", session->name));
    session->is_open = session->is_stalled = false;
    session->is_abandoned = true;
    callbacks_note_end(model, session);
}

void session_stop(struct model *model, struct model_session *session)
{
    session_stall(model, session, false);
    step(model, &starting, keep(model, "stop: %s", session->name));
    session->is_open = false;
    session->ends_paused = model->is_paused;
    callbacks_note_end(model, session);
}

void play_stop(struct model *model)
{
    struct model_session *session = pick_open(model);
    if (session && (!model->is_paused || uses(model, FEATURE_STOP_PAUSED)) &&
        uses(model, FEATURE_STOP))
        session_stop(model, session);
}

void play_abandon(struct model *model)
{
    struct model_session *session = pick_open(model);
    if (session && uses_abandon(model))
        session_abandon(model, session);
}

void play_stall(struct model *model)
{
    struct model_session *session = pick_open(model);
    if (session && uses(model, FEATURE_STALL))
        session_stall(model, session, !session->is_stalled);
}

static bool hears_only_counted_events(const struct model_session *session)
{
    for (size_t i = 0; i < session->entry_count; i++) {
        if (session->entries[i].provider > PROVIDER_DESCRIBED)
            return false;
    }
    return !session->meets_writers && !session->has_rundown && !session->is_startup;
}

bool rundown_is_open(const struct model *model)
{
    return model->sessions[0].is_startup && !model->sessions[0].has_rundown;
}

void conclude_session(struct model *model, struct model_session *session)
{
    struct model_check check = {.session = session, .topic = &rundown};

    bool gets_rundown = session->has_rundown && !session->ends_paused; // RUNDOWN-6
    if (!rundown_is_open(model)) {
        check.kind = gets_rundown ? "count" : "absent";
        check.text = gets_rundown ? "of: [DCEndInit, DCEndComplete], equals: 2"
                                  : "of: Microsoft-Windows-DotNETRuntimeRundown/*";
        expect(model, check);
    }
    bool has_one = model->session_count == 1 || uses(model, FEATURE_OTHER_STOPS);
    if (!session->ends_paused)
        expect(model, (struct model_check){session, &process_event, NULL, "count",
                                           has_one ? "of: ProcessInfo, equals: 1"
                                                   : "of: ProcessInfo, min: 1",
                                           false});

    if (session_may_lose(session) && hears_only_counted_events(session) &&
        (!session->hears_threads ||
         (uses(model, FEATURE_LOSS_BY_ENDED_THREAD) && uses(model, FEATURE_LOSS_BY_NEW_THREAD)))) {
        // Beside them come ProcessInfo events, if there is room for those.
        const char *total =
            keep(model, "of: \"*\", plus-lost: true, min: %" PRIu64 ", max: %" PRIu64,
                 session->source_events, session->source_events + model->session_count);
        expect(model, (struct model_check){session, &accounting, NULL, "count", total, true});
    } else if (session->oversize_events > 0) {
        const char *lost = keep(model, "lost: %" PRIu64, session->oversize_events);
        expect(model, (struct model_check){session, &accounting, NULL, "trace", lost, false});
    }
}
