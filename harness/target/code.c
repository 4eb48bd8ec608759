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
    if (!node)
        return true;
    *tool = (struct code_tool){.home = &file->definitions->home};
    if (!node_expect_keys(node, keys, error) || !node_require(node, "command", error) ||
        (makes_program && !node_require(node, "program", error)) ||
        !target_file_parse_words(file, node_get(node, "command"), &tool->command, error) ||
        !node_as_text(node_get(node, "hint"), &tool->hint, error) ||
        !node_as_text(node_get(node, "program"), &tool->program, error))
        return false;
    bool parsed =
        target_file_find_inputs(file, node_get(node, "inputs"), file->folder, &tool->inputs, error);
    if (!arena_on_free(&file->target->arena, free, tool->inputs.items))
        return FAIL_MEMORY(error);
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
    const char *load_mode = record_get(hello, "code"), *names = record_get(hello, "built-in");
    if (!load_mode)
        return true;
    target->code.load_mode = arena_format(&target->arena, "%s", load_mode);
    target->code.built_in = arena_format(&target->arena, ",%s,", names ? names : "");
    return (target->code.load_mode && target->code.built_in) || FAIL_MEMORY(error);
}

// One file that a step names.
struct code_file {
    const struct code_step *step;
    const char *path;
    const char *name; // of its assembly
    bool is_built_in;
};

typedef ARRAY_OF(struct code_file) code_file_array;

// docs/agent-protocol.md defines the name, because the compiler must arrive at the same one.
static bool name_source(struct code_file *code_file, const char *stem, struct arena *arena,
                        struct error *error)
{
    char plain[LONGEST_STEM + 1] = "";
    for (size_t length = 0; *stem && length < LONGEST_STEM; stem++) {
        if ((unsigned char)*stem < 0x80 && (isalnum((unsigned char)*stem) || *stem == '-'))
            plain[length++] = *stem;
    }
    struct text content = {0};
    bool is_read = file_read(code_file->path, LARGEST_SOURCE, &content, error);
    code_file->name =
        arena_format(arena, "%s_%016llx", plain, map_hash(text_string(&content), content.length));
    text_free(&content);
    if (!is_read)
        return false;
    return code_file->name || FAIL_MEMORY(error);
}

const char *code_step_path(const struct code_step *step, struct arena *arena)
{
    if (fs_is_absolute(step->file->text))
        return step->file->text;
    const char *folder = file_folder_of(step->file->source->path, arena);
    return folder ? arena_format(arena, "%s/%s", folder, step->file->text) : NULL;
}

static bool find_code_file(struct code_file *code_file, const struct target *target,
                           struct arena *arena, struct error *error)
{
    const struct node *file = code_file->step->file;
    const char *path = code_step_path(code_file->step, arena);
    char real[PATH_MAX];
    if (!path)
        return FAIL_MEMORY(error);
    if (!fs_real_path(path, real) || file_is_folder(real))
        return NODE_FAIL(file, error, "there is no file %s", file_shorten(path));
    const char *base = strrchr(real, '/') + 1, *dot = strrchr(base, '.');
    code_file->path = arena_format(arena, "%s", real);
    code_file->name = arena_copy(arena, base, dot ? (size_t)(dot - base) : strlen(base));
    if (!code_file->path || !code_file->name)
        return FAIL_MEMORY(error);
    if (code_file->step->is_built)
        return true;
    if (!name_source(code_file, code_file->name, arena, error))
        return NODE_FAIL(file, error, "%s", error->message);
    const char *listed = arena_format(arena, ",%s,", code_file->name);
    code_file->is_built_in = listed && strstr(target->code.built_in, listed);
    return listed || FAIL_MEMORY(error);
}

static bool must_link(const struct target *target, const struct code_file *code_file)
{
    return !code_file->is_built_in && strcmp(target->code.load_mode, "linked") == 0;
}

static bool list_code_files(struct case_code *code, const struct target *target,
                            const struct scenario_case *test_case, code_file_array *files,
                            struct error *error)
{
    for (size_t i = 0; i < test_case->step_count && !code->why_unsupported; i++) {
        const struct step *step = &test_case->steps[i];
        struct code_file code_file = {.step = &step->code};
        if (!step->code.file ||
            requirements_first_unmet(&step->requirements, &target->capabilities) ||
            record_get(&code->names, step->code.file->text))
            continue;
        if (!target->code.load_mode) {
            code->why_unsupported = "needs an agent that runs code";
            break;
        }
        if (!find_code_file(&code_file, target, &code->arena, error))
            return false;
        if (!code_file.is_built_in && !code_file.step->is_built &&
            target->code.compile.command.count == 0)
            code->why_unsupported = "needs a target file that says how to compile code";
        else if (must_link(target, &code_file) && target->code.link.command.count == 0)
            code->why_unsupported = "needs a target file that says how to link code into the agent";
        record_set(&code->names, step->code.file->text, code_file.name);
        if (!ARRAY_PUSH(files, code_file))
            return FAIL_MEMORY(error);
    }
    return true;
}

static const char *platform_of(const struct target *target)
{
    return target->cached_build.platform ? target->cached_build.platform : machine_platform();
}

// `cached` comes with its title, argument and output, and gets its folder. It frees `inputs`.
static bool run_tool(const struct code_tool *tool, const struct target *target, const char *label,
                     struct build_inputs inputs, struct cached_build *cached, struct arena *arena,
                     struct error *error)
{
    bool listed = label && cached->title && cached->argument;
    for (size_t i = 0; listed && i < tool->inputs.count; i++)
        listed = ARRAY_PUSH(&inputs.files, tool->inputs.items[i]);
    cached->command = tool->command;
    cached->install_hint = tool->hint;
    cached->version = target->version;
    cached->platform = platform_of(target);
    bool located =
        listed ? cached_build_locate(cached, "code", label, &inputs, tool->home, arena, error)
               : FAIL_MEMORY(error);
    free(inputs.files.items);
    return located && cached_build_update(cached, error);
}

// The name already stands for the source's text, so the source is no input.
static bool compile(struct code_file *code_file, const struct target *target, struct arena *arena,
                    struct error *error)
{
    struct cached_build cached = {
        .title = arena_format(arena, "a build of %s", file_shorten(code_file->path)),
        .argument = code_file->path,
        .output = "*"};
    if (!run_tool(&target->code.compile, target, code_file->name, (struct build_inputs){0}, &cached,
                  arena, error))
        return NODE_FAIL(code_file->step->file, error, "%s", error->message);
    code_file->path = arena_format(arena, "%s/%s.dll", cached.folder, code_file->name);
    return code_file->path || FAIL_MEMORY(error);
}

static bool link_agent(struct case_code *code, const struct target *target,
                       const code_file_array *files, struct error *error)
{
    struct arena *arena = &code->arena;
    const struct code_file *first = NULL;
    struct build_inputs inputs = {0};
    struct text paths = {0};
    ARRAY_FOR_EACH(const struct code_file, code_file, files) {
        if (!must_link(target, code_file))
            continue;
        text_format(&paths, "%s%s", first ? ";" : "", code_file->path);
        paths.failed |= !ARRAY_PUSH(&inputs.files, code_file->path);
        first = first ? first : code_file;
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
    bool linked = run_tool(&target->code.link, target, label, inputs, &cached, arena, error);
    text_free(&paths);
    if (!linked)
        return NODE_FAIL(first->step->file, error, "%s", error->message);
    const char *program = arena_format(arena, "%s/%s", cached.folder, cached.output);
    code->command = (struct names){arena_copy_item(arena, &program, sizeof program), 1};
    return (program && code->command.items) || FAIL_MEMORY(error);
}

static bool prepare_code_files(struct case_code *code, const struct target *target,
                               code_file_array *files, struct error *error)
{
    ARRAY_FOR_EACH(struct code_file, code_file, files) {
        if (code_file->is_built_in)
            continue;
        if (!code_file->step->is_built && !compile(code_file, target, &code->arena, error))
            return false;
        record_set(&code->paths, code_file->step->file->text, code_file->path);
    }
    if (code->names.failed || code->paths.failed)
        return FAIL_MEMORY(error);
    return link_agent(code, target, files, error);
}

bool case_code_prepare(struct case_code *code, const struct target *target,
                       const struct scenario_case *test_case, struct error *error)
{
    code_file_array files = {0};
    *code = (struct case_code){0};
    bool prepared = list_code_files(code, target, test_case, &files, error);
    if (prepared && !code->why_unsupported)
        prepared = prepare_code_files(code, target, &files, error);
    free(files.items);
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
