#include "platform/fs.h"

#include "platform/windows/win32.h"

#include <ctype.h>
#include <wchar.h>

// Without this, a folder cannot be opened.
#define ANY_KIND FILE_FLAG_BACKUP_SEMANTICS

// Other reparse points, such as the files of a synchronised folder, are what they seem.
static bool is_link(HANDLE file)
{
    FILE_ATTRIBUTE_TAG_INFO tag;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &tag, sizeof tag) &&
           (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) &&
           IsReparseTagNameSurrogate(tag.ReparseTag);
}

// Windows counts in steps of 100 ns from 1601. A FAT disk keeps only the time of the last write.
static int64_t change_time_ns(HANDLE file)
{
    const int64_t steps_to_1970 = 116444736000000000;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return 0;
    int64_t steps = (times.ChangeTime.QuadPart ? times.ChangeTime : times.LastWriteTime).QuadPart;
    return steps > steps_to_1970 ? (steps - steps_to_1970) * 100 : 0;
}

static struct fs_status ask_status(const char *path, bool is_of_link)
{
    struct fs_status status = {.kind = FS_MISSING};
    HANDLE file = win32_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                             ANY_KIND | (is_of_link ? FILE_FLAG_OPEN_REPARSE_POINT : 0));
    if (!file)
        return status;
    BY_HANDLE_FILE_INFORMATION about;
    status.kind = FS_OTHER;
    if (GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about)) {
        status.kind = is_of_link && is_link(file)                         ? FS_LINK
                      : about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FS_FOLDER
                                                                          : FS_FILE;
        status.size = (uint64_t)about.nFileSizeHigh << 32 | about.nFileSizeLow;
        status.permissions = about.dwFileAttributes & FILE_ATTRIBUTE_READONLY ? 0444 : 0666;
        status.volume = about.dwVolumeSerialNumber;
        status.number = (uint64_t)about.nFileIndexHigh << 32 | about.nFileIndexLow;
        status.changed_ns = change_time_ns(file);
    }
    CloseHandle(file);
    return status;
}

struct fs_status fs_status(const char *path)
{
    return ask_status(path, false);
}

struct fs_status fs_link_status(const char *path)
{
    return ask_status(path, true);
}

// For a folder, this right is the one to add a file.
bool fs_is_writable(const char *path)
{
    HANDLE file = win32_open(path, FILE_WRITE_DATA, OPEN_EXISTING, ANY_KIND);
    return file && CloseHandle(file);
}

bool fs_set_permissions(const char *path, unsigned permissions)
{
    (void)path;
    (void)permissions;
    return true;
}

uint64_t fs_free_bytes(const char *path)
{
    wchar_t wide[PATH_MAX];
    wchar_t volume[PATH_MAX];
    ULARGE_INTEGER left;
    return win32_widen_path(path, wide) && GetVolumePathNameW(wide, volume, PATH_MAX) &&
                   GetDiskFreeSpaceExW(volume, &left, NULL, NULL)
               ? left.QuadPart
               : UINT64_MAX;
}

uint64_t fs_largest_file(void)
{
    return UINT64_MAX;
}

static bool is_separator(char character)
{
    return character == '/' || character == '\\';
}

bool fs_is_absolute(const char *path)
{
    return is_separator(path[0]) ||
           (isalpha((unsigned char)path[0]) && path[1] == ':' && is_separator(path[2]));
}

void fs_use_slashes(char *path)
{
    while ((path = strchr(path, '\\')))
        *path = '/';
}

bool fs_real_path(const char *path, char resolved[PATH_MAX])
{
    wchar_t wide[PATH_MAX];
    HANDLE file = win32_open(path, 0, OPEN_EXISTING, ANY_KIND);
    if (!file)
        return false;
    DWORD length = GetFinalPathNameByHandleW(file, wide, PATH_MAX, VOLUME_NAME_DOS);
    CloseHandle(file);
    // Some drivers, such as those of RAM disks, cannot tell the final path.
    if (length == 0 && win32_widen_path(path, wide))
        length = (DWORD)wcslen(wide);
    return win32_narrow_path(wide, length, resolved);
}

bool fs_current_folder(char path[PATH_MAX])
{
    return fs_real_path(".", path);
}

bool fs_program_path(char path[PATH_MAX])
{
    wchar_t wide[PATH_MAX];
    char named[PATH_MAX];
    return win32_narrow_path(wide, GetModuleFileNameW(NULL, wide, PATH_MAX), named) &&
           fs_real_path(named, path);
}

// TMP often holds short names such as RUNNER~1, which a runtime would report in their long form.
const char *fs_temporary_folder(void)
{
    static char folder[PATH_MAX];
    wchar_t wide[PATH_MAX];
    char named[PATH_MAX];
    return win32_narrow_path(wide, GetTempPathW(PATH_MAX, wide), named) &&
                   fs_real_path(named, folder) && fs_is_writable(folder)
               ? folder
               : fs_plain_temporary_folder();
}

const char *fs_plain_temporary_folder(void)
{
    static char folder[PATH_MAX];
    const char *system = getenv("SystemRoot");
    snprintf(folder, sizeof folder, "%s/Temp", system ? system : "C:/Windows");
    fs_use_slashes(folder);
    return folder;
}

// A folder gets the rights of its parent, and the user's temporary folder is private.
bool fs_make_folder(const char *path, bool is_private)
{
    (void)is_private;
    wchar_t wide[PATH_MAX];
    return win32_widen_path(path, wide) && win32_check(CreateDirectoryW(wide, NULL));
}

// Windows neither removes nor replaces what is marked read-only. Other systems do.
static void clear_read_only(const wchar_t *path)
{
    DWORD attributes = GetFileAttributesW(path);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY))
        SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
}

bool fs_remove(const char *path)
{
    wchar_t wide[PATH_MAX];
    if (!win32_widen_path(path, wide))
        return false;
    DWORD attributes = GetFileAttributesW(wide);
    if (!win32_check(attributes != INVALID_FILE_ATTRIBUTES))
        return false;
    clear_read_only(wide);
    return win32_check(attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW(wide)
                                                             : DeleteFileW(wide));
}

bool fs_rename(const char *from, const char *to)
{
    enum {
        ATTEMPTS = 80,
        PAUSE_MS = 25
    };
    wchar_t wide_from[PATH_MAX];
    wchar_t wide_to[PATH_MAX];
    if (!win32_widen_path(from, wide_from) || !win32_widen_path(to, wide_to))
        return false;
    clear_read_only(wide_to);
    // A virus scanner may hold a new file for a moment, and then its folder cannot move either.
    for (int attempt = 1; !MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING); attempt++) {
        win32_set_errno();
        if (errno != EACCES || attempt == ATTEMPTS)
            return false;
        Sleep(PAUSE_MS);
    }
    return true;
}

struct fs_listing {
    HANDLE search;
    WIN32_FIND_DATAW found;
    bool has_found;
    bool is_at_file;
    char name[3 * MAX_PATH];
};

struct fs_listing *fs_listing_open(const char *folder)
{
    char pattern[PATH_MAX];
    wchar_t wide[PATH_MAX];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    struct fs_listing *listing = win32_widen_path(pattern, wide) ? malloc(sizeof *listing) : NULL;
    if (!listing)
        return NULL;
    listing->search = FindFirstFileW(wide, &listing->found);
    listing->has_found = listing->search != INVALID_HANDLE_VALUE;
    if (win32_check(listing->has_found))
        return listing;
    free(listing);
    return NULL;
}

const char *fs_listing_next(struct fs_listing *listing)
{
    while (listing->has_found) {
        WideCharToMultiByte(CP_UTF8, 0, listing->found.cFileName, -1, listing->name,
                            sizeof listing->name, NULL, NULL);
        listing->is_at_file = !(listing->found.dwFileAttributes &
                                (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT));
        listing->has_found = FindNextFileW(listing->search, &listing->found);
        if (strcmp(listing->name, ".") != 0 && strcmp(listing->name, "..") != 0)
            return listing->name;
    }
    return NULL;
}

bool fs_listing_is_at_file(const struct fs_listing *listing)
{
    return listing->is_at_file;
}

void fs_listing_close(struct fs_listing *listing)
{
    if (listing)
        FindClose(listing->search);
    free(listing);
}

bool fs_make_link(const char *target, const char *path)
{
    (void)target, (void)path;
    errno = ENOSYS;
    return false;
}
