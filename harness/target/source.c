// Where a target's runtime comes from: a folder after a colon (`argument`), or a published build
// after an @ (`build`).
#include "target/target_file.h"

#include "base/file.h"
#include "platform/machine.h"
#include "platform/wildcard.h"
#include "target/content_hash.h"
#include "target/version.h"

#include <stdlib.h>

#define FETCH_KEYS "fetch", "inputs", "config-files", "fetch-hint", "install-hint"

enum {
    MOST_VERSIONS_NAMED = 12
};

// For another platform, the keys under `foreign` stand in for those of `build`.
static const struct node *get_key(const struct source *source, const char *key)
{
    const struct node *foreign = node_get(source->foreign, key);
    return foreign ? foreign : node_get(source->argument ? source->argument : source->build, key);
}

static bool read_text(const struct target_file *file, const struct node *node, const char **text,
                      struct error *error)
{
    return target_file_substitute(file, &node, error) && node_as_text(node, text, error);
}

static bool read_paths(const struct target_file *file, const struct node *node, struct names *paths,
                       struct error *error)
{
    if (!target_file_substitute(file, &node, error) ||
        !node_add_names(node, &file->target->arena, paths, error))
        return false;
    for (size_t i = 0; i < paths->count; i++) {
        paths->items[i] = target_file_path(file, paths->items[i]);
        if (!paths->items[i])
            return FAIL_MEMORY(error);
    }
    return true;
}

// Each input is a path or a shell's pattern. With an argument, a relative one starts there.
static bool add_inputs(const struct target_file *file, const struct node *node,
                       const struct cached_build *cached, string_array *paths, struct error *error)
{
    const char *folder = file->asked.argument ? file->argument_path : file->folder;
    if (node)
        return target_file_substitute(file, &node, error) &&
               target_file_find_inputs(file, node, folder, paths, error);
    // Without `inputs`, all counts that the command is seen to be given.
    if (file->asked.argument && file_exists(folder) && !ARRAY_PUSH(paths, folder))
        return FAIL_MEMORY(error);
    size_t length = strlen(file->folder);
    for (size_t i = 0; i < cached->command.count; i++) {
        const char *word = cached->command.items[i];
        bool is_below = text_starts_with(word, file->folder) && word[length] == '/';
        if (is_below && file_is_folder(word) && !ARRAY_PUSH(paths, word))
            return FAIL_MEMORY(error);
    }
    return true;
}

// Files such as nuget.config apply from the current folder and from each above it. Their place
// counts too, since they may hold relative paths.
static bool add_config_files(const struct target_file *file, const struct node *node,
                             struct build_inputs *inputs, struct error *error)
{
    struct arena *arena = &file->target->arena;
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
static const char *file_label(const struct target_file *file, const struct node *node)
{
    const char *path = node->source->path;
    const char *whole = text_ends_with(path, "/target.yaml") ? file->folder : path;
    const char *slash = strrchr(whole, '/');
    return slash ? slash + 1 : whole;
}

// `key` is "fetch" or "list".
static bool read_build(const struct target_file *file, const struct source *source, const char *key,
                       const char *label, struct cached_build *cached, struct error *error)
{
    const struct node *written = get_key(source, key), *command = written;
    cached->folder = file->pin.folder;
    if (cached->folder)
        return true;
    if (!label || !cached->title)
        return FAIL_MEMORY(error);
    if (!target_file_substitute(file, &command, error) ||
        !target_file_parse_words(file, command, &cached->command, error) ||
        !read_text(file, get_key(source, "fetch-hint"), &cached->failure_hint, error) ||
        !read_text(file, get_key(source, "install-hint"), &cached->install_hint, error))
        return false;
    if (cached->command.count == 0)
        return NODE_FAIL(written, error, "`%s` names no program", key);

    struct build_inputs inputs = {0};
    hash_add_string(&inputs.other, cached->argument);
    bool located = add_config_files(file, get_key(source, "config-files"), &inputs, error);
    if (located && strcmp(key, "fetch") == 0)
        located = add_inputs(file, get_key(source, "inputs"), cached, &inputs.files, error);
    located = located && cached_build_locate(cached, file_label(file, written), label, &inputs,
                                             &file->definitions->home, &file->target->arena, error);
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

static bool list_folder(const struct target_file *file, const struct source *source,
                        struct text *lines, struct error *error)
{
    struct names folders = {0};
    if (!read_paths(file, get_key(source, "versions-in"), &folders, error))
        return false;
    for (size_t i = 0; i < folders.count; i++) {
        struct fs_listing *listing = fs_listing_open(folders.items[i]);
        for (const char *name; listing && (name = fs_listing_next(listing));)
            text_format(lines, "%s\n", name);
        fs_listing_close(listing);
    }
    return true;
}

static bool ask_for_list(const struct target_file *file, const struct source *source,
                         struct text *lines, struct error *error)
{
    struct arena *arena = &file->target->arena;
    struct cached_build cached = file->target->cached_build;
    if (!get_key(source, "list"))
        return NODE_FAIL(source->build, error, "without `list`, only a whole version can be named");
    cached.version = "";
    cached.output = "versions";
    cached.title = arena_format(arena, "the list of builds of %s for %s",
                                file_label(file, source->build), cached.platform);
    return read_build(file, source, "list", arena_format(arena, "versions-%s", cached.platform),
                      &cached, error) &&
           cached_build_read_output(&cached, lines, error);
}

static bool list_versions(const struct target_file *file, const struct source *source,
                          struct names *versions, struct error *error)
{
    struct text lines = {0};
    bool listed = (source->argument ? list_folder : ask_for_list)(file, source, &lines, error) &&
                  split_versions(&lines, &file->target->arena, versions, error);
    text_free(&lines);
    return listed;
}

static bool reject_version(const struct target_file *file, const char *name,
                           const struct names *versions, struct error *error)
{
    struct text newest = {0};
    size_t first =
        versions->count > MOST_VERSIONS_NAMED ? versions->count - MOST_VERSIONS_NAMED : 0;
    const char *introduction = first > 0 ? "; the newest are " : "; there are ";
    for (size_t i = first; i < versions->count; i++)
        text_format(&newest, "%s%s", i > first ? ", " : introduction, versions->items[i]);
    if (versions->count == 0 && file->asked.argument)
        text_format(&newest, "; there is none in %s", file->argument_path);
    error_set(error, "'%s' has no build of version %s%s", file->target->name, name,
              text_string(&newest));
    text_free(&newest);
    return target_file_locate_error(file, error);
}

// EPCONFORM_PINS names builds, as in "dotnet@10.0.16 mono@10.0.12", which "dotnet@10" then means.
static bool find_pin(const struct target_file *file, const struct node *build, const char *line,
                     const char **version, struct error *error)
{
    const char *pins = getenv("EPCONFORM_PINS");
    char *rest = pins ? arena_copy(&file->target->arena, pins, strlen(pins)) : NULL;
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
        if (strcmp(pin, file_label(file, build)) == 0 && version_belongs_to(at + 1, line))
            *version = at + 1;
    }
    return true;
}

// A line such as 10 means its newest release, or its newest preview until there is a release.
static bool choose_version(const struct target_file *file, const struct source *source,
                           const char *name, struct error *error)
{
    const char *chosen = source->build && version_is_whole(name) ? name : NULL;
    struct names versions = {0};
    if (file->pin.version)
        chosen = file->pin.version;
    if (!chosen && source->build && !find_pin(file, source->build, name, &chosen, error))
        return false;
    bool is_fixed = chosen != NULL;
    if ((!chosen || file->versions) && !list_versions(file, source, &versions, error))
        return false;
    if (file->versions)
        *file->versions = versions;
    for (size_t i = 0; i < versions.count && !is_fixed; i++) {
        const char *version = versions.items[i];
        if (version_belongs_to(version, name) &&
            (!chosen || version_is_prerelease(chosen) || !version_is_prerelease(version)))
            chosen = version;
    }
    file->target->cached_build.version = chosen;
    return chosen || reject_version(file, name, &versions, error);
}

static bool alternative_fits(const struct target_file *file, const struct node *alternative,
                             bool *fits, struct error *error)
{
    struct names files = {0};
    if (!node_require(alternative, "command", error) ||
        !read_paths(file, node_get(alternative, "if-file"), &files, error))
        return false;
    *fits = files.count == 0;
    for (size_t i = 0; i < files.count; i++)
        *fits |= file_exists(files.items[i]);
    *fits &= (node_get(alternative, "versions-in") != NULL) == (file->asked.version != NULL);
    return true;
}

static bool choose_alternative(const struct target_file *file, const struct node *alternatives,
                               struct source *source, struct error *error)
{
    struct cached_build *cached = &file->target->cached_build;
    for (size_t i = 0; i < node_item_count(alternatives) && !source->argument; i++) {
        bool fits = false;
        if (!alternative_fits(file, node_item(alternatives, i), &fits, error))
            return false;
        if (fits)
            source->argument = node_item(alternatives, i);
    }
    if (!source->argument) {
        error_set(error, "the target '%s' cannot use '%s'%s", file->target->name,
                  file->asked.argument, file->asked.version ? " with a version" : "");
        return target_file_locate_error(file, error);
    }
    *cached =
        (struct cached_build){file->target->name, .version = "", .platform = machine_platform(),
                              .argument = file->argument_path};
    if (file->asked.version && !choose_version(file, source, file->asked.version, error))
        return false;
    return !get_key(source, "fetch") || read_build(file, source, "fetch", "local", cached, error);
}

static bool choose_build(const struct target_file *file, const struct node *build,
                         struct source *source, struct error *error)
{
    struct arena *arena = &file->target->arena;
    struct cached_build *cached = &file->target->cached_build;
    const char *version = NULL, *default_platform = machine_platform();
    if (!node_as_text(node_get(build, "default"), &version, error) ||
        !node_as_text(node_get(build, "platform"), &default_platform, error))
        return false;
    if (version && !version_is_name(version))
        return NODE_FAIL(node_get(build, "default"), error, "expected a version such as 10");
    version = file->asked.version ? file->asked.version : version;
    if (!version)
        return true;
    const char *platform = file->asked.platform ? file->asked.platform : default_platform;
    source->build = build;
    source->is_foreign = strcmp(platform, default_platform) != 0;
    source->foreign = source->is_foreign ? node_get(build, "foreign") : NULL;
    *cached = (struct cached_build){.platform = platform, .argument = ""};
    if (!node_require(build, "fetch", error) || !choose_version(file, source, version, error))
        return false;
    struct target_name name = {file_label(file, build), .platform = file->asked.platform};
    cached->title = target_name_format(&name, cached->version, arena);
    return read_build(file, source, "fetch",
                      arena_format(arena, "%s-%s", cached->version, platform), cached, error);
}

static bool check_keys(const struct node *alternatives, const struct node *build,
                       struct error *error)
{
    static const char *const alternative_keys[] = {TARGET_SETTING_KEYS, FETCH_KEYS, "if-file",
                                                   "versions-in", NULL};
    static const char *const build_keys[] = {TARGET_SETTING_KEYS, FETCH_KEYS,  "list",    "default",
                                             "platform",          "platforms", "foreign", NULL};
    static const char *const foreign_keys[] = {TARGET_SETTING_KEYS, FETCH_KEYS, NULL};
    for (size_t i = 0; i < node_item_count(alternatives); i++) {
        if (!node_expect_keys(node_item(alternatives, i), alternative_keys, error))
            return false;
    }
    return node_expect_keys(build, build_keys, error) &&
           node_expect_keys(node_get(build, "foreign"), foreign_keys, error);
}

bool source_choose(const struct target_file *file, const struct node *document,
                   struct source *source, struct error *error)
{
    const struct node *alternatives = node_get(document, "argument");
    const struct node *build = node_get(document, "build");
    const struct target_name *asked = &file->asked;
    *source = (struct source){0};
    if (!check_keys(alternatives, build, error))
        return false;
    if (asked->argument && alternatives)
        return choose_alternative(file, alternatives, source, error);
    if (!asked->argument && build)
        return choose_build(file, build, source, error);
    // Then it was for the parent, whose command must not be thrown away.
    bool is_for_parent = node_get(document, "extends") && !node_get(document, "command");
    if (is_for_parent || (!asked->argument && !asked->version))
        return true;
    error_set(error, "the target '%s' takes nothing after %s", file->target->name,
              asked->argument ? "a colon" : "an @");
    return target_file_locate_error(file, error);
}

static bool apply(const struct target_file *file, const struct node *settings, bool replaces,
                  struct error *error)
{
    return target_file_substitute(file, &settings, error) &&
           target_file_apply_settings(file, settings, replaces, error);
}

// The file maps patterns of platforms to what it takes to run them here. The first that fits
// counts.
static bool apply_platform(const struct target_file *file, const struct node *table,
                           struct error *error)
{
    static const char *const keys[] = {"format", "platforms", NULL};
    static const char *const setting_keys[] = {TARGET_SETTING_KEYS, NULL};
    struct arena *arena = &file->target->arena;
    struct names paths = {0};
    if (!read_paths(file, table, &paths, error))
        return false;
    for (size_t i = 0; i < paths.count; i++) {
        const struct node *document = node_load(paths.items[i], arena, error);
        const struct node *rows = node_get(document, "platforms");
        struct target_file inner = *file;
        inner.folder = file_folder_of(paths.items[i], arena);
        if (!inner.folder)
            return FAIL_MEMORY(error);
        if (!document || !node_expect_format(document, 1, error) ||
            !node_expect_keys(document, keys, error) || !node_expect_mapping(rows, error))
            return false;
        for (size_t j = 0; rows && j < rows->count; j++) {
            if (wildcard_matches(rows->keys[j]->text, file->target->cached_build.platform))
                return node_expect_keys(rows->items[j], setting_keys, error) &&
                       apply(&inner, rows->items[j], false, error);
        }
    }
    return true;
}

bool source_apply(const struct target_file *file, const struct source *source, struct error *error)
{
    return apply(file, source->argument, false, error) && apply(file, source->build, true, error) &&
           apply(file, source->foreign, true, error) &&
           (!source->is_foreign ||
            apply_platform(file, node_get(source->build, "platforms"), error));
}
