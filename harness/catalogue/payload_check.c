// Checks that a payload fits its layout. Most pass a quick walk that only measures their fields;
// the rest go to the decoder, which supplies the message.
#include "base/utf.h"
#include "catalogue/payload.h"
#include "nettrace/unicode.h"

enum {
    MOST_MEMBERS = 64
};

struct walk {
    struct cursor bytes;
    size_t pointer_size;
    bool swapped; // read counts as big-endian
    size_t steps_left;
};

static uint64_t in_order(const struct walk *walk, uint64_t count, size_t size)
{
    return walk->swapped ? byte_swapped(count, size) : count;
}

static bool walk_members(struct walk *walk, const struct nettrace_field *members, size_t count);

static bool walk_elements(struct walk *walk, const struct nettrace_field *element, uint64_t count)
{
    if (count > cursor_left(&walk->bytes))
        return false;
    size_t size = nettrace_fixed_size(element, walk->pointer_size);
    if (size > 0)
        return cursor_take(&walk->bytes, count * size) != NULL;
    bool is_object = element->encoding == NETTRACE_AS_OBJECT;
    if (element->is_padded)
        return false;
    for (; count > 0; count--) {
        if (!walk_members(walk, is_object ? element->members : element,
                          is_object ? element->member_count : 1))
            return false;
    }
    return true;
}

// False if the fields do not fit, and also if they are of a kind that is left to the decoder.
static bool walk_members(struct walk *walk, const struct nettrace_field *members, size_t count)
{
    const uint8_t *starts[MOST_MEMBERS];
    if (count > MOST_MEMBERS || walk->steps_left-- == 0)
        return false;
    for (size_t i = 0; i < count && !walk->bytes.failed; i++) {
        const struct nettrace_field *field = &members[i];
        bool fits = true;
        starts[i] = walk->bytes.at;
        if (field->encoding < NETTRACE_AS_STRING) {
            cursor_take(&walk->bytes, nettrace_fixed_size(field, walk->pointer_size));
        } else if (field->encoding == NETTRACE_AS_STRING) {
            cursor_terminated(&walk->bytes, field->size);
        } else if (field->encoding == NETTRACE_AS_OBJECT) {
            fits = !field->is_padded && walk_members(walk, field->members, field->member_count);
        } else if (field->encoding != NETTRACE_AS_ARRAY) {
            cursor_varuint(&walk->bytes);
        } else if (field->length == NETTRACE_LENGTH_IN_FIELD && field->count < i) {
            size_t size = members[field->count].size;
            uint64_t length = in_order(walk, little_endian(starts[field->count], size), size);
            fits = walk_elements(walk, field->members, length);
        } else if (field->length == NETTRACE_LENGTH_PREFIXED) {
            fits = walk_elements(walk, field->members, in_order(walk, cursor_u16(&walk->bytes), 2));
        } else {
            fits = field->length == NETTRACE_LENGTH_FIXED &&
                   walk_elements(walk, field->members, field->count);
        }
        if (!fits)
            return false;
    }
    return !walk->bytes.failed;
}

static bool fits_layout(const struct nettrace_event *event, bool swapped)
{
    const struct nettrace_type *type = event->type;
    struct walk walk = {
        .bytes = {event->payload, event->payload + event->payload_size, false},
        .pointer_size = type->pointer_size,
        .swapped = swapped,
        .steps_left = (size_t)event->payload_size + MOST_MEMBERS,
    };
    return walk_members(&walk, type->payload.members, type->payload.member_count) &&
           (cursor_left(&walk.bytes) == 0 || type->layout == NETTRACE_LAYOUT_PREFIX);
}

static bool string_looks_swapped(const struct nettrace_value *value)
{
    uint32_t first = 0;
    if (value->field->size != 2 || value->string.length == 0 ||
        utf8_decode(value->string.bytes, value->string.length, &first) == 0 || first % 256 != 0)
        return false;
    struct text units = {0};
    utf8_append_as_utf16(&units, value->string.bytes);
    const uint8_t *start = (const uint8_t *)text_string(&units);
    bool swapped = unicode_looks_swapped((struct cursor){start, start + units.length, false});
    text_free(&units);
    return swapped;
}

// A value counts as byte-swapped if it has a name in its enum, or is ASCII text, only when swapped.
static const struct nettrace_value *find_swapped(const struct nettrace_value *value)
{
    const struct nettrace_field *field = value->field;
    if (value->kind == NETTRACE_STRING)
        return string_looks_swapped(value) ? value : NULL;
    if (value->kind == NETTRACE_UNSIGNED && field->names && !field->names->is_flags &&
        !nettrace_enum_name(field->names, value->number) &&
        nettrace_enum_name(field->names, byte_swapped(value->number, field->size)))
        return value;
    if (value->kind != NETTRACE_OBJECT && value->kind != NETTRACE_ARRAY)
        return NULL;
    const struct nettrace_value *found = NULL;
    for (size_t i = 0; i < value->children.count && !found; i++)
        found = find_swapped(&value->children.items[i]);
    return found;
}

bool nettrace_payload_fits(const struct nettrace_event *event, bool thorough, struct error *error)
{
    if (!thorough && !event->type->has_strict_booleans && fits_layout(event, false))
        return true;
    struct nettrace_payload payload = {0};
    bool fits = nettrace_payload_decode(&payload, event, error);
    const struct nettrace_value *swapped = fits && thorough ? find_swapped(&payload.root) : NULL;
    if (swapped) {
        fits = FAIL(error, "the field '%s' is " BYTE_SWAPPED, swapped->field->name);
    } else if (!fits && !fits_layout(event, false) && fits_layout(event, true)) {
        struct error cause = *error;
        error_set(error, "%s; it would fit if it were " BYTE_SWAPPED, cause.message);
    }
    nettrace_payload_free(&payload);
    return fits;
}
