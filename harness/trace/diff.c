#include "trace/output.h"
#include "trace/tools.h"
#include "trace/trace_diff.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_HELD_MIB = 128, // of each trace
};

#define TOO_MANY_EVENTS                                                                            \
    "the events were not compared one by one, since a trace has more than %d MiB of them; "        \
    "select some with --provider or --event"

struct operand {
    struct trace_input input;
    struct nettrace_filter filter;
    struct trace_side side;
    struct error fault;
};

// A damaged trace is still compared as far as it goes.
static bool load(struct operand *operand, const char *path, const struct trace_request *request,
                 struct error *error)
{
    struct nettrace_options options = {catalogue_lookup(&request->catalogue), .skip_stacks = true,
                                       .skip_payload_check = true};
    if (!trace_input_open(&operand->input, path, error) ||
        !trace_input_start(&operand->input, options, error))
        return false;
    operand->filter = request->filter;
    operand->filter.header = &operand->input.summary->header;
    operand->side.summary = operand->input.summary;
    operand->side.most_held = (size_t)MOST_HELD_MIB << 20;
    operand->side.holds_no_events |= request->is_schema_only;
    operand->side.normaliser.options.ignore = request->ignore;
    const struct nettrace_event *event = NULL;
    while (nettrace_reader_next(operand->input.reader, &event) == NETTRACE_EVENT) {
        trace_span_add(&operand->side.span, operand->filter.header, event);
        if (nettrace_filter_wants(&operand->filter, event))
            trace_side_add(&operand->side, event);
    }
    return trace_input_outcome(&operand->input, &operand->fault) != TRACE_UNUSABLE ||
           FAIL(error, "%s", operand->fault.message);
}

static bool differs(const struct trace_diff *diff)
{
    return diff->differences.count > 0 || diff->events.length > 0 ||
           (diff->rare.count > 0 && !diff->is_schema_only);
}

static json_t *make_list(const trace_differences *differences)
{
    json_t *list = json_array();
    ARRAY_FOR_EACH(const struct trace_difference, difference, differences)
        list = output_append_json(list, json_pack("{sssoso}", "kind", difference->kind, "event",
                                                  output_text_json(difference->event), "message",
                                                  output_text_json(difference->message)));
    return list;
}

static json_t *make_document(const struct trace_diff *diff)
{
    return json_pack("{sisbsososssb}", "format", 1, "same", !differs(diff), "differences",
                     make_list(&diff->differences), "rare", make_list(&diff->rare), "events",
                     text_string(&diff->events), "too_many_events", diff->has_too_many_events);
}

static void append_row(struct text *text, const struct trace_difference *difference)
{
    text_format(text, "%-11s ", difference->kind);
    text_append_safely(text, difference->event);
    text_append(text, *difference->event ? ": " : "");
    text_append_safely(text, difference->message);
    text_append_char(text, '\n');
}

static void append_heading(struct text *text, const char *heading)
{
    text_format(text, "%s%s\n", text->length > 0 ? "\n" : "", heading);
}

static bool print_text(const struct trace_diff *diff, uint64_t event_count, struct error *error)
{
    struct text text = {0};
    // Two runs of an application differ in most counts, which would bury the rest.
    for (int counts = 0; counts <= 1; counts++) {
        ARRAY_FOR_EACH(const struct trace_difference, difference, &diff->differences) {
            if ((strcmp(difference->kind, "count") == 0) == counts)
                append_row(&text, difference);
        }
    }
    if (!differs(diff) && diff->is_schema_only)
        text_append(&text, "The events that both traces have are declared alike.\n");
    else if (!differs(diff))
        text_format(&text, "The traces are the same after normalising (%" PRIu64 " events).\n",
                    event_count);
    if (diff->rare.count > 0)
        append_heading(&text, "In one trace only, and so rare there that it may be chance:");
    ARRAY_FOR_EACH(const struct trace_difference, difference, &diff->rare)
        append_row(&text, difference);
    if (diff->events.length > 0)
        append_heading(&text, "The first events that differ, thread by thread:");
    text_append(&text, text_string(&diff->events));
    if (diff->has_too_many_events)
        text_format(&text, "\nNote: " TOO_MANY_EVENTS ".\n", MOST_HELD_MIB);
    return output_print_text(&text, error);
}

static bool print_diff(struct trace_diff *diff, struct operand *before, struct operand *after,
                       const struct trace_request *request, struct error *error)
{
    if (nettrace_filter_is_set(&after->filter) && before->side.count + after->side.count == 0) {
        nettrace_filter_explain(&after->filter, after->input.summary, error);
        return false;
    }
    if (!trace_diff_make(diff, &before->side, &after->side, (size_t)request->most_lines, error))
        return false;
    if (diff->has_too_many_events && !differs(diff))
        return FAIL(error, "the types and counts are the same, but " TOO_MANY_EVENTS,
                    MOST_HELD_MIB);
    return request->as_json ? output_print_json(make_document(diff), error)
                            : print_text(diff, after->side.count, error);
}

static enum trace_outcome compare(struct operand *before, struct operand *after,
                                  const struct trace_request *request, struct error *error)
{
    struct trace_diff diff = {.is_schema_only = request->is_schema_only};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    if (print_diff(&diff, before, after, request, error)) {
        const char *first = before->fault.message;
        const char *second = after->fault.message;
        error_set(error, "%s%s%s", first, *first && *second ? "\n" : "", second);
        outcome = differs(&diff) || *first || *second ? TRACE_HAS_PROBLEMS : TRACE_CLEAN;
    }
    trace_diff_free(&diff);
    return outcome;
}

enum trace_outcome trace_run_diff(struct trace_request *request, struct error *error)
{
    const char *const *paths = request->paths;
    struct operand operands[2] = {0};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    bool loaded = load(&operands[0], paths[0], request, error);
    operands[1].side.holds_no_events = operands[0].side.holds_no_events;
    if (loaded && load(&operands[1], paths[1], request, error))
        outcome = compare(&operands[0], &operands[1], request, error);
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        trace_side_free(&operands[i].side);
        nettrace_filter_free(&operands[i].filter);
        trace_input_close(&operands[i].input);
    }
    return outcome;
}
