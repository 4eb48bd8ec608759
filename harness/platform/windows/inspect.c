#include "platform/inspect.h"

#include "platform/windows/win32.h"

struct process_resources process_resources(const struct process *process)
{
    struct process_resources resources = {-1, -1, -1};
    HANDLE handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)process->id);
    DWORD count;
    if (!handle)
        return resources;
    if (GetProcessHandleCount(handle, &count))
        resources.descriptors = count;
    CloseHandle(handle);
    return resources;
}

size_t process_threads(const struct process *process, struct process_thread *threads,
                       size_t capacity)
{
    (void)process;
    (void)threads;
    (void)capacity;
    return 0;
}
