// The trace that a command reads: a file, or standard input for "-".
#ifndef TRACE_INPUT_H
#define TRACE_INPUT_H

#include "catalogue/catalogue.h"

enum trace_outcome {
    TRACE_CLEAN,
    TRACE_HAS_PROBLEMS, // damaged, or different from the other
    TRACE_UNUSABLE,
};

struct trace_input {
    const char *name; // for messages
    int descriptor;
    int64_t start;
    struct nettrace_reader *reader;
    const struct nettrace_summary *summary;
};

// Close the input even after a failure.
bool trace_input_open(struct trace_input *input, const char *path, struct error *error);
// Lets trace_input_start be called more than once, by copying a pipe to a temporary file.
bool trace_input_make_rewindable(struct trace_input *input, struct error *error);
// Makes `reader`, at the start of the trace.
bool trace_input_start(struct trace_input *input, struct nettrace_options options,
                       struct error *error);
// What the reading came to, with a message, unless it is clean.
enum trace_outcome trace_input_outcome(const struct trace_input *input, struct error *error);
void trace_input_close(struct trace_input *input);

#endif
