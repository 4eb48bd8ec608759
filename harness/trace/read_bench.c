// The tools that tools/bench needs. They take a sound trace of format 4 with compressed headers,
// check nothing, and share no code with the reader.
//   read bare TRACE          the bare loop: passes over the event headers, and prints their number
//   read repeat TRACE N      prints a trace that has the blocks of this one N times over
//   read types N             prints a trace that has one event of each of N types
//   read time COMMAND...     prints a command's elapsed and processor milliseconds and peak KiB
#include "base/utf.h"
#include "ipc/request.h"
#include "nettrace/writer.h"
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
    START_TIME_OFFSET = 69,
    BLOCK_HEADER_SIZE = 20,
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

static inline const uint8_t *find_time(const uint8_t *at)
{
    unsigned flags = *at++;
    if (flags & 1)
        varuint(&at);
    for (int left = flags & 2 ? 3 : 0; left > 0; left--)
        varuint(&at);
    if (flags & 4)
        varuint(&at);
    if (flags & 8)
        varuint(&at);
    return at;
}

static uint64_t count_events(const uint8_t *at, const uint8_t *end)
{
    uint64_t count = 0;
    for (uint64_t size = 0; at < end; at += size, count++) {
        unsigned flags = *at;
        at = find_time(at);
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
            count += count_events(block.content + BLOCK_HEADER_SIZE, block.end);
        at = block.end + 1;
    }
    printf("%llu\n", (unsigned long long)count);
    return 0;
}

static uint64_t u64_at(const uint8_t *at)
{
    return u32_at(at) | (uint64_t)u32_at(at + 4) << 32;
}

// Of the events' times, only a block's first is absolute.
static void append_delayed(struct text *out, struct block block, uint64_t delay)
{
    const uint8_t *at = block.content;
    if (block.name[0] == 'E') {
        const uint8_t *first = at + BLOCK_HEADER_SIZE;
        text_append_bytes(out, at, 4);
        ipc_append_number(out, u64_at(at + 4) + delay, 8);
        ipc_append_number(out, u64_at(at + 12) + delay, 8);
        at = find_time(first);
        text_append_bytes(out, first, (size_t)(at - first));
        uint64_t time = varuint(&at) + delay;
        for (; time >= 0x80; time >>= 7)
            text_append_char(out, (char)(time | 0x80));
        text_append_char(out, (char)time);
    } else if (block.name[1] == 'P') {
        ipc_append_number(out, u64_at(at) + delay, 8);
        at += 8;
    }
    text_append_bytes(out, at, (size_t)(block.end - at));
}

// Each copy follows the one before in time, and its threads begin anew.
static int repeat(const uint8_t *trace, uint64_t times)
{
    struct text content = {0};
    uint64_t written = fwrite(trace, 1, HEADER_SIZE, stdout), end = 0;
    for (uint64_t copy = 0; copy < times; copy++) {
        for (const uint8_t *at = trace + HEADER_SIZE, *next; *at != END_MARKER; at = next) {
            struct block block = block_at(trace, at);
            next = block.end + 1;
            if (copy == 0 && block.name[1] == 'P')
                end = u64_at(block.content);
            if (copy > 0 && block.name[0] == 'M')
                continue;
            text_truncate(&content, 0);
            append_delayed(&content, block, copy * (end - u64_at(trace + START_TIME_OFFSET)));
            written += fwrite(at, 1, (size_t)(block.padding - 4 - at), stdout);
            for (unsigned shift = 0; shift < 32; shift += 8)
                written += putchar((uint8_t)(content.length >> shift)) != EOF;
            written += fwrite("\0\0\0", 1, (size_t)((0 - written) & 3), stdout);
            written += fwrite(content.bytes, 1, content.length, stdout);
            written += fwrite(block.end, 1, 1, stdout);
        }
    }
    bool failed = content.failed;
    text_free(&content);
    return failed || putchar(END_MARKER) == EOF || fflush(stdout) != 0;
}

static int write_types(uint64_t count)
{
    struct nettrace_writer writer = {0};
    struct text record = {0};
    nettrace_write_header(&writer, 1, 0);
    for (uint64_t id = 1; id <= count; id++) {
        char name[32];
        snprintf(name, sizeof name, "Event%llu", (unsigned long long)id);
        text_truncate(&record, 0);
        utf8_append_as_utf16(&record, "Many");
        ipc_append_number(&record, 0, 2);
        ipc_append_number(&record, id, 4);
        utf8_append_as_utf16(&record, name);
        // The name's end, the keywords, version and level, and no fields.
        text_append_bytes(&record, (const char[22]){0}, 22);
        uint32_t metadata_id = nettrace_write_metadata(&writer, record.bytes, record.length);
        nettrace_write_event(&writer, &(struct nettrace_row){metadata_id, 1, .time_ns = id});
    }
    nettrace_write_end(&writer);
    bool failed = record.failed || writer.bytes.failed ||
                  fwrite(writer.bytes.bytes, writer.bytes.length, 1, stdout) != 1;
    text_free(&record);
    nettrace_writer_free(&writer);
    return failed || fflush(stdout) != 0;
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
        fputs("usage: read bare TRACE | repeat TRACE N | types N | time COMMAND...\n", stderr);
        return 2;
    }
    if (strcmp(argv[1], "time") == 0)
        return time_command(argv + 2);
    if (strcmp(argv[1], "types") == 0)
        return write_types(strtoull(argv[2], NULL, 10));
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
    return argc > 3 ? repeat(trace, strtoull(argv[3], NULL, 10)) : bare(trace);
}
