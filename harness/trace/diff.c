#include "trace/output.h"
#include "trace/tools.h"
#include "trace/trace_diff.h"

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
    struct nettrace_options options = {catalogue_knowledge(&request->catalogue),
                                       .skip_stacks = true, .skip_payload_check = true};
    if (!trace_input_open(&operand->input, path, error) ||
        !trace_input_start(&operand->input, options, error))
        return false;
    operand->filter = request->filter;
    operand->filter.header = &operand->input.summary->header;
    operand->side.summary = operand->input.summary;
    operand->side.normaliser.options.ignore = request->ignore;
    const struct nettrace_event *event = NULL;
    while (nettrace_reader_next(operand->input.reader, &event) == NETTRACE_EVENT) {
        if (nettrace_filter_wants(&operand->filter, event))
            trace_side_add(&operand->side, event);
    }
    return trace_input_outcome(&operand->input, &operand->fault) != TRACE_UNUSABLE ||
           FAIL(error, "%s", operand->fault.message);
}

static bool differs(const struct trace_diff *diff)
{
    return diff->differences.count > 0 || diff->events.length > 0;
}

static json_t *make_document(const struct trace_diff *diff)
{
    json_t *list = json_array();
    ARRAY_FOR_EACH(const struct trace_difference, difference, &diff->differences)
        list = output_append_json(list, json_pack("{sssoso}", "kind", difference->kind, "event",
                                                  output_text_json(difference->event), "message",
                                                  output_text_json(difference->message)));
    return json_pack("{sisbsoss}", "format", 1, "same", !differs(diff), "differences", list,
                     "events", text_string(&diff->events));
}

static bool print_text(const struct trace_diff *diff, size_t event_count, struct error *error)
{
    struct text text = {0};
    ARRAY_FOR_EACH(const struct trace_difference, difference, &diff->differences) {
        text_format(&text, "%-11s ", difference->kind);
        text_append_safely(&text, difference->event);
        text_append(&text, *difference->event ? ": " : "");
        text_append_safely(&text, difference->message);
        text_append_char(&text, '\n');
    }
    if (diff->events.length > 0)
        text_format(&text, "%sThe first events that differ, thread by thread:\n",
                    text.length > 0 ? "\n" : "");
    text_append(&text, text_string(&diff->events));
    if (!differs(diff))
        text_format(&text, "The traces are the same after normalising (%zu events).\n",
                    event_count);
    return output_print_text(&text, error);
}

static enum trace_outcome compare(struct operand *before, struct operand *after,
                                  const struct trace_request *request, struct error *error)
{
    size_t event_count = after->side.normaliser.line_count;
    if (nettrace_filter_is_set(&after->filter) &&
        before->side.normaliser.line_count + event_count == 0) {
        nettrace_filter_explain(&after->filter, after->input.summary, error);
        return TRACE_UNUSABLE;
    }
    struct trace_diff diff = {0};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    if (trace_diff_make(&diff, &before->side, &after->side, (size_t)request->most_lines, error) &&
        (request->as_json ? output_print_json(make_document(&diff), error)
                          : print_text(&diff, event_count, error))) {
        const char *first = before->fault.message;
        const char *second = after->fault.message;
        error_set(error, "%s%s%s", first, *first && *second ? "\n" : "", second);
        outcome = differs(&diff) || *first || *second ? TRACE_FLAWED : TRACE_CLEAN;
    }
    trace_diff_free(&diff);
    return outcome;
}

enum trace_outcome trace_run_diff(struct trace_request *request, struct error *error)
{
    const char *const *paths = request->paths;
    struct operand operands[2] = {0};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    if (load(&operands[0], paths[0], request, error) &&
        load(&operands[1], paths[1], request, error))
        outcome = compare(&operands[0], &operands[1], request, error);
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        trace_side_free(&operands[i].side);
        nettrace_filter_free(&operands[i].filter);
        trace_input_close(&operands[i].input);
    }
    return outcome;
}
