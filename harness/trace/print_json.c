// Prints events as JSON Lines.
#include "trace/emit.h"
#include "trace/print.h"

#include <inttypes.h>
#include <math.h>

enum {
    HEADER_ROOM = 768
};

static char *put_real(char *at, const struct nettrace_value *value)
{
    if (isnan(value->real))
        return PUT_LITERAL(at, "\"NaN\"");
    if (isinf(value->real))
        return value->real > 0 ? PUT_LITERAL(at, "\"Infinity\"") : PUT_LITERAL(at, "\"-Infinity\"");
    return at + nettrace_value_format_real(value, at);
}

static char *put_scalar(char *at, const struct nettrace_value *value)
{
    switch (value->kind) {
    case NETTRACE_STRING:
        return put_string(at, value->string.bytes, value->string.length);
    case NETTRACE_SIGNED:
        return put_integer(at, value->signed_number < 0,
                           value->signed_number < 0 ? 0 - value->number : value->number);
    case NETTRACE_REAL:
        return put_real(at, value);
    case NETTRACE_BOOL:
        return value->number ? PUT_LITERAL(at, "true") : PUT_LITERAL(at, "false");
    case NETTRACE_GUID:
        return put_guid(at, &value->guid);
    default:
        if (value->kind == NETTRACE_POINTER || value->field->role == NETTRACE_ROLE_ADDRESS)
            return put_hex(at, value->number);
        return put_integer(at, false, value->number);
    }
}

static void emit_children(struct text *text, const struct nettrace_value *parent)
{
    bool is_object = parent->kind == NETTRACE_OBJECT;
    text_append_char(text, is_object ? '{' : '[');
    for (size_t i = 0; i < parent->children.count; i++) {
        const struct nettrace_value *value = &parent->children.items[i];
        bool is_scalar = value->kind != NETTRACE_OBJECT && value->kind != NETTRACE_ARRAY;
        size_t name_length = is_object ? strlen(value->field->name) : 0;
        size_t length = value->kind == NETTRACE_STRING ? value->string.length : 0;
        char *at = emit_reserve(text, EMIT_SCALAR_ROOM + emit_string_room(name_length + length));
        if (!at)
            return;
        if (i > 0)
            *at++ = ',';
        if (is_object) {
            at = put_string(at, value->field->name, name_length);
            *at++ = ':';
        }
        emit_commit(text, is_scalar ? put_scalar(at, value) : at);
        if (!is_scalar)
            emit_children(text, value);
    }
    text_append_char(text, is_object ? '}' : ']');
}

static void emit_pair(struct text *text, const char *key, const char *value)
{
    emit_string(text, key);
    text_append_char(text, ':');
    emit_string(text, value);
}

static void emit_enum_names(struct text *text, const struct nettrace_value *root)
{
    bool any = false;
    ARRAY_FOR_EACH(const struct nettrace_value, value, &root->children) {
        if (!value->field->names || value->field->names->is_flags)
            continue;
        const char *name = nettrace_value_enum_name(value);
        if (name) {
            text_append(text, any ? "," : ",\"enums\":{");
            emit_pair(text, value->field->name, name);
            any = true;
        }
    }
    if (any)
        text_append_char(text, '}');
}

static void emit_payload(struct nettrace_printer *printer, const struct nettrace_event *event)
{
    struct text *text = &printer->output;
    struct error error;
    bool decoded = nettrace_payload_decode(&printer->payload, event, &error);
    emit_children(text, &printer->payload.root);
    emit_enum_names(text, &printer->payload.root);
    if (!decoded) {
        text_append_char(text, ',');
        emit_pair(text, "error", error.message);
    }
    if (!decoded || printer->payload.used < event->payload_size) {
        text_append(text, ",\"payload\":\"");
        nettrace_print_bytes(text, event, 0);
        text_append_char(text, '"');
    }
}

static void format_stack(const struct nettrace_printer *printer, const struct nettrace_event *event,
                         struct text *text)
{
    char *at = emit_reserve(text, EMIT_NUMBER_ROOM * ((size_t)event->stack_depth + 1));
    if (!at)
        return;
    at = PUT_LITERAL(at, ",\"stack\":");
    for (size_t i = 0; i < event->stack_depth; i++) {
        *at++ = i == 0 ? '[' : ',';
        at = put_hex(at, event->stack[i]);
    }
    *at++ = ']';
    emit_commit(text, at);
    if (!printer->methods)
        return;
    text_append(text, ",\"methods\":");
    for (size_t i = 0; i < event->stack_depth; i++) {
        const char *name =
            nettrace_methods_find_in(printer->methods, event->process, event->stack[i]);
        text_append_char(text, i == 0 ? '[' : ',');
        if (name)
            emit_string(text, name);
        else
            text_append(text, "null");
    }
    text_append_char(text, ']');
}

// NULL when memory runs out.
static struct printed_type *plan_type(struct nettrace_printer *printer,
                                      const struct nettrace_type *type)
{
    struct printed_type *printed = nettrace_printed_type(printer, type);
    if (!printed)
        return NULL;
    struct text *text = &printed->json;
    if (text->length == 0) {
        flat_json_plan(&printed->flat, type);
        emit_pair(text, "provider", type->provider);
        text_append_char(text, ',');
        emit_pair(text, "event", type->name);
        text_format(text,
                    ",\"id\":%" PRIu32 ",\"version\":%" PRIu32 ",\"level\":%" PRIu32
                    ",\"keywords\":\"0x%" PRIx64 "\",\"opcode\":%d",
                    type->id, type->version, type->level, type->keywords, type->opcode);
        emit_reserve(text, EMIT_CHUNK);
    }
    return text->failed ? NULL : printed;
}

static char *put_thread(char *at, struct nettrace_thread_json *last,
                        const struct nettrace_event *event)
{
    if (last->length == 0 || last->process != event->process || last->thread != event->thread ||
        last->capture_thread != event->capture_thread) {
        char *end = put_decimal(PUT_LITERAL(last->bytes, ",\"process\":"), event->process);
        end = put_integer(PUT_LITERAL(end, ",\"thread\":"), false, event->thread);
        if (event->capture_thread != event->thread)
            end =
                put_integer(PUT_LITERAL(end, ",\"capture_thread\":"), false, event->capture_thread);
        last->capture_thread = event->capture_thread;
        last->length = (size_t)(end - last->bytes);
        last->process = event->process;
        last->thread = event->thread;
    }
    // A copy of a fixed size needs no call.
    memcpy(at, last->bytes, sizeof last->bytes);
    return at + last->length;
}

// `key` lacks its closing quote, since the path's key goes on from it.
static char *put_activity(char *at, const char *key, const struct nettrace_guid *id,
                          uint32_t process)
{
    if (nettrace_guid_is_zero(id))
        return at;
    at = put_guid(PUT_LITERAL(stpcpy(at, key), "\":"), id);
    char path[NETTRACE_PATH_TEXT_SIZE];
    if (!nettrace_activity_path(id, process, path))
        return at;
    return PUT_LITERAL(stpcpy(PUT_LITERAL(stpcpy(at, key), "_path\":\""), path), "\"");
}

static char *put_origin(char *at, const struct nettrace_event *event)
{
    at = put_decimal(PUT_LITERAL(at, ",\"sequence\":"), event->sequence);
    if (event->processor != NETTRACE_NO_PROCESSOR)
        at = put_decimal(PUT_LITERAL(at, ",\"processor\":"), event->processor);
    at = put_activity(at, ",\"activity", &event->activity, event->process);
    return put_activity(at, ",\"related_activity", &event->related_activity, event->process);
}

void nettrace_print_json(struct nettrace_printer *printer, const struct nettrace_event *event)
{
    struct text *text = &printer->output;
    struct printed_type *type = plan_type(printer, event->type);
    char *at = type ? emit_reserve(text, HEADER_ROOM + type->json.length) : NULL;
    if (!at) {
        text->failed = true;
        return;
    }
    at = put_milliseconds(PUT_LITERAL(at, "{\"time_ms\":"),
                          nettrace_milliseconds(printer->header, event->timestamp));
    at = put_decimal(PUT_LITERAL(at, ",\"timestamp\":\""), event->timestamp);
    at = put_chunks(PUT_LITERAL(at, "\","), type->json.bytes, type->json.length);
    at = put_thread(at, &printer->last_thread, event);
    emit_commit(text, PUT_LITERAL(put_origin(at, event), ",\"fields\":"));
    if (!flat_json_append(text, &type->flat, event))
        emit_payload(printer, event);
    for (size_t i = 0; i < event->label_count; i++) {
        text_append(text, i == 0 ? ",\"labels\":{" : ",");
        emit_pair(text, event->labels[i].key, event->labels[i].value);
    }
    if (event->label_count > 0)
        text_append_char(text, '}');
    if (event->stack_depth > 0)
        nettrace_print_stack(printer, event, format_stack);
    at = emit_reserve(text, 2);
    if (at)
        emit_commit(text, PUT_LITERAL(at, "}\n"));
}
