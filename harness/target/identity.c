#include "target/identity.h"

#include "platform/process.h"
#include "target/content_hash.h"
#include "target/target.h"

#include <stdlib.h>

static bool is_file(const char *word)
{
    return word && fs_is_absolute(word) && fs_status(word).kind == FS_FILE;
}

static bool is_binary(const char *path)
{
    const char *name = strrchr(path, '/');
    bool is_program = text_ends_with(path, ".exe") || text_ends_with(path, ".wasm") ||
                      (name && !strchr(name, '.') && (fs_status(path).permissions & 0111) != 0);
    return is_file(path) && (is_program || path_is_library(path));
}

// Drops the other files, from the index `first` on.
static void keep_binaries(string_array *paths, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < paths->count; i++) {
        if (is_binary(paths->items[i]))
            paths->items[kept++] = paths->items[i];
    }
    paths->count = kept;
}

static bool add_binaries_in(const char *folder, struct arena *arena, string_array *paths)
{
    size_t first = paths->count;
    bool added = file_find(folder, "*", arena, paths);
    keep_binaries(paths, first);
    return added;
}

static bool add_command(const struct names *words, struct arena *arena, string_array *paths)
{
    char program[PATH_MAX];
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (i == 0 && process_find_program(word, program))
            word = arena_format(arena, "%s", program);
        if (!word || (is_file(word) && !ARRAY_PUSH(paths, word)))
            return false;
        // As in `node agent.mjs FOLDER`.
        bool is_folder = fs_is_absolute(word) && file_is_folder(word);
        if (is_folder && !add_binaries_in(word, arena, paths))
            return false;
    }
    return true;
}

static bool list_runtime(const struct target *target, const char *corelib, struct arena *arena,
                         string_array *paths, struct error *error)
{
    char real[PATH_MAX];
    if (is_file(corelib) && fs_real_path(corelib, real)) {
        *strrchr(real, '/') = '\0';
        return add_binaries_in(real, arena, paths) || FAIL_MEMORY(error);
    }
    if (target_uses_build(target)) {
        if (!file_find(target->cached_build.folder, "build-identity", arena, paths))
            return FAIL_MEMORY(error);
        return paths->count > 0 || file_list(target->cached_build.folder, "", arena, paths, error);
    }
    for (size_t i = 0; i < target->needs.count; i++) {
        const char *file = target->needs.items[i].file;
        if (is_file(file) && !ARRAY_PUSH(paths, file))
            return FAIL_MEMORY(error);
    }
    if (!add_command(&target->launcher, arena, paths) ||
        !add_command(&target->command, arena, paths))
        return FAIL_MEMORY(error);
    return true;
}

bool target_hash_build(const struct target *target, const struct record *hello,
                       struct build_hashes *hashes, struct error *error)
{
    struct arena arena = {0};
    string_array paths = {0};
    bool hashed = list_runtime(target, record_get(hello, "corelib"), &arena, &paths, error);
    for (size_t i = 0; hashed && i < target->environment.entries.count; i++) {
        const char *value = target->environment.entries.items[i].value;
        if (is_file(value) && path_is_library(value) && !ARRAY_PUSH(&paths, value))
            hashed = FAIL_MEMORY(error);
    }
    size_t count = paths.count;
    hashed = hashed && content_hash(&paths, &hashes->files, error);
    keep_binaries(&paths, 0);
    hashes->binaries = hashes->files;
    if (hashed && paths.count < count)
        hashed = content_hash(&paths, &hashes->binaries, error);
    free(paths.items);
    arena_free(&arena);
    return hashed;
}
