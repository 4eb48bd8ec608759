#include "target/content_hash.h"

#include "base/map.h"
#include "platform/machine.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    BLOCK_SIZE = 64 * 1024,
    LEAST_BYTES_REMEMBERED = 4 * 1024 * 1024,
    // Stored hashes share this many files, so they never need removing.
    HASH_FILE_COUNT = 1024,
    // A file this new could change again and keep its change time, on a disk with coarse times.
    RECENT_SECONDS = 2,
    OWNER_MAY_EXECUTE = 0100,
};

struct listed_file {
    const char *path;
    const char *name; // within the folder that was asked for; empty for a file asked for by itself
    struct fs_status status;
};

struct listing {
    ARRAY_OF(struct listed_file) files;
    uint64_t paths_hash, status_hash, bytes;
    bool has_recent_file;
    struct arena arena;
};

void hash_add_number(uint64_t *hash, uint64_t number)
{
    uint8_t bytes[16];
    for (size_t i = 0; i < 8; i++) {
        bytes[i] = (uint8_t)(*hash >> 8 * i);
        bytes[8 + i] = (uint8_t)(number >> 8 * i);
    }
    *hash = map_hash(bytes, sizeof bytes);
}

void hash_add_string(uint64_t *hash, const char *string)
{
    hash_add_number(hash, map_hash(string, strlen(string)));
}

bool path_is_library(const char *path)
{
    return text_ends_with(path, ".dll") || text_ends_with(path, ".so") ||
           text_ends_with(path, ".dylib");
}

static bool list_file(struct listing *listing, const char *path, const char *name)
{
    struct fs_status status = fs_status(path);
    hash_add_string(&listing->status_hash, path);
    hash_add_number(&listing->status_hash, status.size);
    hash_add_number(&listing->status_hash, status.number);
    hash_add_number(&listing->status_hash, (uint64_t)status.changed_ns);
    listing->bytes += status.size;
    listing->has_recent_file |= status.changed_ns / 1000000000 + RECENT_SECONDS >= time(NULL);
    return ARRAY_PUSH(&listing->files, ((struct listed_file){path, name, status}));
}

static bool list_path(struct listing *listing, const char *path, struct error *error)
{
    hash_add_string(&listing->paths_hash, path);
    if (!file_is_folder(path))
        return list_file(listing, path, "") || FAIL_MEMORY(error);
    string_array below = {0};
    bool listed = file_list(path, "", &listing->arena, &below, error);
    for (size_t i = 0; listed && i < below.count; i++) {
        if (!list_file(listing, below.items[i], below.items[i] + strlen(path)))
            listed = FAIL_MEMORY(error);
    }
    free(below.items);
    return listed;
}

// Less than a block only at the end, since the hash depends on where the blocks begin.
static ssize_t read_block(int descriptor, char *block)
{
    ssize_t filled = 0, size = 1;
    for (; filled < BLOCK_SIZE && size > 0; filled += size)
        size = io_read(descriptor, block + filled, (size_t)(BLOCK_SIZE - filled));
    return size < 0 ? -1 : filled;
}

static bool add_file(uint64_t *hash, const struct listed_file *file, struct error *error)
{
    hash_add_string(hash, file->name);
    hash_add_number(hash, file->status.kind);
    if (file->status.kind != FS_FILE)
        return true;
    if (!path_is_library(file->path))
        hash_add_number(hash, file->status.permissions & OWNER_MAY_EXECUTE);
    char block[BLOCK_SIZE];
    int descriptor = io_open(file->path, IO_READ);
    ssize_t size = -1;
    while (descriptor >= 0 && (size = read_block(descriptor, block)) > 0)
        hash_add_number(hash, map_hash(block, (size_t)size));
    if (size < 0)
        error_set_errno(error, "cannot read %s", file->path);
    io_close(descriptor);
    return size == 0;
}

// NULL if the files are too small to be worth it, or there is no cache.
static const char *hash_file_path(struct listing *listing)
{
    char cache[PATH_MAX];
    if (listing->bytes < LEAST_BYTES_REMEMBERED || !machine_cache_folder(cache))
        return NULL;
    return arena_format(&listing->arena, "%s/epconform/hashes/%" PRIu64, cache,
                        listing->paths_hash % HASH_FILE_COUNT);
}

// A hash file holds the content's hash, and then that hash folded into the one of the files'
// status. So a damaged hash file is never believed.
static bool read_hash_file(const char *hash_file, uint64_t status_hash, uint64_t *hash)
{
    uint64_t stored[2] = {0};
    int descriptor = io_open(hash_file, IO_READ);
    bool is_read = descriptor >= 0 && io_read(descriptor, stored, sizeof stored) == sizeof stored;
    io_close(descriptor);
    *hash = stored[0];
    hash_add_number(&status_hash, *hash);
    return is_read && stored[1] == status_hash;
}

static bool hash_listing(struct listing *listing, uint64_t *hash, struct error *error)
{
    const char *hash_file = hash_file_path(listing);
    if (hash_file && read_hash_file(hash_file, listing->status_hash, hash))
        return true;
    *hash = 0;
    for (size_t i = 0; i < listing->files.count; i++) {
        if (!add_file(hash, &listing->files.items[i], error))
            return false;
    }
    uint64_t stored[] = {*hash, listing->status_hash};
    struct error ignored;
    hash_add_number(&stored[1], *hash);
    if (hash_file && !listing->has_recent_file)
        file_write_atomically(hash_file, stored, sizeof stored, &ignored);
    return true;
}

bool content_hash(const string_array *paths, uint64_t *hash, struct error *error)
{
    struct listing listing = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < paths->count; i++)
        listed = list_path(&listing, paths->items[i], error);
    bool hashed = listed && hash_listing(&listing, hash, error);
    free(listing.files.items);
    arena_free(&listing.arena);
    return hashed;
}
