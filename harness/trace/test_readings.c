#include "trace/test_readings.h"

#include "trace/print.h"
#include "trace/printing.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

struct trial {
    struct nettrace_bytes bytes;
    size_t piece_size;
    size_t fails_with_left; // a read fails once, with this many bytes left; SIZE_MAX for never
    struct nettrace_options options;
    bool as_json, as_written;
};

static ssize_t read_piece(void *context, void *buffer, size_t size)
{
    struct trial *trial = context;
    size_t most = trial->bytes.left - trial->fails_with_left;
    if (most == 0) {
        trial->fails_with_left = SIZE_MAX;
        errno = EIO;
        return -1;
    }
    most = most < trial->piece_size ? most : trial->piece_size;
    return nettrace_source_of_bytes(&trial->bytes)
        .read(&trial->bytes, buffer, size < most ? size : most);
}

static struct nettrace_reader *open_reader(struct trial *trial)
{
    struct nettrace_reader *reader = nettrace_reader_create(
        (struct nettrace_source){.read = read_piece, .context = trial}, trial->options);
    if (!reader)
        abort();
    return reader;
}

// Appends all of the summary, and frees the reader.
static void close_reader(struct nettrace_reader *reader, struct text *text)
{
    const struct nettrace_summary *summary = nettrace_reader_summary(reader);
    text_format(text,
                "events %" PRIu64 " lost %" PRIu64 " size %" PRIu64 " stacks %" PRIu64
                " points %" PRIu64 " end %d\nfault %d at %" PRIu64 ": %s\n",
                summary->event_count, summary->lost, summary->size, summary->stack_count,
                summary->sequence_point_count, summary->has_end_marker, summary->fault,
                summary->cause.offset, summary->cause.message);
    for (size_t i = 0; i < summary->types.count; i++) {
        const struct nettrace_type *type = summary->types.items[i];
        text_format(text, "type %s %" PRIu32 ": %" PRIu64 " %" PRIu64 "\n", type->name,
                    type->version, type->event_count, type->undescribed_count);
    }
    ARRAY_FOR_EACH(const struct nettrace_thread, thread, &summary->threads)
        text_format(text,
                    "thread %" PRIu64 ": %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRIu32 " %" PRIu32
                    "\n",
                    thread->id, thread->event_count, thread->lost, thread->last_timestamp,
                    thread->last_sequence, thread->earlier_sequence);
    FOR_EACH(const struct nettrace_violations, found, summary->violations,
             NETTRACE_INVARIANT_COUNT) {
        text_format(text, "violations %" PRIu64 "\n", found->count);
        FOR_EACH(const struct nettrace_problem, example, found->examples, found->example_count)
            text_format(text, "at %" PRIu64 ": %s\n", example->offset, example->message);
    }
    nettrace_reader_free(reader);
}

static void read_event_by_event(struct trial trial, struct text *lines, struct text *summary)
{
    static const struct nettrace_methods no_methods;
    trial.piece_size = SIZE_MAX;
    struct nettrace_order order = {.reader = open_reader(&trial), .as_written = trial.as_written};
    struct nettrace_printer printer = {.header = &nettrace_reader_summary(order.reader)->header,
                                       .methods = &no_methods};
    for (const struct nettrace_event *event; nettrace_order_next(&order, &event) == NETTRACE_EVENT;)
        (trial.as_json ? nettrace_print_json : nettrace_print_text)(&printer, event);
    text_append_bytes(lines, printer.output.bytes, printer.output.length);
    nettrace_printer_free(&printer);
    nettrace_order_free(&order);
    close_reader(order.reader, summary);
}

static bool keep_lines(void *context, struct text *lines)
{
    text_append_bytes(context, lines->bytes, lines->length);
    return true;
}

static void print_in_jobs(struct trial trial, struct text *lines, struct text *summary)
{
    static const struct nettrace_methods no_methods;
    struct nettrace_order order = {.reader = open_reader(&trial), .as_written = trial.as_written};
    struct nettrace_printing printing = {&order,
                                         &no_methods,
                                         trial.as_json,
                                         trial.options.threads,
                                         4 * trial.options.job_size,
                                         keep_lines,
                                         .context = lines};
    struct error error;
    if (!nettrace_print_all(&printing, &error))
        abort();
    nettrace_order_free(&order);
    close_reader(order.reader, summary);
}

static void skip_in_jobs(struct trial trial, uint32_t events_first, struct text *summary)
{
    struct nettrace_reader *reader = open_reader(&trial);
    for (const struct nettrace_event *event; events_first > 0; events_first--)
        nettrace_reader_next(reader, &event);
    nettrace_reader_skip(reader);
    close_reader(reader, summary);
}

// Empties `found`.
static bool expect_same(const struct text *expected, struct text *found, const char *what,
                        struct error *error)
{
    const char *left = text_string(expected), *right = text_string(found);
    size_t same = 0, line = 0;
    for (; left[same] && left[same] == right[same]; same++)
        line = left[same] == '\n' ? same + 1 : line;
    bool is_same = left[same] == right[same];
    if (!is_same)
        error_set(error, "%s:\n%.200s\nin place of\n%.200s", what, right + line, left + line);
    text_truncate(found, 0);
    return is_same;
}

bool readings_agree(const void *bytes, size_t size, const struct catalogue *catalogue,
                    uint64_t seed, const size_t *thread_counts, struct error *error)
{
    struct trial trial = {{bytes, size}, .options.lookup = catalogue_lookup(catalogue)};
    trial.piece_size = random_below(&seed, 4) ? 1 + random_below(&seed, 200) : SIZE_MAX;
    trial.fails_with_left =
        random_below(&seed, 16) ? SIZE_MAX : random_below(&seed, (uint32_t)size + 1);
    trial.options.job_size = 1 + random_below(&seed, 600);
    trial.options.skip_payload_check = random_below(&seed, 5) == 0;
    trial.options.skip_stacks = random_below(&seed, 2);
    trial.as_json = random_below(&seed, 2);
    trial.as_written = random_below(&seed, 4) == 0;
    struct text lines = {0}, summary = {0}, other_lines = {0}, other_summary = {0};
    read_event_by_event(trial, &lines, &summary);
    bool agree = true;
    for (; agree && *thread_counts; thread_counts++) {
        trial.options.threads = *thread_counts;
        skip_in_jobs(trial, random_below(&seed, 3), &other_summary);
        agree = expect_same(&summary, &other_summary, "skipping", error);
        print_in_jobs(trial, &other_lines, &other_summary);
        agree = agree && expect_same(&lines, &other_lines, "printing", error) &&
                expect_same(&summary, &other_summary, "after printing", error);
        if (!agree)
            error_wrap(error, "on %zu threads", *thread_counts);
    }
    text_free(&lines);
    text_free(&summary);
    text_free(&other_lines);
    text_free(&other_summary);
    return agree;
}

bool random_readings_agree(uint64_t first, uint64_t end, struct error *error)
{
    static const size_t thread_counts[] = {1, 2, 7, 0};
    struct catalogue catalogue = {0};
    bool agree = catalogue_load(&catalogue, error);
    for (uint64_t seed = first; agree && seed < end; seed++) {
        struct text trace = random_trace(seed);
        agree = readings_agree(trace.bytes, trace.length, &catalogue, ~seed, thread_counts, error);
        if (!agree)
            error_wrap(error, "seed %" PRIu64, seed);
        text_free(&trace);
    }
    catalogue_free(&catalogue);
    return agree;
}
