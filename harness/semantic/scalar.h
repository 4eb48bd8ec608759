// Operations on the values of expressions. As with SQL's NULL, an unknown operand gives unknown.
#ifndef SEMANTIC_SCALAR_H
#define SEMANTIC_SCALAR_H

#include "catalogue/payload.h"
#include "semantic/table.h"

#define SCALAR_NONE ((struct scalar){.kind = SCALAR_UNKNOWN})

static inline struct scalar scalar_integer(int64_t number)
{
    return (struct scalar){SCALAR_INTEGER, .integer = number};
}

static inline struct scalar scalar_real(double number)
{
    return (struct scalar){SCALAR_REAL, .real = number};
}

static inline struct scalar scalar_text(const char *text, size_t length)
{
    return (struct scalar){SCALAR_TEXT, (uint32_t)length, .text = text};
}

// The empty GUID is 0.
struct scalar scalar_of_guid(const struct nettrace_guid *guid);
// An array stands for its length.
static inline struct scalar scalar_of_value(const struct nettrace_value *value)
{
    enum nettrace_kind kind = value->kind;
    if (kind <= NETTRACE_UNSIGNED || kind == NETTRACE_POINTER || kind == NETTRACE_BOOL)
        return scalar_integer(value->signed_number);
    if (kind == NETTRACE_STRING)
        return scalar_text(value->string.bytes, value->string.length);
    if (kind == NETTRACE_REAL)
        return scalar_real(value->real);
    return kind == NETTRACE_GUID ? scalar_of_guid(&value->guid)
                                 : scalar_integer((int64_t)value->children.count);
}

static inline bool scalar_is_true(struct scalar scalar)
{
    return scalar.kind == SCALAR_TEXT ? scalar.length > 0 : scalar.integer != 0;
}

// Adds a word to a hash. The hash of one word is that word, so a row with one key shows it.
static inline uint64_t scalar_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
    return (hash ^ hash >> 32) + word;
}

uint64_t scalar_hash_text(const char *text, size_t length);

static inline uint64_t scalar_bits(struct scalar scalar)
{
    return scalar.kind == SCALAR_TEXT ? scalar_hash_text(scalar.text, scalar.length)
                                      : (uint64_t)scalar.integer;
}

static inline struct cell scalar_to_cell(struct scalar scalar, uint32_t writer)
{
    return (struct cell){scalar.kind == SCALAR_TEXT ? SCALAR_HASH : scalar.kind,
                         scalar.kind == SCALAR_UNKNOWN ? 0 : writer,
                         .integer = (int64_t)scalar_bits(scalar)};
}

// Neither may be unknown.
bool scalar_equals(struct scalar left, struct scalar right);
// For OP_NOT and the operations after it. One that has a single operand takes it twice.
struct scalar scalar_apply(enum operation operation, struct scalar left, struct scalar right);
// Whether the value, or each of its flags, has a name.
bool enum_has_name(const struct nettrace_enum *names, uint64_t value);

#endif
