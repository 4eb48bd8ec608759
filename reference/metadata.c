// Layout, with strings in NUL-terminated UTF-16:
//
//     provider, u32 id, name, u64 keywords, u32 version, u32 level, V1 fields, tags
//     V1 fields  u32 count, then each:  u32 type, [fields of an object], name
//     tag        u32 size of the body, u8 kind, body
//     V2 fields  u32 count, then each:  u32 size (itself included), name, u32 type,
//                                       [u32 element type], [fields of an object]
//
// V1 cannot describe an array. An event that has one leaves the V1 list empty and adds a V2 tag.
#include "metadata.h"

#include "patch.h"
#include "system.h"

#include <errno.h>

enum {
    TAG_OPCODE = 1,
    TAG_V2_FIELDS = 2,
    MAX_NESTING = 32,
};

typedef struct {
    const char *provider;
    const eventpipe_event *event;
    bool has_array;
} description;

static eventpipe_type item_type(const eventpipe_field *field)
{
    return field->type == EVENTPIPE_TYPE_ARRAY ? field->element_type : field->type;
}

static bool inspect_fields(const eventpipe_field *fields, size_t count, int depth, bool *has_array)
{
    if (depth > MAX_NESTING || (count && !fields))
        return false;
    for (size_t i = 0; i < count; i++) {
        eventpipe_type type = item_type(&fields[i]);
        *has_array |= fields[i].type == EVENTPIPE_TYPE_ARRAY;
        if (type == EVENTPIPE_TYPE_OBJECT) {
            if (!inspect_fields(fields[i].fields, fields[i].field_count, depth + 1, has_array))
                return false;
        } else if (type < EVENTPIPE_TYPE_BOOLEAN || type > EVENTPIPE_TYPE_STRING) {
            return false;
        }
    }
    return true;
}

static void put_v1_fields(eventpipe_payload *out, const eventpipe_field *fields, size_t count)
{
    eventpipe_put_u32(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        eventpipe_put_u32(out, fields[i].type);
        if (fields[i].type == EVENTPIPE_TYPE_OBJECT)
            put_v1_fields(out, fields[i].fields, fields[i].field_count);
        eventpipe_put_string(out, fields[i].name);
    }
}

static void put_v2_fields(eventpipe_payload *out, const eventpipe_field *fields, size_t count)
{
    eventpipe_put_u32(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        size_t start = ep_reserve_u32(out);
        eventpipe_put_string(out, fields[i].name);
        eventpipe_put_u32(out, fields[i].type);
        if (fields[i].type == EVENTPIPE_TYPE_ARRAY)
            eventpipe_put_u32(out, fields[i].element_type);
        if (item_type(&fields[i]) == EVENTPIPE_TYPE_OBJECT)
            put_v2_fields(out, fields[i].fields, fields[i].field_count);
        ep_patch_u32(out, start, out->size - start);
    }
}

static void put_description(eventpipe_payload *out, const void *source)
{
    const description *described = source;
    const eventpipe_event *event = described->event;
    eventpipe_put_string(out, described->provider);
    eventpipe_put_u32(out, event->id);
    eventpipe_put_string(out, event->name);
    eventpipe_put_u64(out, event->keywords);
    eventpipe_put_u32(out, event->version);
    eventpipe_put_u32(out, event->level);
    put_v1_fields(out, event->fields, described->has_array ? 0 : event->field_count);
    if (event->opcode) {
        eventpipe_put_u32(out, 1);
        eventpipe_put_u8(out, TAG_OPCODE);
        eventpipe_put_u8(out, event->opcode);
    }
    if (described->has_array) {
        size_t size_at = ep_reserve_u32(out);
        eventpipe_put_u8(out, TAG_V2_FIELDS);
        size_t body = out->size;
        put_v2_fields(out, event->fields, event->field_count);
        ep_patch_u32(out, size_at, out->size - body);
    }
}

int ep_metadata_encode(eventpipe_payload *out, const char *provider, const eventpipe_event *event)
{
    description described = {.provider = provider, .event = event};
    if (!inspect_fields(event->fields, event->field_count, 0, &described.has_array))
        return EINVAL;
    int error = ep_build(out, put_description, &described);
    if (!error && out->size > EVENTPIPE_MAX_PAYLOAD) {
        ep_release(out->bytes);
        return EINVAL;
    }
    return error;
}
