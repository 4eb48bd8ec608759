// The inside of the model, shared by the files that play the moves.
//
// A move draws all of its choices first, so that lowering one does not change what the next means.
#ifndef EXPLORE_STATE_H
#define EXPLORE_STATE_H

#include "explore/model.h"

#define ALL_KEYWORDS UINT64_MAX

enum {
    MOST_SESSIONS = 7,
    MOST_ENTRIES = 4,
    MOST_HEARD = PROGRAM_MOST_MOVES * 10,
    MB = 1024 * 1024,
};

enum provider {
    PROVIDER_AGENT,
    PROVIDER_LATE,
    PROVIDER_PAYLOAD,
    PROVIDER_DESCRIBED,
    PROVIDER_RUNTIME,
    PROVIDER_TASKS,
    PROVIDER_SAMPLER,
    PROVIDER_BROKEN,
    PROVIDER_OTHER_CASE, // these two are names that nobody has
    PROVIDER_PREFIX,
    PROVIDER_COUNT
};

extern const char *const provider_names[PROVIDER_COUNT];

// An event, as a filter sees it.
struct signal {
    enum provider provider;
    unsigned level;
    uint64_t keywords;
    unsigned id;
};

struct arguments_example {
    const char *typed;
    const char *reported;
};

struct entry {
    enum provider provider;
    uint64_t keywords;
    unsigned level;
    const struct arguments_example *arguments; // may be NULL
    enum {
        IDS_ANY,
        IDS_ONLY,
        IDS_EXCEPT
    } id_mode;
    unsigned ids; // a bit for each
};

// `count` events with the indexes 0, 1, ..., from each of `writers` threads.
struct heard {
    struct signal signal;
    const char *name;
    uint64_t count, writers;
};

struct model_session {
    char name[2];
    struct entry entries[MOST_ENTRIES];
    size_t entry_count;
    unsigned buffer_mb;
    unsigned command; // 0 to leave it to the harness
    enum {
        STACKS_DEFAULT,
        STACKS_ON,
        STACKS_OFF
    } stacks;
    bool has_rundown, is_startup, uses_port;
    unsigned copies;

    bool is_open, is_stalled, is_abandoned;
    bool is_cut_off;  // the process died under it
    bool ends_paused; // before the runtime started
    bool meets_writers, hears_threads;
    uint64_t worst_bytes; // the most that its buffers can have had to hold
    uint64_t source_events, oversize_events;
    struct heard heard[MOST_HEARD];
    size_t heard_count;
};

// What a provider's callbacks have been told. A flag says which part the rules leave open.
struct callbacks {
    bool exists;
    unsigned enables, disables;
    const char *arguments; // NULL if it is open
    bool counts_are_open, filter_is_open, has_narrowed;
};

struct model_step {
    const char *text;
    const char *name;
    const struct topic *topic;
    const char *reply; // may be NULL
    bool is_referred_to;
};

struct model_check {
    struct model_session *session;
    const struct topic *topic;
    struct model_step *during; // may be NULL
    const char *kind, *text;
    bool bears_loss;
};

struct model {
    struct script *script;
    const struct features *allowed;
    bool is_out_of_memory;
    struct move *move;
    size_t next_choice;

    ARRAY_OF(struct model_step *) steps;
    ARRAY_OF(struct model_check) checks;
    const char *environment, *exit_status; // may be NULL
    const char *ports;                     // may be NULL
    bool has_port, has_second_pause, checks_pause, starts_paused, is_paused, has_ended;

    struct model_session sessions[MOST_SESSIONS];
    size_t session_count;
    struct callbacks callbacks[PROVIDER_LATE + 1];
    bool has_writers;
    const char *activity; // the verb thread's, or NULL if the rules leave it open
    bool tracker_may_be_on;
    enum {
        BINDER_FRESH,
        BINDER_USED,
        BINDER_SPENT
    } binder;
    unsigned domain_handlers;
    unsigned workloads_played; // a bit for each row of their table
    unsigned sampling_ms;
    bool has_compiled, has_loaded_type, has_loaded_listed;
    const char *variable; // the value of the one that commands set, or NULL
};

// model.c. pick gives 0 to count - 1, and `sometimes` is true once in `count`.
unsigned pick(struct model *model, size_t count);
bool sometimes(struct model *model, unsigned count);
#define PICK(model, values) ((values)[pick(model, COUNT_OF(values))])
// Whether the feature is allowed. If so, the scenario now depends on it.
bool uses(struct model *model, enum feature feature);
// The text lives as long as the script.
const char *keep(struct model *model, const char *format, ...) PRINTF_LIKE(2);
// `text` is the step's keys. ask_agent first ends the start-up pause.
struct model_step *step(struct model *model, const struct topic *topic, const char *text);
struct model_step *ask_agent(struct model *model, const struct topic *topic, const char *text);
void resume(struct model *model);
void expect(struct model *model, struct model_check check);
// The same check of every open session that lets the signal through.
void expect_of_hearers(struct model *model, struct signal signal, struct model_check check);

void expect_during(struct model *model, struct signal signal, struct model_step *during,
                   const struct topic *topic, const char *kind, const char *text);

// session_moves.c
const struct entry *session_entry(const struct model_session *session, enum provider provider);
// Its filter lets the signal through. To hear it, the session must be open too.
bool session_passes(const struct model_session *session, struct signal signal);
bool session_hears(const struct model_session *session, struct signal signal);
bool session_may_lose(const struct model_session *session);
// A session that hears the signal: an open one, or else a new one. NULL if there is no room.
struct model_session *listen_for(struct model *model, struct signal signal);
// NULL if there is no room. The caller fills it in, and then starts it.
struct model_session *session_add(struct model *model);
void session_name(struct model_session *session, enum provider provider, uint64_t keywords);
void session_start(struct model *model, struct model_session *session);
void session_stop(struct model *model, struct model_session *session);
void session_stall(struct model *model, struct model_session *session, bool stalled);
bool uses_abandon(struct model *model);
void session_abandon(struct model *model, struct model_session *session);
// CONFIG-10: declining rundown for the startup session may decline it for all.
bool rundown_is_open(const struct model *model);
// Notes that each of `threads` threads (or the verb thread) wrote `count` events of that size.
void account(struct model *model, struct signal signal, uint64_t count, unsigned threads,
             uint64_t size);
// No threads unless the feature is allowed; and the keys that ask a verb for them.
unsigned pick_threads(struct model *model);
const char *with_threads(struct model *model, unsigned threads);

// event_moves.c
void callbacks_note_start(struct model *model, const struct model_session *session);
void callbacks_note_end(struct model *model, const struct model_session *session);
void callbacks_create(struct model *model, enum provider provider);
void account_for_writers(struct model *model);
void join_writers(struct model *model);

// What must hold of a whole trace, once all the moves are played.
void conclude_session(struct model *model, struct model_session *session);
void conclude_events(struct model *model, struct model_session *session);
void conclude_runtime(struct model *model, struct model_session *session);

void conclude_sampler(struct model *model, struct model_session *session);

// script.c
void write_scenario(struct model *model, const char *only);

typedef void play_move(struct model *model);
play_move play_launch, play_end, play_start, play_stop, play_abandon, play_stall, play_callbacks,
    play_emit, play_writers, play_flood, play_payload, play_activity, play_collect, play_workload,
    play_sample, play_load, play_command, play_bad_command;

#endif
