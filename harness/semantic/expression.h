// Reads the expressions of one line of an invariants file.
#ifndef SEMANTIC_EXPRESSION_H
#define SEMANTIC_EXPRESSION_H

#include "semantic/invariants.h"

struct line_parser {
    struct invariants *invariants;
    struct block *block; // gets the fields; NULL where there may be none
    const char *at;
    const char *it;     // the field that $it stands for, or NULL
    uint64_t fields;    // a bit for each slot that has been read
    const char *blamed; // the first of them
    bool has_read_tables;
    unsigned depth;
    struct error *error;
};

// Each passes over the blanks before what it reads. Those that return a pointer give NULL, and set
// the error, if they fail.
bool line_accept(struct line_parser *line, const char *token);
bool line_expect(struct line_parser *line, const char *token);
bool line_is_over(struct line_parser *line);
const char *line_name(struct line_parser *line);
const char *line_quoted(struct line_parser *line);
// The text from `start` to where the parser is, with $it spelled out.
const char *line_source(struct line_parser *line, const char *start);

const struct expression *expression_parse(struct line_parser *line);
// @TABLE or @TABLE[KEY, ...].
struct expression *expression_parse_row(struct line_parser *line);
// That row's cell in a column, which is added to the table if it is new.
const struct expression *expression_of_cell(struct line_parser *line, const struct expression *row,
                                            const char *column);
const struct expression *expression_of_field(struct line_parser *line, const char *name);
// The index of a table that is added if it is new, or SIZE_MAX.
size_t line_table(struct line_parser *line);

#endif
