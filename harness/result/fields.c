#include "result/fields.h"

#include "base/utf.h"

#include <string.h>

enum {
    LONGEST_TEXT = 16 * 1024
};

struct fields fields_of(json_t *object, struct arena *arena, struct error *error)
{
    struct fields fields = {object, arena, error, !json_is_object(object)};
    if (fields.failed)
        error_set(error, "expected a JSON object");
    return fields;
}

static json_t *find(const struct fields *fields, const char *key)
{
    json_t *value = fields->failed ? NULL : json_object_get(fields->object, key);
    return json_is_null(value) ? NULL : value;
}

bool fields_has(const struct fields *fields, const char *key)
{
    return find(fields, key) != NULL;
}

static json_t *accept(struct fields *fields, const char *key, json_t *value, bool is_right,
                      const char *wanted)
{
    if (!value || is_right)
        return value;
    error_set(fields->error, "'%s' must be %s", key, wanted);
    fields->failed = true;
    return NULL;
}

void fields_require(struct fields *fields, const char *const *keys)
{
    for (; *keys && !fields->failed; keys++) {
        fields->failed = !find(fields, *keys);
        if (fields->failed)
            error_set(fields->error, "'%s' is missing", *keys);
    }
}

const char *fields_string(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    value = accept(fields, key, value, json_is_string(value), "a string");
    return value ? json_string_value(value) : "";
}

bool fields_boolean(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    value = accept(fields, key, value, json_is_boolean(value), "true or false");
    return json_is_true(value);
}

double fields_number(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    return json_number_value(accept(fields, key, value, json_is_number(value), "a number"));
}

size_t fields_count(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    json_int_t count = json_integer_value(value);
    bool is_right = json_is_integer(value) && count >= 0 && count <= INT32_MAX;
    return accept(fields, key, value, is_right, "a whole number from 0 to 2147483647")
               ? (size_t)count
               : 0;
}

json_t *fields_array(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    return accept(fields, key, value, json_is_array(value), "an array");
}

struct names fields_strings(struct fields *fields, const char *key)
{
    json_t *array = fields_array(fields, key);
    struct names strings = {arena_allocate(fields->arena, json_array_size(array), sizeof(char *)),
                            0};
    if (!strings.items)
        fields->failed = !FAIL_MEMORY(fields->error);
    for (size_t i = 0; strings.items && !fields->failed && i < json_array_size(array); i++) {
        json_t *value = json_array_get(array, i);
        if (accept(fields, key, value, json_is_string(value), "an array of strings"))
            strings.items[strings.count++] = json_string_value(value);
    }
    return strings;
}

size_t fields_choice(struct fields *fields, const char *key, const char *const *choices)
{
    size_t index = text_index_in(fields_string(fields, key), choices);
    return choices[index] ? index : 0;
}

void fields_read_object(struct fields *fields, const char *key, fields_reader *read, void *item)
{
    json_t *object = find(fields, key);
    object = accept(fields, key, object, json_is_object(object), "an object");
    if (!object)
        return;
    struct fields inner = fields_of(object, fields->arena, fields->error);
    read(&inner, item);
    fields->failed = inner.failed;
    if (inner.failed)
        error_wrap(fields->error, "%s", key);
}

void fields_read_each(struct fields *fields, const char *key, fields_reader *read, void *item)
{
    json_t *array = fields_array(fields, key);
    for (size_t i = 0; !fields->failed && i < json_array_size(array); i++) {
        struct fields inner = fields_of(json_array_get(array, i), fields->arena, fields->error);
        read(&inner, item);
        fields->failed = inner.failed;
        if (inner.failed)
            error_wrap(fields->error, "%s[%zu]", key, i);
    }
}

static void drop_unless(bool is_whole, json_t **container)
{
    if (is_whole)
        return;
    json_decref(*container);
    *container = NULL;
}

void fields_put(json_t **object, const char *key, json_t *value)
{
    drop_unless(json_object_set_new(*object, key, value) == 0, object);
}

void fields_append(json_t **array, json_t *value)
{
    drop_unless(json_array_append_new(*array, value) == 0, array);
}

void fields_put_text(json_t **object, const char *key, const char *text)
{
    if (text && *text)
        fields_put(object, key, json_string(text));
}

void fields_put_filled(json_t **object, const char *key, json_t *value)
{
    if (value && json_array_size(value) + json_object_size(value) == 0)
        json_decref(value);
    else
        fields_put(object, key, value);
}

json_t *fields_of_names(const struct names *names)
{
    json_t *array = json_array();
    for (size_t i = 0; i < names->count; i++)
        fields_append(&array, json_string(names->items[i]));
    return array;
}

json_t *fields_take_text(struct text *text)
{
    json_t *string = text->failed ? NULL : json_string(text_string(text));
    text_free(text);
    return string;
}

static int append_chunk(const char *bytes, size_t size, void *text)
{
    text_append_bytes(text, bytes, size);
    return 0;
}

void fields_append_json(struct text *text, json_t *value, size_t flags)
{
    // At the default of 17 digits, 8.3 is written as 8.3000000000000007.
    text->failed |=
        json_dump_callback(value, append_chunk, text, flags | JSON_REAL_PRECISION(15)) != 0;
    json_decref(value);
}

static bool is_utf8(const char *text, size_t size)
{
    uint32_t point;
    for (size_t step; size > 0 && (step = utf8_decode(text, size, &point)) > 0; size -= step)
        text += step;
    return size == 0;
}

const char *fields_copy_storable(struct arena *arena, const char *text)
{
    size_t size = strnlen(text, LONGEST_TEXT);
    if (!text[size] && is_utf8(text, size))
        return arena_copy(arena, text, size);
    struct text safe = {0};
    text_append_printable_lines(&safe, text, size);
    text_append(&safe, text[size] ? "..." : "");
    const char *copy = safe.failed ? NULL : arena_copy(arena, text_string(&safe), safe.length);
    text_free(&safe);
    return copy;
}
