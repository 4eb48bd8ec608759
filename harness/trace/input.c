#include "trace/input.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool trace_input_open(struct trace_input *input, const char *path, struct error *error)
{
    bool is_standard = strcmp(path, "-") == 0;
    *input = (struct trace_input){
        .name = is_standard ? "standard input" : path,
        .descriptor = is_standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC),
    };
    if (input->descriptor < 0)
        return FAIL_ERRNO(error, "cannot open %s", input->name);
    if (isatty(input->descriptor))
        return FAIL(error, "%s is a terminal; pipe a trace into it, or name a file", input->name);
    input->start = lseek(input->descriptor, 0, SEEK_CUR);
    return true;
}

// Whoever made the pipe may have left it non-blocking.
static ssize_t read_waiting(void *context, void *buffer, size_t size)
{
    struct pollfd source = {.fd = ((struct trace_input *)context)->descriptor, .events = POLLIN};
    for (;;) {
        ssize_t got = read(source.fd, buffer, size);
        if (got >= 0 || (errno != EAGAIN && errno != EINTR))
            return got;
        poll(&source, 1, -1);
    }
}

struct nettrace_source trace_input_source(struct trace_input *input)
{
    return (struct nettrace_source){.read = read_waiting, .context = input};
}

static bool copy_into(struct trace_input *input, int copy, struct error *error)
{
    char bytes[64 * 1024];
    ssize_t got;
    while ((got = read_waiting(input, bytes, sizeof bytes)) > 0) {
        if (!file_write_all(copy, bytes, (size_t)got))
            return FAIL_ERRNO(error, "cannot copy %s to a temporary file", input->name);
    }
    return got == 0 || FAIL_ERRNO(error, "cannot read %s", input->name);
}

bool trace_input_make_rewindable(struct trace_input *input, struct error *error)
{
    if (input->start >= 0)
        return true;
    const char *folder = getenv("TMPDIR");
    struct text path = {0};
    text_format(&path, "%s/epconform-XXXXXX", folder && *folder ? folder : "/tmp");
    int copy = path.failed ? -1 : mkostemp(path.bytes, O_CLOEXEC);
    if (copy < 0)
        error_set_errno(error, "cannot make the temporary file %s", text_string(&path));
    else
        unlink(path.bytes);
    text_free(&path);
    if (copy < 0)
        return false;
    bool copied = copy_into(input, copy, error);
    close(input->descriptor);
    input->descriptor = copy;
    input->start = 0;
    return copied;
}

bool trace_input_start(struct trace_input *input, struct nettrace_options options,
                       struct error *error)
{
    if (input->start >= 0 && lseek(input->descriptor, input->start, SEEK_SET) < 0)
        return FAIL_ERRNO(error, "cannot go back to the start of %s", input->name);
    nettrace_reader_free(input->reader);
    input->reader = nettrace_reader_create(trace_input_source(input), options);
    if (!input->reader)
        return FAIL_MEMORY(error);
    input->summary = nettrace_reader_summary(input->reader);
    return true;
}

enum trace_outcome trace_input_outcome(const struct trace_input *input, struct error *error)
{
    const struct nettrace_summary *summary = input->summary;
    if (summary->fault == NETTRACE_SOUND)
        return TRACE_CLEAN;
    if (summary->fault == NETTRACE_UNREADABLE && summary->cause.offset == 0)
        error_set(error, "%s: %s", input->name, summary->cause.message);
    else
        error_set(error, "%s: byte %" PRIu64 ": %s", input->name, summary->cause.offset,
                  summary->cause.message);
    return summary->fault == NETTRACE_DAMAGED ? TRACE_FLAWED : TRACE_UNUSABLE;
}

void trace_input_close(struct trace_input *input)
{
    nettrace_reader_free(input->reader);
    if (input->name && input->descriptor >= 0)
        close(input->descriptor);
}
