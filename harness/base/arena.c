#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_BLOCK_SIZE = 64,
    USUAL_BLOCK_SIZE = 32 * 1024,
};

struct arena_block {
    struct arena_block *older;
    size_t used;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
};

struct arena_cleanup {
    struct arena_cleanup *older;
    void (*release)(void *);
    void *object;
};

static struct arena_block *add_block(struct arena *arena, size_t needed)
{
    // Blocks start small, since most arenas stay small: every map and every result has one.
    size_t size = arena->newest ? arena->newest->size : FIRST_BLOCK_SIZE / 2;
    size = size < USUAL_BLOCK_SIZE / 2 ? 2 * size : USUAL_BLOCK_SIZE;
    size = needed > size ? needed : size;
    struct arena_block *block = calloc(1, sizeof *block + size);
    if (!block)
        return NULL;
    block->size = size;
    block->older = arena->newest;
    arena->newest = block;
    return block;
}

void *arena_allocate(struct arena *arena, size_t count, size_t item_size)
{
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2)
        return NULL;
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < size)
        block = add_block(arena, size);
    if (!block)
        return NULL;
    block->used += size;
    return block->bytes + block->used - size;
}

char *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    char *copy = size < SIZE_MAX ? arena_allocate(arena, size + 1, 1) : NULL;
    if (copy && size > 0)
        memcpy(copy, bytes, size);
    return copy;
}

void *arena_copy_item(struct arena *arena, const void *item, size_t size)
{
    return arena_copy(arena, item, size);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *result = length < 0 ? NULL : arena_allocate(arena, (size_t)length + 1, 1);
    if (!result)
        return NULL;
    va_start(arguments, format);
    vsnprintf(result, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return result;
}

bool arena_on_free(struct arena *arena, void (*release)(void *), void *object)
{
    struct arena_cleanup *cleanup = arena_allocate(arena, 1, sizeof *cleanup);
    if (!cleanup) {
        release(object);
        return false;
    }
    *cleanup = (struct arena_cleanup){arena->cleanups, release, object};
    arena->cleanups = cleanup;
    return true;
}

void arena_free(struct arena *arena)
{
    for (; arena->cleanups; arena->cleanups = arena->cleanups->older)
        arena->cleanups->release(arena->cleanups->object);
    while (arena->newest) {
        struct arena_block *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
