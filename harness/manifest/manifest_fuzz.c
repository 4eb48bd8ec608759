// The input is two manifests parted by a zero byte, or one that is compared with itself.
#include "manifest/changes.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes;
    size_t first_size = strnlen(text, size);
    size_t second_start = first_size < size ? first_size + 1 : 0;
    struct arena arena = {0};
    struct manifest before = {0};
    struct manifest after = {0};
    struct manifest_changes changes = {0};
    struct error error;
    if (manifest_parse(&before, "old", text, first_size, &arena, &error) &&
        manifest_parse(&after, "new", text + second_start, size - second_start, &arena, &error))
        manifest_compare(&changes, &before, &after, &error);
    manifest_changes_free(&changes);
    manifest_free(&before);
    manifest_free(&after);
    arena_free(&arena);
    return 0;
}
