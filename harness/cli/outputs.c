#include "cli/outputs.h"

#include "report/render.h"
#include "report/terminal.h"
#include "report/verdict.h"
#include "result/document_json.h"

#include <string.h>

static const struct {
    const char *option;
    void (*render)(struct text *out, const struct document *document);
} formats[] = {
    {"json", document_append_json}, {"junit", render_junit}, {"tap", render_tap},
    {"markdown", render_markdown},  {"html", render_html},
};

static bool is_stdout(const char *path)
{
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

static bool check_writable(const char *path, struct error *error)
{
    if (file_is_folder(path) || text_ends_with(path, "/"))
        return FAIL(error, "cannot write %s: it is a folder", path);
    if (is_stdout(path) || fs_is_writable(path))
        return true;
    struct arena arena = {0};
    const char *folder = file_folder_of(path, &arena);
    bool is_writable = (folder || FAIL_MEMORY(error)) && file_make_folders(folder, error) &&
                       (fs_is_writable(folder) || FAIL_ERRNO(error, "cannot write %s", path));
    arena_free(&arena);
    return is_writable;
}

static bool is_among(struct fs_status file, const string_array *paths)
{
    for (size_t i = 0; file.kind != FS_MISSING && i < paths->count; i++) {
        struct fs_status other = fs_status(paths->items[i]);
        if (other.kind == file.kind && other.volume == file.volume && other.number == file.number)
            return true;
    }
    return false;
}

static bool check_spares_inputs(const struct arguments *arguments, const char *path,
                                struct error *error)
{
    static const char *const input_options[] = {"target", "like", "known-failures"};
    struct fs_status output = fs_status(path);
    if (output.kind != FS_FILE)
        return true;
    bool is_input = is_among(output, &arguments->operands);
    for (size_t i = 0; i < COUNT_OF(input_options); i++)
        is_input |= is_among(output, arguments_values(arguments, input_options[i]));
    return !is_input || FAIL(error, "will not write over %s, which this command reads", path);
}

static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// Neither file need exist yet.
static bool are_one_file(const char *left, const char *right)
{
    if (is_stdout(left) || is_stdout(right))
        return is_stdout(left) && is_stdout(right);
    struct arena arena = {0};
    const char *left_folder = file_folder_of(left, &arena);
    const char *right_folder = file_folder_of(right, &arena);
    bool are_one =
        strcmp(name_of(left), name_of(right)) == 0 && left_folder && right_folder &&
        is_among(fs_status(left_folder), &(string_array){.items = &right_folder, .count = 1});
    arena_free(&arena);
    return are_one && strcmp(left, "/dev/null") != 0;
}

bool outputs_check(const struct arguments *arguments, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *path = arguments_value(arguments, formats[i].option);
        if (path && !(check_spares_inputs(arguments, path, error) && check_writable(path, error)))
            return false;
        for (size_t j = 0; path && j < i; j++) {
            const char *other = arguments_value(arguments, formats[j].option);
            if (other && are_one_file(path, other))
                return FAIL(error, "--%s and --%s would both write to %s", formats[j].option,
                            formats[i].option, is_stdout(path) ? "standard output" : path);
        }
    }
    return true;
}

bool outputs_take_stdout(const struct arguments *arguments)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (is_stdout(arguments_value(arguments, formats[i].option)))
            return true;
    }
    return false;
}

bool outputs_write(const char *path, struct text *content, struct error *error)
{
    bool written = !content->failed || FAIL_MEMORY(error);
    if (written && is_stdout(path))
        fwrite(text_string(content), 1, content->length, stdout);
    else if (written)
        written = file_write_atomically(path, text_string(content), content->length, error);
    text_free(content);
    return written;
}

// A file that cannot be written does not keep the others from being tried.
static bool write_reports(const struct document *document, const struct arguments *arguments,
                          struct error *error)
{
    bool written = true;
    struct text content = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *path = arguments_value(arguments, formats[i].option);
        if (!path)
            continue;
        formats[i].render(&content, document);
        written &= outputs_write(path, &content, error);
    }
    if (outputs_take_stdout(arguments))
        return written;
    struct render_options options = {.coloured = terminal_has_colour(stdout),
                                     .verbose = arguments_flag(arguments, "verbose"),
                                     .conformance = arguments_flag(arguments, "conformance")};
    render_text(&content, document, options);
    return outputs_write("-", &content, error) && written;
}

enum exit_status outputs_publish(const struct document *document, const struct arguments *arguments,
                                 struct error *error)
{
    return write_reports(document, arguments, error) ? (enum exit_status)verdict_of(document)
                                                     : EXIT_BAD_INPUT;
}
