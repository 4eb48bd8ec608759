#include "trace/flat_json.h"

#include "nettrace/cursor.h"
#include "trace/emit.h"

#include <stdlib.h>

enum {
    MOST_ELEMENTS = 4096 // of an array; the decoder has the limits for larger ones
};

struct flat_field {
    enum nettrace_encoding encoding; // an address counts as a pointer
    size_t size;
    size_t key_start, key_length; // in `keys`: a comma, the name in quotes, and a colon
    const struct nettrace_enum *names;
    bool is_array;      // whose elements the above describes
    size_t count_field; // of an array
    uint64_t number;    // in the payload being printed
};

static bool is_flat(const struct nettrace_field *field)
{
    if (field->encoding == NETTRACE_AS_STRING)
        return field->size == 2;
    return field->encoding <= NETTRACE_AS_GUID && field->encoding != NETTRACE_AS_REAL;
}

static bool plan_field(struct flat_json *plan, const struct nettrace_field *member,
                       size_t pointer_size)
{
    bool is_array = member->encoding == NETTRACE_AS_ARRAY &&
                    member->length == NETTRACE_LENGTH_IN_FIELD &&
                    member->members->encoding < NETTRACE_AS_GUID;
    const struct nettrace_field *field = is_array ? member->members : member;
    bool has_names = !is_array && field->encoding <= NETTRACE_AS_UNSIGNED && field->names &&
                     !field->names->is_flags;
    bool is_address =
        field->encoding == NETTRACE_AS_UNSIGNED && field->role == NETTRACE_ROLE_ADDRESS;
    struct flat_field flat = {
        .encoding = is_address ? NETTRACE_AS_POINTER : field->encoding,
        .size = nettrace_fixed_size(field, pointer_size),
        .key_start = plan->keys.length,
        .is_array = is_array,
        .count_field = member->count,
        .names = has_names ? field->names : NULL,
    };
    text_append_char(&plan->keys, ',');
    emit_string(&plan->keys, member->name);
    text_append_char(&plan->keys, ':');
    flat.key_length = plan->keys.length - flat.key_start;
    size_t longest_name = 0;
    for (size_t i = 0; has_names && i < field->names->member_count; i++) {
        size_t length = strlen(field->names->members[i].name);
        longest_name = length > longest_name ? length : longest_name;
    }
    plan->has_enums |= has_names;
    plan->has_arrays |= is_array;
    plan->room += 2 * flat.key_length + EMIT_SCALAR_ROOM + emit_string_room(longest_name);
    return is_flat(field) && ARRAY_PUSH(&plan->fields, flat);
}

void flat_json_plan(struct flat_json *plan, const struct nettrace_type *type)
{
    plan->is_usable = !type->has_strict_booleans;
    plan->room = EMIT_SCALAR_ROOM + EMIT_CHUNK;
    for (size_t i = 0; plan->is_usable && i < type->payload.member_count; i++)
        plan->is_usable = plan_field(plan, &type->payload.members[i], type->pointer_size);
    plan->is_usable &= emit_reserve(&plan->keys, EMIT_CHUNK) && !plan->keys.failed;
}

static inline __attribute__((always_inline)) char *put_value(char *at, struct flat_field *field,
                                                             struct cursor *bytes)
{
    if (field->encoding == NETTRACE_AS_STRING)
        return put_utf16(at, bytes);
    const uint8_t *start = cursor_take(bytes, field->size);
    if (!start)
        return at;
    if (field->encoding == NETTRACE_AS_GUID)
        return put_guid(at, (const struct nettrace_guid *)start);
    uint64_t number = field->number = little_endian(start, field->size);
    if (field->encoding == NETTRACE_AS_UNSIGNED)
        return put_integer(at, false, number);
    if (field->encoding == NETTRACE_AS_POINTER)
        return put_hex(at, number);
    if (field->encoding == NETTRACE_AS_BOOL)
        return number ? PUT_LITERAL(at, "true") : PUT_LITERAL(at, "false");
    uint64_t sign = UINT64_C(1) << (8 * field->size - 1) % 64;
    field->number = (number ^ sign) - sign;
    return put_integer(at, number & sign, number & sign ? 0 - field->number : number);
}

// An element takes at most seven characters for each of its bytes, as "0xff", does.
static char *put_array(char *at, struct flat_field *field, uint64_t count, struct cursor *bytes)
{
    if (count > cursor_left(bytes) / field->size || count > MOST_ELEMENTS) {
        cursor_fail(bytes);
        return at;
    }
    *at++ = '[';
    for (uint64_t i = 0; i < count; i++)
        at = PUT_LITERAL(put_value(at, field, bytes), ",");
    return PUT_LITERAL(at - (count > 0), "]");
}

static char *put_enums(char *at, const struct flat_json *plan)
{
    char *first = PUT_LITERAL(at, ",\"enums\":");
    char *end = first;
    ARRAY_FOR_EACH(const struct flat_field, field, &plan->fields) {
        const char *name = field->names ? nettrace_enum_name(field->names, field->number) : NULL;
        if (name)
            end =
                put_string(put_chunks(end, plan->keys.bytes + field->key_start, field->key_length),
                           name, strlen(name));
    }
    if (end == first)
        return at;
    *first = '{';
    return PUT_LITERAL(end, "}");
}

bool flat_json_append(struct text *text, struct flat_json *plan, const struct nettrace_event *event)
{
    size_t units = plan->has_arrays ? 2 * (size_t)event->payload_size : event->payload_size / 2;
    char *start = plan->is_usable ? emit_reserve(text, plan->room + emit_string_room(units)) : NULL;
    if (!start)
        return false;
    struct cursor bytes = {event->payload, event->payload + event->payload_size, false};
    char *at = start;
    ARRAY_FOR_EACH(struct flat_field, field, &plan->fields) {
        at = put_chunks(at, plan->keys.bytes + field->key_start, field->key_length);
        if (field->is_array)
            at = put_array(at, field, plan->fields.items[field->count_field].number, &bytes);
        else
            at = put_value(at, field, &bytes);
    }
    if (bytes.failed || cursor_left(&bytes) > 0) {
        emit_commit(text, start);
        return false;
    }
    // In place of the first comma, if there is one.
    *start = '{';
    at = PUT_LITERAL(at + (at == start), "}");
    emit_commit(text, plan->has_enums ? put_enums(at, plan) : at);
    return true;
}

void flat_json_free(struct flat_json *plan)
{
    free(plan->fields.items);
    text_free(&plan->keys);
}
