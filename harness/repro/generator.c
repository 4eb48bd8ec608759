// Builds the generator, and exchanges JSON files with it.
#include "repro/generator.h"

#include "base/scratch.h"
#include "base/version.h"
#include "platform/machine.h"
#include "target/cached_build.h"
#include "target/environment.h"
#include "target/tool.h"

#include <stdlib.h>

#define PROGRAM "epconform-repro.dll"

static bool build(const struct home *home, struct arena *arena, const char **program,
                  struct error *error)
{
    static const char *const sources[] = {"repro", "dotnet/Request.cs", "dotnet/compiler/Sdk.cs"};
    const char *project = arena_format(arena, "%s/runtimes/repro/generator.csproj", home->data);
    const char *words[] = {"dotnet",
                           "msbuild",
                           project,
                           "-restore",
                           "-p:Configuration=Release",
                           "-nologo",
                           "-v:q",
                           "-nodeReuse:false",
                           "-p:UseSharedCompilation=false"};
    struct cached_build cached = {
        .title = "the generator of repro projects",
        .command = {words, COUNT_OF(words)},
        .version = EPCONFORM_RELEASE,
        .platform = machine_platform(),
        .argument = "",
        .output = PROGRAM,
        .install_hint = "Exporting a project needs the .NET SDK, with dotnet on PATH."};
    struct build_inputs inputs = {0};
    bool is_listed = project != NULL;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const char *path = arena_format(arena, "%s/runtimes/%s", home->data, sources[i]);
        is_listed &= path && ARRAY_PUSH(&inputs.files, path);
    }
    bool is_built = is_listed
                        ? cached_build_locate(&cached, "code", "repro", &inputs, home, arena, error)
                        : FAIL_MEMORY(error);
    free(inputs.files.items);
    if (!is_built || !cached_build_update(&cached, error))
        return false;
    *program = arena_format(arena, "%s/" PROGRAM, cached.folder);
    return *program || FAIL_MEMORY(error);
}

// `content` holds the request, and then the answer.
static bool ask(const char *program, const char *scratch, struct text *content, struct arena *arena,
                struct error *error)
{
    const char *words[] = {"dotnet", program, arena_format(arena, "%s/request.json", scratch),
                           arena_format(arena, "%s/answer.json", scratch)};
    if (!words[2] || !words[3] || content->failed)
        return FAIL_MEMORY(error);
    if (!file_write_atomically(words[2], content->bytes, content->length, error))
        return false;
    struct record variables = {0};
    environment_add_own(&variables, "");
    enum tool_result result =
        tool_run(&(struct names){words, COUNT_OF(words)}, scratch, &variables, error);
    record_free(&variables);
    text_truncate(content, 0);
    if (result != TOOL_SUCCEEDED || !file_read(words[3], SIZE_MAX / 2, content, error))
        return FAIL_WRAP(error, "the generator failed");
    return true;
}

json_t *generator_run(const struct home *home, json_t *request, struct error *error)
{
    struct arena arena = {0};
    struct error ignored;
    char caller[PATH_MAX];
    json_t *answer = NULL;
    struct text content = {0};
    const char *program = NULL;
    const char *scratch =
        build(home, &arena, &program, error) ? scratch_make_folder(&arena, error) : NULL;
    if (scratch) {
        json_object_set_new(request, "scratch", json_string(scratch));
        json_object_set_new(request, "caller",
                            json_string(fs_current_folder(caller) ? caller : scratch));
        json_object_set_new(request, "agent", json_sprintf("%s/runtimes/dotnet", home->data));
        fields_append_json(&content, json_incref(request), JSON_COMPACT);
        if (ask(program, scratch, &content, &arena, error) &&
            !(answer = json_loadb(content.bytes, content.length, 0, NULL)))
            error_set(error, "the generator failed: its answer is not JSON");
        file_remove_tree(scratch, &ignored);
    }
    text_free(&content);
    arena_free(&arena);
    return answer;
}
