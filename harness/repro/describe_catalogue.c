// Describes the event catalogue to the generator.
#include "ipc/reply.h"
#include "repro/describe.h"

#include <inttypes.h>

// As text, because JSON's integers are signed.
static json_t *describe_names(const struct nettrace_enum *names)
{
    json_t *object = json_object();
    for (size_t i = 0; names && i < names->member_count; i++)
        fields_put(&object, names->members[i].name,
                   json_sprintf("%" PRIu64, names->members[i].value));
    return object;
}

// A number's type has its .NET name.
static json_t *describe_type(const struct nettrace_field *field)
{
    static const char *const names[] = {[NETTRACE_AS_BOOL] = "Boolean",
                                        [NETTRACE_AS_POINTER] = "pointer",
                                        [NETTRACE_AS_GUID] = "guid",
                                        [NETTRACE_AS_STRING] = "string"};
    size_t encoding = field->encoding;
    bool is_integer = encoding == NETTRACE_AS_SIGNED || encoding == NETTRACE_AS_UNSIGNED;
    if ((is_integer || encoding == NETTRACE_AS_BOOL) && field->size == 1)
        return json_string("Byte");
    if (is_integer)
        return json_sprintf("%sInt%d", encoding == NETTRACE_AS_SIGNED ? "" : "U", 8 * field->size);
    if (encoding == NETTRACE_AS_REAL)
        return json_string(field->size == sizeof(float) ? "Single" : "Double");
    return json_string(encoding < COUNT_OF(names) && names[encoding] ? names[encoding] : "other");
}

// An array has a `length`, which is a number or the name of a field, and one member.
static json_t *describe_members(const struct nettrace_field *owner)
{
    json_t *fields = json_array();
    FOR_EACH(const struct nettrace_field, field, owner->members, owner->member_count) {
        int size = field->encoding == NETTRACE_AS_GUID ? 16 : field->size;
        json_t *object =
            json_pack("{ss* so si so sb so}", "name", field->name, "type", describe_type(field),
                      "size", size, "names", describe_names(field->names), "is-padded",
                      field->is_padded, "members", describe_members(field));
        if (field->names && field->names->is_flags)
            fields_put(&object, "is-flags", json_true());
        if (field->encoding == NETTRACE_AS_ARRAY && field->length == NETTRACE_LENGTH_IN_FIELD)
            fields_put_text(&object, "length", owner->members[field->count].name);
        else if (field->encoding == NETTRACE_AS_ARRAY && field->length == NETTRACE_LENGTH_FIXED)
            fields_put(&object, "length", json_integer(field->count));
        fields_append(&fields, object);
    }
    return fields;
}

static json_t *describe_event(const struct catalogue_event *event)
{
    return json_pack("{ss ss sI sI so}", "provider", event->provider, "name", event->name, "id",
                     (json_int_t)event->id, "version", (json_int_t)event->version, "fields",
                     describe_members(&event->payload));
}

json_t *repro_describe_catalogue(const struct catalogue *catalogue)
{
    json_t *events = json_array(), *keywords = json_object(), *errors = json_object();
    ARRAY_FOR_EACH(const struct catalogue_event, event, &catalogue->events)
        fields_append(&events, describe_event(event));
    for (size_t i = 0; i < catalogue->keywords.count; i++)
        fields_put(&keywords, catalogue->keywords.items[i]->name,
                   describe_names(catalogue->keywords.items[i]));
    for (size_t i = 0; ipc_errors[i].name; i++)
        fields_put(&errors, ipc_errors[i].name, json_sprintf("0x%08" PRIx32, ipc_errors[i].code));
    return json_pack("{so so so}", "events", events, "keywords", keywords, "errors", errors);
}
