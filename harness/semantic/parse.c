// An invariants file is a list of lines, each of which begins with a keyword. Any other line
// continues the one before. docs/invariants.md says what each keyword does.
#include "base/number.h"
#include "semantic/statement.h"

#include <string.h>

static bool read_events(struct parser *parser, struct event_patterns *patterns)
{
    *patterns = parser->scope;
    if (patterns->provider_count == 0)
        return FAIL(parser->line.error, "events come before any provider line");
    return line_read_words(&parser->line, &patterns->events, &patterns->event_count);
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
    return line_read_words(&parser->line, &parser->scope.providers, &parser->scope.provider_count);
}

static bool read_define(struct parser *parser)
{
    struct line_parser *line = &parser->line;
    struct invariants *invariants = line->invariants;
    const char *name = line_name(line);
    const char *body = name ? line_read_rest(line) : NULL;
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
    invariant.rule = line_read_rest(line);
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
    struct precondition *condition = &invariant->conditions[invariant->condition_count++];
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

static bool read_disjoint(struct parser *parser)
{
    size_t table = parser->invariant->disjoint = line_table(&parser->line);
    parser->invariant->reads_tables = true;
    return table != SIZE_MAX && line_expect_ranges(&parser->line, table);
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
    block.is_for_stack = block.each && strcmp(block.each, "$stack") == 0;
    if (!ARRAY_PUSH(&invariants->blocks, block))
        return FAIL_MEMORY(line->error);
    line->block = &invariants->blocks.items[invariants->blocks.count - 1];
    line->has_read_tables = false;
    if (line_accept(line, "if") && !(line->block->condition = expression_parse(line)))
        return false;
    line->block->condition_fields = parser_take_reads(parser);
    return true;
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
    {"format", read_format, ANYWHERE},           {"provider", read_provider, ANYWHERE},
    {"define", read_define, ANYWHERE},           {"track", read_track, ANYWHERE},
    {"invariant", read_invariant, ANYWHERE},     {"on", read_on, ANYWHERE},
    {"needs", read_needs, IN_INVARIANT},         {"between", read_between, IN_INVARIANT},
    {"when", read_when, IN_INVARIANT},           {"any-subset", read_any_subset, IN_INVARIANT},
    {"typically", read_typically, IN_INVARIANT}, {"tolerate", read_tolerate, IN_INVARIANT},
    {"disjoint", read_disjoint, IN_INVARIANT},   {"require", parser_read_require, IN_BLOCK},
    {"agree", parser_read_agree, IN_BLOCK},      {"refer", parser_read_refer, IN_BLOCK},
    {"set", parser_read_set, IN_BLOCK},          {"drop", parser_read_drop, IN_BLOCK},
    {"clear", parser_read_clear, IN_BLOCK},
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
