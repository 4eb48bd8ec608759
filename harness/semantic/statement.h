// What parse.c needs of statement.c. Each function that fails sets the line's error.
#ifndef SEMANTIC_STATEMENT_H
#define SEMANTIC_STATEMENT_H

#include "semantic/expression.h"

struct parser {
    struct line_parser line;
    struct event_patterns scope; // the providers
    struct invariant *invariant; // NULL under `track`
    bool has_format;
};

bool line_read_words(struct line_parser *line, const char ***words, size_t *count);
const char *line_read_rest(struct line_parser *line);
bool line_expect_ranges(struct line_parser *line, size_t table);
uint64_t parser_take_reads(struct parser *parser);
bool parser_read_require(struct parser *parser);
bool parser_read_agree(struct parser *parser);
bool parser_read_refer(struct parser *parser);
bool parser_read_set(struct parser *parser);
bool parser_read_drop(struct parser *parser);
bool parser_read_clear(struct parser *parser);

#endif
