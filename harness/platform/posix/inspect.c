// Reads Linux's /proc. On other systems those files are not there.
#include "platform/inspect.h"

#include "platform/fs.h"
#include "platform/io.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void read_start(const char *path, char *text, size_t size)
{
    int file = io_open(path, IO_READ);
    ssize_t got = file >= 0 ? io_read(file, text, size - 1) : 0;
    text[got > 0 ? got : 0] = '\0';
    io_close(file);
}

static struct fs_listing *open_folder(const struct process *process, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", process->id, name);
    return fs_listing_open(path);
}

static double count_entries(const struct process *process, const char *name)
{
    struct fs_listing *listing = open_folder(process, name);
    double count = listing ? 0 : -1;
    for (const char *entry; listing && (entry = fs_listing_next(listing));)
        count += entry[0] != '.';
    fs_listing_close(listing);
    return count;
}

struct process_resources process_resources(const struct process *process)
{
    static const char key[] = "\nRssAnon:";
    char path[64], status[4096];
    snprintf(path, sizeof path, "/proc/%ld/status", process->id);
    read_start(path, status, sizeof status);
    const char *line = strstr(status, key);
    return (struct process_resources){count_entries(process, "fd"), count_entries(process, "task"),
                                      line ? strtod(line + strlen(key), NULL) * 1024 : -1};
}

static void read_thread_line(const struct process *process, long id, const char *name, char *line,
                             size_t size)
{
    char path[96];
    snprintf(path, sizeof path, "/proc/%ld/task/%ld/%s", process->id, id, name);
    read_start(path, line, size);
    line[strcspn(line, "\n")] = '\0';
}

size_t process_threads(const struct process *process, struct process_thread *threads,
                       size_t capacity)
{
    struct fs_listing *listing = open_folder(process, "task");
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
