#include "platform/system.h"

#include "platform/fs.h"
#include "platform/windows/win32.h"

#include <bcrypt.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <timeapi.h>
#include <wchar.h>

const struct system_traits system_traits = {
    .is_windows = true,
    .program_suffix = ".exe",
    .path_separators = "/\\",
    // Without SystemRoot, sockets and cryptography do not load. A .NET host looks in ProgramFiles.
    .inherited_variables = (const char *const[]){"PATH", "SystemRoot", "SystemDrive", "windir",
                                                 "ProgramFiles", "ProgramFiles(x86)", NULL},
    .folder_variables = (const char *const[]){"HOME", "TMPDIR", "USERPROFILE", "TEMP", "TMP", NULL},
};

// The console outlives this process, and gets its settings back.
static struct {
    UINT code_page;
    HANDLE screen;
    DWORD mode;
} console;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(console.code_page);
    SetConsoleMode(console.screen, console.mode);
}

static bool prepare_console(DWORD stream)
{
    console.screen = GetStdHandle(stream);
    if (!GetConsoleMode(console.screen, &console.mode))
        return false;
    console.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    SetConsoleMode(console.screen,
                   console.mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    atexit(restore_console);
    return true;
}

// The arguments that main gets are in the local code page, which lacks most characters.
static void replace_arguments(int *argc, char ***argv)
{
    int count;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    static char **narrow;
    narrow = wide ? calloc((size_t)count + 1, sizeof *narrow) : NULL;
    int done = 0;
    while (narrow && done < count && (narrow[done] = win32_narrow(wide[done])))
        done++;
    LocalFree((void *)wide);
    if (narrow && done == count) {
        fs_use_slashes(narrow[0]);
        *argc = count;
        *argv = narrow;
    }
}

void system_prepare(int *argc, char ***argv)
{
    replace_arguments(argc, argv);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // The C library would hold back progress and errors that go to a file or a pipe.
    setvbuf(stderr, NULL, _IONBF, 0);
    if (!prepare_console(STD_OUTPUT_HANDLE))
        prepare_console(STD_ERROR_HANDLE);
    // Children inherit this: one that crashes or lacks a library must not wait at a dialog.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    // Otherwise the shortest wait is about 16 ms.
    timeBeginPeriod(1);
}

char *const *system_environment(void)
{
    static char *const none[] = {NULL};
    static char **variables;
    wchar_t *block = variables ? NULL : GetEnvironmentStringsW();
    if (block) {
        size_t count = 0;
        for (const wchar_t *entry = block; *entry; entry += wcslen(entry) + 1)
            count++;
        variables = calloc(count + 1, sizeof *variables);
        count = 0;
        // Names that start with '=' are the shell's notes of each drive's current folder.
        for (const wchar_t *entry = block; variables && *entry; entry += wcslen(entry) + 1) {
            if (*entry != L'=' && (variables[count] = win32_narrow(entry)))
                count++;
        }
        FreeEnvironmentStringsW(block);
    }
    return variables ? variables : none;
}

char *windows_getenv(const char *name)
{
    size_t length = strlen(name);
    for (char *const *entry = system_environment(); *entry; entry++) {
        if (strncasecmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    }
    return NULL;
}

size_t system_core_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    return allowed ? (size_t)__builtin_popcountll(allowed) : 1;
}

bool system_random(void *bytes, size_t size)
{
    return BCRYPT_SUCCESS(
        BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}
