// After its write index, an event is:
//
//     u8 version (1), u16 event id, rel_loc extension, rel_loc payload, the bytes of those two
//     rel_loc    u16 offset from its own end, u16 size
//     extension  any of: 1, u32 size, metadata;  2, activity id;  3, related activity id
#include "drive/tracepoint_trace.h"

#include "base/utf.h"
#include "ipc/stand_in.h"
#include "nettrace/cursor.h"
#include "platform/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    FORMAT_VERSION = 1,
    LABEL_METADATA = 1,
    LABEL_ACTIVITY,
    LABEL_RELATED_ACTIVITY,
    LABEL_COUNT,
};

enum type_code {
    BOOLEAN = 3,
    NUMBER = 10,
    STRING = 18
};

enum {
    CALL_CLOSE = STAND_IN_WRITE + 1,
    MOST_CALL_FIELDS = 8
};

// The events of IPC_CALLS_PROVIDER, by id.
static const struct call_type {
    const char *name;
    struct {
        const char *name;
        enum type_code code;
    } fields[MOST_CALL_FIELDS];
} call_types[] = {
    [STAND_IN_REGISTER] = {"Register",
                           {{"Tracepoint", STRING},
                            {"Fields", STRING},
                            {"Flags", NUMBER},
                            {"CloseOnExec", BOOLEAN},
                            {"Error", NUMBER}}},
    [STAND_IN_UNREGISTER] = {"Unregister", {{"Tracepoint", STRING}, {"Error", NUMBER}}},
    [STAND_IN_WRITE] = {"Write",
                        {{"Tracepoint", STRING},
                         {"EventId", NUMBER},
                         {"PayloadSize", NUMBER},
                         {"HasMetadata", BOOLEAN},
                         {"HasActivity", BOOLEAN},
                         {"HasRelated", BOOLEAN},
                         {"Error", NUMBER}}},
    [CALL_CLOSE] = {.name = "Close"},
};

struct written_event {
    uint16_t id;
    bool has_label[LABEL_COUNT];
    struct cursor metadata;
    struct nettrace_row row;
};

static void append_string(struct text *bytes, const char *string)
{
    utf8_append_as_utf16(bytes, string);
    ipc_append_number(bytes, 0, 2);
}

// `fields` may be NULL.
static uint32_t write_metadata(struct tracepoint_trace *trace, const struct nettrace_type *type,
                               const struct call_type *fields)
{
    struct text record = {0};
    size_t count = 0;
    while (fields && fields->fields[count].name)
        count++;
    append_string(&record, type->provider);
    ipc_append_number(&record, type->id, 4);
    append_string(&record, type->name);
    ipc_append_number(&record, type->keywords, 8);
    ipc_append_number(&record, type->version, 4);
    ipc_append_number(&record, type->level, 4);
    ipc_append_number(&record, count, 4);
    for (size_t i = 0; i < count; i++) {
        ipc_append_number(&record, fields->fields[i].code, 4);
        append_string(&record, fields->fields[i].name);
    }
    uint32_t id = nettrace_write_metadata(&trace->writer, text_string(&record), record.length);
    trace->writer.bytes.failed |= record.failed;
    text_free(&record);
    return id;
}

// In the order of the call's fields.
struct call_values {
    const char *strings[MOST_CALL_FIELDS];
    uint32_t numbers[MOST_CALL_FIELDS];
};

static void record_call(struct tracepoint_trace *trace, const struct stand_in_header *header,
                        struct call_values values)
{
    if (!trace->records_calls)
        return;
    const struct call_type *call = &call_types[header->call];
    struct text *payload = &trace->payload;
    size_t strings = 0, numbers = 0;
    text_truncate(payload, 0);
    for (size_t i = 0; call->fields[i].name; i++) {
        if (call->fields[i].code == STRING)
            append_string(payload, values.strings[strings++]);
        else
            ipc_append_number(payload, values.numbers[numbers++], 4);
    }
    struct nettrace_type type = {
        .provider = IPC_CALLS_PROVIDER, .name = call->name, .id = header->call};
    nettrace_write_event(&trace->writer,
                         &(struct nettrace_row){.metadata_id = write_metadata(trace, &type, call),
                                                .thread = header->thread,
                                                .time_ns = header->time_ns,
                                                .payload = text_string(payload),
                                                .payload_size = payload->length});
    trace->writer.bytes.failed |= payload->failed;
}

struct tracepoint_trace *tracepoint_trace_create(const struct ipc_session *request,
                                                 const struct catalogue *catalogue,
                                                 uint32_t process)
{
    struct tracepoint_trace *trace = malloc(sizeof *trace);
    if (!trace)
        return NULL;
    *trace =
        (struct tracepoint_trace){.request = request, .catalogue = catalogue, .process = process};
    for (size_t i = 0; i < request->provider_count; i++)
        trace->records_calls |= !ipc_provider_is_sent(&request->providers[i]);
    nettrace_write_header(&trace->writer, process, (uint64_t)(clock_now_ms() * 1e6));
    return trace;
}

// Each new name on a descriptor gets the next index.
static bool add_registration(struct tracepoint_trace *trace, const struct stand_in_header *header,
                             char *format)
{
    char *fields = format + strcspn(format, " ");
    if (*fields)
        *fields++ = '\0';
    record_call(trace, header,
                (struct call_values){{format, fields},
                                     {header->flags, header->close_on_exec, header->error}});
    return header->error || header->write_index != trace->names.count ||
           ARRAY_PUSH(&trace->names, format);
}

static struct cursor take_rel_loc(struct cursor *body)
{
    uint16_t offset = cursor_u16(body);
    uint16_t size = cursor_u16(body);
    struct cursor rest = *body;
    cursor_take(&rest, offset);
    return cursor_split(&rest, size);
}

static bool parse_extension(struct cursor extension, struct written_event *event,
                            struct error *error)
{
    while (cursor_left(&extension) > 0) {
        uint8_t label = cursor_u8(&extension);
        if (label == 0 || label >= LABEL_COUNT)
            return FAIL(error, "its extension has the unknown label %d", label);
        event->has_label[label] = true;
        if (label == LABEL_METADATA)
            event->metadata = cursor_split(&extension, cursor_u32(&extension));
        else
            cursor_copy(&extension,
                        label == LABEL_ACTIVITY ? &event->row.activity
                                                : &event->row.related_activity,
                        sizeof event->row.activity);
    }
    if (extension.failed)
        return FAIL(error, "its extension is cut short");
    struct cursor metadata = event->metadata;
    if (!event->has_label[LABEL_METADATA])
        return true;
    cursor_terminated(&metadata, 2);
    uint32_t id = cursor_u32(&metadata);
    return (uint16_t)id == event->id ||
           FAIL(error, "its id is %d, and its metadata says %" PRIu32, event->id, id);
}

static bool parse_event(struct cursor body, struct written_event *event, struct error *error)
{
    uint8_t version = cursor_u8(&body);
    event->id = cursor_u16(&body);
    struct cursor extension = take_rel_loc(&body);
    struct cursor payload = take_rel_loc(&body);
    if (version != FORMAT_VERSION)
        return FAIL(error, "its version is %d, not %d", version, FORMAT_VERSION);
    if (extension.failed || payload.failed)
        return FAIL(error, "its %s runs past its end", extension.failed ? "extension" : "payload");
    event->row.payload = payload.at;
    event->row.payload_size = cursor_left(&payload);
    return parse_extension(extension, event, error);
}

// The protocol gives a runtime's own events no metadata. A reader then knows the provider from the
// tracepoint, and the rest from the manifest.
static uint32_t write_catalogue_metadata(struct tracepoint_trace *trace, const char *tracepoint,
                                         const struct written_event *event)
{
    struct nettrace_type type = {
        .provider = tracepoint, .name = "", .id = event->id, .pointer_size = sizeof(void *)};
    for (size_t i = trace->request->provider_count; i-- > 0;) {
        const struct ipc_provider *provider = &trace->request->providers[i];
        const char *mapped = ipc_provider_tracepoint(provider, event->id);
        if (mapped && strcmp(mapped, tracepoint) == 0)
            type.provider = provider->name;
    }
    const struct catalogue_event *known =
        catalogue_find(trace->catalogue, type.provider, type.id, UINT32_MAX);
    const struct catalogue_need *need =
        known ? catalogue_find_need(trace->catalogue, type.provider, known->name) : NULL;
    struct nettrace_event sample = {.type = &type,
                                    .payload = event->row.payload,
                                    .payload_size = (uint32_t)event->row.payload_size};
    uint8_t version = 0;
    catalogue_lookup(trace->catalogue).find_version(trace->catalogue, &sample, &version);
    type.version = version;
    type.keywords = need ? need->keywords : 0;
    type.level = need ? need->level : 0;
    return write_metadata(trace, &type, NULL);
}

static bool add_event(struct tracepoint_trace *trace, const struct stand_in_header *header,
                      struct cursor body, struct error *error)
{
    if (header->write_index >= trace->names.count)
        return FAIL(error,
                    "a user_events event has the write index %" PRIu32 ", which is not registered",
                    header->write_index);
    const char *tracepoint = trace->names.items[header->write_index];
    struct written_event event = {.row = {.thread = header->thread, .time_ns = header->time_ns}};
    if (!parse_event(body, &event, error))
        return FAIL_WRAP(error, "an event on the tracepoint '%s' is malformed", tracepoint);
    record_call(
        trace, header,
        (struct call_values){{tracepoint},
                             {event.id, (uint32_t)event.row.payload_size,
                              event.has_label[LABEL_METADATA], event.has_label[LABEL_ACTIVITY],
                              event.has_label[LABEL_RELATED_ACTIVITY], header->error}});
    if (header->error == EMSGSIZE)
        nettrace_write_loss(&trace->writer, header->thread);
    if (header->error)
        return true;

    uint32_t key[] = {header->write_index, event.id};
    size_t *metadata_id = map_insert(&trace->described, key, sizeof key, 0);
    if (!metadata_id) {
        trace->writer.bytes.failed = true;
        return true;
    }
    if (event.has_label[LABEL_METADATA])
        *metadata_id = nettrace_write_metadata(&trace->writer, event.metadata.at,
                                               cursor_left(&event.metadata));
    else if (*metadata_id == 0)
        *metadata_id = write_catalogue_metadata(trace, tracepoint, &event);
    event.row.metadata_id = (uint32_t)*metadata_id;
    nettrace_write_event(&trace->writer, &event.row);
    return true;
}

bool tracepoint_trace_add(struct tracepoint_trace *trace, const void *packet, size_t size,
                          struct error *error)
{
    struct stand_in_header header = {0};
    struct cursor body = {packet, (const uint8_t *)packet + size, false};
    cursor_copy(&body, &header, sizeof header);
    if (header.call == STAND_IN_WRITE)
        return add_event(trace, &header, body, error);
    if (header.call != STAND_IN_REGISTER && header.call != STAND_IN_UNREGISTER)
        return FAIL(error, "the target wrote to user_events_data before it had registered a "
                           "tracepoint, or with neither write nor writev");
    char *text = arena_copy(&trace->arena, (const char *)body.at, cursor_left(&body));
    if (text && header.call == STAND_IN_UNREGISTER)
        record_call(trace, &header, (struct call_values){{text}, {header.error}});
    else if (!text || !add_registration(trace, &header, text))
        trace->writer.bytes.failed = true;
    return true;
}

void tracepoint_trace_end(struct tracepoint_trace *trace, bool is_closed)
{
    struct stand_in_header header = {
        .time_ns = trace->writer.now, .call = CALL_CLOSE, .thread = trace->process};
    if (is_closed)
        record_call(trace, &header, (struct call_values){0});
    nettrace_write_end(&trace->writer);
}

void tracepoint_trace_free(struct tracepoint_trace *trace)
{
    if (!trace)
        return;
    nettrace_writer_free(&trace->writer);
    arena_free(&trace->arena);
    free(trace->names.items);
    map_free(&trace->described);
    text_free(&trace->payload);
    free(trace);
}
