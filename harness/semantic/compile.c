// Compiles expressions. A condition becomes jumps, and computes no value.
#include "semantic/program.h"

static const struct scalar zero = {.kind = SCALAR_INTEGER}, one = {SCALAR_INTEGER, .integer = 1};
static const struct scalar unknown = {.kind = SCALAR_UNKNOWN};

static bool is_constantly(struct compiler *compiler, const struct expression *expression,
                          bool truth)
{
    if (!compile_is_constant(compiler, expression))
        return false;
    struct scalar constant = evaluate(compiler->evaluation, expression);
    return constant.kind != SCALAR_UNKNOWN && scalar_is_true(constant) == truth;
}

// Whether it is the same for every event of the type.
bool compile_is_constant(struct compiler *compiler, const struct expression *expression)
{
    enum operation operation = expression->operation;
    if (operation == OP_ITEM || operation == OP_INDEX)
        return !compiler->binding->item;
    if ((operation >= OP_FIELD && operation <= OP_RELATED_PATH) || operation == OP_NAMED)
        return false;
    if ((operation == OP_AND || operation == OP_OR) &&
        is_constantly(compiler, expression->operands[0], operation == OP_OR))
        return true;
    for (size_t i = 0; i < expression->operand_count; i++) {
        if (!compile_is_constant(compiler, expression->operands[i]))
            return false;
    }
    return true;
}

static enum scalar_kind kind_of_field(const struct nettrace_field *field)
{
    switch (field->encoding) {
    case NETTRACE_AS_REAL:
    case NETTRACE_AS_DECIMAL:
        return SCALAR_REAL;
    case NETTRACE_AS_GUID:
        return SCALAR_HASH;
    case NETTRACE_AS_FILE_TIME:
    case NETTRACE_AS_CHARACTER:
    case NETTRACE_AS_STRING:
        return SCALAR_TEXT;
    case NETTRACE_AS_ARRAY:
        return field->members->encoding == NETTRACE_AS_CHARACTER ? SCALAR_TEXT : SCALAR_INTEGER;
    default:
        return SCALAR_INTEGER;
    }
}

// The kind that it has for every event, or SCALAR_UNKNOWN.
static enum scalar_kind kind_of(struct compiler *compiler, const struct expression *expression)
{
    enum operation operation = expression->operation;
    const struct nettrace_field *field = compile_find_field(compiler, expression);
    if (field)
        return kind_of_field(field);
    if (compile_is_constant(compiler, expression))
        return evaluate(compiler->evaluation, expression).kind;
    if (operation == OP_ACTIVITY_PATH || operation == OP_RELATED_PATH)
        return SCALAR_TEXT;
    if (operation == OP_THREAD || operation == OP_INDEX || operation == OP_KNOWN)
        return SCALAR_INTEGER;
    bool is_logical = operation == OP_OR || operation == OP_AND ||
                      (operation >= OP_NOT && operation <= OP_UNEQUAL);
    bool is_on_integers = (operation >= OP_LESS && operation <= OP_MULTIPLY) ||
                          (operation >= OP_BITS && operation <= OP_MAX);
    for (size_t i = 0; i < expression->operand_count; i++) {
        enum scalar_kind kind = kind_of(compiler, expression->operands[i]);
        if (is_logical ? kind == SCALAR_UNKNOWN : kind != SCALAR_INTEGER)
            return SCALAR_UNKNOWN;
    }
    return is_logical || is_on_integers ? SCALAR_INTEGER : SCALAR_UNKNOWN;
}

// Whether its value is there when the statements begin.
static bool is_loaded(struct compiler *compiler, const struct expression *expression)
{
    enum operation operation = expression->operation;
    return (operation < OP_OR && operation != OP_CELL && operation != OP_HAS) ||
           compile_is_constant(compiler, expression);
}

static const struct scalar *load(struct compiler *compiler, const struct expression *expression)
{
    if (compile_is_constant(compiler, expression))
        return compile_constant(compiler, evaluate(compiler->evaluation, expression));
    if (expression->operation == OP_FIELD)
        return compile_field(compiler, expression, true);
    if (expression->operation == OP_ITEM)
        return &compiler->binding->item_value;
    if (expression->operation == OP_INDEX)
        return &compiler->binding->index;
    return compile_load(
        compiler, (struct instruction){DO_VARIABLE, .operation = (uint8_t)expression->operation});
}

// Works out a value, and copies it to `destination`.
static struct instruction *compile_copy(struct compiler *compiler,
                                        const struct expression *expression,
                                        struct scalar *destination, struct instruction *next)
{
    struct instruction *move = compile_instruction(
        compiler, (struct instruction){DO_MOVE, .next = next, .destination = destination});
    return compile_value(compiler, expression, &move->left, move);
}

// For the operations that do not evaluate all their operands.
static struct instruction *compile_choice(struct compiler *compiler,
                                          const struct expression *expression,
                                          const struct scalar **result, struct instruction *next)
{
    const struct expression *const *operands = expression->operands;
    struct instruction *move = compile_instruction(
        compiler, (struct instruction){DO_MOVE, .next = next, .left = &unknown});
    struct scalar *destination = move->destination = &move->value;
    *result = destination;
    if (expression->operation == OP_OTHERWISE) {
        struct instruction test = {DO_TEST, .next = move, .otherwise = move,
                                   .if_unknown =
                                       compile_copy(compiler, operands[1], destination, next)};
        struct instruction *first = compile_instruction(compiler, test);
        next = compile_value(compiler, operands[0], &first->left, first);
        move->left = first->left;
        return next;
    }
    bool is_if = expression->operation == OP_IF;
    const struct expression truths[] = {{.constant = one}, {.constant = zero}};
    struct targets targets = {
        compile_copy(compiler, is_if ? operands[1] : &truths[0], destination, next),
        compile_copy(compiler, is_if ? operands[2] : &truths[1], destination, next), move};
    return compile_test(compiler, is_if ? operands[0] : expression, targets);
}

struct instruction *compile_value(struct compiler *compiler, const struct expression *expression,
                                  const struct scalar **result, struct instruction *next)
{
    enum operation operation = expression->operation;
    if (is_loaded(compiler, expression)) {
        *result = load(compiler, expression);
        return next;
    }
    if (operation < OP_NOT && operation != OP_CELL)
        return compile_choice(compiler, expression, result, next);
    enum opcode opcode = operation == OP_CELL                              ? DO_READ_CELL
                         : operation == OP_ADD || operation == OP_SUBTRACT ? DO_ADD
                                                                           : DO_APPLY;
    struct instruction *step = compile_instruction(
        compiler, (struct instruction){(uint8_t)opcode, (uint8_t)operation,
                                       .column = (uint32_t)expression->column, .next = next});
    *result = &step->value;
    if (operation == OP_CELL)
        return compile_row(compiler, expression, step, step);
    next = step;
    if (expression->operand_count == 2)
        next = compile_value(compiler, expression->operands[1], &step->right, next);
    next = compile_value(compiler, expression->operands[0], &step->left, next);
    step->right = step->right ? step->right : step->left;
    return next;
}

struct instruction *compile_hash(struct compiler *compiler, const struct expression *expression,
                                 const struct scalar **result, struct instruction *next)
{
    next = compile_value(compiler, expression, result, next);
    if (kind_of(compiler, expression) != SCALAR_TEXT)
        return next;
    if (compile_is_constant(compiler, expression))
        *result = compile_constant(
            compiler, (struct scalar){SCALAR_HASH, .integer = (int64_t)scalar_bits(**result)});
    else
        *result =
            compile_load(compiler, (struct instruction){DO_KEY, .left = &zero, .right = *result});
    return next;
}

// For the row's first `count` keys.
static struct instruction *compile_key(struct compiler *compiler, const struct expression *row,
                                       size_t count, const struct scalar **result,
                                       struct instruction *next)
{
    bool are_constant = true, are_loaded = true;
    for (size_t i = 0; i < count; i++) {
        are_constant = are_constant && kind_of(compiler, row->operands[i]) != SCALAR_UNKNOWN &&
                       compile_is_constant(compiler, row->operands[i]);
        are_loaded = are_loaded && is_loaded(compiler, row->operands[i]);
    }
    if (are_constant) {
        struct expression part = *row;
        uint64_t key;
        part.operand_count = count;
        evaluate_key(compiler->evaluation, &part, &key);
        *result = compile_constant(compiler, scalar_integer((int64_t)key));
        return next;
    }
    if (count == 1)
        return compile_hash(compiler, row->operands[0], result, next);
    struct instruction loaded = {.opcode = DO_KEY}, *step = &loaded;
    if (!are_loaded)
        next = step = compile_instruction(compiler, (struct instruction){DO_KEY, .next = next});
    next = compile_hash(compiler, row->operands[count - 1], &step->right, next);
    next = compile_key(compiler, row, count - 1, &step->left, next);
    *result = are_loaded ? compile_load(compiler, loaded) : &step->value;
    return next;
}

struct instruction *compile_row(struct compiler *compiler, const struct expression *row,
                                struct instruction *user, struct instruction *next)
{
    compiler->uses_tables = true;
    user->table = &compiler->evaluation->tables[row->slot];
    return compile_key(compiler, row, row->operand_count, &user->left, next);
}

static struct instruction *add_test(struct compiler *compiler, enum opcode opcode,
                                    struct targets targets)
{
    return compile_instruction(compiler,
                               (struct instruction){(uint8_t)opcode, .next = targets.if_true,
                                                    .otherwise = targets.if_false,
                                                    .if_unknown = targets.if_unknown});
}

static struct targets negate(struct targets targets)
{
    return (struct targets){targets.if_false, targets.if_true, targets.if_unknown};
}

// Whether the second operand is a constant of that kind.
static bool has_constant(struct compiler *compiler, const struct expression *expression,
                         enum scalar_kind kind, struct scalar *constant)
{
    if (expression->operand_count != 2 || !compile_is_constant(compiler, expression->operands[1]))
        return false;
    *constant = evaluate(compiler->evaluation, expression->operands[1]);
    return constant->kind == kind;
}

// Moves into the test the masks around an integer, and a shift inside them. The remainder by a
// power of two is a mask too. Returns what is left, or NULL if that is not always an integer.
static const struct expression *take_masks(struct compiler *compiler, const struct expression *term,
                                           struct instruction *test)
{
    struct scalar constant;
    for (; test->shift == 0 && has_constant(compiler, term, SCALAR_INTEGER, &constant);
         term = term->operands[0]) {
        uint64_t bits = (uint64_t)constant.integer;
        if (term->operation == OP_SHIFT)
            test->shift = (uint8_t)(bits & 63);
        else if (term->operation == OP_BITS)
            test->mask &= bits;
        else if (term->operation == OP_REMAINDER && constant.integer > 0 && !(bits & (bits - 1)))
            test->mask &= bits - 1;
        else
            break;
    }
    return kind_of(compiler, term) == SCALAR_INTEGER ? term : NULL;
}

// Two tests of one integer that fail alike become one, if what passes both is one range.
static void merge_ranges(struct instruction *test)
{
    const struct instruction *second = test->next, *outer = test, *inner = second;
    if (second->opcode != DO_TEST_RANGE || second->if_unknown || second->left != test->left ||
        second->otherwise != test->otherwise || second->mask != test->mask ||
        second->shift != test->shift)
        return;
    if (inner->low - outer->low > outer->span) {
        outer = second;
        inner = test;
    }
    uint64_t gap = inner->low - outer->low;
    if (gap > outer->span || gap + inner->span < gap)
        return;
    test->span = outer->span - gap < inner->span ? outer->span - gap : inner->span;
    test->low = inner->low;
    test->next = second->next;
}

// For a term that is compared with an integer constant. NULL if no integer passes.
static struct instruction *compile_range(struct compiler *compiler, const struct expression *term,
                                         enum operation comparison, int64_t constant,
                                         struct targets targets)
{
    bool is_from = comparison == OP_AT_LEAST || comparison == OP_LESS;
    bool is_up_to = comparison == OP_AT_MOST || comparison == OP_GREATER;
    struct instruction range = {DO_TEST_RANGE, .next = targets.if_true,
                                .otherwise = targets.if_false, .mask = UINT64_MAX,
                                .low = (uint64_t)(is_up_to ? INT64_MIN : constant)};
    range.span = (uint64_t)(is_from ? INT64_MAX : constant) - range.low;
    if (comparison == OP_UNEQUAL || comparison == OP_LESS || comparison == OP_GREATER) {
        if (range.span == UINT64_MAX)
            return NULL;
        range.low += range.span + 1;
        range.span = ~range.span - 1;
    }
    struct instruction *test = compile_instruction(compiler, range);
    const struct expression *integer = take_masks(compiler, term, test);
    if (integer) {
        struct instruction *first = compile_value(compiler, integer, &test->left, test);
        merge_ranges(test);
        return first;
    }
    struct instruction *general = add_test(compiler, DO_TEST, targets);
    *test = range;
    test->if_unknown = compile_instruction(
        compiler,
        (struct instruction){DO_APPLY, (uint8_t)comparison, .next = general,
                             .right = compile_constant(compiler, scalar_integer(constant))});
    struct instruction *first = compile_value(compiler, term, &test->left, test);
    test->if_unknown->left = test->left;
    general->left = &test->if_unknown->value;
    return first;
}

static struct instruction *compile_equal(struct compiler *compiler,
                                         const struct expression *expression,
                                         struct targets targets)
{
    const struct expression *left = expression->operands[0], *right = expression->operands[1];
    struct scalar constant;
    if (kind_of(compiler, left) == SCALAR_TEXT &&
        has_constant(compiler, expression, SCALAR_TEXT, &constant) && constant.length == 0) {
        struct instruction *test = add_test(compiler, DO_TEST_TEXT, negate(targets));
        test->left = left->operation == OP_FIELD ? compile_field(compiler, left, false)
                                                 : load(compiler, left);
        return test;
    }
    // A cell has only the hash of a text.
    struct instruction *test = add_test(compiler, DO_TEST_EQUAL, targets);
    struct instruction *next = (left->operation == OP_CELL ? compile_hash : compile_value)(
        compiler, right, &test->right, test);
    return (right->operation == OP_CELL ? compile_hash : compile_value)(compiler, left, &test->left,
                                                                        next);
}

// If the left is unknown, the right may still decide.
static struct instruction *compile_and_or(struct compiler *compiler,
                                          const struct expression *expression,
                                          struct targets targets)
{
    const struct expression *left = expression->operands[0], *right = expression->operands[1];
    struct targets of_left = targets, after_unknown = targets;
    bool is_and = expression->operation == OP_AND;
    *(is_and ? &of_left.if_true : &of_left.if_false) = compile_test(compiler, right, targets);
    *(is_and ? &after_unknown.if_true : &after_unknown.if_false) = targets.if_unknown;
    if (kind_of(compiler, left) == SCALAR_UNKNOWN)
        of_left.if_unknown = compile_test(compiler, right, after_unknown);
    return compile_test(compiler, left, of_left);
}

static struct instruction *compile_named(struct compiler *compiler, const struct expression *value,
                                         struct targets targets)
{
    const struct nettrace_field *field = compile_find_field(compiler, value);
    if (!field || !field->names)
        return targets.if_unknown;
    struct instruction *test = add_test(compiler, DO_TEST_NAMED, targets);
    test->names = field->names;
    return compile_value(compiler, value, &test->left, test);
}

struct instruction *compile_test(struct compiler *compiler, const struct expression *expression,
                                 struct targets targets)
{
    if (!expression || is_constantly(compiler, expression, true) ||
        (targets.if_true == targets.if_false && targets.if_true == targets.if_unknown))
        return targets.if_true;
    if (compile_is_constant(compiler, expression))
        return is_constantly(compiler, expression, false) ? targets.if_false : targets.if_unknown;
    enum operation operation = expression->operation;
    const struct expression *left = expression->operands[0];
    struct instruction *test = NULL;
    if (operation == OP_NOT)
        return compile_test(compiler, left, negate(targets));
    if (operation == OP_AND || operation == OP_OR)
        return compile_and_or(compiler, expression, targets);
    if (operation == OP_NAMED)
        return compile_named(compiler, left, targets);
    if (operation == OP_KNOWN)
        return compile_test(compiler, left,
                            (struct targets){targets.if_true, targets.if_true, targets.if_false});
    if (operation == OP_HAS) {
        test = add_test(compiler, DO_TEST_ROW, targets);
        return compile_row(compiler, expression, test, test);
    }
    struct scalar constant;
    bool is_comparison = operation >= OP_EQUAL && operation <= OP_AT_LEAST;
    if (!is_comparison && kind_of(compiler, expression) == SCALAR_INTEGER)
        test = compile_range(compiler, expression, OP_UNEQUAL, 0, targets);
    else if (is_comparison && has_constant(compiler, expression, SCALAR_INTEGER, &constant))
        test = compile_range(compiler, left, operation, constant.integer, targets);
    if (test)
        return test;
    if (operation == OP_EQUAL || operation == OP_UNEQUAL)
        return compile_equal(compiler, expression,
                             operation == OP_EQUAL ? targets : negate(targets));
    test = add_test(compiler, DO_TEST, targets);
    return compile_value(compiler, expression, &test->left, test);
}
