// Files and folders by name. Paths are UTF-8, and those that come from here are separated by `/` on
// every system. A function that fails leaves the cause in errno.
#ifndef PLATFORM_FS_H
#define PLATFORM_FS_H

#include "platform/libc.h"

#include <stdbool.h>
#include <stdint.h>

enum fs_kind {
    FS_MISSING, // or out of reach
    FS_FILE,
    FS_FOLDER,
    FS_LINK,
    FS_OTHER, // a device, a pipe or a socket
};

struct fs_status {
    enum fs_kind kind;
    uint64_t size;
    unsigned permissions;    // as chmod takes them
    uint64_t volume, number; // together they tell one file from all others
    int64_t changed_ns;      // since 1970; unlike the date of a file, no tool sets it back
};

struct fs_status fs_status(const char *path);
// As fs_status, but of a link itself.
struct fs_status fs_link_status(const char *path);
bool fs_is_writable(const char *path);
// Windows has none, and does nothing.
bool fs_set_permissions(const char *path, unsigned permissions);
// What is left on the path's disk, or UINT64_MAX if that is not known.
uint64_t fs_free_bytes(const char *path);
// The size at which this process and its children can no longer write to a file.
uint64_t fs_largest_file(void);

bool fs_is_absolute(const char *path);
// Replaces the other separators that this system lets people type.
void fs_use_slashes(char *path);
// The absolute path of something that exists, with no link in it.
bool fs_real_path(const char *path, char resolved[PATH_MAX]);
bool fs_current_folder(char path[PATH_MAX]);
bool fs_program_path(char path[PATH_MAX]);
// The user's folder for temporary files if it can be written, and otherwise the system's.
const char *fs_temporary_folder(void);
// The system's own.
const char *fs_plain_temporary_folder(void);

// Only its owner may look into a private folder. If it is there already, errno is EEXIST.
bool fs_make_folder(const char *path, bool is_private);
// A symbolic link. Windows makes none.
bool fs_make_link(const char *target, const char *path);
// Removes a file, a link or an empty folder.
bool fs_remove(const char *path);
// Moves a file, in place of any that has the new name.
bool fs_rename(const char *from, const char *to);

// NULL if the folder cannot be read.
struct fs_listing *fs_listing_open(const char *folder);
// The next name, valid until the next call; NULL at the end. It leaves out "." and "..".
const char *fs_listing_next(struct fs_listing *listing);
// Whether the listing itself shows the latest name to be a plain file, which saves asking
// fs_status.
bool fs_listing_is_at_file(const struct fs_listing *listing);
// Takes NULL too.
void fs_listing_close(struct fs_listing *listing);

#endif
