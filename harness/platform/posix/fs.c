#include "platform/fs.h"

#include "platform/posix/posix.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static struct fs_status ask_status(int (*ask)(const char *, struct stat *), const char *path)
{
    struct stat status;
    if (ask(path, &status) != 0)
        return (struct fs_status){.kind = FS_MISSING};
    enum fs_kind kind = S_ISREG(status.st_mode)   ? FS_FILE
                        : S_ISDIR(status.st_mode) ? FS_FOLDER
                        : S_ISLNK(status.st_mode) ? FS_LINK
                                                  : FS_OTHER;
    return (struct fs_status){kind,
                              (uint64_t)status.st_size,
                              status.st_mode & 0777,
                              (uint64_t)status.st_dev,
                              status.st_ino,
                              (int64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec};
}

struct fs_status fs_status(const char *path)
{
    return ask_status(stat, path);
}

struct fs_status fs_link_status(const char *path)
{
    return ask_status(lstat, path);
}

bool fs_is_writable(const char *path)
{
    return access(path, W_OK) == 0;
}

bool fs_set_permissions(const char *path, unsigned permissions)
{
    return chmod(path, (mode_t)permissions) == 0;
}

uint64_t fs_free_bytes(const char *path)
{
    struct statvfs disk;
    return statvfs(path, &disk) == 0 && disk.f_blocks > 0 ? disk.f_bavail * disk.f_frsize
                                                          : UINT64_MAX;
}

uint64_t fs_largest_file(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

bool fs_is_absolute(const char *path)
{
    return path[0] == '/';
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems change the path
void fs_use_slashes(char *path)
{
    (void)path;
}

bool fs_real_path(const char *path, char resolved[PATH_MAX])
{
    return realpath(path, resolved) != NULL;
}

bool fs_current_folder(char path[PATH_MAX])
{
    return getcwd(path, PATH_MAX) != NULL;
}

bool fs_program_path(char path[PATH_MAX])
{
    return fs_real_path(HAS_LINUX_FEATURES ? "/proc/self/exe" : program_path_from_argv, path);
}

const char *fs_temporary_folder(void)
{
    const char *chosen = getenv("TMPDIR");
    return chosen && fs_status(chosen).kind == FS_FOLDER && fs_is_writable(chosen)
               ? chosen
               : fs_plain_temporary_folder();
}

const char *fs_plain_temporary_folder(void)
{
    return "/tmp";
}

bool fs_make_folder(const char *path, bool is_private)
{
    return mkdir(path, is_private ? 0700 : 0777) == 0;
}

bool fs_remove(const char *path)
{
    return remove(path) == 0;
}

bool fs_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

struct fs_listing {
    DIR *folder;
    const struct dirent *entry;
};

struct fs_listing *fs_listing_open(const char *folder)
{
    struct fs_listing *listing = calloc(1, sizeof *listing);
    if (listing && (listing->folder = opendir(folder)))
        return listing;
    free(listing);
    return NULL;
}

const char *fs_listing_next(struct fs_listing *listing)
{
    while ((listing->entry = readdir(listing->folder))) {
        const char *name = listing->entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            return name;
    }
    return NULL;
}

bool fs_listing_is_at_file(const struct fs_listing *listing)
{
    return listing->entry->d_type == DT_REG;
}

void fs_listing_close(struct fs_listing *listing)
{
    if (listing)
        closedir(listing->folder);
    free(listing);
}

bool fs_make_link(const char *target, const char *path)
{
    return symlink(target, path) == 0;
}
