#include "run/document.h"

#include "base/file.h"
#include "base/version.h"
#include "check/findings.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

json_t *document_create(void)
{
    char started[32];
    struct tm parts;
    time_t now = time(NULL);
    strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
    return json_pack("{s:i, s:s, s:s, s:f, s:b, s:[], s:{}, s:{}, s:[]}", "format", 1, "version",
                     EPCONFORM_VERSION, "started", started, "seconds", 0.0, "partial", false,
                     "targets", "scenarios", "rules", "results");
}

static void add_use(json_t *uses, const char *kind, const char *name)
{
    char use[200];
    snprintf(use, sizeof use, "%s %s", kind, name);
    size_t at = 0;
    int order = 1;
    while (at < json_array_size(uses) &&
           (order = strcmp(use, json_string_value(json_array_get(uses, at)))) > 0)
        at++;
    if (order != 0)
        json_array_insert_new(uses, at, findings_string(use));
}

static void add_events(json_t *uses, const struct selector *selector)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        if (selector->patterns[i].name)
            add_use(uses, "event", selector->patterns[i].name);
    }
}

static void add_session(json_t *uses, const struct session *session)
{
    add_use(uses, "via",
            session_via_names[session->via == VIA_STEP  ? VIA_IPC
                              : session->via == VIA_ENV ? VIA_STARTUP
                                                        : session->via]);
    for (size_t i = 0; i + session->markers < session->request.provider_count; i++)
        add_use(uses, "provider", session->request.providers[i].name);
}

// What the case relies on, so that failures with a common cause can be grouped.
static json_t *list_uses(const struct scenario_case *variant)
{
    json_t *uses = json_array();
    for (size_t i = 0; i < variant->session_count; i++)
        add_session(uses, &variant->sessions[i]);
    for (size_t i = 0; i < variant->step_count; i++) {
        const struct step *step = &variant->steps[i];
        if (step->kind == STEP_VERB)
            add_use(uses, "verb", step->place->text);
        if (step->kind == STEP_IPC)
            add_use(uses, "command", step->request.command_name);
    }
    for (size_t i = 0; i < variant->expectation_count; i++) {
        const struct expectation *expectation = &variant->expectations[i];
        add_events(uses, &expectation->selector);
        for (size_t j = 0; expectation->kind == EXPECT_ORDER && j < expectation->order.count; j++)
            add_events(uses, &expectation->order.events[j]);
        if (expectation->kind == EXPECT_PAIRS)
            add_events(uses, &expectation->pairs.stop);
    }
    for (size_t part = 0; part < COUNT_OF(variant->environments); part++) {
        for (size_t i = 0; variant->environments[part] && i < variant->environments[part]->count;
             i++)
            add_use(uses, "variable", variant->environments[part]->keys[i]->text);
    }
    return uses;
}

static bool add_scenario(json_t *document, const struct glossary *glossary,
                         const struct scenario *scenario, const char *id)
{
    json_t *rules = json_array();
    for (size_t i = 0; i < scenario->rules.count; i++) {
        const struct rule *rule = glossary_find_rule(glossary, scenario->rules.items[i]);
        json_array_append_new(rules, json_string(rule->id));
        json_object_set_new(
            json_object_get(document, "rules"), rule->id,
            json_pack("{s:s, s:o}", "level", rule->level, "text", findings_string(rule->text)));
    }
    json_t *entry =
        json_pack("{s:o, s:o, s:o, s:I}", "title", findings_string(scenario->title), "file",
                  findings_string(file_shorten(scenario->document->source->path)), "rules", rules,
                  "cases", (json_int_t)scenario->case_count);
    return json_object_set_new(json_object_get(document, "scenarios"), id, entry) == 0;
}

bool document_add_result(json_t *document, const struct glossary *glossary,
                         const struct scenario *scenario, const struct scenario_case *variant,
                         const char *target, json_t *details)
{
    json_t *result = json_pack(
        "{s:o, s:o, s:o, s:O, s:O}", "scenario", findings_string(scenario->id), "case",
        findings_string(variant->name), "target", findings_string(target), "outcome",
        json_object_get(details, "outcome"), "expected", json_object_get(details, "expected"));
    const char *id = json_string_value(json_object_get(result, "scenario"));
    return json_array_append_new(json_object_get(document, "results"), result) == 0 &&
           json_object_update(result, details) == 0 &&
           json_object_set_new(result, "uses", list_uses(variant)) == 0 &&
           (json_object_get(json_object_get(document, "scenarios"), id) ||
            add_scenario(document, glossary, scenario, id));
}
