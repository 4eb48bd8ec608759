// Writes a result document as JSON.
#include "result/document_json.h"
#include "result/observations.h"
#include "result/result_json.h"

json_t *document_target_to_json(const struct document_target *target)
{
    json_t *object = json_pack("{s:s}", "name", target->name);
    fields_put_text(&object, "runtime", target->runtime);
    fields_put_text(&object, "version", target->version);
    fields_put_text(&object, "build", target->build);
    fields_put_text(&object, "hash", target->hash);
    fields_put_text(&object, "os", target->os);
    fields_put_text(&object, "arch", target->arch);
    fields_put_filled(&object, "command", fields_of_names(&target->command));
    fields_put_filled(&object, "settings", fields_of_names(&target->settings));
    if (*target->runtime)
        fields_put(&object, "capabilities", fields_of_names(&target->capabilities));
    fields_put_text(&object, "error", target->error);
    return object;
}

void document_put_scenarios(json_t **object, const struct document *document)
{
    json_t *scenarios = json_object();
    json_t *rules = json_object();
    for (size_t i = 0; i < document->scenarios.count; i++) {
        const struct document_scenario *scenario = document->scenarios.items[i];
        json_t *ids = json_array();
        for (size_t j = 0; j < scenario->rule_count; j++) {
            const struct document_rule *rule = &scenario->rules[j];
            fields_append(&ids, json_string(rule->id));
            fields_put(&rules, rule->id,
                       json_pack("{s:s, s:s}", "level", rule->level, "text", rule->text));
        }
        json_t *entry = json_pack("{s:s, s:s, s:o}", "title", scenario->title, "file",
                                  scenario->file, "rules", ids);
        if (scenario->case_count > 0)
            fields_put(&entry, "cases", json_integer((json_int_t)scenario->case_count));
        fields_put_text(&entry, "digest", scenario->digest);
        fields_put_text(&entry, "inputs", scenario->inputs);
        fields_put(&scenarios, scenario->id, entry);
    }
    fields_put(object, "scenarios", scenarios);
    fields_put(object, "rules", rules);
}

json_t *row_to_json(const struct row *row)
{
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:n, s:b}", "scenario", row->scenario->id, "case", row->name,
                  "target", row->target->name, "outcome", "expected", row->expected);
    fields_put_text(&object, "condition", row->condition);
    fields_put_text(&object, "caused_by", row->caused_by);
    fields_put_filled(&object, "conditions_left_out", fields_of_names(&row->left_out));
    result_put(&object, &row->result);
    json_t *stale = json_array();
    for (size_t i = 0; i < row->stale_count; i++) {
        const struct stale *entry = &row->stale[i];
        fields_append(&stale, json_pack("{s:s, s:s, s:s, s:I}", "check", entry->check, "reason",
                                        entry->reason, "file", entry->file, "line",
                                        (json_int_t)entry->line));
    }
    fields_put_filled(&object, "stale", stale);
    if (row->seconds > 0)
        fields_put(&object, "seconds", json_real(row->seconds));
    fields_put_filled(&object, "attempts", fields_of_names(&row->attempts));
    fields_put_filled(&object, "skipped_steps", fields_of_names(&row->skipped_steps));
    fields_put_filled(&object, "skipped_checks", fields_of_names(&row->skipped_checks));
    fields_put_filled(&object, "intermittent", fields_of_names(&row->intermittent));
    fields_put_text(&object, "rerun", row->rerun);
    if (row->uses.items)
        fields_put(&object, "uses", fields_of_names(&row->uses));
    return object;
}

static json_t *document_to_json(const struct document *document)
{
    if (document->stored)
        return json_incref(document->stored);
    json_t *object = json_pack("{s:i, s:s, s:s, s:f, s:b}", "format", DOCUMENT_FORMAT, "version",
                               document->version, "started", document->started, "seconds",
                               document->seconds, "partial", document->partial);
    fields_put_filled(&object, "settings", fields_of_names(&document->settings));
    if (document->needs_checks)
        fields_put(&object, "needs_checks", json_true());
    if (document->planned_cases > 0)
        fields_put(&object, "plan",
                   json_pack("{s:I, s:s}", "cases", (json_int_t)document->planned_cases, "digest",
                             document->plan_digest));
    if (document->shard_count > 0)
        fields_put(&object, "shard",
                   json_pack("{s:I, s:I, s:I}", "index", (json_int_t)document->shard_index, "count",
                             (json_int_t)document->shard_count, "cases",
                             (json_int_t)document->shard_cases));
    json_t *targets = json_array();
    for (size_t i = 0; i < document->target_count; i++)
        fields_append(&targets, document_target_to_json(&document->targets[i]));
    fields_put(&object, "targets", targets);
    document_put_scenarios(&object, document);
    json_t *rows = json_array();
    for (size_t i = 0; i < document->rows.count; i++)
        fields_append(&rows, row_to_json(&document->rows.items[i]));
    fields_put(&object, "results", rows);
    observations_put(&object, document);
    if (!document->changes || json_object_update_missing(object, document->changes) == 0)
        return object;
    json_decref(object);
    return NULL;
}

void document_append_json(struct text *out, const struct document *document)
{
    fields_append_json(out, document_to_json(document), JSON_INDENT(2));
    text_append_char(out, '\n');
}
