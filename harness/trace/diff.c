// The `diff` command: loads two traces, compares them (trace_diff.h), and prints the result.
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

struct compared_trace {
    struct trace_input input;
    struct nettrace_filter filter;
    struct trace_side side;
    struct error fault;
};

// A damaged trace is still compared as far as it goes.
static bool load(struct compared_trace *trace, const char *path,
                 const struct trace_request *request, struct error *error)
{
    struct nettrace_options options = {catalogue_lookup(&request->catalogue), .skip_stacks = true,
                                       .skip_payload_check = true};
    if (!trace_input_open(&trace->input, path, error) ||
        !trace_input_start(&trace->input, options, error))
        return false;
    trace->filter = request->filter;
    trace->filter.header = &trace->input.summary->header;
    trace->side.summary = trace->input.summary;
    trace->side.most_held = (size_t)MOST_HELD_MIB << 20;
    trace->side.holds_no_events |= request->is_schema_only;
    trace->side.normaliser.options.ignore = request->ignore;
    const struct nettrace_event *event = NULL;
    while (nettrace_reader_next(trace->input.reader, &event) == NETTRACE_EVENT) {
        trace_span_add(&trace->side.span, trace->filter.header, event);
        if (nettrace_filter_wants(&trace->filter, event))
            trace_side_add(&trace->side, event);
    }
    return trace_input_outcome(&trace->input, &trace->fault) != TRACE_UNUSABLE ||
           FAIL(error, "%s", trace->fault.message);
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
    text_format_safely(text, "%-11s %s%s%s\n", difference->kind, difference->event,
                       *difference->event ? ": " : "", difference->message);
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
        text_format(&text, "%sIn one trace only, and so rare there that it may be chance:\n",
                    text.length > 0 ? "\n" : "");
    ARRAY_FOR_EACH(const struct trace_difference, difference, &diff->rare)
        append_row(&text, difference);
    if (diff->events.length > 0)
        text_format(&text, "%sThe first events that differ, thread by thread:\n",
                    text.length > 0 ? "\n" : "");
    text_append(&text, text_string(&diff->events));
    if (diff->has_too_many_events)
        text_format(&text, "\nNote: " TOO_MANY_EVENTS ".\n", MOST_HELD_MIB);
    return output_print_text(&text, error);
}

static bool print_diff(struct trace_diff *diff, struct compared_trace *before,
                       struct compared_trace *after, const struct trace_request *request,
                       struct error *error)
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

static enum trace_outcome compare(struct compared_trace *before, struct compared_trace *after,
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
    struct compared_trace traces[2] = {0};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    bool loaded = load(&traces[0], paths[0], request, error);
    traces[1].side.holds_no_events = traces[0].side.holds_no_events;
    if (loaded && load(&traces[1], paths[1], request, error))
        outcome = compare(&traces[0], &traces[1], request, error);
    for (size_t i = 0; i < COUNT_OF(traces); i++) {
        trace_side_free(&traces[i].side);
        nettrace_filter_free(&traces[i].filter);
        trace_input_close(&traces[i].input);
    }
    return outcome;
}
