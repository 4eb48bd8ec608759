// The kind of machine that this program was built for, and its user's places.
#ifndef PLATFORM_MACHINE_H
#define PLATFORM_MACHINE_H

#include "platform/libc.h"

#include <stdbool.h>

// As package feeds name it: linux-x64, linux-musl-arm64, win-x64, osx-arm64.
const char *machine_platform(void);
// Where programs keep what they can get again. It need not exist yet.
bool machine_cache_folder(char path[PATH_MAX]);

#endif
