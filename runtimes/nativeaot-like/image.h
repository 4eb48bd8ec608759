// The program's file, which is the only module that NativeAOT has.
#ifndef NATIVEAOT_LIKE_IMAGE_H
#define NATIVEAOT_LIKE_IMAGE_H

#include <eventpipe.h>

// After clr_register and rundown_register.
void image_register(void);
void image_write_load(void);
void image_write_rundown(eventpipe_rundown *rundown);

#endif
