#include "platform/clock.h"
#include <time.h>
