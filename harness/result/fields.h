// Reads and writes the keys of JSON objects. After the first wrong key, the error is kept and every
// read gives an empty value, so a caller checks once at the end.
#ifndef RESULT_FIELDS_H
#define RESULT_FIELDS_H

#include "yaml/node.h"

#include <jansson.h>

struct fields {
    json_t *object;
    struct arena *arena;
    struct error *error;
    bool failed;
};

struct fields fields_of(json_t *object, struct arena *arena, struct error *error);
// Fails unless each key of the NULL-terminated list is there.
void fields_require(struct fields *fields, const char *const *keys);

bool fields_has(const struct fields *fields, const char *key);
// A key that is missing or null gives an empty value.
const char *fields_string(struct fields *fields, const char *key);
bool fields_boolean(struct fields *fields, const char *key);
double fields_number(struct fields *fields, const char *key);
size_t fields_count(struct fields *fields, const char *key);
json_t *fields_array(struct fields *fields, const char *key);
struct names fields_strings(struct fields *fields, const char *key);
// The index of the key's string in a list that ends with NULL. 0 if it is not there.
size_t fields_choice(struct fields *fields, const char *key, const char *const *choices);

typedef void fields_reader(struct fields *fields, void *item);
// Reads the object under a key, if there is one.
void fields_read_object(struct fields *fields, const char *key, fields_reader *read, void *item);
// Calls `read` with each object of an array, and the same item.
void fields_read_each(struct fields *fields, const char *key, fields_reader *read, void *item);

// For writing. Both take over `value`; `object` becomes NULL if either is, as when memory runs out.
void fields_put(json_t **object, const char *key, json_t *value);
void fields_append(json_t **array, json_t *value);
// A NULL or empty text is left out, as is an empty array or object.
void fields_put_text(json_t **object, const char *key, const char *text);
void fields_put_filled(json_t **object, const char *key, json_t *value);
json_t *fields_of_names(const struct names *names);
// The text as a JSON string, or NULL if memory ran out. It frees the text, which leaves it empty.
json_t *fields_take_text(struct text *text);
// Takes over `value`. The flags are those of json_dumps.
void fields_append_json(struct text *text, json_t *value, size_t flags);

// A copy of any bytes that JSON can hold: cut short if very long, and escaped if not valid UTF-8.
const char *fields_copy_storable(struct arena *arena, const char *text);

#endif
