// Evaluates an expression by walking its tree: for constants, for `when`, and for the message of a
// violation. Events are judged by the programs of program.h.
#ifndef SEMANTIC_EVALUATE_H
#define SEMANTIC_EVALUATE_H

#include "nettrace/summary.h"
#include "semantic/scalar.h"
#include "semantic/table.h"

// Where one event type has a field.
struct field_place {
    uint16_t member;
    bool is_in_item; // of the block's `each`; else in the payload itself
};

struct evaluation {
    const struct nettrace_header *header;
    const struct nettrace_event *event;     // NULL at the end of the trace
    const struct field_place *places;       // by slot
    const struct nettrace_value *scopes[2]; // the payload's members, and the item's
    const struct nettrace_value *item;
    size_t index;
    struct table *tables;
    bool *was_read; // by instance: a cell that it set has been read
    bool is_from_start, is_in_scenario;
    char paths[2][NETTRACE_PATH_TEXT_SIZE];
};

static inline struct scalar evaluate_cell(struct evaluation *evaluation, const struct cell *cell)
{
    // An unknown cell has the writer 0, which stands for no statement.
    evaluation->was_read[cell->writer] = true;
    return (struct scalar){(enum scalar_kind)cell->kind, .integer = cell->integer};
}

struct scalar evaluate_variable(struct evaluation *evaluation, enum operation operation);
struct scalar evaluate(struct evaluation *evaluation, const struct expression *expression);
// Whether it is known, and true.
bool evaluate_holds(struct evaluation *evaluation, const struct expression *expression);
// False if one of the row's keys is unknown.
bool evaluate_key(struct evaluation *evaluation, const struct expression *row, uint64_t *key);
// Appends "NAME is VALUE" for each field, variable and cell in it that the text does not have yet.
void evaluate_explain(struct evaluation *evaluation, const struct expression *expression,
                      struct text *text);
// As a field would show it, if the expression is one.
void evaluate_format(struct evaluation *evaluation, const struct expression *expression,
                     struct text *text);

#endif
