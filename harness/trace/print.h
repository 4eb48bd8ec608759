// Events as text for people, and as JSON Lines. docs/traces.md describes both.
#ifndef TRACE_PRINT_H
#define TRACE_PRINT_H

#include "nettrace/summary.h"
#include "trace/flat_json.h"
#include "trace/methods.h"

// What need not be worked out again for each event of a type.
struct printed_type {
    struct text json; // all that the type says
    struct flat_json flat;
    struct text text;           // its title, and then the start of each field
    ARRAY_OF(size_t) text_ends; // of those pieces
};

// Events come in runs from one thread.
struct nettrace_thread_json {
    uint32_t process;
    uint64_t thread, capture_thread;
    size_t length;
    char bytes[112];
};

struct nettrace_printer {
    const struct nettrace_header *header;
    const struct nettrace_methods *methods; // NULL to leave stacks unnamed
    struct text output;                     // the caller writes it out and truncates it
    struct nettrace_payload payload;
    ARRAY_OF(struct printed_type *) types; // by type index
    struct nettrace_thread_json last_thread;
    struct stack_cache *stacks;
};

// Each appends to `output`, whose `failed` says whether memory ran out.
void nettrace_print_text(struct nettrace_printer *printer, const struct nettrace_event *event);
void nettrace_print_json(struct nettrace_printer *printer, const struct nettrace_event *event);
void nettrace_printer_free(struct nettrace_printer *printer);

// The rest is for the two functions above.

// Starts zeroed. NULL when memory runs out.
struct printed_type *nettrace_printed_type(struct nettrace_printer *printer,
                                           const struct nettrace_type *type);
typedef void stack_formatter(const struct nettrace_printer *printer,
                             const struct nettrace_event *event, struct text *text);
// Appends what `format` does, without calling it for a stack that was seen lately.
void nettrace_print_stack(struct nettrace_printer *printer, const struct nettrace_event *event,
                          stack_formatter *format);
// The payload's bytes from `first` on, in hexadecimal.
void nettrace_print_bytes(struct text *text, const struct nettrace_event *event, size_t first);

#endif
