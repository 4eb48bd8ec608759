#include "target/target_file.h"

#include "base/file.h"
#include "platform/system.h"
#include "target/environment.h"
#include "yaml/substitute.h"

const char *target_file_path(const struct target_file *file, const char *path)
{
    return fs_is_absolute(path) ? path
                                : arena_format(&file->target->arena, "%s/%s", file->folder, path);
}

bool target_file_substitute(const struct target_file *file, const struct node **node,
                            struct error *error)
{
    const struct cached_build *cached = &file->target->cached_build;
    const char *argument = file->asked.argument;
    struct record variables = {0};
    record_set(&variables, "here", file->folder);
    record_set(&variables, "bin", file->definitions->home.programs);
    record_set(&variables, "argument", argument ? argument : "");
    record_set(&variables, "argument-path", argument ? file->argument_path : "");
    record_set(&variables, "version", cached->version ? cached->version : "");
    record_set(&variables, "platform", cached->platform ? cached->platform : "");
    record_set(&variables, "build", cached->folder ? cached->folder : "");
    environment_add_own(&variables, "env.");
    bool filled = node_substitute(node, &variables, &file->target->arena, error);
    record_free(&variables);
    return filled;
}

bool target_file_locate_error(const struct target_file *file, struct error *error)
{
    return file->named_by && NODE_FAIL(file->named_by, error, "%s", error->message);
}

bool target_file_parse_words(const struct target_file *file, const struct node *node,
                             struct names *words, struct error *error)
{
    if (!node)
        return true;
    if (node->kind != NODE_LIST && strchr(node->text, ' '))
        return NODE_FAIL(node, error, "no shell is involved, so write a list: [program, argument]");
    *words = (struct names){0};
    if (!node_add_names(node, &file->target->arena, words, error))
        return false;
    if (words->count > 0 && strpbrk(words->items[0], system_traits.path_separators))
        words->items[0] = target_file_path(file, words->items[0]);
    return words->count == 0 || words->items[0] || FAIL_MEMORY(error);
}

bool target_file_find_inputs(const struct target_file *file, const struct node *node,
                             const char *folder, string_array *paths, struct error *error)
{
    struct arena *arena = &file->target->arena;
    struct names patterns = {0};
    if (!node_add_names(node, arena, &patterns, error))
        return false;
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = patterns.items[i];
        bool is_path =
            fs_is_absolute(pattern) && (file_exists(pattern) || !strpbrk(pattern, "*?["));
        if (is_path ? !ARRAY_PUSH(paths, pattern) : !file_find(folder, pattern, arena, paths))
            return FAIL_MEMORY(error);
    }
    return true;
}

static bool add_needs(const struct target_file *file, const struct node *list, struct error *error)
{
    static const char *const keys[] = {"file", "hint", NULL};
    for (size_t i = 0; i < node_item_count(list); i++) {
        const struct node *item = node_item(list, i);
        struct target_need need = {"", ""};
        if (!node_expect_keys(item, keys, error) || !node_require(item, "file", error) ||
            !node_require(item, "hint", error) ||
            !node_as_text(node_get(item, "file"), &need.file, error) ||
            !node_as_text(node_get(item, "hint"), &need.hint, error))
            return false;
        need.file = target_file_path(file, need.file);
        if (!need.file || !ARRAY_PUSH(&file->target->needs, need))
            return FAIL_MEMORY(error);
    }
    return true;
}

static bool add_variables(struct target *target, const struct node *mapping, struct error *error)
{
    if (!node_expect_environment(mapping, error))
        return false;
    for (size_t i = 0; mapping && i < mapping->count; i++)
        record_set(&target->environment, mapping->keys[i]->text, mapping->items[i]->text);
    return !target->environment.failed || FAIL_MEMORY(error);
}

static bool add_known_failures(const struct target_file *file, const struct node *files,
                               struct error *error)
{
    struct target *target = file->target;
    for (size_t i = 0; i < node_item_count(files); i++) {
        const char *path = "";
        if (!node_as_text(node_item(files, i), &path, error))
            return false;
        path = target_file_path(file, path);
        if (!path)
            return FAIL_MEMORY(error);
        if (!file_exists(path))
            return NODE_FAIL(node_item(files, i), error, "there is no file %s", path);
        if (!known_load(file->definitions, path, &target->arena, &target->known, error))
            return false;
    }
    return true;
}

bool target_file_apply_settings(const struct target_file *file, const struct node *settings,
                                bool replaces, struct error *error)
{
    struct target *target = file->target;
    const struct node *command = node_get(settings, "command");
    const struct node *launcher = node_get(settings, "launcher");
    const struct node *needs = node_get(settings, "needs");
    if (replaces && (command || launcher))
        target->hint = NULL;
    if (replaces && (command || needs))
        target->needs.count = 0;
    return add_needs(file, needs, error) &&
           target_file_parse_words(file, launcher, &target->launcher, error) &&
           target_file_parse_words(file, command, &target->command, error) &&
           node_as_text(node_get(settings, "hint"), &target->hint, error) &&
           add_variables(target, node_get(settings, "env"), error) &&
           node_as_real(node_get(settings, "deadline-factor"), 0.01, 1000, &target->deadline_factor,
                        error) &&
           capability_list_parse(settings, file->definitions, &target->arena, &target->declared,
                                 error) &&
           add_known_failures(file, node_get(settings, "known-failures"), error);
}
