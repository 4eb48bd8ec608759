// An invariants file is a list of lines, each of which begins with a keyword. Any other line goes
// on from the one before. docs/invariants.md says what each keyword does.
#include "base/number.h"
#include "semantic/expression.h"

#include <string.h>

struct parser {
    struct line_parser line;
    struct event_patterns scope; // the providers
    struct invariant *invariant; // NULL under `track`
    bool has_format;
};

static bool read_words(struct line_parser *line, const char ***words, size_t *count)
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

static bool read_events(struct parser *parser, struct event_patterns *patterns)
{
    *patterns = parser->scope;
    if (patterns->provider_count == 0)
        return FAIL(parser->line.error, "events come before any provider line");
    return read_words(&parser->line, &patterns->events, &patterns->event_count);
}

static bool read_format(struct parser *parser)
{
    parser->has_format = true;
    return line_accept(&parser->line, "1") ||
           FAIL(parser->line.error, "this is format %s, and only format 1 can be read",
                parser->line.at);
}

static bool read_provider(struct parser *parser)
{
    return read_words(&parser->line, &parser->scope.providers, &parser->scope.provider_count);
}

static const char *read_rest(struct line_parser *line)
{
    const char *start = line->at;
    line->at += strlen(start);
    return line_source(line, start);
}

static bool read_define(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    struct invariants *invariants = line->invariants;
    const char *name = line_name(line);
    const char *body = name ? read_rest(line) : NULL;
    if (!body)
        return false;
    size_t count = invariants->defined.count;
    const size_t *index = map_insert(&invariants->definitions, name, strlen(name), count);
    if (!index || !ARRAY_PUSH(&invariants->defined, body))
        return FAIL_MEMORY(line->error);
    return *index == count || FAIL(line->error, "'%s' is defined twice", name);
}

static bool read_track(struct parser *parser)
{
    parser->invariant = NULL;
    parser->line.block = NULL;
    return true;
}

static bool read_invariant(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    struct invariants *invariants = line->invariants;
    line_is_over(line);
    const char *start = line->at;
    line->at += strcspn(start, " ");
    struct invariant invariant = {line_source(line, start), .disjoint = SIZE_MAX};
    invariant.rule = read_rest(line);
    if (!invariant.name || !invariant.rule || !ARRAY_PUSH(&invariants->all, invariant))
        return FAIL_MEMORY(line->error);
    parser->invariant = &invariants->all.items[invariants->all.count - 1];
    line->block = NULL;
    if (invariants_find(invariants, invariant.name) != parser->invariant)
        return FAIL(line->error, "'%s' is defined twice", invariant.name);
    return *invariant.rule || FAIL(line->error, "'%s' does not say its rule", invariant.name);
}

static bool read_needs(struct parser *parser)
{
    struct invariant *invariant = parser->invariant;
    struct event_patterns all;
    if (!read_events(parser, &all))
        return false;
    if (invariant->need_count + all.event_count > MOST_NEEDS)
        return FAIL(parser->line.error, "an invariant may need at most %d events", MOST_NEEDS);
    for (size_t i = 0; i < all.event_count; i++)
        invariant->needs[invariant->need_count++] =
            (struct event_patterns){all.providers, &all.events[i], all.provider_count, 1};
    return true;
}

static bool read_between(struct parser *parser)
{
    size_t first = parser->invariant->need_count;
    if (!read_needs(parser))
        return false;
    for (size_t i = first; i < parser->invariant->need_count; i++)
        parser->invariant->between |= 1U << i;
    return true;
}

static bool read_when(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    struct invariant *invariant = parser->invariant;
    if (invariant->condition_count == MOST_NEEDS)
        return FAIL(line->error, "an invariant may have at most %d conditions", MOST_NEEDS);
    line->block = NULL;
    struct condition_of_use *condition = &invariant->conditions[invariant->condition_count++];
    condition->holds = expression_parse(line);
    if (!condition->holds || !line_expect(line, "else"))
        return false;
    condition->otherwise = line_quoted(line);
    return condition->otherwise != NULL;
}

static bool read_any_subset(struct parser *parser)
{
    parser->invariant->is_for_any_subset = true;
    return true;
}

static bool read_count(struct line_parser *line, uint64_t *count)
{
    const char *digits = line_name(line);
    if (!digits)
        return false;
    return number_parse_unsigned(digits, count) ||
           FAIL(line->error, "'%s' is not a number", digits);
}

static bool read_typically(struct parser *parser)
{
    return read_count(&parser->line, &parser->invariant->least_checks);
}

static bool read_tolerate(struct parser *parser)
{
    return read_count(&parser->line, &parser->invariant->tolerated);
}

static bool expect_ranges(struct line_parser *line, size_t table)
{
    const struct table_layout *layout = &line->invariants->tables.items[table];
    return (table_layout_find_column(layout, "start") != SIZE_MAX &&
            table_layout_find_column(layout, "size") != SIZE_MAX) ||
           FAIL(line->error, "nothing above sets `start` and `size` in @%s", layout->name);
}

static bool read_disjoint(struct parser *parser)
{
    size_t table = parser->invariant->disjoint = line_table(&parser->line);
    parser->invariant->reads_tables = true;
    return table != SIZE_MAX && expect_ranges(&parser->line, table);
}

// Notes what has been read since the last call, and starts again.
static uint64_t take_reads(struct parser *parser, bool writes_tables)
{
    struct line_parser *line = &parser->line;
    bool is_for_any_subset = parser->invariant && parser->invariant->is_for_any_subset;
    line->block->needs_order |= (line->has_read_tables || writes_tables) && !is_for_any_subset;
    if (parser->invariant)
        parser->invariant->reads_tables |= line->has_read_tables;
    uint64_t fields = line->fields;
    line->fields = 0;
    line->subject = NULL;
    line->has_read_tables = false;
    return fields;
}

static bool read_on(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    struct invariants *invariants = line->invariants;
    struct block block = {parser->invariant ? invariants->all.count - 1 : SIZE_MAX,
                          .first_statement = invariants->statements.count};
    if (!read_events(parser, &block.on))
        return false;
    if (line_accept(line, "each") && !(block.each = line_name(line)))
        return false;
    if (!ARRAY_PUSH(&invariants->blocks, block))
        return FAIL_MEMORY(line->error);
    line->block = &invariants->blocks.items[invariants->blocks.count - 1];
    line->has_read_tables = false;
    if (line_accept(line, "if") && !(line->block->condition = expression_parse(line)))
        return false;
    line->block->condition_fields = take_reads(parser, false);
    return true;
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
    bool writes = statement.kind != STATEMENT_REQUIRE && statement.kind != STATEMENT_REFER;
    statement.subject = line->it ? line->it : line->subject ? line->subject : "";
    if (!*statement.subject && line->block->each)
        statement.subject = line->block->each;
    statement.subject_fields = take_reads(parser, writes);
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
    statement.fields |= statement.subject_fields | take_reads(parser, false);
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
static const char *spell_out(struct line_parser line, const char *source)
{
    const size_t *index = map_find(&line.invariants->definitions, source, strlen(source));
    if (!index)
        return source;
    line.at = line.invariants->defined.items[*index];
    return read_rest(&line);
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
        statement.source = spell_out(*line, statement.source);
    return add_statement(parser, statement);
}

static bool read_require(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    const char *start = line->at, *list = find_clause(start, " for ");
    if (!list)
        return read_requirement(parser) && skip_condition(line);
    const char **fields;
    size_t count;
    line->at = list + strlen(" for ");
    if (!read_words(line, &fields, &count))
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
    statement.fields = take_reads(parser, true);
    if (kind == STATEMENT_SET && (line_is_over(line) || text_starts_with(line->at, "if ")))
        return add_statement(parser, statement) && skip_condition(line);
    do {
        if (!read_cell(parser, statement))
            return false;
    } while (line_accept(line, ","));
    return skip_condition(line);
}

static bool read_set(struct parser *parser)
{
    return read_cells(parser, STATEMENT_SET);
}

static bool read_agree(struct parser *parser)
{
    return read_cells(parser, STATEMENT_AGREE);
}

static bool read_drop(struct parser *parser)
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

static bool read_clear(struct parser *parser)
{
    struct statement statement = {STATEMENT_CLEAR, read_whole_table(&parser->line), .source = ""};
    return statement.row && add_statement(parser, statement) && skip_condition(&parser->line);
}

// @TABLE[KEY], or ADDRESS inside @TABLE.
static bool read_refer(struct parser *parser)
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
    if (!statement.row || (statement.value && !expect_ranges(line, statement.row->slot)))
        return false;
    statement.source = line_source(line, start);
    return add_statement(parser, statement) && skip_condition(line);
}

enum place {
    ANYWHERE,
    IN_INVARIANT,
    IN_BLOCK,
};

static const struct keyword {
    const char *name;
    bool (*read)(struct parser *parser);
    enum place place;
} keywords[] = {
    {"format", read_format, ANYWHERE},
    {"provider", read_provider, ANYWHERE},
    {"define", read_define, ANYWHERE},
    {"track", read_track, ANYWHERE},
    {"invariant", read_invariant, ANYWHERE},
    {"on", read_on, ANYWHERE},
    {"needs", read_needs, IN_INVARIANT},
    {"between", read_between, IN_INVARIANT},
    {"when", read_when, IN_INVARIANT},
    {"any-subset", read_any_subset, IN_INVARIANT},
    {"typically", read_typically, IN_INVARIANT},
    {"tolerate", read_tolerate, IN_INVARIANT},
    {"disjoint", read_disjoint, IN_INVARIANT},
    {"require", read_require, IN_BLOCK},
    {"agree", read_agree, IN_BLOCK},
    {"refer", read_refer, IN_BLOCK},
    {"set", read_set, IN_BLOCK},
    {"drop", read_drop, IN_BLOCK},
    {"clear", read_clear, IN_BLOCK},
};

static const struct keyword *find_keyword(const char *line)
{
    size_t length = strcspn(line, " \n");
    FOR_EACH(const struct keyword, keyword, keywords, COUNT_OF(keywords)) {
        if (strncmp(keyword->name, line, length) == 0 && keyword->name[length] == '\0')
            return keyword;
    }
    return NULL;
}

static bool read_line(struct parser *parser, const char *text)
{
    struct line_parser *line = &parser->line;
    const struct keyword *keyword = find_keyword(text);
    if (!keyword || (!parser->has_format && keyword->read != read_format))
        return FAIL(line->error, "an invariants file starts with 'format 1'");
    if (keyword->place == IN_INVARIANT && !parser->invariant)
        return FAIL(line->error, "`%s` is not under an `invariant`", keyword->name);
    if (keyword->place == IN_BLOCK && !line->block)
        return FAIL(line->error, "`%s` is not under an `on`", keyword->name);
    line->at = text + strlen(keyword->name);
    line->it = NULL;
    if (!keyword->read(parser))
        return false;
    return line_is_over(line) || FAIL(line->error, "the line goes on with '%.30s'", line->at);
}

// Appends one line and those that go on from it, without comments, and returns what follows.
static const char *join_lines(const char *at, struct text *joined, size_t *line_count)
{
    for (; *at; ++*line_count) {
        const char *start = at + strspn(at, " ");
        if (joined->length > 0 && find_keyword(start))
            break;
        size_t length = strcspn(start, "\n");
        at = start + length + (start[length] == '\n');
        if (length == 0 || *start == '#')
            continue;
        text_append(joined, joined->length > 0 ? " " : "");
        text_append_bytes(joined, start, length);
    }
    return at;
}

bool invariants_parse(struct invariants *invariants, const char *name, const char *text,
                      struct error *error)
{
    struct parser parser = {.line = {.invariants = invariants, .error = error}};
    struct text joined = {0};
    bool parsed = true;
    for (size_t next = 1; parsed && *text;) {
        size_t number = next;
        text_truncate(&joined, 0);
        text = join_lines(text, &joined, &next);
        parsed = joined.failed ? FAIL_MEMORY(error) : read_line(&parser, text_string(&joined));
        if (!parsed)
            error_wrap(error, "%s:%zu", name, number);
    }
    text_free(&joined);
    return parsed;
}
