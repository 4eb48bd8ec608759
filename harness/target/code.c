#include "target/code.h"

#include "platform/machine.h"
#include "target/agent.h"
#include "target/target_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_SOURCE = 4 * 1024 * 1024,
    LONGEST_STEM = 40,
};

static bool parse_tool(const struct target_file *file, const struct node *node, bool makes_program,
                       struct code_tool *tool, struct error *error)
{
    const char *const keys[] = {"command", "inputs", "hint", makes_program ? "program" : NULL,
                                NULL};
    struct arena *arena = &file->target->arena;
    if (!node)
        return true;
    *tool = (struct code_tool){.home = &file->definitions->home};
    if (!node_expect_keys(node, keys, error) || !node_require(node, "command", error) ||
        (makes_program && !node_require(node, "program", error)) ||
        !target_file_parse_words(file, node_get(node, "command"), &tool->command, error) ||
        !node_as_text(node_get(node, "hint"), &tool->hint, error) ||
        !node_as_text(node_get(node, "program"), &tool->program, error))
        return false;
    string_array inputs = {0};
    bool parsed =
        target_file_find_inputs(file, node_get(node, "inputs"), file->folder, &inputs, error);
    if (parsed && inputs.count > 0) {
        tool->inputs.items =
            arena_copy_item(arena, inputs.items, inputs.count * sizeof *inputs.items);
        tool->inputs.count = inputs.count;
        parsed = tool->inputs.items || FAIL_MEMORY(error);
    }
    free(inputs.items);
    return parsed;
}

bool code_support_parse(const struct target_file *file, const struct node *document,
                        struct error *error)
{
    static const char *const keys[] = {"compile", "link", NULL};
    struct code_support *support = &file->target->code;
    const struct node *code = node_get(document, "code");
    // Linking makes the program of the file that says how, and no other.
    if (node_get(document, "command"))
        support->link = (struct code_tool){0};
    return node_expect_keys(code, keys, error) &&
           parse_tool(file, node_get(code, "compile"), false, &support->compile, error) &&
           parse_tool(file, node_get(code, "link"), true, &support->link, error);
}

bool code_support_identify(struct target *target, const struct record *hello, struct error *error)
{
    const char *ability = record_get(hello, "code"), *names = record_get(hello, "built-in");
    if (!ability)
        return true;
    target->code.ability = arena_format(&target->arena, "%s", ability);
    target->code.built_in = arena_format(&target->arena, ",%s,", names ? names : "");
    return (target->code.ability && target->code.built_in) || FAIL_MEMORY(error);
}

// One file that a step names.
struct unit {
    const struct code_step *step;
    const char *path;
    const char *name; // of its assembly
    bool is_built_in;
};

typedef ARRAY_OF(struct unit) unit_array;

// docs/agent-protocol.md defines the name, because the compiler must arrive at the same one.
static bool name_source(struct unit *unit, const char *stem, struct arena *arena,
                        struct error *error)
{
    char plain[LONGEST_STEM + 1] = "";
    for (size_t length = 0; *stem && length < LONGEST_STEM; stem++) {
        if ((unsigned char)*stem < 0x80 && (isalnum((unsigned char)*stem) || *stem == '-'))
            plain[length++] = *stem;
    }
    struct text content = {0};
    bool is_read = file_read(unit->path, LARGEST_SOURCE, &content, error);
    unit->name =
        arena_format(arena, "%s_%016llx", plain, map_hash(text_string(&content), content.length));
    text_free(&content);
    return is_read && (unit->name || FAIL_MEMORY(error));
}

static bool find_unit(struct unit *unit, const struct target *target, struct arena *arena,
                      struct error *error)
{
    const struct node *file = unit->step->file;
    const char *folder = file_folder_of(file->source->path, arena);
    const char *path = fs_is_absolute(file->text) || !folder
                           ? file->text
                           : arena_format(arena, "%s/%s", folder, file->text);
    char real[PATH_MAX];
    if (!folder || !path)
        return FAIL_MEMORY(error);
    if (!fs_real_path(path, real) || file_is_folder(real))
        return NODE_FAIL(file, error, "there is no file %s", file_shorten(path));
    const char *base = strrchr(real, '/') + 1, *dot = strrchr(base, '.');
    unit->path = arena_format(arena, "%s", real);
    unit->name = arena_copy(arena, base, dot ? (size_t)(dot - base) : strlen(base));
    if (!unit->path || !unit->name)
        return FAIL_MEMORY(error);
    if (unit->step->is_built)
        return true;
    if (!name_source(unit, unit->name, arena, error))
        return NODE_FAIL(file, error, "%s", error->message);
    const char *listed = arena_format(arena, ",%s,", unit->name);
    unit->is_built_in = listed && strstr(target->code.built_in, listed);
    return listed || FAIL_MEMORY(error);
}

static bool must_link(const struct target *target, const struct unit *unit)
{
    return !unit->is_built_in && strcmp(target->code.ability, "linked") == 0;
}

static bool list_units(struct case_code *code, const struct target *target,
                       const struct scenario_case *test_case, unit_array *units,
                       struct error *error)
{
    for (size_t i = 0; i < test_case->step_count && !code->why_unsupported; i++) {
        const struct step *step = &test_case->steps[i];
        struct unit unit = {.step = &step->code};
        if (!step->code.file ||
            requirements_first_unmet(&step->requirements, &target->capabilities) ||
            record_get(&code->names, step->code.file->text))
            continue;
        if (!target->code.ability) {
            code->why_unsupported = "needs an agent that runs code";
            break;
        }
        if (!find_unit(&unit, target, &code->arena, error))
            return false;
        if (!unit.is_built_in && !unit.step->is_built && target->code.compile.command.count == 0)
            code->why_unsupported = "needs a target file that says how to compile code";
        else if (must_link(target, &unit) && target->code.link.command.count == 0)
            code->why_unsupported = "needs a target file that says how to link code into the agent";
        record_set(&code->names, step->code.file->text, unit.name);
        if (!ARRAY_PUSH(units, unit))
            return FAIL_MEMORY(error);
    }
    return true;
}

static const char *platform_of(const struct target *target)
{
    return target->cached_build.platform ? target->cached_build.platform : machine_platform();
}

// `cached` comes with its title, argument and output, and gets its folder.
static bool run_tool(const struct code_tool *tool, const struct target *target, const char *label,
                     struct build_inputs *inputs, struct cached_build *cached, struct arena *arena,
                     struct error *error)
{
    bool listed = label && cached->title && cached->argument;
    for (size_t i = 0; listed && i < tool->inputs.count; i++)
        listed = ARRAY_PUSH(&inputs->files, tool->inputs.items[i]);
    if (!listed)
        return FAIL_MEMORY(error);
    cached->command = tool->command;
    cached->install_hint = tool->hint;
    cached->version = target->version;
    cached->platform = platform_of(target);
    return cached_build_locate(cached, "code", label, inputs, tool->home, arena, error) &&
           cached_build_update(cached, error);
}

// The name already stands for the source's text, so the source is no input.
static bool compile(struct unit *unit, const struct target *target, struct arena *arena,
                    struct error *error)
{
    struct build_inputs inputs = {0};
    struct cached_build cached = {
        .title = arena_format(arena, "a build of %s", file_shorten(unit->path)),
        .argument = unit->path,
        .output = "*"};
    bool compiled =
        run_tool(&target->code.compile, target, unit->name, &inputs, &cached, arena, error);
    free(inputs.files.items);
    if (!compiled)
        return NODE_FAIL(unit->step->file, error, "%s", error->message);
    unit->path = arena_format(arena, "%s/%s.dll", cached.folder, unit->name);
    return unit->path || FAIL_MEMORY(error);
}

static bool link_agent(struct case_code *code, const struct target *target, const unit_array *units,
                       struct error *error)
{
    struct arena *arena = &code->arena;
    const struct unit *first = NULL;
    struct build_inputs inputs = {0};
    struct text paths = {0};
    ARRAY_FOR_EACH(const struct unit, unit, units) {
        if (!must_link(target, unit))
            continue;
        text_format(&paths, "%s%s", first ? ";" : "", unit->path);
        paths.failed |= !ARRAY_PUSH(&inputs.files, unit->path);
        first = first ? first : unit;
    }
    if (!first)
        return true;
    // The new agent stands in for one build, and two builds may have the same version.
    const char *build =
        target_uses_build(target) ? target->cached_build.folder : target->command.items[0];
    if (fs_is_absolute(build))
        paths.failed |= !ARRAY_PUSH(&inputs.files, build);
    struct cached_build cached = {
        .title = arena_format(arena, "an agent with %s linked in", first->step->file->text),
        .argument = paths.failed ? NULL : text_string(&paths),
        .output = target->code.link.program};
    const char *label = arena_format(arena, "agent-%s-%s", target->version, platform_of(target));
    bool linked = run_tool(&target->code.link, target, label, &inputs, &cached, arena, error);
    free(inputs.files.items);
    text_free(&paths);
    if (!linked)
        return NODE_FAIL(first->step->file, error, "%s", error->message);
    const char *program = arena_format(arena, "%s/%s", cached.folder, cached.output);
    code->command = (struct names){arena_copy_item(arena, &program, sizeof program), 1};
    return (program && code->command.items) || FAIL_MEMORY(error);
}

static bool prepare_units(struct case_code *code, const struct target *target, unit_array *units,
                          struct error *error)
{
    ARRAY_FOR_EACH(struct unit, unit, units) {
        if (unit->is_built_in)
            continue;
        if (!unit->step->is_built && !compile(unit, target, &code->arena, error))
            return false;
        record_set(&code->paths, unit->step->file->text, unit->path);
    }
    if (code->names.failed || code->paths.failed)
        return FAIL_MEMORY(error);
    return link_agent(code, target, units, error);
}

bool case_code_prepare(struct case_code *code, const struct target *target,
                       const struct scenario_case *test_case, struct error *error)
{
    unit_array units = {0};
    *code = (struct case_code){0};
    bool prepared = list_units(code, target, test_case, &units, error);
    if (prepared && !code->why_unsupported)
        prepared = prepare_units(code, target, &units, error);
    free(units.items);
    return prepared;
}

void case_code_append_keys(const struct case_code *code, const struct code_step *step,
                           struct text *line)
{
    const char *name = record_get(&code->names, step->file->text);
    const char *path = record_get(&code->paths, step->file->text);
    agent_append_argument(line, "name", name ? name : step->file->text);
    if (path)
        agent_append_argument(line, "path", path);
    if (step->method)
        agent_append_argument(line, "method", step->method);
    agent_append_argument(line, "mode", code_mode_names[step->mode]);
    for (size_t i = 0; i < node_item_count(step->arguments); i++) {
        char key[32];
        snprintf(key, sizeof key, "arg%zu", i + 1);
        agent_append_argument(line, key, node_item(step->arguments, i)->text);
    }
}

void case_code_free(struct case_code *code)
{
    record_free(&code->names);
    record_free(&code->paths);
    arena_free(&code->arena);
}
