// Stands in for libFuzzer, so that the ordinary sanitizer build can replay a corpus.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// The input gets a block of exactly its size, so that ASan sees any read past its end.
static int replay(FILE *file)
{
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    uint8_t *bytes =
        size >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc(size ? (size_t)size : 1) : NULL;
    int is_read = bytes && fread(bytes, 1, (size_t)size, file) == (size_t)size;
    if (is_read)
        LLVMFuzzerTestOneInput(bytes, (size_t)size);
    free(bytes);
    return is_read;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        int replayed = file && replay(file);
        if (file)
            fclose(file);
        if (!replayed) {
            perror(argv[i]);
            return EXIT_FAILURE;
        }
    }
    printf("replayed %d inputs\n", argc - 1);
    return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
