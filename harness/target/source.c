// Where a target's runtime comes from: a folder after a colon (`argument`), or a published build
// after an @ (`build`).
#include "target/layer.h"

#include "base/file.h"
#include "platform/machine.h"
#include "platform/wildcard.h"
#include "target/content_hash.h"
#include "target/version.h"

#include <stdlib.h>

#define RECIPE_KEYS "fetch", "inputs", "config-files", "fetch-hint", "install-hint"

enum {
    MOST_VERSIONS_NAMED = 12
};

// For another platform, the keys under `foreign` stand in for those of `build`.
static const struct node *get_key(const struct source *source, const char *key)
{
    const struct node *foreign = node_get(source->foreign, key);
    return foreign ? foreign : node_get(source->argument ? source->argument : source->build, key);
}

static bool read_text(const struct layer *layer, const struct node *node, const char **text,
                      struct error *error)
{
    return layer_substitute(layer, &node, error) && node_as_text(node, text, error);
}

static bool read_paths(const struct layer *layer, const struct node *node, struct names *paths,
                       struct error *error)
{
    if (!layer_substitute(layer, &node, error) ||
        !node_add_names(node, &layer->target->arena, paths, error))
        return false;
    for (size_t i = 0; i < paths->count; i++) {
        paths->items[i] = layer_path(layer, paths->items[i]);
        if (!paths->items[i])
            return FAIL_MEMORY(error);
    }
    return true;
}

// Each input is a path or a shell's pattern. With an argument, a relative one starts there.
static bool add_inputs(const struct layer *layer, const struct node *node,
                       const struct recipe *recipe, string_array *paths, struct error *error)
{
    const char *folder = layer->asked.argument ? layer->argument_path : layer->folder;
    if (node)
        return layer_substitute(layer, &node, error) &&
               layer_find_inputs(layer, node, folder, paths, error);
    // Without `inputs`, all counts that the command is seen to be given.
    if (layer->asked.argument && file_exists(folder) && !ARRAY_PUSH(paths, folder))
        return FAIL_MEMORY(error);
    size_t length = strlen(layer->folder);
    for (size_t i = 0; i < recipe->command.count; i++) {
        const char *word = recipe->command.items[i];
        bool is_below = text_starts_with(word, layer->folder) && word[length] == '/';
        if (is_below && file_is_folder(word) && !ARRAY_PUSH(paths, word))
            return FAIL_MEMORY(error);
    }
    return true;
}

// Files such as nuget.config apply from the current folder and from each above it. Their place
// counts too, since they may hold relative paths.
static bool add_config_files(const struct layer *layer, const struct node *node,
                             struct recipe_inputs *inputs, struct error *error)
{
    struct arena *arena = &layer->target->arena;
    struct names names = {0};
    char folder[PATH_MAX];
    if (!node_add_names(node, arena, &names, error))
        return false;
    if (!fs_current_folder(folder))
        return FAIL_ERRNO(error, "cannot find the current folder");
    for (char *end = folder + strlen(folder); end; end = strrchr(folder, '/')) {
        *end = '\0';
        for (size_t i = 0; i < names.count; i++) {
            const char *path = arena_format(arena, "%s/%s", folder, names.items[i]);
            if (path && !file_exists(path))
                continue;
            if (!path || !ARRAY_PUSH(&inputs->files, path))
                return FAIL_MEMORY(error);
            hash_add_string(&inputs->other, path);
        }
    }
    return true;
}

// The name of the target file, or of its folder if it is a target.yaml.
static const char *file_label(const struct layer *layer, const struct node *node)
{
    const char *path = node->source->path;
    const char *whole = text_ends_with(path, "/target.yaml") ? layer->folder : path;
    const char *slash = strrchr(whole, '/');
    return slash ? slash + 1 : whole;
}

// `key` is "fetch" or "list".
static bool read_recipe(const struct layer *layer, const struct source *source, const char *key,
                        const char *label, struct recipe *recipe, struct error *error)
{
    const struct node *written = get_key(source, key), *command = written;
    recipe->folder = layer->pin.folder;
    if (recipe->folder)
        return true;
    if (!label || !recipe->title)
        return FAIL_MEMORY(error);
    if (!layer_substitute(layer, &command, error) ||
        !layer_parse_words(layer, command, &recipe->command, error) ||
        !read_text(layer, get_key(source, "fetch-hint"), &recipe->failure_hint, error) ||
        !read_text(layer, get_key(source, "install-hint"), &recipe->install_hint, error))
        return false;
    if (recipe->command.count == 0)
        return NODE_FAIL(written, error, "`%s` names no program", key);

    struct recipe_inputs inputs = {0};
    hash_add_string(&inputs.other, recipe->argument);
    bool located = add_config_files(layer, get_key(source, "config-files"), &inputs, error);
    if (located && strcmp(key, "fetch") == 0)
        located = add_inputs(layer, get_key(source, "inputs"), recipe, &inputs.files, error);
    located = located && recipe_locate(recipe, file_label(layer, written), label, &inputs,
                                       &layer->definitions->home, &layer->target->arena, error);
    free(inputs.files.items);
    return located;
}

static int by_version(const void *one, const void *other)
{
    return version_order(*(const char *const *)one, *(const char *const *)other);
}

// Keeps the lines that are versions, oldest first and each once.
static bool split_versions(const struct text *lines, struct arena *arena, struct names *versions,
                           struct error *error)
{
    char *rest = lines->failed ? NULL : arena_copy(arena, text_string(lines), lines->length);
    const char **items = arena_allocate(arena, lines->length / 2 + 1, sizeof *items);
    if (!rest || !items)
        return FAIL_MEMORY(error);
    size_t count = 0;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        if (version_is_name(line) && version_is_whole(line))
            items[count++] = line;
    }
    qsort(items, count, sizeof *items, by_version);
    *versions = (struct names){items, 0};
    for (size_t i = 0; i < count; i++) {
        if (versions->count == 0 || version_order(items[versions->count - 1], items[i]) != 0)
            items[versions->count++] = items[i];
    }
    return true;
}

static bool list_folder(const struct layer *layer, const struct source *source, struct text *lines,
                        struct error *error)
{
    struct names folders = {0};
    if (!read_paths(layer, get_key(source, "versions-in"), &folders, error))
        return false;
    for (size_t i = 0; i < folders.count; i++) {
        struct fs_listing *listing = fs_listing_open(folders.items[i]);
        for (const char *name; listing && (name = fs_listing_next(listing));)
            text_format(lines, "%s\n", name);
        fs_listing_close(listing);
    }
    return true;
}

static bool ask_for_list(const struct layer *layer, const struct source *source, struct text *lines,
                         struct error *error)
{
    struct arena *arena = &layer->target->arena;
    struct recipe recipe = layer->target->recipe;
    if (!get_key(source, "list"))
        return NODE_FAIL(source->build, error, "without `list`, only a whole version can be named");
    recipe.version = "";
    recipe.output = "versions";
    recipe.title = arena_format(arena, "the list of builds of %s for %s",
                                file_label(layer, source->build), recipe.platform);
    return read_recipe(layer, source, "list", arena_format(arena, "versions-%s", recipe.platform),
                       &recipe, error) &&
           recipe_read_output(&recipe, lines, error);
}

static bool list_versions(const struct layer *layer, const struct source *source,
                          struct names *versions, struct error *error)
{
    struct text lines = {0};
    bool listed = (source->argument ? list_folder : ask_for_list)(layer, source, &lines, error) &&
                  split_versions(&lines, &layer->target->arena, versions, error);
    text_free(&lines);
    return listed;
}

static bool reject_version(const struct layer *layer, const char *name,
                           const struct names *versions, struct error *error)
{
    struct text newest = {0};
    size_t first =
        versions->count > MOST_VERSIONS_NAMED ? versions->count - MOST_VERSIONS_NAMED : 0;
    for (size_t i = first; i < versions->count; i++)
        text_format(&newest, "%s%s",
                    i > first   ? ", "
                    : first > 0 ? "; the newest are "
                                : "; there are ",
                    versions->items[i]);
    if (versions->count == 0 && layer->asked.argument)
        text_format(&newest, "; there is none in %s", layer->argument_path);
    error_set(error, "'%s' has no build of version %s%s", layer->target->name, name,
              text_string(&newest));
    text_free(&newest);
    return layer_blame_name(layer, error);
}

// EPCONFORM_PINS names builds, as in "dotnet@10.0.16 mono@10.0.12", to which their lines then keep.
static bool find_pin(const struct layer *layer, const struct node *build, const char *line,
                     const char **version, struct error *error)
{
    const char *pins = getenv("EPCONFORM_PINS");
    char *rest = pins ? arena_copy(&layer->target->arena, pins, strlen(pins)) : NULL;
    if (pins && !rest)
        return FAIL_MEMORY(error);
    for (char *pin; (pin = strsep(&rest, " \t\r\n"));) {
        char *at = strchr(pin, '@');
        if (!*pin)
            continue;
        if (!at || !version_is_name(at + 1) || !version_is_whole(at + 1))
            return FAIL(error, "EPCONFORM_PINS has '%s'; expected a build such as dotnet@10.0.16",
                        pin);
        *at = '\0';
        if (strcmp(pin, file_label(layer, build)) == 0 && version_belongs_to(at + 1, line))
            *version = at + 1;
    }
    return true;
}

// A line such as 10 means its newest release, or its newest preview until there is a release.
static bool choose_version(const struct layer *layer, const struct source *source, const char *name,
                           struct error *error)
{
    const char *chosen = source->build && version_is_whole(name) ? name : NULL;
    struct names versions = {0};
    if (layer->pin.version)
        chosen = layer->pin.version;
    if (!chosen && source->build && !find_pin(layer, source->build, name, &chosen, error))
        return false;
    bool is_settled = chosen != NULL;
    if ((!chosen || layer->versions) && !list_versions(layer, source, &versions, error))
        return false;
    if (layer->versions)
        *layer->versions = versions;
    for (size_t i = 0; i < versions.count && !is_settled; i++) {
        const char *version = versions.items[i];
        if (version_belongs_to(version, name) &&
            (!chosen || version_is_prerelease(chosen) || !version_is_prerelease(version)))
            chosen = version;
    }
    layer->target->recipe.version = chosen;
    return chosen || reject_version(layer, name, &versions, error);
}

static bool form_fits(const struct layer *layer, const struct node *form, bool *fits,
                      struct error *error)
{
    struct names files = {0};
    if (!node_require(form, "command", error) ||
        !read_paths(layer, node_get(form, "if-file"), &files, error))
        return false;
    *fits = files.count == 0;
    for (size_t i = 0; i < files.count; i++)
        *fits |= file_exists(files.items[i]);
    *fits &= (node_get(form, "versions-in") != NULL) == (layer->asked.version != NULL);
    return true;
}

static bool choose_form(const struct layer *layer, const struct node *forms, struct source *source,
                        struct error *error)
{
    struct recipe *recipe = &layer->target->recipe;
    for (size_t i = 0; i < node_item_count(forms) && !source->argument; i++) {
        bool fits = false;
        if (!form_fits(layer, node_item(forms, i), &fits, error))
            return false;
        if (fits)
            source->argument = node_item(forms, i);
    }
    if (!source->argument) {
        error_set(error, "the target '%s' cannot use '%s'%s", layer->target->name,
                  layer->asked.argument, layer->asked.version ? " with a version" : "");
        return layer_blame_name(layer, error);
    }
    *recipe = (struct recipe){layer->target->name, .version = "", .platform = machine_platform(),
                              .argument = layer->argument_path};
    if (layer->asked.version && !choose_version(layer, source, layer->asked.version, error))
        return false;
    return !get_key(source, "fetch") || read_recipe(layer, source, "fetch", "local", recipe, error);
}

static bool choose_build(const struct layer *layer, const struct node *build, struct source *source,
                         struct error *error)
{
    struct arena *arena = &layer->target->arena;
    struct recipe *recipe = &layer->target->recipe;
    const char *version = NULL, *default_platform = machine_platform();
    if (!node_as_text(node_get(build, "default"), &version, error) ||
        !node_as_text(node_get(build, "platform"), &default_platform, error))
        return false;
    if (version && !version_is_name(version))
        return NODE_FAIL(node_get(build, "default"), error, "expected a version such as 10");
    version = layer->asked.version ? layer->asked.version : version;
    if (!version)
        return true;
    const char *platform = layer->asked.platform ? layer->asked.platform : default_platform;
    source->build = build;
    source->is_foreign = strcmp(platform, default_platform) != 0;
    source->foreign = source->is_foreign ? node_get(build, "foreign") : NULL;
    *recipe = (struct recipe){.platform = platform, .argument = ""};
    if (!node_require(build, "fetch", error) || !choose_version(layer, source, version, error))
        return false;
    struct target_name name = {file_label(layer, build), .platform = layer->asked.platform};
    recipe->title = target_name_format(&name, recipe->version, arena);
    return read_recipe(layer, source, "fetch",
                       arena_format(arena, "%s-%s", recipe->version, platform), recipe, error);
}

static bool check_keys(const struct node *forms, const struct node *build, struct error *error)
{
    static const char *const form_keys[] = {LAYER_SETTING_KEYS, RECIPE_KEYS, "if-file",
                                            "versions-in", NULL};
    static const char *const build_keys[] = {LAYER_SETTING_KEYS, RECIPE_KEYS, "list",    "default",
                                             "platform",         "platforms", "foreign", NULL};
    static const char *const foreign_keys[] = {LAYER_SETTING_KEYS, RECIPE_KEYS, NULL};
    for (size_t i = 0; i < node_item_count(forms); i++) {
        if (!node_expect_keys(node_item(forms, i), form_keys, error))
            return false;
    }
    return node_expect_keys(build, build_keys, error) &&
           node_expect_keys(node_get(build, "foreign"), foreign_keys, error);
}

bool source_choose(const struct layer *layer, const struct node *document, struct source *source,
                   struct error *error)
{
    const struct node *forms = node_get(document, "argument");
    const struct node *build = node_get(document, "build");
    const struct target_name *asked = &layer->asked;
    *source = (struct source){0};
    if (!check_keys(forms, build, error))
        return false;
    if (asked->argument && forms)
        return choose_form(layer, forms, source, error);
    if (!asked->argument && build)
        return choose_build(layer, build, source, error);
    // Then it was for the parent, whose command must not be thrown away.
    bool is_for_parent = node_get(document, "extends") && !node_get(document, "command");
    if (is_for_parent || (!asked->argument && !asked->version))
        return true;
    error_set(error, "the target '%s' takes nothing after %s", layer->target->name,
              asked->argument ? "a colon" : "an @");
    return layer_blame_name(layer, error);
}

static bool apply(const struct layer *layer, const struct node *settings, bool replaces,
                  struct error *error)
{
    return layer_substitute(layer, &settings, error) &&
           layer_apply_settings(layer, settings, replaces, error);
}

// The file maps patterns of platforms to what it takes to run them here. The first that fits
// counts.
static bool apply_platform(const struct layer *layer, const struct node *file, struct error *error)
{
    static const char *const keys[] = {"format", "platforms", NULL};
    static const char *const setting_keys[] = {LAYER_SETTING_KEYS, NULL};
    struct arena *arena = &layer->target->arena;
    struct names paths = {0};
    if (!read_paths(layer, file, &paths, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const struct node *document = node_load(paths.items[i], arena, error);
        const struct node *rows = node_get(document, "platforms");
        struct layer inner = *layer;
        inner.folder = file_folder_of(paths.items[i], arena);
        if (!inner.folder)
            return FAIL_MEMORY(error);
        if (!document || !node_expect_format(document, 1, error) ||
            !node_expect_keys(document, keys, error) || !node_expect_mapping(rows, error))
            return false;
        for (size_t j = 0; rows && j < rows->count; j++) {
            if (wildcard_matches(rows->keys[j]->text, layer->target->recipe.platform))
                return node_expect_keys(rows->items[j], setting_keys, error) &&
                       apply(&inner, rows->items[j], false, error);
        }
    }
    return true;
}

bool source_apply(const struct layer *layer, const struct source *source, struct error *error)
{
    return apply(layer, source->argument, false, error) &&
           apply(layer, source->build, true, error) && apply(layer, source->foreign, true, error) &&
           (!source->is_foreign ||
            apply_platform(layer, node_get(source->build, "platforms"), error));
}
