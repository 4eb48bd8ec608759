#include "target/cache.h"

#include "base/number.h"
#include "platform/machine.h"
#include "platform/system.h"
#include "target/content_hash.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    UNUSED_SECONDS = 24 * 60 * 60,
    KEY_DIGITS = 12,
    HASH_DIGITS = 16,
    LARGEST_METADATA = 1024 * 1024,
};

static const char temporary_prefix[] = "unfinished-";

bool cache_root(char path[PATH_MAX], struct error *error)
{
    char base[PATH_MAX];
    if (!machine_cache_folder(base) || snprintf(path, PATH_MAX, "%s/epconform", base) >= PATH_MAX)
        return FAIL(error, "there is no folder to keep builds in; set XDG_CACHE_HOME to one");
    return true;
}

const char *cache_entry_path(const char *group, const char *label, uint64_t key,
                             struct arena *arena, struct error *error)
{
    char root[PATH_MAX];
    if (!cache_root(root, error))
        return NULL;
    const char *path = arena_format(arena, "%s/builds/%s/%s-%0*" PRIx64, root, group, label,
                                    KEY_DIGITS, key >> (64 - 4 * KEY_DIGITS));
    return path || FAIL_MEMORY(error) ? path : NULL;
}

// Metadata is in an entry's hidden files. A file that cannot be read is empty.
static void read_metadata(const char *entry, const char *name, struct text *content)
{
    char path[PATH_MAX];
    struct error ignored;
    if (snprintf(path, sizeof path, "%s/%s", entry, name) >= PATH_MAX ||
        !file_read_text(path, LARGEST_METADATA, content, &ignored))
        text_truncate(content, 0);
}

static bool write_metadata(const char *entry, const char *name, const char *content,
                           struct error *error)
{
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/%s", entry, name) >= PATH_MAX)
        return FAIL(error, "%s: the path is too long", entry);
    return file_write_atomically(path, content, strlen(content), error);
}

static bool copy_metadata(const char *from, const char *to, const char *name, struct error *error)
{
    struct text content = {0};
    read_metadata(from, name, &content);
    bool copied = write_metadata(to, name, text_string(&content), error);
    text_free(&content);
    return copied;
}

// A cache that cannot be written is still good to read, so this cannot fail.
void cache_mark_used(const char *entry)
{
    char now[24];
    struct error ignored;
    snprintf(now, sizeof now, "%" PRIu64, (uint64_t)time(NULL));
    write_metadata(entry, ".used", now, &ignored);
}

int64_t cache_seconds_unused(const char *entry)
{
    struct text content = {0};
    uint64_t then = 0;
    read_metadata(entry, ".used", &content);
    bool is_known = number_parse_unsigned(text_string(&content), &then) && then <= INT64_MAX;
    text_free(&content);
    return is_known ? (int64_t)time(NULL) - (int64_t)then : -1;
}

// What an entry holds and depends on now.
struct snapshot {
    uint64_t files, dependencies;
    bool is_unverifiable;
    int64_t last_change_ns; // among the dependencies
};

static bool read_dependency(char *line, struct snapshot *snapshot, struct arena *arena,
                            string_array *paths)
{
    char *pattern = strchr(line, '\t');
    hash_add_string(&snapshot->dependencies, line);
    if (strcmp(line, "always") == 0) {
        snapshot->is_unverifiable = true;
    } else if (*line == '$') {
        const char *value = getenv(line + 1);
        hash_add_string(&snapshot->dependencies, value ? value : "");
    } else if (pattern) {
        *pattern++ = '\0';
        return file_find(line, pattern, arena, paths);
    } else if (*line) {
        return ARRAY_PUSH(paths, line);
    }
    return true;
}

static bool take_snapshot(const char *entry, struct snapshot *snapshot, struct error *error)
{
    struct text lines = {0};
    struct arena arena = {0};
    string_array paths = {0};
    *snapshot = (struct snapshot){0};
    read_metadata(entry, ".depends", &lines);
    bool listed = !lines.failed;
    char *rest = lines.length > 0 ? lines.bytes : NULL;
    for (char *line; listed && (line = strsep(&rest, "\n"));)
        listed = read_dependency(line, snapshot, &arena, &paths);
    for (size_t i = 0; i < paths.count; i++) {
        int64_t changed_ns = fs_status(paths.items[i]).changed_ns;
        if (changed_ns > snapshot->last_change_ns)
            snapshot->last_change_ns = changed_ns;
        hash_add_string(&snapshot->dependencies, paths.items[i]);
    }
    uint64_t content = 0;
    bool taken = listed ? content_hash(&paths, &content, error) : FAIL_MEMORY(error);
    hash_add_number(&snapshot->dependencies, content);
    free(paths.items);
    arena_free(&arena);
    text_free(&lines);
    return taken && content_hash(&(string_array){&entry, 1, 0}, &snapshot->files, error);
}

static void format_hashes(const struct snapshot *snapshot, char line[2 * HASH_DIGITS + 2])
{
    snprintf(line, 2 * HASH_DIGITS + 2, "%016" PRIx64 " %016" PRIx64, snapshot->files,
             snapshot->dependencies);
}

static enum cache_state find_state(const char *entry, struct snapshot *snapshot)
{
    struct error ignored;
    if (fs_link_status(entry).kind == FS_MISSING)
        return CACHE_MISSING;
    if (!take_snapshot(entry, snapshot, &ignored))
        return CACHE_DAMAGED;
    char now[2 * HASH_DIGITS + 2];
    struct text recorded = {0};
    format_hashes(snapshot, now);
    read_metadata(entry, ".hashes", &recorded);
    enum cache_state state = snapshot->is_unverifiable ? CACHE_UNVERIFIABLE : CACHE_CURRENT;
    if (strcmp(text_string(&recorded), now) != 0)
        state = CACHE_STALE;
    if (strncmp(text_string(&recorded), now, HASH_DIGITS) != 0)
        state = CACHE_DAMAGED;
    text_free(&recorded);
    return state;
}

enum cache_state cache_entry_state(const char *entry)
{
    struct snapshot snapshot;
    return find_state(entry, &snapshot);
}

static const char *temporary_path(const char *entry, struct arena *arena)
{
    uint64_t number;
    const char *group = file_folder_of(entry, arena);
    if (!group || !system_random(&number, sizeof number))
        return NULL;
    return arena_format(arena, "%s/%s%016" PRIx64, group, temporary_prefix, number);
}

// It is renamed first, so that no other run sees it half removed.
static void remove_entry(const char *entry)
{
    struct arena arena = {0};
    struct error ignored;
    const char *renamed = temporary_path(entry, &arena);
    if (renamed && fs_rename(entry, renamed))
        file_remove_tree(renamed, &ignored);
    arena_free(&arena);
}

// Removes what killed runs left, and entries that differ from this one only in their key, once
// nothing has used them for a day.
static void remove_unused(const char *entry, struct arena *arena)
{
    const char *group = file_folder_of(entry, arena), *name = strrchr(entry, '/') + 1;
    struct fs_listing *listing = group ? fs_listing_open(group) : NULL;
    for (const char *other; listing && (other = fs_listing_next(listing));) {
        bool has_other_key = strlen(other) == strlen(name) && strcmp(other, name) != 0 &&
                             strncmp(other, name, strlen(name) - KEY_DIGITS) == 0;
        if (!has_other_key && !text_starts_with(other, temporary_prefix))
            continue;
        const char *path = arena_format(arena, "%s/%s", group, other);
        if (path && cache_seconds_unused(path) >= UNUSED_SECONDS)
            remove_entry(path);
    }
    fs_listing_close(listing);
}

const char *cache_begin(const char *entry, struct arena *arena, struct error *error)
{
    remove_unused(entry, arena);
    const char *temporary = temporary_path(entry, arena);
    if (!temporary)
        error_set_errno(error, "cannot name a folder beside %s", entry);
    if (!temporary || !file_make_folders(temporary, error))
        return NULL;
    cache_mark_used(temporary);
    return temporary;
}

bool cache_commit(const char *temporary, const char *entry, bool replaces, struct error *error)
{
    struct snapshot made, existing;
    char line[2 * HASH_DIGITS + 2], mark[PATH_MAX];
    if (!take_snapshot(temporary, &made, error))
        return false;
    // What changed while the command ran may have been read before that. The next run starts anew.
    snprintf(mark, sizeof mark, "%s/.used", temporary);
    if (made.last_change_ns > fs_status(mark).changed_ns)
        made.dependencies = ~made.dependencies;
    format_hashes(&made, line);
    if (!write_metadata(temporary, ".hashes", line, error))
        return false;

    // Another run may be using the entry, so it is replaced only if it has to be.
    enum cache_state state = find_state(entry, &existing);
    if (state == CACHE_CURRENT && !replaces)
        return true;
    if (state >= CACHE_STALE && existing.files == made.files)
        return copy_metadata(temporary, entry, ".depends", error) &&
               copy_metadata(temporary, entry, ".hashes", error);
    if (state != CACHE_MISSING)
        remove_entry(entry);
    if (fs_rename(temporary, entry))
        return true;
    error_set_errno(error, "cannot replace %s", entry);
    return !replaces && cache_entry_state(entry) >= CACHE_UNVERIFIABLE;
}
