// Inspects processes through /proc. Without it, its files fail to open and the defaults stay.
#include "platform/other_process.h"

#include "platform/fs.h"
#include "platform/posix/posix.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

enum {
    START_TIME_FIELD = 22 // of `stat`, in proc(5)
};

// The first entry of /proc/ID/NAME that starts with `prefix` and holds `text`, which the caller
// frees. NULL if there is none; errno is then 0 if the file could be read.
static char *find_entry(long id, const char *name, int separator, const char *prefix,
                        const char *text)
{
    char path[64], *entry = NULL;
    size_t room = 0;
    snprintf(path, sizeof path, "/proc/%ld/%s", id, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return NULL;
    bool is_found = false;
    while (!is_found && getdelim(&entry, &room, separator, file) > 0)
        is_found = strncmp(entry, prefix, strlen(prefix)) == 0 && strstr(entry, text);
    fclose(file);
    if (is_found)
        return entry;
    free(entry);
    errno = 0;
    return NULL;
}

static void read_identity(long id, struct other_process *process)
{
    char *ids = find_entry(id, "status", '\n', "NSpid:", "\t");
    process->own_id = ids ? strtol(strrchr(ids, '\t'), NULL, 10) : id;
    free(ids);
    char stat[1024];
    const char *time =
        proc_stat_field(proc_read(stat, sizeof stat, "/proc/%ld/stat", id), START_TIME_FIELD);
    snprintf(process->start_time, sizeof process->start_time, "%.*s", (int)strcspn(time, " "),
             time);
}

static void find_temporary_folder(long id, struct other_process *process)
{
    char *variable = find_entry(id, "environ", '\0', "TMPDIR=", "");
    process->is_access_denied |= !variable && errno == EACCES;
    const char *value = variable ? variable + strlen("TMPDIR=") : errno ? getenv("TMPDIR") : NULL;
    const char *folder = value && *value ? value : "/tmp";
    snprintf(process->temporary_folder, PATH_MAX, "/proc/%ld/%s%s", id,
             folder[0] == '/' ? "root" : "cwd/", folder);
    // The address of a socket is short, so the plain path is better wherever it leads to the same.
    struct fs_status theirs = fs_status(process->temporary_folder), ours = fs_status(folder);
    if (theirs.kind == FS_MISSING || (theirs.volume == ours.volume && theirs.number == ours.number))
        snprintf(process->temporary_folder, PATH_MAX, "%s", folder);
    free(variable);
}

bool other_process_inspect(long id, struct other_process *process)
{
    bool may_signal = kill((pid_t)id, 0) == 0;
    if (!may_signal && errno != EPERM)
        return false;
    *process = (struct other_process){.is_access_denied = !may_signal};
    read_identity(id, process);
    find_temporary_folder(id, process);
    char *library = find_entry(id, "maps", '\n', "", "/libcoreclr.");
    process->has_coreclr = library != NULL;
    free(library);
    return true;
}

bool other_process_find_orphan(const struct process *child, const char *text, const long *except,
                               size_t except_count)
{
    struct fs_listing *processes = fs_listing_open("/proc");
    bool is_found = false;
    for (pid_t id; (id = proc_next_child(processes));) {
        bool is_skipped = id == child->id || waitpid(id, NULL, WNOHANG) != 0;
        for (size_t i = 0; i < except_count; i++)
            is_skipped |= except[i] == id;
        char *variable = is_skipped ? NULL : find_entry(id, "environ", '\0', "", text);
        is_found |= variable != NULL;
        free(variable);
    }
    fs_listing_close(processes);
    return is_found;
}
