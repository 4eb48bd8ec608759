// Where the program and its data are. The data folder holds scenarios/, fixtures/, runtimes/ and
// docs/: it is the checkout, or PREFIX/share/epconform. EPCONFORM_HOME names another.
#ifndef BASE_HOME_H
#define BASE_HOME_H

#include "base/error.h"
#include "platform/libc.h"

struct home {
    char programs[PATH_MAX]; // the folder of the running program
    char data[PATH_MAX];
};

bool home_find(struct home *home, struct error *error);

#endif
