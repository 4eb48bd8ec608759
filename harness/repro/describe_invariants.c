// Describes the semantic invariants to the generator.
#include "repro/describe.h"

static const char *const operation_names[] = {
    [OP_CONSTANT] = "constant",
    [OP_FIELD] = "field",
    [OP_CELL] = "cell",
    [OP_HAS] = "has",
    [OP_OR] = "or",
    [OP_AND] = "and",
    [OP_OTHERWISE] = "??",
    [OP_KNOWN] = "known",
    [OP_IF] = "either",
    [OP_NAMED] = "named",
    [OP_NOT] = "not",
    [OP_EQUAL] = "==",
    [OP_UNEQUAL] = "!=",
    [OP_LESS] = "<",
    [OP_AT_MOST] = "<=",
    [OP_GREATER] = ">",
    [OP_AT_LEAST] = ">=",
    [OP_ADD] = "+",
    [OP_SUBTRACT] = "-",
    [OP_MULTIPLY] = "*",
    [OP_DIVIDE] = "/",
    [OP_REMAINDER] = "%",
    [OP_BITS] = "&",
    [OP_SHIFT] = ">>",
    [OP_MIN] = "min",
    [OP_MAX] = "max",
    [OP_ABS] = "abs",
    [OP_LENGTH] = "length",
    [OP_NUMBER] = "number",
    [OP_STARTS] = "starts",
    [OP_ENDS] = "ends",
    [OP_CONTAINS] = "contains",
    [OP_BEFORE] = "before",
    [OP_AFTER] = "after",
};

// A variable's operation has no name here, and its `source` says which it is.
static json_t *describe_expression(const struct invariants *invariants,
                                   const struct expression *expression)
{
    if (!expression)
        return json_null();
    size_t operation = expression->operation;
    json_t *operands = json_array();
    for (size_t i = 0; i < expression->operand_count; i++)
        fields_append(&operands, describe_expression(invariants, expression->operands[i]));
    json_t *object =
        json_pack("{ss* ss* so}", "operation",
                  operation < COUNT_OF(operation_names) ? operation_names[operation] : NULL,
                  "source", expression->source, "operands", operands);
    struct scalar constant = expression->constant;
    if (operation == OP_CELL || operation == OP_HAS) {
        const struct table_layout *table = &invariants->tables.items[expression->slot];
        fields_put_text(&object, "table", table->name);
        if (operation == OP_CELL && expression->column < table->column_count)
            fields_put_text(&object, "column", table->columns[expression->column]);
    } else if (operation == OP_CONSTANT && constant.kind == SCALAR_TEXT) {
        fields_put(&object, "text", json_stringn(constant.text, constant.length));
    } else if (operation == OP_CONSTANT) {
        fields_put(&object, "number",
                   constant.kind == SCALAR_REAL ? json_real(constant.real)
                                                : json_integer(constant.integer));
    }
    return object;
}

static json_t *describe_statement(const struct invariants *invariants,
                                  const struct statement *statement)
{
    static const char *const kinds[] = {
        [STATEMENT_REQUIRE] = "require", [STATEMENT_AGREE] = "agree", [STATEMENT_REFER] = "refer",
        [STATEMENT_SET] = "set",         [STATEMENT_DROP] = "drop",   [STATEMENT_CLEAR] = "clear"};
    return json_pack("{ss* ss* ss* so so so}", "kind",
                     (size_t)statement->kind < COUNT_OF(kinds) ? kinds[statement->kind] : NULL,
                     "source", statement->source, "blamed", statement->blamed, "row",
                     describe_expression(invariants, statement->row), "value",
                     describe_expression(invariants, statement->value), "condition",
                     describe_expression(invariants, statement->condition));
}

static json_t *describe_block(const struct invariants *invariants, const struct block *block)
{
    json_t *statements = json_array();
    for (size_t i = 0; i < block->statement_count; i++)
        fields_append(&statements,
                      describe_statement(
                          invariants, &invariants->statements.items[block->first_statement + i]));
    const struct event_patterns *on = &block->on;
    json_t *object = json_pack(
        "{so so ss* so so}", "providers",
        fields_of_names(&(struct names){on->providers, on->provider_count}), "events",
        fields_of_names(&(struct names){on->events, on->event_count}), "each", block->each,
        "condition", describe_expression(invariants, block->condition), "statements", statements);
    if (block->invariant == SIZE_MAX)
        return object;
    const struct invariant *invariant = &invariants->all.items[block->invariant];
    fields_put(&object, "invariant",
               json_pack("{ss sb sI}", "name", invariant->name, "is-typical",
                         invariant->least_checks > 0, "tolerated",
                         (json_int_t)invariant->tolerated));
    return object;
}

json_t *repro_describe_invariants(const struct invariants *invariants)
{
    json_t *blocks = json_array();
    ARRAY_FOR_EACH(const struct block, block, &invariants->blocks)
        fields_append(&blocks, describe_block(invariants, block));
    return blocks;
}
