// The kinds of check, each of which is the file of that name in kinds/.
#include "check/context.h"

#define EACH_KIND(ROW)                                                                             \
    ROW(count)                                                                                     \
    ROW(absent)                                                                                    \
    ROW(fields)                                                                                    \
    ROW(values)                                                                                    \
    ROW(order)                                                                                     \
    ROW(increasing)                                                                                \
    ROW(pairs)                                                                                     \
    ROW(share)                                                                                     \
    ROW(stack)                                                                                     \
    ROW(interval)                                                                                  \
    ROW(golden)                                                                                    \
    ROW(trace)                                                                                     \
    ROW(appears)                                                                                   \
    ROW(witness)

#define DECLARE(name) extern const struct check_kind name##_check;
#define LIST(name) &name##_check.syntax,

EACH_KIND(DECLARE)

const struct expectation_kind *const check_kinds[] = {EACH_KIND(LIST) NULL};
