#include "base/file.h"

#include "base/utf.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEEPEST_FOLDER = 16
};

bool file_read(const char *path, size_t limit, struct text *content, struct error *error)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL_ERRNO(error, "%s", path);
    char chunk[64 * 1024];
    size_t total = 0;
    ssize_t got = 0;
    while (total <= limit && (got = read(descriptor, chunk, sizeof chunk)) > 0) {
        text_append_bytes(content, chunk, (size_t)got);
        total += (size_t)got;
    }
    if (got < 0)
        error_set_errno(error, "%s", path);
    close(descriptor);
    if (total > limit)
        return FAIL(error, "%s: the file is larger than the limit of %zu bytes", path, limit);
    return got == 0 && (!content->failed || FAIL_MEMORY(error));
}

bool file_read_text(const char *path, size_t limit, struct text *content, struct error *error)
{
    if (!file_read(path, limit, content, error))
        return false;
    utf_normalise_file(content);
    return !content->failed || FAIL_MEMORY(error);
}

bool file_write_all(int descriptor, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool write_and_close(int descriptor, const void *bytes, size_t size)
{
    if (descriptor < 0)
        return false;
    bool written = file_write_all(descriptor, bytes, size);
    int cause = errno;
    if (close(descriptor) != 0)
        return false;
    errno = cause;
    return written;
}

static bool replace_file(const char *path, const void *bytes, size_t size, struct arena *arena,
                         struct error *error)
{
    char *folder = file_folder_of(path, arena);
    char *draft = arena_format(arena, "%s.%ld.tmp", path, (long)getpid());
    if (!folder || !draft)
        return FAIL_MEMORY(error);
    if (!file_make_folders(folder, error))
        return false;
    if (write_and_close(open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), bytes, size) &&
        rename(draft, path) == 0)
        return true;
    error_set_errno(error, "cannot write %s", path);
    unlink(draft);
    return false;
}

bool file_write_atomically(const char *path, const void *bytes, size_t size, struct error *error)
{
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if ((exists && !S_ISREG(status.st_mode)) || strcmp(path, "/dev/stdout") == 0)
        return write_and_close(open(path, O_WRONLY | O_APPEND | O_CLOEXEC), bytes, size) ||
               FAIL_ERRNO(error, "cannot write %s", path);
    // A link keeps pointing at the file that it names.
    char resolved[PATH_MAX];
    struct stat link_status;
    if (exists && lstat(path, &link_status) == 0 && S_ISLNK(link_status.st_mode) &&
        realpath(path, resolved))
        path = resolved;
    struct arena arena = {0};
    bool written = replace_file(path, bytes, size, &arena, error);
    arena_free(&arena);
    return written;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_make_folders(const char *path, struct error *error)
{
    char partial[PATH_MAX];
    size_t length = strlen(path);
    if (length >= sizeof partial)
        return FAIL(error, "%s: the path is too long", path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        memcpy(partial, path, end);
        partial[end] = '\0';
        if (!file_is_folder(partial) && mkdir(partial, 0777) != 0 &&
            !(errno == EEXIST && file_is_folder(partial)))
            return FAIL_ERRNO(error, "cannot make the folder %s", partial);
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path) == 0 || errno == ENOENT ? 0 : -1;
}

bool file_remove_tree(const char *path, struct error *error)
{
    return nftw(path, remove_entry, DEEPEST_FOLDER, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           FAIL_ERRNO(error, "cannot remove %s", path);
}

static bool list_below(const char *folder, const char *suffix, int depth, struct arena *arena,
                       string_array *paths, struct error *error)
{
    if (depth > DEEPEST_FOLDER)
        return FAIL(error, "%s: folders nest more than %d deep", folder, DEEPEST_FOLDER);
    DIR *listing = opendir(folder);
    if (!listing)
        return FAIL_ERRNO(error, "%s", folder);
    bool listed = true;
    for (struct dirent *entry; listed && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        const char *path = arena_format(arena, "%s/%s", folder, entry->d_name);
        if (!path)
            listed = FAIL_MEMORY(error);
        else if (file_is_folder(path))
            listed = list_below(path, suffix, depth + 1, arena, paths, error);
        else if (text_ends_with(path, suffix))
            listed = ARRAY_PUSH(paths, path) || FAIL_MEMORY(error);
    }
    closedir(listing);
    return listed;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

bool file_list(const char *folder, const char *suffix, struct arena *arena, string_array *paths,
               struct error *error)
{
    size_t first = paths->count;
    if (!list_below(folder, suffix, 0, arena, paths, error))
        return false;
    if (paths->count > first)
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    return true;
}

char *file_folder_of(const char *path, struct arena *arena)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return arena_copy(arena, ".", 1);
    return arena_copy(arena, path, slash == path ? 1 : (size_t)(slash - path));
}

const char *file_shorten(const char *path)
{
    char current[PATH_MAX];
    if (!getcwd(current, sizeof current))
        return path;
    size_t length = strlen(current);
    return strncmp(path, current, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}
