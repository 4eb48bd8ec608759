// The statements that are for one event type are compiled into one program, when its first event
// comes. Names, offsets and all that follows from the type alone are then constants.
//
// A program first loads what it needs of the event, each thing once. Each instruction holds its own
// result, and names the one that follows it, so a program is compiled from its end backwards.
#ifndef SEMANTIC_PROGRAM_H
#define SEMANTIC_PROGRAM_H

#include "semantic/evaluate.h"

enum opcode {
    DO_END,
    DO_COUNT,
    DO_LOAD_MEMBER, // of a payload that has been decoded
    DO_EACH,
    DO_VARIABLE,
    DO_MOVE,
    DO_APPLY,
    DO_ADD, // or subtract
    DO_KEY, // adds `right` to the hash of `left`
    // Tests go on with `next` if they hold, else with `otherwise` or `if_unknown`.
    DO_TEST,
    DO_TEST_RANGE, // `if_unknown` is for all but integers
    DO_TEST_TEXT,  // whether it is not empty
    DO_TEST_EQUAL,
    DO_TEST_NAMED,
    DO_TEST_ROW,
    // `left` is the key, and `right` the value.
    DO_READ_CELL,
    DO_SET,
    DO_AGREE,
    DO_REFER,
    DO_DROP,
    DO_CLEAR,
    DO_VIOLATE,
};

struct instruction {
    uint8_t opcode;    // of enum opcode
    uint8_t operation; // of enum operation
    uint8_t shift;
    bool is_in_item;
    uint32_t column; // or member
    struct instruction *next, *otherwise, *if_unknown;
    const struct scalar *left, *right;
    struct scalar value;
    union {
        uint64_t count;
        // Holds if (left >> shift & mask) - low <= span, with wrapping.
        struct {
            uint64_t mask, low, span;
        };
        struct {
            struct table *table;
            struct statement_instance *instance;
        };
        struct scalar *destination;
        const struct nettrace_enum *names;
        struct binding *binding;
    };
};

// One block, for one event type.
struct binding {
    const struct block *block;
    struct field_place places[MOST_BLOCK_FIELDS];
    uint16_t path[4]; // to the block's `each`, through objects
    size_t path_length;
    const struct nettrace_field *item; // NULL unless there is an `each`
    size_t first_instance, instance_count;
    struct binding *earlier; // of the same type
    struct scalar item_value, index;
};

// A field of the payload that a program reads.
struct member {
    struct scalar value;
    struct member *next; // the next integer of its part
    uint64_t sign;       // its bit, or 0
    uint32_t offset;     // in its part
    uint8_t size;
    bool needs_text; // else a string gives only whether it is empty
};

// A payload of fixed-size fields and UTF-16 strings is read in place, with no decoding. A part is
// some fixed-size fields, and then a string unless it is the last.
struct part {
    uint32_t size;
    bool is_last, may_have_more;
    struct member *integers, *string; // NULL if they are not read
};

// Instructions that come before the statements, for each event or for each item of an `each`.
struct loads {
    struct instruction *first, *last;
};

struct compiler {
    struct arena *arena;
    struct evaluation *evaluation; // of the type's first event
    const struct binding *binding;
    struct member **members; // by place in the payload; NULL if it is not read
    struct loads event_loads, item_loads;
    bool uses_tables;
    bool is_out_of_memory;
    struct instruction spare; // stands in when memory runs out
};

// loads.c
struct instruction *compile_instruction(struct compiler *compiler, struct instruction instruction);
const struct scalar *compile_constant(struct compiler *compiler, struct scalar constant);
// Adds a load, unless the same one is there, and returns its result.
const struct scalar *compile_load(struct compiler *compiler, struct instruction load);
// Unless `needs_text`, a string may give only whether it is empty.
const struct scalar *compile_field(struct compiler *compiler, const struct expression *field,
                                   bool needs_text);
// The field that an expression is, or NULL.
const struct nettrace_field *compile_find_field(const struct compiler *compiler,
                                                const struct expression *expression);
// From here on, a function that returns an instruction returns the first of those that it put
// before `next`.
struct instruction *compile_take_loads(struct loads *loads, struct instruction *next);
struct instruction *compile_decoded_members(struct compiler *compiler, struct instruction *next);
// False if the payload has to be decoded. Leaves `parts` NULL if no field is read.
bool compile_parts(struct compiler *compiler, const struct part **parts);

// Where a test goes on.
struct targets {
    struct instruction *if_true, *if_false, *if_unknown;
};

// compile.c
bool compile_is_constant(struct compiler *compiler, const struct expression *expression);
// A condition that is NULL holds.
struct instruction *compile_test(struct compiler *compiler, const struct expression *expression,
                                 struct targets targets);
struct instruction *compile_value(struct compiler *compiler, const struct expression *expression,
                                  const struct scalar **result, struct instruction *next);
// The same, with a text's hash in place of the text.
struct instruction *compile_hash(struct compiler *compiler, const struct expression *expression,
                                 const struct scalar **result, struct instruction *next);
// Sets the instruction's `table`, and its `left` to the row's key.
struct instruction *compile_row(struct compiler *compiler, const struct expression *row,
                                struct instruction *user, struct instruction *next);

#endif
