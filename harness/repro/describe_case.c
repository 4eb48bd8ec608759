// Describes a case and its target to the generator.
#include "base/version.h"
#include "repro/describe.h"
#include "run/secrets.h"
#include "target/overrides.h"

#include <inttypes.h>
#include <string.h>

json_t *repro_describe_node(const struct node *node)
{
    if (!node)
        return json_null();
    if (node->kind == NODE_SCALAR)
        return json_string(node->text);
    json_t *all = node->kind == NODE_LIST ? json_array() : json_object();
    for (size_t i = 0; i < node->count; i++) {
        if (node->kind == NODE_LIST)
            fields_append(&all, repro_describe_node(node->items[i]));
        else
            fields_put(&all, node->keys[i]->text, repro_describe_node(node->items[i]));
    }
    return all;
}

static json_t *describe_bytes(const char *bytes, size_t size)
{
    struct text hex = {0};
    for (size_t i = 0; i < size; i++)
        text_format(&hex, "%02x", (unsigned char)bytes[i]);
    return fields_take_text(&hex);
}

static json_t *describe_ids(const uint32_t *ids, size_t count)
{
    json_t *all = json_array();
    for (size_t i = 0; i < count; i++)
        fields_append(&all, json_integer(ids[i]));
    return all;
}

static json_t *describe_provider(const struct ipc_provider *provider)
{
    json_t *sets = json_array();
    FOR_EACH(const struct ipc_tracepoint_set, set, provider->sets, provider->set_count) {
        fields_append(&sets, json_pack("{ss so}", "name", set->name, "ids",
                                       describe_ids(set->event_ids, set->event_id_count)));
    }
    return json_pack("{ss so sI ss* sb so ss* so}", "name", provider->name, "keywords",
                     json_sprintf("0x%" PRIx64, provider->keywords), "level",
                     (json_int_t)provider->level, "arguments", provider->arguments, "only-ids",
                     provider->filter == IPC_ONLY_EVENTS, "ids",
                     describe_ids(provider->event_ids, provider->event_id_count), "tracepoint",
                     provider->tracepoint, "sets", sets);
}

static void put_request(json_t **object, const struct session *session)
{
    const struct ipc_session *request = &session->request;
    json_t *providers = json_array();
    struct text config = {0};
    session_append_config(session, &config);
    FOR_EACH(const struct ipc_provider, provider, request->providers, request->provider_count) {
        if (ipc_provider_is_sent(provider))
            fields_append(&providers, describe_provider(provider));
    }
    fields_put(object, "providers", providers);
    fields_put(object, "version", json_integer(request->version));
    fields_put(object, "config", fields_take_text(&config));
    fields_put(object, "rundown", json_sprintf("0x%" PRIx64, request->rundown_keywords));
    fields_put(object, "buffer-mb", json_integer(request->buffer_mb));
}

static json_t *describe_session(const struct session *whole)
{
    // A project tells where a step begins by the clock, and needs no markers.
    struct session session = *whole;
    session.request.provider_count -= session.markers && session.request.provider_count > 1;
    json_t *object = json_pack(
        "{ss ss sb sb sb sb sI ss*}", "name", session.name, "via", session_via_names[session.via],
        "markers", session.markers, "barrier", session.barrier, "blocking",
        session.request.blocking, "user-events", session.request.user_events, "copies",
        (json_int_t)session.copies, "file", session.file ? session.file->text : NULL);
    if (session.has_stacks_key)
        fields_put(&object, "stacks", json_boolean(session.request.stacks));
    static const char *const descriptors[] = {[DESCRIPTOR_USUAL] = "usual",
                                              [DESCRIPTOR_OTHER] = "other",
                                              [DESCRIPTOR_TWO] = "two",
                                              [DESCRIPTOR_NONE] = "none",
                                              [DESCRIPTOR_WITHHELD] = "withheld"};
    fields_put_text(&object, "descriptor", descriptors[session.descriptor]);
    fields_put(&object, "vanishes", json_boolean(session.vanishes));
    put_request(&object, &session);
    return object;
}

static json_t *describe_step(const struct step *step)
{
    const struct step_request *request = &step->request;
    json_t *object =
        json_pack("{ss ss* sb sI so so}", "verb", step->place->text, "name", step->name, "is-verb",
                  step->kind == STEP_VERB, "line", (json_int_t)step->place->line, "source",
                  repro_describe_node(step->source), "body",
                  repro_describe_node(node_get(step->source, step->place->text)));
    if (step->kind == STEP_LEAKS)
        fields_put(&object, "rounds", json_integer((json_int_t)step->leaks.rounds));
    if (step->kind != STEP_IPC)
        return object;
    fields_put(&object, "command", json_sprintf("0x%04x", request->command));
    fields_put_text(&object, "command-name", request->command_name);
    if (request->malformed)
        fields_put(&object, "malformed", describe_bytes(request->bytes, request->size));
    return object;
}

static json_t *describe_rule(const struct rule *rule)
{
    struct text source = {0};
    if (strcmp(rule->level, "observed") == 0)
        text_append(&source, "we know of no specification, documentation or test that promises it");
    if (rule->read)
        text_format(&source, "%sread from %s", source.length > 0 ? "; " : "", rule->read);
    if (rule->reasoned)
        text_format(&source, "%s%s", source.length > 0 ? "; " : "", rule->reasoned);
    if (rule->measured)
        text_format(&source, "%smeasured on %s", source.length > 0 ? "; " : "", rule->measured);
    return json_pack("{ss ss ss so}", "id", rule->id, "level", rule->level, "text", rule->text,
                     "source", fields_take_text(&source));
}

// A setting goes into the project. Any other variable belongs to the build, as DOTNET_ROOT does,
// or is a secret, and is only given to the trial runs.
static bool is_setting(const struct planned_target *planned, const struct row *row,
                       const struct record_entry *variable)
{
    static const char *const prefixes[] = {"DOTNET_", "COMPlus_", "LC_", "LANG", "TZ", NULL};
    size_t length = strlen(variable->key);
    for (size_t i = 0; i < row->target->settings.count; i++) {
        const char *shown = row->target->settings.items[i];
        if (strncmp(shown, variable->key, length) == 0 && shown[length] == '=' &&
            strstr(shown, SECRETS_MASK))
            return false;
    }
    if (text_starts_with(variable->key, "DOTNET_ROOT"))
        return false;
    for (const char *const *prefix = prefixes; *prefix; prefix++) {
        if (text_starts_with(variable->key, *prefix))
            return true;
    }
    char key[NAME_LENGTH_LIMIT];
    snprintf(key, sizeof key, OVERRIDE_ENV "%s", variable->key);
    return record_get(&planned->overrides, key) ||
           (planned->settings && record_get(planned->settings, variable->key));
}

static json_t *describe_variables(const struct planned_target *planned, const struct row *row,
                                  bool wants_settings)
{
    json_t *object = json_object();
    ARRAY_FOR_EACH(const struct record_entry, variable, &planned->target.environment.entries) {
        if (is_setting(planned, row, variable) == wants_settings)
            fields_put(&object, variable->key, json_string(variable->value));
    }
    return object;
}

json_t *repro_describe_target(const struct planned_target *planned, const struct row *row)
{
    const struct document_target *target = row->target;
    json_t *not_passed = fields_of_names(&row->skipped_checks);
    for (size_t i = 0; i < row->skipped_steps.count; i++)
        fields_append(&not_passed, json_string(row->skipped_steps.items[i]));
    ARRAY_FOR_EACH(const struct failure, failure, &row->result.failures)
        fields_append(&not_passed, json_string(failure->check));
    json_t *reasons = json_array();
    ARRAY_FOR_EACH(const struct failure, failure, &row->result.failures) {
        if (failure->known)
            fields_append(&reasons, json_string(failure->known));
    }
    return json_pack("{ss ss ss ss ss ss so so so so so}", "name", target->name, "version",
                     target->version, "build", target->build, "os", target->os, "arch",
                     target->arch, "outcome", outcome_names[row->result.outcome], "command",
                     fields_of_names(&target->command), "env",
                     describe_variables(planned, row, false), "not-passed", not_passed, "known",
                     reasons, "intermittent", fields_of_names(&row->intermittent));
}

static void put_parts(json_t **object, const struct scenario_case *test_case,
                      const struct names *capabilities)
{
    json_t *sessions = json_array(), *steps = json_array(), *checks = json_array();
    FOR_EACH(const struct session, session, test_case->sessions, test_case->session_count)
        fields_append(&sessions, describe_session(session));
    FOR_EACH(const struct step, step, test_case->steps, test_case->step_count) {
        if (!requirements_first_unmet(&step->requirements, capabilities))
            fields_append(&steps, describe_step(step));
    }
    FOR_EACH(const struct expectation, check, test_case->expectations,
             test_case->expectation_count) {
        fields_append(&checks,
                      json_pack("{ss ss so}", "name", check->name, "kind", check->kind->key, "body",
                                repro_describe_node(node_get(check->source, check->place->text))));
    }
    fields_put(object, "sessions", sessions);
    fields_put(object, "steps", steps);
    fields_put(object, "checks", checks);
}

json_t *repro_describe_case(const struct plan *plan, const struct job *job, const struct row *row)
{
    const struct scenario *scenario = job->scenario;
    const struct scenario_case *test_case = job->test_case;
    char path[PATH_MAX];
    bool is_file = fs_real_path(scenario->document->source->path, path);
    json_t *rules = json_array(), *variables = describe_variables(job->target, row, true);
    for (size_t i = 0; i < scenario->rules.count; i++)
        fields_append(
            &rules, describe_rule(rules_find(&plan->definitions.rules, scenario->rules.items[i])));
    for (size_t part = 0; part < COUNT_OF(test_case->environments); part++) {
        const struct node *given = test_case->environments[part];
        for (size_t i = 0; given && i < given->count; i++)
            fields_put(&variables, given->keys[i]->text, repro_describe_node(given->items[i]));
    }
    json_t *object = json_pack(
        "{ss ss sb ss ss ss sb sb so so so so}", "id", scenario->id, "name", test_case->name,
        "has-cases", scenario->case_count > 1, "title", scenario->title, "file",
        is_file ? path : "./-", "release", EPCONFORM_RELEASE, "paused", test_case->paused,
        "has-ports", test_case->port_count > 0, "exit",
        repro_describe_node(test_case->exit ? matcher_node(test_case->exit) : NULL), "rules", rules,
        "env", variables, "target", repro_describe_target(job->target, row));
    fields_put_text(&object, "condition", job->target->condition);
    fields_put(&object, "is-hosted",
               json_boolean(overrides_get(&job->target->target, OVERRIDE_COMMAND "0", NULL) ||
                            overrides_get(&job->target->target, OVERRIDE_PROGRAM, NULL)));
    put_parts(&object, test_case, &job->target->target.capabilities);
    return object;
}
