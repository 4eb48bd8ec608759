// Chooses between a golden's common file and its variants for a runtime or a version.
#include "golden/golden.h"

#include "base/file.h"
#include "target/version.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool golden_versions_hold(const char *path, const char *versions, const char *version, bool *hold,
                          struct error *error)
{
    struct node_source source = {.path = path, .content = ""};
    struct node range = {.text = versions, .source = &source, .line = 1, .column = 1};
    return version_in_ranges(&range, version, hold, error);
}

// ">=9 <10.0.12" gives FAMILY.from-9-before-10.0.12.
static const char *tag_of(const struct golden_policy *policy, struct arena *arena)
{
    struct text tag = {0};
    text_format(&tag, "%s.", policy->family);
    for (const char *at = policy->variant_versions; *at; at++) {
        if (*at == '<' || *at == '>')
            text_append(&tag, *at == '>' ? (at[1] == '=' ? "from-" : "after-")
                                         : (at[1] == '=' ? "up-to-" : "before-"));
        else if (isdigit((unsigned char)*at) || *at == '.')
            text_append_char(&tag, *at);
        if (isdigit((unsigned char)*at) && at[1] == ' ' && at[1 + strspn(at + 1, " ")])
            text_append_char(&tag, '-');
    }
    const char *copy = tag.failed ? NULL : arena_copy(arena, tag.bytes, tag.length);
    text_free(&tag);
    return copy;
}

// Sets `chosen` if the file is a variant for this version.
static bool consider_file(const char *path, const char *version, struct arena *arena,
                          const char **chosen, struct error *error)
{
    struct golden golden;
    bool holds = false;
    if (!golden_load(path, arena, &golden, error))
        return false;
    if (golden.versions &&
        !golden_versions_hold(file_shorten(path), golden.versions, version, &holds, error))
        return false;
    if (holds && *chosen)
        return FAIL(error, "%s and %s are both for version %s", file_shorten(*chosen),
                    file_shorten(path), version);
    if (holds)
        *chosen = path;
    return true;
}

// Looks through the files PREFIX*.golden.
static bool choose_by_version(const char *prefix, const char *version, struct arena *arena,
                              const char **chosen, struct error *error)
{
    const char *folder = prefix ? file_folder_of(prefix, arena) : NULL;
    if (!folder)
        return FAIL_MEMORY(error);
    string_array paths = {0};
    bool ok = !file_is_folder(folder) || file_list(folder, GOLDEN_SUFFIX, arena, &paths, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        if (text_starts_with(path, prefix) && strchr(path + strlen(prefix), '.'))
            ok = consider_file(path, version, arena, chosen, error);
    }
    free(paths.items);
    return ok;
}

const char *golden_choose(const char *scenario_path, const char *name,
                          const struct golden_policy *policy, struct arena *arena, bool *is_variant,
                          struct error *error)
{
    const char *folder = golden_folder(scenario_path, arena);
    const char *family = policy->family;
    const char *tag = family && policy->variant_versions ? tag_of(policy, arena) : family;
    const char *common = folder ? golden_path(folder, name, NULL, arena) : NULL;
    const char *own = folder ? golden_path(folder, name, tag, arena) : NULL;
    if (!common || !own || (family && !tag)) {
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    const char *chosen = NULL;
    if (family && policy->version && !policy->variant_reason) {
        const char *prefix = arena_format(arena, "%s/%s.%s.", folder, name, family);
        if (!choose_by_version(prefix, policy->version, arena, &chosen, error))
            return NULL;
    }
    if (!chosen && family && (policy->variant_reason || file_exists(own)))
        chosen = own;
    *is_variant = chosen != NULL;
    return chosen ? chosen : common;
}
