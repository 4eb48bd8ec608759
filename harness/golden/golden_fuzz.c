// Reads the input as a saved golden, and compares its halves.
#include "base/utf.h"
#include "golden/golden.h"
#include "trace/line_diff.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct arena arena = {0};
    struct text content = {0};
    struct text diff = {0};
    struct golden golden;
    struct error error;
    text_append_bytes(&content, bytes, size);
    utf_normalise_file(&content);
    if (golden_parse("fuzz.golden", text_string(&content), &arena, &golden, &error)) {
        line_diff(golden.lines, golden.lines, 10, &diff);
        if (diff.length > 0)
            abort();
    }
    const char *first = arena_copy(&arena, content.bytes, content.length / 2);
    if (first)
        line_diff(first, text_string(&content) + content.length / 2, 50, &diff);
    text_free(&diff);
    text_free(&content);
    arena_free(&arena);
    return 0;
}
