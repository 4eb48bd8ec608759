#include "run/artifacts.h"

#include "base/file.h"
#include "drive/child.h"
#include "platform/system.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define OUTPUT_FILE "output.txt"
#define TRACE_SUFFIX ".nettrace"

bool artifacts_root_open(struct artifacts_root *root, const char *chosen, struct error *error)
{
    *root = (struct artifacts_root){.is_temporary = !chosen};
    // Nobody can guess the name, so nobody else can have made the folder.
    uint64_t secret = 0;
    bool is_secret = system_random(&secret, sizeof secret);
    if (chosen)
        text_append(&root->path, chosen);
    else if (is_secret)
        text_format(&root->path, "%s/epconform-kept-%012" PRIx64, fs_temporary_folder(),
                    secret >> 16);
    if (root->path.failed)
        return FAIL_MEMORY(error);
    if (!chosen)
        return true;
    // Only a write finds a full disk. Runs may share the folder, so the name is this run's.
    char probe[PATH_MAX];
    if (snprintf(probe, sizeof probe, "%s/.%012" PRIx64, chosen, secret >> 16) >= PATH_MAX)
        return FAIL(error, "--out: the path is too long");
    bool is_writable = file_write_atomically(probe, "\n", 1, error);
    fs_remove(probe);
    return is_writable || FAIL_WRAP(error, "cannot keep traces in %s", chosen);
}

void artifacts_root_close(struct artifacts_root *root)
{
    if (root->is_temporary && root->path.length > 0)
        file_remove_empty_folders(text_string(&root->path));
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

void artifacts_append_folder(struct text *path, const struct artifacts_root *root,
                             const char *target, const char *scenario, const char *case_name,
                             size_t attempt)
{
    text_append(path, text_string(&root->path));
    append_name(path, target, false);
    append_name(path, scenario, true);
    append_name(path, case_name, false);
    if (attempt > 1)
        text_format(path, "+%zu", attempt);
}

static bool store_file(const char *folder, const char *name, const char *suffix,
                       const struct text *content, struct error *error)
{
    struct text path = {0};
    text_append(&path, folder);
    append_name(&path, name, false);
    text_append(&path, suffix);
    bool stored = path.failed ? FAIL_MEMORY(error)
                              : file_write_atomically(text_string(&path), content->bytes,
                                                      content->length, error);
    text_free(&path);
    return stored;
}

static bool store_trace(const char *folder, const char *name, const char *suffix, const char *path,
                        struct error *error)
{
    // The target may have put anything at the path, and opening a pipe would wait for ever.
    struct fs_status status = fs_status(path);
    if (status.kind != FS_FILE || status.size > CHILD_TRACE_LIMIT)
        return true;
    struct text content = {0};
    bool stored = file_read(path, CHILD_TRACE_LIMIT, &content, error) &&
                  store_file(folder, name, suffix, &content, error);
    text_free(&content);
    return stored;
}

static bool store(const char *folder, const struct recording *recording, struct error *error)
{
    bool stored = store_file(folder, OUTPUT_FILE, "", &recording->last_output, error);
    for (size_t i = 0; stored && i < recording->traces.count; i++) {
        const struct recorded_trace *trace = &recording->traces.items[i];
        char suffix[40] = TRACE_SUFFIX;
        if (trace->is_earlier)
            snprintf(suffix, sizeof suffix, "+earlier%zu" TRACE_SUFFIX, i + 1);
        // An oversized trace from every case would fill the disk.
        if ((trace->is_earlier || !trace->is_extra_trace) && trace->state != TRACE_TOO_LARGE)
            stored = store_trace(folder, recording->test_case->sessions[trace->session].name,
                                 suffix, trace->path, error);
    }
    return stored;
}

void artifacts_store(const char *private_root, const char *folder,
                     const struct recording *recording, struct result *result)
{
    struct error error;
    artifacts_discard(folder);
    if (private_root && !fs_make_folder(private_root, true) && errno != EEXIST) {
        error_set_errno(&error, "cannot make the folder %s", private_root);
    } else if (store(folder, recording, &error)) {
        result->kept = result_copy_text(result, folder);
        return;
    }
    artifacts_discard(folder);
    result->not_kept = result_copy_text(result, error.message);
}

void artifacts_discard(const char *folder)
{
    struct fs_listing *listing = fs_listing_open(folder);
    struct text path = {0};
    for (const char *name; listing && (name = fs_listing_next(listing));) {
        text_truncate(&path, 0);
        text_format(&path, "%s/%s", folder, name);
        if (!path.failed && (strcmp(name, OUTPUT_FILE) == 0 || text_ends_with(name, TRACE_SUFFIX)))
            fs_remove(text_string(&path));
    }
    text_free(&path);
    fs_listing_close(listing);
    if (fs_link_status(folder).kind == FS_FOLDER)
        fs_remove(folder);
}

void artifacts_discard_attempts(const char *first)
{
    struct arena arena = {0};
    string_array later = {0};
    const char *folder = file_folder_of(first, &arena);
    const char *pattern = arena_format(&arena, "%s+[0-9]*", strrchr(first, '/') + 1);
    if (folder && pattern && file_is_folder(folder)) {
        artifacts_discard(first);
        file_find(folder, pattern, &arena, &later);
    }
    for (size_t i = 0; i < later.count; i++)
        artifacts_discard(later.items[i]);
    free(later.items);
    arena_free(&arena);
}
