#include "compare/merge.h"

#include "compare/changes_json.h"
#include "report/describe.h"

#include <string.h>

static bool check_same_plan(const struct document *first, const struct document *shard,
                            struct error *error)
{
    if (shard->partial)
        return FAIL(error, "%s is from a run that was interrupted; run that shard again",
                    shard->path);
    if (shard->shard_count == 0)
        return FAIL(error, "%s is a whole run, not a shard", shard->path);
    if (shard->shard_count != first->shard_count)
        return FAIL(error, "%s is one of %zu shards, but %s is one of %zu", first->path,
                    first->shard_count, shard->path, shard->shard_count);
    if (strcmp(shard->version, first->version) != 0)
        return FAIL(error, "%s was written by epconform %s, but %s by %s", first->path,
                    first->version, shard->path, shard->version);
    if (strcmp(shard->plan_digest, first->plan_digest) != 0 ||
        shard->planned_cases != first->planned_cases || shard->target_count != first->target_count)
        return FAIL(error,
                    "%s and %s are shards of different plans, of %zu and %zu cases; every shard "
                    "needs the same scenarios and the same target names",
                    first->path, shard->path, first->planned_cases, shard->planned_cases);
    if (document_settings_differ(shard, first))
        return FAIL(error,
                    "%s and %s were run with different settings; every shard needs the same --env",
                    first->path, shard->path);
    for (size_t i = 0; i < shard->scenarios.count; i++) {
        const struct document_scenario *scenario = shard->scenarios.items[i];
        const size_t *index = map_find(&first->scenarios_by_id, scenario->id, strlen(scenario->id));
        if (index && document_scenarios_differ(first->scenarios.items[*index], scenario))
            return FAIL(error, "%s and %s ran different versions of %s or of its files",
                        first->path, shard->path, scenario->id);
    }
    return true;
}

static bool check_same_runtimes(const struct document *one, const struct document *other,
                                struct error *error)
{
    for (size_t i = 0; i < one->target_count; i++) {
        const struct document_target *left = &one->targets[i];
        const struct document_target *right = &other->targets[i];
        if (strcmp(left->name, right->name) != 0)
            return FAIL(error, "%s has the target %s where %s has %s", one->path, left->name,
                        other->path, right->name);
        struct text builds[2] = {{0}, {0}};
        describe_build(&builds[0], left);
        describe_build(&builds[1], right);
        bool agree = !*left->runtime || !*right->runtime ||
                     strcmp(text_string(&builds[0]), text_string(&builds[1])) == 0;
        if (!agree)
            error_set(error, "the target %s is %s in %s, but %s in %s", left->name,
                      text_string(&builds[0]), one->path, text_string(&builds[1]), other->path);
        text_free(&builds[0]);
        text_free(&builds[1]);
        if (!agree)
            return false;
    }
    return true;
}

static bool check_shards(const struct document *shards, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j <= i; j++) {
            if (!check_same_plan(&shards[j], &shards[i], error))
                return false;
            if (j < i && shards[j].shard_index == shards[i].shard_index)
                return FAIL(error, "shard %zu of %zu is given twice: in %s and in %s",
                            shards[i].shard_index, shards[i].shard_count, shards[j].path,
                            shards[i].path);
            if (!check_same_runtimes(&shards[j], &shards[i], error))
                return false;
        }
    }
    for (size_t index = 1; index <= shards[0].shard_count; index++) {
        bool found = false;
        for (size_t i = 0; i < count; i++)
            found |= shards[i].shard_index == index;
        if (!found)
            return FAIL(error, "shard %zu of %zu is missing", index, shards[0].shard_count);
    }
    return true;
}

// A target that failed in any shard has failed in the whole run.
static bool add_targets(struct document *whole, const struct document *shard, struct error *error)
{
    FOR_EACH(const struct document_target, part, shard->targets, shard->target_count) {
        struct document_target *target = document_target(whole, part->name, error);
        if (!target)
            return false;
        const char *cause = *target->error ? target->error : part->error;
        if (!*target->runtime)
            *target = *part;
        target->error = cause;
        memset(target->tally, 0, sizeof target->tally);
    }
    return true;
}

static bool add_shard(struct document *whole, struct document *shard, struct error *error)
{
    if (*shard->started && strcmp(shard->started, whole->started) < 0)
        whole->started = shard->started;
    if (shard->seconds > whole->seconds)
        whole->seconds = shard->seconds;
    whole->needs_checks |= shard->needs_checks;
    if (shard->changes && !changes_json_merge(&whole->changes, shard->changes))
        return FAIL_MEMORY(error);
    bool added = add_targets(whole, shard, error);
    for (size_t i = 0; added && i < shard->rows.count; i++) {
        struct row *row = &shard->rows.items[i];
        struct document_scenario *scenario = document_scenario(whole, row->scenario->id, error);
        if (scenario && !*scenario->file)
            *scenario = *row->scenario;
        row->scenario = scenario;
        row->target = &whole->targets[row->target - shard->targets];
        added = document_add_row(whole, row, error);
    }
    return added;
}

bool merge_shards(struct document *whole, struct document *shards, size_t count,
                  struct error *error)
{
    document_start(whole);
    whole->version = shards[0].version;
    whole->started = shards[0].started;
    whole->settings = shards[0].settings;
    whole->planned_cases = shards[0].planned_cases;
    whole->plan_digest = shards[0].plan_digest;
    if (!check_shards(shards, count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!add_shard(whole, &shards[i], error))
            return false;
    }
    return document_finish(whole, error) || FAIL_WRAP(error, "the shards do not fit");
}
