// The tools that tools/bench needs. They take a sound trace of format 4 with compressed headers,
// check nothing, and share no code with the reader.
//   read bare TRACE          the bare loop: passes over the event headers, and prints their number
//   read repeat TRACE N      prints a trace that has the blocks of this one N times over
//   read time COMMAND...     prints a command's elapsed and processor milliseconds and peak
//   kilobytes
#include "platform/clock.h"

#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    HEADER_SIZE = 102,
    END_MARKER = 1,
};

struct block {
    const uint8_t *name;
    const uint8_t *padding;
    const uint8_t *content;
    const uint8_t *end;
};

static uint32_t u32_at(const uint8_t *at)
{
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static struct block block_at(const uint8_t *trace, const uint8_t *at)
{
    struct block block = {.name = at + 15, .padding = at + 20 + u32_at(at + 11)};
    block.content = block.padding + ((trace - block.padding) & 3);
    block.end = block.content + u32_at(block.padding - 4);
    return block;
}

static inline uint64_t varuint(const uint8_t **at)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint64_t byte = *(*at)++;
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
}

static uint64_t count_events(const uint8_t *at, const uint8_t *end)
{
    uint64_t count = 0;
    for (uint64_t size = 0; at < end; at += size, count++) {
        unsigned flags = *at++;
        if (flags & 1)
            varuint(&at);
        for (int left = flags & 2 ? 3 : 0; left > 0; left--)
            varuint(&at);
        if (flags & 4)
            varuint(&at);
        if (flags & 8)
            varuint(&at);
        varuint(&at);
        if (flags & 48)
            at += (flags & 48) == 48 ? 32 : 16;
        if (flags & 128)
            size = varuint(&at);
    }
    return count;
}

static int bare(const uint8_t *trace)
{
    uint64_t count = 0;
    for (const uint8_t *at = trace + HEADER_SIZE; *at != END_MARKER;) {
        struct block block = block_at(trace, at);
        if (block.name[0] == 'E')
            count += count_events(block.content + 20, block.end);
        at = block.end + 1;
    }
    printf("%llu\n", (unsigned long long)count);
    return 0;
}

static int repeat(const uint8_t *trace, long times)
{
    uint64_t written = fwrite(trace, 1, HEADER_SIZE, stdout);
    for (; times > 0; times--) {
        for (const uint8_t *at = trace + HEADER_SIZE; *at != END_MARKER;) {
            struct block block = block_at(trace, at);
            written += fwrite(at, 1, (size_t)(block.padding - at), stdout);
            written += fwrite("\0\0\0", 1, (size_t)((0 - written) & 3), stdout);
            written += fwrite(block.content, 1, (size_t)(block.end - block.content) + 1, stdout);
            at = block.end + 1;
        }
    }
    return putchar(END_MARKER) == EOF || fflush(stdout) != 0;
}

static double milliseconds(struct timeval time)
{
    return (double)time.tv_sec * 1e3 + (double)time.tv_usec / 1e3;
}

// The figures go to standard error, and the status is the command's.
static int time_command(char **command)
{
    double start = clock_now_ms();
    pid_t child = fork();
    if (child == 0) {
        execvp(command[0], command);
        _exit(127);
    }
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0)
        return 2;
    fprintf(stderr, "%.3f %.3f %ld\n", clock_now_ms() - start,
            milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime), usage.ru_maxrss);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 2;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: read bare TRACE | repeat TRACE N | time COMMAND...\n", stderr);
        return 2;
    }
    if (strcmp(argv[1], "time") == 0)
        return time_command(argv + 2);
    struct stat file;
    int descriptor = open(argv[2], O_RDONLY);
    const uint8_t *trace = MAP_FAILED;
    if (descriptor >= 0 && fstat(descriptor, &file) == 0)
        trace =
            mmap(NULL, (size_t)file.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    if (trace == MAP_FAILED) {
        perror(argv[2]);
        return 2;
    }
    return argc > 3 ? repeat(trace, strtol(argv[3], NULL, 10)) : bare(trace);
}
