#include "target/name.h"

#include "base/file.h"
#include "target/version.h"

#include <ctype.h>

static bool is_path(const char *text, const char *folder, struct arena *arena)
{
    const char *path = fs_is_absolute(text) ? text : arena_format(arena, "%s/%s", folder, text);
    return path && file_exists(path);
}

// The colon of a drive, as in C:/targets/mine.yaml, starts no argument.
static char *find_colon(char *text)
{
    return strchr(text + (fs_is_absolute(text) && text[1] == ':' ? 2 : 0), ':');
}

// These become parts of a folder's name and of commands, so they hold nothing else.
static bool is_platform(const char *text)
{
    return isalpha((unsigned char)*text) &&
           text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789.-")] == '\0';
}

static bool parse_build(char *build, const char *text, struct target_name *name,
                        struct error *error)
{
    char *slash = strchr(build, '/');
    if (slash)
        *slash = '\0';
    name->version = build;
    name->platform = slash ? slash + 1 : NULL;
    if (!version_is_name(build))
        return FAIL(error, "in '%s', a version such as 10 or 10.0.12 must follow the @", text);
    return !slash || is_platform(name->platform) ||
           FAIL(error, "in '%s', a platform such as linux-arm64 must follow the /", text);
}

bool target_name_parse(const char *text, const char *folder, struct arena *arena,
                       struct target_name *name, struct error *error)
{
    char *stem = arena_copy(arena, text, strlen(text));
    *name = (struct target_name){.stem = stem};
    if (!stem)
        return FAIL_MEMORY(error);
    if (is_path(stem, folder, arena) && !file_is_folder(stem))
        return true;
    char *colon = find_colon(stem);
    if (colon) {
        *colon = '\0';
        name->argument = colon + 1;
    }
    char *last = colon ? colon + 1 : stem;
    char *at = strrchr(last, '@');
    if (!at || (colon && (is_path(last, folder, arena) || !version_is_name(at + 1))))
        return true;
    *at = '\0';
    // A folder called a@b may hold a file that is missing.
    if (!colon && strchr(stem, '/') && !is_path(stem, folder, arena)) {
        *at = '@';
        return true;
    }
    return parse_build(at + 1, text, name, error);
}

const char *target_name_format(const struct target_name *name, const char *version,
                               struct arena *arena)
{
    return arena_format(arena, "%s%s%s%s%s%s%s", name->stem, name->argument ? ":" : "",
                        name->argument ? name->argument : "", version ? "@" : "",
                        version ? version : "", name->platform ? "/" : "",
                        name->platform ? name->platform : "");
}
