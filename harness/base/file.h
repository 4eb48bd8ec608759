// Files and folders. Errors name the path.
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/arena.h"
#include "base/array.h"
#include "base/text.h"
#include "platform/fs.h"
#include "platform/io.h"

typedef ARRAY_OF(const char *) string_array;

// Appends the file's bytes. A file of more than `limit` bytes is refused. The path "-" is
// standard input.
bool file_read(const char *path, size_t limit, struct text *content, struct error *error);
// As file_read, for a file that a person edits: the result is UTF-8 with LF line ends.
bool file_read_text(const char *path, size_t limit, struct text *content, struct error *error);
// Replaces the file at once or not at all, and makes its folders. It keeps the file's permissions,
// and a symbolic link to it. A stream is appended to.
bool file_write_atomically(const char *path, const void *bytes, size_t size, struct error *error);
// Creates the file if it is missing.
bool file_append(const char *path, const void *bytes, size_t size, struct error *error);

// Whether it is a device, a pipe, or an open descriptor such as /dev/stderr.
bool file_is_stream(const char *path);
// Whether both paths lead to one file or folder, which exists.
bool file_is_same(const char *left, const char *right);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_make_folders(const char *path, struct error *error);
// Removes a file, or a folder with all in it, without following links. A missing one is no error.
bool file_remove_tree(const char *path, struct error *error);
void file_remove_empty_folders(const char *path);
// Appends, sorted, the paths of the files below `folder` whose names end in `suffix`, in any case.
// Hidden files and folders are left out.
bool file_list(const char *folder, const char *suffix, struct arena *arena, string_array *paths,
               struct error *error);
// Appends the paths that a wildcard pattern matches, as a shell in `folder` would, and sorts them.
// False when memory runs out.
bool file_find(const char *folder, const char *pattern, struct arena *arena, string_array *paths);
// Sorts the paths from the index `first` on.
void file_sort_paths(string_array *paths, size_t first);
// The folder part of a path, "." if it has none. NULL when memory runs out.
char *file_folder_of(const char *path, struct arena *arena);
// The path as it is best shown: without the current folder, if it lies below it.
const char *file_shorten(const char *path);

#endif
