// Finds a program, and builds the command line and environment that CreateProcessW takes.
#include "platform/fs.h"
#include "platform/process.h"
#include "platform/windows/win32.h"

#include <wchar.h>

static bool try_program(const char *folder, int folder_length, const char *name,
                        char path[PATH_MAX])
{
    static const char *const suffixes[] = {".exe", ""};
    for (size_t i = 0; i < ARRAYSIZE(suffixes); i++) {
        snprintf(path, PATH_MAX, "%.*s%s%s%s", folder_length, folder, folder_length ? "/" : "",
                 name, suffixes[i]);
        if (fs_status(path).kind == FS_FILE)
            return true;
    }
    errno = ENOENT;
    return false;
}

// CreateProcessW would look in the current folder first, and add ".exe" only to a bare name.
bool process_find_program(const char *name, char path[PATH_MAX])
{
    if (strpbrk(name, "/\\"))
        return try_program("", 0, name, path);
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        rest += strspn(rest, ";\"");
        size_t length = strcspn(rest, ";\"");
        if (length > 0 && try_program(rest, (int)length, name, path))
            return true;
        rest += length;
    }
    errno = ENOENT;
    return false;
}

// Backslashes are doubled where a quote follows them, and only there.
static char *put_quoted(char *at, const char *word)
{
    *at++ = '"';
    for (;; word++) {
        size_t backslashes = strspn(word, "\\");
        word += backslashes;
        size_t count = *word == '"' ? 2 * backslashes + 1 : *word ? backslashes : 2 * backslashes;
        at = (char *)memset(at, '\\', count) + count;
        if (!*word)
            break;
        *at++ = *word;
    }
    *at++ = '"';
    return at;
}

wchar_t *command_join_arguments(const char *const *arguments)
{
    size_t room = 1;
    for (size_t i = 0; arguments[i]; i++)
        room += 2 * strlen(arguments[i]) + strlen("\"\" ");
    char *line = calloc(room, 1);
    if (!line)
        return NULL;
    char *at = line;
    for (size_t i = 0; arguments[i]; i++) {
        const char *word = arguments[i];
        char *start = stpcpy(at, i > 0 ? " " : "");
        at = *word && !strpbrk(word, " \t\n\v\"") ? stpcpy(start, word) : put_quoted(start, word);
        // Some programs, cmd.exe among them, take a slash in their own name for an option.
        while (i == 0 && (start = strchr(start, '/')))
            *start = '\\';
    }
    wchar_t *wide = win32_widen(line);
    free(line);
    return wide;
}

static int compare_names(const wchar_t *left, const wchar_t *right)
{
    return CompareStringOrdinal(left, (int)wcscspn(left, L"="), right, (int)wcscspn(right, L"="),
                                TRUE) -
           CSTR_EQUAL;
}

// The block must be sorted by name without regard to case. Of names that differ only in that, the
// last one stays.
wchar_t *command_join_environment(const char *const *variables)
{
    size_t room = 2;
    size_t count = 0;
    for (; variables[count]; count++)
        room += strlen(variables[count]) + 1;
    wchar_t *block = calloc(room, sizeof *block);
    wchar_t *end = block;
    while (block && count-- > 0) {
        wchar_t *entry = win32_widen(variables[count]);
        if (!entry) {
            free(block);
            return NULL;
        }
        wchar_t *at = block;
        while (at < end && compare_names(at, entry) < 0)
            at += wcslen(at) + 1;
        if (at == end || compare_names(at, entry) > 0) {
            size_t size = wcslen(entry) + 1;
            wmemmove(at + size, at, (size_t)(end - at));
            wmemcpy(at, entry, size);
            end += size;
        }
        free(entry);
    }
    return block;
}
