// One line of the agent protocol (docs/agent-protocol.md), and its answer.
//
// A verb reads all of its keys, calls request_accept, and works only if that returns true. The
// readers remember the first mistake and return the fallback, so they need no checks between them.
#ifndef HOST_REQUEST_H
#define HOST_REQUEST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
    REQUEST_MAX_KEYS = 32,
    REQUEST_MAX_COUNT = INT32_MAX,
    REQUEST_MAX_MILLISECONDS = 3600000,
};

typedef struct {
    const char *key;
    const char *value;
    bool used;
} request_pair;

typedef struct {
    const char *verb; // NULL for a blank line
    request_pair pairs[REQUEST_MAX_KEYS];
    size_t pair_count;

    const char *refusal; // "error" or "unsupported"; NULL while all is well
    char message[256];
    FILE *output;
    bool answering;
    bool answered;
} request;

// Splits `line` in place. Values come out as UTF-8, in which a lone surrogate takes three bytes
// and \u0000 takes two (C0 80), so that no UTF-16 code unit is lost.
void request_parse(request *self, char *line, FILE *output);

// Returns false, and refuses the request, if the key is missing.
bool request_require(request *self, const char *key);
const char *request_text(request *self, const char *key, const char *fallback);
uint32_t request_number(request *self, const char *key, uint32_t fallback, uint32_t minimum,
                        uint32_t maximum);
bool request_flag(request *self, const char *key, bool fallback);
// Returns the value's position in `choices`, such as "plain|generic". The first is the default.
unsigned request_choice(request *self, const char *key, const char *choices);

// Refuses a key that was not read, and returns whether the request stands.
bool request_accept(request *self);
__attribute__((format(printf, 2, 3))) void request_error(request *self, const char *format, ...);
// `message` may be NULL.
void request_unsupported(request *self, const char *message);

// Each adds a pair to the `ok` answer. Call them last, when nothing can fail any more.
void request_answer_text(request *self, const char *key, const char *value);
void request_answer_number(request *self, const char *key, uint64_t value);
void request_answer_flag(request *self, const char *key, bool value);
// Ends the answer and flushes it. Later calls do nothing.
void request_finish(request *self);

#endif
