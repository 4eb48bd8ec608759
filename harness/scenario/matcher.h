// What a value must be: the matchers of docs/scenarios.md.
#ifndef SCENARIO_MATCHER_H
#define SCENARIO_MATCHER_H

#include "nettrace/event.h"
#include "yaml/node.h"

// A value to be matched. A number may also have a text, such as its name in an enum.
struct actual_value {
    long double number;
    const char *text;                  // may be NULL for a number
    const struct nettrace_enum *names; // may give the number more names than `text`
    const struct names *aliases;       // other texts that it equals; may be NULL
    size_t item_count;
    bool missing;
    bool is_untyped; // as a reply is, so that 0x2A matches "42", and True matches "true"
    bool is_number;
    bool is_single; // a 32-bit float, to which the wanted value is rounded
    bool is_array;
};

struct matcher;

struct field_matcher {
    const struct node *key; // the field's name, and where it was written
    const struct matcher *matcher;
};

struct field_matchers {
    struct field_matcher *items;
    size_t count;
};

// A NULL node leaves the result alone. Matchers live in the arena. One that contradicts itself is
// refused.
bool matcher_parse(const struct node *node, struct arena *arena, const struct matcher **matcher,
                   struct error *error);
// A mapping of field names to matchers.
bool field_matchers_parse(const struct node *node, struct arena *arena,
                          struct field_matchers *field_matchers, struct error *error);

bool matcher_matches(const struct matcher *matcher, const struct actual_value *actual);
// NULL is a missing value.
bool matcher_matches_text(const struct matcher *matcher, const char *text);
bool matcher_matches_count(const struct matcher *matcher, uint64_t count);
// Whether it asks if the field is there at all.
bool matcher_allows_missing(const struct matcher *matcher);
const struct node *matcher_node(const struct matcher *matcher);
// The first word in the matcher that a number or a boolean such as `actual` can never be, or NULL.
// It is for events that describe themselves, whose types are not known on loading.
const struct node *matcher_find_type_error(const struct matcher *matcher,
                                           const struct actual_value *actual);

typedef bool matcher_word_visitor(const struct node *word, const void *context,
                                  struct error *error);
// Calls `visit` with each plain value in the matcher that is not a number, until it returns false.
bool matcher_each_word(const struct matcher *matcher, matcher_word_visitor *visit,
                       const void *context, struct error *error);
// The same for those under a `not`.
bool matcher_each_negated_word(const struct matcher *matcher, matcher_word_visitor *visit,
                               const void *context, struct error *error);

// As a matcher reads it: whole numbers exactly, and others as doubles.
bool matcher_read_number(const char *text, long double *number);

struct number_range {
    long double least, most;
    bool is_whole;
};

// What a field of a number's type can hold. NULL is a count.
struct number_range matcher_range_of(const struct nettrace_field *field);
// Whether matching some whole number of the range may give that answer. It is true if in doubt.
bool matcher_can_return(const struct matcher *matcher, struct number_range range, bool answer);

#endif
