#include "catalogue/layout.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

struct comparison {
    nettrace_layout_reporter *report;
    void *context;
    struct enum_comparisons *enums;
    size_t count;
    struct text path; // of the enclosing structs, each followed by a dot
};

PRINTF_LIKE(4)
static void report_difference(struct comparison *comparison, const char *kind,
                              const struct nettrace_field *field, const char *format, ...)
{
    comparison->count += text_starts_with(kind, "field-");
    if (!comparison->report)
        return;
    char detail[512];
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    snprintf(message, sizeof message, "the field %s%s %s", text_string(&comparison->path),
             field->name, detail);
    comparison->report(comparison->context, kind, message);
}

// As the catalogue spells it. A struct's own fields are compared one by one, and left out here.
static void describe(const struct nettrace_field *field, const struct nettrace_field *object,
                     struct text *text)
{
    static const char *const names[] = {
        [NETTRACE_AS_SIGNED] = "i",        [NETTRACE_AS_UNSIGNED] = "u",
        [NETTRACE_AS_REAL] = "f",          [NETTRACE_AS_BOOL] = "bool",
        [NETTRACE_AS_POINTER] = "pointer", [NETTRACE_AS_GUID] = "guid",
        [NETTRACE_AS_DECIMAL] = "decimal", [NETTRACE_AS_FILE_TIME] = "time",
        [NETTRACE_AS_CHARACTER] = "char",  [NETTRACE_AS_STRING] = "string",
        [NETTRACE_AS_VARINT] = "varint",   [NETTRACE_AS_VARUINT] = "varuint",
        [NETTRACE_AS_OBJECT] = "struct",
    };
    if (field->encoding != NETTRACE_AS_ARRAY) {
        bool is_utf8 = field->encoding == NETTRACE_AS_STRING && field->size == 1;
        text_append(text, is_utf8 ? "utf8" : names[field->encoding]);
        if (field->encoding <= NETTRACE_AS_BOOL || field->encoding == NETTRACE_AS_CHARACTER)
            text_format(text, "%d", 8 * field->size);
        return;
    }
    describe(field->members, object, text);
    if (field->length == NETTRACE_LENGTH_FIXED)
        text_format(text, "[%" PRIu32 "]", field->count);
    else if (field->length == NETTRACE_LENGTH_IN_FIELD)
        text_format(text, "[%s]", object->members[field->count].name);
    else
        text_append(text, field->length == NETTRACE_LENGTH_PREFIXED   ? "[]"
                          : field->length == NETTRACE_LENGTH_RELATIVE ? "[relative]"
                                                                      : "[absolute]");
}

// Both names are NULL in the entry that ends a pair's changes.
struct enum_change {
    uint64_t value;
    const char *was, *name;
};

static bool list_enum_changes(struct enum_comparisons *enums, const struct nettrace_enum *old,
                              const struct nettrace_enum *names)
{
    bool had_memory = true;
    for (size_t i = 0; had_memory && old && i < old->member_count; i++) {
        uint64_t value = old->members[i].value;
        struct enum_change change = {value, nettrace_enum_name(old, value),
                                     nettrace_enum_name(names, value)};
        if (!change.name || strcmp(change.name, change.was) != 0)
            had_memory = ARRAY_PUSH(&enums->changes, change);
    }
    for (size_t i = 0; had_memory && names && i < names->member_count; i++) {
        struct enum_change change = {names->members[i].value, NULL, names->members[i].name};
        if (!nettrace_enum_name(old, change.value))
            had_memory = ARRAY_PUSH(&enums->changes, change);
    }
    return had_memory && ARRAY_PUSH(&enums->changes, (struct enum_change){0});
}

static void compare_enums(struct comparison *comparison, const struct nettrace_field *old,
                          const struct nettrace_field *field)
{
    struct enum_comparisons *enums = comparison->enums;
    if (!enums || enums->failed || old->names == field->names)
        return;
    const struct nettrace_enum *pair[] = {old->names, field->names};
    size_t count = enums->changes.count;
    const size_t *first = map_insert(&enums->pairs, (const void *)pair, sizeof pair, count);
    enums->failed = !first || (*first == count && !list_enum_changes(enums, pair[0], pair[1]));
    if (enums->failed)
        return;
    for (const struct enum_change *change = &enums->changes.items[*first];
         change->was || change->name; change++) {
        if (change->was)
            report_difference(comparison, "value-changed", field,
                              "had %" PRIu64 " for %s, which is now %s", change->value, change->was,
                              change->name ? change->name : "not named");
        else
            report_difference(comparison, "value-added", field,
                              "has the new value %" PRIu64 " for %s", change->value, change->name);
    }
}

void enum_comparisons_free(struct enum_comparisons *enums)
{
    map_free(&enums->pairs);
    free(enums->changes.items);
}

static void compare_objects(struct comparison *comparison, const struct nettrace_field *before,
                            const struct nettrace_field *after);

static void compare_fields(struct comparison *comparison, const struct nettrace_field *before,
                           const struct nettrace_field *old, const struct nettrace_field *after,
                           const struct nettrace_field *field)
{
    struct text was = {0};
    struct text now = {0};
    describe(old, before, &was);
    describe(field, after, &now);
    if (strcmp(text_string(&was), text_string(&now)) != 0)
        report_difference(comparison, "field-retyped", field, "was %s and is now %s",
                          text_string(&was), text_string(&now));
    text_free(&was);
    text_free(&now);
    compare_enums(comparison, old, field);
    size_t length = comparison->path.length;
    text_format(&comparison->path, "%s.", field->name);
    while (old->encoding == NETTRACE_AS_ARRAY && field->encoding == NETTRACE_AS_ARRAY) {
        old = old->members;
        field = field->members;
    }
    if (old->encoding == NETTRACE_AS_OBJECT && field->encoding == NETTRACE_AS_OBJECT)
        compare_objects(comparison, old, field);
    text_truncate(&comparison->path, length);
}

// A trace may declare any number of fields, so they are looked up by name, not searched.
struct indexed_object {
    const struct nettrace_field *object;
    struct map by_name;
    bool failed; // memory ran out, so `by_name` is incomplete
};

static struct indexed_object index_fields(const struct nettrace_field *object)
{
    struct indexed_object index = {.object = object};
    FOR_EACH(const struct nettrace_field, field, object->members, object->member_count) {
        index.failed |= !map_add_pointer(&index.by_name, field->name, field);
        if (field->former_name)
            index.failed |= !map_add_pointer(&index.by_name, field->former_name, field);
    }
    return index;
}

// Prefers the field in the same place, for names that are used twice.
static const struct nettrace_field *find_field(const struct indexed_object *in, const char *name,
                                               size_t place)
{
    if (place < in->object->member_count && strcmp(in->object->members[place].name, name) == 0)
        return &in->object->members[place];
    return in->failed ? nettrace_field_member(in->object, name)
                      : map_find_pointer(&in->by_name, name);
}

static bool is_renamed(const struct indexed_object *before, const struct indexed_object *after,
                       size_t place)
{
    if (place >= before->object->member_count || place >= after->object->member_count)
        return false;
    const struct nettrace_field *old = &before->object->members[place];
    const struct nettrace_field *field = &after->object->members[place];
    return old->encoding == field->encoding && old->size == field->size &&
           !find_field(after, old->name, place) && !find_field(before, field->name, place);
}

// A field that merely shifts, because another came or went, has not moved.
static void compare_objects(struct comparison *comparison, const struct nettrace_field *before,
                            const struct nettrace_field *after)
{
    struct indexed_object old_fields = index_fields(before), new_fields = index_fields(after);
    const struct nettrace_field *furthest = NULL;
    for (size_t i = 0; i < before->member_count; i++) {
        const struct nettrace_field *old = &before->members[i];
        const struct nettrace_field *field = find_field(&new_fields, old->name, i);
        if (is_renamed(&old_fields, &new_fields, i)) {
            report_difference(comparison, "field-renamed", old, "is now called %s",
                              after->members[i].name);
        } else if (!field) {
            report_difference(comparison, "field-removed", old, "was removed");
        } else {
            if (furthest && field < furthest)
                report_difference(comparison, "field-moved", field, "now comes before %s",
                                  furthest->name);
            else
                furthest = field;
            compare_fields(comparison, before, old, after, field);
        }
    }
    for (size_t i = 0; i < after->member_count; i++) {
        if (!find_field(&old_fields, after->members[i].name, i) &&
            !is_renamed(&old_fields, &new_fields, i))
            report_difference(comparison, "field-added", &after->members[i],
                              "was added in place %zu", i + 1);
    }
    map_free(&old_fields.by_name);
    map_free(&new_fields.by_name);
}

size_t nettrace_layout_compare(const struct nettrace_field *before,
                               const struct nettrace_field *after, nettrace_layout_reporter *report,
                               void *context, struct enum_comparisons *enums)
{
    struct comparison comparison = {.report = report, .context = context, .enums = enums};
    compare_objects(&comparison, before, after);
    text_free(&comparison.path);
    return comparison.count;
}
