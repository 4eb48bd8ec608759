#include "result/document.h"

#include "base/version.h"
#include "behaviour/series.h"
#include "result/fields.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MOST_TARGETS = 1000
};

const char *document_copy_text(struct document *document, const char *text)
{
    const char *copy = fields_copy_storable(&document->arena, text ? text : "");
    document->is_out_of_memory |= !copy;
    return copy ? copy : "";
}

const char *document_copy_hash(struct document *document, uint64_t hash)
{
    char digits[20];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return document_copy_text(document, digits);
}

struct names document_copy_names(struct document *document, const char **items, size_t count)
{
    struct names names = {arena_allocate(&document->arena, count, sizeof *items), 0};
    document->is_out_of_memory |= !names.items;
    for (; names.items && names.count < count; names.count++)
        names.items[names.count] = document_copy_text(document, items[names.count]);
    return names;
}

void document_start(struct document *document)
{
    char started[32];
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime(&now));
    *document = (struct document){.path = "", .version = epconform_version, .plan_digest = ""};
    document->started = document_copy_text(document, started);
}

void document_free(struct document *document)
{
    for (size_t i = 0; i < document->rows.count; i++)
        result_free(&document->rows.items[i].result);
    free(document->rows.items);
    free(document->scenarios.items);
    map_free(&document->scenarios_by_id);
    json_decref(document->changes);
    json_decref(document->stored);
    arena_free(&document->arena);
    *document = (struct document){0};
}

struct document_target *document_target(struct document *document, const char *name,
                                        struct error *error)
{
    name = document_copy_text(document, name);
    for (size_t i = 0; i < document->target_count; i++) {
        if (strcmp(document->targets[i].name, name) == 0)
            return &document->targets[i];
    }
    // Rows point at targets, so the array never moves.
    if (!document->targets)
        document->targets =
            arena_allocate(&document->arena, MOST_TARGETS, sizeof *document->targets);
    if (!document->targets || document->target_count == MOST_TARGETS) {
        error_set(error, document->targets ? "it has more than %d targets" : "out of memory",
                  MOST_TARGETS);
        return NULL;
    }
    struct document_target *target = &document->targets[document->target_count++];
    *target = (struct document_target){.name = name,
                                       .runtime = "",
                                       .version = "",
                                       .build = "",
                                       .hash = "",
                                       .os = "",
                                       .arch = "",
                                       .error = ""};
    return target;
}

struct document_scenario *document_scenario(struct document *document, const char *id,
                                            struct error *error)
{
    struct document_scenario blank = {document_copy_text(document, id), .title = "", .file = "",
                                      .digest = "", .inputs = ""};
    const size_t *index = map_insert(&document->scenarios_by_id, blank.id, strlen(blank.id),
                                     document->scenarios.count);
    if (index && *index < document->scenarios.count)
        return document->scenarios.items[*index];
    struct document_scenario *scenario = arena_copy_item(&document->arena, &blank, sizeof blank);
    if (index && scenario && ARRAY_PUSH(&document->scenarios, scenario))
        return scenario;
    error_set(error, "out of memory");
    return NULL;
}

bool document_add_row(struct document *document, struct row *row, struct error *error)
{
    bool added = row->scenario && row->target;
    row->condition = row->condition ? row->condition : "";
    row->caused_by = row->caused_by ? row->caused_by : "";
    if (added && !ARRAY_PUSH(&document->rows, *row))
        added = FAIL_MEMORY(error);
    if (!added)
        result_free(&row->result);
    *row = (struct row){0};
    return added;
}

static bool hashes_differ(const char *left, const char *right)
{
    return *left && *right && strcmp(left, right) != 0;
}

bool document_scenarios_differ(const struct document_scenario *left,
                               const struct document_scenario *right)
{
    return hashes_differ(left->digest, right->digest) || hashes_differ(left->inputs, right->inputs);
}

static bool have_same_items(const struct names *left, const struct names *right)
{
    for (size_t i = 0; i < left->count; i++) {
        if (!names_contain(right, left->items[i]))
            return false;
    }
    return left->count == right->count;
}

bool document_settings_differ(const struct document *left, const struct document *right)
{
    return !have_same_items(&left->settings, &right->settings);
}

bool document_targets_are_identical(const struct document_target *left,
                                    const struct document_target *right)
{
    return *left->hash && strcmp(left->hash, right->hash) == 0 &&
           strcmp(left->build, right->build) == 0 && strcmp(left->version, right->version) == 0 &&
           have_same_items(&left->command, &right->command) &&
           have_same_items(&left->settings, &right->settings);
}

size_t attempts_count(const struct names *attempts, enum outcome outcome)
{
    size_t count = 0;
    for (size_t i = 0; i < attempts->count; i++)
        count += strcmp(attempts->items[i], outcome_names[outcome]) == 0;
    return count;
}

// Of Fisher's exact test, one-sided. Every comparison gives each known race a try at the second.
#define CHANCE_LIMIT 0.002
#define RACE_CHANCE_LIMIT 1e-6

static double chance_of_failing_alone(const struct names *failing, const struct names *passing)
{
    size_t failures = attempts_count(failing, OUTCOME_FAIL);
    return chance_of_one_side(failures, failures + attempts_count(failing, OUTCOME_PASS),
                              attempts_count(passing, OUTCOME_PASS));
}

bool attempts_prove_fix(const struct names *old, const struct names *new)
{
    return chance_of_failing_alone(old, new) < CHANCE_LIMIT;
}

bool attempts_prove_worse_race(const struct names *new, const struct names *old)
{
    return chance_of_failing_alone(new, old) < RACE_CHANCE_LIMIT;
}

// A failure in every attempt needs only a few of them, and fewer if each waits for a deadline.
bool attempts_leave_regression_open(const struct row *old, const struct row *new)
{
    bool old_has_verdict =
        old->result.outcome == OUTCOME_PASS || old->result.outcome == OUTCOME_FAIL;
    if (!old_has_verdict || old->failed_attempts > 0 || new->failed_attempts == 0)
        return false;
    if (new->failed_attempts == new->attempt_count)
        return new->attempt_count < (result_only_hung(&new->result) ? 2 : 3);
    return chance_of_one_side(new->failed_attempts, new->attempt_count, old->attempt_count) >=
           CHANCE_LIMIT;
}

enum row_status row_status_of(const struct row *row)
{
    switch (row->result.outcome) {
    case OUTCOME_PASS:
        return row->expected ? ROW_PASSED : ROW_UNEXPECTED_PASS;
    case OUTCOME_UNSUPPORTED:
        return row->expected ? ROW_UNSUPPORTED : ROW_STALE;
    case OUTCOME_INCONCLUSIVE:
        return ROW_INCONCLUSIVE;
    case OUTCOME_ERROR:
        return ROW_ERROR;
    case OUTCOME_FAIL:
        break;
    }
    if (row->expected)
        return ROW_KNOWN_FAILURE;
    bool all_known = row->result.failures.count > 0;
    for (size_t i = 0; i < row->result.failures.count; i++)
        all_known = all_known && row->result.failures.items[i].known;
    if (all_known && row->stale_count > 0)
        return ROW_STALE;
    return all_known && row->result.reason ? ROW_INCONCLUSIVE : ROW_FAILED;
}

int row_order(const struct row *left, const struct row *right)
{
    int order = strcmp(left->scenario->id, right->scenario->id);
    order = order ? order : strcmp(left->name, right->name);
    return order ? order : strcmp(left->condition, right->condition);
}

static int order_with_targets(const void *left_item, const void *right_item)
{
    const struct row *left = left_item;
    const struct row *right = right_item;
    int order = row_order(left, right);
    return order ? order : (left->target > right->target) - (left->target < right->target);
}

const struct document_target *document_lost_target(const struct document *document)
{
    for (size_t i = 0; i < document->target_count; i++) {
        if (*document->targets[i].error)
            return &document->targets[i];
    }
    return NULL;
}

bool document_finish(struct document *document, struct error *error)
{
    struct row *rows = document->rows.items;
    ARRAY_SORT(&document->rows, order_with_targets);
    for (size_t i = 0; i < document->rows.count; i++) {
        struct row *row = &rows[i];
        if (i > 0 && order_with_targets(row - 1, row) == 0)
            return FAIL(error, "case %s of %s on %s is there twice", row->name, row->scenario->id,
                        row->target->name);
        row->row_status = row_status_of(row);
        document->targets[row->target - document->targets].tally[row->row_status]++;
        document->tally[row->row_status]++;
    }
    // A run that says why it lacks rows has no verdict anyway.
    size_t planned = document->shard_count > 0 ? document->shard_cases : document->planned_cases;
    if (document->rows.count < planned && !document->partial && !document_lost_target(document))
        return FAIL(error, "the results hold %zu cases, but their plan has %zu",
                    document->rows.count, planned);
    return !document->is_out_of_memory || FAIL_MEMORY(error);
}
