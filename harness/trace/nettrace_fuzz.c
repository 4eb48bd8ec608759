// Reads the input twice: whole and event by event, printing everything; and in small pieces on the
// quick path. The two readings must agree.
#include "catalogue/catalogue.h"
#include "trace/order.h"
#include "trace/print.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static ssize_t read_piece(void *context, void *buffer, size_t size)
{
    return nettrace_source_of_bytes(context).read(context, buffer, size < 61 ? size : 61);
}

static void print_all(struct nettrace_reader *reader)
{
    struct nettrace_order order = {.reader = reader};
    struct nettrace_methods methods = {0};
    struct nettrace_printer printer = {.header = &nettrace_reader_summary(reader)->header};
    const struct nettrace_event *event = NULL;
    while (nettrace_order_next(&order, &event) == NETTRACE_EVENT) {
        nettrace_methods_add(&methods, event);
        nettrace_print_json(&printer, event);
        nettrace_print_text(&printer, event);
        text_truncate(&printer.output, 0);
    }
    nettrace_methods_sort(&methods);
    nettrace_methods_find(&methods, 0x1010);
    nettrace_printer_free(&printer);
    nettrace_methods_free(&methods);
    nettrace_order_free(&order);
}

static bool agree(const struct nettrace_summary *left, const struct nettrace_summary *right)
{
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++) {
        if (left->violations[i].count != right->violations[i].count)
            return false;
    }
    return left->event_count == right->event_count && left->lost == right->lost &&
           left->cause.offset == right->cause.offset;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct catalogue catalogue;
    struct error error;
    if (catalogue.events.count == 0 && !catalogue_load(&catalogue, &error))
        abort();
    struct nettrace_bytes whole = {bytes, size};
    struct nettrace_bytes pieces = whole;
    struct nettrace_reader *slow =
        nettrace_reader_create(nettrace_source_of_bytes(&whole),
                               (struct nettrace_options){.lookup = catalogue_lookup(&catalogue)});
    struct nettrace_reader *quick = nettrace_reader_create(
        (struct nettrace_source){.read = read_piece, .context = &pieces},
        (struct nettrace_options){.lookup = catalogue_lookup(&catalogue), .skip_stacks = true});
    if (!slow || !quick)
        abort();
    print_all(slow);
    nettrace_reader_skip(quick);
    if (!agree(nettrace_reader_summary(slow), nettrace_reader_summary(quick)))
        abort();
    nettrace_reader_free(slow);
    nettrace_reader_free(quick);
    return 0;
}
