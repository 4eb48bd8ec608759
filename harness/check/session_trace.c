#include "check/session_trace.h"

#include "base/number.h"
#include "check/alteration.h"
#include "check/field.h"
#include "platform/io.h"
#include "trace/order.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNK_SIZE = 1024, // events
    MOST_MARKERS = 1000000,
    LONGEST_MARKER = NAME_LENGTH_LIMIT + sizeof ".begin",
};

static struct trace_position position_of(const struct nettrace_event *event)
{
    return (struct trace_position){event->timestamp, event->offset};
}

static bool is_before(struct trace_position left, struct trace_position right)
{
    return left.timestamp != right.timestamp ? left.timestamp < right.timestamp
                                             : left.offset < right.offset;
}

static int compare_markers(const void *left, const void *right)
{
    return is_before(((const struct marker *)left)->position,
                     ((const struct marker *)right)->position)
               ? -1
               : 1;
}

static bool note_marker(struct session_trace *session_trace, struct field_reader *fields,
                        const struct nettrace_event *event, struct error *error)
{
    if (session_trace->markers.count == MOST_MARKERS)
        return FAIL(error, "%s has more than %d markers", session_trace->input.name, MOST_MARKERS);
    const char *name = field_read(fields, event, "name").text;
    struct marker marker = {
        position_of(event), event->thread,
        arena_format(&session_trace->arena, "%.*s", LONGEST_MARKER, name ? name : "")};
    return (marker.name && ARRAY_PUSH(&session_trace->markers, marker)) || FAIL_MEMORY(error);
}

static bool note_time(struct session_trace *session_trace, uint64_t index, uint64_t time)
{
    if (index % CHUNK_SIZE == 0 && !ARRAY_PUSH(&session_trace->earliest_times, time))
        return false;
    uint64_t *earliest = &session_trace->earliest_times.items[index / CHUNK_SIZE];
    *earliest = time < *earliest ? time : *earliest;
    session_trace->is_in_order &= time >= session_trace->last_time;
    session_trace->last_time = time > session_trace->last_time ? time : session_trace->last_time;
    return true;
}

struct scan {
    struct session_trace *session_trace;
    struct field_reader fields;
    const struct nettrace_type *no_marker; // saves comparing its name again
    uint64_t count;
    struct error error;
};

static bool scan_event(void *context, const struct nettrace_event *event)
{
    struct scan *scan = context;
    struct session_trace *session_trace = scan->session_trace;
    kept_events_add(&session_trace->kept, event);
    if (!note_time(session_trace, scan->count++, event->timestamp) ||
        !nettrace_methods_add(&session_trace->methods, event))
        return false;
    if (event->type->id != 1 || event->type == scan->no_marker)
        return true;
    if (strcmp(event->type->provider, MARKER_PROVIDER) == 0)
        return note_marker(session_trace, &scan->fields, event, &scan->error);
    scan->no_marker = event->type;
    return true;
}

static const char *why_events_may_be_missing(const struct session *session)
{
    FOR_EACH(const struct ipc_provider, provider, session->request.providers,
             session->request.provider_count) {
        if (provider->filter != IPC_ALL_EVENTS)
            return "the session picks events by id";
    }
    // Not every runtime counts all that it loses.
    return names_contain(&session->tolerated, "loss") ? "the session may lose events" : NULL;
}

static bool scan_trace(struct session_trace *session_trace, const struct recording *recording,
                       const struct invariants *invariants, struct error *error)
{
    const struct session *session = session_trace->session;
    struct scan scan = {.session_trace = session_trace};
    struct semantic_options options = {.runtime = {record_get(&recording->variables, "runtime"),
                                                   record_get(&recording->variables, "version"),
                                                   NULL, NULL},
                                       .is_in_scenario = true,
                                       .may_lack_events = why_events_may_be_missing(session)};
    options.is_from_start =
        !recording->is_trace_only && (session->via == VIA_STARTUP || session->via == VIA_ENV);
    options.observe = scan_event;
    options.context = &scan;
    session_trace->kept.test_case = recording->test_case;
    session_trace->is_in_order = true;
    bool read = semantic_check(invariants, session_trace->input.reader, &options,
                               &session_trace->semantic, error);
    if (*scan.error.message)
        *error = scan.error;
    field_reader_free(&scan.fields);
    uint64_t *earliest_times = session_trace->earliest_times.items;
    for (size_t i = session_trace->earliest_times.count; i-- > 1;)
        earliest_times[i - 1] =
            earliest_times[i] < earliest_times[i - 1] ? earliest_times[i] : earliest_times[i - 1];
    ARRAY_SORT(&session_trace->markers, compare_markers);
    kept_events_finish(&session_trace->kept);
    nettrace_methods_sort(&session_trace->methods);
    return read;
}

// A marker is more reliable than the hello line, in which 0 means that the agent does not know.
static void find_agent_thread(struct session_trace *session_trace, const char *from_hello)
{
    if (session_trace->markers.count > 0)
        session_trace->agent_thread = session_trace->markers.items->thread;
    else if (from_hello)
        number_parse_unsigned(from_hello, &session_trace->agent_thread);
    session_trace->knows_agent_thread =
        session_trace->markers.count > 0 || session_trace->agent_thread != 0;
}

bool session_trace_open(struct session_trace *session_trace, const struct recording *recording,
                        const struct recorded_trace *trace, const struct definitions *definitions,
                        struct error *error)
{
    const struct catalogue *catalogue = &definitions->catalogue;
    struct trace_input *input = &session_trace->input;
    struct nettrace_options options = {.lookup = catalogue_lookup(catalogue)};
    if (!trace_input_open(input, trace->path, error) ||
        !trace_input_make_rewindable(input, error) || !trace_input_start(input, options, error) ||
        !scan_trace(session_trace, recording, &definitions->invariants, error) ||
        (recording->is_trace_only && trace_input_outcome(input, error) == TRACE_UNUSABLE))
        return false;
    session_trace->summary = input->summary;
    session_trace->catalogue = catalogue;
    find_agent_thread(session_trace, record_get(&recording->variables, "thread"));
    session_trace->lacks_agent = recording->is_trace_only && session_trace->markers.count == 0;
    session_trace->spans_steps =
        recording->is_trace_only
            ? session_trace_find_marker(session_trace, RECORDING_ALL_STEPS, "end", NULL) != NULL
            : trace->spans_steps;
    return true;
}

void session_trace_close(struct session_trace *session_trace)
{
    trace_input_close(&session_trace->input);
    semantic_report_free(&session_trace->semantic);
    kept_events_free(&session_trace->kept);
    nettrace_methods_free(&session_trace->methods);
    free(session_trace->markers.items);
    free(session_trace->earliest_times.items);
    arena_free(&session_trace->arena);
}

const struct marker *session_trace_find_marker(const struct session_trace *session_trace,
                                               const char *span, const char *edge,
                                               const struct marker *from)
{
    char name[LONGEST_MARKER + 1];
    snprintf(name, sizeof name, "%s.%s", span, edge);
    const struct marker *markers = session_trace->markers.items;
    for (size_t i = from ? (size_t)(from - markers) : 0; i < session_trace->markers.count; i++) {
        if (strcmp(markers[i].name, name) == 0)
            return &markers[i];
    }
    return NULL;
}

double session_trace_window_ms(const struct session_trace *session_trace, struct window window)
{
    const struct nettrace_header *header = &session_trace->summary->header;
    uint64_t first_time =
        session_trace->earliest_times.count > 0 ? session_trace->earliest_times.items[0] : 0;
    return nettrace_milliseconds(header, window.end ? window.end->position.timestamp
                                                    : session_trace->last_time) -
           nettrace_milliseconds(header,
                                 window.begin ? window.begin->position.timestamp : first_time);
}

static bool is_in_window(const struct window *window, const struct nettrace_event *event)
{
    return !window->begin || (is_before(window->begin->position, position_of(event)) &&
                              is_before(position_of(event), window->end->position));
}

// False ends the walk.
static bool visit(const struct session_trace *session_trace, const struct walk *walk,
                  struct nettrace_event event)
{
    event.type = session_trace->summary->types.items[event.type->index];
    return session_trace->alteration ? alteration_visit(session_trace->alteration, walk, &event)
                                     : walk->visit(walk->context, &event);
}

static void walk_kept_events(const struct session_trace *session_trace, const struct walk *walk)
{
    const struct kept_events *kept = &session_trace->kept;
    const event_list *events = walk->takes_any_order ? &kept->as_written : &kept->by_time;
    for (size_t i = 0; i < events->count; i++) {
        const struct nettrace_event *event = events->items[i];
        if (walk->is_wanted[event->type->index] && is_in_window(&walk->window, event) &&
            !visit(session_trace, walk, *event))
            return;
    }
}

struct pass {
    const struct session_trace *session_trace;
    const struct walk *walk;
    struct nettrace_order order;
    int64_t position; // passes share the descriptor
    uint64_t count;
    uint64_t wanted_left; // events of the wanted types; 0 too once the window has passed
};

static ssize_t read_next_bytes(void *context, void *buffer, size_t size)
{
    struct pass *pass = context;
    if (pass->wanted_left == 0)
        return 0;
    int descriptor = pass->session_trace->input.descriptor;
    ssize_t got = io_seek(descriptor, pass->position) ? io_read(descriptor, buffer, size) : -1;
    pass->position += got > 0 ? got : 0;
    return got;
}

static bool wants(void *context, const struct nettrace_event *event)
{
    struct pass *pass = context;
    const struct session_trace *session_trace = pass->session_trace;
    const struct window *window = &pass->walk->window;
    // The file may have grown since it was opened.
    if (pass->wanted_left == 0 || pass->count == session_trace->summary->event_count ||
        event->type->index >= session_trace->summary->types.count)
        return false;
    // Use the times found by the scan: the trace's own sorted flags may be wrong or missing.
    pass->order.safe_time = session_trace->earliest_times.items[pass->count++ / CHUNK_SIZE];
    if (window->begin && pass->order.safe_time > window->end->position.timestamp)
        pass->wanted_left = 0;
    if (pass->wanted_left == 0 || !pass->walk->is_wanted[event->type->index])
        return false;
    pass->wanted_left--;
    return is_in_window(window, event);
}

static bool next_event(struct pass *pass, const struct nettrace_event **event)
{
    if (!pass->walk->takes_any_order && !pass->session_trace->is_in_order)
        return nettrace_order_next(&pass->order, event) == NETTRACE_EVENT;
    while (nettrace_reader_next(pass->order.reader, event) == NETTRACE_EVENT) {
        if (wants(pass, *event))
            return true;
    }
    return false;
}

static bool walk_file(const struct session_trace *session_trace, const struct walk *walk,
                      struct error *error)
{
    struct pass pass = {session_trace,
                        walk,
                        {.wants = wants, .context = &pass},
                        .position = session_trace->input.start};
    for (size_t i = 0; i < session_trace->summary->types.count; i++)
        pass.wanted_left +=
            walk->is_wanted[i] * session_trace->summary->types.items[i]->event_count;
    pass.order.reader = nettrace_reader_create(
        (struct nettrace_source){.read = read_next_bytes, .context = &pass},
        (struct nettrace_options){.lookup = catalogue_lookup(session_trace->catalogue),
                                  .skip_payload_check = true});
    if (!pass.order.reader)
        return FAIL_MEMORY(error);
    bool continues = true, is_in_order = true;
    uint64_t last_time = 0;
    for (const struct nettrace_event *event;
         continues && is_in_order && next_event(&pass, &event);) {
        is_in_order = walk->takes_any_order || event->timestamp >= last_time;
        last_time = event->timestamp;
        if (is_in_order)
            continues = visit(session_trace, walk, *event);
    }
    bool is_whole = !continues || (pass.wanted_left == 0 && !pass.order.out_of_memory);
    nettrace_order_free(&pass.order);
    nettrace_reader_free(pass.order.reader);
    if (!is_in_order)
        return FAIL(error, "putting the events in time order would hold more than 256 MiB");
    return is_whole || FAIL(error, "cannot read %s again", session_trace->input.name);
}

bool session_trace_walk(const struct session_trace *session_trace, const struct walk *walk,
                        struct error *error)
{
    if (session_trace->alteration && !alteration_begin(session_trace->alteration, walk))
        return true;
    if (!kept_events_cover(&session_trace->kept, session_trace->summary, walk->is_wanted))
        return walk_file(session_trace, walk, error);
    walk_kept_events(session_trace, walk);
    return true;
}
