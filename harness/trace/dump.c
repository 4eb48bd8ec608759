// The `dump` command: prints the events of a trace, in time order or as written.
#include "trace/output.h"
#include "trace/printing.h"
#include "trace/tools.h"

struct dump {
    struct trace_request *request;
    struct trace_input input;
    struct nettrace_methods methods;
    struct nettrace_order order;
    struct error *error;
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
    request->filter.header = &dump->input.summary->header;
    dump->order = (struct nettrace_order){
        .reader = dump->input.reader,
        .wants = nettrace_filter_is_set(&request->filter) ? nettrace_filter_wants : NULL,
        .context = &request->filter,
        .as_written = request->as_written,
    };
    return true;
}

static bool write_lines(void *context, struct text *lines)
{
    const struct dump *dump = context;
    return output_write(lines, dump->request->as_json, dump->error);
}

static enum trace_outcome print_events(struct dump *dump, struct error *error)
{
    struct nettrace_printing printing = {
        .order = &dump->order,
        .methods = dump->request->names_stacks ? &dump->methods : NULL,
        .as_json = dump->request->as_json,
        .threads = dump->request->threads,
        .write = write_lines,
        .context = dump,
    };
    if (!nettrace_print_all(&printing, error))
        return TRACE_UNUSABLE;
    enum trace_outcome outcome = trace_input_outcome(&dump->input, error);
    if (outcome != TRACE_CLEAN || printing.has_printed || !dump->order.wants)
        return outcome;
    nettrace_filter_explain(&dump->request->filter, dump->input.summary, error);
    return TRACE_UNUSABLE;
}

enum trace_outcome trace_run_dump(struct trace_request *request, struct error *error)
{
    struct dump dump = {.request = request, .error = error};
    enum trace_outcome outcome =
        prepare(&dump, error) ? print_events(&dump, error) : TRACE_UNUSABLE;
    nettrace_order_free(&dump.order);
    nettrace_methods_free(&dump.methods);
    trace_input_close(&dump.input);
    return outcome;
}
