// The `stat` command: the header of a trace, its losses, and a count for each event type.
#include "trace/output.h"
#include "trace/tools.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Types that differ only in level, keywords or layout share a row.
typedef ARRAY_OF(struct nettrace_type) row_array;

static int compare_rows(const void *left_row, const void *right_row)
{
    const struct nettrace_type *left = left_row;
    const struct nettrace_type *right = right_row;
    int order = strcmp(left->provider, right->provider);
    if (order != 0)
        return order;
    if (left->id != right->id)
        return left->id < right->id ? -1 : 1;
    if (left->version != right->version)
        return left->version < right->version ? -1 : 1;
    return strcmp(left->name, right->name);
}

static bool make_rows(const struct nettrace_summary *summary, row_array *rows, struct error *error)
{
    if (!ARRAY_RESERVE(rows, summary->types.count + 1))
        return FAIL_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < summary->types.count; i++) {
        if (summary->types.items[i]->event_count > 0)
            rows->items[count++] = *summary->types.items[i];
    }
    qsort(rows->items, count, sizeof *rows->items, compare_rows);
    for (size_t i = 0; i < count; i++) {
        if (rows->count > 0 && compare_rows(&rows->items[rows->count - 1], &rows->items[i]) == 0)
            rows->items[rows->count - 1].event_count += rows->items[i].event_count;
        else
            rows->items[rows->count++] = rows->items[i];
    }
    return true;
}

// From the start of the trace to its newest event.
static double duration_ms(const struct nettrace_summary *summary)
{
    uint64_t newest = summary->header.start_ticks;
    for (size_t i = 0; i < summary->threads.count; i++) {
        if (summary->threads.items[i].last_timestamp > newest)
            newest = summary->threads.items[i].last_timestamp;
    }
    return nettrace_milliseconds(&summary->header, newest);
}

static void format_start(const struct nettrace_header *header, char text[64])
{
    snprintf(text, 64, "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", header->start_utc.year,
             header->start_utc.month, header->start_utc.day, header->start_utc.hour,
             header->start_utc.minute, header->start_utc.second, header->start_utc.millisecond);
}

static json_t *types_json(const row_array *rows)
{
    json_t *array = json_array();
    ARRAY_FOR_EACH(const struct nettrace_type, row, rows) {
        json_t *entry = json_pack("{sssssIsIsI}", "provider", row->provider, "name", row->name,
                                  "id", (json_int_t)row->id, "version", (json_int_t)row->version,
                                  "count", (json_int_t)row->event_count);
        array = output_append_json(array, entry);
    }
    return array;
}

static json_t *losses_json(const struct nettrace_summary *summary)
{
    json_t *array = json_array();
    ARRAY_FOR_EACH(const struct nettrace_thread, thread, &summary->threads) {
        if (thread->lost == 0)
            continue;
        json_t *entry =
            json_pack("{sIsIsI}", "thread", (json_int_t)thread->id, "events",
                      (json_int_t)thread->event_count, "lost", (json_int_t)thread->lost);
        array = output_append_json(array, entry);
    }
    return array;
}

static json_t *make_document(const struct nettrace_summary *summary, const row_array *rows)
{
    const struct nettrace_header *header = &summary->header;
    const struct {
        const char *key;
        uint64_t value;
    } numbers[] = {
        {"format", 1},
        {"nettrace_version", header->format},
        {"bytes", summary->size},
        {"process", header->process},
        {"processors", header->processor_count},
        {"pointer_size", header->pointer_size},
        {"frequency", header->frequency},
        {"sampling_interval_ns", header->sampling_interval_ns},
        {"events", summary->event_count},
        {"lost", summary->lost},
        {"threads", summary->threads.count},
        {"stacks", summary->stack_count},
        {"sequence_points", summary->sequence_point_count},
    };
    json_t *document = json_object();
    int failures = 0;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        failures |= json_object_set_new(document, numbers[i].key,
                                        json_integer((json_int_t)numbers[i].value));
    char start[64];
    format_start(header, start);
    json_t *fault =
        summary->fault == NETTRACE_NO_FAULT ? json_null() : output_problem_json(&summary->cause);
    failures |= json_object_update_new(
        document, json_pack("{sssfsbsososo}", "start", start, "duration_ms", duration_ms(summary),
                            "end_marker", summary->has_end_marker, "fault", fault, "losses",
                            losses_json(summary), "types", types_json(rows)));
    if (failures) {
        json_decref(document);
        return NULL;
    }
    return document;
}

static bool print_text(const struct nettrace_summary *summary, const row_array *rows,
                       struct error *error)
{
    const struct nettrace_header *header = &summary->header;
    char start[64];
    format_start(header, start);
    printf("format    NetTrace %s, %" PRIu32 "-bit, %" PRIu64 " bytes%s\n",
           header->format == 6 ? "6" : "4/5", header->pointer_size * 8, summary->size,
           summary->has_end_marker ? "" : ", no end marker");
    printf("process   %" PRIu32 ", on %" PRIu32 " processors\n", header->process,
           header->processor_count);
    printf("time      %.3f ms from %s\n", duration_ms(summary), start);
    printf("sampling  every %g ms\n", header->sampling_interval_ns / 1e6);
    printf("threads   %zu\n", summary->threads.count);
    printf("events    %" PRIu64 "\n", summary->event_count);
    printf("lost      %" PRIu64 "\n", summary->lost);
    ARRAY_FOR_EACH(const struct nettrace_thread, thread, &summary->threads) {
        if (thread->lost > 0)
            printf("          %" PRIu64 " on thread %" PRIu64 "\n", thread->lost, thread->id);
    }
    struct text text = {0};
    if (rows->count > 0)
        text_format(&text, "\n%11s %5s %7s  event\n", "count", "id", "version");
    ARRAY_FOR_EACH(const struct nettrace_type, row, rows)
        text_format_safely(&text, "%11" PRIu64 " %5" PRIu32 " %7" PRIu32 "  %s/%s\n",
                           row->event_count, row->id, row->version, row->provider, row->name);
    return output_print_text(&text, error);
}

static bool print_summary(const struct nettrace_summary *summary, bool as_json, struct error *error)
{
    row_array rows = {0};
    if (!make_rows(summary, &rows, error))
        return false;
    bool printed = as_json ? output_print_json(make_document(summary, &rows), error)
                           : print_text(summary, &rows, error);
    free(rows.items);
    return printed;
}

enum trace_outcome trace_run_stat(struct trace_request *request, struct error *error)
{
    struct trace_input input;
    struct nettrace_options options = {catalogue_lookup(&request->catalogue), .skip_stacks = true,
                                       .skip_payload_check = true, .threads = request->threads};
    enum trace_outcome outcome = TRACE_UNUSABLE;
    if (trace_input_open(&input, request->paths[0], error) &&
        trace_input_start(&input, options, error)) {
        nettrace_reader_skip(input.reader);
        if (input.summary->header.format == 0 ||
            print_summary(input.summary, request->as_json, error))
            outcome = trace_input_outcome(&input, error);
    }
    trace_input_close(&input);
    return outcome;
}
