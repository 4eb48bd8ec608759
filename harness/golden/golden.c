#include "golden/golden.h"

#include "base/file.h"
#include "base/number.h"

#include <string.h>

#define FORMAT_LINE "# epconform golden "
#define RECORDED_LINE "# recorded from: "
#define VERSIONS_LINE "# versions: "
#define WHY_LINE "# why: "

enum {
    GOLDEN_FORMAT = 2
};

const char *golden_folder(const char *scenario_path, struct arena *arena)
{
    static const char *const names[] = {"goldens", "fixtures/goldens"};
    const char *own = file_folder_of(scenario_path, arena);
    for (const char *folder = own, *parent; folder; folder = parent) {
        // The top is its own parent, whether it is "/", "C:/" or ".".
        parent = file_folder_of(folder, arena);
        if (parent && strcmp(parent, folder) == 0)
            break;
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            const char *path = arena_format(arena, "%s/%s", folder, names[i]);
            if (!path || file_is_folder(path))
                return path;
        }
    }
    return own ? arena_format(arena, "%s/goldens", own) : NULL;
}

const char *golden_path(const char *folder, const char *name, const char *family,
                        struct arena *arena)
{
    return arena_format(arena, "%s/%s%s%s" GOLDEN_SUFFIX, folder, name, family ? "." : "",
                        family ? family : "");
}

static char *take_line(char **rest)
{
    char *line = strsep(rest, "\n");
    size_t length = strlen(line);
    while (length > 0 && (line[length - 1] == ' ' || line[length - 1] == '\t'))
        line[--length] = '\0';
    return line + strspn(line, " \t");
}

bool golden_parse(const char *path, const char *content, struct arena *arena, struct golden *golden,
                  struct error *error)
{
    char *rest = arena_copy(arena, content, strlen(content));
    char *lines = arena_allocate(arena, strlen(content) + 2, 1);
    if (!rest || !lines)
        return FAIL_MEMORY(error);
    *golden = (struct golden){.lines = lines};
    uint64_t format = 0;
    for (size_t number = 1; rest; number++) {
        const char *line = take_line(&rest);
        if (format == 0 && text_starts_with(line, FORMAT_LINE) &&
            number_parse_unsigned(line + strlen(FORMAT_LINE), &format) && format > GOLDEN_FORMAT)
            return FAIL(
                error,
                "%s:%zu: the golden's format is newer than this epconform, which reads up to %d",
                path, number, GOLDEN_FORMAT);
        if (text_starts_with(line, RECORDED_LINE))
            golden->recorded_from = line + strlen(RECORDED_LINE);
        if (text_starts_with(line, VERSIONS_LINE))
            golden->versions = line + strlen(VERSIONS_LINE);
        if (text_starts_with(line, WHY_LINE))
            golden->why = line + strlen(WHY_LINE);
        if (line[0] == '#' || line[0] == '\0')
            continue;
        if (format == 0)
            break;
        if (!text_starts_with(line, "thread#"))
            return FAIL(error, "%s:%zu: expected an event, which begins with 'thread#'", path,
                        number);
        lines = stpcpy(stpcpy(lines, line), "\n");
    }
    if (format == 0)
        return FAIL(error, "%s:1: a golden begins with '" FORMAT_LINE "%d'", path, GOLDEN_FORMAT);
    golden->format = format;
    return golden->recorded_from ||
           FAIL(error, "%s: the line '" RECORDED_LINE "...' is missing", path);
}

bool golden_load(const char *path, struct arena *arena, struct golden *golden, struct error *error)
{
    struct text content = {0};
    bool loaded = file_read_text(path, GOLDEN_SIZE_LIMIT, &content, error);
    if (loaded && strlen(text_string(&content)) != content.length)
        loaded = FAIL(error, "%s: the file holds a NUL character", path);
    if (loaded)
        loaded = golden_parse(file_shorten(path), text_string(&content), arena, golden, error);
    text_free(&content);
    return loaded;
}

void golden_append(const struct golden *golden, struct text *content)
{
    text_format(content, FORMAT_LINE "%d\n", GOLDEN_FORMAT);
    if (golden->recorded_from)
        text_format_safely(content, RECORDED_LINE "%s\n", golden->recorded_from);
    if (golden->versions)
        text_format_safely(content, VERSIONS_LINE "%s\n", golden->versions);
    if (golden->why)
        text_format_safely(content, WHY_LINE "%s\n", golden->why);
    text_append(content, golden->lines);
}
