#include "platform/windows/win32.h"

#include "platform/fs.h"

#include <wchar.h>

// A long path needs one of these, after which the system tidies nothing in it. A share's prefix
// takes the place of the first of its two backslashes.
#define LONG_PREFIX L"\\\\?\\"
#define LONG_SHARE_PREFIX LONG_PREFIX L"UNC"

static const struct {
    DWORD code;
    int cause;
} causes[] = {
    {ERROR_FILE_NOT_FOUND, ENOENT},
    {ERROR_PATH_NOT_FOUND, ENOENT},
    {ERROR_INVALID_DRIVE, ENOENT},
    {ERROR_BAD_NETPATH, ENOENT},
    {ERROR_BAD_NET_NAME, ENOENT},
    {ERROR_INVALID_NAME, ENOENT},
    {ERROR_DIRECTORY, ENOTDIR},
    {ERROR_DIR_NOT_EMPTY, ENOTEMPTY},
    {ERROR_FILE_EXISTS, EEXIST},
    {ERROR_ALREADY_EXISTS, EEXIST},
    {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
    {ERROR_ACCESS_DENIED, EACCES},
    {ERROR_SHARING_VIOLATION, EACCES},
    {ERROR_LOCK_VIOLATION, EACCES},
    {ERROR_WRITE_PROTECT, EROFS},
    {ERROR_NOT_SAME_DEVICE, EXDEV},
    {ERROR_DISK_FULL, ENOSPC},
    {ERROR_HANDLE_DISK_FULL, ENOSPC},
    {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    {ERROR_OUTOFMEMORY, ENOMEM},
    {ERROR_COMMITMENT_LIMIT, ENOMEM},
    {ERROR_TOO_MANY_OPEN_FILES, EMFILE},
    {ERROR_BAD_EXE_FORMAT, ENOEXEC},
    {ERROR_EXE_MACHINE_TYPE_MISMATCH, ENOEXEC},
    {ERROR_PIPE_BUSY, EBUSY},
    {ERROR_BROKEN_PIPE, EPIPE},
    {ERROR_NO_DATA, EPIPE},
    {ERROR_PIPE_NOT_CONNECTED, EPIPE},
    {WSAECONNRESET, EPIPE},
    {WSAECONNABORTED, EPIPE},
    {WSAEWOULDBLOCK, EAGAIN},
    {WSAEADDRINUSE, EBUSY},
};

void win32_set_errno(void)
{
    DWORD code = GetLastError();
    errno = EIO;
    for (size_t i = 0; i < ARRAYSIZE(causes); i++) {
        if (causes[i].code == code)
            errno = causes[i].cause;
    }
}

bool win32_check(BOOL succeeded)
{
    if (!succeeded)
        win32_set_errno();
    return succeeded;
}

wchar_t *win32_widen(const char *text)
{
    size_t room = strlen(text) + 1;
    wchar_t *wide = calloc(room, sizeof *wide);
    if (wide)
        MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, (int)room);
    return wide;
}

char *win32_narrow(const wchar_t *text)
{
    size_t room = 3 * wcslen(text) + 1;
    char *narrow = calloc(room, 1);
    if (narrow)
        WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, (int)room, NULL, NULL);
    return narrow;
}

bool win32_widen_path(const char *path, wchar_t wide[PATH_MAX])
{
    enum {
        LONGEST_PLAIN_FOLDER = MAX_PATH - sizeof "12345678.123", // a short name must fit in it
        PREFIX_ROOM = 8
    };
    wchar_t given[PATH_MAX];
    errno = *path ? ENAMETOOLONG : ENOENT;
    if (!*path || !MultiByteToWideChar(CP_UTF8, 0, path, -1, given, PATH_MAX))
        return false;
    DWORD length = GetFullPathNameW(given, PATH_MAX, wide, NULL);
    if (length == 0 || length >= PATH_MAX - PREFIX_ROOM)
        return false;
    bool is_share = wide[0] == L'\\';
    if (length <= LONGEST_PLAIN_FOLDER || (is_share && (wide[2] == L'?' || wide[2] == L'.')))
        return true;
    const wchar_t *prefix = is_share ? LONG_SHARE_PREFIX : LONG_PREFIX;
    wmemmove(wide + wcslen(prefix), wide + is_share, length + 1);
    wmemcpy(wide, prefix, wcslen(prefix));
    return true;
}

static bool skip(const wchar_t **text, const wchar_t *prefix)
{
    bool is_there = wcsncmp(*text, prefix, wcslen(prefix)) == 0;
    if (is_there)
        *text += wcslen(prefix);
    return is_there;
}

bool win32_narrow_path(const wchar_t *wide, DWORD length, char path[PATH_MAX])
{
    errno = ENAMETOOLONG;
    if (!win32_check(length > 0) || length >= PATH_MAX)
        return false;
    bool is_share = skip(&wide, LONG_SHARE_PREFIX L"\\");
    skip(&wide, LONG_PREFIX);
    char *rest = stpcpy(path, is_share ? "//" : "");
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, rest, PATH_MAX - (int)(rest - path), NULL, NULL))
        return false;
    fs_use_slashes(path);
    size_t end = strlen(path);
    if (end > strlen("C:/") && path[end - 1] == '/')
        path[end - 1] = '\0';
    return true;
}

HANDLE win32_open(const char *path, DWORD access, DWORD disposition, DWORD flags)
{
    wchar_t wide[PATH_MAX];
    if (!win32_widen_path(path, wide))
        return NULL;
    HANDLE file = CreateFileW(wide, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                              NULL, disposition, flags, NULL);
    return win32_check(file != INVALID_HANDLE_VALUE) ? file : NULL;
}
