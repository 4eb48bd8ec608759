#include "roundtrip/readback.h"

#include "platform/io.h"

#include <criterion/criterion.h>
#include <string.h>

static struct test_trace loaded;

void readback_start(eventpipe_system system)
{
    system.allocate = testing_allocate;
    system.release = testing_release;
    testing_start((eventpipe_options){.no_server = true, .system = system});
}

void readback_finish(void)
{
    test_trace_free(&loaded);
    testing_finish();
}

uint64_t readback_begin(const char *name, const char *providers, uint32_t buffer_mb, bool streaming)
{
    eventpipe_file_session file = {testing_path(name), providers, buffer_mb, streaming};
    uint64_t session;
    cr_assert_eq(eventpipe_session_start(&file, &session), 0);
    return session;
}

const struct test_trace *readback_load(const char *name)
{
    test_trace_free(&loaded);
    int descriptor = io_open(testing_path(name), IO_READ);
    cr_assert_geq(descriptor, 0, "cannot open %s", name);
    test_trace_begin(&loaded, (struct nettrace_source){.descriptor = descriptor}, NULL);
    test_trace_read(&loaded);
    io_close(descriptor);
    for (int i = 0; i < NETTRACE_INVARIANT_COUNT; i++) {
        const struct nettrace_violations *broken = &loaded.summary->violations[i];
        cr_assert_eq(broken->count, 0, "%s: %s", nettrace_invariant_name(i),
                     broken->examples[0].message);
    }
    cr_assert(loaded.summary->has_end_marker);
    return &loaded;
}

const struct test_trace *readback_end(uint64_t session, const char *name)
{
    cr_assert_eq(eventpipe_session_stop(session), 0);
    return readback_load(name);
}

size_t readback_count(const struct test_trace *trace, const char *event_name)
{
    size_t count = 0;
    for (size_t i = 0; i < trace->events.count; i++)
        count += strcmp(trace->events.items[i].type->name, event_name) == 0;
    return count;
}
