#include "fields.h"

#include "nettrace/cursor.h"

const char *const seed_change_names[] = {"zero",  "double",    "misspell", "increment", "swap",
                                         "drop",  "drop-some", "repeat",   "delay",     "no-stack",
                                         "level", "keywords",  "version",  NULL};

struct walk {
    struct cursor bytes;
    struct text path;
    size_t pointer_size;
    struct cursor last_number;
    seed_visitor *visit;
    void *context;
};

static void walk_value(struct walk *walk, const struct nettrace_field *field,
                       const struct nettrace_value *value);

static void walk_object(struct walk *walk, const struct nettrace_field *object,
                        const struct nettrace_value *value)
{
    const uint8_t *start = walk->bytes.at;
    size_t length = walk->path.length;
    for (size_t i = 0; i < value->children.count; i++) {
        const struct nettrace_field *member = &object->members[i];
        if (object->is_padded)
            cursor_take(&walk->bytes, nettrace_padding(member, (size_t)(walk->bytes.at - start),
                                                       walk->pointer_size));
        if (length > 0 && *member->name)
            text_append_char(&walk->path, '.');
        text_append(&walk->path, member->name);
        walk_value(walk, member, &value->children.items[i]);
        text_truncate(&walk->path, length);
    }
}

static void walk_value(struct walk *walk, const struct nettrace_field *field,
                       const struct nettrace_value *value)
{
    if (value->kind == NETTRACE_OBJECT) {
        walk_object(walk, field, value);
        return;
    }
    if (value->kind == NETTRACE_ARRAY && field->length <= NETTRACE_LENGTH_IN_FIELD) {
        if (field->length == NETTRACE_LENGTH_PREFIXED)
            cursor_u16(&walk->bytes);
        for (size_t i = 0; i < value->children.count; i++)
            walk_value(walk, field->members, &value->children.items[i]);
        return;
    }
    struct cursor bytes;
    if (field->encoding == NETTRACE_AS_STRING)
        bytes = cursor_terminated(&walk->bytes, field->size);
    else if (field->encoding == NETTRACE_AS_POINTER)
        bytes = cursor_split(&walk->bytes, walk->pointer_size);
    else if (field->encoding < NETTRACE_AS_STRING)
        bytes = cursor_split(&walk->bytes, field->size);
    else // No runtime writes the other encodings to a stream.
        cursor_fail(&walk->bytes);
    if (walk->bytes.failed)
        return;
    size_t size = cursor_left(&bytes);
    bool follows_number =
        walk->last_number.end == bytes.at && cursor_left(&walk->last_number) == size;
    walk->visit(walk->context, &(struct seed_field){text_string(&walk->path), value, bytes.at, size,
                                                    follows_number});
    if (field->encoding != NETTRACE_AS_STRING)
        walk->last_number = bytes;
}

void seed_visit_fields(const struct nettrace_event *event, struct nettrace_payload *room,
                       seed_visitor *visit, void *context)
{
    struct error error;
    if (!nettrace_payload_decode(room, event, &error))
        return;
    struct walk walk = {
        .bytes = {event->payload, event->payload + event->payload_size, false},
        .pointer_size = event->type->pointer_size,
        .visit = visit,
        .context = context,
    };
    walk_object(&walk, &event->type->payload, &room->root);
    text_free(&walk.path);
}

bool seed_can_change(const struct seed_field *field, enum seed_change change)
{
    const struct nettrace_value *value = field->value;
    if (change == SEED_SWAP)
        return value->kind != NETTRACE_STRING && field->follows_number &&
               memcmp(field->bytes - field->size, field->bytes, field->size) != 0;
    if (change == SEED_INCREMENT)
        return value->kind == NETTRACE_SIGNED || value->kind == NETTRACE_UNSIGNED ||
               value->kind == NETTRACE_POINTER;
    switch (value->kind) {
    case NETTRACE_STRING:
        return change == SEED_MISSPELL && field->size > 0;
    case NETTRACE_GUID:
        return change == SEED_ZERO && !nettrace_guid_is_zero(&value->guid);
    case NETTRACE_BOOL:
        return change == SEED_ZERO && value->number != 0;
    case NETTRACE_REAL:
        return change != SEED_MISSPELL && field->size <= sizeof(double) &&
               value->real * 2 != value->real && value->real == value->real;
    default:
        return change != SEED_MISSPELL && value->number != 0;
    }
}

static uint64_t doubled(const struct seed_field *field)
{
    if (field->value->kind != NETTRACE_REAL)
        return field->value->number * 2;
    double wide = field->value->real * 2;
    float narrow = (float)wide;
    uint64_t wide_bits;
    uint32_t narrow_bits;
    memcpy(&wide_bits, &wide, sizeof wide);
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    return field->size == sizeof narrow ? narrow_bits : wide_bits;
}

void seed_change(const struct seed_field *field, enum seed_change change, uint8_t *bytes)
{
    if (change == SEED_ZERO) {
        memset(bytes, 0, field->size);
    } else if (change == SEED_SWAP) {
        memcpy(bytes, field->bytes - field->size, field->size);
        memcpy(bytes - field->size, field->bytes, field->size);
    } else if (change != SEED_MISSPELL) {
        uint64_t bits =
            little_endian_64(change == SEED_DOUBLE ? doubled(field) : field->value->number + 1);
        memcpy(bytes, &bits, field->size);
    } else {
        uint8_t *last = bytes + field->size - field->value->field->size;
        *last = *last == 'x' ? 'y' : 'x';
    }
}
