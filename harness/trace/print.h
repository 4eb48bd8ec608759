// Events as text for people, and as JSON Lines. docs/traces.md describes both.
#ifndef TRACE_PRINT_H
#define TRACE_PRINT_H

#include "nettrace/summary.h"
#include "trace/methods.h"

// What need not be worked out again for each event of a type.
struct nettrace_type_json {
    struct text common;
    struct text last_stack; // its addresses, as bytes; most events have the stack of the last one
    struct text last_stack_json;
};

// Events come in runs from one thread.
struct nettrace_thread_json {
    uint32_t process;
    uint64_t thread;
    size_t length;
    char bytes[64];
};

struct nettrace_printer {
    const struct nettrace_header *header;
    const struct nettrace_methods *methods; // NULL to leave stacks unnamed
    struct text output;                     // the caller writes it out and truncates it
    struct nettrace_payload payload;
    ARRAY_OF(struct nettrace_type_json) type_json; // by type index
    struct nettrace_thread_json last_thread;
};

// Each appends to `output`, whose `failed` says whether memory ran out.
void nettrace_print_text(struct nettrace_printer *printer, const struct nettrace_event *event);
void nettrace_print_json(struct nettrace_printer *printer, const struct nettrace_event *event);
void nettrace_printer_free(struct nettrace_printer *printer);

// The payload's bytes from `first` on, in hexadecimal.
void nettrace_print_bytes(struct text *text, const struct nettrace_event *event, size_t first);

#endif
