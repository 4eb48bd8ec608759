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
    static const char *const input_options[] = {"target", "like", "known-failures", "from", "to"};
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

// What an earlier run left would pass for the work of this one if this one ended early. It is not
// deleted until it has been replaced, since the option may name an input by mistake.
static bool name_aside(const char *path, char file[PATH_MAX], char aside[PATH_MAX])
{
    return fs_status(path).kind == FS_FILE && fs_real_path(path, file) &&
           snprintf(aside, PATH_MAX, "%s.earlier", file) < PATH_MAX;
}

// Only a write tells of a full disk or a name that is too long.
static bool try_output(const struct arguments *arguments, const char *path, struct error *error)
{
    struct fs_status status = fs_status(path);
    if (is_stdout(path))
        return true;
    if (status.kind == FS_FOLDER || text_ends_with(path, "/"))
        return FAIL(error, "cannot write %s: it is a folder", path);
    // A pipe would wait for its reader, and the results to run again have yet to be read.
    if (status.kind == FS_OTHER || is_among(status, arguments_values(arguments, "rerun-failed")))
        return fs_is_writable(path) || FAIL_ERRNO(error, "cannot write %s", path);
    char file[PATH_MAX], aside[PATH_MAX];
    bool was_there = name_aside(path, file, aside);
    if (was_there && !fs_rename(file, aside))
        return FAIL_ERRNO(error, "cannot write %s", path);
    // A link keeps this blank file to point at.
    bool is_writable = file_write_atomically(was_there ? file : path, "\n", 1, error);
    if (fs_link_status(path).kind == FS_FILE)
        fs_remove(path);
    return is_writable;
}

// The draft comes last, after the formats.
static const char *output_option(size_t index)
{
    return index < COUNT_OF(formats) ? formats[index].option : "draft-known-failures";
}

static bool check_output(const struct arguments *arguments, size_t index, struct error *error)
{
    const char *path = arguments_value(arguments, output_option(index));
    if (!path)
        return true;
    if (index == COUNT_OF(formats) && fs_status(path).kind == FS_FILE && !is_stdout(path))
        return FAIL(error, "%s exists, and a draft never replaces a file", path);
    if (!check_spares_inputs(arguments, path, error) || !try_output(arguments, path, error))
        return false;
    for (size_t i = 0; i < index; i++) {
        const char *other = arguments_value(arguments, output_option(i));
        if (other && are_one_file(path, other))
            return FAIL(error, "--%s and --%s would both write to %s", output_option(i),
                        output_option(index), is_stdout(path) ? "standard output" : path);
    }
    return true;
}

bool outputs_check(const struct arguments *arguments, struct error *error)
{
    // One bad output must not leave the others stale. The draft goes first, before a report of the
    // same name has moved its file.
    struct error later;
    bool are_sound = check_output(arguments, COUNT_OF(formats), error);
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        are_sound &= check_output(arguments, i, are_sound ? error : &later);
    return are_sound;
}

bool outputs_take_stdout(const struct arguments *arguments)
{
    for (size_t i = 0; i <= COUNT_OF(formats); i++) {
        if (is_stdout(arguments_value(arguments, output_option(i))))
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
    char file[PATH_MAX], aside[PATH_MAX];
    if (written && !is_stdout(path) && name_aside(path, file, aside))
        fs_remove(aside);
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

bool outputs_check_kept(const struct document *document, const struct arguments *arguments,
                        struct error *error)
{
    if (!arguments_flag(arguments, "keep") && !arguments_flag(arguments, "out"))
        return true;
    for (size_t i = 0; i < document->rows.count; i++) {
        const struct row *row = &document->rows.items[i];
        if (row->result.not_kept)
            return FAIL(error, "the traces of %s, and perhaps of others, were not kept: %s",
                        row->scenario->id, row->result.not_kept);
    }
    return true;
}

enum exit_status outputs_publish(const struct document *document, const struct arguments *arguments,
                                 struct error *error)
{
    struct document shown = *document;
    if (arguments_flag(arguments, "fail-if-all-unsupported") && !shown.needs_checks) {
        shown.needs_checks = true;
        shown.stored = NULL;
    }
    return write_reports(&shown, arguments, error) && outputs_check_kept(document, arguments, error)
               ? (enum exit_status)verdict_of(&shown)
               : EXIT_BAD_INPUT;
}
