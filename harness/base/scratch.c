#include "base/scratch.h"

#include "base/file.h"
#include "platform/clock.h"
#include "platform/system.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define OWNER_PREFIX "epconform-%07" PRIx32

enum {
    // Leaves room for the diagnostics socket's name in an address, which has 104 bytes on macOS.
    LONGEST_SOCKET_PARENT = 35,
    ATTEMPTS = 100,
    PAUSE_MS = 100,
};

static uint32_t own_id;

static const char *choose_parent(void)
{
    const char *parent = fs_temporary_folder();
    bool is_short = system_traits.is_windows || strlen(parent) <= LONGEST_SOCKET_PARENT;
    // These characters mean something in the variables that name ports and traces.
    bool is_plain = !strpbrk(parent, system_traits.is_windows ? "{" : ",;:{");
    return fs_is_absolute(parent) && is_short && is_plain ? parent : fs_plain_temporary_folder();
}

uint32_t scratch_new_owner_id(void)
{
    uint32_t id = 0;
    system_random(&id, sizeof id);
    return id >> 4;
}

void scratch_set_owner_id(uint32_t id)
{
    own_id = id;
}

const char *scratch_make_folder(struct arena *arena, struct error *error)
{
    const char *parent = choose_parent();
    errno = EEXIST;
    for (int attempt = 0; attempt < ATTEMPTS && errno == EEXIST; attempt++) {
        const char *path = arena_format(arena, "%s/" OWNER_PREFIX "%03" PRIx32, parent, own_id,
                                        scratch_new_owner_id() & 0xfff);
        if (path && fs_make_folder(path, true))
            return path;
    }
    error_set_errno(error, "cannot make a folder in %s", parent);
    return NULL;
}

void scratch_remove_owned_by(uint32_t id)
{
    char pattern[32];
    struct arena arena = {0};
    struct error unused;
    string_array folders = {0};
    snprintf(pattern, sizeof pattern, OWNER_PREFIX "???", id);
    file_find(choose_parent(), pattern, &arena, &folders);
    // On Windows a target holds its folder until it has died, which follows its worker's death.
    for (size_t i = 0; i < folders.count; i++) {
        for (int tries = 0; tries < ATTEMPTS && !file_remove_tree(folders.items[i], &unused);
             tries++)
            clock_sleep_ms(PAUSE_MS);
    }
    free(folders.items);
    arena_free(&arena);
}
