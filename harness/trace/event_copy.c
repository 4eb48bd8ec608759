#include "trace/event_copy.h"

#include <string.h>

size_t nettrace_event_labels_size(const struct nettrace_event *event)
{
    size_t size = 0;
    for (size_t i = 0; i < event->label_count; i++)
        size += 3 * sizeof *event->labels + strlen(event->labels[i].key) +
                strlen(event->labels[i].value);
    return size;
}

static bool copy_labels(struct nettrace_event *event, struct arena *arena)
{
    struct nettrace_label *labels = arena_allocate(arena, event->label_count, sizeof *labels);
    for (size_t i = 0; labels && i < event->label_count; i++) {
        const struct nettrace_label *label = &event->labels[i];
        labels[i].key = arena_copy(arena, label->key, strlen(label->key));
        labels[i].value = arena_copy(arena, label->value, strlen(label->value));
        if (!labels[i].key || !labels[i].value)
            return false;
    }
    event->labels = labels;
    return labels != NULL;
}

bool nettrace_event_copy_body(struct nettrace_event *event, uint64_t *body, struct arena *labels)
{
    if (event->stack_depth > 0)
        memcpy(body, event->stack, event->stack_depth * sizeof *event->stack);
    event->stack = body;
    event->payload = memcpy(body + event->stack_depth, event->payload, event->payload_size);
    return event->label_count == 0 || copy_labels(event, labels);
}
