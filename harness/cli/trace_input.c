#include "cli/trace_input.h"

#include "manifest/manifest.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool trace_input_load_catalogue(struct catalogue *catalogue, const struct arguments *arguments,
                                struct error *error)
{
    const string_array *manifests = arguments_values(arguments, "manifest");
    bool loaded = catalogue_load(catalogue, error);
    for (size_t i = 0; loaded && i < manifests->count; i++)
        loaded = manifest_overlay(catalogue, manifests->items[i], error);
    return loaded;
}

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

enum exit_status trace_input_status(const struct trace_input *input, struct error *error)
{
    const struct nettrace_summary *summary = input->summary;
    if (summary->fault == NETTRACE_SOUND)
        return EXIT_AS_EXPECTED;
    if (summary->fault == NETTRACE_UNREADABLE && summary->cause.offset == 0)
        error_set(error, "%s: %s", input->name, summary->cause.message);
    else
        error_set(error, "%s: byte %" PRIu64 ": %s", input->name, summary->cause.offset,
                  summary->cause.message);
    return summary->fault == NETTRACE_DAMAGED ? EXIT_UNEXPECTED : EXIT_BAD_INPUT;
}

void trace_input_close(struct trace_input *input)
{
    nettrace_reader_free(input->reader);
    if (input->name && input->descriptor >= 0)
        close(input->descriptor);
}

json_t *trace_input_text_json(const char *string)
{
    struct text safe = {0};
    text_append_printable(&safe, string, strlen(string));
    json_t *value = safe.failed ? NULL : json_string(text_string(&safe));
    text_free(&safe);
    return value;
}

json_t *trace_input_problem_json(const struct nettrace_problem *problem)
{
    return json_pack("{sIso}", "offset", (json_int_t)problem->offset, "message",
                     trace_input_text_json(problem->message));
}

json_t *trace_input_append_json(json_t *array, json_t *entry)
{
    if (json_array_append_new(array, entry) == 0)
        return array;
    json_decref(array);
    return NULL;
}

bool trace_input_print_json(json_t *document, struct error *error)
{
    if (!document)
        return FAIL_MEMORY(error);
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(document);
    return true;
}

bool trace_input_print_text(struct text *text, struct error *error)
{
    fputs(text_string(text), stdout);
    bool printed = !text->failed || FAIL_MEMORY(error);
    text_free(text);
    return printed;
}
