// Debian's Expat calls this, which glibc has only from 2.36. With it, the .NET tool also starts on
// Ubuntu 22.04 and RHEL 9.
#include <string.h>
#include <unistd.h>

void arc4random_buf(void *buffer, size_t size)
{
    // Expat only salts its hash tables, which work without a salt too.
    if (getentropy(buffer, size) != 0)
        memset(buffer, 0, size);
}
