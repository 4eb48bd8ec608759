// Tries smaller versions of a failing scenario, and keeps each that still fails.
#include "explore/shrink.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

// The ways to simplify are numbered, largest first: check one assertion; drop 4, 2 or 1 actions;
// drop one and swap the next two (the second may start the session that the first needs); do
// without a feature; clear an action's choices; put a plain start in its place (which may be all
// that it was needed for); and then lower one choice. When none of those helps, steps are omitted
// one by one, which comes last because the others renumber them.
enum {
    LOWERINGS = 5,
    FIRST_REMOVAL = 1,
    FIRST_REORDERING = FIRST_REMOVAL + 3 * MOST_ACTIONS,
    FIRST_DISABLING = FIRST_REORDERING + MOST_ACTIONS,
    FIRST_CLEARING = FIRST_DISABLING + MOST_FEATURES,
    FIRST_REPLACING = FIRST_CLEARING + MOST_ACTIONS,
    FIRST_LOWERING = FIRST_REPLACING + MOST_ACTIONS,
    FIRST_OMISSION = FIRST_LOWERING + LOWERINGS * MOST_ACTIONS * ACTION_CHOICES,
    WAYS = FIRST_OMISSION + 64,
};

struct shrinker {
    const struct trial_runner *runner;
    struct trial *best;
    const struct trial_failure *failure;
    size_t tries;
    size_t first_way, end_way; // of those that are being tried
    struct trial *batch;
    size_t *ways; // that made each of the batch
    size_t capacity;
    struct map passed; // the scenarios that did not fail, by their text
};

static void actions_remove(struct actions *actions, size_t first, size_t count)
{
    actions->count -= count;
    memmove(&actions->items[first], &actions->items[first + count],
            (actions->count - first) * sizeof *actions->items);
}

// A check or a reply may fail just because a step is missing, and then the finding would be false.
static bool omit_step(struct trial *trial, const struct generated *best,
                      const struct trial_failure *failure, uint64_t step)
{
    uint64_t omissible = best->last_step | (failure->assertion ? 0 : best->optional_steps);
    trial->input.omitted_steps |= step;
    return best->check_count == 0 && best->step_count > 1 && (omissible & step);
}

static bool simplify(struct trial *trial, const struct trial *best,
                     const struct trial_failure *failure, size_t way)
{
    struct actions *actions = &trial->input.actions;
    if (way >= FIRST_OMISSION)
        return omit_step(trial, &best->generated, failure, UINT64_C(1) << (WAYS - 1 - way));
    if (way < FIRST_REMOVAL) {
        bool is_new = !trial->input.only;
        trial->input.only = failure->assertion ? failure->assertion->name : failure->name;
        return is_new;
    }
    if (way < FIRST_REORDERING) {
        size_t count = 4U >> (way - FIRST_REMOVAL) / MOST_ACTIONS;
        size_t first = (way - FIRST_REMOVAL) % MOST_ACTIONS;
        if (first + count > actions->count)
            return false;
        actions_remove(actions, first, count);
        return true;
    }
    if (way < FIRST_DISABLING) {
        size_t first = way - FIRST_REORDERING;
        if (first + 2 >= actions->count || actions->items[first + 2].kind == ACTION_END)
            return false;
        actions->items[first] = actions->items[first + 2];
        actions_remove(actions, first + 2, 1);
        return true;
    }
    if (way < FIRST_CLEARING) {
        trial->input.allowed.has[way - FIRST_DISABLING] = false;
        return best->generated.used.has[way - FIRST_DISABLING] &&
               best->input.allowed.has[way - FIRST_DISABLING];
    }
    size_t index = (way - FIRST_CLEARING) % MOST_ACTIONS;
    if (index >= actions->count)
        return false;
    struct action *action = &actions->items[index];
    if (way < FIRST_LOWERING) {
        bool is_replaced =
            way >= FIRST_REPLACING && action->kind != ACTION_LAUNCH && action->kind != ACTION_END;
        struct action cleared = {.kind = is_replaced ? ACTION_START : action->kind};
        bool changes = cleared.kind != action->kind ||
                       memcmp(action->choices, cleared.choices, ACTION_CHOICES) != 0;
        *action = cleared;
        return changes;
    }
    size_t place = (way - FIRST_LOWERING) / MOST_ACTIONS;
    uint8_t *choice = &action->choices[place % ACTION_CHOICES];
    size_t lowering = place / ACTION_CHOICES;
    size_t lower = lowering + 1 < LOWERINGS ? lowering : (size_t)*choice - 1;
    if (lower >= *choice)
        return false;
    *choice = (uint8_t)lower;
    return true;
}

// Fills the batch with candidates from `*way` on. One that is the same scenario as the best is
// taken without a run.
static bool fill_batch(struct shrinker *shrinker, size_t *way, size_t *count, struct error *error)
{
    struct trial *best = shrinker->best;
    for (*count = 0; *way < shrinker->end_way && *count < shrinker->runner->width; ++*way) {
        struct trial *candidate = &shrinker->batch[*count];
        generated_free(&candidate->generated);
        *candidate = trial_copy(best);
        if (!simplify(candidate, best, shrinker->failure, *way))
            continue;
        if (!trial_prepare(candidate, error))
            return false;
        const struct text *body = &candidate->generated.body;
        if (*count == 0 && strcmp(text_string(body), text_string(&best->generated.body)) == 0) {
            best->input = candidate->input;
            best->generated.used = candidate->generated.used;
            best->generated.involved = candidate->generated.involved;
            --*way;
            continue;
        }
        // Doing without a feature is worth a longer text, since the features stand for the cause.
        bool disables = *way >= FIRST_DISABLING && *way < FIRST_CLEARING;
        if ((!disables && body->length > best->generated.body.length) ||
            map_find(&shrinker->passed, body->bytes, body->length))
            continue;
        // It is there once for each try.
        for (size_t i = 0; i < shrinker->tries; i++) {
            struct trial copy = trial_copy(candidate);
            generated_free(&shrinker->batch[*count].generated);
            shrinker->batch[*count] = copy;
            shrinker->ways[(*count)++] = *way;
        }
    }
    return true;
}

static bool shrink_once(struct shrinker *shrinker, bool *has_shrunk, struct error *error)
{
    const struct trial_runner *runner = shrinker->runner;
    for (size_t way = shrinker->first_way;
         way < shrinker->end_way && runner->has_time(runner->context);) {
        size_t count, first = 0;
        if (!fill_batch(shrinker, &way, &count, error) ||
            !trials_run(runner, shrinker->batch, count, error))
            return false;
        while (first < count && !trial_shows(&shrinker->batch[first], shrinker->failure))
            first++;
        if (first < count) {
            struct trial replaced = *shrinker->best;
            *shrinker->best = shrinker->batch[first];
            shrinker->batch[first] = replaced;
            way = shrinker->ways[first];
            *has_shrunk = true;
        }
        for (size_t i = 0; i < first - first % shrinker->tries; i++) {
            const struct text *body = &shrinker->batch[i].generated.body;
            if (!map_insert(&shrinker->passed, body->bytes, body->length, 0))
                return FAIL_MEMORY(error);
        }
    }
    return true;
}

static bool shrink_fully(struct shrinker *shrinker, size_t first_way, size_t end_way,
                         struct error *error)
{
    shrinker->first_way = first_way;
    shrinker->end_way = end_way;
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        if (!shrink_once(shrinker, &has_shrunk, error))
            return false;
    }
    return true;
}

bool shrink(const struct trial_runner *runner, struct trial *trial,
            const struct trial_failure *failure, size_t tries, bool *is_complete,
            struct error *error)
{
    struct shrinker shrinker = {runner, trial, failure, tries, .capacity = runner->width + tries};
    shrinker.batch = calloc(shrinker.capacity, sizeof *shrinker.batch);
    shrinker.ways = calloc(shrinker.capacity, sizeof *shrinker.ways);
    bool went_well = shrinker.batch && shrinker.ways
                         ? shrink_fully(&shrinker, 0, FIRST_OMISSION, error)
                         : FAIL_MEMORY(error);
    went_well = went_well && shrink_fully(&shrinker, FIRST_OMISSION, WAYS, error);
    *is_complete = runner->has_time(runner->context);
    trials_free(shrinker.batch, shrinker.capacity);
    free(shrinker.ways);
    map_free(&shrinker.passed);
    return went_well;
}
