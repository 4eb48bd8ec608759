#include "run/selection.h"

#include "platform/wildcard.h"
#include "yaml/node.h"

#include <string.h>

bool selection_includes(const string_array *globs, const char *name)
{
    for (size_t i = 0; i < globs->count; i++) {
        if (strcmp(globs->items[i], name) == 0 || wildcard_matches(globs->items[i], name))
            return true;
    }
    return globs->count == 0;
}

bool selection_add_once(string_array *names, const char *name)
{
    return names_contain(&(struct names){names->items, names->count}, name) ||
           ARRAY_PUSH(names, name);
}

void selection_append_literal(struct text *glob, const char *text)
{
    for (; *text; text++) {
        if (strchr("*?[\\", *text))
            text_append_char(glob, '\\');
        text_append_char(glob, *text);
    }
}

bool selection_append_source(struct text *selector, const char *path, const char *id)
{
    // Outside a folder called "scenarios", an id is the path below the folder that was selected.
    bool needs_folder = strchr(id, '/') && !strstr(path, "/scenarios/");
    const char *exit_info = strrchr(path, '.');
    size_t length = strlen(path);
    if (needs_folder && exit_info && (size_t)(exit_info - path) > strlen(id))
        length = (size_t)(exit_info - path) - strlen(id);
    char source[PATH_MAX];
    snprintf(source, sizeof source, "%.*s", (int)length, path);
    const char *shown = file_shorten(source);
    // On its own, the path could be taken for an option or for a shipped area.
    bool needs_dot = (shown[0] == '-' && shown[1]) || (needs_folder && !fs_is_absolute(shown));
    text_format(selector, "%s%s", needs_dot ? "./" : "", shown);
    return needs_folder;
}
