#include "check/evidence.h"

#include "base/number.h"
#include "check/alteration.h"
#include "check/field.h"
#include "platform/io.h"
#include "trace/order.h"

#include <stdlib.h>
#include <string.h>

enum {
    STRETCH = 1024, // events
    MOST_MARKERS = 1000000,
    LONGEST_MARKER = 160,
};

static struct moment moment_of(const struct nettrace_event *event)
{
    return (struct moment){event->timestamp, event->offset};
}

static bool is_before(struct moment left, struct moment right)
{
    return left.timestamp != right.timestamp ? left.timestamp < right.timestamp
                                             : left.offset < right.offset;
}

static int compare_markers(const void *left, const void *right)
{
    return is_before(((const struct marker *)left)->moment, ((const struct marker *)right)->moment)
               ? -1
               : 1;
}

static bool note_marker(struct evidence *evidence, struct field_reader *fields,
                        const struct nettrace_event *event, struct error *error)
{
    if (evidence->markers.count == MOST_MARKERS)
        return FAIL(error, "%s has more than %d markers", evidence->input.name, MOST_MARKERS);
    const char *name = field_read(fields, event, "name").text;
    struct marker marker = {
        moment_of(event), event->thread,
        arena_format(&evidence->arena, "%.*s", LONGEST_MARKER, name ? name : "")};
    return (marker.name && ARRAY_PUSH(&evidence->markers, marker)) || FAIL_MEMORY(error);
}

static bool note_time(struct evidence *evidence, uint64_t index, uint64_t time)
{
    if (index % STRETCH == 0 && !ARRAY_PUSH(&evidence->floors, time))
        return false;
    uint64_t *floor = &evidence->floors.items[index / STRETCH];
    *floor = time < *floor ? time : *floor;
    evidence->is_in_order &= time >= evidence->last_time;
    evidence->last_time = time > evidence->last_time ? time : evidence->last_time;
    return true;
}

static bool survey(struct evidence *evidence, struct error *error)
{
    struct field_reader fields = {0};
    const struct nettrace_event *event;
    const struct nettrace_type *no_marker = NULL; // saves comparing its name again
    bool read = true;
    evidence->is_in_order = true;
    for (uint64_t i = 0;
         read && nettrace_reader_next(evidence->input.reader, &event) == NETTRACE_EVENT; i++) {
        read = (note_time(evidence, i, event->timestamp) &&
                nettrace_methods_add(&evidence->methods, event)) ||
               FAIL_MEMORY(error);
        if (event->type->id != 1 || event->type == no_marker)
            continue;
        if (strcmp(event->type->provider, MARKER_PROVIDER) == 0)
            read = read && note_marker(evidence, &fields, event, error);
        else
            no_marker = event->type;
    }
    field_reader_free(&fields);
    uint64_t *floors = evidence->floors.items;
    for (size_t i = evidence->floors.count; i-- > 1;)
        floors[i - 1] = floors[i] < floors[i - 1] ? floors[i] : floors[i - 1];
    if (evidence->markers.count > 0)
        qsort(evidence->markers.items, evidence->markers.count, sizeof(struct marker),
              compare_markers);
    nettrace_methods_sort(&evidence->methods);
    return read;
}

// The markers are the better witness, and a hello line that says 0 does not know.
static void find_agent_thread(struct evidence *evidence, const char *said)
{
    if (evidence->markers.count > 0)
        evidence->agent_thread = evidence->markers.items->thread;
    else if (said)
        number_parse_unsigned(said, &evidence->agent_thread);
    evidence->knows_agent_thread = evidence->markers.count > 0 || evidence->agent_thread != 0;
}

bool evidence_open(struct evidence *evidence, const struct recording *recording,
                   const struct recorded_trace *trace, const struct catalogue *catalogue,
                   struct error *error)
{
    struct trace_input *input = &evidence->input;
    struct nettrace_options options = {.knowledge = catalogue_knowledge(catalogue)};
    if (!trace_input_open(input, trace->path, error) ||
        !trace_input_make_rewindable(input, error) || !trace_input_start(input, options, error) ||
        !survey(evidence, error) ||
        (recording->is_trace_only && trace_input_outcome(input, error) == TRACE_UNUSABLE))
        return false;
    evidence->summary = input->summary;
    evidence->catalogue = catalogue;
    find_agent_thread(evidence, record_get(&recording->variables, "thread"));
    evidence->is_foreign = recording->is_trace_only && evidence->markers.count == 0;
    evidence->spans_steps =
        recording->is_trace_only
            ? evidence_find_marker(evidence, RECORDING_ALL_STEPS, "end", NULL) != NULL
            : trace->spans_steps;
    return true;
}

void evidence_close(struct evidence *evidence)
{
    trace_input_close(&evidence->input);
    nettrace_methods_free(&evidence->methods);
    free(evidence->markers.items);
    free(evidence->floors.items);
    arena_free(&evidence->arena);
}

const struct marker *evidence_find_marker(const struct evidence *evidence, const char *span,
                                          const char *edge, const struct marker *from)
{
    char name[LONGEST_MARKER + 1];
    snprintf(name, sizeof name, "%s.%s", span, edge);
    const struct marker *markers = evidence->markers.items;
    for (size_t i = from ? (size_t)(from - markers) : 0; i < evidence->markers.count; i++) {
        if (strcmp(markers[i].name, name) == 0)
            return &markers[i];
    }
    return NULL;
}

double evidence_window_ms(const struct evidence *evidence, struct window window)
{
    const struct nettrace_header *header = &evidence->summary->header;
    uint64_t first_time = evidence->floors.count > 0 ? evidence->floors.items[0] : 0;
    return nettrace_milliseconds(header,
                                 window.end ? window.end->moment.timestamp : evidence->last_time) -
           nettrace_milliseconds(header,
                                 window.begin ? window.begin->moment.timestamp : first_time);
}

struct pass {
    const struct evidence *evidence;
    const struct walk *walk;
    struct nettrace_order order;
    int64_t position; // passes share the descriptor
    uint64_t count;
};

static ssize_t read_on(void *context, void *buffer, size_t size)
{
    struct pass *pass = context;
    int descriptor = pass->evidence->input.descriptor;
    ssize_t got = io_seek(descriptor, pass->position) ? io_read(descriptor, buffer, size) : -1;
    pass->position += got > 0 ? got : 0;
    return got;
}

static bool wants(void *context, const struct nettrace_event *event)
{
    struct pass *pass = context;
    const struct evidence *evidence = pass->evidence;
    const struct window *window = &pass->walk->window;
    // The file may have grown since it was opened.
    if (pass->count == evidence->summary->event_count ||
        event->type->index >= evidence->summary->types.count)
        return false;
    // What was measured takes the place of the writer's promises, which may be false or missing.
    pass->order.safe_time = evidence->floors.items[pass->count++ / STRETCH];
    return pass->walk->is_wanted[event->type->index] &&
           (!window->begin || (is_before(window->begin->moment, moment_of(event)) &&
                               is_before(moment_of(event), window->end->moment)));
}

static bool next_event(struct pass *pass, const struct nettrace_event **event)
{
    if (!pass->walk->takes_any_order && !pass->evidence->is_in_order)
        return nettrace_order_next(&pass->order, event) == NETTRACE_EVENT;
    while (nettrace_reader_next(pass->order.reader, event) == NETTRACE_EVENT) {
        if (wants(pass, *event))
            return true;
    }
    return false;
}

bool evidence_walk(const struct evidence *evidence, const struct walk *walk, struct error *error)
{
    struct pass pass = {
        evidence, walk, {.wants = wants, .context = &pass}, .position = evidence->input.start};
    pass.order.reader = nettrace_reader_create(
        (struct nettrace_source){.read = read_on, .context = &pass},
        (struct nettrace_options){.knowledge = catalogue_knowledge(evidence->catalogue),
                                  .skip_payload_check = true});
    if (!pass.order.reader)
        return FAIL_MEMORY(error);
    bool goes_on = !evidence->alteration || alteration_begin(evidence->alteration, walk);
    bool is_in_order = true;
    uint64_t last_time = 0;
    for (const struct nettrace_event *read; goes_on && is_in_order && next_event(&pass, &read);) {
        struct nettrace_event event = *read;
        event.type = evidence->summary->types.items[read->type->index];
        is_in_order = walk->takes_any_order || event.timestamp >= last_time;
        last_time = event.timestamp;
        if (is_in_order)
            goes_on = evidence->alteration ? alteration_visit(evidence->alteration, walk, &event)
                                           : walk->visit(walk->context, &event);
    }
    bool is_whole =
        !goes_on || (pass.count == evidence->summary->event_count && !pass.order.out_of_memory);
    nettrace_order_free(&pass.order);
    nettrace_reader_free(pass.order.reader);
    if (!is_in_order)
        return FAIL(error, "putting the events in time order would hold more than 256 MiB");
    return is_whole || FAIL(error, "cannot read %s again", evidence->input.name);
}
