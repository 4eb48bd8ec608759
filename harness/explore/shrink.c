#include "explore/shrink.h"

#include "base/map.h"

#include <stdlib.h>
#include <string.h>

// The ways to simplify are numbered, boldest first: check one topic, drop 4, 2 or 1 moves, do
// without a feature, clear a move's choices, put a plain start in its place (which may be all that
// it was needed for), and then lower one choice.
enum {
    LOWERINGS = 5,
    FIRST_REMOVAL = 1,
    FIRST_MUTING = FIRST_REMOVAL + 3 * PROGRAM_MOST_MOVES,
    FIRST_CLEARING = FIRST_MUTING + FEATURE_COUNT,
    FIRST_REPLACING = FIRST_CLEARING + PROGRAM_MOST_MOVES,
    FIRST_LOWERING = FIRST_REPLACING + PROGRAM_MOST_MOVES,
    WAYS = FIRST_LOWERING + LOWERINGS * PROGRAM_MOST_MOVES * MOVE_CHOICES,
};

struct shrinker {
    const struct laboratory *laboratory;
    struct trial *best;
    const struct symptom *symptom;
    size_t tries;
    struct trial *batch;
    size_t *ways; // that made each of the batch
    size_t capacity;
    struct map passed; // the scenarios that did not fail, by their text
};

static bool simplify(struct trial *trial, const struct trial *best, const struct topic *topic,
                     size_t way)
{
    struct program *program = &trial->program;
    if (way < FIRST_REMOVAL) {
        bool is_new = !trial->only;
        trial->only = topic ? topic->name : "";
        return is_new;
    }
    if (way < FIRST_MUTING) {
        size_t count = 4U >> (way - FIRST_REMOVAL) / PROGRAM_MOST_MOVES;
        size_t first = (way - FIRST_REMOVAL) % PROGRAM_MOST_MOVES;
        if (first + count > program->count)
            return false;
        program_remove(program, first, count);
        return true;
    }
    if (way < FIRST_CLEARING) {
        trial->allowed.has[way - FIRST_MUTING] = false;
        return best->script.used.has[way - FIRST_MUTING];
    }
    size_t index = (way - FIRST_CLEARING) % PROGRAM_MOST_MOVES;
    if (index >= program->count)
        return false;
    struct move *move = &program->moves[index];
    if (way < FIRST_LOWERING) {
        bool is_replaced =
            way >= FIRST_REPLACING && move->kind != MOVE_LAUNCH && move->kind != MOVE_END;
        struct move cleared = {.kind = is_replaced ? MOVE_START : move->kind};
        bool changes =
            cleared.kind != move->kind || memcmp(move->choices, cleared.choices, MOVE_CHOICES) != 0;
        *move = cleared;
        return changes;
    }
    size_t place = (way - FIRST_LOWERING) / PROGRAM_MOST_MOVES;
    uint8_t *choice = &move->choices[place % MOVE_CHOICES];
    size_t lowering = place / MOVE_CHOICES;
    size_t lower = lowering + 1 < LOWERINGS ? lowering : (size_t)*choice - 1;
    if (lower >= *choice)
        return false;
    *choice = (uint8_t)lower;
    return true;
}

// Fills the batch with candidates from `*way` on. One that is the same scenario as the best is
// taken without a run.
static bool gather(struct shrinker *shrinker, size_t *way, size_t *count, struct error *error)
{
    struct trial *best = shrinker->best;
    const struct topic *topic = trial_find_symptom(best, shrinker->symptom)->topic;
    for (*count = 0; *way < WAYS && *count < shrinker->laboratory->width; ++*way) {
        struct trial *candidate = &shrinker->batch[*count];
        script_free(&candidate->script);
        *candidate = trial_copy(best);
        if (!simplify(candidate, best, topic, *way))
            continue;
        if (!trial_prepare(candidate, error))
            return false;
        const struct text *body = &candidate->script.body;
        if (*count == 0 && strcmp(text_string(body), text_string(&best->script.body)) == 0) {
            best->program = candidate->program;
            best->only = candidate->only;
            best->allowed = candidate->allowed;
            best->script.used = candidate->script.used;
            --*way;
            continue;
        }
        // Doing without a feature is worth a longer text, since the features stand for the cause.
        bool mutes = *way >= FIRST_MUTING && *way < FIRST_CLEARING;
        if ((!mutes && body->length > best->script.body.length) ||
            map_find(&shrinker->passed, body->bytes, body->length))
            continue;
        shrinker->ways[(*count)++] = *way;
        for (size_t i = 1; i < shrinker->tries; i++) {
            struct trial *again = &shrinker->batch[*count];
            script_free(&again->script);
            *again = trial_copy(candidate);
            shrinker->ways[(*count)++] = *way;
            if (!trial_prepare(again, error))
                return false;
        }
    }
    return true;
}

static bool remember_passes(struct shrinker *shrinker, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const struct text *body = &shrinker->batch[i].script.body;
        if (!map_insert(&shrinker->passed, body->bytes, body->length, 0))
            return FAIL_MEMORY(error);
    }
    return true;
}

static bool shrink_once(struct shrinker *shrinker, bool *has_shrunk, struct error *error)
{
    const struct laboratory *laboratory = shrinker->laboratory;
    for (size_t way = 0; way < WAYS && laboratory->has_time(laboratory->context);) {
        size_t count, first = 0;
        if (!gather(shrinker, &way, &count, error) ||
            !laboratory->run(laboratory->context, shrinker->batch, count, error))
            return false;
        while (first < count && !trial_shows(&shrinker->batch[first], shrinker->symptom))
            first++;
        if (first < count) {
            struct trial replaced = *shrinker->best;
            *shrinker->best = shrinker->batch[first];
            shrinker->batch[first] = replaced;
            way = shrinker->ways[first];
            *has_shrunk = true;
        }
        if (!remember_passes(shrinker, first - first % shrinker->tries, error))
            return false;
    }
    return true;
}

bool shrink(const struct laboratory *laboratory, struct trial *trial, const struct symptom *symptom,
            size_t tries, bool *is_complete, struct error *error)
{
    struct shrinker shrinker = {laboratory, trial, symptom, tries,
                                .capacity = laboratory->width + tries};
    shrinker.batch = calloc(shrinker.capacity, sizeof *shrinker.batch);
    shrinker.ways = calloc(shrinker.capacity, sizeof *shrinker.ways);
    bool went_well = (shrinker.batch && shrinker.ways) || FAIL_MEMORY(error);
    for (bool has_shrunk = true; went_well && has_shrunk;) {
        has_shrunk = false;
        went_well = shrink_once(&shrinker, &has_shrunk, error);
    }
    *is_complete = laboratory->has_time(laboratory->context);
    trials_free(shrinker.batch, shrinker.capacity);
    free(shrinker.ways);
    map_free(&shrinker.passed);
    return went_well;
}
