#include "platform/interrupt.h"
