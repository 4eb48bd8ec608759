#include "target/target.h"

#include "base/file.h"
#include "base/suggest.h"
#include "platform/fs.h"
#include "platform/system.h"
#include "scenario/basics.h"
#include "target/version.h"
#include "yaml/substitute.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_INHERITANCE = 8
};

// One file of a chain of `extends`.
struct layer {
    struct target *target;
    const struct glossary *glossary;
    const char *argument;      // what followed the colon, or NULL
    const char *argument_path; // the same, as an absolute path
    const char *folder;
    const struct node *named_by; // the `extends` that led here, or NULL
    int depth;
};

static bool load_layer(struct layer layer, const char *name, struct error *error);

static const char *beside(const struct layer *layer, const char *path)
{
    return fs_is_absolute(path) ? path
                                : arena_format(&layer->target->arena, "%s/%s", layer->folder, path);
}

// An error in a name, unlike one inside the named file, has no place of its own.
static bool blame_name(const struct layer *layer, struct error *error)
{
    return layer->named_by && NODE_FAIL(layer->named_by, error, "%s", error->message);
}

static bool fill_in_variables(const struct layer *layer, const struct node **document,
                              struct error *error)
{
    struct record variables = {0};
    record_set(&variables, "here", layer->folder);
    record_set(&variables, "bin", layer->glossary->home.programs);
    record_set(&variables, "argument", layer->argument ? layer->argument : "");
    record_set(&variables, "argument-path", layer->argument ? layer->argument_path : "");
    for (char *const *entry = system_environment(); *entry; entry++) {
        char name[128];
        int length = (int)strcspn(*entry, "=");
        snprintf(name, sizeof name, "env.%.*s", length, *entry);
        record_set(&variables, name, *entry + length + ((*entry)[length] != '\0'));
    }
    bool filled = node_substitute(document, &variables, &layer->target->arena, error);
    record_free(&variables);
    return filled;
}

static bool parse_words(const struct layer *layer, const struct node *node, struct names *words,
                        struct error *error)
{
    if (!node)
        return true;
    if (node->kind != NODE_LIST && strchr(node->text, ' '))
        return NODE_FAIL(node, error, "no shell is involved, so write a list: [program, argument]");
    *words = (struct names){0};
    if (!node_add_names(node, &layer->target->arena, words, error))
        return false;
    if (words->count > 0 && strchr(words->items[0], '/'))
        words->items[0] = beside(layer, words->items[0]);
    return words->count == 0 || words->items[0] || FAIL_MEMORY(error);
}

static bool parse_needs(const struct layer *layer, const struct node *list, struct error *error)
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
        need.file = beside(layer, need.file);
        if (!need.file || !ARRAY_PUSH(&layer->target->needs, need))
            return FAIL_MEMORY(error);
    }
    return true;
}

static bool parse_command(const struct layer *layer, const struct node *document,
                          struct error *error)
{
    static const char *const argument_keys[] = {"command", "hint", NULL};
    struct target *target = layer->target;
    const struct node *argument = node_get(document, "argument");
    const struct node *needs = node_get(document, "needs");
    if (node_get(document, "command") || node_get(document, "launcher"))
        target->hint = NULL;
    if (node_get(document, "command") || needs)
        target->needs.count = 0;
    if (!parse_needs(layer, needs, error) ||
        !parse_words(layer, node_get(document, "launcher"), &target->launcher, error) ||
        !parse_words(layer, node_get(document, "command"), &target->command, error) ||
        !node_as_text(node_get(document, "hint"), &target->hint, error) ||
        !node_expect_keys(argument, argument_keys, error))
        return false;
    if (!layer->argument)
        return true;
    if (!argument)
        return (node_get(document, "extends") && !node_get(document, "command")) ||
               FAIL(error, "the target '%s' takes nothing after a colon", target->name) ||
               blame_name(layer, error);
    return node_require(argument, "command", error) &&
           parse_words(layer, node_get(argument, "command"), &target->command, error) &&
           node_as_text(node_get(argument, "hint"), &target->hint, error);
}

static bool add_grants(const struct layer *layer, const struct node *list, bool taken_away,
                       struct error *error)
{
    static const char *const keys[] = {"name", "versions", NULL};
    struct target *target = layer->target;
    for (size_t i = 0; i < node_item_count(list); i++) {
        const struct node *item = node_item(list, i);
        const struct node *versions = node_get(item, "versions");
        bool is_mapping = item->kind == NODE_MAPPING;
        struct names names = {0};
        bool inside;
        if ((is_mapping &&
             (!node_expect_keys(item, keys, error) || !node_require(item, "name", error))) ||
            !version_in_ranges(versions, "0", &inside, error) ||
            !glossary_add_capabilities(layer->glossary, is_mapping ? node_get(item, "name") : item,
                                       &target->arena, &names, error))
            return false;
        for (size_t j = 0; j < names.count; j++) {
            struct capability_grant grant = {names.items[j], versions, taken_away};
            if (!ARRAY_PUSH(&target->grants, grant))
                return FAIL_MEMORY(error);
        }
    }
    return true;
}

static bool add_known_failures(const struct layer *layer, const struct node *document,
                               struct error *error)
{
    struct target *target = layer->target;
    const struct node *files = node_get(document, "known-failures");
    bool inherits = true;
    if (!node_as_flag(node_get(document, "inherit-known-failures"), &inherits, error))
        return false;
    if (!inherits)
        target->known.count = 0;
    for (size_t i = 0; i < node_item_count(files); i++) {
        const char *path = "";
        if (!node_as_text(node_item(files, i), &path, error))
            return false;
        path = beside(layer, path);
        if (!path)
            return FAIL_MEMORY(error);
        if (!file_exists(path))
            return NODE_FAIL(node_item(files, i), error, "there is no file %s", path);
        if (!known_load(layer->glossary, path, &target->arena, &target->known, error))
            return false;
    }
    return true;
}

static bool parse_identity(struct target *target, const struct node *document, struct error *error)
{
    const struct node *family = node_get(document, "family");
    const struct node *version = node_get(document, "version");
    if (!node_as_text(family, &target->family, error) ||
        !node_as_text(version, &target->version, error))
        return false;
    if (family && (!*family->text || strpbrk(family->text, "/.")))
        return NODE_FAIL(family, error,
                         "a family names golden files, so it is a word with no / or .");
    return !version || version_is_valid(version->text) ||
           NODE_FAIL(version, error, "'%s' is not a version such as 10.0.12", version->text);
}

static bool parse_settings(struct target *target, const struct node *document, struct error *error)
{
    const struct node *environment = node_get(document, "env");
    unsigned transport = target->transport ? (unsigned)(target->transport - ipc_transports) : 0;
    if (!node_expect_environment(environment, error) ||
        !node_as_choice(node_get(document, "transport"), ipc_transport_names, &transport, error))
        return false;
    target->transport = &ipc_transports[transport];
    for (size_t i = 0; environment && i < environment->count; i++)
        record_set(&target->environment, environment->keys[i]->text, environment->items[i]->text);
    return parse_identity(target, document, error) &&
           node_as_real(node_get(document, "deadline-factor"), 0.01, 1000, &target->deadline_factor,
                        error) &&
           (!target->environment.failed || FAIL_MEMORY(error));
}

static bool load_parent(const struct layer *layer, const struct node *document, struct error *error)
{
    const struct node *extends = node_get(document, "extends");
    const char *name = NULL;
    if (!node_as_text(extends, &name, error))
        return false;
    if (!name)
        return true;
    if (layer->depth >= DEEPEST_INHERITANCE)
        return NODE_FAIL(extends, error, "`extends` goes round in a circle, or more than %d deep",
                         DEEPEST_INHERITANCE);
    struct layer parent = *layer;
    parent.depth++;
    parent.named_by = extends;
    if (node_get(document, "argument"))
        parent.argument = NULL;
    return load_layer(parent, name, error);
}

static bool apply_layer(struct layer *layer, const struct node *document, struct error *error)
{
    static const char *const keys[] = {"format",
                                       "extends",
                                       "command",
                                       "launcher",
                                       "argument",
                                       "hint",
                                       "needs",
                                       "env",
                                       "capabilities",
                                       "without",
                                       "family",
                                       "version",
                                       "deadline-factor",
                                       "transport",
                                       "known-failures",
                                       "inherit-known-failures",
                                       NULL};
    layer->folder = file_folder_of(document->source->path, &layer->target->arena);
    return (layer->folder || FAIL_MEMORY(error)) && node_expect_format(document, 1, error) &&
           node_expect_keys(document, keys, error) && fill_in_variables(layer, &document, error) &&
           load_parent(layer, document, error) && parse_command(layer, document, error) &&
           parse_settings(layer->target, document, error) &&
           add_grants(layer, node_get(document, "capabilities"), false, error) &&
           add_grants(layer, node_get(document, "without"), true, error) &&
           add_known_failures(layer, document, error) &&
           (layer->depth > 0 || layer->target->command.count > 0 ||
            NODE_FAIL(document, error, "the target has no `command`"));
}

static bool reject_target(const struct layer *layer, const char *name, struct error *error)
{
    struct arena *arena = &layer->target->arena;
    const char *runtimes = arena_format(arena, "%s/runtimes", layer->glossary->home.data);
    string_array paths = {0};
    const char *names[32] = {0};
    if (runtimes && file_list(runtimes, "/target.yaml", arena, &paths, error)) {
        for (size_t i = 0; i < paths.count && i + 1 < COUNT_OF(names); i++) {
            const char *folder = paths.items[i] + strlen(runtimes) + 1;
            names[i] = arena_copy(arena, folder, strcspn(folder, "/"));
        }
    }
    free(paths.items);
    error_set(error, "no target or file is called '%s'", name);
    if (!strchr(name, '/') && !strchr(name, '.'))
        suggest_from_list(name, names, error);
    return false;
}

// A relative path starts at the folder of the file that holds the name, or at the current one.
static bool take_argument(struct layer *layer, const char *argument, struct error *error)
{
    char folder[PATH_MAX];
    if (!fs_real_path(layer->folder, folder))
        return FAIL_ERRNO(error, "%s", layer->folder);
    layer->argument = argument;
    layer->argument_path =
        beside(&(struct layer){.target = layer->target, .folder = folder}, argument);
    return layer->argument_path || FAIL_MEMORY(error);
}

static bool find_file(struct layer *layer, const char *name, char path[PATH_MAX],
                      struct error *error)
{
    struct arena *arena = &layer->target->arena;
    const char *colon = strchr(name, ':');
    const char *stem = colon ? arena_copy(arena, name, (size_t)(colon - name)) : name;
    const char *shipped =
        stem ? arena_format(arena, "%s/runtimes/%s/target.yaml", layer->glossary->home.data, stem)
             : NULL;
    const char *whole_path = beside(layer, name);
    const char *stem_path = stem ? beside(layer, stem) : NULL;
    if (!shipped || !whole_path || !stem_path)
        return FAIL_MEMORY(error);
    bool is_shipped = !strchr(stem, '/') && file_exists(shipped);
    bool is_whole = !is_shipped && file_exists(whole_path);
    if (colon && !is_whole && !take_argument(layer, colon + 1, error))
        return false;
    if (layer->argument && *layer->argument == '\0')
        return FAIL(error, "the target '%s' has nothing after its colon", name);
    if (!fs_real_path(is_shipped ? shipped : is_whole ? whole_path : stem_path, path))
        return reject_target(layer, stem, error);
    return !file_is_folder(path) ||
           FAIL(error, "%s is a folder; name a target file, or write dotnet:%s", name, name);
}

static bool load_layer(struct layer layer, const char *name, struct error *error)
{
    char path[PATH_MAX];
    if (!find_file(&layer, name, path, error))
        return blame_name(&layer, error);
    const struct node *document = node_load(path, &layer.target->arena, error);
    return document && apply_layer(&layer, document, error);
}

bool target_load(struct target *target, const struct glossary *glossary, const char *name,
                 struct error *error)
{
    *target = (struct target){.name = name, .deadline_factor = 1};
    return load_layer((struct layer){.target = target, .glossary = glossary, .folder = "."}, name,
                      error);
}

bool target_parse(struct target *target, const struct glossary *glossary, const char *name,
                  const struct node *document, struct error *error)
{
    *target = (struct target){.name = name, .deadline_factor = 1};
    return apply_layer(&(struct layer){.target = target, .glossary = glossary}, document, error);
}

void target_free(struct target *target)
{
    record_free(&target->environment);
    free(target->needs.items);
    free(target->grants.items);
    free(target->known.items);
    arena_free(&target->arena);
}

bool target_check_needs(const struct target *target, struct error *error)
{
    for (size_t i = 0; i < target->needs.count; i++) {
        const struct target_need *need = &target->needs.items[i];
        if (!file_exists(need->file))
            return FAIL(error, "%s is missing. %s", file_shorten(need->file), need->hint);
    }
    return true;
}

bool target_identify(struct target *target, const char *runtime, const char *version,
                     struct error *error)
{
    struct names *names = &target->capabilities;
    target->runtime = arena_copy(&target->arena, runtime, strlen(runtime));
    if (!target->version)
        target->version = arena_copy(&target->arena, version, strlen(version));
    *names = (struct names){arena_allocate(&target->arena,
                                           basic_capabilities.count + target->grants.count,
                                           sizeof *names->items),
                            0};
    if (!target->runtime || !target->version || !names->items)
        return FAIL_MEMORY(error);
    for (; names->count < basic_capabilities.count; names->count++)
        names->items[names->count] = basic_capabilities.items[names->count];
    for (size_t i = 0; i < target->grants.count; i++) {
        const struct capability_grant *grant = &target->grants.items[i];
        bool inside = false;
        if (!version_in_ranges(grant->versions, target->version, &inside, error))
            return false;
        if (!inside)
            continue;
        size_t kept = 0;
        for (size_t j = 0; j < names->count; j++) {
            if (strcmp(names->items[j], grant->name) != 0)
                names->items[kept++] = names->items[j];
        }
        // Over TCP, the harness never goes to the default socket.
        bool is_out_of_reach =
            !target->transport->connect && strcmp(grant->name, "ipc.default-socket") == 0;
        if (!grant->taken_away && !is_out_of_reach)
            names->items[kept++] = grant->name;
        names->count = kept;
    }
    return true;
}
