#ifndef NATIVEAOT_LIKE_FAULTS_H
#define NATIVEAOT_LIKE_FAULTS_H

#include "common/fault.h"

extern const fault nativeaot_faults[];

#endif
