#include "cli/outputs.h"

#include "cli/output_file.h"
#include "report/render.h"
#include "report/terminal.h"
#include "report/verdict.h"
#include "result/document_json.h"

#include <string.h>

static const struct {
    const char *option;
    void (*render)(struct text *out, const struct document *document); // NULL for a draft
} outputs[] = {
    // The drafts are checked first, before a report of the same name has moved their file.
    {"draft-known-failures", NULL}, {"draft-accepted", NULL}, {"json", document_append_json},
    {"junit", render_junit},        {"tap", render_tap},      {"markdown", render_markdown},
    {"html", render_html},
};

static bool is_among(const char *path, const string_array *paths)
{
    for (size_t i = 0; i < paths->count; i++) {
        if (file_is_same(path, paths->items[i]))
            return true;
    }
    return false;
}

static bool is_named_input(const struct arguments *arguments, const char *path)
{
    static const char *const options[] = {"target", "like",         "known-failures", "from",
                                          "to",     "rerun-failed", "baseline",       "accept"};
    bool is_input = is_among(path, &arguments->operands);
    for (size_t i = 0; i < COUNT_OF(options); i++)
        is_input |= is_among(path, arguments_values(arguments, options[i]));
    return is_input && fs_status(path).kind == FS_FILE;
}

static bool check_output(const struct arguments *arguments, size_t index, struct error *error)
{
    const char *option = outputs[index].option;
    const char *path = arguments_value(arguments, option);
    if (!path)
        return true;
    for (size_t i = 0; i < index; i++) {
        const char *other = arguments_value(arguments, outputs[i].option);
        if (other && output_files_clash(path, other))
            return FAIL(error, "--%s and --%s would both write to %s", outputs[i].option, option,
                        output_is_stdout(path) ? "standard output" : path);
    }
    if (!outputs[index].render && fs_status(path).kind == FS_FILE && !file_is_stream(path))
        return FAIL(error, "%s exists, and a draft never replaces a file", path);
    // `--rerun-failed r.json --json r.json` updates the results, which have yet to be read.
    if (strcmp(option, "json") == 0 && is_among(path, arguments_values(arguments, "rerun-failed")))
        return fs_is_writable(path) || FAIL_ERRNO(error, "cannot write %s", path);
    if (is_named_input(arguments, path))
        return FAIL(error, "will not write over %s, which this command reads", path);
    return output_file_prepare(path, error);
}

bool outputs_check(const struct arguments *arguments, struct error *error)
{
    // One bad output must not leave the others stale.
    struct error later;
    bool are_valid = true;
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        are_valid &= check_output(arguments, i, are_valid ? error : &later);
    return are_valid;
}

bool outputs_write_option(const struct arguments *arguments, const char *option,
                          struct text *content, struct error *error)
{
    const char *path = arguments_value(arguments, option);
    bool written =
        !path || (content->failed ? FAIL_MEMORY(error) : output_file_write(path, content, error));
    text_free(content);
    return written;
}

bool outputs_print(const struct arguments *arguments, struct text *content, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (output_is_stdout(arguments_value(arguments, outputs[i].option)))
            text_truncate(content, 0);
    }
    bool written = content->failed ? FAIL_MEMORY(error) : output_file_write("-", content, error);
    text_free(content);
    return written;
}

// A file that cannot be written does not keep the others from being tried.
static bool write_reports(const struct document *document, const struct arguments *arguments,
                          struct error *error)
{
    bool written = true;
    struct text content = {0};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!outputs[i].render || !arguments_flag(arguments, outputs[i].option))
            continue;
        outputs[i].render(&content, document);
        written &= outputs_write_option(arguments, outputs[i].option, &content, error);
    }
    struct render_options options = {.coloured = terminal_has_colour(stdout),
                                     .verbose = arguments_flag(arguments, "verbose"),
                                     .conformance = arguments_flag(arguments, "conformance")};
    render_text(&content, document, options);
    return outputs_print(arguments, &content, error) && written;
}

bool outputs_check_artifacts(const struct document *document, const struct arguments *arguments,
                             struct error *error)
{
    if (!arguments_flag(arguments, "keep") && !arguments_flag(arguments, "out"))
        return true;
    ARRAY_FOR_EACH(const struct row, row, &document->rows) {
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
    if (!write_reports(&shown, arguments, error) ||
        !outputs_check_artifacts(document, arguments, error))
        return EXIT_BAD_INPUT;
    return (enum exit_status)verdict_of(&shown);
}
