#include "run/rows.h"

#include "base/file.h"
#include "run/inputs.h"
#include "run/selection.h"
#include "scenario/broken_rule.h"

#include <stdlib.h>
#include <string.h>

struct uses {
    struct result *result;
    string_array names;
};

static void add_use(struct uses *uses, const char *kind, const char *name)
{
    char use[200];
    snprintf(use, sizeof use, "%s %s", kind, name);
    result_check_memory(uses->result,
                        selection_add_once(&uses->names, result_copy_text(uses->result, use)));
}

static void add_events(struct uses *uses, const struct selector *selector)
{
    for (size_t i = 0; i < selector->pattern_count; i++) {
        if (selector->patterns[i].name)
            add_use(uses, "event", selector->patterns[i].name);
    }
}

static void add_session(struct uses *uses, const struct session *session)
{
    add_use(uses, "via",
            session_via_names[session->via == VIA_STEP  ? VIA_IPC
                              : session->via == VIA_ENV ? VIA_STARTUP
                                                        : session->via]);
    if (session->request.user_events)
        add_use(uses, "via", SESSION_USER_EVENTS);
    char command[32];
    snprintf(command, sizeof command, "CollectTracing%.0u",
             session->request.version > 1 ? session->request.version : 0);
    if (session->via != VIA_STARTUP && session->via != VIA_ENV)
        add_use(uses, "via ipc", command);
    for (size_t i = 0; i + session->markers < session->request.provider_count; i++)
        add_use(uses, "provider", session->request.providers[i].name);
}

// What the case relies on, so that failures with a common cause can be grouped.
static void list_uses(struct uses *uses, const struct scenario_case *test_case)
{
    for (size_t i = 0; i < test_case->session_count; i++)
        add_session(uses, &test_case->sessions[i]);
    FOR_EACH(const struct step, step, test_case->steps, test_case->step_count) {
        if (step->kind == STEP_VERB)
            add_use(uses, "verb", step->place->text);
        if (step->kind == STEP_IPC)
            add_use(uses, "command", step->request.command_name);
    }
    FOR_EACH(const struct expectation, expectation, test_case->expectations,
             test_case->expectation_count) {
        for (size_t j = 0; j < expectation->selector_count; j++)
            add_events(uses, &expectation->selectors[j]);
    }
    for (size_t part = 0; part < COUNT_OF(test_case->environments); part++) {
        for (size_t i = 0;
             test_case->environments[part] && i < test_case->environments[part]->count; i++)
            add_use(uses, "variable", test_case->environments[part]->keys[i]->text);
    }
}

const struct document_scenario *rows_list_scenario(struct document *document,
                                                   const struct definitions *definitions,
                                                   const struct scenario *scenario,
                                                   struct error *error)
{
    struct document_scenario *entry = document_scenario(document, scenario->id, error);
    if (!entry || entry->case_count > 0)
        return entry;
    entry->title = document_copy_text(document, scenario->title);
    entry->file = document_copy_text(document, file_shorten(scenario->document->source->path));
    const char *text = scenario->document->source->content;
    entry->digest = document_copy_hash(document, map_hash(text, strlen(text)));
    uint64_t inputs;
    document->is_out_of_memory |= !inputs_hash(scenario, &inputs);
    entry->inputs = document_copy_hash(document, inputs);
    entry->case_count = scenario->case_count;
    entry->rules = arena_allocate(&document->arena, scenario->rules.count, sizeof *entry->rules);
    document->is_out_of_memory |= !entry->rules;
    for (size_t i = 0; entry->rules && i < scenario->rules.count; i++) {
        const struct rule *rule = rules_find(&definitions->rules, scenario->rules.items[i]);
        entry->rules[entry->rule_count++] = (struct document_rule){
            document_copy_text(document, rule->id), document_copy_text(document, rule->level),
            document_copy_text(document, rule->text)};
    }
    return entry;
}

bool rows_add(struct document *document, const struct definitions *definitions,
              const struct scenario *scenario, const struct scenario_case *test_case,
              const char *target, struct row *row, struct error *error)
{
    struct uses uses = {.result = &row->result};
    list_uses(&uses, test_case);
    file_sort_paths(&uses.names, 0);
    row->uses = document_copy_names(document, uses.names.items, uses.names.count);
    free(uses.names.items);
    row->name = document_copy_text(document, test_case->name);
    row->scenario = rows_list_scenario(document, definitions, scenario, error);
    ARRAY_FOR_EACH(struct failure, failure, &row->result.failures)
        failure->rule = result_copy_text(&row->result,
                                         scenario_broken_rule(scenario, test_case, failure->check));
    row->target = document_target(document, target, error);
    return document_add_row(document, row, error);
}
