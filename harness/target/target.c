#include "target/target.h"

#include "base/file.h"
#include "base/suggest.h"
#include "scenario/basic_capabilities.h"
#include "target/target_file.h"
#include "target/version.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_INHERITANCE = 8
};

static bool load_file(struct target_file file, const char *name, struct error *error);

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

// The keys that only the top of a file has.
static bool parse_own_keys(struct target *target, const struct node *document, struct error *error)
{
    unsigned transport =
        (unsigned)((target->transport ? target->transport : ipc_transport_local()) -
                   ipc_transports);
    bool inherits = true;
    if (!node_as_choice(node_get(document, "transport"), ipc_transport_names, &transport, error) ||
        !node_as_flag(node_get(document, "inherit-known-failures"), &inherits, error))
        return false;
    target->transport = &ipc_transports[transport];
    if (target->transport->connect && target->transport != ipc_transport_local())
        return NODE_FAIL(node_get(document, "transport"), error,
                         "this system has no such transport");
    if (!inherits)
        known_free(&target->known);
    return parse_identity(target, document, error);
}

static bool load_parent(const struct target_file *file, const struct node *document,
                        struct error *error)
{
    const struct node *extends = node_get(document, "extends");
    const char *name = NULL;
    if (!target_file_substitute(file, &extends, error) || !node_as_text(extends, &name, error))
        return false;
    if (!name)
        return true;
    if (file->depth >= DEEPEST_INHERITANCE)
        return NODE_FAIL(extends, error, "`extends` is circular, or more than %d deep",
                         DEEPEST_INHERITANCE);
    struct target_file parent = *file;
    parent.depth++;
    parent.named_by = extends;
    if (node_get(document, file->asked.argument ? "argument" : "build"))
        parent.asked = (struct target_name){0};
    return load_file(parent, name, error);
}

static bool apply_file(struct target_file *file, const struct node *document, struct error *error)
{
    static const char *const keys[] = {
        "format",  "extends",   TARGET_SETTING_KEYS,      "argument", "build", "family",
        "version", "transport", "inherit-known-failures", "code",     NULL};
    struct source source;
    file->folder = file_folder_of(document->source->path, &file->target->arena);
    if (!file->folder)
        return FAIL_MEMORY(error);
    if (!node_expect_format(document, 1, error) || !node_expect_keys(document, keys, error) ||
        !load_parent(file, document, error) || !source_choose(file, document, &source, error) ||
        !target_file_substitute(file, &document, error) ||
        !parse_own_keys(file->target, document, error) ||
        !target_file_apply_settings(file, document, true, error) ||
        !source_apply(file, &source, error) || !code_support_parse(file, document, error))
        return false;
    if (file->depth == 0 && file->target->command.count == 0)
        return NODE_FAIL(document, error, "the target has no `command`");
    return true;
}

static bool reject_target(const struct target_file *file, const char *name, struct error *error)
{
    struct arena *arena = &file->target->arena;
    const char *runtimes = arena_format(arena, "%s/runtimes", file->definitions->home.data);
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

// A name's own argument or version overrides that of a file which extends it. A
// relative path starts at the folder of the file that holds the name, or at the current one.
static bool take_request(struct target_file *file, const struct target_name *name, const char *text,
                         struct error *error)
{
    char folder[PATH_MAX];
    if (name->argument && *name->argument == '\0')
        return FAIL(error, "the target '%s' has nothing after its colon", text);
    if (name->version && (file->asked.argument || file->asked.version))
        return FAIL(error, "'%s' has its version already, so '%s' cannot add one", text,
                    file->target->name);
    if (name->argument || name->version)
        file->asked = *name;
    if (!name->argument)
        return true;
    if (!fs_real_path(file->folder, folder))
        return FAIL_ERRNO(error, "%s", file->folder);
    file->argument_path = target_file_path(
        &(struct target_file){.target = file->target, .folder = folder}, name->argument);
    return file->argument_path || FAIL_MEMORY(error);
}

static bool find_file(struct target_file *file, const char *text, char path[PATH_MAX],
                      struct error *error)
{
    struct arena *arena = &file->target->arena;
    struct target_name name;
    if (!target_name_parse(text, file->folder, arena, &name, error) ||
        !take_request(file, &name, text, error))
        return false;
    const char *shipped =
        arena_format(arena, "%s/runtimes/%s/target.yaml", file->definitions->home.data, name.stem);
    const char *own = target_file_path(file, name.stem);
    if (!shipped || !own)
        return FAIL_MEMORY(error);
    if (!fs_real_path(!strchr(name.stem, '/') && file_exists(shipped) ? shipped : own, path))
        return reject_target(file, name.stem, error);
    return !file_is_folder(path) ||
           FAIL(error, "%s is a folder; name a target file, or write dotnet:%s", text, text);
}

static bool load_file(struct target_file file, const char *name, struct error *error)
{
    char path[PATH_MAX];
    if (!find_file(&file, name, path, error))
        return target_file_locate_error(&file, error);
    const struct node *document = node_load(path, &file.target->arena, error);
    return document && apply_file(&file, document, error);
}

bool target_load_with(struct target *target, const struct definitions *definitions,
                      const char *name, const struct build_pin *pin, struct names *versions,
                      struct error *error)
{
    *target = (struct target){.name = name, .deadline_factor = 1};
    struct target_file top = {
        .target = target, .definitions = definitions, .folder = ".", .versions = versions};
    if (pin && pin->version)
        top.pin.version = arena_format(&target->arena, "%s", pin->version);
    if (pin && pin->folder)
        top.pin.folder = arena_format(&target->arena, "%s", pin->folder);
    return load_file(top, name, error);
}

bool target_load(struct target *target, const struct definitions *definitions, const char *name,
                 struct error *error)
{
    return target_load_with(target, definitions, name, NULL, NULL, error);
}

bool target_parse(struct target *target, const struct definitions *definitions, const char *name,
                  const struct node *document, struct error *error)
{
    *target = (struct target){.name = name, .deadline_factor = 1};
    return apply_file(&(struct target_file){.target = target, .definitions = definitions}, document,
                      error);
}

void target_free(struct target *target)
{
    record_free(&target->environment);
    free(target->needs.items);
    free(target->declared.items);
    if (!target->plain)
        known_free(&target->known);
    arena_free(&target->arena);
}

static bool names_folder(const struct names *words, const char *folder)
{
    for (size_t i = 0; i < words->count; i++) {
        if (strstr(words->items[i], folder))
            return true;
    }
    return false;
}

bool target_uses_build(const struct target *target)
{
    const char *folder = target->cached_build.folder;
    bool is_used = folder && (names_folder(&target->command, folder) ||
                              names_folder(&target->launcher, folder));
    for (size_t i = 0; folder && i < target->environment.entries.count; i++)
        is_used |= strstr(target->environment.entries.items[i].value, folder) != NULL;
    return is_used;
}

bool target_check_needs(const struct target *target, struct error *error)
{
    ARRAY_FOR_EACH(const struct target_need, need, &target->needs) {
        if (!file_exists(need->file))
            return FAIL(error, "%s is missing. %s", file_shorten(need->file), need->hint);
    }
    return !target_uses_build(target) || cached_build_update(&target->cached_build, error);
}

bool target_identify(struct target *target, const struct record *hello, struct error *error)
{
    const char *runtime = record_get(hello, "runtime"), *version = record_get(hello, "version");
    target->runtime = arena_format(&target->arena, "%s", runtime ? runtime : "");
    if (!target->version)
        target->version = arena_format(&target->arena, "%s", version ? version : "");
    // Over TCP, the harness never goes to the default socket.
    struct capability_entry no_default_socket = {.name = "ipc.default-socket", .is_removed = true};
    struct capability_entry implied = {.name = target->transport->capability};
    if (!target->runtime || !target->version ||
        (implied.name && !ARRAY_PUSH(&target->declared, implied)) ||
        (!target->transport->connect && !ARRAY_PUSH(&target->declared, no_default_socket)))
        return FAIL_MEMORY(error);
    struct capability_entry stand_in = {.name = STAND_IN_CAPABILITY};
    if (record_get(hello, stand_in.name) && !ARRAY_PUSH(&target->declared, stand_in))
        return FAIL_MEMORY(error);
    struct target_facts facts = {target->version, hello, &target->environment};
    return code_support_identify(target, hello, error) &&
           capability_list_apply(&target->declared, &facts, &target->arena, &target->capabilities,
                                 error);
}

bool target_identify_as(struct target *target, const char *runtime, const char *version,
                        struct error *error)
{
    struct record hello = {0};
    record_set(&hello, "runtime", runtime);
    record_set(&hello, "version", version);
    bool identified = hello.failed ? FAIL_MEMORY(error) : target_identify(target, &hello, error);
    record_free(&hello);
    return identified;
}
