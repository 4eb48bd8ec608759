// What all the mismatches of one check have in common. The message describes only the first, so a
// known failure needs this to tell one wrong build from another.
#ifndef CHECK_MISMATCHES_H
#define CHECK_MISMATCHES_H

#include "base/record.h"
#include "result/result.h"

// The lowest and the highest value that mismatches had under one name.
struct value_range {
    const char *name;
    struct range_end {
        bool is_number;
        long double number;
        struct text text; // as the trace shows it; empty for a figure of the check's own
    } lowest, highest;
};

// A zeroed struct has none.
struct mismatches {
    uint64_t count;
    struct record problems; // its keys: the fields that were wrong, and words like "duplicate"
    ARRAY_OF(struct value_range) ranges;
    struct map distinct; // of the wrong field values
    struct text problem_list;
    struct arena arena;
    bool is_out_of_memory;
};

// Widens the range of a value. `number` is NULL unless it is one. The name is borrowed.
void mismatches_add_value(struct mismatches *mismatches, const char *name, const char *text,
                          const long double *number);
// The same for a wrong value of a field, which also counts towards `distinct`.
void mismatches_add_field(struct mismatches *mismatches, const char *name, const char *text,
                          const long double *number);
// Adds `wrong`, `mismatches`, `distinct`, and NAME.min and NAME.max for each value that varied.
// The failure borrows their texts.
void mismatches_summarize(struct mismatches *mismatches, struct failure *failure);
void mismatches_free(struct mismatches *mismatches);

#endif
