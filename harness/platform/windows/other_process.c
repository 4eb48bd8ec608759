#include "platform/other_process.h"

#include "platform/windows/win32.h"

bool other_process_inspect(long id, struct other_process *process)
{
    HANDLE handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)id);
    *process = (struct other_process){.own_id = id, .is_access_denied = !handle};
    if (handle)
        return CloseHandle(handle);
    bool exists = GetLastError() == ERROR_ACCESS_DENIED;
    errno = ESRCH;
    return exists;
}

bool other_process_find_orphan(const struct process *child, const char *text, const long *except,
                               size_t except_count)
{
    (void)child, (void)text, (void)except, (void)except_count;
    return false;
}
