// Checks the order of timestamps across threads, on which readers rely to sort and seek:
//   an event is not older than the last sequence point, or the last event marked as sorted;
//   a sequence point is not older than any event or sequence point before it;
//   an event block's header gives the times of its oldest and newest events.
#include "nettrace/state.h"

void times_note_early_event(struct nettrace_reader *reader)
{
    const struct times *times = &reader->times;
    const struct nettrace_event *event = &reader->event;
    // Going back on its own thread has been reported already.
    if (event->timestamp < reader->thread->last_timestamp)
        return;
    reader_violation(reader, NETTRACE_TIME_ORDER, event->offset,
                     "%s/%s on thread %" PRIu64 " is %" PRIu64 " ticks older than %s before it",
                     event->type->provider, event->type->name, event->capture_thread,
                     times->oldest_allowed - event->timestamp,
                     times->oldest_allowed == times->sequence_point ? "the sequence point"
                                                                    : "an event marked as sorted");
}

void times_begin_block(struct nettrace_reader *reader, struct time_span declared)
{
    reader->times.declared = declared;
    reader->times.block = (struct time_span){UINT64_MAX, 0};
}

void times_end_block(struct nettrace_reader *reader)
{
    struct times *times = &reader->times;
    struct time_span declared = times->declared;
    struct time_span found = times->block;
    if (found.oldest > found.newest)
        return;
    times_begin_block(reader, declared);
    if (found.newest > times->newest)
        times->newest = found.newest;
    bool is_right = reader->summary.is_from_collect_linux
                        ? declared.oldest <= found.oldest && declared.newest >= found.newest
                        : declared.oldest == found.oldest && declared.newest == found.newest;
    if (!is_right)
        reader_violation(reader, NETTRACE_TIME_ORDER, reader->block.offset,
                         "this event block claims the times from %" PRIu64 " to %" PRIu64
                         ", and its events have those from %" PRIu64 " to %" PRIu64,
                         declared.oldest, declared.newest, found.oldest, found.newest);
}

void times_pass_sequence_point(struct nettrace_reader *reader, uint64_t timestamp, bool is_reported)
{
    struct times *times = &reader->times;
    if (timestamp < times->sequence_point)
        reader_violation(reader, NETTRACE_TIME_ORDER, reader->block.offset,
                         "this sequence point is %" PRIu64 " ticks older than the one before it",
                         times->sequence_point - timestamp);
    else if (timestamp < times->newest && !is_reported)
        reader_violation(reader, NETTRACE_TIME_ORDER, reader->block.offset,
                         "this sequence point is %" PRIu64 " ticks older than an event before it",
                         times->newest - timestamp);
    times->oldest_allowed = times->sequence_point = timestamp;
}
