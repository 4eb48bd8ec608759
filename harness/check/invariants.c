#include "check/invariants.h"

#include "platform/libc.h"

#include <inttypes.h>
#include <string.h>

// EventSource sets these bits on its events for its own use, and no filter looks at them.
#define SESSION_KEYWORDS UINT64_C(0xf00000000000)

static void fail_in_session(const struct session *session, struct failure failure,
                            struct result *result)
{
    char described[600];
    bool is_named = strcmp(session->name, "main") != 0;
    snprintf(described, sizeof described, "%s%s%s%s", is_named ? "in session " : "",
             is_named ? session->name : "", is_named ? ", " : "", failure.actual);
    failure.place = session->place;
    failure.actual = described;
    failure_add_text(&failure, "session", session->name);
    result_fail(result, failure);
}

// `failure` has the invariant's bare name, and no place.
static void report(const struct session_trace *session_trace, struct failure failure,
                   struct result *result)
{
    if (names_contain(&session_trace->session->tolerated, failure.check))
        return;
    char check[64];
    snprintf(check, sizeof check, "trace.%s", failure.check);
    failure.check = check;
    fail_in_session(session_trace->session, failure, result);
}

void invariants_report_violation(const struct semantic_violation *violation,
                                 const struct session *session, struct result *result)
{
    char check[128];
    struct error detail;
    snprintf(check, sizeof check, SEMANTIC_PREFIX "%s", violation->invariant->name);
    error_set(&detail, "%s\n%" PRIu64 " of %" PRIu64 " times, first at byte %" PRIu64 "\n",
              violation->invariant->rule, violation->count, violation->checked, violation->offset);
    struct failure failure = {check,
                              FAILURE_MISMATCH,
                              NULL,
                              violation->requirement,
                              violation->message,
                              detail.message,
                              .values = {{"event", .text = violation->event},
                                         {"field", .text = violation->field},
                                         {"count", NULL, (double)violation->count}}};
    if (violation->is_numeric) {
        failure_add_number(&failure, "least", violation->least);
        failure_add_number(&failure, "most", violation->most);
    } else {
        failure_add_text(&failure, "value", violation->value);
    }
    if (!session)
        result_fail(result, failure);
    else if (!names_contain(&session->tolerated, check))
        fail_in_session(session, failure, result);
}

static void check_violations(const struct session_trace *session_trace, struct result *result)
{
    static const char *const expected[NETTRACE_INVARIANT_COUNT] = {
        [NETTRACE_FRAMING] = "a well-formed trace",
        [NETTRACE_END_MARKER] = "a trace that ends with its end marker",
        [NETTRACE_METADATA] = "well-formed metadata before each event that uses it",
        [NETTRACE_STACK_IDS] = "stack ids that are in scope",
        [NETTRACE_TIME_ORDER] = "timestamps that never decrease",
        [NETTRACE_SEQUENCE] = "increasing sequence numbers",
        [NETTRACE_PAYLOAD] = "payloads whose sizes match their metadata",
    };
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++) {
        const struct nettrace_violations *violations = &session_trace->summary->violations[i];
        if (violations->count == 0)
            continue;
        struct text detail = {0};
        text_format(&detail, "%" PRIu64 " violation%s, by position in the .nettrace file:\n",
                    violations->count, violations->count == 1 ? "" : "s");
        for (size_t j = 0; j < violations->example_count; j++)
            text_format(&detail, "byte %" PRIu64 ": %s\n", violations->examples[j].offset,
                        violations->examples[j].message);
        report(session_trace,
               (struct failure){
                   nettrace_invariant_name((enum nettrace_invariant)i), FAILURE_BAD_TRACE, NULL,
                   expected[i], violations->examples[0].message, text_string(&detail),
                   .values = {{"count", NULL, (double)violations->count},
                              {"offset", NULL, (double)violations->examples[0].offset}}},
               result);
        text_free(&detail);
    }
}

static bool provider_passes(const struct ipc_provider *provider, const struct nettrace_type *type)
{
    uint64_t keywords = type->keywords & ~SESSION_KEYWORDS;
    bool is_listed = false;
    for (size_t i = 0; i < provider->event_id_count; i++)
        is_listed |= provider->event_ids[i] == type->id;
    // An EventSource reports its own errors under every keyword, whatever was asked for.
    bool keywords_pass =
        keywords == 0 || (keywords & provider->keywords) != 0 || type->keywords == UINT64_MAX;
    // Runtimes differ on whether level 0 means every level, so scenarios judge that.
    bool level_passes = provider->level == 0 || type->level <= provider->level;
    return (strcmp(provider->name, "*") == 0 || strcasecmp(provider->name, type->provider) == 0) &&
           keywords_pass && level_passes &&
           (provider->filter == IPC_ALL_EVENTS ||
            is_listed == (provider->filter == IPC_ONLY_EVENTS));
}

static bool session_passes(const struct session *session, const struct nettrace_type *type)
{
    // Not every runtime has a variable that turns rundown off.
    bool may_run_down = session->request.rundown_keywords != 0 || session->via == VIA_STARTUP ||
                        session->via == VIA_ENV;
    bool passes =
        strcmp(type->provider, "Microsoft-DotNETCore-EventPipe") == 0 ||
        (may_run_down && strcmp(type->provider, "Microsoft-Windows-DotNETRuntimeRundown") == 0);
    for (size_t i = 0; !passes && i < session->request.provider_count; i++)
        passes = provider_passes(&session->request.providers[i], type);
    return passes;
}

static void check_filter(const struct session_trace *session_trace, struct result *result)
{
    const struct nettrace_summary *summary = session_trace->summary;
    const struct nettrace_type *first = NULL;
    uint64_t type_count = 0, event_count = 0;
    struct text detail = {0};
    for (size_t i = 0; i < summary->types.count; i++) {
        const struct nettrace_type *type = summary->types.items[i];
        if (type->event_count == 0 || session_passes(session_trace->session, type))
            continue;
        first = first ? first : type;
        type_count++;
        event_count += type->event_count;
        text_format(
            &detail,
            "%" PRIu64 " of %s/%s (id %" PRIu32 ", level %" PRIu32 ", keywords 0x%" PRIx64 ")\n",
            type->event_count, type->provider, type->name, type->id, type->level, type->keywords);
    }
    if (first) {
        char actual[400];
        snprintf(actual, sizeof actual, "%s/%s, which the session did not enable", first->provider,
                 first->name);
        report(session_trace,
               (struct failure){"filter", FAILURE_MISMATCH, NULL,
                                "only events that the session enabled", actual,
                                text_string(&detail),
                                .values = {{"provider", .text = first->provider},
                                           {"event", .text = first->name},
                                           {"types", NULL, (double)type_count},
                                           {"count", NULL, (double)event_count}}},
               result);
    }
    text_free(&detail);
}

void invariants_judge(const struct session_trace *session_trace, bool knows_filter,
                      struct result *result)
{
    const struct nettrace_summary *summary = session_trace->summary;
    if (summary->size == 0 && names_contain(&session_trace->session->tolerated, "empty"))
        return;
    check_violations(session_trace, result);
    if (summary->lost > 0) {
        char actual[80];
        snprintf(actual, sizeof actual, "%" PRIu64 " lost event%s", summary->lost,
                 summary->lost == 1 ? "" : "s");
        report(session_trace,
               (struct failure){"loss", FAILURE_MISMATCH, NULL, "0 lost events", actual,
                                .values = {{"lost", NULL, (double)summary->lost}}},
               result);
    }
    if (knows_filter && session_trace->session->lists_providers)
        check_filter(session_trace, result);
}

void invariants_judge_semantic(const struct session_trace *session_trace, struct result *result)
{
    const struct session *session = session_trace->session;
    const struct semantic_report *found = &session_trace->semantic;
    ARRAY_FOR_EACH(const struct semantic_violation, violation, &found->violations)
        invariants_report_violation(violation, session, result);
    ARRAY_FOR_EACH(const struct semantic_field, field, &found->fields_checked) {
        // Every event has a ClrInstanceID, which would only swell the figures.
        bool counts = *field->name != '$' && strcmp(field->name, "ClrInstanceID") != 0;
        if (counts && catalogue_has_provider(session_trace->catalogue, field->provider))
            result_note_field(result, field->provider, field->event, field->name);
    }
}
