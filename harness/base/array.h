// Growable arrays on the heap. The owner frees `items`.
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define ARRAY_OF(type)                                                                             \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// Room for `needed` items: the new block, or NULL (and no change) when memory runs out.
void *array_grow(void *items, size_t *capacity, size_t needed, size_t item_size);

// Both are false when memory runs out, and evaluate `array` more than once.
#define ARRAY_RESERVE(array, needed)                                                               \
    __extension__({                                                                                \
        void *grown_ =                                                                             \
            array_grow((array)->items, &(array)->capacity, (needed), sizeof *(array)->items);      \
        if (grown_)                                                                                \
            (array)->items = grown_;                                                               \
        grown_ != NULL;                                                                            \
    })
#define ARRAY_PUSH(array, item)                                                                    \
    (ARRAY_RESERVE(array, (array)->count + 1) && ((array)->items[(array)->count++] = (item), true))
// Unlike qsort, it accepts an empty array, whose `items` is NULL.
#define ARRAY_SORT(array, compare)                                                                 \
    ((array)->count > 1 ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare)   \
                        : (void)0)

// Loops in which `item` points to each item in turn. The body must not add to the array.
// NOLINTBEGIN(bugprone-macro-parentheses): `type` and `item` are a declaration
#define FOR_EACH(type, item, items, count)                                                         \
    for (type *item = (items); (count) > 0 && item < (items) + (count); item++)
// NOLINTEND(bugprone-macro-parentheses)
#define ARRAY_FOR_EACH(type, item, array) FOR_EACH(type, item, (array)->items, (array)->count)

#endif
