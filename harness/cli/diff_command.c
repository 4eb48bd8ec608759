#include "cli/trace_input.h"
#include "trace/filter.h"
#include "trace/trace_diff.h"

#include <math.h>
#include <string.h>

struct operand {
    struct trace_input input;
    struct nettrace_trace trace;
    struct error fault;
};

// False if a filter was given and leaves nothing, with the reason in `error`.
static bool keep_wanted(struct nettrace_trace *trace, const struct arguments *arguments,
                        struct error *error)
{
    struct nettrace_filter filter = {
        .providers = arguments_values(arguments, "provider"),
        .events = arguments_values(arguments, "event"),
        .from_ms = -INFINITY,
        .to_ms = INFINITY,
        .header = &trace->summary->header,
    };
    size_t kept = 0;
    for (size_t i = 0; i < trace->events.count; i++) {
        if (nettrace_filter_wants(&filter, &trace->events.items[i]))
            trace->events.items[kept++] = trace->events.items[i];
    }
    trace->events.count = kept;
    bool has_events = kept > 0 || filter.providers->count + filter.events->count == 0;
    if (!has_events)
        nettrace_filter_explain(&filter, trace->summary, error);
    nettrace_filter_free(&filter);
    return has_events;
}

// A damaged trace is still compared as far as it goes.
static bool load(struct operand *operand, const char *path, const struct catalogue *catalogue,
                 struct error *error)
{
    if (!trace_input_open(&operand->input, path, error) ||
        !nettrace_trace_begin(&operand->trace, trace_input_source(&operand->input), catalogue,
                              error) ||
        !nettrace_trace_read(&operand->trace, SIZE_MAX, error))
        return false;
    operand->input.summary = operand->trace.summary;
    return trace_input_status(&operand->input, &operand->fault) != EXIT_BAD_INPUT ||
           FAIL(error, "%s", operand->fault.message);
}

static bool differs(const struct trace_diff *diff)
{
    return diff->differences.count > 0 || diff->events.length > 0;
}

static json_t *make_document(const struct trace_diff *diff)
{
    json_t *list = json_array();
    for (size_t i = 0; i < diff->differences.count; i++) {
        const struct trace_difference *difference = &diff->differences.items[i];
        list = trace_input_append_json(
            list, json_pack("{sssoso}", "kind", difference->kind, "event",
                            trace_input_text_json(difference->event), "message",
                            trace_input_text_json(difference->message)));
    }
    return json_pack("{sisbsoss}", "format", 1, "same", !differs(diff), "differences", list,
                     "events", text_string(&diff->events));
}

static bool print_text(const struct trace_diff *diff, size_t event_count, struct error *error)
{
    struct text text = {0};
    for (size_t i = 0; i < diff->differences.count; i++) {
        const struct trace_difference *difference = &diff->differences.items[i];
        text_format(&text, "%-11s ", difference->kind);
        text_append_printable(&text, difference->event, strlen(difference->event));
        text_append(&text, *difference->event ? ": " : "");
        text_append_printable(&text, difference->message, strlen(difference->message));
        text_append_char(&text, '\n');
    }
    if (diff->events.length > 0)
        text_format(&text, "%sThe first events that differ, thread by thread:\n%s",
                    text.length > 0 ? "\n" : "", text_string(&diff->events));
    if (!differs(diff))
        text_format(&text, "The traces are the same after normalising (%zu events).\n",
                    event_count);
    return trace_input_print_text(&text, error);
}

static enum exit_status compare(struct operand *before, struct operand *after,
                                const struct arguments *arguments, struct error *error)
{
    struct error reason;
    bool has_events = keep_wanted(&before->trace, arguments, &reason);
    if (!keep_wanted(&after->trace, arguments, &reason) && !has_events) {
        *error = reason;
        return EXIT_BAD_INPUT;
    }
    const string_array *fields = arguments_values(arguments, "ignore");
    struct names ignore = {fields->items, fields->count};
    struct trace_diff diff = {0};
    uint64_t most_lines = 1;
    enum exit_status status = EXIT_BAD_INPUT;
    if (arguments_number(arguments, "lines", 1, UINT32_MAX, &most_lines, error) &&
        trace_diff_make(&diff, &before->trace, &after->trace, ignore, (size_t)most_lines, error) &&
        (arguments_flag(arguments, "json") ? trace_input_print_json(make_document(&diff), error)
                                           : print_text(&diff, after->trace.events.count, error))) {
        const char *first = before->fault.message;
        const char *second = after->fault.message;
        error_set(error, "%s%s%s", first, *first && *second ? "\n" : "", second);
        status = differs(&diff) || *first || *second ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
    }
    trace_diff_free(&diff);
    return status;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    const char **paths = arguments->operands.items;
    struct catalogue catalogue = {0};
    struct operand operands[2] = {0};
    enum exit_status status = EXIT_BAD_INPUT;
    if (strcmp(paths[0], "-") == 0 && strcmp(paths[1], "-") == 0)
        error_set(error, "only one of the traces can be standard input");
    else if (trace_input_load_catalogue(&catalogue, arguments, error) &&
             load(&operands[0], paths[0], &catalogue, error) &&
             load(&operands[1], paths[1], &catalogue, error))
        status = compare(&operands[0], &operands[1], arguments, error);
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        nettrace_trace_free(&operands[i].trace);
        trace_input_close(&operands[i].input);
    }
    catalogue_free(&catalogue);
    return status;
}

const struct command diff_command = {
    .name = "diff",
    .operands = "OLD.nettrace NEW.nettrace",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "Compare two traces",
    .description = "Lists the event types that appeared or vanished, changed versions and payload "
                   "layouts, and counts that differ. Then it shows the first differing event in "
                   "context, after normalising as for a golden trace: times, paths, ids and "
                   "addresses do not count. The status is 1 if the traces differ or are damaged.",
    .options =
        (const struct command_option[]){
            {"json", NULL, "print one JSON document", false},
            {"provider", "NAME", "only this provider; * and ? are wildcards", true},
            {"event", "NAME", "only this event: a name, PROVIDER/NAME, or an id", true},
            {"ignore", "FIELD", "a field's values, or $version, $activity, $related, $thread",
             true},
            {"lines", "N", "go on until this many differing events have been shown", false},
            MANIFEST_OPTION,
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"diff before.nettrace after.nettrace", "what did the change do to the events?"},
            {"diff a.nettrace b.nettrace --event 'GC*' --ignore Count", "collections only"},
            {0},
        },
    .run = run,
};
