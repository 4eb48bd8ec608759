// The `check` command: whether a trace keeps the general invariants.
#include "trace/check.h"

#include "trace/output.h"

#include <inttypes.h>
#include <string.h>

static uint64_t count_violations(const struct nettrace_summary *summary)
{
    uint64_t count = 0;
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        count += summary->violations[i].count;
    return count;
}

// Events whose payloads could not be checked, because nothing describes them.
static uint64_t count_undescribed(const struct nettrace_summary *summary)
{
    uint64_t count = 0;
    for (size_t i = 0; i < summary->types.count; i++)
        count += summary->types.items[i]->undescribed_count;
    return count;
}

static json_t *invariant_json(const struct nettrace_summary *summary,
                              enum nettrace_invariant invariant)
{
    const struct nettrace_violations *violations = &summary->violations[invariant];
    json_t *examples = json_array();
    for (size_t i = 0; i < violations->example_count; i++)
        examples = output_append_json(examples, output_problem_json(&violations->examples[i]));
    return json_pack("{sssIso}", "name", nettrace_invariant_name(invariant), "violations",
                     (json_int_t)violations->count, "examples", examples);
}

json_t *trace_check_json(const struct nettrace_summary *summary)
{
    json_t *invariants = json_array();
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        invariants = output_append_json(invariants, invariant_json(summary, i));
    return json_pack("{sisbsbsIsIsIso}", "format", 1, "ok", count_violations(summary) == 0,
                     "end_marker", summary->has_end_marker, "events",
                     (json_int_t)summary->event_count, "lost", (json_int_t)summary->lost,
                     "undescribed", (json_int_t)count_undescribed(summary), "invariants",
                     invariants);
}

static void describe_invariant(const struct nettrace_summary *summary,
                               enum nettrace_invariant invariant, struct text *text)
{
    const struct nettrace_violations *violations = &summary->violations[invariant];
    text_format(text, "%-11s ", nettrace_invariant_name(invariant));
    if (violations->count > 0)
        text_format(text, "%" PRIu64 " violation%s\n", violations->count,
                    violations->count == 1 ? "" : "s");
    else if (summary->has_end_marker)
        text_append(text, "ok\n");
    else
        text_append(text, invariant == NETTRACE_END_MARKER ? "not reached\n" : "ok so far\n");
    FOR_EACH(const struct nettrace_problem, example, violations->examples,
             violations->example_count)
        text_format_safely(text, "  byte %" PRIu64 ": %s\n", example->offset, example->message);
    if (violations->count > violations->example_count)
        text_format(text, "  and %" PRIu64 " more\n",
                    violations->count - violations->example_count);
}

void trace_check_describe(const struct nettrace_summary *summary, struct text *text)
{
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        describe_invariant(summary, i, text);
}

void trace_check_conclude(const struct trace_input *input, const char *verdict, struct text *text)
{
    const struct nettrace_summary *summary = input->summary;
    text_append_char(text, '\n');
    text_append_safely(text, input->name);
    text_format(text, ": %s, %" PRIu64 " events, %" PRIu64 " lost\n", verdict, summary->event_count,
                summary->lost);
    for (size_t i = 0; i < summary->types.count; i++) {
        const struct nettrace_type *type = summary->types.items[i];
        if (type->undescribed_count == 0)
            continue;
        text_format_safely(text,
                           "%" PRIu64 " payloads have no known layout, and were not checked, such "
                           "as those of %s/%s\n",
                           count_undescribed(summary), type->provider, type->name);
        break;
    }
}

// A manifest that declares none of the events would make a pass mean nothing.
static bool expect_manifests_to_apply(const struct trace_input *input,
                                      const struct names *manifests, struct error *error)
{
    const struct nettrace_summary *summary = input->summary;
    for (size_t i = 0; i < manifests->count; i++) {
        bool applies = false;
        for (size_t j = 0; j < summary->types.count && !applies; j++) {
            const struct nettrace_type *type = summary->types.items[j];
            applies = type->event_count > 0 && type->manifest &&
                      strcmp(type->manifest, manifests->items[i]) == 0;
        }
        if (!applies)
            return FAIL(error,
                        "%s declares none of the events in %s, so nothing was checked against it",
                        manifests->items[i], input->name);
    }
    return true;
}

enum trace_outcome trace_check_outcome(const struct trace_input *input,
                                       const struct names *manifests, struct error *error)
{
    if (input->summary->fault == NETTRACE_UNREADABLE)
        return trace_input_outcome(input, error);
    if (count_violations(input->summary) > 0)
        return TRACE_HAS_PROBLEMS;
    return expect_manifests_to_apply(input, manifests, error) ? TRACE_CLEAN : TRACE_UNUSABLE;
}

static bool print_result(const struct trace_input *input, bool as_json, bool is_clean,
                         struct error *error)
{
    if (as_json)
        return output_print_json(trace_check_json(input->summary), error);
    struct text text = {0};
    trace_check_describe(input->summary, &text);
    trace_check_conclude(input, is_clean ? "ok" : "FAILED", &text);
    return output_print_text(&text, error);
}

enum trace_outcome trace_run_check(struct trace_request *request, struct error *error)
{
    struct trace_input input;
    struct nettrace_options options = {catalogue_lookup(&request->catalogue), .skip_stacks = true,
                                       .threads = request->threads};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    if (trace_input_open(&input, request->paths[0], error) &&
        trace_input_start(&input, options, error)) {
        nettrace_reader_skip(input.reader);
        outcome = trace_check_outcome(&input, &request->manifests, error);
    }
    if (outcome != TRACE_UNUSABLE &&
        !print_result(&input, request->as_json, outcome == TRACE_CLEAN, error))
        outcome = TRACE_UNUSABLE;
    trace_input_close(&input);
    return outcome;
}
