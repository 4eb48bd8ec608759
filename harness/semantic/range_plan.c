#include "semantic/range_plan.h"

static bool is_integer(const struct nettrace_field *field)
{
    enum nettrace_encoding encoding = field->encoding;
    return encoding == NETTRACE_AS_SIGNED || encoding == NETTRACE_AS_UNSIGNED ||
           encoding == NETTRACE_AS_POINTER || encoding == NETTRACE_AS_BOOL ||
           encoding == NETTRACE_AS_VARINT || encoding == NETTRACE_AS_VARUINT;
}

static bool has_constant(const struct expression *expression, enum datum_kind kind)
{
    return expression->operand_count == 2 && expression->operands[1]->operation == OP_CONSTANT &&
           expression->operands[1]->constant.kind == kind;
}

static const struct nettrace_field *
place_field(const struct plan_scope *scope, const struct expression *field, struct range_test *test)
{
    test->place = scope->places[field->slot];
    return &(test->place.is_in_item ? scope->item : scope->payload)->members[test->place.member];
}

static bool take_input(const struct plan_scope *scope, const struct expression *input,
                       struct range_test *test)
{
    switch (input->operation) {
    case OP_FIELD:
        test->input = INPUT_INTEGER_FIELD;
        return is_integer(place_field(scope, input, test));
    case OP_ITEM:
        test->input = INPUT_ITEM;
        return scope->item && is_integer(scope->item);
    case OP_INDEX:
        test->input = INPUT_INDEX;
        return true;
    default:
        return false;
    }
}

// An input, perhaps shifted and then masked. The remainder by a power of two is a mask too.
static bool take_term(const struct plan_scope *scope, const struct expression *term,
                      struct range_test *test)
{
    if (!has_constant(term, DATUM_INTEGER))
        return take_input(scope, term, test);
    int64_t constant = term->operands[1]->constant.integer;
    if (term->operation == OP_SHIFT) {
        test->shift = (uint8_t)(constant & 63);
        return take_input(scope, term->operands[0], test);
    }
    if (term->operation == OP_BITS)
        test->mask &= (uint64_t)constant;
    else if (term->operation == OP_REMAINDER && constant > 0 && !(constant & (constant - 1)))
        test->mask &= (uint64_t)constant - 1;
    else
        return false;
    return take_term(scope, term->operands[0], test);
}

static bool take_comparison(const struct plan_scope *scope, const struct expression *comparison,
                            struct range_test *test)
{
    const struct expression *left = comparison->operands[0];
    enum operation operation = comparison->operation;
    if (has_constant(comparison, DATUM_TEXT)) {
        test->input = INPUT_TEXT_FIELD;
        return (operation == OP_EQUAL || operation == OP_UNEQUAL) &&
               comparison->operands[1]->constant.length == 0 && left->operation == OP_FIELD &&
               place_field(scope, left, test)->encoding == NETTRACE_AS_STRING;
    }
    if (!has_constant(comparison, DATUM_INTEGER))
        return false;
    uint64_t low = (uint64_t)comparison->operands[1]->constant.integer, high = low;
    if (operation == OP_AT_LEAST || operation == OP_LESS)
        high = INT64_MAX;
    if (operation == OP_AT_MOST || operation == OP_GREATER)
        low = (uint64_t)INT64_MIN;
    test->low = low;
    test->span = high - low;
    return take_term(scope, left, test);
}

// Later tests are made first, so that each can name those that follow it.
static uint32_t make(range_tests *tests, const struct plan_scope *scope,
                     const struct expression *expression, uint32_t if_true, uint32_t if_false)
{
    const struct expression *const *operands = expression->operands;
    enum operation operation = expression->operation;
    if (if_true == PLAN_NONE && if_false == PLAN_NONE)
        return PLAN_NONE;
    if (operation == OP_NOT)
        return make(tests, scope, operands[0], if_false, if_true);
    if (operation == OP_AND || operation == OP_OR) {
        uint32_t rest = make(tests, scope, operands[1], if_true, if_false);
        return operation == OP_AND ? make(tests, scope, operands[0], rest, if_false)
                                   : make(tests, scope, operands[0], if_true, rest);
    }
    // A term on its own holds if it is outside the range of 0 alone.
    struct range_test test = {.mask = UINT64_MAX};
    bool is_comparison = operation >= OP_EQUAL && operation <= OP_AT_LEAST;
    if (!(is_comparison ? take_comparison : take_term)(scope, expression, &test))
        return PLAN_NONE;
    bool holds_inside =
        operation == OP_EQUAL || operation == OP_AT_LEAST || operation == OP_AT_MOST;
    test.if_inside = holds_inside ? if_true : if_false;
    test.if_outside = holds_inside ? if_false : if_true;
    if (tests->count >= INT32_MAX || !ARRAY_PUSH(tests, test))
        return PLAN_NONE;
    return PLAN_FIRST_TEST + (uint32_t)tests->count - 1;
}

uint32_t range_plan_make(range_tests *tests, const struct plan_scope *scope,
                         const struct expression *expression)
{
    return expression ? make(tests, scope, expression, PLAN_TRUE, PLAN_FALSE) : PLAN_TRUE;
}
