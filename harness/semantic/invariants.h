// The semantic invariants, as read from fixtures/catalogue/*.invariants. docs/invariants.md gives
// the language.
#ifndef SEMANTIC_INVARIANTS_H
#define SEMANTIC_INVARIANTS_H

#include "base/file.h"
#include "base/map.h"

// As a check of a case, an invariant has this before its name.
#define SEMANTIC_PREFIX "semantic."

enum scalar_kind {
    SCALAR_UNKNOWN, // the trace does not say, so nothing follows from it
    SCALAR_INTEGER,
    SCALAR_REAL,
    SCALAR_TEXT,
    SCALAR_HASH, // a GUID, or a text that a table holds: it can only be equal or not
};

// The value of an expression.
struct scalar {
    enum scalar_kind kind;
    uint32_t length; // of a text
    union {
        int64_t integer;
        double real;
        const char *text; // not ended by a NUL
    };
};

// clang-format off
enum operation {
    OP_CONSTANT, OP_FIELD, OP_CELL, OP_HAS,
    // Variables.
    OP_THREAD, OP_TIME, OP_ACTIVITY, OP_RELATED, OP_ACTIVITY_PATH, OP_RELATED_PATH, OP_EVENT,
    OP_PROVIDER, OP_VERSION, OP_OPCODE, OP_POINTER_SIZE, OP_PROCESSORS, OP_INDEX, OP_ITEM,
    OP_FROM_START, OP_IN_SCENARIO,
    // Operators that can do with an unknown operand.
    OP_OR, OP_AND, OP_OTHERWISE, OP_KNOWN, OP_IF, OP_NAMED,
    // Those that cannot.
    OP_NOT, OP_EQUAL, OP_UNEQUAL, OP_LESS, OP_AT_MOST, OP_GREATER, OP_AT_LEAST, OP_ADD, OP_SUBTRACT,
    OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_BITS, OP_SHIFT, OP_MIN, OP_MAX, OP_ABS,
    // Those on texts.
    OP_LENGTH, OP_NUMBER, OP_STARTS, OP_ENDS, OP_CONTAINS, OP_BEFORE, OP_AFTER,
};
// clang-format on

enum {
    MOST_OPERANDS = 4,
    MOST_COLUMNS = 32,
    MOST_BLOCK_FIELDS = 40,
    MOST_NEEDS = 16,
};

struct expression {
    enum operation operation;
    size_t slot;   // a field's in its block, or a table's index
    size_t column; // of that table
    struct scalar constant;
    const char *source; // of a field, a variable or a cell, for messages
    size_t operand_count;
    const struct expression *operands[MOST_OPERANDS]; // of a row, its keys
};

enum statement_kind {
    STATEMENT_REQUIRE,
    STATEMENT_AGREE,
    STATEMENT_REFER,
    STATEMENT_SET,
    STATEMENT_DROP,
    STATEMENT_CLEAR,
};

struct statement {
    enum statement_kind kind;
    const struct expression *row; // an OP_CELL; NULL for `require`
    const struct expression *value;
    const struct expression *condition; // may be NULL
    uint64_t fields;                    // a bit for each slot that it reads
    uint64_t value_fields;              // the same without those of the condition and the keys
    const char *blamed;                 // the field that a violation is about, or ""
    const char *source;
};

// Wildcard patterns.
struct event_patterns {
    const char **providers, **events;
    size_t provider_count, event_count;
};

// The statements under one `on`.
struct block {
    size_t invariant; // SIZE_MAX under `track`
    struct event_patterns on;
    const char *each;                   // an array or object of the payload, "$stack", or NULL
    const struct expression *condition; // may be NULL
    uint64_t condition_fields;
    const char *fields[MOST_BLOCK_FIELDS]; // by slot
    size_t field_count;
    size_t first_statement, statement_count;
    bool is_for_stack;
};

struct precondition {
    const struct expression *holds;
    const char *otherwise; // why the invariant does not apply
};

struct invariant {
    const char *name, *rule;
    struct event_patterns needs[MOST_NEEDS]; // one event each
    size_t need_count;
    uint32_t between; // a bit for each need that must come both before and after a violation
    struct precondition conditions[MOST_NEEDS];
    size_t condition_count;
    size_t disjoint; // a table of ranges, or SIZE_MAX
    bool is_for_any_subset;
    // If not 0, a statement fails only if it was tried this often, and failed nine times in ten.
    uint64_t least_checks;
    uint64_t tolerated; // violations of one statement
    bool reads_tables;
};

struct table_layout {
    const char *name;
    const char *columns[MOST_COLUMNS];
    size_t column_count, key_count;
    uint32_t written; // a bit for each column
    bool is_written;
};

// A zeroed struct has none.
struct invariants {
    ARRAY_OF(struct invariant) all;
    ARRAY_OF(struct block) blocks;
    ARRAY_OF(struct statement) statements;
    ARRAY_OF(struct table_layout) tables;
    struct map definitions; // by name, to an index in `defined`
    string_array defined;
    struct arena arena;
};

// Adds the shipped ones. Free them even after a failure.
bool invariants_load(struct invariants *invariants, struct error *error);
// Adds the text of one file. `name` is for messages.
bool invariants_parse(struct invariants *invariants, const char *name, const char *text,
                      struct error *error);
// After the last file: refuses a table or a column that is read and never written.
bool invariants_check_tables(const struct invariants *invariants, struct error *error);
void invariants_free(struct invariants *invariants);

// NULL if there is none.
const struct invariant *invariants_find(const struct invariants *invariants, const char *name);
// SIZE_MAX if there is none.
size_t invariants_find_table(const struct invariants *invariants, const char *name);
size_t table_layout_find_column(const struct table_layout *table, const char *name);
bool event_patterns_match(const struct event_patterns *patterns, const char *provider,
                          const char *event);

#endif
