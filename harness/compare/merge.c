#include "compare/merge.h"

#include <string.h>

static bool check_same_plan(const struct report *first, const struct report *shard,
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
    return true;
}

static bool check_same_runtimes(const struct report *one, const struct report *other,
                                struct error *error)
{
    for (size_t i = 0; i < one->target_count; i++) {
        const struct report_target *left = &one->targets[i];
        const struct report_target *right = &other->targets[i];
        if (strcmp(left->name, right->name) != 0)
            return FAIL(error, "%s has the target %s where %s has %s", one->path, left->name,
                        other->path, right->name);
        if (*left->runtime && *right->runtime &&
            (strcmp(left->runtime, right->runtime) != 0 ||
             strcmp(left->version, right->version) != 0))
            return FAIL(error, "the target %s is %s %s in %s, but %s %s in %s", left->name,
                        left->runtime, left->version, one->path, right->runtime, right->version,
                        other->path);
    }
    return true;
}

static bool check_shards(const struct report *shards, size_t count, struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!check_same_plan(&shards[0], &shards[i], error))
            return false;
        for (size_t j = 0; j < i; j++) {
            if (shards[j].shard_index == shards[i].shard_index)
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

static bool add_table(json_t *whole, const struct report *shard, const char *key)
{
    json_t *entries = json_object_get(shard->document, key);
    json_t *table = json_object_get(whole, key);
    if (!json_is_object(entries))
        return true;
    if (!json_is_object(table))
        return json_object_set_new(whole, key, json_copy(entries)) == 0;
    return json_object_update_missing(table, entries) == 0;
}

// A target that failed in any shard has failed in the whole run.
static bool add_targets(json_t *whole, const struct report *shard)
{
    json_t *targets = json_object_get(whole, "targets");
    json_t *entries = json_object_get(shard->document, "targets");
    for (size_t i = 0; i < json_array_size(targets) && i < json_array_size(entries); i++) {
        if (json_object_update_missing(json_array_get(targets, i), json_array_get(entries, i)) != 0)
            return false;
    }
    return true;
}

static bool add_shard(json_t *whole, const struct report *shard)
{
    const char *started = json_string_value(json_object_get(whole, "started"));
    if (started && *shard->started && strcmp(shard->started, started) < 0 &&
        json_object_set_new(whole, "started", json_string(shard->started)) != 0)
        return false;
    if (shard->seconds > json_number_value(json_object_get(whole, "seconds")) &&
        json_object_set_new(whole, "seconds", json_real(shard->seconds)) != 0)
        return false;
    return add_table(whole, shard, "scenarios") && add_table(whole, shard, "rules") &&
           add_targets(whole, shard) &&
           json_array_extend(json_object_get(whole, "results"),
                             json_object_get(shard->document, "results")) == 0;
}

static bool check_complete(const struct report *report, struct error *error)
{
    for (size_t i = 0; i < report->target_count; i++) {
        if (*report->targets[i].error)
            return true;
    }
    return report->case_count == report->planned_cases ||
           FAIL(error, "the shards hold %zu cases, but their plan has %zu", report->case_count,
                report->planned_cases);
}

static bool put_in_order(json_t *whole, struct error *error)
{
    struct report report = {0};
    json_t *sorted = json_array();
    bool is_whole = (report_open(&report, whole, error) || FAIL_WRAP(error, "the shards clash")) &&
                    check_complete(&report, error);
    for (size_t i = 0; is_whole && i < report.case_count; i++)
        is_whole = json_array_append(sorted, report.cases[i].json) == 0 || FAIL_MEMORY(error);
    is_whole = is_whole && (json_object_set(whole, "results", sorted) == 0 || FAIL_MEMORY(error));
    json_decref(sorted);
    report_free(&report);
    return is_whole;
}

json_t *merge_shards(const struct report *shards, size_t count, struct error *error)
{
    if (!check_shards(shards, count, error))
        return NULL;
    json_t *whole = json_deep_copy(shards[0].document);
    bool merged = json_object_del(whole, "shard") == 0;
    for (size_t i = 1; merged && i < count; i++)
        merged = add_shard(whole, &shards[i]);
    if ((merged || FAIL_MEMORY(error)) && put_in_order(whole, error))
        return whole;
    json_decref(whole);
    return NULL;
}
