#include "base/file.h"

#include "base/utf.h"
#include "platform/fs.h"
#include "platform/io.h"
#include "platform/system.h"
#include "platform/wildcard.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEEPEST_FOLDER = 16
};

bool file_read(const char *path, size_t limit, struct text *content, struct error *error)
{
    int descriptor = strcmp(path, "-") == 0 ? io_open_standard_input() : io_open(path, IO_READ);
    if (descriptor < 0)
        return FAIL_ERRNO(error, "%s", path);
    char chunk[64 * 1024];
    size_t total = 0;
    ssize_t got = 0;
    while (total <= limit && (got = io_read(descriptor, chunk, sizeof chunk)) > 0) {
        text_append_bytes(content, chunk, (size_t)got);
        total += (size_t)got;
    }
    if (got < 0)
        error_set_errno(error, "%s", path);
    io_close(descriptor);
    if (total > limit)
        return FAIL(error, "%s: the file is larger than the limit of %zu bytes", path, limit);
    return content->failed ? FAIL_MEMORY(error) : got == 0;
}

bool file_read_text(const char *path, size_t limit, struct text *content, struct error *error)
{
    if (!file_read(path, limit, content, error))
        return false;
    utf_normalise_file(content);
    return !content->failed || FAIL_MEMORY(error);
}

static bool write_and_close(int descriptor, const void *bytes, size_t size)
{
    if (descriptor < 0)
        return false;
    bool written = io_write_all(descriptor, bytes, size);
    int cause = errno;
    if (!io_close(descriptor))
        return false;
    errno = cause;
    return written;
}

static bool replace_file(const char *path, const void *bytes, size_t size, struct arena *arena,
                         struct error *error)
{
    uint32_t unique = 0;
    system_random(&unique, sizeof unique);
    char *folder = file_folder_of(path, arena);
    char *temporary = arena_format(arena, "%s.%" PRIx32 ".tmp", path, unique);
    if (!folder || !temporary)
        return FAIL_MEMORY(error);
    if (!file_make_folders(folder, error))
        return false;
    int descriptor = io_open(temporary, IO_CREATE_NEW);
    // A private file stays private. Some file systems have no permissions, which is no error.
    struct fs_status old = fs_status(path);
    if (descriptor >= 0 && old.kind == FS_FILE)
        fs_set_permissions(temporary, old.permissions);
    if (write_and_close(descriptor, bytes, size) && fs_rename(temporary, path))
        return true;
    error_set_errno(error, "cannot write %s", path);
    fs_remove(temporary);
    return false;
}

bool file_is_stream(const char *path)
{
    // These name an open descriptor, even if the shell has pointed it at an ordinary file.
    return fs_status(path).kind == FS_OTHER || text_starts_with(path, "/dev/std") ||
           text_starts_with(path, "/dev/fd/") || text_starts_with(path, "/proc/self/fd/");
}

bool file_append(const char *path, const void *bytes, size_t size, struct error *error)
{
    int descriptor = io_open(path, file_exists(path) ? IO_APPEND : IO_CREATE);
    return write_and_close(descriptor, bytes, size) || FAIL_ERRNO(error, "cannot write %s", path);
}

bool file_write_atomically(const char *path, const void *bytes, size_t size, struct error *error)
{
    if (file_is_stream(path) || file_is_folder(path))
        return file_append(path, bytes, size, error);
    // A symbolic link stays, and the file that it points to is replaced, or first created.
    char resolved[PATH_MAX];
    if (fs_link_status(path).kind == FS_LINK) {
        if (!file_exists(path) && !file_append(path, "", 0, error))
            return false;
        if (!fs_real_path(path, resolved))
            return FAIL_ERRNO(error, "cannot write %s", path);
        path = resolved;
    }
    struct arena arena = {0};
    bool written = replace_file(path, bytes, size, &arena, error);
    arena_free(&arena);
    return written;
}

bool file_exists(const char *path)
{
    return fs_status(path).kind != FS_MISSING;
}

bool file_is_folder(const char *path)
{
    return fs_status(path).kind == FS_FOLDER;
}

bool file_is_same(const char *left, const char *right)
{
    struct fs_status one = fs_status(left), other = fs_status(right);
    return one.kind != FS_MISSING && one.kind == other.kind && one.volume == other.volume &&
           one.number == other.number;
}

bool file_make_folders(const char *path, struct error *error)
{
    char parent[PATH_MAX];
    if (!*path || file_is_folder(path))
        return true;
    if (snprintf(parent, sizeof parent, "%s", path) >= PATH_MAX)
        return FAIL(error, "%s: the path is too long", path);
    // From the end, since the start of a path such as //server/share is no folder.
    char *slash = strrchr(parent, '/');
    *(slash ? slash : parent) = '\0';
    if (!file_make_folders(parent, error))
        return false;
    if (fs_make_folder(path, false) || (errno == EEXIST && file_is_folder(path)))
        return true;
    return FAIL_ERRNO(error, "cannot make the folder %s", path);
}

// Removes what it can, and leaves errno set if the path itself stays.
static bool remove_tree(const char *path, bool keeps_files)
{
    bool is_folder = fs_link_status(path).kind == FS_FOLDER;
    struct fs_listing *listing = is_folder ? fs_listing_open(path) : NULL;
    for (const char *name; listing && (name = fs_listing_next(listing));) {
        struct text inner = {0};
        text_format(&inner, "%s/%s", path, name);
        if (!inner.failed)
            remove_tree(text_string(&inner), keeps_files);
        text_free(&inner);
    }
    fs_listing_close(listing);
    return (keeps_files && !is_folder) || fs_remove(path) || errno == ENOENT;
}

bool file_remove_tree(const char *path, struct error *error)
{
    return remove_tree(path, false) || FAIL_ERRNO(error, "cannot remove %s", path);
}

void file_remove_empty_folders(const char *path)
{
    remove_tree(path, true);
}

static bool list_below(const char *folder, const char *suffix, int depth, struct arena *arena,
                       string_array *paths, struct error *error)
{
    if (depth > DEEPEST_FOLDER)
        return FAIL(error, "%s: folders nest more than %d deep", folder, DEEPEST_FOLDER);
    struct fs_listing *listing = fs_listing_open(folder);
    if (!listing)
        return FAIL_ERRNO(error, "%s", folder);
    bool listed = true;
    for (const char *name; listed && (name = fs_listing_next(listing));) {
        if (name[0] == '.')
            continue;
        const char *path = arena_format(arena, "%s/%s", folder, name);
        if (!path)
            listed = FAIL_MEMORY(error);
        else if (!fs_listing_is_at_file(listing) && file_is_folder(path))
            listed = list_below(path, suffix, depth + 1, arena, paths, error);
        else if (strlen(path) >= strlen(suffix) &&
                 strcasecmp(path + strlen(path) - strlen(suffix), suffix) == 0)
            listed = ARRAY_PUSH(paths, path) || FAIL_MEMORY(error);
    }
    fs_listing_close(listing);
    return listed;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void file_sort_paths(string_array *paths, size_t first)
{
    if (paths->count > first)
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
}

bool file_list(const char *folder, const char *suffix, struct arena *arena, string_array *paths,
               struct error *error)
{
    size_t first = paths->count;
    if (!list_below(folder, suffix, 0, arena, paths, error))
        return false;
    file_sort_paths(paths, first);
    return true;
}

// `pattern` is what is left to match below `found`, which is empty or ends with a slash.
static bool find_below(const char *found, const char *pattern, struct arena *arena,
                       string_array *paths)
{
    if (!found || !*pattern)
        return found && (fs_link_status(found).kind == FS_MISSING || ARRAY_PUSH(paths, found));
    size_t length = strcspn(pattern, "/");
    const char *slash = pattern[length] ? "/" : "";
    const char *rest = pattern + length + strlen(slash);
    const char *part = arena_copy(arena, pattern, length);
    if (!part || !strpbrk(part, "*?[\\"))
        return part &&
               find_below(arena_format(arena, "%s%s%s", found, part, slash), rest, arena, paths);
    struct fs_listing *listing = fs_listing_open(*found ? found : ".");
    bool listed = true;
    for (const char *name; listing && listed && (name = fs_listing_next(listing));) {
        if ((name[0] != '.' || part[0] == '.') && wildcard_matches(part, name))
            listed =
                find_below(arena_format(arena, "%s%s%s", found, name, slash), rest, arena, paths);
    }
    fs_listing_close(listing);
    return listed;
}

bool file_find(const char *folder, const char *pattern, struct arena *arena, string_array *paths)
{
    const char *start = fs_is_absolute(pattern) ? "" : arena_format(arena, "%s/", folder);
    bool listed = find_below(start, pattern, arena, paths);
    file_sort_paths(paths, 0);
    return listed;
}

char *file_folder_of(const char *path, struct arena *arena)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_copy(arena, ".", 1);
    // The top folder keeps its slash: "/" or "C:/".
    bool is_top = slash == strchr(path, '/') && fs_is_absolute(path);
    return arena_copy(arena, path, (size_t)(slash - path) + is_top);
}

const char *file_shorten(const char *path)
{
    char current[PATH_MAX];
    if (!fs_current_folder(current))
        return path;
    size_t length = strlen(current);
    return strncmp(path, current, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}
