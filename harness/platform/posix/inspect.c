// Reads Linux's /proc. On other systems those files are not there.
#include "platform/inspect.h"

#include "platform/fs.h"
#include "platform/io.h"
#include "platform/posix/posix.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *proc_read(char *text, size_t size, const char *format, ...)
{
    char path[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(path, sizeof path, format, arguments);
    va_end(arguments);
    int file = io_open(path, IO_READ);
    ssize_t got = file >= 0 ? io_read(file, text, size - 1) : 0;
    text[got > 0 ? got : 0] = '\0';
    io_close(file);
    return text;
}

// The second field is the name, which may hold anything, and ends with the last ')'.
const char *proc_stat_field(const char *stat, int number)
{
    const char *at = strrchr(stat, ')');
    for (int field = 2; at && field < number; field++)
        at = strchr(at + 1, ' ');
    return at ? at + 1 : "";
}

struct fs_listing *proc_list(long id, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", id, name);
    return fs_listing_open(path);
}

static double count_entries(const struct process *process, const char *name)
{
    struct fs_listing *listing = proc_list(process->id, name);
    double count = listing ? 0 : -1;
    while (listing && fs_listing_next(listing))
        count++;
    fs_listing_close(listing);
    return count;
}

struct process_resources process_resources(const struct process *process)
{
    static const char key[] = "\nRssAnon:";
    char status[4096];
    const char *line =
        strstr(proc_read(status, sizeof status, "/proc/%ld/status", process->id), key);
    return (struct process_resources){count_entries(process, "fd"), count_entries(process, "task"),
                                      line ? strtod(line + strlen(key), NULL) * 1024 : -1};
}

static void read_thread_line(const struct process *process, long id, const char *name, char *line,
                             size_t size)
{
    proc_read(line, size, "/proc/%ld/task/%ld/%s", process->id, id, name);
    line[strcspn(line, "\n")] = '\0';
}

size_t process_threads(const struct process *process, struct process_thread *threads,
                       size_t capacity)
{
    struct fs_listing *listing = proc_list(process->id, "task");
    size_t count = 0;
    for (const char *entry; listing && count < capacity && (entry = fs_listing_next(listing));) {
        struct process_thread *thread = &threads[count];
        thread->id = strtol(entry, NULL, 10);
        read_thread_line(process, thread->id, "comm", thread->name, sizeof thread->name);
        read_thread_line(process, thread->id, "wchan", thread->waits_in, sizeof thread->waits_in);
        if (strcmp(thread->waits_in, "0") == 0)
            thread->waits_in[0] = '\0';
        count += thread->id > 0;
    }
    fs_listing_close(listing);
    return count;
}
