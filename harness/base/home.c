#include "base/home.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static bool try_data_folder(struct home *home, const char *base, const char *relative)
{
    char folder[PATH_MAX], fixtures[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%s/%s", base, relative) >= PATH_MAX ||
        snprintf(fixtures, sizeof fixtures, "%s/fixtures", folder) >= PATH_MAX)
        return false;
    return file_is_folder(fixtures) && fs_real_path(folder, home->data);
}

bool home_find(struct home *home, struct error *error)
{
    // Installed; in build/bin; in build/VARIANT/bin.
    static const char *const places[] = {"../share/epconform", "../..", "../../.."};

    if (!fs_program_path(home->programs))
        return FAIL_ERRNO(error, "cannot find the program's own folder");
    *strrchr(home->programs, '/') = '\0';

    const char *chosen = getenv("EPCONFORM_HOME");
    if (chosen && *chosen)
        return try_data_folder(home, chosen, ".") ||
               FAIL(error, "EPCONFORM_HOME is %s, which has no fixtures folder", chosen);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (try_data_folder(home, home->programs, places[i]))
            return true;
    }
    return FAIL(error, "cannot find share/epconform beside %s; set EPCONFORM_HOME to that folder",
                home->programs);
}
