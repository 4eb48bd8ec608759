#include "run/kept.h"

#include "drive/child.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define OUTPUT_FILE "output.txt"
#define TRACE_SUFFIX ".nettrace"

enum {
    MOST_OPEN_FOLDERS = 16
};

bool kept_root_open(struct kept_root *root, const char *chosen, struct error *error)
{
    *root = (struct kept_root){.is_temporary = !chosen};
    const char *parent = getenv("TMPDIR");
    if (!parent || !file_is_folder(parent) || access(parent, W_OK) != 0)
        parent = "/tmp";
    // Nobody can guess the name, so nobody else can have made the folder.
    uint64_t secret;
    if (chosen)
        text_append(&root->path, chosen);
    else if (getentropy(&secret, sizeof secret) == 0)
        text_format(&root->path, "%s/epconform-kept-%012" PRIx64, parent, secret >> 16);
    return (!root->path.failed || FAIL_MEMORY(error)) &&
           (!chosen ||
            (file_make_folders(chosen, error) &&
             (access(chosen, W_OK) == 0 || FAIL_ERRNO(error, "cannot write %s", chosen))));
}

static int remove_if_empty(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)place;
    if (kind == FTW_DP)
        rmdir(path);
    return 0;
}

void kept_root_close(struct kept_root *root)
{
    if (root->is_temporary && root->path.length > 0)
        nftw(text_string(&root->path), remove_if_empty, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    text_free(&root->path);
}

// Different names stay different, and none can lead out of the folder.
static void append_name(struct text *path, const char *name, bool keeps_slashes)
{
    text_append_char(path, '/');
    for (const char *at = name; *at; at++) {
        if (isalnum((unsigned char)*at) || *at == '-' || *at == '_' ||
            (*at == '/' && keeps_slashes) ||
            (*at == '.' && at > name && isalnum((unsigned char)at[-1])))
            text_append_char(path, *at);
        else
            text_format(path, "%%%02X", (unsigned char)*at);
    }
}

// ROOT/N-RUNTIME-VERSION/SCENARIO/CASE[+ATTEMPT], where N tells two targets of one version apart.
void kept_append_folder(struct text *path, const struct kept_root *root, const struct plan *plan,
                        const struct job *job)
{
    const struct target *target = &job->target->target;
    char name[80];
    snprintf(name, sizeof name, "%td-%s-%s", job->target - plan->targets + 1, target->runtime,
             target->version);
    text_append(path, text_string(&root->path));
    append_name(path, name, false);
    append_name(path, job->scenario->id, true);
    append_name(path, job->variant->name, false);
    if (job->attempts.count > 0)
        text_format(path, "+%zu", job->attempts.count + 1);
}

static bool store_file(const char *folder, const char *name, const char *suffix,
                       const struct text *content)
{
    struct text path = {0};
    struct error unused;
    text_append(&path, folder);
    append_name(&path, name, false);
    text_append(&path, suffix);
    bool stored = !path.failed && file_write_atomically(text_string(&path), content->bytes,
                                                        content->length, &unused);
    text_free(&path);
    return stored;
}

// The target may have put anything at the path, and opening a pipe would wait for ever.
static bool read_trace(const char *path, struct text *content)
{
    struct stat status;
    struct error unused;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
           status.st_size <= CHILD_TRACE_LIMIT &&
           file_read(path, CHILD_TRACE_LIMIT, content, &unused);
}

bool kept_store(const struct kept_root *root, const char *folder, const struct recording *recording)
{
    if (root->path.length == 0 ||
        (root->is_temporary && mkdir(text_string(&root->path), 0700) != 0 && errno != EEXIST))
        return false;
    kept_discard(folder);
    bool stored = store_file(folder, OUTPUT_FILE, "", &recording->last_output);
    for (size_t i = 0; stored && i < recording->traces.count; i++) {
        const struct recorded_trace *trace = &recording->traces.items[i];
        bool is_first = i == 0 || trace[-1].session != trace->session;
        struct text content = {0};
        // A flood in every case would fill the disk.
        if (is_first && trace->fate != TRACE_TOO_LARGE && read_trace(trace->path, &content))
            stored = store_file(folder, recording->variant->sessions[trace->session].name,
                                TRACE_SUFFIX, &content);
        text_free(&content);
    }
    if (!stored)
        kept_discard(folder);
    return stored;
}

void kept_discard(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (struct dirent *entry; (entry = readdir(listing));) {
        if (strcmp(entry->d_name, OUTPUT_FILE) == 0 || text_ends_with(entry->d_name, TRACE_SUFFIX))
            unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
}
