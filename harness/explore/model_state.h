// The inside of the model, shared by the model_*.c files. They name features and assertions as
// fixtures/explore does.
//
// An action draws all of its choices first, so that lowering one does not change what the next
// means.
#ifndef EXPLORE_MODEL_STATE_H
#define EXPLORE_MODEL_STATE_H

#include "explore/model.h"

#define ALL_KEYWORDS UINT64_MAX

enum {
    MOST_SESSIONS = 7,
    MOST_BATCHES = MOST_ACTIONS * 10,
    MB = 1024 * 1024,
    DEFAULT_BUFFER_MB = 64,
};

enum provider {
    PROVIDER_AGENT, // the model counts the events of the first four
    PROVIDER_LATE,
    PROVIDER_PAYLOAD,
    PROVIDER_DESCRIBED,
    PROVIDER_RUNTIME,
    PROVIDER_TASKS,
    PROVIDER_SAMPLER,
    PROVIDER_OTHER_CASE, // no provider has these two names
    PROVIDER_PREFIX,
    PROVIDER_COUNT // the workloads' own providers are numbered from here
};

extern const char *const provider_names[PROVIDER_COUNT + 1];

struct event_descriptor {
    unsigned provider, level;
    uint64_t keywords;
    unsigned id;
};

struct provider_filter {
    unsigned provider, level;
    uint64_t keywords;
    const char *arguments, *reported_arguments; // may be NULL
    enum {
        IDS_ANY,
        IDS_ONLY,
        IDS_EXCEPT
    } id_mode;
    unsigned ids; // a bit for each
    bool has_tracepoint_set;
};

// `count` events with the indexes 0, 1, ..., from each of `writers` threads.
struct event_batch {
    struct event_descriptor event;
    const char *name;
    uint64_t count, writers;
};

struct model_session {
    char name[2];
    struct provider_filter filters[MOST_FILTERS];
    size_t filter_count;
    unsigned buffer_mb;
    unsigned command; // 0 to leave it to the harness
    enum {
        STACKS_DEFAULT,
        STACKS_ON,
        STACKS_OFF
    } stacks;
    bool has_rundown, is_startup, uses_port, has_markers;
    bool has_user_events; // so it has no buffers, stacks, rundown or ProcessInfo event
    unsigned copies;

    bool is_open, is_stalled, is_abandoned;
    bool is_truncated; // the process was killed while it was open
    bool ends_paused;  // before the runtime started
    bool overlaps_writers, has_events_of_threads;
    bool has_large_payload; // which a stream can carry, and a tracepoint may not
    uint64_t worst_bytes;   // the most that its buffers can have had to hold
    uint64_t source_events, oversize_events;
    struct event_batch batches[MOST_BATCHES];
    size_t batch_count;
};

// The enable and disable callbacks that a provider has had.
struct callbacks {
    bool exists;
    unsigned enables, disables;
    const char *arguments; // NULL if the rules leave them unspecified
    bool counts_are_unspecified, filter_is_unspecified, has_narrowed;
};

struct model_step {
    const char *text, *name, *assertion;
    const char *reply; // may be NULL
    bool is_referred_to;
};

struct model_check {
    struct model_session *session;
    struct model_step *during; // may be NULL
    const char *assertion, *kind, *text;
    const char *requirements; // its lines for `when` and `unless`; may be NULL
    bool holds_despite_loss, needs_events;
};

struct model {
    const struct model_input *input;
    struct generated *generated;
    bool has_failed;
    struct error *error;
    struct action *action;
    size_t next_choice;

    ARRAY_OF(struct model_step *) steps;
    ARRAY_OF(struct model_check) checks;
    struct record environment;
    const char *ports, *exit_status; // may be NULL
    bool has_second_pause, checks_pause, starts_paused, is_paused, has_ended;

    struct model_session sessions[MOST_SESSIONS];
    size_t session_count;
    const char *providers[PROVIDER_COUNT + MOST_ACTIONS * MOST_FILTERS + 1]; // ends with NULL
    struct callbacks callbacks[PROVIDER_LATE + 1];
    struct record exclusives; // the `exclusive` names of the workloads so far
    bool has_writers;
    const char *activity; // the agent thread's id, or NULL if the rules leave it unspecified
    bool tracker_may_be_on;
    unsigned sampling_ms; // 0 unless the scenario sets it
};

// model.c
// `pick` gives 0 to count - 1, and `sometimes` is true once in `count`.
unsigned pick(struct model *model, size_t count);
bool sometimes(struct model *model, unsigned count);
#define PICK(model, values) ((values)[pick(model, COUNT_OF(values))])
// Whether the feature is allowed. A failure will not be attributed to it.
bool allows(struct model *model, const char *feature);
// Whether the feature is allowed. If so, the scenario now depends on it.
bool uses(struct model *model, const char *feature);
// Fails the model unless an allocation succeeded.
bool model_allocated(struct model *model, bool succeeded);
// The text lives as long as the generated scenario, and is never NULL.
const char *model_text(struct model *model, const char *allocated);
#define model_format(model, ...)                                                                   \
    model_text(model, arena_format(&(model)->generated->arena, __VA_ARGS__))
bool is_step_omitted(const struct model *model, size_t index);
// Counts a step that is written, unless it is omitted.
void note_step(struct model *model, size_t index, bool is_optional);
// `text` is the step's keys. add_agent_step first ends the start-up pause.
struct model_step *add_step(struct model *model, const char *assertion, const char *text);
struct model_step *add_agent_step(struct model *model, const char *assertion, const char *text);
// The result is valid until the next check is added.
struct model_check *expect(struct model *model, struct model_session *session,
                           struct model_step *during, const char *assertion, const char *kind,
                           const char *text);
// No event of the session has one of those values in that field.
struct model_check *expect_filtered_out(struct model *model, struct model_session *session,
                                        const char *assertion, const char *field,
                                        const char *values);
// The same check for every session that receives the event.
void expect_in_each(struct model *model, struct event_descriptor event, struct model_step *during,
                    const char *assertion, const char *kind, const char *text);

// model_sessions.c
const struct provider_filter *session_filter(const struct model_session *session,
                                             unsigned provider);
// Its filter lets the event through. To receive it, the session must be open too.
bool session_passes(const struct model_session *session, struct event_descriptor event);
bool session_receives(const struct model_session *session, struct event_descriptor event);
bool session_may_lose(const struct model_session *session);
// Whether a session that receives the event has only some of the provider's keywords.
bool is_received_with_some_keywords(const struct model *model, struct event_descriptor event);
// A session that receives the event: an open one, or else a new one. NULL if there is no room.
struct model_session *session_for(struct model *model, struct event_descriptor event);
// Starts a session with one provider. NULL if there is no room.
struct model_session *session_open(struct model *model, unsigned provider, uint64_t keywords,
                                   unsigned buffer_mb);
// NULL if there is no room. The caller fills it in, and then starts it.
struct model_session *session_add(struct model *model);

void session_start(struct model *model, struct model_session *session);
void session_stop(struct model *model, struct model_session *session);
void session_stall(struct model *model, struct model_session *session, bool stalled);
bool uses_abandon(struct model *model);
void session_abandon(struct model *model, struct model_session *session);
// Declining rundown for the startup session may decline it for all.
bool rundown_is_unspecified(const struct model *model);
// Notes that each of `threads` threads (or the agent's own) wrote `count` events of that size.
void record_writes(struct model *model, struct event_descriptor event, uint64_t count,
                   unsigned threads, uint64_t size);
// 0 stands for the agent's own thread.
unsigned pick_threads(struct model *model);
// The `threads` key of a verb, with a comma before it; empty for 0.
const char *with_threads(struct model *model, unsigned threads);

// model_events.c
void callbacks_note_start(struct model *model, const struct model_session *session);
void callbacks_note_end(struct model *model, const struct model_session *session);
void callbacks_create(struct model *model, unsigned provider);
void record_writers(struct model *model);
void join_writers(struct model *model);

// model_process.c
void resume(struct model *model);
// The key that sends a command over the connect port, if there is one and it is wanted or needed.
const char *port_key(const struct model *model, bool is_wanted);

// model_matrix.c
void write_matrix_cell(struct model *model, struct matrix_cell *cell);

// model_yaml.c
void write_scenario(struct model *model);
void append_scalar(struct text *text, const char *scalar);

// Copies YAML nodes into `text` on one line.
struct yaml_copier {
    struct model *model;
    struct text *text;
    // May append something else in place of a key's value, and returns whether it did. May be NULL.
    bool (*rewrite)(struct yaml_copier *copier, const char *key, const struct node *value);
};

void copy_node(struct yaml_copier *copier, const char *key, const struct node *node);
// The pairs of a mapping, without the keys in `skipped`, which may be NULL. Each follows a comma.
void copy_pairs(struct yaml_copier *copier, const struct node *mapping, const char *const *skipped);
// `code: {...}`, with the path at which the generated scenario finds the file.
void copy_code_step(struct yaml_copier *copier, const struct node *body);

// What must hold of a whole trace, after the last action.
typedef void trace_checker(struct model *model, struct model_session *session);
trace_checker check_session, check_events, check_runtime, check_sampling_rate;

typedef void action_handler(struct model *model);
action_handler action_launch, action_end, action_start, action_stop, action_abandon, action_stall,
    action_callbacks, action_emit, action_writers, action_flood, action_activity, action_command,
    action_workload;

#endif
