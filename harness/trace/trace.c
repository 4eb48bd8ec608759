#include "trace/trace.h"

#include "platform/io.h"
#include "trace/keep.h"

#include <stdlib.h>

bool nettrace_trace_begin(struct nettrace_trace *trace, struct nettrace_source source,
                          const struct catalogue *catalogue, struct error *error)
{
    *trace = (struct nettrace_trace){
        .reader = nettrace_reader_create(
            source, (struct nettrace_options){.knowledge = catalogue_knowledge(catalogue)}),
    };
    if (!trace->reader)
        return FAIL_MEMORY(error);
    trace->summary = nettrace_reader_summary(trace->reader);
    return true;
}

bool nettrace_trace_read(struct nettrace_trace *trace, size_t most, struct error *error)
{
    for (; most > 0 && !trace->finished; most--) {
        const struct nettrace_event *event = NULL;
        enum nettrace_status status = nettrace_reader_next(trace->reader, &event);
        if (status != NETTRACE_EVENT) {
            if (status != NETTRACE_WAITING)
                nettrace_trace_finish(trace);
            break;
        }
        struct nettrace_event copy = *event;
        if (!nettrace_event_keep(&copy, &trace->arena) || !ARRAY_PUSH(&trace->events, copy) ||
            !nettrace_methods_add(&trace->methods, event))
            return FAIL_MEMORY(error);
    }
    return true;
}

void nettrace_trace_finish(struct nettrace_trace *trace)
{
    struct nettrace_event *events = trace->events.items;
    for (size_t i = 1; i < trace->events.count; i++) {
        if (events[i].timestamp < events[i - 1].timestamp) {
            qsort(events, trace->events.count, sizeof *events, nettrace_event_compare);
            break;
        }
    }
    nettrace_methods_sort(&trace->methods);
    trace->finished = true;
}

static bool load(struct nettrace_trace *trace, struct nettrace_source source,
                 const struct catalogue *catalogue, struct error *error)
{
    return nettrace_trace_begin(trace, source, catalogue, error) &&
           nettrace_trace_read(trace, SIZE_MAX, error);
}

bool nettrace_trace_load(struct nettrace_trace *trace, const char *path,
                         const struct catalogue *catalogue, struct error *error)
{
    *trace = (struct nettrace_trace){0};
    int descriptor = io_open(path, IO_READ);
    if (descriptor < 0)
        return FAIL_ERRNO(error, "cannot open %s", path);
    bool loaded = load(trace, (struct nettrace_source){.descriptor = descriptor}, catalogue, error);
    io_close(descriptor);
    return loaded;
}

bool nettrace_trace_load_bytes(struct nettrace_trace *trace, const void *bytes, size_t size,
                               const struct catalogue *catalogue, struct error *error)
{
    struct nettrace_bytes source = {bytes, size};
    return load(trace, nettrace_source_of_bytes(&source), catalogue, error);
}

void nettrace_trace_free(struct nettrace_trace *trace)
{
    free(trace->events.items);
    nettrace_methods_free(&trace->methods);
    nettrace_reader_free(trace->reader);
    arena_free(&trace->arena);
    *trace = (struct nettrace_trace){0};
}
