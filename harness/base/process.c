#include "base/process.h"

#include "base/file.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

struct status {
    char state;
    pid_t parent;
};

// The state and the parent follow the name, which ends with the last ')'.
static struct status read_status(const char *path)
{
    struct status status = {0};
    struct text line = {0};
    struct error unused;
    const char *end =
        file_read(path, 4096, &line, &unused) ? strrchr(text_string(&line), ')') : NULL;
    if (end && strlen(end) > 4)
        status = (struct status){end[2], (pid_t)strtol(end + 4, NULL, 10)};
    text_free(&line);
    return status;
}

pid_t process_parent(pid_t pid)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/stat", (long)pid);
    return read_status(path).parent;
}

bool process_is_busy(pid_t pid)
{
    char pattern[64];
    snprintf(pattern, sizeof pattern, "/proc/%ld/task/*/stat", (long)pid);
    glob_t threads = {0};
    bool is_busy = false;
    if (glob(pattern, 0, NULL, &threads) == 0) {
        for (size_t i = 0; i < threads.gl_pathc && !is_busy; i++) {
            char state = read_status(threads.gl_pathv[i]).state;
            is_busy = state == 'R' || state == 'D';
        }
    }
    globfree(&threads);
    return is_busy;
}
