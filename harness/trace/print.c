// What printing as text and as JSON share.
#include "trace/print.h"

#include "trace/emit.h"

#include <stdlib.h>
#include <string.h>

enum {
    STACK_CACHE_SIZE = 2048,
    MOST_CACHED_SIZE = 4 << 20,
};

struct cached_stack {
    stack_formatter *format;
    uint64_t serial;  // of the last event that had it
    uint32_t process; // on which the names of its addresses depend
    uint32_t depth;
    struct text bytes; // its frames, and then its text
};

// A few hundred stacks make up most of a trace, though they are defined again after each sequence
// point. So each is kept in the place that the hash of its frames picks.
struct stack_cache {
    size_t size;
    uint16_t by_serial[STACK_CACHE_SIZE]; // places, which saves the hashing
    struct cached_stack places[STACK_CACHE_SIZE];
};

static void free_stacks(struct nettrace_printer *printer)
{
    for (size_t i = 0; printer->stacks && i < STACK_CACHE_SIZE; i++)
        free(printer->stacks->places[i].bytes.bytes);
    free(printer->stacks);
    printer->stacks = NULL;
}

static const struct cached_stack *find_stack(const struct nettrace_printer *printer,
                                             const struct nettrace_event *event,
                                             stack_formatter *format)
{
    struct stack_cache *cache = printer->stacks;
    uint16_t *place = &cache->by_serial[event->stack_serial % STACK_CACHE_SIZE];
    struct cached_stack *known = &cache->places[*place];
    if (event->stack_serial > 0 && known->serial == event->stack_serial &&
        known->process == event->process && known->format == format)
        return known;
    uint64_t hash = 0;
    for (size_t i = 0; i < event->stack_depth; i++)
        hash = 3 * hash + event->stack[i];
    *place = (hash * 0x9e3779b97f4a7c15 >> 40) % STACK_CACHE_SIZE;
    known = &cache->places[*place];
    known->serial = event->stack_serial;
    size_t size = event->stack_depth * sizeof *event->stack;
    if (known->bytes.bytes && !known->bytes.failed && known->format == format &&
        known->process == event->process && known->depth == event->stack_depth &&
        memcmp(known->bytes.bytes, event->stack, size) == 0)
        return known;
    *known = (struct cached_stack){format, event->stack_serial, event->process, event->stack_depth,
                                   known->bytes};
    cache->size -= known->bytes.capacity;
    text_truncate(&known->bytes, 0);
    text_append_bytes(&known->bytes, event->stack, size);
    format(printer, event, &known->bytes);
    cache->size += known->bytes.capacity;
    return known;
}

void nettrace_print_stack(struct nettrace_printer *printer, const struct nettrace_event *event,
                          stack_formatter *format)
{
    if (printer->stacks && printer->stacks->size > MOST_CACHED_SIZE)
        free_stacks(printer);
    if (!printer->stacks)
        printer->stacks = calloc(1, sizeof *printer->stacks);
    const struct cached_stack *known = printer->stacks ? find_stack(printer, event, format) : NULL;
    if (!known || known->bytes.failed) {
        printer->output.failed = true;
        return;
    }
    size_t start = known->depth * sizeof *event->stack;
    text_append_bytes(&printer->output, known->bytes.bytes + start, known->bytes.length - start);
}

struct printed_type *nettrace_printed_type(struct nettrace_printer *printer,
                                           const struct nettrace_type *type)
{
    while (printer->types.count <= type->index) {
        if (!ARRAY_PUSH(&printer->types, NULL))
            return NULL;
    }
    struct printed_type **printed = &printer->types.items[type->index];
    if (!*printed)
        *printed = calloc(1, sizeof **printed);
    return *printed;
}

void nettrace_print_bytes(struct text *text, const struct nettrace_event *event, size_t first)
{
    static const char digits[] = "0123456789abcdef";
    char *at = emit_reserve(text, 2 * (size_t)event->payload_size);
    if (!at)
        return;
    for (size_t i = first; i < event->payload_size; i++) {
        *at++ = digits[event->payload[i] >> 4];
        *at++ = digits[event->payload[i] & 15];
    }
    emit_commit(text, at);
}

void nettrace_printer_free(struct nettrace_printer *printer)
{
    for (size_t i = 0; i < printer->types.count; i++) {
        struct printed_type *printed = printer->types.items[i];
        if (!printed)
            continue;
        text_free(&printed->json);
        flat_json_free(&printed->flat);
        text_free(&printed->text);
        free(printed->text_ends.items);
        free(printed);
    }
    free(printer->types.items);
    free_stacks(printer);
    nettrace_payload_free(&printer->payload);
    text_free(&printer->output);
}
