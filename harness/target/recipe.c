#include "target/recipe.h"

#include "platform/interrupt.h"
#include "platform/process.h"
#include "target/cache.h"
#include "target/content_hash.h"
#include "target/environment.h"
#include "target/tool.h"

#include <stdlib.h>

enum {
    ANSWER_SECONDS = 60 * 60,
    ANSWER_LIMIT = 1024 * 1024,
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

bool recipe_locate(struct recipe *recipe, const char *group, const char *label,
                   struct recipe_inputs *inputs, const struct home *home, struct arena *arena,
                   struct error *error)
{
    uint64_t key = inputs->other, content;
    hash_add_string(&key, recipe->version);
    hash_add_string(&key, recipe->platform);
    for (size_t i = 0; i < recipe->command.count; i++) {
        const char *word = recipe->command.items[i];
        add_word(&key, word, home);
        bool is_file = fs_is_absolute(word) && fs_status(word).kind == FS_FILE;
        if (is_file && !ARRAY_PUSH(&inputs->files, word))
            return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < inputs->files.count; i++) {
        const char *path = inputs->files.items[i], *slash = strrchr(path, '/');
        hash_add_string(&key, slash ? slash : path);
        if (!file_exists(path))
            recipe->missing_file = path;
    }
    if (!content_hash(&inputs->files, &content, error))
        return false;
    hash_add_number(&key, content);
    recipe->folder = cache_entry_path(group, label, key, arena, error);
    return recipe->folder != NULL;
}

static bool run_command(const struct recipe *recipe, const char *folder, struct error *error)
{
    char cache[PATH_MAX], caller[PATH_MAX], program[PATH_MAX];
    if (!cache_root(cache, error))
        return false;
    if (!fs_current_folder(caller))
        return FAIL_ERRNO(error, "cannot find the current folder");
    struct record variables = {0};
    // The user's own may name their feeds and proxies.
    environment_add_own(&variables, "");
    record_set(&variables, "EPCONFORM_VERSION", recipe->version);
    record_set(&variables, "EPCONFORM_PLATFORM", recipe->platform);
    record_set(&variables, "EPCONFORM_ARGUMENT", recipe->argument);
    record_set(&variables, "EPCONFORM_FOLDER", folder);
    record_set(&variables, "EPCONFORM_CALLER", caller);
    record_set(&variables, "EPCONFORM_CACHE", cache);
    enum tool_result result = tool_run(&recipe->command, folder, &variables, error);
    record_free(&variables);
    if (result != TOOL_FAILED)
        return result == TOOL_SUCCEEDED;

    if (recipe->missing_file)
        error_set(error, "%s, and %s is missing", error->message,
                  file_shorten(recipe->missing_file));
    bool is_installed =
        !recipe->missing_file && process_find_program(recipe->command.items[0], program);
    const char *hint =
        is_installed || !recipe->install_hint ? recipe->failure_hint : recipe->install_hint;
    return hint && FAIL(error, "%s. %s", error->message, hint);
}

static bool check_output(const struct recipe *recipe, const char *folder, struct arena *arena,
                         struct error *error)
{
    string_array found = {0};
    bool searched = !recipe->output || file_find(folder, recipe->output, arena, &found);
    free(found.items);
    if (!searched)
        return FAIL_MEMORY(error);
    if (recipe->output && found.count == 0)
        return FAIL(error, "%s wrote no file '%s'", recipe->command.items[0], recipe->output);
    return true;
}

static void tell(const char *before, const char *subject, const char *after)
{
    struct error line;
    error_set(&line, "epconform: %s%s%s\n", before, subject, after);
    text_print_safely(stderr, line.message);
}

static bool make(const struct recipe *recipe, enum cache_state state, struct error *error)
{
    static const char *const reasons[] = {
        [CACHE_MISSING] = ", which is then kept in the cache",
        [CACHE_DAMAGED] = " again, because the copy in the cache is damaged",
        [CACHE_STALE] = " again, because what it was made from has changed",
        [CACHE_UNVERIFIABLE] = " again, because what it was made from may have changed",
        [CACHE_CURRENT] = ""};
    struct arena arena = {0};
    struct error ignored;
    tell("getting ", recipe->title, reasons[state]);
    const char *folder = cache_begin(recipe->folder, &arena, error);
    bool made = folder && run_command(recipe, folder, error) &&
                check_output(recipe, folder, &arena, error) &&
                cache_commit(folder, recipe->folder, state == CACHE_CURRENT, error);
    if (folder)
        file_remove_tree(folder, &ignored);
    arena_free(&arena);
    if (!made)
        return FAIL_WRAP(error, "cannot get %s", recipe->title);
    cache_mark_used(recipe->folder);
    return true;
}

bool recipe_update(const struct recipe *recipe, struct error *error)
{
    enum cache_state state = cache_entry_state(recipe->folder);
    if (state != CACHE_CURRENT)
        return make(recipe, state, error);
    cache_mark_used(recipe->folder);
    return true;
}

bool recipe_read_output(const struct recipe *recipe, struct text *content, struct error *error)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", recipe->folder, recipe->output) >= PATH_MAX)
        return FAIL(error, "%s: the path is too long", recipe->folder);
    enum cache_state state = cache_entry_state(recipe->folder);
    int64_t age = cache_seconds_unused(recipe->folder);
    bool is_fresh = state == CACHE_CURRENT && age >= 0 && age < ANSWER_SECONDS;
    struct error cause;
    if (!is_fresh && !make(recipe, state, &cause)) {
        if (state != CACHE_CURRENT || interrupt_happened())
            return FAIL(error, "%s", cause.message);
        tell("", cause.message, "\n  Using the list in the cache, which may lack newer builds.");
    }
    return file_read_text(path, ANSWER_LIMIT, content, error);
}
