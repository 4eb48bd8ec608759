#ifndef TRACE_TEST_TRACE_H
#define TRACE_TEST_TRACE_H

#include "catalogue/test_catalogue.h"
#include "trace/trace.h"

// The bytes are freed.
static inline void test_load(struct nettrace_trace *trace, struct text *bytes)
{
    struct error error;
    cr_assert(
        nettrace_trace_load_bytes(trace, bytes->bytes, bytes->length, test_catalogue(), &error));
    text_free(bytes);
}

#endif
