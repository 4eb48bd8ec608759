#include "semantic/scalar.h"

#include "base/number.h"
#include "nettrace/cursor.h"

#include <math.h>
#include <string.h>

struct scalar scalar_of_guid(const struct nettrace_guid *guid)
{
    uint64_t hash = scalar_mix(little_endian(guid->bytes, 8), little_endian(guid->bytes + 8, 8));
    return (struct scalar){SCALAR_HASH, .integer = (int64_t)hash};
}

uint64_t scalar_hash_text(const char *text, size_t length)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint64_t hash = length, last = 0;
    size_t at = 0;
    for (; at + 8 < length; at += 8)
        hash = scalar_mix(hash, little_endian(bytes + at, 8));
    if (length >= 8)
        return scalar_mix(hash, little_endian(bytes + length - 8, 8));
    for (; at < length; at++)
        last = last << 8 | bytes[at];
    return scalar_mix(hash, last);
}

static double real_of(struct scalar scalar)
{
    return scalar.kind == SCALAR_REAL ? scalar.real : (double)scalar.integer;
}

bool scalar_equals(struct scalar left, struct scalar right)
{
    if (left.kind == SCALAR_TEXT && right.kind == SCALAR_TEXT)
        return left.length == right.length && memcmp(left.text, right.text, left.length) == 0;
    if (left.kind == SCALAR_REAL || right.kind == SCALAR_REAL)
        return real_of(left) == real_of(right);
    return scalar_bits(left) == scalar_bits(right);
}

bool enum_has_name(const struct nettrace_enum *names, uint64_t value)
{
    if (!names->is_flags)
        return nettrace_enum_name(names, value) != NULL;
    for (size_t i = 0; i < names->member_count; i++)
        value &= ~names->members[i].value;
    return value == 0;
}

// The texts that invariants look for are too short to be worth a call.
static bool is_at(struct scalar whole, size_t at, struct scalar part)
{
    size_t same = 0;
    while (same < part.length && whole.text[at + same] == part.text[same])
        same++;
    return same == part.length;
}

static size_t find_text(struct scalar whole, struct scalar part)
{
    for (size_t at = 0; at + part.length <= whole.length; at++) {
        if (is_at(whole, at, part))
            return at;
    }
    return SIZE_MAX;
}

static struct scalar number_in(struct scalar text)
{
    char digits[64];
    double number;
    if (text.length >= sizeof digits)
        return SCALAR_NONE;
    snprintf(digits, sizeof digits, "%.*s", (int)text.length, text.text);
    return number_parse_real(digits, &number) ? scalar_real(number) : SCALAR_NONE;
}

static struct scalar on_texts(enum operation operation, struct scalar whole, struct scalar part)
{
    if (whole.kind != SCALAR_TEXT || part.kind != SCALAR_TEXT)
        return SCALAR_NONE;
    if (operation == OP_LENGTH)
        return scalar_integer(whole.length);
    if (operation == OP_NUMBER)
        return number_in(whole);
    if (operation == OP_STARTS || operation == OP_ENDS) {
        size_t skipped = operation == OP_ENDS ? whole.length - part.length : 0;
        return scalar_integer(part.length <= whole.length && is_at(whole, skipped, part));
    }
    size_t at = find_text(whole, part);
    if (operation == OP_CONTAINS)
        return scalar_integer(at != SIZE_MAX);
    if (operation == OP_BEFORE)
        return at == SIZE_MAX ? whole : scalar_text(whole.text, at);
    return at == SIZE_MAX
               ? SCALAR_NONE
               : scalar_text(whole.text + at + part.length, whole.length - at - part.length);
}

static struct scalar on_reals(enum operation operation, double left, double right)
{
    switch (operation) {
    case OP_LESS:
        return scalar_integer(left < right);
    case OP_AT_MOST:
        return scalar_integer(left <= right);
    case OP_GREATER:
        return scalar_integer(left > right);
    case OP_AT_LEAST:
        return scalar_integer(left >= right);
    case OP_ADD:
        return scalar_real(left + right);
    case OP_SUBTRACT:
        return scalar_real(left - right);
    case OP_MULTIPLY:
        return scalar_real(left * right);
    case OP_DIVIDE:
        return right == 0 ? SCALAR_NONE : scalar_real(left / right);
    case OP_MIN:
        return scalar_real(fmin(left, right));
    case OP_MAX:
        return scalar_real(fmax(left, right));
    case OP_ABS:
        return scalar_real(fabs(left));
    default:
        return SCALAR_NONE;
    }
}

// Sums wrap, and a field of 2^63 or more counts as negative, which is what it was cast from.
static struct scalar on_integers(enum operation operation, int64_t left, int64_t right)
{
    switch (operation) {
    case OP_NOT:
        return scalar_integer(left == 0);
    case OP_EQUAL:
        return scalar_integer(left == right);
    case OP_UNEQUAL:
        return scalar_integer(left != right);
    case OP_LESS:
        return scalar_integer(left < right);
    case OP_AT_MOST:
        return scalar_integer(left <= right);
    case OP_GREATER:
        return scalar_integer(left > right);
    case OP_AT_LEAST:
        return scalar_integer(left >= right);
    case OP_ADD:
        return scalar_integer((int64_t)((uint64_t)left + (uint64_t)right));
    case OP_SUBTRACT:
        return scalar_integer((int64_t)((uint64_t)left - (uint64_t)right));
    case OP_MULTIPLY:
        return scalar_integer((int64_t)((uint64_t)left * (uint64_t)right));
    case OP_REMAINDER:
        return right <= 0 ? SCALAR_NONE
                          : scalar_integer((int64_t)((uint64_t)left % (uint64_t)right));
    case OP_BITS:
        return scalar_integer((int64_t)((uint64_t)left & (uint64_t)right));
    case OP_SHIFT:
        return scalar_integer((int64_t)((uint64_t)left >> ((uint64_t)right & 63)));
    case OP_MIN:
        return scalar_integer(left < right ? left : right);
    case OP_MAX:
        return scalar_integer(left > right ? left : right);
    default:
        return on_reals(operation, (double)left, (double)right);
    }
}

struct scalar scalar_apply(enum operation operation, struct scalar left, struct scalar right)
{
    if (left.kind == SCALAR_INTEGER && right.kind == SCALAR_INTEGER)
        return on_integers(operation, left.integer, right.integer);
    if (left.kind == SCALAR_UNKNOWN || right.kind == SCALAR_UNKNOWN)
        return SCALAR_NONE;
    if (operation == OP_NOT)
        return scalar_integer(!scalar_is_true(left));
    if (operation == OP_EQUAL || operation == OP_UNEQUAL)
        return scalar_integer(scalar_equals(left, right) == (operation == OP_EQUAL));
    if (operation >= OP_LENGTH)
        return on_texts(operation, left, right);
    if (left.kind > SCALAR_REAL || right.kind > SCALAR_REAL)
        return SCALAR_NONE;
    return on_reals(operation, real_of(left), real_of(right));
}
