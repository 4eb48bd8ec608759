// Drafts a target file from what `doctor` has learnt of a runtime.
#include "doctor/doctor.h"
#include "platform/system.h"
#include "scenario/basic_capabilities.h"
#include "scenario/capabilities.h"
#include "target/name.h"

#include <string.h>

// The shipped target whose capabilities and goldens fit a runtime, by the name in its hello line.
static const struct similar_target {
    const char *runtime;
    const char *target;
    bool shares_defects;
} similar_targets[] = {
    {"coreclr", "dotnet", true},
    {"nativeaot", "nativeaot", true},
    {"mono", "mono-like", false},
    {"coreclr-like", "coreclr-like", true},
    {"nativeaot-like", "nativeaot-like", true},
    {"mono-like", "mono-like", true},
};

static void append_word(struct text *out, const char *word, bool is_file)
{
    char folder[PATH_MAX];
    struct text whole = {0};
    if (is_file && !fs_is_absolute(word) && fs_current_folder(folder))
        text_format(&whole, "%s/", folder);
    text_append(&whole, is_file && text_starts_with(word, "./") ? word + 2 : word);

    struct text literal = {0};
    for (const char *next = text_string(&whole); *next; next++) {
        if (text_starts_with(next, "${"))
            text_append_char(&literal, '$');
        text_append_char(&literal, *next);
    }
    text_append_quoted(out, text_string(&literal), literal.length);
    out->failed |= whole.failed || literal.failed;
    text_free(&whole);
    text_free(&literal);
}

void doctor_draft_command(struct text *out, const string_array *words)
{
    text_append(out, "command:\n");
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        text_append(out, "  - ");
        append_word(out, word,
                    file_exists(word) && (strpbrk(word, system_traits.path_separators) ||
                                          (i > 0 && !file_is_folder(word))));
        text_append_char(out, '\n');
    }
}

// The paths in the name are made absolute, since the draft may be in another folder.
static void append_parent(struct text *out, const char *typed)
{
    struct arena arena = {0};
    struct target_name name;
    struct error unused;
    char file[PATH_MAX], argument[PATH_MAX];
    bool is_parsed = target_name_parse(typed, ".", &arena, &name, &unused);
    if (is_parsed && strpbrk(name.stem, "/.") && fs_real_path(name.stem, file))
        name.stem = file;
    if (is_parsed && name.argument && fs_real_path(name.argument, argument))
        name.argument = argument;
    const char *whole = is_parsed ? target_name_format(&name, name.version, &arena) : NULL;
    text_append(out, "extends: ");
    append_word(out, whole ? whole : typed, false);
    text_append_char(out, '\n');
    arena_free(&arena);
}

static void append_capabilities(struct text *out, const struct definitions *definitions)
{
    text_append(out, "# Declare what else the runtime is meant to do. Begin with the sets.\n"
                     "# capabilities:\n");
    struct capability capability;
    for (size_t i = 0; capability_at(definitions, i, &capability); i++) {
        if (names_contain(&basic_capabilities, capability.name))
            continue;
        if (capability.starts_group)
            text_format(out, "#   # %s\n", capability.group);
        text_format(out, "#   - %s  # %s\n", capability.name, capability.description);
    }
}

void doctor_draft(struct text *out, const struct target *target, const string_array *words,
                  const struct definitions *definitions)
{
    text_format_safely(
        out, "# Drafted by 'epconform doctor' for %s. docs/targets.md describes every key.\n",
        target->runtime);
    text_append(out, "format: 1\n");
    const struct similar_target *similar = NULL;
    for (size_t i = 0; i < COUNT_OF(similar_targets); i++) {
        if (strcmp(similar_targets[i].runtime, target->runtime) == 0)
            similar = &similar_targets[i];
    }
    if (words->count == 0) {
        append_parent(out, target->name);
    } else {
        if (similar)
            text_format(out, "extends: %s\n%s", similar->target,
                        similar->shares_defects ? "" : "inherit-known-failures: false\n");
        doctor_draft_command(out, words);
    }
    text_append(out, "\n# For an emulator or a slow machine.\n# deadline-factor: 4\n"
                     "\n# 'epconform run --draft-known-failures FILE' writes such a file.\n"
                     "# known-failures: known-failures.yaml\n\n");
    text_append(out, "# Every runtime is taken to have these, unless `without` names them:\n#");
    for (size_t i = 0; i < basic_capabilities.count; i++)
        text_format(out, " %s", basic_capabilities.items[i]);
    text_append(out, "\n\n");
    if (similar || words->count == 0)
        text_append(out, "# Inherited capabilities that this build lacks.\n# without: [sampler]\n");
    else
        append_capabilities(out, definitions);
}
