// Reads the keys of one JSON object by type. After the first wrong key, the error is kept and every
// read gives an empty value, so a caller checks once at the end.
#ifndef REPORT_FIELDS_H
#define REPORT_FIELDS_H

#include "report/report.h"

struct fields {
    json_t *object;
    struct arena *arena;
    struct error *error;
    bool failed;
};

struct fields fields_of(json_t *object, struct arena *arena, struct error *error);
// Fails unless each key of the NULL-terminated list is there.
void fields_require(struct fields *fields, const char *const *keys);

// A key that is missing or null gives an empty value.
const char *fields_string(struct fields *fields, const char *key);
bool fields_boolean(struct fields *fields, const char *key);
double fields_number(struct fields *fields, const char *key);
size_t fields_count(struct fields *fields, const char *key);
json_t *fields_object(struct fields *fields, const char *key);
json_t *fields_array(struct fields *fields, const char *key);
struct report_strings fields_strings(struct fields *fields, const char *key);

typedef void fields_reader(struct fields *fields, void *item);
// Reads the object under a key, if there is one.
void fields_read_object(struct fields *fields, const char *key, fields_reader *read, void *item);
// Reads an array of objects into items in the arena. `count` is 0 after a failure.
void *fields_read_array(struct fields *fields, const char *key, fields_reader *read,
                        size_t item_size, size_t *count);

#endif
