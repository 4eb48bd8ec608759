// A child and all that it starts are in a job object of their own. The job is killed when its last
// handle is closed, which is at the latest when this process dies.
#include "platform/process.h"

#include "platform/clock.h"
#include "platform/windows/channel_kind.h"

// mingw-w64 10 lacks this name. Windows has had the attribute since version 10.
#define JOB_LIST_ATTRIBUTE ProcThreadAttributeValue(13, FALSE, TRUE, FALSE)

enum {
    INPUT_END,
    OUTPUT_END,
    ERRORS_END,
    END_COUNT,
    BUSY_WATCH_MS = 100,
    EXIT_TIMEOUT_MS = 10000,
};

struct process_handles {
    HANDLE process;
    HANDLE job; // a worker has none
};

static bool open_job(HANDLE *job)
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                                       JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION};
    *job = CreateJobObjectW(NULL, NULL);
    return win32_check(*job && SetInformationJobObject(*job, JobObjectExtendedLimitInformation,
                                                       &limits, sizeof limits));
}

// A copy that a child can inherit, or NULL if this process has no such stream.
static HANDLE share_stream(DWORD stream)
{
    HANDLE self = GetCurrentProcess(), copy = NULL;
    DuplicateHandle(self, GetStdHandle(stream), self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return copy;
}

static bool open_streams(struct process *process, HANDLE ends[END_COUNT],
                         const struct process_start_info *info)
{
    bool shares_errors = info->role == PROCESS_WORKER;
    if (info->role >= PROCESS_FOREGROUND) {
        ends[INPUT_END] = share_stream(STD_INPUT_HANDLE);
        ends[OUTPUT_END] = share_stream(
            info->role == PROCESS_FOREGROUND_TO_ERRORS ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE);
        ends[ERRORS_END] = share_stream(STD_ERROR_HANDLE);
        return true;
    }
    process->input = channel_open_pipe(&ends[INPUT_END]);
    process->output = process->input ? channel_open_pipe(&ends[OUTPUT_END]) : NULL;
    if (!process->output)
        return false;
    if (shares_errors)
        ends[ERRORS_END] = share_stream(STD_ERROR_HANDLE);
    else
        process->errors = channel_open_pipe(&ends[ERRORS_END]);
    return shares_errors || process->errors;
}

// The child inherits its three streams and nothing else. The list points into both arguments.
static LPPROC_THREAD_ATTRIBUTE_LIST list_attributes(HANDLE ends[END_COUNT], HANDLE *job)
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 2, 0, &size);
    LPPROC_THREAD_ATTRIBUTE_LIST list = malloc(size);
    size_t end_count = ends[ERRORS_END] ? END_COUNT : ERRORS_END;
    if (list && InitializeProcThreadAttributeList(list, 2, 0, &size) &&
        UpdateProcThreadAttribute(list, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, (void *)ends,
                                  end_count * sizeof *ends, NULL, NULL) &&
        (!*job || UpdateProcThreadAttribute(list, 0, JOB_LIST_ATTRIBUTE, (void *)job, sizeof *job,
                                            NULL, NULL)))
        return list;
    win32_set_errno();
    free(list);
    return NULL;
}

static bool create(struct process *process, const struct process_start_info *info,
                   HANDLE ends[END_COUNT])
{
    // A target gets a hidden console, and a worker a group, so that neither gets the user's
    // Ctrl+C.
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT;
    if (info->role < PROCESS_FOREGROUND)
        flags |= info->role == PROCESS_WORKER ? CREATE_NEW_PROCESS_GROUP : CREATE_NO_WINDOW;
    STARTUPINFOEXW start = {{.cb = sizeof start,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = ends[INPUT_END],
                             .hStdOutput = ends[OUTPUT_END],
                             .hStdError = ends[ERRORS_END]},
                            list_attributes(ends, &process->handles->job)};
    char found[PATH_MAX];
    wchar_t folder[PATH_MAX], program[PATH_MAX];
    wchar_t *line = command_join_arguments(info->arguments);
    wchar_t *environment = info->environment ? command_join_environment(info->environment) : NULL;
    bool is_ready = start.lpAttributeList && line && (environment || !info->environment) &&
                    (!info->folder || win32_widen_path(info->folder, folder)) &&
                    process_find_program(info->arguments[0], found) &&
                    win32_widen_path(found, program);
    PROCESS_INFORMATION made;
    bool created = is_ready && win32_check(CreateProcessW(program, line, NULL, NULL, TRUE, flags,
                                                          environment, info->folder ? folder : NULL,
                                                          &start.StartupInfo, &made));
    if (created) {
        CloseHandle(made.hThread);
        process->id = (long)made.dwProcessId;
        process->handles->process = made.hProcess;
    }
    if (start.lpAttributeList)
        DeleteProcThreadAttributeList(start.lpAttributeList);
    free(start.lpAttributeList);
    free(line);
    free(environment);
    return created;
}

bool process_start(struct process *process, const struct process_start_info *info)
{
    HANDLE ends[END_COUNT] = {0};
    *process = (struct process){.handles = calloc(1, sizeof *process->handles)};
    bool started = process->handles &&
                   (info->role != PROCESS_PIPED || open_job(&process->handles->job)) &&
                   open_streams(process, ends, info) && create(process, info, ends);
    int cause = errno;
    for (size_t i = 0; i < END_COUNT; i++) {
        if (ends[i])
            CloseHandle(ends[i]);
    }
    if (!started)
        process_close(process);
    else if (info->role != PROCESS_WORKER)
        process->exit_signal = channel_of_process(process->handles->process);
    errno = cause;
    return started;
}

// An exception that nobody handles becomes the exit status. Small negative numbers and the errors
// of the .NET host, 0x800080xx, look like exceptions but are chosen.
static struct process_exit read_exit(DWORD code)
{
    static const struct {
        DWORD code;
        const char *crash_kind;
    } crashes[] = {
        {0xE0434352, PROCESS_ABORTED}, // a managed exception
        {0x80131623, PROCESS_ABORTED}, // Environment.FailFast
        {0xC0000409, PROCESS_ABORTED}, // abort, and other calls of __fastfail
        {0xC0000602, PROCESS_ABORTED}, // RaiseFailFastException
        {0xC000013A, PROCESS_KILLED},  // Ctrl+C, and the console's other events
        {0xFFFFFFFF, PROCESS_KILLED},  // Process.Kill and Stop-Process
    };
    struct process_exit exit_info = {.status = (int)code};
    if (code >= 0x80000000 && code < 0xFFFF0000 && code >> 8 != 0x800080)
        exit_info.crash_kind = PROCESS_FAULTED;
    for (size_t i = 0; i < ARRAYSIZE(crashes); i++) {
        if (crashes[i].code == code)
            exit_info.crash_kind = crashes[i].crash_kind;
    }
    exit_info.crashed = exit_info.crash_kind != NULL;
    snprintf(exit_info.name, sizeof exit_info.name, code >= 0x80000000 ? "0x%08lX" : "%lu", code);
    return exit_info;
}

bool process_has_ended(struct process *process, struct process_exit *exit_info)
{
    DWORD code;
    if (WaitForSingleObject(process->handles->process, 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess(process->handles->process, &code))
        return false;
    *exit_info = read_exit(code);
    channel_close(&process->exit_signal);
    // What it left running must not hold its pipes and streams open.
    if (process->handles->job)
        TerminateJobObject(process->handles->job, EXIT_FAILURE);
    return true;
}

size_t process_tree_ids(const struct process *process, long ids[PROCESS_TREE_LIMIT])
{
    struct {
        JOBOBJECT_BASIC_PROCESS_ID_LIST list;
        ULONG_PTR room[PROCESS_TREE_LIMIT - 1];
    } members = {0};
    if (process->handles->job)
        QueryInformationJobObject(process->handles->job, JobObjectBasicProcessIdList, &members,
                                  sizeof members, NULL);
    for (size_t i = 0; i < members.list.NumberOfProcessIdsInList; i++)
        ids[i] = (long)(i == 0 ? members.list.ProcessIdList[0] : members.room[i - 1]);
    return members.list.NumberOfProcessIdsInList;
}

static double measure_running(const struct process *process)
{
    long ids[PROCESS_TREE_LIMIT];
    double ran_ms = 0;
    for (size_t i = process_tree_ids(process, ids); i-- > 0;) {
        HANDLE member = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, (DWORD)ids[i]);
        FILETIME began, ended, kernel, user;
        if (member && GetProcessTimes(member, &began, &ended, &kernel, &user))
            ran_ms += win32_ms(kernel) + win32_ms(user);
        if (member)
            CloseHandle(member);
    }
    return ran_ms;
}

// Windows does not tell how long a thread has waited, so all the time in which no core was idle
// counts.
struct process_usage process_usage(const struct process *process)
{
    FILETIME idle, kernel, user;
    return (struct process_usage){
        .ran_ms = measure_running(process),
        .waited_ms = GetSystemTimes(&idle, &kernel, &user) ? clock_now_ms() - win32_ms(idle) : 0};
}

bool process_is_busy(const struct process *process)
{
    double before_ms = measure_running(process);
    Sleep(BUSY_WATCH_MS);
    return measure_running(process) > before_ms;
}

void process_ask_to_end(const struct process *process)
{
    TerminateProcess(process->handles->process, EXIT_FAILURE);
}

void process_close(struct process *process)
{
    struct process_handles *handles = process->handles;
    if (!handles)
        return;
    // Killing takes a moment, and until it is over their files cannot be removed.
    if (handles->job)
        TerminateJobObject(handles->job, EXIT_FAILURE);
    if (handles->process) {
        TerminateProcess(handles->process, EXIT_FAILURE);
        WaitForSingleObject(handles->process, EXIT_TIMEOUT_MS);
    }
    long ids[PROCESS_TREE_LIMIT];
    for (double until = clock_now_ms() + EXIT_TIMEOUT_MS;
         process_tree_ids(process, ids) > 0 && clock_now_ms() < until;)
        Sleep(1);
    channel_close(&process->input);
    channel_close(&process->output);
    channel_close(&process->errors);
    channel_close(&process->exit_signal);
    if (handles->process)
        CloseHandle(handles->process);
    if (handles->job)
        CloseHandle(handles->job);
    free(handles);
    *process = (struct process){0};
}

// A job object already holds every descendant.
void process_adopt_orphans(void)
{
}

void process_kill_orphans(void)
{
}
