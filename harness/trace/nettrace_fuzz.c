// Reads the input event by event, printing everything; and in small jobs, on one or more threads.
// The readings must agree.
#include "trace/methods.h"
#include "trace/test_readings.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void find_methods(struct nettrace_bytes bytes, const struct catalogue *catalogue)
{
    struct nettrace_reader *reader =
        nettrace_reader_create(nettrace_source_of_bytes(&bytes),
                               (struct nettrace_options){.lookup = catalogue_lookup(catalogue)});
    if (!reader)
        abort();
    struct nettrace_methods methods = {0};
    for (const struct nettrace_event *event;
         nettrace_reader_next(reader, &event) == NETTRACE_EVENT;)
        nettrace_methods_add(&methods, event);
    nettrace_methods_sort(&methods);
    nettrace_methods_find(&methods, 0x1010);
    nettrace_methods_free(&methods);
    nettrace_reader_free(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct catalogue catalogue;
    struct error error;
    if (catalogue.events.count == 0 && !catalogue_load(&catalogue, &error))
        abort();
    find_methods((struct nettrace_bytes){bytes, size}, &catalogue);
    const size_t thread_counts[] = {1 + size % 3, 0};
    if (readings_agree(bytes, size, &catalogue, size, thread_counts, &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    abort();
}
