#include "semantic/evaluate.h"

#include "base/number.h"
#include "nettrace/cursor.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const struct datum unknown = {.kind = DATUM_UNKNOWN};

static struct datum integer(int64_t number)
{
    return (struct datum){DATUM_INTEGER, .integer = number};
}

static struct datum real(double number)
{
    return (struct datum){DATUM_REAL, .real = number};
}

static struct datum text_of(const char *text, size_t length)
{
    return (struct datum){DATUM_TEXT, (uint32_t)length, .text = text};
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9;
    return (hash ^ hash >> 32) + word;
}

// The empty GUID is 0.
static struct datum guid_of(const struct nettrace_guid *guid)
{
    uint64_t hash = mix(little_endian(guid->bytes, 8), little_endian(guid->bytes + 8, 8));
    return (struct datum){DATUM_HASH, .integer = (int64_t)hash};
}

static uint64_t hash_text(struct datum datum)
{
    const uint8_t *bytes = (const uint8_t *)datum.text;
    uint64_t hash = datum.length;
    size_t at = 0;
    for (; at + 8 < datum.length; at += 8)
        hash = mix(hash, little_endian(bytes + at, 8));
    uint64_t last = 0;
    for (; at < datum.length; at++)
        last = last << 8 | bytes[at];
    return mix(hash, last);
}

static inline uint64_t bits_of(struct datum datum)
{
    return datum.kind == DATUM_TEXT ? hash_text(datum) : (uint64_t)datum.integer;
}

static double real_of(struct datum datum)
{
    return datum.kind == DATUM_REAL ? datum.real : (double)datum.integer;
}

bool datum_equals(struct datum left, struct datum right)
{
    if (left.kind == DATUM_TEXT && right.kind == DATUM_TEXT)
        return left.length == right.length && memcmp(left.text, right.text, left.length) == 0;
    if (left.kind == DATUM_REAL || right.kind == DATUM_REAL)
        return real_of(left) == real_of(right);
    return bits_of(left) == bits_of(right);
}

struct cell datum_to_cell(struct datum datum, size_t writer)
{
    return (struct cell){datum.kind == DATUM_TEXT ? DATUM_HASH : datum.kind, (uint32_t)writer,
                         .integer = (int64_t)bits_of(datum)};
}

struct datum datum_of_cell(struct cell cell)
{
    return (struct datum){(enum datum_kind)cell.kind, .integer = cell.integer};
}

// An array stands for its length.
static struct datum datum_of_value(const struct nettrace_value *value)
{
    switch (value->kind) {
    case NETTRACE_REAL:
        return real(value->real);
    case NETTRACE_STRING:
        return text_of(value->string.bytes, value->string.length);
    case NETTRACE_GUID:
        return guid_of(&value->guid);
    case NETTRACE_ARRAY:
    case NETTRACE_OBJECT:
        return integer((int64_t)value->children.count);
    default:
        return integer(value->signed_number);
    }
}

static const struct nettrace_value *value_of(const struct evaluation *evaluation,
                                             const struct expression *expression)
{
    if (expression->operation != OP_FIELD)
        return expression->operation == OP_ITEM ? evaluation->item : NULL;
    return evaluate_field(evaluation, evaluation->places[expression->slot]);
}

static struct datum compute(struct evaluation *evaluation, const struct expression *expression);

// Most operands are of these two kinds, and need no call.
__attribute__((always_inline)) static inline struct datum
operand(struct evaluation *evaluation, const struct expression *expression)
{
    if (expression->operation == OP_CONSTANT)
        return expression->constant;
    if (expression->operation != OP_FIELD)
        return compute(evaluation, expression);
    const struct nettrace_value *value =
        evaluate_field(evaluation, evaluation->places[expression->slot]);
    return value->kind == NETTRACE_UNSIGNED ? integer(value->signed_number) : datum_of_value(value);
}

struct datum evaluate(struct evaluation *evaluation, const struct expression *expression)
{
    return operand(evaluation, expression);
}

static struct datum path_of(struct evaluation *evaluation, const struct nettrace_guid *id,
                            char *text)
{
    bool is_path =
        !nettrace_guid_is_zero(id) && nettrace_activity_path(id, evaluation->event->process, text);
    return text_of(text, is_path ? strlen(text) : 0);
}

static struct datum read_variable(struct evaluation *evaluation, enum operation operation)
{
    const struct nettrace_event *event = evaluation->event;
    if (operation == OP_POINTER_SIZE)
        return integer(evaluation->header->pointer_size);
    if (operation == OP_PROCESSORS)
        return integer(evaluation->header->processor_count);
    if (operation == OP_FROM_START)
        return integer(evaluation->is_from_start);
    if (!event)
        return unknown;
    switch (operation) {
    case OP_THREAD:
        return integer((int64_t)event->thread);
    case OP_TIME:
        return real(nettrace_milliseconds(evaluation->header, event->timestamp));
    case OP_ACTIVITY:
        return guid_of(&event->activity);
    case OP_RELATED:
        return guid_of(&event->related_activity);
    case OP_ACTIVITY_PATH:
        return path_of(evaluation, &event->activity, evaluation->paths[0]);
    case OP_RELATED_PATH:
        return path_of(evaluation, &event->related_activity, evaluation->paths[1]);
    case OP_EVENT:
        return text_of(event->type->name, strlen(event->type->name));
    case OP_PROVIDER:
        return text_of(event->type->provider, strlen(event->type->provider));
    case OP_VERSION:
        return integer(event->type->version);
    case OP_OPCODE:
        return integer(event->type->opcode);
    case OP_INDEX:
        return integer((int64_t)evaluation->index);
    default:
        return evaluation->item ? datum_of_value(evaluation->item) : unknown;
    }
}

bool evaluate_key(struct evaluation *evaluation, const struct expression *row, uint64_t *key)
{
    *key = 0;
    for (size_t i = 0; i < row->operand_count; i++) {
        struct datum part = operand(evaluation, row->operands[i]);
        if (part.kind == DATUM_UNKNOWN)
            return false;
        *key = mix(*key, bits_of(part));
    }
    return true;
}

static struct datum read_row(struct evaluation *evaluation, const struct expression *expression)
{
    const struct table *table = &evaluation->tables[expression->slot];
    uint64_t key;
    if (table->is_incomplete || !evaluate_key(evaluation, expression, &key))
        return unknown;
    const struct table_row *row = table_find(table, key);
    if (expression->operation == OP_HAS)
        return integer(row != NULL);
    if (!row)
        return unknown;
    struct cell cell = row->cells[expression->column];
    if (evaluation->was_read && cell.kind != DATUM_UNKNOWN)
        evaluation->was_read[cell.writer] = true;
    return datum_of_cell(cell);
}

static bool is_true(struct datum datum)
{
    return datum.kind == DATUM_TEXT ? datum.length > 0 : datum.integer != 0;
}

bool evaluate_holds(struct evaluation *evaluation, const struct expression *expression)
{
    struct datum datum = evaluate(evaluation, expression);
    return datum.kind != DATUM_UNKNOWN && is_true(datum);
}

// `decisive` is true for `or`, and false for `and`.
static struct datum evaluate_and_or(struct evaluation *evaluation,
                                    const struct expression *expression, bool decisive)
{
    struct datum left = evaluate(evaluation, expression->operands[0]);
    if (left.kind != DATUM_UNKNOWN && is_true(left) == decisive)
        return integer(decisive);
    struct datum right = evaluate(evaluation, expression->operands[1]);
    if (right.kind != DATUM_UNKNOWN && is_true(right) == decisive)
        return integer(decisive);
    return left.kind == DATUM_UNKNOWN || right.kind == DATUM_UNKNOWN ? unknown : integer(!decisive);
}

static struct datum has_name(const struct nettrace_value *value)
{
    const struct nettrace_enum *names = value ? value->field->names : NULL;
    if (!names)
        return unknown;
    if (!names->is_flags)
        return integer(nettrace_enum_name(names, value->number) != NULL);
    uint64_t others = value->number;
    for (size_t i = 0; i < names->member_count; i++)
        others &= ~names->members[i].value;
    return integer(others == 0);
}

static size_t find_text(struct datum whole, struct datum part)
{
    for (size_t at = 0; at + part.length <= whole.length; at++) {
        bool may_match = part.length == 0 || whole.text[at] == *part.text;
        if (may_match && memcmp(whole.text + at, part.text, part.length) == 0)
            return at;
    }
    return SIZE_MAX;
}

static struct datum number_in(struct datum text)
{
    char digits[64];
    double number;
    if (text.length >= sizeof digits)
        return unknown;
    snprintf(digits, sizeof digits, "%.*s", (int)text.length, text.text);
    return number_parse_real(digits, &number) ? real(number) : unknown;
}

static struct datum on_texts(enum operation operation, struct datum whole, struct datum part)
{
    if (whole.kind != DATUM_TEXT || part.kind != DATUM_TEXT)
        return unknown;
    if (operation == OP_LENGTH)
        return integer(whole.length);
    if (operation == OP_NUMBER)
        return number_in(whole);
    if (operation == OP_STARTS || operation == OP_ENDS) {
        size_t skipped = operation == OP_ENDS ? whole.length - part.length : 0;
        return integer(part.length <= whole.length &&
                       memcmp(whole.text + skipped, part.text, part.length) == 0);
    }
    size_t at = find_text(whole, part);
    if (operation == OP_CONTAINS)
        return integer(at != SIZE_MAX);
    if (operation == OP_BEFORE)
        return at == SIZE_MAX ? whole : text_of(whole.text, at);
    return at == SIZE_MAX ? unknown
                          : text_of(whole.text + at + part.length, whole.length - at - part.length);
}

static struct datum on_reals(enum operation operation, double left, double right)
{
    switch (operation) {
    case OP_LESS:
        return integer(left < right);
    case OP_AT_MOST:
        return integer(left <= right);
    case OP_GREATER:
        return integer(left > right);
    case OP_AT_LEAST:
        return integer(left >= right);
    case OP_ADD:
        return real(left + right);
    case OP_SUBTRACT:
        return real(left - right);
    case OP_MULTIPLY:
        return real(left * right);
    case OP_DIVIDE:
        return right == 0 ? unknown : real(left / right);
    case OP_MIN:
        return real(fmin(left, right));
    case OP_MAX:
        return real(fmax(left, right));
    case OP_ABS:
        return real(fabs(left));
    default:
        return unknown;
    }
}

// Sums wrap, and a field of 2^63 or more counts as negative, which is what it was cast from.
static struct datum on_integers(enum operation operation, int64_t left, int64_t right)
{
    switch (operation) {
    case OP_NOT:
        return integer(left == 0);
    case OP_EQUAL:
        return integer(left == right);
    case OP_UNEQUAL:
        return integer(left != right);
    case OP_LESS:
        return integer(left < right);
    case OP_AT_MOST:
        return integer(left <= right);
    case OP_GREATER:
        return integer(left > right);
    case OP_AT_LEAST:
        return integer(left >= right);
    case OP_ADD:
        return integer((int64_t)((uint64_t)left + (uint64_t)right));
    case OP_SUBTRACT:
        return integer((int64_t)((uint64_t)left - (uint64_t)right));
    case OP_MULTIPLY:
        return integer((int64_t)((uint64_t)left * (uint64_t)right));
    case OP_REMAINDER:
        return right <= 0 ? unknown : integer((int64_t)((uint64_t)left % (uint64_t)right));
    case OP_BITS:
        return integer((int64_t)((uint64_t)left & (uint64_t)right));
    case OP_SHIFT:
        return integer((int64_t)((uint64_t)left >> ((uint64_t)right & 63)));
    case OP_MIN:
        return integer(left < right ? left : right);
    case OP_MAX:
        return integer(left > right ? left : right);
    default:
        return on_reals(operation, (double)left, (double)right);
    }
}

static struct datum apply(enum operation operation, struct datum left, struct datum right)
{
    if (left.kind == DATUM_INTEGER && right.kind == DATUM_INTEGER)
        return on_integers(operation, left.integer, right.integer);
    if (left.kind == DATUM_UNKNOWN || right.kind == DATUM_UNKNOWN)
        return unknown;
    if (operation == OP_NOT)
        return integer(!is_true(left));
    if (operation == OP_EQUAL || operation == OP_UNEQUAL)
        return integer(datum_equals(left, right) == (operation == OP_EQUAL));
    if (operation >= OP_LENGTH)
        return on_texts(operation, left, right);
    if (left.kind > DATUM_REAL || right.kind > DATUM_REAL)
        return unknown;
    return on_reals(operation, real_of(left), real_of(right));
}

// For all but constants and fields.
static struct datum compute(struct evaluation *evaluation, const struct expression *expression)
{
    const struct expression *const *operands = expression->operands;
    enum operation operation = expression->operation;
    if (operation >= OP_NOT) {
        struct datum left = operand(evaluation, operands[0]);
        return apply(operation, left, operands[1] ? operand(evaluation, operands[1]) : left);
    }
    struct datum first;
    switch (operation) {
    case OP_CELL:
    case OP_HAS:
        return read_row(evaluation, expression);
    case OP_OR:
    case OP_AND:
        return evaluate_and_or(evaluation, expression, operation == OP_OR);
    case OP_OTHERWISE:
        first = evaluate(evaluation, operands[0]);
        return first.kind != DATUM_UNKNOWN ? first : evaluate(evaluation, operands[1]);
    case OP_KNOWN:
        return integer(evaluate(evaluation, operands[0]).kind != DATUM_UNKNOWN);
    case OP_IF:
        first = evaluate(evaluation, operands[0]);
        return first.kind == DATUM_UNKNOWN ? unknown
                                           : evaluate(evaluation, operands[is_true(first) ? 1 : 2]);
    case OP_NAMED:
        return has_name(value_of(evaluation, operands[0]));
    default:
        return read_variable(evaluation, operation);
    }
}

void evaluate_format(struct evaluation *evaluation, const struct expression *expression,
                     struct text *text)
{
    const struct nettrace_value *value = value_of(evaluation, expression);
    struct datum datum = evaluate(evaluation, expression);
    if (value && value->kind != NETTRACE_ARRAY)
        nettrace_value_format(value, text);
    else if (expression->operation == OP_HAS)
        text_append(text, datum.integer ? "there" : "not there");
    else if (datum.kind == DATUM_TEXT)
        text_append_quoted(text, datum.text, datum.length);
    else if (datum.kind == DATUM_REAL)
        text_format(text, "%.9g", datum.real);
    else if (datum.kind == DATUM_HASH)
        text_append(text, datum.integer == 0 ? "empty" : "a text or GUID that is not kept");
    else if (datum.kind == DATUM_UNKNOWN)
        text_append(text, "unknown");
    else if (datum.integer > UINT32_MAX)
        text_format(text, "0x%" PRIx64, (uint64_t)datum.integer);
    else
        text_format(text, "%" PRId64, datum.integer);
}

void evaluate_explain(struct evaluation *evaluation, const struct expression *expression,
                      struct text *text)
{
    char start[200];
    snprintf(start, sizeof start, " %s is ", expression->source ? expression->source : "");
    if (expression->source && !strstr(text_string(text), start)) {
        text_append(text, text_ends_with(text_string(text), ":") ? "" : ",");
        text_append(text, start);
        evaluate_format(evaluation, expression, text);
    }
    for (size_t i = 0; i < expression->operand_count; i++)
        evaluate_explain(evaluation, expression->operands[i], text);
}
