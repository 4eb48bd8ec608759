#ifndef PLATFORM_POSIX_DESCRIPTOR_H
#define PLATFORM_POSIX_DESCRIPTOR_H

#include "platform/channel.h"

// Takes over the descriptor, even after a failure. For -1 it returns NULL and keeps errno.
struct channel *channel_of_descriptor(int descriptor);

#endif
