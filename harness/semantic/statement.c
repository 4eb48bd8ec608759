// Parses the statements of an invariant: the lines under `on EVENT`. docs/invariants.md has the
// syntax.
#include "semantic/statement.h"

#include <string.h>

bool line_read_words(struct line_parser *line, const char ***words, size_t *count)
{
    struct arena *arena = &line->invariants->arena;
    *words = arena_allocate(arena, strlen(line->at) / 2 + 1, sizeof **words);
    if (!*words)
        return FAIL_MEMORY(line->error);
    for (*count = 0; !line_is_over(line); ++*count) {
        if (text_starts_with(line->at, "each ") || text_starts_with(line->at, "if "))
            break;
        size_t length = strcspn(line->at, " ");
        (*words)[*count] = arena_copy(arena, line->at, length);
        if (!(*words)[*count])
            return FAIL_MEMORY(line->error);
        line->at += length;
    }
    return *count > 0 || FAIL(line->error, "a name should follow");
}

const char *line_read_rest(struct line_parser *line)
{
    const char *start = line->at;
    line->at += strlen(start);
    return line_source(line, start);
}

bool line_expect_ranges(struct line_parser *line, size_t table)
{
    const struct table_layout *layout = &line->invariants->tables.items[table];
    return (table_layout_find_column(layout, "start") != SIZE_MAX &&
            table_layout_find_column(layout, "size") != SIZE_MAX) ||
           FAIL(line->error, "nothing above sets `start` and `size` in @%s", layout->name);
}

// Notes what has been read since the last call, and starts again.
uint64_t parser_take_reads(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    if (parser->invariant)
        parser->invariant->reads_tables |= line->has_read_tables;
    uint64_t fields = line->fields;
    line->fields = 0;
    line->blamed = NULL;
    line->has_read_tables = false;
    return fields;
}

// The `if` or `for` that ends a statement, outside any text.
static const char *find_clause(const char *at, const char *clause)
{
    for (bool is_quoted = false; *at; at++) {
        is_quoted ^= *at == '"';
        if (!is_quoted && *at == ' ' && text_starts_with(at, clause))
            return at;
    }
    return NULL;
}

// The parser has just read the statement's value, or its row if it has no value.
static bool add_statement(struct parser *parser, struct statement statement)
{
    struct line_parser *line = &parser->line;
    bool is_check = statement.kind <= STATEMENT_REFER;
    if (is_check && !parser->invariant)
        return FAIL(line->error, "only an invariant can check; `track` cannot");
    if (statement.kind == STATEMENT_AGREE || statement.kind == STATEMENT_REFER)
        parser->invariant->reads_tables = true;
    if (line->block->is_for_stack && (statement.kind != STATEMENT_REFER || !statement.value))
        return FAIL(line->error, "under `each $stack` there may be only `refer ... inside`");
    statement.blamed = line->it ? line->it : line->blamed ? line->blamed : "";
    if (!*statement.blamed && line->block->each)
        statement.blamed = line->block->each;
    statement.value_fields = parser_take_reads(parser);
    const char *rest = line->at, *condition = find_clause(rest - 1, " if ");
    if (condition) {
        line->at = condition + strlen(" if ");
        statement.condition = expression_parse(line);
        if (!statement.condition)
            return false;
        if (!line_is_over(line))
            return FAIL(line->error, "the condition goes on with '%.30s'", line->at);
        line->at = rest;
    }
    statement.fields |= statement.value_fields | parser_take_reads(parser);
    line->block->statement_count++;
    return (statement.source && ARRAY_PUSH(&line->invariants->statements, statement)) ||
           FAIL_MEMORY(line->error);
}

// add_statement has read the condition.
static bool skip_condition(struct line_parser *line)
{
    if (line_accept(line, "if"))
        line->at += strlen(line->at);
    return true;
}

// The name of a definition alone would tell the reader of a violation nothing.
static const char *expand_definition(struct line_parser line, const char *source)
{
    const size_t *index = map_find(&line.invariants->definitions, source, strlen(source));
    if (!index)
        return source;
    line.at = line.invariants->defined.items[*index];
    return line_read_rest(&line);
}

static bool read_requirement(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    const char *start = line->at;
    struct statement statement = {STATEMENT_REQUIRE, .value = expression_parse(line)};
    if (!statement.value)
        return false;
    statement.source = line_source(line, start);
    if (statement.source)
        statement.source = expand_definition(*line, statement.source);
    return add_statement(parser, statement);
}

bool parser_read_require(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    const char *start = line->at, *list = find_clause(start, " for ");
    if (!list)
        return read_requirement(parser) && skip_condition(line);
    const char **fields;
    size_t count;
    line->at = list + strlen(" for ");
    if (!line_read_words(line, &fields, &count))
        return false;
    const char *end = line->at;
    for (size_t i = 0; i < count; i++) {
        line->it = fields[i];
        line->at = start;
        if (!read_requirement(parser) || !line_expect(line, "for"))
            return false;
    }
    line->at = end;
    return skip_condition(line);
}

static bool read_cell(struct parser *parser, struct statement statement)
{
    struct line_parser *line = &parser->line;
    const char *column = line_name(line);
    statement.row = column ? expression_of_cell(line, statement.row, column) : NULL;
    if (!statement.row)
        return false;
    line->invariants->tables.items[statement.row->slot].written |= 1U << statement.row->column;
    bool has_value = line_accept(line, "=");
    const char *start = line->at;
    statement.value = has_value ? expression_parse(line) : expression_of_field(line, column);
    const char *value = has_value && statement.value ? line_source(line, start) : column;
    if (!statement.value || !value)
        return false;
    statement.source =
        arena_format(&line->invariants->arena, "%s == %s", value, statement.row->source);
    return add_statement(parser, statement);
}

// @TABLE[KEY] COLUMN = VALUE, FIELD, ...
static bool read_cells(struct parser *parser, enum statement_kind kind)
{
    struct line_parser *line = &parser->line;
    struct statement statement = {kind, expression_parse_row(line), .source = ""};
    if (!statement.row)
        return false;
    line->invariants->tables.items[statement.row->slot].is_written = true;
    statement.fields = parser_take_reads(parser);
    if (kind == STATEMENT_SET && (line_is_over(line) || text_starts_with(line->at, "if ")))
        return add_statement(parser, statement) && skip_condition(line);
    do {
        if (!read_cell(parser, statement))
            return false;
    } while (line_accept(line, ","));
    return skip_condition(line);
}

bool parser_read_set(struct parser *parser)
{
    return read_cells(parser, STATEMENT_SET);
}

bool parser_read_agree(struct parser *parser)
{
    return read_cells(parser, STATEMENT_AGREE);
}

bool parser_read_drop(struct parser *parser)
{
    struct statement statement = {STATEMENT_DROP, expression_parse_row(&parser->line),
                                  .source = ""};
    return statement.row && add_statement(parser, statement) && skip_condition(&parser->line);
}

static const struct expression *read_whole_table(struct line_parser *line)
{
    struct expression table = {OP_CELL, .slot = line_table(line)};
    if (table.slot == SIZE_MAX)
        return NULL;
    const struct expression *copy = arena_copy_item(&line->invariants->arena, &table, sizeof table);
    if (!copy)
        error_set(line->error, "out of memory");
    return copy;
}

bool parser_read_clear(struct parser *parser)
{
    struct statement statement = {STATEMENT_CLEAR, read_whole_table(&parser->line), .source = ""};
    return statement.row && add_statement(parser, statement) && skip_condition(&parser->line);
}

// @TABLE[KEY], or ADDRESS inside @TABLE.
bool parser_read_refer(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    struct statement statement = {.kind = STATEMENT_REFER};
    const char *start = line->at;
    if (!line_is_over(line) && *line->at == '@') {
        statement.row = expression_parse_row(line);
    } else {
        statement.value = expression_parse(line);
        if (!statement.value || !line_expect(line, "inside"))
            return false;
        statement.row = read_whole_table(line);
    }
    if (!statement.row || (statement.value && !line_expect_ranges(line, statement.row->slot)))
        return false;
    statement.source = line_source(line, start);
    return add_statement(parser, statement) && skip_condition(line);
}
