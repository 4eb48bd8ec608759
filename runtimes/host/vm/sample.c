#include "host/vm/sample.h"

void sample_take(sample *self, const managed_thread *thread)
{
    self->thread_id = thread->os_id;
    // A parked thread was running managed code when it was told to stop.
    self->type =
        thread->state == MANAGED_PARKED ? EVENTPIPE_SAMPLE_MANAGED : EVENTPIPE_SAMPLE_EXTERNAL;
    self->frame_count = managed_walk(thread, self->frames, EVENTPIPE_MAX_FRAMES);
}

void sample_write(const sample *self)
{
    eventpipe_write_sample(self->thread_id, self->type, self->frames, self->frame_count);
}

static void write_if_managed(const managed_thread *thread, void *context)
{
    (void)context;
    sample taken;
    sample_take(&taken, thread);
    if (taken.frame_count > 0)
        sample_write(&taken);
}

void sample_write_all(void)
{
    managed_visit_threads(write_if_managed, NULL);
}
