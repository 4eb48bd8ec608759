#include "platform/limit.h"

#include "platform/windows/win32.h"

// A container or a CI agent sets its limits on the job that this process is in.
size_t limit_list(struct limit limits[LIMIT_MOST])
{
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job;
    size_t count = 0;
    if (!QueryInformationJobObject(NULL, JobObjectExtendedLimitInformation, &job, sizeof job, NULL))
        return 0;
    DWORD flags = job.BasicLimitInformation.LimitFlags;
    if (flags & JOB_OBJECT_LIMIT_PROCESS_MEMORY)
        limits[count++] = (struct limit){LIMIT_MEMORY, "the job's limit for a process",
                                         job.ProcessMemoryLimit, 1};
    if (flags & JOB_OBJECT_LIMIT_JOB_MEMORY)
        limits[count++] = (struct limit){LIMIT_MEMORY, "the job's limit", job.JobMemoryLimit, 1};
    return count;
}
