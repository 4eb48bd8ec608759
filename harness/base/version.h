// The program's version.
#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define EPCONFORM_RELEASE "0.2.0"

// The release and its commit, such as 0.2.0+7b0ca89a1b2c. The build takes it from tools/version.
extern const char epconform_version[];

#endif
