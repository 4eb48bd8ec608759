// What one attempt at a case found, in the shape that docs/results.md gives a result.
#ifndef CHECK_FINDINGS_H
#define CHECK_FINDINGS_H

#include "result/result.h"

#include <jansson.h>

// The checks' own form, which is not that of result/result.h.
#define failure finding

// A zeroed struct has found nothing. Running out of memory makes the outcome `error`.
struct findings {
    json_t *details;
    bool out_of_memory;
    struct text error;        // the harness or the set-up is at fault
    struct text inconclusive; // the reason, if a check could not tell
};

struct failure {
    const char *check;
    const struct node *place; // may be NULL
    const char *expected;
    const char *actual;
    const char *detail; // may be NULL
};

void findings_fail(struct findings *findings, struct failure failure);
void findings_measure(struct findings *findings, const char *name, double value, const char *unit);
// Sets a key of the result, such as "gaps", and takes over the value.
void findings_attach(struct findings *findings, const char *key, json_t *value);
// Only the first of each counts.
void findings_error(struct findings *findings, const char *reason);
void findings_inconclusive(struct findings *findings, const char *reason);

bool findings_are_clean(const struct findings *findings);
// Frees the findings, and gives the result with its outcome; NULL when memory runs out.
json_t *findings_finish(struct findings *findings);

// A JSON string from any bytes: what is not valid UTF-8 is escaped.
json_t *findings_string(const char *string);

#endif
