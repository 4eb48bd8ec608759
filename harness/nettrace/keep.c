#include "nettrace/keep.h"

#include <string.h>

static bool keep_labels(struct nettrace_event *event, struct arena *arena)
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

bool nettrace_event_keep(struct nettrace_event *event, struct arena *arena)
{
    size_t stack_size = event->stack_depth * sizeof *event->stack;
    uint64_t *stack = arena_allocate(arena, stack_size + event->payload_size, 1);
    if (!stack)
        return false;
    if (stack_size > 0)
        memcpy(stack, event->stack, stack_size);
    event->stack = stack;
    event->payload = memcpy(stack + event->stack_depth, event->payload, event->payload_size);
    return event->label_count == 0 || keep_labels(event, arena);
}
