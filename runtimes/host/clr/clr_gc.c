// Suspension and collection events, in the order that CoreCLR writes them.
#include "host/clr/clr.h"

enum {
    SUSPEND_BEGIN,
    SUSPEND_END,
    RESTART_BEGIN,
    RESTART_END,
    TRIGGERED,
    START,
    END,
    HEAP_STATS,
};

enum {
    REASON_INDUCED = 1,
    REASON_INDUCED_NOT_FORCED = 7,
    REASON_INDUCED_COMPACTING = 10,
    TYPE_BLOCKING = 0,
    TYPE_BACKGROUND = 1,
};

#define GC_EVENT(id, version) CLR_EVENT(id, version, LEVEL_INFORMATIONAL, CLR_KEYWORD_GC)

static eventpipe_event events[] = {
    [SUSPEND_BEGIN] = {GC_EVENT(9, 1), .no_stack = true},
    [SUSPEND_END] = {GC_EVENT(8, 1), .no_stack = true},
    [RESTART_BEGIN] = {GC_EVENT(7, 1), .no_stack = true},
    [RESTART_END] = {GC_EVENT(3, 1), .no_stack = true},
    [TRIGGERED] = {GC_EVENT(35, 0)},
    [START] = {GC_EVENT(1, 2), .no_stack = true},
    [END] = {GC_EVENT(2, 1), .no_stack = true},
    [HEAP_STATS] = {GC_EVENT(4, 2), .no_stack = true},
};

typedef struct {
    const gc_request *gc;
    uint32_t number;
} collection;

void clr_gc_register(void)
{
    clr_add_events(events, COUNT_OF(events));
}

// The first event comes before the suspension lock is taken and the last after it is released, so
// the events of two threads can overlap.
void clr_suspend(clr_suspend_reason reason)
{
    bool for_gc = reason == CLR_SUSPEND_GC || reason == CLR_SUSPEND_GC_PREPARATION;
    EVENTPIPE_PAYLOAD(payload, 10);
    eventpipe_put_u32(&payload, reason);
    eventpipe_put_u32(&payload, for_gc ? gc_count() : UINT32_MAX);
    clr_put_instance(&payload);
    eventpipe_write(&events[SUSPEND_BEGIN], &payload);
    managed_world_acquire();
    managed_world_stop();
    clr_write_instance_only(NULL, &events[SUSPEND_END]);
}

void clr_restart(void)
{
    clr_write_instance_only(NULL, &events[RESTART_BEGIN]);
    managed_world_restart();
    managed_world_release();
    clr_write_instance_only(NULL, &events[RESTART_END]);
}

static uint32_t reason_for(const gc_request *gc)
{
    static const uint32_t reasons[] = {[GC_BLOCKING] = REASON_INDUCED,
                                       [GC_COMPACTING] = REASON_INDUCED_COMPACTING,
                                       [GC_BACKGROUND] = REASON_INDUCED_NOT_FORCED};
    return reasons[gc->mode];
}

static void write_trigger(const gc_request *gc)
{
    EVENTPIPE_PAYLOAD(trigger, 6);
    eventpipe_put_u32(&trigger, reason_for(gc));
    clr_put_instance(&trigger);
    eventpipe_write(&events[TRIGGERED], &trigger);
}

static void write_start(const collection *self, bool background)
{
    EVENTPIPE_PAYLOAD(start, 26);
    eventpipe_put_u32(&start, self->number);
    eventpipe_put_u32(&start, self->gc->generation);
    eventpipe_put_u32(&start, reason_for(self->gc));
    eventpipe_put_u32(&start, background ? TYPE_BACKGROUND : TYPE_BLOCKING);
    clr_put_instance(&start);
    eventpipe_put_u64(&start, 0); // ClientSequenceNumber
    eventpipe_write(&events[START], &start);
}

static void write_end(const collection *self)
{
    EVENTPIPE_PAYLOAD(end, 10);
    eventpipe_put_u32(&end, self->number);
    eventpipe_put_u32(&end, self->gc->generation);
    clr_put_instance(&end);
    eventpipe_write(&events[END], &end);
}

static void write_heap_stats(void)
{
    // The heap is empty, so every size and count is zero but that of the handles.
    static const uint8_t zeros[88];
    EVENTPIPE_PAYLOAD(stats, 110);
    eventpipe_put_bytes(&stats, zeros, sizeof zeros);
    eventpipe_put_u32(&stats, 1); // the one that holds the statics
    clr_put_instance(&stats);
    eventpipe_put_bytes(&stats, zeros, 16);
    eventpipe_write(&events[HEAP_STATS], &stats);
}

static void finish_in_background(void *context)
{
    const collection *self = context;
    clr_suspend(CLR_SUSPEND_GC_PREPARATION);
    if (self->gc->inspect)
        self->gc->inspect();
    clr_restart();
    write_end(self);
    write_heap_stats();
}

static void collect_in_background(collection *self)
{
    write_start(self, true);
    clr_restart();
    managed_run_on_new_thread("Background GC", finish_in_background, self);
}

void clr_collect_while_stopped(const gc_request *gc, uint32_t number)
{
    collection self = {gc, number};
    write_start(&self, false);
    if (gc->inspect)
        gc->inspect();
    write_end(&self);
}

void clr_collect(const gc_request *gc)
{
    // Only one GC at a time suspends, so each GCSuspendEEBegin has its own Count.
    static pthread_mutex_t collector_lock = PTHREAD_MUTEX_INITIALIZER;
    managed_block();
    pthread_mutex_lock(&collector_lock);
    managed_unblock();

    clr_suspend(CLR_SUSPEND_GC);
    collection self = {.gc = gc, .number = gc_begin()};
    write_trigger(gc);
    if (gc->mode == GC_BACKGROUND && gc->generation == GC_OLDEST_GENERATION) {
        collect_in_background(&self);
    } else {
        clr_collect_while_stopped(gc, self.number);
        write_heap_stats();
        clr_restart();
    }
    pthread_mutex_unlock(&collector_lock);
}
