// The property of threads_test.c, for ThreadSanitizer, under which Criterion crashes.
// usage: threads FIRST-SEED END-SEED
#include "trace/test_readings.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    struct error error = {"usage: threads FIRST-SEED END-SEED"};
    if (argc == 3 &&
        random_readings_agree(strtoull(argv[1], NULL, 10), strtoull(argv[2], NULL, 10), &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}
