// The trace that a command reads: a file, or standard input for "-".
#ifndef CLI_TRACE_INPUT_H
#define CLI_TRACE_INPUT_H

#include "cli/arguments.h"
#include "nettrace/reader.h"

#include <jansson.h>

#define MANIFEST_OPTION                                                                            \
    {                                                                                              \
        "manifest", "FILE", "decode events by this ETW manifest, such as ClrEtwAll.man", true      \
    }

struct trace_input {
    const char *name; // for messages
    int descriptor;
    off_t start;
    struct nettrace_reader *reader;
    const struct nettrace_summary *summary;
};

// The shipped catalogue, overlaid with the command's manifests. Free it even after a failure.
bool trace_input_load_catalogue(struct catalogue *catalogue, const struct arguments *arguments,
                                struct error *error);

// Close the input even after a failure.
bool trace_input_open(struct trace_input *input, const char *path, struct error *error);
struct nettrace_source trace_input_source(struct trace_input *input);
// Lets trace_input_start be called more than once, by copying a pipe to a temporary file.
bool trace_input_make_rewindable(struct trace_input *input, struct error *error);
// Makes `reader`, at the start of the trace.
bool trace_input_start(struct trace_input *input, struct nettrace_options options,
                       struct error *error);
// What the reading came to: 0, or with a message, 1 for damage and 2 for what cannot be read.
enum exit_status trace_input_status(const struct trace_input *input, struct error *error);
void trace_input_close(struct trace_input *input);

// Each gives NULL when memory runs out, and takes NULL to mean that it already has.
// Text that may hold controls or invalid UTF-8 has them escaped.
json_t *trace_input_text_json(const char *string);
json_t *trace_input_append_json(json_t *array, json_t *entry);
json_t *trace_input_problem_json(const struct nettrace_problem *problem);
// Prints a document and releases it. A NULL one means that memory ran out.
bool trace_input_print_json(json_t *document, struct error *error);
// Prints a text and frees it.
bool trace_input_print_text(struct text *text, struct error *error);

#endif
