#include "cli/trace_input.h"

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
        examples =
            trace_input_append_json(examples, trace_input_problem_json(&violations->examples[i]));
    return json_pack("{sssIso}", "name", nettrace_invariant_name(invariant), "violations",
                     (json_int_t)violations->count, "examples", examples);
}

static json_t *make_document(const struct nettrace_summary *summary)
{
    json_t *invariants = json_array();
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        invariants = trace_input_append_json(invariants, invariant_json(summary, i));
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
    for (size_t i = 0; i < violations->example_count; i++) {
        const struct nettrace_problem *example = &violations->examples[i];
        text_format(text, "  byte %" PRIu64 ": ", example->offset);
        text_append_printable(text, example->message, strlen(example->message));
        text_append_char(text, '\n');
    }
    if (violations->count > violations->example_count)
        text_format(text, "  and %" PRIu64 " more\n",
                    violations->count - violations->example_count);
}

static bool print_text(const struct trace_input *input, struct error *error)
{
    const struct nettrace_summary *summary = input->summary;
    struct text text = {0};
    for (enum nettrace_invariant i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        describe_invariant(summary, i, &text);
    text_append_char(&text, '\n');
    text_append_printable(&text, input->name, strlen(input->name));
    text_format(&text, ": %s, %" PRIu64 " events, %" PRIu64 " lost\n",
                count_violations(summary) == 0 ? "ok" : "FAILED", summary->event_count,
                summary->lost);
    if (count_undescribed(summary) > 0)
        text_format(&text, "%" PRIu64 " payloads have no known layout, and were not checked\n",
                    count_undescribed(summary));
    return trace_input_print_text(&text, error);
}

static enum exit_status judge(const struct trace_input *input, bool as_json, struct error *error)
{
    if (input->summary->fault == NETTRACE_UNREADABLE)
        return trace_input_status(input, error);
    if (as_json ? !trace_input_print_json(make_document(input->summary), error)
                : !print_text(input, error))
        return EXIT_BAD_INPUT;
    return count_violations(input->summary) == 0 ? EXIT_AS_EXPECTED : EXIT_UNEXPECTED;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct catalogue catalogue = {0};
    struct trace_input input = {0};
    struct nettrace_options options = {&catalogue, .skip_stacks = true};
    enum exit_status status = EXIT_BAD_INPUT;
    if (trace_input_load_catalogue(&catalogue, arguments, error) &&
        trace_input_open(&input, arguments->operands.items[0], error) &&
        trace_input_start(&input, options, error)) {
        nettrace_reader_skip(input.reader);
        status = judge(&input, arguments_flag(arguments, "json"), error);
    }
    trace_input_close(&input);
    catalogue_free(&catalogue);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "TRACE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Check the general invariants of any trace",
    .description = "Checks framing, the end marker, metadata, stack ids, time order, sequence "
                   "numbers and payloads, and gives the byte offset of the first few violations of "
                   "each. The status is 1 if there are any. Lost events are counted, and are no "
                   "violation. TRACE may be - for standard input.",
    .options =
        (const struct command_option[]){
            {"json", NULL, "print one JSON document", false},
            MANIFEST_OPTION,
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"check trace.nettrace", "is this trace well formed?"},
            {"check --manifest ClrEtwAll.man trace.nettrace", "do its payloads fit this manifest?"},
            {0},
        },
    .run = run,
};
