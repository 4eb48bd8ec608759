#include "report/report.h"

#include "base/file.h"
#include "base/map.h"
#include "base/suggest.h"
#include "result/fields.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_FILE = 256 << 20,
    MOST_TARGETS = 1000,
    MOST_RULES_OF_A_SCENARIO = 100,
};

const char *const report_outcome_names[] = {"pass",         "fail",  "unsupported",
                                            "inconclusive", "error", NULL};

static void read_place(struct fields *fields, struct report_failure *failure)
{
    failure->check = fields_string(fields, "check");
    failure->file = fields_string(fields, "file");
    failure->line = fields_count(fields, "line");
    failure->source = fields_string(fields, "source");
    failure->expected = fields_string(fields, "expected");
    failure->actual = fields_string(fields, "actual");
    failure->detail = fields_string(fields, "detail");
}

static void read_failure(struct fields *fields, void *item)
{
    struct report_failure *failure = item;
    fields_require(fields, (const char *[]){"check", "expected", "actual", NULL});
    read_place(fields, failure);
    failure->known = fields_string(fields, "known");
    failure->is_known = json_is_string(json_object_get(fields->object, "known"));
}

static void read_stale(struct fields *fields, void *item)
{
    struct report_failure *failure = item;
    read_place(fields, failure);
    failure->known = fields_string(fields, "reason");
}

static void read_measurement(struct fields *fields, void *item)
{
    struct report_measurement *measurement = item;
    fields_require(fields, (const char *[]){"name", "value", NULL});
    measurement->name = fields_string(fields, "name");
    measurement->value = fields_number(fields, "value");
    measurement->unit = fields_string(fields, "unit");
}

static void read_outcome(struct fields *fields, struct report_case *result)
{
    const char *name = fields_string(fields, "outcome");
    result->expected = fields_boolean(fields, "expected");
    if (fields->failed)
        return;
    for (size_t i = 0; report_outcome_names[i]; i++) {
        if (strcmp(report_outcome_names[i], name) == 0) {
            result->outcome = (enum report_outcome)i;
            return;
        }
    }
    error_set(fields->error, "unknown outcome '%s'", name);
    suggest_from_list(name, report_outcome_names, fields->error);
    fields->failed = true;
}

static enum standing standing_of(const struct report_case *result)
{
    switch (result->outcome) {
    case REPORT_PASS:
        return result->expected ? STANDING_PASSED : STANDING_UNEXPECTED_PASS;
    case REPORT_UNSUPPORTED:
        return result->expected ? STANDING_UNSUPPORTED : STANDING_STALE;
    case REPORT_INCONCLUSIVE:
        return STANDING_INCONCLUSIVE;
    case REPORT_ERROR:
        return STANDING_ERROR;
    case REPORT_FAIL:
        break;
    }
    if (result->expected)
        return STANDING_KNOWN_FAILURE;
    bool all_known = result->failure_count > 0;
    for (size_t i = 0; i < result->failure_count; i++)
        all_known = all_known && result->failures[i].is_known;
    if (all_known && result->stale_count > 0)
        return STANDING_STALE;
    return all_known && *result->reason ? STANDING_INCONCLUSIVE : STANDING_FAILED;
}

static void read_case(struct fields *fields, void *item)
{
    struct report_case *result = item;
    fields_require(fields,
                   (const char *[]){"scenario", "case", "target", "outcome", "expected", NULL});
    result->json = fields->object;
    fields_string(fields, "scenario");
    fields_string(fields, "target");
    result->name = fields_string(fields, "case");
    read_outcome(fields, result);
    result->reason = fields_string(fields, "reason");
    result->failures = fields_read_array(fields, "failures", read_failure, sizeof *result->failures,
                                         &result->failure_count);
    result->stale =
        fields_read_array(fields, "stale", read_stale, sizeof *result->stale, &result->stale_count);
    result->measurements =
        fields_read_array(fields, "measurements", read_measurement, sizeof *result->measurements,
                          &result->measurement_count);
    result->attempts = fields_strings(fields, "attempts");
    result->uses = fields_strings(fields, "uses");
    result->seconds = fields_number(fields, "seconds");
    result->kept = fields_string(fields, "kept");
    result->rerun = fields_string(fields, "rerun");
    fields_object(fields, "gaps");
    fields_array(fields, "timeline");
    result->standing = standing_of(result);
}

static void read_target(struct fields *fields, void *item)
{
    struct report_target *target = item;
    fields_require(fields, (const char *[]){"name", NULL});
    target->name = fields_string(fields, "name");
    target->runtime = fields_string(fields, "runtime");
    target->version = fields_string(fields, "version");
    target->error = fields_string(fields, "error");
    fields_strings(fields, "capabilities");
}

static void read_plan(struct fields *fields, void *item)
{
    struct report *report = item;
    report->planned_cases = fields_count(fields, "cases");
    report->plan_digest = fields_string(fields, "digest");
}

static void read_shard(struct fields *fields, void *item)
{
    struct report *report = item;
    report->shard_index = fields_count(fields, "index");
    report->shard_count = fields_count(fields, "count");
    if (!fields->failed && (report->shard_index < 1 || report->shard_index > report->shard_count)) {
        error_set(fields->error, "there is no shard %zu of %zu", report->shard_index,
                  report->shard_count);
        fields->failed = true;
    }
}

static void read_rule(struct fields *fields, void *item)
{
    struct report_rule *rule = item;
    rule->level = fields_string(fields, "level");
    rule->text = fields_string(fields, "text");
}

static void read_scenario(struct fields *fields, void *item)
{
    struct report_scenario *scenario = item;
    scenario->title = fields_string(fields, "title");
    scenario->file = fields_string(fields, "file");
    scenario->case_count = fields_count(fields, "cases");
    struct names ids = fields_strings(fields, "rules");
    if (ids.count > MOST_RULES_OF_A_SCENARIO) {
        error_set(fields->error, "it cites more than %d rules", MOST_RULES_OF_A_SCENARIO);
        fields->failed = true;
        return;
    }
    scenario->rules = arena_allocate(fields->arena, ids.count, sizeof *scenario->rules);
    if (!scenario->rules) {
        error_set(fields->error, "out of memory");
        fields->failed = true;
        return;
    }
    for (size_t i = 0; i < ids.count; i++)
        scenario->rules[scenario->rule_count++] = (struct report_rule){ids.items[i], "", ""};
}

// Reads TABLE[id] of the document, if it is there.
static bool read_entry(struct report *report, const char *table, const char *id,
                       fields_reader *read, void *item, struct error *error)
{
    struct fields fields = {json_object_get(report->document, table), &report->arena, error, false};
    fields_read_object(&fields, id, read, item);
    return !fields.failed || FAIL_WRAP(error, "%s", table);
}

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// `first` is the first case of the same scenario, which may be `result` itself.
static bool link_scenario(struct report *report, struct report_case *result,
                          const struct report_case *first, struct error *error)
{
    if (first != result) {
        result->scenario = first->scenario;
        return true;
    }
    struct report_scenario *scenario = arena_allocate(&report->arena, 1, sizeof *scenario);
    if (!scenario)
        return FAIL_MEMORY(error);
    *scenario = (struct report_scenario){
        .id = string_at(result->json, "scenario"), .title = "", .file = ""};
    result->scenario = scenario;
    bool linked = read_entry(report, "scenarios", scenario->id, read_scenario, scenario, error);
    for (size_t i = 0; linked && i < scenario->rule_count; i++)
        linked = read_entry(report, "rules", scenario->rules[i].id, read_rule, &scenario->rules[i],
                            error);
    return linked;
}

// The target of this name, which is added if the document does not list it.
static struct report_target *find_target(struct report *report, const char *name,
                                         struct error *error)
{
    for (size_t i = 0; i < report->target_count; i++) {
        if (strcmp(report->targets[i].name, name) == 0)
            return &report->targets[i];
    }
    if (report->target_count == MOST_TARGETS) {
        error_set(error, "it has more than %d targets", MOST_TARGETS);
        return NULL;
    }
    report->targets[report->target_count] = (struct report_target){name, "", "", "", {0}};
    return &report->targets[report->target_count++];
}

static bool list_targets(struct report *report, struct fields *fields)
{
    size_t count = 0;
    struct report_target *listed =
        fields_read_array(fields, "targets", read_target, sizeof *listed, &count);
    report->targets = arena_allocate(&report->arena, MOST_TARGETS, sizeof *report->targets);
    if (!report->targets)
        return FAIL_MEMORY(fields->error);
    for (size_t i = 0; i < count; i++) {
        if (!find_target(report, listed[i].name, fields->error))
            return false;
        if (report->target_count != i + 1)
            return FAIL(fields->error, "the target %s is listed twice", listed[i].name);
        report->targets[i] = listed[i];
    }
    return !fields->failed;
}

int report_case_order(const struct report_case *left, const struct report_case *right)
{
    int order = strcmp(left->scenario->id, right->scenario->id);
    return order ? order : strcmp(left->name, right->name);
}

static int order_with_targets(const void *left_item, const void *right_item)
{
    const struct report_case *left = left_item;
    const struct report_case *right = right_item;
    int order = report_case_order(left, right);
    return order ? order : (left->target > right->target) - (left->target < right->target);
}

static bool link_cases(struct report *report, struct error *error)
{
    struct map first_cases = {0};
    bool linked = true;
    for (size_t i = 0; linked && i < report->case_count; i++) {
        struct report_case *result = &report->cases[i];
        const char *id = string_at(result->json, "scenario");
        const size_t *first = map_insert(&first_cases, id, strlen(id), i);
        struct report_target *target =
            find_target(report, string_at(result->json, "target"), error);
        linked = target && (first || FAIL_MEMORY(error)) &&
                 link_scenario(report, result, &report->cases[*first], error);
        if (linked) {
            result->target = target;
            target->tally[result->standing]++;
            report->tally[result->standing]++;
        }
    }
    map_free(&first_cases);
    return linked;
}

static bool sort_cases(struct report *report, struct error *error)
{
    qsort(report->cases, report->case_count, sizeof *report->cases, order_with_targets);
    for (size_t i = 1; i < report->case_count; i++) {
        const struct report_case *result = &report->cases[i];
        if (order_with_targets(result - 1, result) == 0)
            return FAIL(error, "case %s of %s on %s is there twice", result->name,
                        result->scenario->id, result->target->name);
    }
    return true;
}

bool report_open(struct report *report, json_t *document, struct error *error)
{
    *report = (struct report){.document = json_incref(document), .path = "", .plan_digest = ""};
    json_t *format = json_object_get(document, "format");
    if (json_integer_value(format) < 1)
        return FAIL(error, "not a result document: it has no 'format' number");
    if (json_integer_value(format) > REPORT_FORMAT)
        return FAIL(error, "format %lld is newer than this epconform, which reads format %d",
                    json_integer_value(format), REPORT_FORMAT);

    struct fields fields = fields_of(document, &report->arena, error);
    fields_require(&fields, (const char *[]){"results", NULL});
    report->version = fields_string(&fields, "version");
    report->started = fields_string(&fields, "started");
    report->seconds = fields_number(&fields, "seconds");
    report->partial = fields_boolean(&fields, "partial");
    fields_read_object(&fields, "plan", read_plan, report);
    fields_read_object(&fields, "shard", read_shard, report);
    fields_object(&fields, "scenarios");
    fields_object(&fields, "rules");
    report->cases = fields_read_array(&fields, "results", read_case, sizeof *report->cases,
                                      &report->case_count);
    return (list_targets(report, &fields) && link_cases(report, error) &&
            sort_cases(report, error)) ||
           FAIL_WRAP(error, "damaged result document");
}

bool report_parse(struct report *report, const char *bytes, size_t size, struct error *error)
{
    if (size == 0)
        return FAIL(error, "not a result document: the file is empty");
    json_error_t fault;
    json_t *document = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &fault);
    if (!document)
        return FAIL(error, "%s at line %d, column %d: %s",
                    json_error_code(&fault) == json_error_premature_end_of_input
                        ? "the JSON is cut short"
                        : "not valid JSON",
                    fault.line, fault.column, fault.text);
    bool opened = report_open(report, document, error);
    json_decref(document);
    return opened;
}

bool report_load(struct report *report, const char *path, struct error *error)
{
    struct text content = {0};
    bool loaded = file_read_text(path, LARGEST_FILE, &content, error) &&
                  (report_parse(report, content.bytes, content.length, error) ||
                   FAIL_WRAP(error, "%s", path));
    text_free(&content);
    report->path = path;
    return loaded;
}

bool report_check_is_general(const char *check)
{
    return text_starts_with(check, "trace.") || strcmp(check, "process") == 0 ||
           strcmp(check, "deadline") == 0 || strcmp(check, "protocol") == 0;
}

void report_free(struct report *report)
{
    json_decref(report->document);
    arena_free(&report->arena);
    *report = (struct report){0};
}
