// Prints a trace's events on several threads, as a base/pipeline.h whose `take` reads and sorts
// events, whose `work` formats them, and whose `finish` writes.
#include "trace/printing.h"

#include "base/pipeline.h"
#include "trace/event_copy.h"
#include "trace/print.h"

enum {
    USUAL_JOB_SIZE = 64 * 1024,
    RECENT_STACKS = 128,
    // Long names can make events print many times their size. Past this, they wait for `finish`.
    MOST_HELD_OUTPUT = 2 << 20,
};

// Its events lie one after another, which is how another core can fetch them fastest.
struct job {
    ARRAY_OF(uint64_t) words; // of records
    size_t printed_words;
    struct arena labels;
    struct nettrace_header header; // a copy, since the reader keeps writing next to its own
    struct text output;
};

struct record {
    struct nettrace_event event;
    size_t word_count; // with the body
    uint64_t body[];
};

struct progress {
    struct nettrace_printing *printing;
    const struct nettrace_event *left_over;         // by `take`, for the next job
    bool is_out_of_memory, has_failed, has_printed; // these belong to `finish`
};

static size_t words_for(const struct nettrace_event *event)
{
    return (sizeof(struct record) + nettrace_event_body_size(event) + 7) / sizeof(uint64_t);
}

// The job has room. `recent` holds its events by stack serial, so that a stack is copied once.
static bool add_record(struct job *job, const struct nettrace_event *event,
                       const struct nettrace_event *recent[RECENT_STACKS])
{
    struct record *record = (struct record *)&job->words.items[job->words.count];
    const struct nettrace_event **same = &recent[event->stack_serial % RECENT_STACKS];
    bool is_copied = *same && (*same)->stack_serial == event->stack_serial;
    record->event = *event;
    record->event.stack_depth = is_copied ? 0 : event->stack_depth;
    if (!nettrace_event_copy_body(&record->event, record->body, &job->labels))
        return false;
    record->word_count = words_for(&record->event);
    job->words.count += record->word_count;
    record->event.stack_depth = event->stack_depth;
    if (is_copied)
        record->event.stack = (*same)->stack;
    *same = &record->event;
    return true;
}

static const struct nettrace_event *next_event(struct nettrace_order *order)
{
    const struct nettrace_event *event;
    return nettrace_order_next(order, &event) == NETTRACE_EVENT ? event : NULL;
}

static bool take(void *context, void *item)
{
    struct progress *progress = context;
    struct nettrace_order *order = progress->printing->order;
    struct job *job = item;
    const struct nettrace_event *event =
        progress->left_over ? progress->left_over : next_event(order);
    if (!event)
        return false;
    size_t size = progress->printing->job_size ? progress->printing->job_size : USUAL_JOB_SIZE;
    size_t room = size / sizeof(uint64_t) + words_for(event);
    if (!ARRAY_RESERVE(&job->words, room)) {
        order->out_of_memory = true;
        return false;
    }
    // This takes the lines back from the other core all at once, which is twice as fast.
    memset(job->words.items, 0, job->words.count * sizeof(uint64_t));
    job->words.count = job->printed_words = 0;
    job->header = nettrace_reader_summary(order->reader)->header;
    arena_free(&job->labels);
    const struct nettrace_event *recent[RECENT_STACKS] = {0};
    for (; event && job->words.count + words_for(event) <= room; event = next_event(order)) {
        order->out_of_memory |= !add_record(job, event, recent);
        size_t label_words = nettrace_event_labels_size(event) / sizeof(uint64_t);
        room -= label_words < room ? label_words : room;
    }
    progress->left_over = event;
    return true;
}

static void work(void *context, void *item, void *scratch)
{
    const struct nettrace_printing *printing = ((struct progress *)context)->printing;
    struct job *job = item;
    struct nettrace_printer *printer = scratch;
    void (*print)(struct nettrace_printer *, const struct nettrace_event *) =
        printing->as_json ? nettrace_print_json : nettrace_print_text;
    printer->header = &job->header;
    printer->methods = printing->methods;
    printer->output = job->output;
    text_truncate(&printer->output, 0);
    while (job->printed_words < job->words.count && printer->output.length < MOST_HELD_OUTPUT) {
        const struct record *record = (const struct record *)&job->words.items[job->printed_words];
        job->printed_words += record->word_count;
        print(printer, &record->event);
    }
    job->output = printer->output;
    printer->output = (struct text){0};
}

static bool finish(void *context, void *item, void *scratch)
{
    struct progress *progress = context;
    struct nettrace_printing *printing = progress->printing;
    struct job *job = item;
    for (;; work(context, job, scratch)) {
        progress->is_out_of_memory = job->output.failed;
        progress->has_failed =
            progress->is_out_of_memory || !printing->write(printing->context, &job->output);
        progress->has_printed = true;
        if (progress->has_failed || job->printed_words == job->words.count)
            return !progress->has_failed;
    }
}

static void release_job(void *item)
{
    struct job *job = item;
    free(job->words.items);
    arena_free(&job->labels);
    text_free(&job->output);
}

static void release_printer(void *scratch)
{
    nettrace_printer_free(scratch);
}

bool nettrace_print_all(struct nettrace_printing *printing, struct error *error)
{
    struct progress progress = {.printing = printing};
    struct pipeline pipeline = {
        .threads = printing->threads,
        .caller_takes = true,
        .job_size = sizeof(struct job),
        .scratch_size = sizeof(struct nettrace_printer),
        .context = &progress,
        .take = take,
        .work = work,
        .finish = finish,
        .release_job = release_job,
        .release_scratch = release_printer,
    };
    if (!pipeline_run(&pipeline) || progress.is_out_of_memory || printing->order->out_of_memory)
        return FAIL_MEMORY(error);
    printing->has_printed = progress.has_printed;
    return !progress.has_failed;
}
