#include "semantic/expression.h"

#include "base/number.h"

#include <ctype.h>
#include <string.h>

enum {
    MOST_DEPTH = 64,
    COMPARISON = 3, // the level that `not` applies to
};

// Longer tokens come before those that they begin with.
static const struct {
    const char *token;
    enum operation operation;
    unsigned level;
} operators[] = {
    {"or", OP_OR, 1},       {"and", OP_AND, 2},     {"==", OP_EQUAL, 3},   {"!=", OP_UNEQUAL, 3},
    {"<=", OP_AT_MOST, 3},  {">=", OP_AT_LEAST, 3}, {"<", OP_LESS, 3},     {">", OP_GREATER, 3},
    {"+", OP_ADD, 4},       {"-", OP_SUBTRACT, 4},  {"*", OP_MULTIPLY, 5}, {"/", OP_DIVIDE, 5},
    {"%", OP_REMAINDER, 5}, {"&", OP_BITS, 6},      {">>", OP_SHIFT, 6},   {"??", OP_OTHERWISE, 7},
};

static const struct {
    const char *name;
    enum operation operation;
    size_t operand_count;
} builtins[] = {
    {"$thread", OP_THREAD, 0},
    {"$time", OP_TIME, 0},
    {"$activity", OP_ACTIVITY, 0},
    {"$related", OP_RELATED, 0},
    {"$activity_path", OP_ACTIVITY_PATH, 0},
    {"$related_path", OP_RELATED_PATH, 0},
    {"$event", OP_EVENT, 0},
    {"$provider", OP_PROVIDER, 0},
    {"$version", OP_VERSION, 0},
    {"$opcode", OP_OPCODE, 0},
    {"$pointer_size", OP_POINTER_SIZE, 0},
    {"$processors", OP_PROCESSORS, 0},
    {"$index", OP_INDEX, 0},
    {"$item", OP_ITEM, 0},
    {"$from_start", OP_FROM_START, 0},
    {"$in_scenario", OP_IN_SCENARIO, 0},
    {"known", OP_KNOWN, 1},
    {"named", OP_NAMED, 1},
    {"either", OP_IF, 3},
    {"min", OP_MIN, 2},
    {"max", OP_MAX, 2},
    {"abs", OP_ABS, 1},
    {"length", OP_LENGTH, 1},
    {"number", OP_NUMBER, 1},
    {"starts", OP_STARTS, 2},
    {"ends", OP_ENDS, 2},
    {"contains", OP_CONTAINS, 2},
    {"before", OP_BEFORE, 2},
    {"after", OP_AFTER, 2},
};

static bool is_name_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static void *had_memory(struct line_parser *line, void *allocated)
{
    if (!allocated)
        error_set(line->error, "out of memory");
    return allocated;
}

bool line_is_over(struct line_parser *line)
{
    while (*line->at == ' ')
        line->at++;
    return *line->at == '\0';
}

bool line_accept(struct line_parser *line, const char *token)
{
    if (line_is_over(line) || *line->at != *token || !text_starts_with(line->at, token))
        return false;
    size_t length = strlen(token);
    if (is_name_character(token[length - 1]) && is_name_character(line->at[length]))
        return false;
    line->at += length;
    return true;
}

bool line_expect(struct line_parser *line, const char *token)
{
    return line_accept(line, token) ||
           FAIL(line->error, "expected %s before '%.30s'", token, line->at);
}

const char *line_name(struct line_parser *line)
{
    line_is_over(line);
    const char *start = line->at;
    line->at += *line->at == '$';
    while (is_name_character(*line->at))
        line->at++;
    if (line->at > start)
        return had_memory(line,
                          arena_copy(&line->invariants->arena, start, (size_t)(line->at - start)));
    error_set(line->error, "expected a name or a value before '%.30s'", start);
    return NULL;
}

const char *line_quoted(struct line_parser *line)
{
    if (!line_expect(line, "\""))
        return NULL;
    const char *start = line->at;
    size_t length = strcspn(start, "\"");
    line->at += length;
    if (!line_expect(line, "\""))
        return NULL;
    return had_memory(line, arena_copy(&line->invariants->arena, start, length));
}

const char *line_source(struct line_parser *line, const char *start)
{
    const char *end = line->at;
    while (start < end && *start == ' ')
        start++;
    while (end > start && end[-1] == ' ')
        end--;
    struct text source = {0};
    for (const char *it; line->it && (it = strstr(start, "$it")) && it < end; start = it + 3) {
        text_append_bytes(&source, start, (size_t)(it - start));
        text_append(&source, is_name_character(it[3]) ? "$it" : line->it);
    }
    text_append_bytes(&source, start, (size_t)(end - start));
    char *copy = arena_copy(&line->invariants->arena, text_string(&source), source.length);
    text_free(&source);
    return had_memory(line, copy);
}

static struct expression *create(struct line_parser *line, struct expression expression)
{
    return had_memory(line,
                      arena_copy_item(&line->invariants->arena, &expression, sizeof expression));
}

static const struct expression *combine(struct line_parser *line, enum operation operation,
                                        const struct expression *left,
                                        const struct expression *right)
{
    if (!left || !right)
        return NULL;
    return create(line,
                  (struct expression){operation, .operand_count = 2, .operands = {left, right}});
}

static bool parse_operands(struct line_parser *line, struct expression *expression,
                           const char *closing)
{
    do {
        if (expression->operand_count == MOST_OPERANDS)
            return FAIL(line->error, "there may be at most %d keys or operands", MOST_OPERANDS);
        const struct expression *operand = expression_parse(line);
        if (!operand)
            return false;
        expression->operands[expression->operand_count++] = operand;
    } while (line_accept(line, ","));
    return line_expect(line, closing);
}

size_t line_table(struct line_parser *line)
{
    struct invariants *invariants = line->invariants;
    const char *name = line_expect(line, "@") ? line_name(line) : NULL;
    if (!name)
        return SIZE_MAX;
    size_t index = invariants_find_table(invariants, name);
    if (index != SIZE_MAX)
        return index;
    if (ARRAY_PUSH(&invariants->tables, ((struct table_layout){name, .key_count = SIZE_MAX})))
        return invariants->tables.count - 1;
    had_memory(line, NULL);
    return SIZE_MAX;
}

struct expression *expression_parse_row(struct line_parser *line)
{
    if (line->block && line->block->is_for_stack) {
        error_set(line->error, "under `each $stack` no row can be read or written");
        return NULL;
    }
    const char *start = line->at;
    struct expression row = {OP_CELL, .slot = line_table(line)};
    if (row.slot == SIZE_MAX || (line_accept(line, "[") && !parse_operands(line, &row, "]")))
        return NULL;
    struct table_layout *table = &line->invariants->tables.items[row.slot];
    if (table->key_count != SIZE_MAX && table->key_count != row.operand_count) {
        error_set(line->error, "@%s has %zu keys here, and %zu above", table->name,
                  row.operand_count, table->key_count);
        return NULL;
    }
    table->key_count = row.operand_count;
    row.source = line_source(line, start);
    return row.source ? create(line, row) : NULL;
}

const struct expression *expression_of_cell(struct line_parser *line, const struct expression *row,
                                            const char *column)
{
    struct table_layout *table = &line->invariants->tables.items[row->slot];
    struct expression cell = *row;
    cell.column = table_layout_find_column(table, column);
    if (cell.column == SIZE_MAX && table->column_count == MOST_COLUMNS) {
        error_set(line->error, "@%s has more than %d columns", table->name, MOST_COLUMNS);
        return NULL;
    }
    if (cell.column == SIZE_MAX)
        table->columns[cell.column = table->column_count++] = column;
    cell.source =
        had_memory(line, arena_format(&line->invariants->arena, "%s.%s", row->source, column));
    return cell.source ? create(line, cell) : NULL;
}

const struct expression *expression_of_field(struct line_parser *line, const char *name)
{
    struct block *block = line->block;
    size_t slot = 0;
    while (block && slot < block->field_count && strcmp(block->fields[slot], name) != 0)
        slot++;
    if (!block || slot == MOST_BLOCK_FIELDS) {
        error_set(line->error, "the field '%s' is %s", name,
                  block ? "one too many for one `on`" : "not under an `on`");
        return NULL;
    }
    if (slot == block->field_count)
        block->fields[block->field_count++] = name;
    line->fields |= UINT64_C(1) << slot;
    line->blamed = line->blamed ? line->blamed : name;
    return create(line, (struct expression){OP_FIELD, slot, .source = name});
}

static const struct expression *parse_number(struct line_parser *line)
{
    char digits[40];
    size_t length = strspn(line->at, "0123456789abcdefx.");
    snprintf(digits, sizeof digits, "%.*s", (int)length, line->at);
    line->at += length;
    struct scalar number = {.kind = SCALAR_INTEGER};
    uint64_t whole;
    if (number_parse_unsigned(digits, &whole)) {
        number.integer = (int64_t)whole;
    } else if (number_parse_real(digits, &number.real)) {
        number.kind = SCALAR_REAL;
    } else {
        error_set(line->error, "'%s' is not a number", digits);
        return NULL;
    }
    return create(line, (struct expression){OP_CONSTANT, .constant = number});
}

static const struct expression *parse_definition(struct line_parser *line, const char *name)
{
    const size_t *index = map_find(&line->invariants->definitions, name, strlen(name));
    if (!index) {
        error_set(line->error, "'%s' is not defined above", name);
        return NULL;
    }
    const char *rest = line->at;
    line->at = line->invariants->defined.items[*index];
    const struct expression *expression = expression_parse(line);
    if (expression && !line_is_over(line)) {
        error_set(line->error, "%s goes on with '%.30s'", name, line->at);
        return NULL;
    }
    line->at = rest;
    return expression;
}

static const struct expression *parse_has(struct line_parser *line)
{
    struct expression *row = expression_parse_row(line);
    if (!row || !line_expect(line, ")"))
        return NULL;
    line->has_read_tables = true;
    row->operation = OP_HAS;
    return row;
}

static const struct expression *parse_named(struct line_parser *line)
{
    const char *name = line_name(line);
    if (!name)
        return NULL;
    if (line->it && strcmp(name, "$it") == 0)
        name = line->it;
    bool is_call = *line->at == '(';
    line->at += is_call;
    if (is_call && strcmp(name, "has") == 0)
        return parse_has(line);
    if (!is_call && *name != '$')
        return expression_of_field(line, name);
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        if (strcmp(builtins[i].name, name) != 0)
            continue;
        struct expression call = {builtins[i].operation, .source = is_call ? NULL : name};
        if (is_call && !parse_operands(line, &call, ")"))
            return NULL;
        if (call.operation == OP_ACTIVITY_PATH && !line->blamed)
            line->blamed = name;
        if (call.operand_count == builtins[i].operand_count)
            return create(line, call);
        error_set(line->error, "%s takes %zu operands", name, builtins[i].operand_count);
        return NULL;
    }
    return parse_definition(line, name);
}

static const struct expression *parse_operand(struct line_parser *line)
{
    if (line_accept(line, "(")) {
        const struct expression *inner = expression_parse(line);
        return inner && line_expect(line, ")") ? inner : NULL;
    }
    if (isdigit((unsigned char)*line->at))
        return parse_number(line);
    if (*line->at == '"') {
        const char *text = line_quoted(line);
        struct scalar constant = {SCALAR_TEXT, text ? (uint32_t)strlen(text) : 0, .text = text};
        return text ? create(line, (struct expression){OP_CONSTANT, .constant = constant}) : NULL;
    }
    if (*line->at != '@')
        return parse_named(line);
    const struct expression *row = expression_parse_row(line);
    const char *column = row && line_expect(line, ".") ? line_name(line) : NULL;
    line->has_read_tables = true;
    return column ? expression_of_cell(line, row, column) : NULL;
}

// X in (A, B) is X == A or X == B.
static const struct expression *parse_choices(struct line_parser *line,
                                              const struct expression *value)
{
    if (!line_expect(line, "("))
        return NULL;
    const struct expression *any = combine(line, OP_EQUAL, value, expression_parse(line));
    while (any && line_accept(line, ","))
        any = combine(line, OP_OR, any, combine(line, OP_EQUAL, value, expression_parse(line)));
    return any && line_expect(line, ")") ? any : NULL;
}

static const struct expression *parse_level(struct line_parser *line, unsigned least)
{
    const struct expression *left;
    if (least <= COMPARISON && line_accept(line, "not")) {
        left = parse_level(line, COMPARISON);
        if (left)
            left =
                create(line, (struct expression){OP_NOT, .operand_count = 1, .operands = {left}});
    } else {
        left = parse_operand(line);
    }
    for (size_t i = 0; left && !line_is_over(line) && i < COUNT_OF(operators);) {
        bool is_shift_ahead = operators[i].operation == OP_GREATER && line->at[1] == '>';
        if (least <= COMPARISON && line_accept(line, "in")) {
            left = parse_choices(line, left);
        } else if (operators[i].level >= least && !is_shift_ahead &&
                   line_accept(line, operators[i].token)) {
            left = combine(line, operators[i].operation, left,
                           parse_level(line, operators[i].level + 1));
            i = 0;
        } else {
            i++;
        }
    }
    return left;
}

const struct expression *expression_parse(struct line_parser *line)
{
    if (line->depth == MOST_DEPTH) {
        error_set(line->error, "the expression is nested more than %d deep", MOST_DEPTH);
        return NULL;
    }
    line->depth++;
    const struct expression *expression = parse_level(line, 1);
    line->depth--;
    return expression;
}
