// What CreateProcessW takes. The caller frees each result; NULL leaves the cause in errno.
#ifndef PLATFORM_WINDOWS_COMMAND_H
#define PLATFORM_WINDOWS_COMMAND_H

#include "platform/windows/win32.h"

// A bare name is looked for in PATH alone. The name may lack ".exe".
wchar_t *command_find_program(const char *name);
wchar_t *command_join_arguments(const char *const *arguments);
wchar_t *command_join_environment(const char *const *variables);

#endif
