// Garbage collections. There is almost no heap, but managed threads really are suspended.
#ifndef HOST_GC_H
#define HOST_GC_H

#include <stdint.h>

typedef enum {
    GC_BLOCKING,
    GC_COMPACTING,
    GC_BACKGROUND,
} gc_mode;

enum {
    GC_OLDEST_GENERATION = 2,
    GC_MAX_OBJECTS = 1000000,
};

typedef struct {
    uint32_t generation;
    gc_mode mode;
    void (*inspect)(void); // runs while the world is stopped; may be NULL
} gc_request;

// How many collections have begun.
uint32_t gc_count(void);
// Counts a collection and returns its number, from 1. The world must be stopped.
uint32_t gc_begin(void);

// Collects from inside the managed method GC.Collect.
void gc_collect(const gc_request *gc, uint32_t times);
// A blocking collection of the oldest generation.
void gc_collect_all(void);

#endif
