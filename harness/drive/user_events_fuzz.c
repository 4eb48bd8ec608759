// The input is the stand-in's packets, each after its size as a u16. The trace that they become
// must be well framed, and lack only the events that the kernel found too large.
#include "drive/tracepoint_trace.h"
#include "ipc/stand_in.h"
#include "nettrace/cursor.h"

#include <errno.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void read_back(const struct text *trace, const struct catalogue *catalogue, size_t too_large)
{
    struct nettrace_bytes bytes = {trace->bytes, trace->length};
    struct nettrace_reader *reader =
        nettrace_reader_create(nettrace_source_of_bytes(&bytes),
                               (struct nettrace_options){.lookup = catalogue_lookup(catalogue)});
    if (!reader)
        abort();
    nettrace_reader_skip(reader);
    const struct nettrace_summary *summary = nettrace_reader_summary(reader);
    if (summary->violations[NETTRACE_FRAMING].count > 0 || summary->lost != too_large)
        abort();
    nettrace_reader_free(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct catalogue catalogue;
    struct error error;
    if (catalogue.events.count == 0 && !catalogue_load(&catalogue, &error))
        abort();
    struct ipc_provider providers[] = {
        {.name = "Microsoft-Windows-DotNETRuntime", .tracepoint = "runtime"},
        {.name = IPC_CALLS_PROVIDER}};
    struct ipc_session request = {.providers = providers, .provider_count = 1 + size % 2};
    struct tracepoint_trace *trace = tracepoint_trace_create(&request, &catalogue, 1);
    if (!trace)
        abort();
    struct cursor input = {bytes, bytes + size, false};
    size_t too_large = 0;
    while (cursor_left(&input) > 0) {
        struct cursor packet = cursor_split(&input, cursor_u16(&input));
        if (packet.failed || !tracepoint_trace_add(trace, packet.at, cursor_left(&packet), &error))
            break;
        struct stand_in_header header = {0};
        cursor_copy(&packet, &header, sizeof header);
        too_large += header.call == STAND_IN_WRITE && header.error == EMSGSIZE;
    }
    tracepoint_trace_end(trace, true);
    read_back(&trace->writer.bytes, &catalogue, too_large);
    tracepoint_trace_free(trace);
    return 0;
}
