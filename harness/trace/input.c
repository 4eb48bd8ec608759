#include "trace/input.h"

#include "platform/fs.h"
#include "platform/io.h"

#include <inttypes.h>

bool trace_input_open(struct trace_input *input, const char *path, struct error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    *input = (struct trace_input){
        .name = is_standard ? "standard input" : path,
        .descriptor = is_standard ? io_open_standard_input() : io_open(path, IO_READ),
    };
    if (input->descriptor < 0)
        return FAIL_ERRNO(error, "cannot open %s", input->name);
    if (io_is_terminal(input->descriptor))
        return FAIL(error, "%s is a terminal; pipe a trace into it, or name a file", input->name);
    input->start = io_position(input->descriptor);
    return true;
}

static bool copy_into(struct trace_input *input, int copy, struct error *error)
{
    char bytes[64 * 1024];
    ssize_t got;
    while ((got = io_read(input->descriptor, bytes, sizeof bytes)) > 0) {
        if (!io_write_all(copy, bytes, (size_t)got))
            return FAIL_ERRNO(error, "cannot copy %s to a temporary file", input->name);
    }
    return got == 0 || FAIL_ERRNO(error, "cannot read %s", input->name);
}

bool trace_input_make_rewindable(struct trace_input *input, struct error *error)
{
    if (input->start >= 0)
        return true;
    int copy = io_open_scratch();
    if (copy < 0)
        return FAIL_ERRNO(error, "cannot make a temporary file in %s", fs_temporary_folder());
    bool copied = copy_into(input, copy, error);
    io_close(input->descriptor);
    input->descriptor = copy;
    input->start = 0;
    return copied;
}

bool trace_input_start(struct trace_input *input, struct nettrace_options options,
                       struct error *error)
{
    if (input->start >= 0 && !io_seek(input->descriptor, input->start))
        return FAIL_ERRNO(error, "cannot go back to the start of %s", input->name);
    nettrace_reader_free(input->reader);
    input->reader =
        nettrace_reader_create((struct nettrace_source){.descriptor = input->descriptor}, options);
    if (!input->reader)
        return FAIL_MEMORY(error);
    input->summary = nettrace_reader_summary(input->reader);
    return true;
}

enum trace_outcome trace_input_outcome(const struct trace_input *input, struct error *error)
{
    const struct nettrace_summary *summary = input->summary;
    if (summary->fault == NETTRACE_NO_FAULT)
        return TRACE_CLEAN;
    if (summary->fault == NETTRACE_UNREADABLE && summary->cause.offset == 0)
        error_set(error, "%s: %s", input->name, summary->cause.message);
    else
        error_set(error, "%s: byte %" PRIu64 ": %s", input->name, summary->cause.offset,
                  summary->cause.message);
    return summary->fault == NETTRACE_DAMAGED ? TRACE_HAS_PROBLEMS : TRACE_UNUSABLE;
}

void trace_input_close(struct trace_input *input)
{
    nettrace_reader_free(input->reader);
    if (input->name)
        io_close(input->descriptor);
}
