// Prints all the events of a stream, formatting them on several threads.
#ifndef TRACE_PRINTING_H
#define TRACE_PRINTING_H

#include "trace/methods.h"
#include "trace/order.h"

struct nettrace_printing {
    struct nettrace_order *order;
    const struct nettrace_methods *methods; // NULL to leave stacks unnamed
    bool as_json;
    size_t threads;  // the most
    size_t job_size; // the bytes of events that one of them takes at a time; 0 for the best size
    // Gets whole lines, in order, from any one thread at a time. False ends the printing.
    bool (*write)(void *context, struct text *lines);
    void *context;
    bool has_printed; // a result
};

// False when memory runs out, and if `write` was, which then has to leave its own message.
bool nettrace_print_all(struct nettrace_printing *printing, struct error *error);

#endif
