#include "base/number.h"
#include "cli/trace_input.h"
#include "trace/filter.h"
#include "trace/order.h"
#include "trace/print.h"

#include <math.h>
#include <unistd.h>

enum {
    WRITE_SIZE = 64 * 1024
};

struct dump {
    struct catalogue catalogue;
    struct trace_input input;
    struct nettrace_filter filter;
    bool is_filtered;
    struct nettrace_methods methods;
    struct nettrace_order order;
    struct nettrace_printer printer;
    bool as_json;
    bool as_written;
};

static bool read_time(const struct arguments *arguments, const char *name, double *milliseconds,
                      struct error *error)
{
    const char *value = arguments_value(arguments, name);
    return !value || number_parse_real(value, milliseconds) ||
           FAIL(error, "--%s takes a number of milliseconds, not '%s'", name, value);
}

static bool read_filter(struct dump *dump, const struct arguments *arguments, struct error *error)
{
    struct nettrace_filter *filter = &dump->filter;
    filter->providers = arguments_values(arguments, "provider");
    filter->events = arguments_values(arguments, "event");
    filter->from_ms = -INFINITY;
    filter->to_ms = INFINITY;
    const string_array *threads = arguments_values(arguments, "thread");
    for (size_t i = 0; i < threads->count; i++) {
        uint64_t thread;
        if (!number_parse_unsigned(threads->items[i], &thread))
            return FAIL(error, "--thread takes a thread id, not '%s'", threads->items[i]);
        if (!ARRAY_PUSH(&filter->threads, thread))
            return FAIL_MEMORY(error);
    }
    if (!read_time(arguments, "from", &filter->from_ms, error) ||
        !read_time(arguments, "to", &filter->to_ms, error))
        return false;
    dump->is_filtered = filter->providers->count + filter->events->count + threads->count > 0 ||
                        isfinite(filter->from_ms) || isfinite(filter->to_ms);
    return filter->from_ms <= filter->to_ms || FAIL(error, "--from is later than --to");
}

// Rundown names the methods at the end of a trace, so they take a pass of their own.
static bool read_methods(struct dump *dump, struct error *error)
{
    struct nettrace_options options = {&dump->catalogue, .skip_stacks = true,
                                       .skip_payload_check = true};
    if (!trace_input_make_rewindable(&dump->input, error) ||
        !trace_input_start(&dump->input, options, error))
        return false;
    const struct nettrace_event *event = NULL;
    while (nettrace_reader_next(dump->input.reader, &event) == NETTRACE_EVENT) {
        if (!nettrace_methods_add(&dump->methods, event))
            return FAIL_MEMORY(error);
    }
    nettrace_methods_sort(&dump->methods);
    dump->printer.methods = &dump->methods;
    return true;
}

static bool prepare(struct dump *dump, const struct arguments *arguments, struct error *error)
{
    bool names_stacks = arguments_flag(arguments, "stacks");
    dump->as_json = arguments_flag(arguments, "json");
    dump->as_written = arguments_flag(arguments, "as-written");
    struct nettrace_options options = {
        .catalogue = &dump->catalogue,
        .skip_stacks = !names_stacks && !dump->as_json,
        .skip_payload_check = true,
    };
    if (!read_filter(dump, arguments, error) ||
        !trace_input_load_catalogue(&dump->catalogue, arguments, error) ||
        !trace_input_open(&dump->input, arguments->operands.items[0], error) ||
        (names_stacks && !read_methods(dump, error)) ||
        !trace_input_start(&dump->input, options, error))
        return false;
    dump->filter.header = dump->printer.header = &dump->input.summary->header;
    dump->order = (struct nettrace_order){
        .reader = dump->input.reader,
        .wants = dump->is_filtered ? nettrace_filter_wants : NULL,
        .context = &dump->filter,
    };
    return true;
}

static const struct nettrace_event *next_event(struct dump *dump)
{
    const struct nettrace_event *event = NULL;
    if (!dump->as_written)
        return nettrace_order_next(&dump->order, &event) == NETTRACE_EVENT ? event : NULL;
    while (nettrace_reader_next(dump->input.reader, &event) == NETTRACE_EVENT) {
        if (!dump->is_filtered || nettrace_filter_wants(&dump->filter, event))
            return event;
    }
    return NULL;
}

static bool write_output(struct text *output, struct error *error)
{
    if (output->failed)
        return FAIL_MEMORY(error);
    if (!file_write_all(STDOUT_FILENO, text_string(output), output->length))
        return FAIL_ERRNO(error, "cannot write to standard output");
    text_truncate(output, 0);
    return true;
}

static enum exit_status print_events(struct dump *dump, struct error *error)
{
    struct text *output = &dump->printer.output;
    bool any = false;
    for (const struct nettrace_event *event; (event = next_event(dump)); any = true) {
        if (dump->as_json)
            nettrace_print_json(&dump->printer, event);
        else
            nettrace_print_text(&dump->printer, event);
        if (output->length >= WRITE_SIZE && !write_output(output, error))
            return EXIT_BAD_INPUT;
    }
    output->failed |= dump->order.out_of_memory;
    if (!write_output(output, error))
        return EXIT_BAD_INPUT;
    enum exit_status status = trace_input_status(&dump->input, error);
    if (status != EXIT_AS_EXPECTED || any || !dump->is_filtered)
        return status;
    nettrace_filter_explain(&dump->filter, dump->input.summary, error);
    return EXIT_BAD_INPUT;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct dump dump = {0};
    enum exit_status status =
        prepare(&dump, arguments, error) ? print_events(&dump, error) : EXIT_BAD_INPUT;
    nettrace_printer_free(&dump.printer);
    nettrace_order_free(&dump.order);
    nettrace_methods_free(&dump.methods);
    nettrace_filter_free(&dump.filter);
    trace_input_close(&dump.input);
    catalogue_free(&dump.catalogue);
    return status;
}

const struct command dump_command = {
    .name = "dump",
    .operands = "TRACE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the events in a trace",
    .description = "Prints one event a line, in time order: milliseconds from the start of the "
                   "trace, the thread, the provider and event, and the fields. TRACE may be - for "
                   "standard input. For a damaged trace it prints every event before the fault, "
                   "then the byte offset and the cause, and the status is 1. If the filters leave "
                   "nothing, the status is 2.",
    .options =
        (const struct command_option[]){
            {"json", NULL, "print JSON Lines", false},
            {"stacks", NULL, "print stacks, with the method names that the trace gives", false},
            {"provider", "NAME", "only this provider; * and ? are wildcards", true},
            {"event", "NAME", "only this event: a name, PROVIDER/NAME, or an id", true},
            {"thread", "ID", "only this thread", true},
            {"from", "MS", "only events at or after this time", false},
            {"to", "MS", "only events at or before this time", false},
            {"as-written", NULL, "keep the order of the file, and do not sort by time", false},
            MANIFEST_OPTION,
            {0},
        },
    .examples =
        (const struct command_example[]){
            {"dump trace.nettrace --event 'GCSuspend*'", "each suspension"},
            {"dump trace.nettrace --event ThreadSample --stacks --to 50", "the first samples"},
            {"dump --json trace.nettrace", "every field, for jq"},
            {0},
        },
    .run = run,
};
