// Reads a result document. Its strings point into the JSON that it keeps in `stored`.
#include "base/file.h"
#include "result/document_json.h"
#include "result/observations.h"
#include "result/result_json.h"

enum {
    LARGEST_FILE = 256 << 20,
    MOST_RULES_OF_A_SCENARIO = 100,
};

static void read_stale(struct fields *fields, void *item)
{
    struct row *row = item;
    struct stale *stale = &row->stale[row->stale_count++];
    stale->check = fields_string(fields, "check");
    stale->reason = fields_string(fields, "reason");
    stale->file = fields_string(fields, "file");
    stale->line = fields_count(fields, "line");
}

// A row's status comes from `outcome` and `expected`, so they must agree with its failures.
static bool contradicts_failures(const struct row *row)
{
    for (size_t i = 0; i < row->result.failures.count; i++) {
        if (row->result.outcome == OUTCOME_PASS || row->result.outcome == OUTCOME_UNSUPPORTED ||
            (row->expected && !row->result.failures.items[i].known))
            return true;
    }
    return false;
}

static void read_row(struct fields *fields, void *document)
{
    fields_require(fields,
                   (const char *[]){"scenario", "case", "target", "outcome", "expected", NULL});
    struct row row = {0};
    const char *scenario = fields_string(fields, "scenario");
    const char *target = fields_string(fields, "target");
    row.name = fields_string(fields, "case");
    row.condition = fields_string(fields, "condition");
    row.caused_by = fields_string(fields, "caused_by");
    row.left_out = fields_strings(fields, "conditions_left_out");
    row.expected = fields_boolean(fields, "expected");
    result_read(fields, &row.result);
    row.stale = arena_allocate(fields->arena, json_array_size(fields_array(fields, "stale")),
                               sizeof *row.stale);
    if (!row.stale)
        fields->failed = !FAIL_MEMORY(fields->error);
    fields_read_each(fields, "stale", read_stale, &row);
    row.attempts = fields_strings(fields, "attempts");
    if (fields_has(fields, "uses"))
        row.uses = fields_strings(fields, "uses");
    row.skipped_steps = fields_strings(fields, "skipped_steps");
    row.skipped_checks = fields_strings(fields, "skipped_checks");
    row.intermittent = fields_strings(fields, "intermittent");
    row.seconds = fields_number(fields, "seconds");
    row.rerun = fields_string(fields, "rerun");
    if (!fields->failed && contradicts_failures(&row))
        fields->failed = !FAIL(fields->error, "its `outcome` or `expected` denies its `failures`");
    if (!fields->failed) {
        row.scenario = document_scenario(document, scenario, fields->error);
        row.target = document_target(document, target, fields->error);
    }
    fields->failed = !document_add_row(document, &row, fields->error);
}

static void read_target(struct fields *fields, void *item)
{
    struct document *document = item;
    size_t count = document->target_count;
    fields_require(fields, (const char *[]){"name", NULL});
    const char *name = fields_string(fields, "name");
    struct document_target *target =
        fields->failed ? NULL : document_target(document, name, fields->error);
    if (target && document->target_count == count)
        error_set(fields->error, "the target %s is listed twice", name);
    fields->failed = document->target_count == count;
    if (!target)
        return;
    target->runtime = fields_string(fields, "runtime");
    target->version = fields_string(fields, "version");
    target->build = fields_string(fields, "build");
    target->hash = fields_string(fields, "hash");
    target->os = fields_string(fields, "os");
    target->arch = fields_string(fields, "arch");
    target->command = fields_strings(fields, "command");
    target->settings = fields_strings(fields, "settings");
    target->error = fields_string(fields, "error");
    target->capabilities = fields_strings(fields, "capabilities");
}

static void read_plan(struct fields *fields, void *item)
{
    struct document *document = item;
    document->planned_cases = fields_count(fields, "cases");
    document->plan_digest = fields_string(fields, "digest");
}

static void read_shard(struct fields *fields, void *item)
{
    struct document *document = item;
    size_t index = document->shard_index = fields_count(fields, "index");
    size_t count = document->shard_count = fields_count(fields, "count");
    document->shard_cases = fields_count(fields, "cases");
    if (!fields->failed && (index < 1 || index > count))
        fields->failed = !FAIL(fields->error, "there is no shard %zu of %zu", index, count);
}

static void read_rule(struct fields *fields, void *item)
{
    struct document_rule *rule = item;
    rule->level = fields_string(fields, "level");
    rule->text = fields_string(fields, "text");
}

static void read_scenario(struct fields *fields, void *item)
{
    struct document_scenario *scenario = item;
    scenario->title = fields_string(fields, "title");
    scenario->file = fields_string(fields, "file");
    scenario->digest = fields_string(fields, "digest");
    scenario->inputs = fields_string(fields, "inputs");
    scenario->case_count = fields_count(fields, "cases");
    struct names ids = fields_strings(fields, "rules");
    scenario->rules = arena_allocate(fields->arena, ids.count, sizeof *scenario->rules);
    if (!scenario->rules)
        fields->failed = !FAIL_MEMORY(fields->error);
    if (ids.count > MOST_RULES_OF_A_SCENARIO)
        fields->failed =
            !FAIL(fields->error, "it cites more than %d rules", MOST_RULES_OF_A_SCENARIO);
    for (size_t i = 0; !fields->failed && i < ids.count; i++)
        scenario->rules[scenario->rule_count++] = (struct document_rule){ids.items[i], "", ""};
}

// These two read only the entries that the rows refer to.
static void read_scenarios(struct fields *fields, void *item)
{
    struct document *document = item;
    for (size_t i = 0; i < document->scenarios.count; i++) {
        struct document_scenario *scenario = document->scenarios.items[i];
        fields_read_object(fields, scenario->id, read_scenario, scenario);
    }
}

static void read_rules(struct fields *fields, void *item)
{
    struct document *document = item;
    for (size_t i = 0; i < document->scenarios.count; i++) {
        struct document_scenario *scenario = document->scenarios.items[i];
        for (size_t j = 0; j < scenario->rule_count; j++)
            fields_read_object(fields, scenario->rules[j].id, read_rule, &scenario->rules[j]);
    }
}

static bool read_document(struct document *document, struct error *error)
{
    json_int_t format = json_integer_value(json_object_get(document->stored, "format"));
    if (format < 1)
        return FAIL(error, "not a result document: it has no 'format' number");
    if (format > DOCUMENT_FORMAT)
        return FAIL(error, "format %lld is newer than this epconform, which reads format %d",
                    (long long)format, DOCUMENT_FORMAT);
    struct fields fields = fields_of(document->stored, &document->arena, error);
    fields_require(&fields, (const char *[]){"results", NULL});
    document->version = fields_string(&fields, "version");
    document->started = fields_string(&fields, "started");
    document->seconds = fields_number(&fields, "seconds");
    document->partial = fields_boolean(&fields, "partial");
    document->settings = fields_strings(&fields, "settings");
    document->needs_checks = fields_boolean(&fields, "needs_checks");
    fields_read_object(&fields, "plan", read_plan, document);
    fields_read_object(&fields, "shard", read_shard, document);
    fields_read_each(&fields, "targets", read_target, document);
    fields_read_each(&fields, "results", read_row, document);
    observations_read(&fields, document);
    if (fields_array(&fields, "changes"))
        document->changes = json_incref(document->stored);
    fields_read_object(&fields, "scenarios", read_scenarios, document);
    fields_read_object(&fields, "rules", read_rules, document);
    if (fields.failed || !document_finish(document, error))
        return FAIL_WRAP(error, "damaged result document");
    return true;
}

bool document_parse(struct document *document, const char *bytes, size_t size, struct error *error)
{
    if (size == 0)
        return FAIL(error, "not a result document: the file is empty");
    json_error_t fault;
    document_start(document);
    document->stored = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &fault);
    if (!document->stored)
        return FAIL(error, "%s at line %d, column %d: %s",
                    json_error_code(&fault) == json_error_premature_end_of_input
                        ? "the JSON is cut short"
                        : "not valid JSON",
                    fault.line, fault.column, fault.text);
    return read_document(document, error);
}

bool document_load(struct document *document, const char *path, struct error *error)
{
    struct text content = {0};
    bool loaded = file_read_text(path, LARGEST_FILE, &content, error);
    if (loaded && !document_parse(document, content.bytes, content.length, error))
        loaded = FAIL_WRAP(error, "%s", path);
    text_free(&content);
    document->path = path;
    return loaded;
}
