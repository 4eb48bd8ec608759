#include "target/recipe.h"

#include "base/file.h"
#include "base/number.h"
#include "platform/interrupt.h"
#include "platform/machine.h"
#include "platform/system.h"
#include "target/environment.h"
#include "target/tool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    ANSWER_SECONDS = 60 * 60,
    ANSWER_LIMIT = 1024 * 1024,
    ABANDONED_SECONDS = 24 * 60 * 60,
    HASH_DIGITS = 12,
};

static const char unfinished[] = "unfinished-";

static bool find_cache(char path[PATH_MAX], struct error *error)
{
    char base[PATH_MAX];
    return (machine_cache_folder(base) &&
            snprintf(path, PATH_MAX, "%s/epconform", base) < PATH_MAX) ||
           FAIL(error, "there is no folder to keep builds in; set XDG_CACHE_HOME to one");
}

// FNV-1a, which has no seed and so gives the same name on every run.
static void mix(uint64_t *hash, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ (uint8_t)bytes[i]) * 0x100000001b3;
}

static void mix_file(uint64_t *hash, const char *path)
{
    char block[16384];
    int file = io_open(path, IO_READ);
    for (ssize_t size; file >= 0 && (size = io_read(file, block, sizeof block)) > 0;)
        mix(hash, block, (size_t)size);
    io_close(file);
}

// What is missing counts as empty: the command that needs it will say so.
static bool mix_input(uint64_t *hash, const char *input, struct arena *arena, struct error *error)
{
    string_array paths = {0};
    if (!file_is_folder(input))
        mix_file(hash, input);
    bool listed = !file_is_folder(input) || file_list(input, "", arena, &paths, error);
    for (size_t i = 0; listed && i < paths.count; i++) {
        const char *name = paths.items[i] + strlen(input);
        mix(hash, name, strlen(name) + 1);
        mix_file(hash, paths.items[i]);
    }
    free(paths.items);
    return listed;
}

bool recipe_place(struct recipe *recipe, const char *shelf, const char *label,
                  const struct node *written, const string_array *inputs, struct arena *arena,
                  struct error *error)
{
    char cache[PATH_MAX];
    uint64_t hash = 0xcbf29ce484222325;
    struct text flow = {0};
    node_append_flow(&flow, written);
    mix(&hash, flow.bytes, flow.length);
    bool placed = (!flow.failed || FAIL_MEMORY(error)) && find_cache(cache, error);
    text_free(&flow);
    for (size_t i = 0; placed && i < inputs->count; i++)
        placed = mix_input(&hash, inputs->items[i], arena, error);
    if (!placed)
        return false;
    recipe->folder = arena_format(arena, "%s/builds/%s/%s-%0*" PRIx64, cache, shelf, label,
                                  HASH_DIGITS, hash >> (64 - 4 * HASH_DIGITS));
    return recipe->folder || FAIL_MEMORY(error);
}

// A cache that cannot be written is still good to read, so a failure here is none.
static void stamp(const char *folder)
{
    char path[PATH_MAX], now[24];
    struct error ignored;
    int length = snprintf(now, sizeof now, "%" PRIu64, (uint64_t)time(NULL));
    if (snprintf(path, sizeof path, "%s/.used", folder) < PATH_MAX)
        file_write_atomically(path, now, (size_t)length, &ignored);
}

// -1 if the folder has no stamp.
static int64_t seconds_since_stamp(const char *folder)
{
    char path[PATH_MAX];
    struct text content = {0};
    struct error ignored;
    uint64_t then = 0;
    bool is_known = snprintf(path, sizeof path, "%s/.used", folder) < PATH_MAX &&
                    file_read(path, 24, &content, &ignored) &&
                    number_parse_unsigned(text_string(&content), &then) && then <= INT64_MAX;
    text_free(&content);
    return is_known ? (int64_t)time(NULL) - (int64_t)then : -1;
}

// Removes what killed runs left, and the same build made from other inputs, once nothing has used
// them for a day.
static void tidy_shelf(const char *shelf, const char *folder, struct arena *arena)
{
    const char *name = folder + strlen(shelf) + 1;
    struct fs_listing *listing = fs_listing_open(shelf);
    for (const char *other; listing && (other = fs_listing_next(listing));) {
        bool is_twin = strlen(other) == strlen(name) && strcmp(other, name) != 0 &&
                       strncmp(other, name, strlen(name) - HASH_DIGITS) == 0;
        const char *path = arena_format(arena, "%s/%s", shelf, other);
        struct error ignored;
        if (!path || !(is_twin || text_starts_with(other, unfinished)) ||
            seconds_since_stamp(path) < ABANDONED_SECONDS)
            continue;
        // Under its old name, a folder that is half removed would pass for a build.
        const char *doomed =
            is_twin ? arena_format(arena, "%s/%s%s", shelf, unfinished, other) : path;
        if (doomed && (!is_twin || fs_rename(path, doomed)))
            file_remove_tree(doomed, &ignored);
    }
    fs_listing_close(listing);
}

static bool run_command(const struct recipe *recipe, const char *folder, struct error *error)
{
    char cache[PATH_MAX], caller[PATH_MAX];
    if (!find_cache(cache, error))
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
    bool ran = tool_run(&recipe->command, folder, &variables, error);
    record_free(&variables);
    return ran;
}

// Runs the command in a new folder beside the recipe's own. The caller discards that.
static bool make(const struct recipe *recipe, struct arena *arena, const char **made,
                 struct error *error)
{
    uint64_t number;
    if (!system_random(&number, sizeof number))
        return FAIL_ERRNO(error, "cannot name a folder");
    const char *shelf = file_folder_of(recipe->folder, arena);
    *made = shelf ? arena_format(arena, "%s/%s%016" PRIx64, shelf, unfinished, number) : NULL;
    if (!*made)
        return FAIL_MEMORY(error);
    if (!file_make_folders(*made, error))
        return false;
    stamp(*made);
    tidy_shelf(shelf, recipe->folder, arena);
    return run_command(recipe, *made, error);
}

static void discard(const char *folder, struct arena *arena)
{
    struct error ignored;
    if (folder)
        file_remove_tree(folder, &ignored);
    arena_free(arena);
}

static bool explain(const struct recipe *recipe, const struct error *cause, struct error *error)
{
    const char *hint = interrupt_happened() ? NULL : recipe->hint;
    return FAIL(error, "cannot get %s: %s%s%s", recipe->title, cause->message, hint ? ". " : "",
                hint ? hint : "");
}

static void tell(const char *doing, const struct recipe *recipe, const char *after)
{
    struct error line;
    error_set(&line, "epconform: %s %s%s\n", doing, recipe->title, after);
    text_print_safely(stderr, line.message);
}

bool recipe_follow(const struct recipe *recipe, struct error *error)
{
    struct error cause;
    bool is_there = file_is_folder(recipe->folder);
    if (!is_there) {
        struct arena arena = {0};
        const char *made = NULL;
        tell("getting", recipe, ", which is then kept in the cache");
        is_there = make(recipe, &arena, &made, &cause) &&
                   (fs_rename(made, recipe->folder) || file_is_folder(recipe->folder) ||
                    FAIL_ERRNO(&cause, "%s", recipe->folder));
        discard(made, &arena);
    }
    if (is_there)
        stamp(recipe->folder);
    return is_there || explain(recipe, &cause, error);
}

static bool renew_answer(const struct recipe *recipe, const char *name, const char *kept,
                         struct error *error)
{
    struct arena arena = {0};
    const char *made = NULL;
    tell("getting", recipe, "");
    bool renewed = make(recipe, &arena, &made, error);
    const char *fresh = renewed ? arena_format(&arena, "%s/%s", made, name) : NULL;
    renewed = renewed && (fresh || FAIL_MEMORY(error)) &&
              (file_exists(fresh) || FAIL(error, "the command wrote no file '%s'", name)) &&
              file_make_folders(recipe->folder, error) &&
              (fs_rename(fresh, kept) || FAIL_ERRNO(error, "%s", kept));
    if (renewed)
        stamp(recipe->folder);
    discard(made, &arena);
    return renewed;
}

bool recipe_ask(const struct recipe *recipe, const char *name, struct text *answer,
                struct error *error)
{
    char kept[PATH_MAX];
    if (snprintf(kept, sizeof kept, "%s/%s", recipe->folder, name) >= PATH_MAX)
        return FAIL(error, "%s is too long a path", recipe->folder);
    int64_t age = seconds_since_stamp(recipe->folder);
    bool is_fresh = age >= 0 && age < ANSWER_SECONDS && file_exists(kept);
    struct error cause;
    if (!is_fresh && !renew_answer(recipe, name, kept, &cause)) {
        if (!file_exists(kept) || interrupt_happened())
            return explain(recipe, &cause, error);
        tell("cannot get", recipe, ", so the last answer stands");
    }
    return file_read_text(kept, ANSWER_LIMIT, answer, error);
}
