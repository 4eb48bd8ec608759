// What /proc says of other processes.
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

// 0 if the process is gone.
pid_t process_parent(pid_t pid);
// Whether one of its threads runs, waits for a core, or waits for the disk.
bool process_is_busy(pid_t pid);

#endif
