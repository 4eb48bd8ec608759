// A draft is the golden's path, a NUL, its origin, a NUL, and the text of a golden. Its name is a
// hash of each of the three, so equal drafts are one file, and those of one golden sort together.
#include "golden/drafts.h"

#include "base/map.h"
#include "trace/line_diff.h"

#include <stdlib.h>
#include <string.h>

#define DRAFT_SUFFIX ".draft"

enum {
    CHANGES_SHOWN = 10
};

struct draft {
    const char *path, *origin, *text;
    struct golden golden;
};

bool drafts_add(const char *folder, const char *golden_path, const char *origin,
                const struct golden *golden, struct error *error)
{
    struct text name = {0};
    struct text content = {0};
    text_format(&name, "%s/%016llx-%016llx-%016llx" DRAFT_SUFFIX, folder,
                map_hash(golden_path, strlen(golden_path)), map_hash(origin, strlen(origin)),
                map_hash(golden->lines, strlen(golden->lines)));
    text_append_bytes(&content, golden_path, strlen(golden_path) + 1);
    text_append_bytes(&content, origin, strlen(origin) + 1);
    golden_append(golden, &content);
    bool added =
        name.failed || content.failed
            ? FAIL_MEMORY(error)
            : file_write_atomically(text_string(&name), content.bytes, content.length, error);
    text_free(&name);
    text_free(&content);
    return added;
}

static bool load(const char *file, struct arena *arena, struct draft *draft, struct error *error)
{
    struct text content = {0};
    bool is_read = file_read(file, GOLDEN_SIZE_LIMIT, &content, error);
    draft->path = is_read ? arena_copy(arena, content.bytes, content.length) : NULL;
    text_free(&content);
    if (!draft->path)
        return is_read && FAIL_MEMORY(error);
    draft->origin = draft->path + strlen(draft->path) + 1;
    draft->text = draft->origin + strlen(draft->origin) + 1;
    return golden_parse(file, draft->text, arena, &draft->golden, error);
}

static void describe_conflict(const struct draft *left, const struct draft *right,
                              struct text *text)
{
    text_format(text, "%s is not recorded: ", file_shorten(left->path));
    if (strcmp(left->origin, right->origin) == 0)
        text_format(text,
                    "it differs from run to run of %s.\n"
                    "Select fewer events, or list what varies under `ignore` or `symbols`.\n",
                    left->origin);
    else
        text_format(text, "it gets one text from %s, and another from %s.\n", left->origin,
                    right->origin);
    line_diff(left->golden.lines, right->golden.lines, CHANGES_SHOWN, text);
}

// Finds two adjacent drafts that differ, preferably of one origin. False if all agree.
static bool find_conflict(const struct draft *drafts, size_t count, size_t *second)
{
    *second = 0;
    for (size_t i = count; i-- > 1;) {
        if (strcmp(drafts[i - 1].golden.lines, drafts[i].golden.lines) != 0 &&
            (*second == 0 || strcmp(drafts[i - 1].origin, drafts[i].origin) == 0))
            *second = i;
    }
    return *second > 0;
}

static bool write_pending(const struct draft *drafts, size_t count, struct arena *arena,
                          struct draft_outcome *outcome, struct error *error)
{
    const char *pending = arena_format(arena, "%s.pending", drafts->path);
    struct golden old = {0};
    size_t second;
    if (!pending)
        return FAIL_MEMORY(error);
    if (find_conflict(drafts, count, &second)) {
        describe_conflict(&drafts[second - 1], &drafts[second], &outcome->conflicts);
        return file_remove_tree(pending, error);
    }
    if (file_exists(drafts->path) && !golden_load(drafts->path, arena, &old, error))
        return false;
    if (old.lines && strcmp(old.lines, drafts->golden.lines) == 0)
        return file_remove_tree(pending, error);
    if (!file_write_atomically(pending, drafts->text, strlen(drafts->text), error))
        return false;
    return ARRAY_PUSH(&outcome->pending, pending) || FAIL_MEMORY(error);
}

bool drafts_write(const char *folder, struct arena *arena, struct draft_outcome *outcome,
                  struct error *error)
{
    string_array files = {0};
    bool ok = file_list(folder, DRAFT_SUFFIX, arena, &files, error);
    struct draft *drafts = arena_allocate(arena, files.count, sizeof *drafts);
    if (ok && !drafts)
        ok = FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < files.count; i++)
        ok = load(files.items[i], arena, &drafts[i], error);
    for (size_t first = 0, end = 0; ok && first < files.count; first = end) {
        while (end < files.count && strcmp(drafts[end].path, drafts[first].path) == 0)
            end++;
        ok = write_pending(&drafts[first], end - first, arena, outcome, error);
    }
    file_sort_paths(&outcome->pending, 0);
    free(files.items);
    return ok;
}
