#include "trace/test_trace.h"

#include "trace/event_copy.h"

#include <stdlib.h>

void test_trace_begin(struct test_trace *trace, struct nettrace_source source,
                      const struct catalogue *catalogue)
{
    struct nettrace_options options = {.lookup = catalogue_lookup(catalogue)};
    *trace = (struct test_trace){.reader = nettrace_reader_create(source, options)};
    cr_assert_not_null(trace->reader);
    trace->summary = nettrace_reader_summary(trace->reader);
}

static bool keep_event(struct test_trace *trace, struct nettrace_event event)
{
    uint64_t *body = arena_allocate(&trace->arena, nettrace_event_body_size(&event), 1);
    if (!body || !nettrace_event_copy_body(&event, body, &trace->arena))
        return false;
    return ARRAY_PUSH(&trace->events, event) && nettrace_methods_add(&trace->methods, &event);
}

void test_trace_read(struct test_trace *trace)
{
    const struct nettrace_event *event;
    enum nettrace_status status;
    while ((status = nettrace_reader_next(trace->reader, &event)) == NETTRACE_EVENT) {
        if (!keep_event(trace, *event))
            cr_assert_fail("out of memory");
    }
    if (status == NETTRACE_WAITING)
        return;
    if (trace->events.count > 0)
        qsort(trace->events.items, trace->events.count, sizeof *event, nettrace_event_compare);
    nettrace_methods_sort(&trace->methods);
    trace->finished = true;
}

void test_load(struct test_trace *trace, struct text *bytes)
{
    struct nettrace_bytes source = {bytes->bytes, bytes->length};
    test_trace_begin(trace, nettrace_source_of_bytes(&source), test_catalogue());
    test_trace_read(trace);
    text_free(bytes);
}

void test_trace_free(struct test_trace *trace)
{
    free(trace->events.items);
    nettrace_methods_free(&trace->methods);
    nettrace_reader_free(trace->reader);
    arena_free(&trace->arena);
    *trace = (struct test_trace){0};
}
