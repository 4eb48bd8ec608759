// Start-up hooks. No assembly is read, so the file's name says what the real one would do.
#include "coreclr-like/commands/commands.h"

#include <stdlib.h>

#define TYPE_NOT_FOUND 0x80131522U
#define METHOD_THREW 0x80131604U

// What StartupHook.Initialize does in runtimes/dotnet/libraries/Library.cs.
static uint32_t initialize(void)
{
    if (getenv("EPCONFORM_HOOK_THROWS"))
        return METHOD_THREW;
    FILE *log = fopen("hook.txt", "ae");
    if (!log)
        return METHOD_THREW;
    fputs("ran;", log);
    return fclose(log) == 0 ? EVENTPIPE_OK : METHOD_THREW;
}

uint32_t hooks_run(const char *path)
{
    static managed_assembly hook = {.name = "EpConform.Hook", .version = "1.0.0.0"};
    const char *name = path && *path == '/' ? strrchr(path, '/') + 1 : "";
    if (strcmp(name, "EpConform.Listed.dll") == 0)
        return TYPE_NOT_FOUND;
    if (strcmp(name, "EpConform.Hook.dll") != 0)
        return EVENTPIPE_INVALID_ARGUMENT;
    code_load_assembly(&hook);
    return initialize();
}
