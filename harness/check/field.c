#include "check/field.h"

#include "check/alteration.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    LONGEST_EVENT_LINE = 300
};

static const struct nettrace_value *decode(struct field_reader *reader,
                                           const struct nettrace_event *event)
{
    // A payload that does not fit its layout is the `payload` invariant's to report.
    struct error unused;
    if (reader->decoded != event->offset)
        nettrace_payload_decode(&reader->payload, event, &unused);
    reader->decoded = event->offset;
    return &reader->payload.root;
}

static struct actual_value number_value(uint64_t number)
{
    return (struct actual_value){.is_number = true, .number = (long double)number};
}

const struct nettrace_value *field_find_in_payload(struct field_reader *reader,
                                                   const struct nettrace_event *event,
                                                   const char *name)
{
    return name[0] == '$' ? NULL : nettrace_value_find(decode(reader, event), name);
}

static const char *method_at(const struct field_reader *reader, uint64_t address)
{
    const struct session_trace *trace = reader->session_trace;
    const char *method = trace ? nettrace_methods_find(&trace->methods, address) : NULL;
    return method ? method : "?";
}

// An id that holds no activity path is always shown as a GUID.
static void append_activity(struct text *text, const struct nettrace_event *event,
                            const struct nettrace_guid *id, bool as_path)
{
    char path[NETTRACE_PATH_TEXT_SIZE], guid[NETTRACE_GUID_TEXT_SIZE];
    if (as_path && nettrace_activity_path(id, event->process, path)) {
        text_append(text, path);
        return;
    }
    nettrace_guid_format(id, guid);
    text_append(text, nettrace_guid_is_zero(id) ? "none" : guid);
}

static void append_header_text(struct field_reader *reader, const struct nettrace_event *event,
                               enum header_field field)
{
    const struct nettrace_type *type = event->type;
    struct text *text = &reader->text;
    if (field == HEADER_PROVIDER || field == HEADER_NAME)
        text_append(text, field == HEADER_NAME ? type->name : type->provider);
    if (field == HEADER_ACTIVITY || field == HEADER_ACTIVITY_PATH)
        append_activity(text, event, &event->activity, field == HEADER_ACTIVITY_PATH);
    if (field == HEADER_RELATED || field == HEADER_RELATED_PATH)
        append_activity(text, event, &event->related_activity, field == HEADER_RELATED_PATH);
    for (size_t i = 0; field == HEADER_PAYLOAD && i < event->payload_size; i++)
        text_format(text, "%02x", event->payload[i]);
    for (size_t i = 0; field == HEADER_FIELDS && i < type->payload.member_count; i++)
        text_format(text, "%s%s", i > 0 ? "," : "", type->payload.members[i].name);
    if (field == HEADER_TOP && event->stack_depth > 0)
        text_append(text, method_at(reader, event->stack[0]));
}

// Every frame would read as "?", and so `not` and `absent` would hold whatever the stack was.
static bool lacks_method_names(const struct field_reader *reader)
{
    return reader->session_trace && reader->session_trace->methods.ranges.count == 0;
}

static struct actual_value read_header(struct field_reader *reader,
                                       const struct nettrace_event *event, const char *name)
{
    const struct catalogue *catalogue =
        reader->session_trace ? reader->session_trace->catalogue : reader->catalogue;
    unsigned field = 0;
    while (header_field_names[field] && (header_field_names[field][1] != name[1] ||
                                         strcmp(header_field_names[field], name) != 0))
        field++;
    switch (field) {
    case HEADER_ID:
        return number_value(event->type->id);
    case HEADER_VERSION:
        return number_value(event->type->version);
    case HEADER_LEVEL:
        return (struct actual_value){
            .is_number = true, .number = event->type->level, .names = &level_names};
    case HEADER_KEYWORDS:
        return (struct actual_value){
            .is_number = true,
            .number = (long double)event->type->keywords,
            .names = catalogue ? catalogue_keywords(catalogue, event->type->provider) : NULL};
    case HEADER_OPCODE:
        return number_value(event->type->opcode);
    case HEADER_THREAD:
        return number_value(event->thread);
    case HEADER_CAPTURE_THREAD:
        return number_value(event->capture_thread);
    case HEADER_SEQUENCE:
        return number_value(event->sequence);
    case HEADER_SORTED:
        return (struct actual_value){.text = event->is_sorted ? "true" : "false",
                                     .is_untyped = true};
    case HEADER_PROCESSOR:
        return event->processor == NETTRACE_NO_PROCESSOR ? (struct actual_value){.text = "none"}
                                                         : number_value(event->processor);
    case HEADER_SIZE:
        return number_value(event->payload_size);
    case HEADER_FRAMES:
        return number_value(event->stack_depth);
    default:
        if (field == HEADER_TOP && lacks_method_names(reader))
            return (struct actual_value){.missing = true};
        append_header_text(reader, event, (enum header_field)field);
        return (struct actual_value){.missing = !header_field_names[field],
                                     .text = text_string(&reader->text)};
    }
}

static struct actual_value read_value(struct field_reader *reader,
                                      const struct nettrace_value *value)
{
    struct actual_value actual = {0};
    switch (value->kind) {
    case NETTRACE_STRING:
        return (struct actual_value){.text = value->string.bytes};
    case NETTRACE_SIGNED:
        actual =
            (struct actual_value){.is_number = true, .number = (long double)value->signed_number};
        break;
    case NETTRACE_UNSIGNED:
    case NETTRACE_POINTER:
    case NETTRACE_BOOL:
        actual = number_value(value->number);
        break;
    case NETTRACE_REAL:
        actual = (struct actual_value){.is_number = true,
                                       .is_single = value->field->size == sizeof(float),
                                       .number = value->real};
        break;
    case NETTRACE_ARRAY:
        actual = (struct actual_value){.is_array = true, .item_count = value->children.count};
        break;
    default:
        break;
    }
    actual.names = value->field->names;
    bool is_plain_integer = (value->kind == NETTRACE_SIGNED || value->kind == NETTRACE_UNSIGNED) &&
                            !value->field->names;
    if (!is_plain_integer) {
        nettrace_value_format(value, &reader->text);
        actual.text = text_string(&reader->text);
    }
    return actual;
}

static struct actual_value edit_value(struct field_reader *reader, const struct edit *edit,
                                      const struct nettrace_value *value,
                                      struct actual_value actual)
{
    const struct alteration *alteration = reader->session_trace->alteration;
    if (actual.missing || alteration_toggles(edit))
        return (struct actual_value){.missing = !actual.missing, .text = "?"};
    if (!actual.is_number) {
        if (actual.text != text_string(&reader->text))
            text_append(&reader->text, actual.text);
        alteration_edit_text(alteration, edit, &reader->text);
        actual.text = text_string(&reader->text);
        actual.item_count =
            (size_t)alteration_edit_number(alteration, edit, NULL, (long double)actual.item_count);
        return actual;
    }
    struct nettrace_field header = {
        .encoding = NETTRACE_AS_UNSIGNED, .size = sizeof(uint64_t), .names = actual.names};
    actual.number =
        alteration_edit_number(alteration, edit, value ? value->field : &header, actual.number);
    if (!value)
        return actual;
    struct nettrace_value edited = *value;
    if (value->kind == NETTRACE_REAL)
        edited.real = (double)actual.number;
    else if (value->kind == NETTRACE_SIGNED)
        edited.signed_number = (int64_t)actual.number;
    else
        edited.number = (uint64_t)actual.number;
    text_truncate(&reader->text, 0);
    return read_value(reader, &edited);
}

// FIELD.$method is the method whose code holds the address in FIELD.
static struct actual_value read_method(struct field_reader *reader,
                                       const struct nettrace_event *event, const char *name)
{
    if (!text_ends_with(name, FIELD_METHOD_SUFFIX) || lacks_method_names(reader))
        return (struct actual_value){.missing = true};
    text_append_bytes(&reader->text, name, strlen(name) - strlen(FIELD_METHOD_SUFFIX));
    const struct nettrace_value *value =
        nettrace_value_find(decode(reader, event), text_string(&reader->text));
    text_truncate(&reader->text, 0);
    if (!value || (value->kind != NETTRACE_POINTER && value->kind != NETTRACE_UNSIGNED))
        return (struct actual_value){.missing = true};
    return (struct actual_value){.text = method_at(reader, value->number)};
}

struct actual_value field_read(struct field_reader *reader, const struct nettrace_event *event,
                               const char *name)
{
    text_truncate(&reader->text, 0);
    const struct nettrace_value *value = field_find_in_payload(reader, event, name);
    struct actual_value actual = value            ? read_value(reader, value)
                                 : name[0] == '$' ? read_header(reader, event, name)
                                                  : read_method(reader, event, name);
    const struct alteration *alteration =
        reader->session_trace ? reader->session_trace->alteration : NULL;
    const struct edit *edit = alteration ? alteration_find_edit(alteration, event, name) : NULL;
    return edit ? edit_value(reader, edit, value, actual) : actual;
}

static inline bool set_key(struct text *key, char kind, const void *bytes, size_t size)
{
    static const char room[1 + sizeof(struct nettrace_guid)];
    if (key->capacity <= sizeof room)
        text_append_bytes(key, room, sizeof room);
    if (key->failed)
        return true;
    key->bytes[0] = kind;
    memcpy(key->bytes + 1, bytes, size);
    key->length = 1 + size;
    key->bytes[key->length] = '\0';
    return true;
}

static bool set_key_of_value(struct text *key, struct actual_value actual)
{
    if (actual.missing)
        return false;
    if (!actual.is_number) {
        text_truncate(key, 0);
        text_append_char(key, 't');
        text_append_bytes(key, actual.text, strlen(actual.text) + 1);
        return true;
    }
    long double number = actual.number;
    if (number != floorl(number) || number < -0x1p63L || number >= 0x1p64L)
        return set_key(key, 'r', &(double){(double)number}, sizeof(double));
    uint64_t bits = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    return set_key(key, number < 0 ? '-' : '+', &bits, sizeof bits);
}

// Pairing reads a key or two of every event, so the usual ones are taken straight from it.
bool field_read_key(struct field_reader *reader, const struct nettrace_event *event,
                    const char *name, struct text *key)
{
    const struct alteration *alteration = reader->session_trace->alteration;
    if (alteration && alteration_find_edit(alteration, event, name))
        return set_key_of_value(key, field_read(reader, event, name));
    const struct nettrace_value *value = field_find_in_payload(reader, event, name);
    const struct nettrace_guid *id = value ? (value->kind == NETTRACE_GUID ? &value->guid : NULL)
                                     : strcmp(name, "$activity") == 0 ? &event->activity
                                     : strcmp(name, "$related") == 0  ? &event->related_activity
                                                                      : NULL;
    if (id)
        return set_key(key, 'g', id, sizeof *id);
    if (value && (value->kind == NETTRACE_UNSIGNED || value->kind == NETTRACE_SIGNED))
        return set_key(key, value->kind == NETTRACE_SIGNED && value->signed_number < 0 ? '-' : '+',
                       &value->number, sizeof value->number);
    return set_key_of_value(key, field_read(reader, event, name));
}

bool field_matches(struct field_reader *reader, const struct field_matchers *field_matchers,
                   const struct nettrace_event *event)
{
    for (size_t i = 0; i < field_matchers->count; i++) {
        struct actual_value actual = field_read(reader, event, field_matchers->items[i].key->text);
        if (!matcher_matches(field_matchers->items[i].matcher, &actual))
            return false;
    }
    return true;
}

void field_append(struct field_reader *reader, const struct nettrace_event *event, const char *name,
                  struct text *text)
{
    const struct nettrace_value *value = field_find_in_payload(reader, event, name);
    if (value) {
        nettrace_value_format(value, text);
        return;
    }
    struct actual_value actual = field_read(reader, event, name);
    if (actual.is_number)
        text_format(text, strcmp(name, "$keywords") == 0 ? "0x%" PRIx64 : "%" PRIu64,
                    (uint64_t)actual.number);
    else
        text_append(text, actual.missing ? "missing" : *actual.text ? actual.text : "\"\"");
}

void field_append_event(struct field_reader *reader, const struct nettrace_event *event,
                        struct text *text)
{
    size_t start = text->length;
    text_format(text, "%.3f ms, thread %" PRIu64 ": %s ",
                nettrace_milliseconds(&reader->session_trace->summary->header, event->timestamp),
                event->thread, event->type->name);
    nettrace_value_format(decode(reader, event), text);
    if (text->length > start + LONGEST_EVENT_LINE) {
        text_truncate(text, start + LONGEST_EVENT_LINE);
        text_append(text, "...");
    }
    text_append_char(text, '\n');
}

void field_reader_free(struct field_reader *reader)
{
    nettrace_payload_free(&reader->payload);
    text_free(&reader->text);
}
