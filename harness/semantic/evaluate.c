#include "semantic/evaluate.h"

#include <inttypes.h>
#include <string.h>

static const struct nettrace_value *value_of(const struct evaluation *evaluation,
                                             const struct expression *expression)
{
    if (expression->operation != OP_FIELD)
        return expression->operation == OP_ITEM ? evaluation->item : NULL;
    struct field_place place = evaluation->places[expression->slot];
    return &evaluation->scopes[place.is_in_item][place.member];
}

static struct scalar path_of(struct evaluation *evaluation, const struct nettrace_guid *id,
                             char *text)
{
    bool is_path = nettrace_activity_path(id, evaluation->event->process, text);
    return scalar_text(text, is_path ? strlen(text) : 0);
}

struct scalar evaluate_variable(struct evaluation *evaluation, enum operation operation)
{
    const struct nettrace_event *event = evaluation->event;
    if (operation == OP_POINTER_SIZE)
        return scalar_integer(evaluation->header->pointer_size);
    if (operation == OP_PROCESSORS)
        return scalar_integer(evaluation->header->processor_count);
    if (operation == OP_FROM_START)
        return scalar_integer(evaluation->is_from_start);
    if (operation == OP_IN_SCENARIO)
        return scalar_integer(evaluation->is_in_scenario);
    if (!event)
        return SCALAR_NONE;
    switch (operation) {
    case OP_THREAD:
        return scalar_integer((int64_t)event->thread);
    case OP_TIME:
        return scalar_real(nettrace_milliseconds(evaluation->header, event->timestamp));
    case OP_ACTIVITY:
        return scalar_of_guid(&event->activity);
    case OP_RELATED:
        return scalar_of_guid(&event->related_activity);
    case OP_ACTIVITY_PATH:
        return path_of(evaluation, &event->activity, evaluation->paths[0]);
    case OP_RELATED_PATH:
        return path_of(evaluation, &event->related_activity, evaluation->paths[1]);
    case OP_EVENT:
        return scalar_text(event->type->name, strlen(event->type->name));
    case OP_PROVIDER:
        return scalar_text(event->type->provider, strlen(event->type->provider));
    case OP_VERSION:
        return scalar_integer(event->type->version);
    case OP_OPCODE:
        return scalar_integer(event->type->opcode);
    case OP_INDEX:
        return scalar_integer((int64_t)evaluation->index);
    default:
        return evaluation->item ? scalar_of_value(evaluation->item) : SCALAR_NONE;
    }
}

bool evaluate_key(struct evaluation *evaluation, const struct expression *row, uint64_t *key)
{
    *key = 0;
    for (size_t i = 0; i < row->operand_count; i++) {
        struct scalar part = evaluate(evaluation, row->operands[i]);
        if (part.kind == SCALAR_UNKNOWN)
            return false;
        *key = scalar_mix(*key, scalar_bits(part));
    }
    return true;
}

static struct scalar read_row(struct evaluation *evaluation, const struct expression *expression)
{
    const struct table *table = &evaluation->tables[expression->slot];
    uint64_t key;
    if (table->is_incomplete || !evaluate_key(evaluation, expression, &key))
        return SCALAR_NONE;
    const struct table_row *row = table_find(table, key);
    if (expression->operation == OP_HAS)
        return scalar_integer(row != NULL);
    if (!row)
        return SCALAR_NONE;
    return evaluate_cell(evaluation, &row->cells[expression->column]);
}

bool evaluate_holds(struct evaluation *evaluation, const struct expression *expression)
{
    struct scalar scalar = evaluate(evaluation, expression);
    return scalar.kind != SCALAR_UNKNOWN && scalar_is_true(scalar);
}

// `decisive` is true for `or`, and false for `and`.
static struct scalar evaluate_and_or(struct evaluation *evaluation,
                                     const struct expression *expression, bool decisive)
{
    struct scalar left = evaluate(evaluation, expression->operands[0]);
    if (left.kind != SCALAR_UNKNOWN && scalar_is_true(left) == decisive)
        return scalar_integer(decisive);
    struct scalar right = evaluate(evaluation, expression->operands[1]);
    if (right.kind != SCALAR_UNKNOWN && scalar_is_true(right) == decisive)
        return scalar_integer(decisive);
    return left.kind == SCALAR_UNKNOWN || right.kind == SCALAR_UNKNOWN ? SCALAR_NONE
                                                                       : scalar_integer(!decisive);
}

static struct scalar is_named(const struct nettrace_value *value)
{
    if (!value || !value->field->names)
        return SCALAR_NONE;
    return scalar_integer(enum_has_name(value->field->names, value->number));
}

struct scalar evaluate(struct evaluation *evaluation, const struct expression *expression)
{
    const struct expression *const *operands = expression->operands;
    enum operation operation = expression->operation;
    if (operation >= OP_NOT) {
        struct scalar left = evaluate(evaluation, operands[0]);
        return scalar_apply(operation, left,
                            operands[1] ? evaluate(evaluation, operands[1]) : left);
    }
    struct scalar first;
    switch (operation) {
    case OP_CONSTANT:
        return expression->constant;
    case OP_FIELD:
        return scalar_of_value(value_of(evaluation, expression));
    case OP_CELL:
    case OP_HAS:
        return read_row(evaluation, expression);
    case OP_OR:
    case OP_AND:
        return evaluate_and_or(evaluation, expression, operation == OP_OR);
    case OP_OTHERWISE:
        first = evaluate(evaluation, operands[0]);
        return first.kind != SCALAR_UNKNOWN ? first : evaluate(evaluation, operands[1]);
    case OP_KNOWN:
        return scalar_integer(evaluate(evaluation, operands[0]).kind != SCALAR_UNKNOWN);
    case OP_IF:
        first = evaluate(evaluation, operands[0]);
        return first.kind == SCALAR_UNKNOWN
                   ? SCALAR_NONE
                   : evaluate(evaluation, operands[scalar_is_true(first) ? 1 : 2]);
    case OP_NAMED:
        return is_named(value_of(evaluation, operands[0]));
    default:
        return evaluate_variable(evaluation, operation);
    }
}

void evaluate_format(struct evaluation *evaluation, const struct expression *expression,
                     struct text *text)
{
    const struct nettrace_value *value = value_of(evaluation, expression);
    struct scalar scalar = evaluate(evaluation, expression);
    if (value && value->kind != NETTRACE_ARRAY)
        nettrace_value_format(value, text);
    else if (expression->operation == OP_HAS)
        text_append(text, scalar.integer ? "there" : "not there");
    else if (scalar.kind == SCALAR_TEXT)
        text_append_quoted(text, scalar.text, scalar.length);
    else if (scalar.kind == SCALAR_REAL)
        text_format(text, "%.9g", scalar.real);
    else if (scalar.kind == SCALAR_HASH)
        text_append(text, scalar.integer == 0 ? "empty" : "a text or GUID that is not kept");
    else if (scalar.kind == SCALAR_UNKNOWN)
        text_append(text, "unknown");
    else if (scalar.integer > UINT32_MAX)
        text_format(text, "0x%" PRIx64, (uint64_t)scalar.integer);
    else
        text_format(text, "%" PRId64, scalar.integer);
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
