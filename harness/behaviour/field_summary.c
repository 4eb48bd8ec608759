#include "behaviour/field_summary.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_FIELDS = 20000,
    MOST_DISTINCT = 2000, // of one field
    MOST_LISTED = 12,     // with more values, only the lowest few and a hash are listed
    FEW_LISTED = 3,
    LONGEST_TEXT = 120,
    MOST_FIELDS_PER_ID = 48, // of one address
    LEAST_ADDRESS = 256,
    LEAST_ALIGNED = 8, // so many addresses are not all aligned by chance
    ALIGNMENT_BITS = 2,
};

struct listed_value {
    double number;
    const char *text;
};

struct field_summary {
    size_t next; // the index of its event's next field; from the last one, of the first
    struct field_name name;
    bool has_value; // other than zero or empty
    bool has_zero;
    bool has_fractions; // or is no number
    uint64_t bits;      // that any value has
    double log_sum;
    size_t number_count, distinct_count, value_count;
    uint64_t digest;
    struct {
        size_t length;
        uint64_t digest;
        const char *first[FEW_LISTED];
    } sequence; // of all its values, as they came
    struct listed_value least[MOST_LISTED];
    ARRAY_OF(uint64_t) ids;
};

struct id_link {
    size_t field, earlier, depth; // `earlier` is SIZE_MAX for the first
};

void observation_append_column(struct text *out, const char *text)
{
    text_append_char(out, '\t');
    text_append_safely(out, text);
}

void observation_append_subject(struct text *out, const char *session, const char *provider,
                                const char *event)
{
    text_append_char(out, 'e');
    observation_append_column(out, session);
    observation_append_column(out, provider);
    observation_append_column(out, event);
    text_append_char(out, '\n');
}

static void replace_all(struct text *text, const char *old, const char *new)
{
    struct text replaced = {0};
    const char *rest = text_string(text);
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old)) {
        text_append_bytes(&replaced, rest, (size_t)(found - rest));
        text_append(&replaced, new);
    }
    text_append(&replaced, rest);
    replaced.failed |= text->failed;
    text_free(text);
    *text = replaced;
}

static void apply_masks(const struct record *masks, struct text *text)
{
    for (size_t i = 0; masks && i < masks->entries.count; i++) {
        const struct record_entry *mask = &masks->entries.items[i];
        if (!*mask->key || !strstr(text_string(text), mask->key))
            continue;
        if (*mask->value != '!') {
            replace_all(text, mask->key, mask->value);
            continue;
        }
        text_truncate(text, 0);
        text_append(text, mask->value + 1);
    }
}

// The length of the folders of an absolute path that starts here, or 0. An activity path, such as
// //1/2, is none.
static size_t measure_folders(const char *start, const char *at)
{
    bool starts_word = at == start || strchr(" '\"=(,;:>", at[-1]);
    bool is_absolute = (at[0] == '/' && at[1] != '/') || (at[0] == '\\' && at != start);
    if (!starts_word || !is_absolute)
        return 0;
    size_t length = strcspn(at, " '\",;:)\n");
    while (at[length - 1] != '/' && at[length - 1] != '\\')
        length--;
    return length - 1;
}

void field_summaries_append_text(const struct field_summaries *fields, const char *text,
                                 struct text *out)
{
    struct text masked = {0}, bare = {0};
    text_append(&masked, text);
    apply_masks(fields->masks, &masked);
    const char *start = text_string(&masked);
    for (const char *at = start; *at; at++) {
        size_t folders = measure_folders(start, at);
        text_append(&bare, folders > 0 ? "..." : "");
        at += folders;
        text_append_char(&bare, *at);
    }
    size_t length = bare.length > LONGEST_TEXT ? LONGEST_TEXT : bare.length;
    while (length < bare.length && length > 0 && (bare.bytes[length] & 0xc0) == 0x80)
        length--;
    text_append_printable(out, text_string(&bare), length);
    if (length < bare.length)
        text_format(out, "...#%04llx", map_hash(bare.bytes, bare.length) & 0xffff);
    out->failed |= masked.failed || bare.failed;
    text_free(&masked);
    text_free(&bare);
}

static const char *keep_text(struct field_summaries *fields, const char *text)
{
    const char *copy = arena_copy(&fields->arena, text, strlen(text));
    fields->failed |= !copy;
    return copy ? copy : "";
}

static struct field_summary *find_field(struct field_summaries *fields, struct field_name name)
{
    struct text *key = &fields->key;
    text_truncate(key, 0);
    text_append_bytes(key, &name.event_id, sizeof name.event_id);
    text_append_bytes(key, name.path, strlen(name.path) + 1);
    text_append(key, name.where);
    if (fields->failed)
        return NULL;
    size_t count = fields->all.count;
    const size_t *index = map_find(&fields->by_name, key->bytes, key->length);
    if (index || count == MOST_FIELDS)
        return index ? &fields->all.items[*index] : NULL;
    name.event = keep_text(fields, name.event);
    name.path = keep_text(fields, name.path);
    name.where = keep_text(fields, name.where);
    size_t *last = map_insert(&fields->last_of_event, &name.event_id, sizeof name.event_id, count);
    fields->failed |=
        key->failed || !last || !map_insert(&fields->by_name, key->bytes, key->length, count) ||
        !ARRAY_PUSH(&fields->all, ((struct field_summary){.next = count, .name = name}));
    if (fields->failed || !last)
        return NULL;
    struct field_summary *all = fields->all.items;
    all[count].next = all[*last].next;
    all[*last].next = count;
    *last = count;
    return &all[count];
}

// The place where the field keeps a number for that hash, until the next call. It starts as 0.
static size_t *find_value(struct field_summaries *fields, const struct field_summary *field,
                          uint64_t hash, bool *is_new)
{
    const uint64_t key[] = {(size_t)(field - fields->all.items), hash};
    size_t count = fields->seen.count;
    size_t *place = map_insert(&fields->seen, key, sizeof key, 0);
    fields->failed |= !place;
    *is_new = fields->seen.count > count;
    return place;
}

static bool is_less(struct listed_value left, struct listed_value right)
{
    if (left.number < right.number || left.number > right.number)
        return left.number < right.number;
    return strcmp(left.text, right.text) < 0;
}

static void list_value(struct field_summaries *fields, struct field_summary *field,
                       struct listed_value value)
{
    // Two texts may be the same once they are masked.
    uint64_t hash = map_hash(value.text, strlen(value.text));
    bool is_new;
    if (!find_value(fields, field, ~hash, &is_new) || !is_new)
        return;
    field->digest += hash;
    size_t at = field->value_count < MOST_LISTED ? field->value_count : MOST_LISTED;
    field->value_count++;
    for (; at > 0 && is_less(value, field->least[at - 1]); at--) {
        if (at < MOST_LISTED)
            field->least[at] = field->least[at - 1];
    }
    if (at < MOST_LISTED)
        field->least[at] = (struct listed_value){value.number, keep_text(fields, value.text)};
}

static void note_id(struct field_summaries *fields, struct field_summary *field, uint64_t id)
{
    size_t *last = map_insert(&fields->last_link_of_id, &id, sizeof id, SIZE_MAX);
    fields->failed |= !last || !ARRAY_PUSH(&field->ids, id);
    if (fields->failed)
        return;
    size_t depth = *last == SIZE_MAX ? 0 : fields->links.items[*last].depth + 1;
    if (depth == MOST_FIELDS_PER_ID)
        return;
    struct id_link link = {(size_t)(field - fields->all.items), *last, depth};
    fields->failed |= !ARRAY_PUSH(&fields->links, link);
    *last = fields->failed ? *last : fields->links.count - 1;
}

static double number_of(const struct nettrace_value *value)
{
    switch (value->kind) {
    case NETTRACE_SIGNED:
        return (double)value->signed_number;
    case NETTRACE_REAL:
        return isfinite(value->real) ? value->real : 0;
    case NETTRACE_UNSIGNED:
    case NETTRACE_POINTER:
        return (double)value->number;
    default:
        return 0;
    }
}

// The value itself, if it fits. It is 0 only for zero or empty.
static uint64_t hash_of(const struct nettrace_value *value)
{
    if (value->kind == NETTRACE_STRING)
        return value->string.length ? map_hash(value->string.bytes, value->string.length) | 1 : 0;
    if (value->kind == NETTRACE_GUID)
        return nettrace_guid_is_zero(&value->guid) ? 0
                                                   : map_hash(&value->guid, sizeof value->guid) | 1;
    return value->number;
}

static void note_size(struct field_summary *field, const struct nettrace_value *value)
{
    double size = fabs(number_of(value));
    if (size <= 0)
        return;
    field->log_sum += log(size);
    field->number_count++;
    bool is_whole = value->kind != NETTRACE_REAL || (size < 0x1p53 && size == floor(size));
    field->has_fractions |= !is_whole;
    if (is_whole)
        field->bits |= value->kind == NETTRACE_REAL ? (uint64_t)size : value->number;
}

static void format_value(const struct field_summaries *fields, const struct nettrace_value *value,
                         struct text *out)
{
    if (value->kind != NETTRACE_STRING) {
        nettrace_value_format(value, out);
        return;
    }
    const char *text = value->string.bytes;
    for (const char *at = text; value->field->role == NETTRACE_ROLE_PATH && *at; at++)
        text = (*at == '/' || *at == '\\') && at[1] ? at + 1 : text;
    text_append_char(out, '"');
    field_summaries_append_text(fields, text, out);
    text_append_char(out, '"');
}

static bool is_id(enum observed_role role)
{
    return role == OBSERVED_ADDRESS || role == OBSERVED_THREAD;
}

// `text_hash` is where the hash of the value's text is kept, so that each is formatted once.
static void note_value(struct field_summaries *fields, struct field_summary *field,
                       const struct nettrace_value *value, size_t *text_hash, bool is_new)
{
    struct text *text = &fields->scratch;
    size_t place = field->sequence.length++;
    if (is_new || place < FEW_LISTED) {
        text_truncate(text, 0);
        format_value(fields, value, text);
        fields->failed |= text->failed;
        *text_hash = (uint32_t)map_hash(text_string(text), text->length);
    }
    field->sequence.digest =
        map_hash((uint64_t[]){field->sequence.digest, *text_hash}, 2 * sizeof(uint64_t));
    if (place < FEW_LISTED)
        field->sequence.first[place] = keep_text(fields, text_string(text));
    if (is_new)
        list_value(fields, field, (struct listed_value){number_of(value), text_string(text)});
}

void field_summaries_add(struct field_summaries *fields, struct field_name name,
                         const struct nettrace_value *value)
{
    struct field_summary *field = find_field(fields, name);
    if (!field)
        return;
    uint64_t hash = hash_of(value);
    enum observed_role role = field->name.role;
    field->has_value |= hash != 0;
    field->has_zero |= hash == 0;
    note_size(field, value);
    if (role == OBSERVED_VARIES || role == OBSERVED_CLOCK || field->distinct_count == MOST_DISTINCT)
        return;
    bool is_new;
    size_t *text_hash = find_value(fields, field, hash, &is_new);
    field->distinct_count += is_new;
    // Small ids are equal by chance.
    bool is_telling = hash >= LEAST_ADDRESS || (role == OBSERVED_THREAD && hash != 0);
    if (!is_id(role) && text_hash)
        note_value(fields, field, value, text_hash, is_new);
    else if (is_new && is_telling)
        note_id(fields, field, hash);
}

static const struct nettrace_field plain_field = {.name = ""};

void field_summaries_add_number(struct field_summaries *fields, struct field_name name,
                                uint64_t number)
{
    field_summaries_add(
        fields, name, &(struct nettrace_value){&plain_field, NETTRACE_UNSIGNED, .number = number});
}

void field_summaries_add_text(struct field_summaries *fields, struct field_name name,
                              const char *text)
{
    field_summaries_add(
        fields, name,
        &(struct nettrace_value){&plain_field, NETTRACE_STRING, .string = {text, strlen(text)}});
}

struct referent {
    const struct field_name *name;
    size_t shared;
};

static int compare_referents(const void *left_item, const void *right_item)
{
    const struct referent *left = left_item, *right = right_item;
    int order = strcmp(left->name->event, right->name->event);
    return order ? order : strcmp(left->name->path, right->name->path);
}

// A field refers to another that holds at least half of its values.
static void append_referents(struct field_summaries *fields, const struct field_summary *field,
                             struct text *out)
{
    ARRAY_OF(struct referent) found = {0};
    struct map places = {0};
    ARRAY_FOR_EACH(const uint64_t, id, &field->ids) {
        for (size_t at = *map_find(&fields->last_link_of_id, id, sizeof *id); at != SIZE_MAX;
             at = fields->links.items[at].earlier) {
            size_t other = fields->links.items[at].field;
            struct referent referent = {&fields->all.items[other].name, 0};
            const size_t *place = map_insert(&places, &other, sizeof other, found.count);
            if (place && (*place < found.count || ARRAY_PUSH(&found, referent)))
                found.items[*place].shared++;
            else
                fields->failed = true;
        }
    }
    ARRAY_SORT(&found, compare_referents);
    const struct referent self = {&field->name, 0}, *last = &self;
    size_t listed = 0;
    ARRAY_FOR_EACH(const struct referent, referent, &found) {
        if (2 * referent->shared < field->ids.count || listed == OBSERVATION_MOST_REFERENTS ||
            compare_referents(referent, &self) == 0 || compare_referents(referent, last) == 0)
            continue;
        observation_append_column(out, referent->name->event);
        text_format_safely(out, ".%s", referent->name->path);
        last = referent;
        listed++;
    }
    free(found.items);
    map_free(&places);
}

static void append_start(struct text *out, char letter, const struct field_summary *field)
{
    text_append_char(out, letter);
    observation_append_column(out, field->name.path);
    text_format(out, "\t%s", field->name.where);
}

static void append_field(const struct field_summary *field, struct text *out)
{
    enum observed_role role = field->name.role;
    append_start(out, 'f', field);
    text_format(out, "\t%c\t%d\t", (char)role, !field->has_value);
    if (field->number_count > 0 && role != OBSERVED_THREAD)
        text_format(out, "%.*g", is_id(role) ? 2 : 7,
                    exp(field->log_sum / (double)field->number_count));
    text_append_char(out, '\t');
    if (field->bits != 0 && !field->has_fractions && !is_id(role))
        text_format(out, "%d", __builtin_ctzll(field->bits));
    if (is_id(role) && field->has_value)
        text_append(out, field->has_zero ? "\tsometimes zero" : "\tnever zero");
    bool is_abridged = field->value_count > MOST_LISTED;
    for (size_t i = 0; i < (is_abridged ? FEW_LISTED : field->value_count); i++)
        text_format(out, "\t%s", field->least[i].text);
    if (is_abridged && field->distinct_count < MOST_DISTINCT)
        text_format(out, "\t%zu more (#%06" PRIx64 ")", field->value_count - FEW_LISTED,
                    field->digest & 0xffffff);
    text_append_char(out, '\n');
}

// Only sequences of one length are compared, since an extra event is a change of its own.
static void append_sequence(const struct field_summary *field, struct text *out)
{
    size_t length = field->sequence.length;
    append_start(out, 'p', field);
    text_format(out, "%s%zu values\t%c\t", *field->name.where ? ", " : "", length,
                (char)field->name.role);
    for (size_t i = 0; i < length && i < FEW_LISTED; i++)
        text_format(out, "%s%s", i ? " then " : "", field->sequence.first[i]);
    if (length > FEW_LISTED)
        text_format(out, " then ... (#%06" PRIx64 ")", field->sequence.digest & 0xffffff);
    text_append_char(out, '\n');
}

static void append_pattern(const struct field_summary *field, bool is_ordered, struct text *out)
{
    enum observed_role role = field->name.role;
    if (is_ordered && field->value_count > 1 && (role == OBSERVED_EXACT || role == OBSERVED_OWN))
        append_sequence(field, out);
    if (role != OBSERVED_ADDRESS || field->ids.count < LEAST_ALIGNED || field->bits == 0)
        return;
    append_start(out, 'p', field);
    text_format(out, "\t%c\t%saligned\n", (char)role,
                __builtin_ctzll(field->bits) < ALIGNMENT_BITS ? "not " : "");
}

void field_summaries_append(struct field_summaries *fields, size_t event_id, bool is_ordered,
                            struct text *out)
{
    const size_t *last = map_find(&fields->last_of_event, &event_id, sizeof event_id);
    for (size_t at = SIZE_MAX; last && at != *last && !fields->failed;) {
        at = fields->all.items[at == SIZE_MAX ? *last : at].next;
        const struct field_summary *field = &fields->all.items[at];
        append_field(field, out);
        append_pattern(field, is_ordered, out);
        if (field->ids.count == 0)
            continue;
        append_start(out, 'r', field);
        append_referents(fields, field, out);
        text_append_char(out, '\n');
    }
    out->failed |= fields->failed;
}

void field_summaries_free(struct field_summaries *fields)
{
    ARRAY_FOR_EACH(struct field_summary, field, &fields->all)
        free(field->ids.items);
    free(fields->all.items);
    free(fields->links.items);
    map_free(&fields->by_name);
    map_free(&fields->last_of_event);
    map_free(&fields->seen);
    map_free(&fields->last_link_of_id);
    text_free(&fields->key);
    text_free(&fields->scratch);
    arena_free(&fields->arena);
}
