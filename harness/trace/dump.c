// The `dump` command: prints the events of a trace, in time order or as written.
#include "trace/order.h"
#include "trace/output.h"
#include "trace/print.h"
#include "trace/tools.h"

enum {
    WRITE_SIZE = 64 * 1024
};

struct dump {
    struct trace_request *request;
    struct trace_input input;
    struct nettrace_methods methods;
    struct nettrace_order order;
    struct nettrace_printer printer;
};

// Rundown names the methods at the end of a trace, so they take a pass of their own.
static bool read_methods(struct dump *dump, struct error *error)
{
    struct nettrace_options options = {catalogue_lookup(&dump->request->catalogue),
                                       .skip_stacks = true, .skip_payload_check = true};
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

static bool prepare(struct dump *dump, struct error *error)
{
    struct trace_request *request = dump->request;
    struct nettrace_options options = {
        .lookup = catalogue_lookup(&request->catalogue),
        .skip_stacks = !request->names_stacks && !request->as_json,
        .skip_payload_check = true,
    };
    if (!trace_input_open(&dump->input, request->paths[0], error) ||
        (request->names_stacks && !read_methods(dump, error)) ||
        !trace_input_start(&dump->input, options, error))
        return false;
    request->filter.header = dump->printer.header = &dump->input.summary->header;
    dump->order = (struct nettrace_order){
        .reader = dump->input.reader,
        .wants = nettrace_filter_is_set(&request->filter) ? nettrace_filter_wants : NULL,
        .context = &request->filter,
    };
    return true;
}

static const struct nettrace_event *next_event(struct dump *dump)
{
    const struct nettrace_event *event = NULL;
    if (!dump->request->as_written)
        return nettrace_order_next(&dump->order, &event) == NETTRACE_EVENT ? event : NULL;
    while (nettrace_reader_next(dump->input.reader, &event) == NETTRACE_EVENT) {
        if (!dump->order.wants || nettrace_filter_wants(&dump->request->filter, event))
            return event;
    }
    return NULL;
}

static enum trace_outcome print_events(struct dump *dump, struct error *error)
{
    struct text *output = &dump->printer.output;
    bool any = false;
    for (const struct nettrace_event *event; (event = next_event(dump)); any = true) {
        if (dump->request->as_json)
            nettrace_print_json(&dump->printer, event);
        else
            nettrace_print_text(&dump->printer, event);
        if (output->length >= WRITE_SIZE && !output_write(output, dump->request->as_json, error))
            return TRACE_UNUSABLE;
    }
    output->failed |= dump->order.out_of_memory;
    if (!output_write(output, dump->request->as_json, error))
        return TRACE_UNUSABLE;
    enum trace_outcome outcome = trace_input_outcome(&dump->input, error);
    if (outcome != TRACE_CLEAN || any || !dump->order.wants)
        return outcome;
    nettrace_filter_explain(&dump->request->filter, dump->input.summary, error);
    return TRACE_UNUSABLE;
}

enum trace_outcome trace_run_dump(struct trace_request *request, struct error *error)
{
    struct dump dump = {.request = request};
    enum trace_outcome outcome =
        prepare(&dump, error) ? print_events(&dump, error) : TRACE_UNUSABLE;
    nettrace_printer_free(&dump.printer);
    nettrace_order_free(&dump.order);
    nettrace_methods_free(&dump.methods);
    trace_input_close(&dump.input);
    return outcome;
}
