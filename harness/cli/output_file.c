#include "cli/output_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_OUTPUTS = 8
};

// The files that this process has renamed. No other file is ever removed.
static struct backup {
    const char *output;
    char path[PATH_MAX + 32];
} backups[MOST_OUTPUTS];
static size_t backup_count;

bool output_is_stdout(const char *path)
{
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

// GitHub Actions gives a step one summary file, to which all of its commands add.
static bool is_step_summary(const char *path)
{
    const char *summary = getenv("GITHUB_STEP_SUMMARY");
    return summary && (strcmp(path, summary) == 0 || file_is_same(path, summary));
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool output_files_clash(const char *left, const char *right)
{
    if (output_is_stdout(left) || output_is_stdout(right))
        return output_is_stdout(left) && output_is_stdout(right);
    if (strcmp(left, "/dev/null") == 0)
        return false;
    struct arena arena = {0};
    const char *left_folder = file_folder_of(left, &arena);
    const char *right_folder = file_folder_of(right, &arena);
    bool clash = file_is_same(left, right) ||
                 (strcmp(file_name(left), file_name(right)) == 0 && left_folder && right_folder &&
                  file_is_same(left_folder, right_folder));
    arena_free(&arena);
    return clash;
}

// A scenario or a target file can name further inputs, which are not known yet. So no file of a
// type that epconform reads or runs is replaced. NULL for any other file.
static const char *input_type(const char *path)
{
    static const char *const extensions[][2] = {
        {".yaml", "a YAML file"},   {".yml", "a YAML file"},
        {".cs", "a C# file"},       {".golden", "a golden"},
        {".pending", "a golden"},   {".nettrace", "a trace"},
        {".man", "a manifest"},     {".events", "a catalogue"},
        {".rules", "a rules file"}, {".dll", "an assembly"},
        {".exe", "a program"},      {".cmd", "a script"},
        {".ps1", "a script"},       {".config", "a configuration file"}};
    static const char *const signatures[][2] = {
        {"#!", "a script"}, {"\177ELF", "a program"}, {"Nettrace", "a trace"}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(extension, extensions[i][0]) == 0)
            return extensions[i][1];
    }
    char start[16] = "";
    int descriptor = io_open(path, IO_READ);
    bool was_read = descriptor >= 0 && io_read(descriptor, start, sizeof start - 1) > 0;
    io_close(descriptor);
    for (size_t i = 0; was_read && i < COUNT_OF(signatures); i++) {
        if (text_starts_with(start, signatures[i][0]))
            return signatures[i][1];
    }
    return NULL;
}

static bool back_up(const char *output, struct error *error)
{
    char file[PATH_MAX];
    if (backup_count == MOST_OUTPUTS || !fs_real_path(output, file))
        return FAIL_ERRNO(error, "cannot write %s", output);
    const char *type = fs_status(file).size > 0 ? input_type(file) : NULL;
    if (type)
        return FAIL(error, "will not write over %s, which is %s and not a report", output, type);
    struct backup *backup = &backups[backup_count];
    snprintf(backup->path, sizeof backup->path, "%s.earlier", file);
    for (unsigned number = 2; fs_link_status(backup->path).kind != FS_MISSING; number++)
        snprintf(backup->path, sizeof backup->path, "%s.earlier.%u", file, number);
    if (!fs_rename(file, backup->path))
        return FAIL_ERRNO(error, "cannot write %s", output);
    backup->output = output;
    backup_count++;
    return true;
}

bool output_file_prepare(const char *path, struct error *error)
{
    if (output_is_stdout(path))
        return true;
    if (file_is_folder(path) || text_ends_with(path, "/"))
        return FAIL(error, "cannot write %s: it is a folder", path);
    // Opening a pipe would wait for its reader.
    if (file_is_stream(path))
        return fs_is_writable(path) || FAIL_ERRNO(error, "cannot write %s", path);
    if (is_step_summary(path))
        return file_append(path, "", 0, error);
    if (file_exists(path) && !back_up(path, error))
        return false;
    // Only a write finds a full disk or a name that is too long.
    bool is_writable = file_write_atomically(path, "\n", 1, error);
    char probe[PATH_MAX];
    if (fs_real_path(path, probe))
        fs_remove(probe);
    return is_writable;
}

bool output_file_write(const char *path, const struct text *content, struct error *error)
{
    if (output_is_stdout(path)) {
        fwrite(text_string(content), 1, content->length, stdout);
        return true;
    }
    // In Markdown, the heading needs a line of its own.
    if (is_step_summary(path))
        return file_append(path, "\n", fs_status(path).size > 0, error) &&
               file_append(path, text_string(content), content->length, error);
    if (!file_write_atomically(path, text_string(content), content->length, error))
        return false;
    for (struct backup *backup = backups; backup < backups + backup_count; backup++) {
        if (strcmp(backup->output, path) == 0) {
            fs_set_permissions(path, fs_status(backup->path).permissions);
            fs_remove(backup->path);
        }
    }
    return true;
}
