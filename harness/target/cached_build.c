#include "target/cached_build.h"

#include "platform/interrupt.h"
#include "platform/process.h"
#include "target/cache.h"
#include "target/content_hash.h"
#include "target/environment.h"
#include "target/tool.h"

#include <stdlib.h>

enum {
    OUTPUT_FRESH_SECONDS = 60 * 60,
    LARGEST_OUTPUT = 1024 * 1024,
};

static void add_word(uint64_t *key, const char *word, const struct home *home)
{
    while (*word) {
        if (text_starts_with(word, home->programs))
            word += strlen(home->programs);
        else if (text_starts_with(word, home->data))
            word += strlen(home->data);
        else
            hash_add_number(key, (unsigned char)*word++);
    }
    hash_add_number(key, 0);
}

bool cached_build_locate(struct cached_build *build, const char *group, const char *label,
                         struct build_inputs *inputs, const struct home *home, struct arena *arena,
                         struct error *error)
{
    uint64_t key = inputs->other, content;
    hash_add_string(&key, build->version);
    hash_add_string(&key, build->platform);
    for (size_t i = 0; i < build->command.count; i++) {
        const char *word = build->command.items[i];
        add_word(&key, word, home);
        bool is_file = fs_is_absolute(word) && fs_status(word).kind == FS_FILE;
        if (is_file && !ARRAY_PUSH(&inputs->files, word))
            return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < inputs->files.count; i++) {
        const char *path = inputs->files.items[i], *slash = strrchr(path, '/');
        hash_add_string(&key, slash ? slash : path);
        if (!file_exists(path))
            build->missing_file = path;
    }
    if (!content_hash(&inputs->files, &content, error))
        return false;
    hash_add_number(&key, content);
    build->folder = cache_entry_path(group, label, key, arena, error);
    return build->folder != NULL;
}

static bool run_command(const struct cached_build *build, const char *folder, struct error *error)
{
    char cache[PATH_MAX], caller[PATH_MAX], program[PATH_MAX];
    if (!cache_root(cache, error))
        return false;
    if (!fs_current_folder(caller))
        return FAIL_ERRNO(error, "cannot find the current folder");
    struct record variables = {0};
    // The user's own may name their feeds and proxies.
    environment_add_own(&variables, "");
    record_set(&variables, "EPCONFORM_VERSION", build->version);
    record_set(&variables, "EPCONFORM_PLATFORM", build->platform);
    record_set(&variables, "EPCONFORM_ARGUMENT", build->argument);
    record_set(&variables, "EPCONFORM_FOLDER", folder);
    record_set(&variables, "EPCONFORM_CALLER", caller);
    record_set(&variables, "EPCONFORM_CACHE", cache);
    enum tool_result result = tool_run(&build->command, folder, &variables, error);
    record_free(&variables);
    if (result != TOOL_FAILED)
        return result == TOOL_SUCCEEDED;

    if (build->missing_file)
        error_set(error, "%s, and %s is missing", error->message,
                  file_shorten(build->missing_file));
    bool is_installed =
        !build->missing_file && process_find_program(build->command.items[0], program);
    const char *hint =
        is_installed || !build->install_hint ? build->failure_hint : build->install_hint;
    return hint && FAIL(error, "%s. %s", error->message, hint);
}

static bool check_output(const struct cached_build *build, const char *folder, struct arena *arena,
                         struct error *error)
{
    string_array found = {0};
    bool searched = file_find(folder, build->output, arena, &found);
    free(found.items);
    if (!searched)
        return FAIL_MEMORY(error);
    return found.count > 0 ||
           FAIL(error, "%s wrote no file '%s'", build->command.items[0], build->output);
}

static bool rebuild(const struct cached_build *build, enum cache_state state, struct error *error)
{
    static const char *const reasons[] = {
        [CACHE_MISSING] = ", which is then kept in the cache",
        [CACHE_DAMAGED] = " again, because the copy in the cache is damaged",
        [CACHE_STALE] = " again, because what it was made from has changed",
        [CACHE_UNVERIFIABLE] = " again, because what it was made from may have changed",
        [CACHE_CURRENT] = ""};
    struct arena arena = {0};
    struct error ignored;
    print_line(stderr, "epconform: getting %s%s", build->title, reasons[state]);
    const char *folder = cache_begin(build->folder, &arena, error);
    bool made = folder && run_command(build, folder, error) &&
                (!build->output || check_output(build, folder, &arena, error)) &&
                cache_commit(folder, build->folder, state == CACHE_CURRENT, error);
    if (folder)
        file_remove_tree(folder, &ignored);
    arena_free(&arena);
    if (!made)
        return FAIL_WRAP(error, "cannot get %s", build->title);
    cache_mark_used(build->folder);
    return true;
}

bool cached_build_update(const struct cached_build *build, struct error *error)
{
    enum cache_state state = cache_entry_state(build->folder);
    if (state != CACHE_CURRENT)
        return rebuild(build, state, error);
    cache_mark_used(build->folder);
    return true;
}

bool cached_build_read_output(const struct cached_build *build, struct text *content,
                              struct error *error)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", build->folder, build->output) >= PATH_MAX)
        return FAIL(error, "%s: the path is too long", build->folder);
    enum cache_state state = cache_entry_state(build->folder);
    int64_t age = cache_seconds_unused(build->folder);
    bool is_fresh = state == CACHE_CURRENT && age >= 0 && age < OUTPUT_FRESH_SECONDS;
    struct error cause;
    if (!is_fresh && !rebuild(build, state, &cause)) {
        if (state != CACHE_CURRENT || interrupt_happened())
            return FAIL(error, "%s", cause.message);
        print_line(stderr,
                   "epconform: %s\n  Using the list in the cache, which may lack newer builds.",
                   cause.message);
    }
    return file_read_text(path, LARGEST_OUTPUT, content, error);
}
