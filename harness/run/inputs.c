#include "run/inputs.h"

#include "base/file.h"
#include "base/map.h"
#include "golden/golden.h"
#include "run/selection.h"
#include "target/code.h"

#include <stdlib.h>
#include <string.h>

struct inputs {
    struct arena arena;
    struct map seen;
    uint64_t hash;
    bool failed;
};

static void add_file(struct inputs *inputs, const char *path)
{
    size_t count = inputs->seen.count;
    inputs->failed |= !path || !map_insert(&inputs->seen, path, strlen(path), 0);
    if (inputs->seen.count == count)
        return;
    // The files of /proc have no size, and change by themselves.
    struct fs_status status = fs_status(path);
    if (status.kind != FS_FILE || status.size == 0)
        return;
    // A checkout on Windows may have other line endings. A file that cannot be read counts as
    // empty.
    bool is_text = text_ends_with(path, ".cs") || text_ends_with(path, GOLDEN_SUFFIX);
    struct text content = {0};
    struct error unused;
    (is_text ? file_read_text : file_read)(path, GOLDEN_SIZE_LIMIT, &content, &unused);
    inputs->hash = inputs->hash * 31 + map_hash(text_string(&content), content.length);
    inputs->failed |= content.failed;
    text_free(&content);
}

static void add_matches(struct inputs *inputs, const char *folder, const char *name,
                        const char *wildcard)
{
    struct text pattern = {0};
    string_array paths = {0};
    selection_append_literal(&pattern, name);
    text_append(&pattern, wildcard);
    inputs->failed |= !folder || pattern.failed ||
                      !file_find(folder, text_string(&pattern), &inputs->arena, &paths);
    for (size_t i = 0; i < paths.count; i++)
        add_file(inputs, paths.items[i]);
    free(paths.items);
    text_free(&pattern);
}

static void add_code(struct inputs *inputs, const struct code_step *code)
{
    const char *path = code_step_path(code, &inputs->arena);
    add_file(inputs, path);
    if (path && code->is_built)
        add_matches(inputs, file_folder_of(path, &inputs->arena), "", "*.dll");
}

static void add_absolute_paths(struct inputs *inputs, const struct node *node)
{
    if (node->kind == NODE_SCALAR && fs_is_absolute(node->text))
        add_file(inputs, node->text);
    for (size_t i = 0; i < node->count; i++)
        add_absolute_paths(inputs, node->items[i]);
}

static void add_case(struct inputs *inputs, const struct scenario_case *test_case)
{
    for (size_t i = 0; i < test_case->step_count; i++) {
        if (test_case->steps[i].code.file)
            add_code(inputs, &test_case->steps[i].code);
    }
    FOR_EACH(const struct expectation, check, test_case->expectations,
             test_case->expectation_count) {
        if (!check->golden)
            continue;
        const char *folder = golden_folder(check->place->source->path, &inputs->arena);
        add_matches(inputs, folder, check->golden, GOLDEN_SUFFIX);
        add_matches(inputs, folder, check->golden, ".*" GOLDEN_SUFFIX);
    }
}

bool inputs_hash(const struct scenario *scenario, uint64_t *hash)
{
    struct inputs inputs = {0};
    for (size_t i = 0; i < scenario->case_count; i++)
        add_case(&inputs, &scenario->cases[i]);
    add_absolute_paths(&inputs, scenario->document);
    *hash = inputs.hash;
    map_free(&inputs.seen);
    arena_free(&inputs.arena);
    return !inputs.failed;
}
