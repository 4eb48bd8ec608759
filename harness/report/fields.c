#include "report/fields.h"

#include <stdint.h>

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

static json_t *accept(struct fields *fields, const char *key, json_t *value, bool is_right,
                      const char *wanted)
{
    if (!value || is_right)
        return value;
    error_set(fields->error, "'%s' must be %s", key, wanted);
    fields->failed = true;
    return NULL;
}

static void *allocate(struct fields *fields, size_t count, size_t item_size)
{
    void *items = arena_allocate(fields->arena, count, item_size);
    if (!items) {
        error_set(fields->error, "out of memory");
        fields->failed = true;
    }
    return items;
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

json_t *fields_object(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    return accept(fields, key, value, json_is_object(value), "an object");
}

json_t *fields_array(struct fields *fields, const char *key)
{
    json_t *value = find(fields, key);
    return accept(fields, key, value, json_is_array(value), "an array");
}

struct report_strings fields_strings(struct fields *fields, const char *key)
{
    json_t *array = fields_array(fields, key);
    struct report_strings strings = {allocate(fields, json_array_size(array), sizeof(char *)), 0};
    for (size_t i = 0; strings.items && !fields->failed && i < json_array_size(array); i++) {
        json_t *value = json_array_get(array, i);
        if (accept(fields, key, value, json_is_string(value), "an array of strings"))
            strings.items[strings.count++] = json_string_value(value);
    }
    return strings;
}

void fields_read_object(struct fields *fields, const char *key, fields_reader *read, void *item)
{
    json_t *object = fields_object(fields, key);
    if (!object)
        return;
    struct fields inner = fields_of(object, fields->arena, fields->error);
    read(&inner, item);
    fields->failed = inner.failed;
    if (inner.failed)
        error_wrap(fields->error, "%s", key);
}

void *fields_read_array(struct fields *fields, const char *key, fields_reader *read,
                        size_t item_size, size_t *count)
{
    json_t *array = fields_array(fields, key);
    char *items = allocate(fields, json_array_size(array), item_size);
    for (size_t i = 0; items && !fields->failed && i < json_array_size(array); i++) {
        struct fields inner = fields_of(json_array_get(array, i), fields->arena, fields->error);
        read(&inner, items + i * item_size);
        fields->failed = inner.failed;
        if (inner.failed)
            error_wrap(fields->error, "%s[%zu]", key, i);
    }
    *count = fields->failed ? 0 : json_array_size(array);
    return items;
}
