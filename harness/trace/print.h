// Events as text for people, and as JSON Lines. docs/traces.md describes both.
#ifndef TRACE_PRINT_H
#define TRACE_PRINT_H

#include "nettrace/summary.h"
#include "trace/flat_json.h"
#include "trace/methods.h"

// What need not be worked out again for each event of a type.
struct nettrace_type_json {
    struct text common;
    struct flat_json flat;
};

struct nettrace_stack_json {
    uint32_t process; // on which the names of its addresses depend
    struct text frames;
    struct text json;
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
    struct nettrace_stack_json *stacks; // a cache
};

// Each appends to `output`, whose `failed` says whether memory ran out.
void nettrace_print_text(struct nettrace_printer *printer, const struct nettrace_event *event);
void nettrace_print_json(struct nettrace_printer *printer, const struct nettrace_event *event);
void nettrace_printer_free(struct nettrace_printer *printer);

// The payload's bytes from `first` on, in hexadecimal.
void nettrace_print_bytes(struct text *text, const struct nettrace_event *event, size_t first);

#endif
