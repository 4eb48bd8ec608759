#include "target/condition_setup.h"

#include "platform/machine.h"
#include "target/overrides.h"
#include "target/target_file.h"
#include "target/tool.h"
#include "yaml/substitute.h"

#include <stdlib.h>
#include <string.h>

// The keys that a condition and each of its alternatives can have.
#define CHANGE_KEYS "env", "proof", "capabilities", "without", "folder", "trace-folder"
#define LAUNCH_KEYS "command", "program", "launcher"

struct setup {
    const struct target *target;
    struct target scratch; // only its arena is used
    struct target_file file;
    struct record variables;
};

static bool check_changes(const struct definitions *definitions, const struct node *node,
                          struct arena *arena, struct error *error)
{
    struct names unused = {0};
    const char *text = NULL;
    if (!node_expect_environment(node_get(node, "env"), error) ||
        !node_expect_environment(node_get(node, "proof"), error))
        return false;
    for (size_t i = 0; i < 2; i++) {
        const struct node *folder = node_get(node, i ? "folder" : "trace-folder");
        if (!node_as_text(folder, &text, error))
            return false;
        if (folder && (!*folder->text || strstr(folder->text, "..")))
            return NODE_FAIL(folder, error, "expected a folder's name, with no ..");
    }
    return definitions_add_capabilities(definitions, node_get(node, "capabilities"), arena, &unused,
                                        error) &&
           definitions_add_capabilities(definitions, node_get(node, "without"), arena, &unused,
                                        error);
}

bool condition_setup_check(const struct definitions *definitions, const struct node *definition,
                           struct arena *arena, struct error *error)
{
    static const char *const keys[] = {"means",    "matters-to", "needs", "undone-by",
                                       "own-code", CHANGE_KEYS,  "on",    NULL};
    static const char *const alternative_keys[] = {"versions",  "hello",     "if-file",
                                                   "published", "fetch",     "inputs",
                                                   CHANGE_KEYS, LAUNCH_KEYS, NULL};
    static const struct record nothing;
    if (!node_expect_keys(definition, keys, error) || !node_require(definition, "proof", error) ||
        !check_changes(definitions, definition, arena, error))
        return false;
    if (node_get(definition, "proof")->count == 0)
        return NODE_FAIL(node_get_key(definition, "proof"), error,
                         "`proof` needs a key of the hello line that shows the condition's effect");
    const struct node *alternatives = node_get(definition, "on");
    for (size_t i = 0; i < node_item_count(alternatives); i++) {
        const struct node *alternative = node_item(alternatives, i);
        bool unused;
        if (!node_expect_keys(alternative, alternative_keys, error) ||
            !check_changes(definitions, alternative, arena, error) ||
            !target_facts_test(alternative, &(struct target_facts){"0", &nothing, NULL}, &unused,
                               error))
            return false;
    }
    return true;
}

static void set_variables(struct setup *setup, const struct node *definition,
                          const struct record *hello)
{
    const struct target *target = setup->target;
    const char *corelib = record_get(hello, "corelib");
    struct arena *arena = &setup->scratch.arena;
    const char *runtime = corelib && *corelib ? file_folder_of(corelib, arena) : "";
    struct record *variables = &setup->variables;
    const char *program = target->command.items[target->command.count - 1];
    const char *folder = file_folder_of(program, arena), *slash = strrchr(program, '/');
    const struct node *trace_folder = node_get(definition, OVERRIDE_TRACE_FOLDER);
    record_set(variables, "here", setup->file.folder);
    record_set(variables, "bin", setup->file.definitions->home.programs);
    record_set(variables, "runtime", runtime);
    record_set(variables, "program", program);
    record_set(variables, "program-folder", folder);
    record_set(variables, "program-name", slash ? slash + 1 : program);
    record_set(variables, "platform", machine_platform());
    record_set(variables, OVERRIDE_TRACE_FOLDER, trace_folder ? trace_folder->text : "");
    record_set(variables, "output", "");
}

static bool substitute(struct setup *setup, const struct node **node, struct error *error)
{
    return node_substitute(node, &setup->variables, &setup->scratch.arena, error);
}

static bool has_any_file(struct setup *setup, const struct node *patterns, bool *has,
                         struct error *error)
{
    string_array paths = {0};
    bool searched =
        substitute(setup, &patterns, error) &&
        target_file_find_inputs(&setup->file, patterns, setup->file.folder, &paths, error);
    *has = false;
    for (size_t i = 0; i < paths.count; i++)
        *has |= file_exists(paths.items[i]);
    free(paths.items);
    return searched;
}

// A published build for this machine, whose other packages can be had in the same version.
static bool is_published(const struct target *target)
{
    const struct cached_build *build = &target->cached_build;
    return target_uses_build(target) && !*build->argument &&
           strcmp(build->platform, machine_platform()) == 0;
}

static bool alternative_fits(struct setup *setup, const struct node *alternative,
                             const struct record *hello, bool *fits, struct error *error)
{
    const struct target *target = setup->target;
    struct target_facts facts = {target->version, hello, NULL};
    bool must_be_published = false;
    if (!target_facts_test(alternative, &facts, fits, error) ||
        !node_as_flag(node_get(alternative, "published"), &must_be_published, error))
        return false;
    *fits &= !must_be_published || is_published(target);
    // Another program is built for this machine, and would not be what a launcher emulates.
    *fits &= !node_get(alternative, "command") || target->launcher.count == 0;
    const struct node *files = node_get(alternative, "if-file");
    return !*fits || !files || has_any_file(setup, files, fits, error);
}

static bool fetch(struct setup *setup, const char *name, const struct node *alternative, bool *fits,
                  struct error *error)
{
    const struct node *command = node_get(alternative, "fetch"),
                      *patterns = node_get(alternative, "inputs");
    if (!command)
        return true;
    const struct target *target = setup->target;
    struct arena *arena = &setup->scratch.arena;
    struct cached_build cached = {
        .title = arena_format(arena, "the files of %s for %s", name, target->name),
        .version = is_published(target) ? target->cached_build.version : target->version,
        .platform = machine_platform(),
        .argument = ""};
    const char *label = arena_format(arena, "%s-%s", name, cached.version);
    if (!cached.title || !label)
        return FAIL_MEMORY(error);
    if (!substitute(setup, &command, error) || !substitute(setup, &patterns, error) ||
        !target_file_parse_words(&setup->file, command, &cached.command, error))
        return false;
    if (cached.command.count == 0)
        return NODE_FAIL(command, error, "`fetch` names no program");
    struct build_inputs inputs = {0};
    bool located =
        target_file_find_inputs(&setup->file, patterns, setup->file.folder, &inputs.files, error) &&
        cached_build_locate(&cached, "conditions", label, &inputs, &setup->file.definitions->home,
                            arena, error);
    free(inputs.files.items);
    if (!located || !cached_build_update(&cached, error))
        return false;
    record_set(&setup->variables, "output", cached.folder);
    const char *refusal = arena_format(arena, "%s/unsupported", cached.folder);
    *fits = refusal && !file_exists(refusal);
    return refusal || FAIL_MEMORY(error);
}

static void add_mapping(struct record *overrides, const char *prefix, const struct node *mapping)
{
    for (size_t i = 0; mapping && i < mapping->count; i++)
        overrides_set(overrides, prefix, mapping->keys[i]->text, mapping->items[i]->text);
}

static bool add_words(struct setup *setup, const struct node *node, const char *prefix,
                      struct record *overrides, struct error *error)
{
    struct names words = {0};
    if (!target_file_parse_words(&setup->file, node, &words, error))
        return false;
    for (size_t i = 0; i < words.count; i++)
        record_set(overrides, arena_format(&overrides->arena, "%s%zu", prefix, i), words.items[i]);
    return true;
}

static bool add_capabilities(struct setup *setup, const struct node *node, const char *prefix,
                             struct record *overrides, struct error *error)
{
    struct names names = {0};
    if (!definitions_add_capabilities(setup->file.definitions, node, &setup->scratch.arena, &names,
                                      error))
        return false;
    for (size_t i = 0; i < names.count; i++)
        overrides_set(overrides, prefix, names.items[i], "");
    return true;
}

static bool add_changes(struct setup *setup, const struct node *node, struct record *overrides,
                        struct error *error)
{
    static const char *const texts[] = {OVERRIDE_FOLDER, OVERRIDE_TRACE_FOLDER, OVERRIDE_PROGRAM};
    if (!node)
        return true;
    if (!substitute(setup, &node, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = NULL;
        if (!node_as_text(node_get(node, texts[i]), &text, error))
            return false;
        if (text)
            record_set(overrides, texts[i], text);
    }
    add_mapping(overrides, OVERRIDE_ENV, node_get(node, "env"));
    add_mapping(overrides, OVERRIDE_PROOF, node_get(node, "proof"));
    if (!add_words(setup, node_get(node, "command"), OVERRIDE_COMMAND, overrides, error) ||
        !add_words(setup, node_get(node, "launcher"), OVERRIDE_LAUNCHER, overrides, error))
        return false;
    return add_capabilities(setup, node_get(node, "capabilities"), OVERRIDE_WITH, overrides,
                            error) &&
           add_capabilities(setup, node_get(node, "without"), OVERRIDE_WITHOUT, overrides, error);
}

static bool set_up(struct setup *setup, const struct named_condition *condition,
                   const struct record *hello, struct record *overrides, struct error *error)
{
    const struct node *alternatives = node_get(condition->definition, "on"), *alternative = NULL;
    bool fits = !alternatives;
    set_variables(setup, condition->definition, hello);
    for (size_t i = 0; !fits && i < node_item_count(alternatives); i++) {
        alternative = node_item(alternatives, i);
        if (!alternative_fits(setup, alternative, hello, &fits, error))
            return false;
    }
    if (fits && !fetch(setup, condition->name, alternative, &fits, error))
        return false;
    if (!fits)
        return true;
    record_set(overrides, OVERRIDE_NAME, condition->name);
    if (!add_changes(setup, condition->definition, overrides, error) ||
        !add_changes(setup, alternative, overrides, error))
        return false;
    return !(overrides->failed || setup->variables.failed) || FAIL_MEMORY(error);
}

bool condition_setup(const struct definitions *definitions, const struct named_condition *condition,
                     const struct target *target, const struct record *hello,
                     struct record *overrides, struct error *error)
{
    char path[PATH_MAX];
    if (!fs_real_path(condition->definition->source->path, path))
        return FAIL_ERRNO(error, "%s", condition->definition->source->path);
    struct setup setup = {.target = target};
    setup.file = (struct target_file){.target = &setup.scratch,
                                      .definitions = definitions,
                                      .folder = file_folder_of(path, &setup.scratch.arena)};
    bool is_set_up =
        setup.file.folder ? set_up(&setup, condition, hello, overrides, error) : FAIL_MEMORY(error);
    record_free(&setup.variables);
    arena_free(&setup.scratch.arena);
    return is_set_up;
}

bool condition_warn_of_ineffective_settings(const struct condition_table *table,
                                            const struct target *target, const struct record *hello,
                                            struct error *error)
{
    static const char *const keys[] = {"setting", "hello", "says", NULL};
    struct target_facts facts = {target->version, hello, &target->environment};
    for (size_t i = 0; i < node_item_count(table->effects); i++) {
        const struct node *effect = node_item(table->effects, i);
        const char *says = "";
        bool has_no_effect = false;
        if (!node_expect_keys(effect, keys, error) ||
            !node_as_text(node_get(effect, "says"), &says, error) ||
            !target_facts_test(effect, &facts, &has_no_effect, error))
            return false;
        if (has_no_effect)
            print_line(stderr, "epconform: on %s, %s", target->name, says);
    }
    return true;
}
