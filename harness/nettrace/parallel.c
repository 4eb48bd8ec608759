// Reads a trace without giving its events, in the stages of base/pipeline.h:
//   take    reads the next bytes, up to where a block seems to end. Only it uses the source.
//   work    adds up the event blocks among them (totals.h).
//   finish  lends the bytes to the reader, which reads them as it would any others, but takes the
//           totals in place of the events where they are of the same block. Only it uses the
//           reader.
// So a wrong guess at a block's bounds costs time, and changes no result.
#include "base/pipeline.h"
#include "nettrace/totals.h"

#include <errno.h>

enum {
    // Small jobs touch few pages and end together. Large ones move the reader between cores less
    // often, and with the rest of their last block still fit a core's own cache.
    FIRST_JOB_SIZE = 64 * 1024,
    LATER_JOB_SIZE = 256 * 1024,
    FIRST_CAPACITY = 2 * LATER_JOB_SIZE,
    GROWTH_DIVISOR = 64,
    // A block that would make a job larger comes in pieces, and gets no totals.
    LARGEST_JOB_SIZE = 2 << 20,
};

struct job {
    ARRAY_OF(uint8_t) bytes;
    uint64_t offset;
    ARRAY_OF(struct block_extent) event_blocks;
    struct totals totals;
};

struct reading {
    struct nettrace_reader *reader;
    struct totals_rules rules;
    // The rest belongs to `take`.
    struct nettrace_source source;
    struct cursor buffered; // what the reader had read and not consumed
    uint64_t offset;        // of the next job
    uint64_t next_block;    // UINT64_MAX once that is not known
    bool has_stopped;       // the reader will meet the cause itself
    int failure;
};

static bool reserve(struct job *job, size_t size)
{
    return ARRAY_RESERVE(&job->bytes,
                         (size > FIRST_CAPACITY ? size : FIRST_CAPACITY) + INPUT_PADDING);
}

// False if the job could not be given `size` bytes.
static bool fill(struct reading *reading, struct job *job, size_t size)
{
    if (job->bytes.count < size && !reserve(job, size))
        reading->has_stopped = true;
    while (job->bytes.count < size && !reading->has_stopped) {
        ssize_t got = input_read_source(&reading->source, job->bytes.items + job->bytes.count,
                                        size - job->bytes.count);
        reading->failure = got < 0 ? errno : 0;
        reading->has_stopped = got <= 0;
        job->bytes.count += got > 0 ? (size_t)got : 0;
    }
    return job->bytes.count >= size;
}

// Reads the rest of the next block, which starts within the job.
static void take_block(struct reading *reading, struct job *job)
{
    bool is_v6 = reading->rules.is_v6;
    size_t start = (size_t)(reading->next_block - job->offset);
    struct block_extent block;
    if (!fill(reading, job, start + (is_v6 ? GUESS_SIZE_V6 : GUESS_SIZE_V4)) ||
        !framing_guess_block(job->bytes.items + start, reading->next_block, is_v6, &block)) {
        reading->next_block = UINT64_MAX;
        return;
    }
    reading->next_block = block.end;
    uint64_t size = block.end - job->offset;
    if (size <= LARGEST_JOB_SIZE && fill(reading, job, (size_t)size) && block.has_events)
        (void)ARRAY_PUSH(&job->event_blocks, block);
}

static bool take_buffered(struct reading *reading, struct job *job)
{
    size_t size = cursor_left(&reading->buffered);
    if (size == 0)
        return true;
    if (!reserve(job, size))
        return false;
    cursor_copy(&reading->buffered, job->bytes.items, size);
    job->bytes.count = size;
    // No job has been finished yet, so the reader is not in use.
    reading->reader->input.end -= size;
    return true;
}

static size_t choose_size(const struct reading *reading)
{
    uint64_t size = FIRST_JOB_SIZE + reading->offset / GROWTH_DIVISOR;
    if (reading->rules.options.job_size > 0)
        return reading->rules.options.job_size;
    return size < LATER_JOB_SIZE ? (size_t)size : LATER_JOB_SIZE;
}

static bool take(void *context, void *item)
{
    struct reading *reading = context;
    struct job *job = item;
    job->offset = reading->offset;
    job->bytes.count = job->event_blocks.count = 0;
    if (!take_buffered(reading, job))
        return false;
    fill(reading, job, choose_size(reading));
    while (reading->next_block < job->offset + job->bytes.count)
        take_block(reading, job);
    if (job->bytes.count == 0)
        return false;
    memset(job->bytes.items + job->bytes.count, 0, INPUT_PADDING);
    reading->offset += job->bytes.count;
    return true;
}

static void work(void *context, void *item, void *scratch)
{
    const struct reading *reading = context;
    struct job *job = item;
    totals_clear(&job->totals);
    ARRAY_FOR_EACH(const struct block_extent, block, &job->event_blocks) {
        struct cursor content = {job->bytes.items + (block->content - job->offset),
                                 job->bytes.items + (block->content_end - job->offset), false};
        totals_add_block(&job->totals, scratch, &reading->rules, content, block->content);
    }
}

static bool finish(void *context, void *item, void *scratch)
{
    (void)scratch;
    const struct reading *reading = context;
    const struct job *job = item;
    struct nettrace_reader *reader = reading->reader;
    const struct cursor *content = &reader->block.content;
    size_t next = 0;
    bool has_bytes = input_lend(reader, job->bytes.items, job->bytes.count);
    while (has_bytes && reader_find_events(reader)) {
        const struct block_totals *block =
            next < job->totals.blocks.count ? &job->totals.blocks.items[next] : NULL;
        if (block && block->offset == reader_offset_of(reader, content->at) &&
            block->size == cursor_left(content)) {
            totals_apply(reader, &reading->rules, &job->totals, block);
            next++;
        } else {
            reader_pass_events(reader);
        }
    }
    return input_end_loan(reader) && reader->status == NETTRACE_WAITING;
}

static void release_job(void *item)
{
    struct job *job = item;
    free(job->bytes.items);
    free(job->event_blocks.items);
    totals_free(&job->totals);
}

static void release_open_totals(void *scratch)
{
    totals_free_open(scratch);
}

// Starts between two blocks. It stops short of the end of the source, and of what memory allows.
static void read_in_jobs(struct nettrace_reader *reader)
{
    struct input *input = &reader->input;
    struct reading reading = {
        .reader = reader,
        .rules = {reader_is_v6(reader), reader->options,
                  calloc(TOTALS_METADATA_IDS, sizeof *reading.rules.types)},
        .source = input->source,
        .buffered = {input->bytes + input->start, input->bytes + input->end, false},
        .offset = input->base + input->start,
        .next_block = input->base + input->start + reader->expects_object_end,
    };
    struct pipeline pipeline = {
        .threads = reader->options.threads,
        .job_size = sizeof(struct job),
        .scratch_size = sizeof(struct open_totals),
        .context = &reading,
        .take = take,
        .work = work,
        .finish = finish,
        .release_job = release_job,
        .release_scratch = release_open_totals,
    };
    if (reading.rules.types)
        pipeline_run(&pipeline);
    input->failure = reading.failure;
    free((void *)reading.rules.types);
}

enum nettrace_status nettrace_reader_skip(struct nettrace_reader *reader)
{
    reader_pass_events(reader);
    if (reader->status == NETTRACE_END || reader->status == NETTRACE_FAULT ||
        !framing_begin(reader))
        return reader->status;
    if (!reader->input.ended)
        read_in_jobs(reader);
    while (reader_find_events(reader))
        reader_pass_events(reader);
    return reader->status;
}
