// One generated scenario, and what went wrong when it ran.
#ifndef EXPLORE_TRIAL_H
#define EXPLORE_TRIAL_H

#include "explore/model.h"

enum {
    MOST_SYMPTOMS = 8,
    SYMPTOM_NAME_SIZE = 64,
};

struct symptom {
    char name[SYMPTOM_NAME_SIZE]; // a topic's, or that of a check which every scenario has
    const struct topic *topic;    // NULL for the latter
    size_t target;                // the one that failed
    bool is_shared;               // the other of two targets failed in the same way
    bool lacks_events;            // a check found none of those that it is about
    bool ends_case;               // a crash or a hang
    char expected[240], actual[240];
};

struct trial {
    struct program program;
    struct features allowed;
    const char *only; // as for model_write
    uint64_t index;   // among the seed's programs

    struct script script;
    struct symptom symptoms[MOST_SYMPTOMS];
    size_t symptom_count;
    bool has_verdict;
};

// Where trials run. Tests put a function of their own in place of the targets.
struct laboratory {
    // Fills in the symptoms of trials that have their scripts.
    bool (*run)(void *context, struct trial *trials, size_t count, struct error *error);
    bool (*has_time)(void *context);
    void *context;
    size_t width;  // how many run at once
    bool compares; // there are two targets, and only a difference is of interest
};

// Writes the script afresh, and forgets the symptoms.
bool trial_prepare(struct trial *trial, struct error *error);
// The same program and settings, with no script yet.
struct trial trial_copy(const struct trial *trial);
// The trial's symptom of the same name, on any target, or NULL.
const struct symptom *trial_find_symptom(const struct trial *trial, const struct symptom *like);
// Whether the trial has the symptom on the same target, and on no other.
bool trial_shows(const struct trial *trial, const struct symptom *symptom);
// Frees an array from calloc, which may be NULL, with its scripts.
void trials_free(struct trial *trials, size_t count);

#endif
