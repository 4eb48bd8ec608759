// Builds traces byte by byte for the tests, straight from the format's description.
#ifndef NETTRACE_TEST_WRITER_H
#define NETTRACE_TEST_WRITER_H

#include "base/array.h"
#include "base/text.h"

#include <stdint.h>

// Appends values by a pattern, one letter each:
//   1 2 4  a number of that many bytes (int)     8  a number of eight (uint64_t)
//   v  a varuint (uint64_t)                      w  UTF-16 with a zero (const char *)
//   s  a varuint length and UTF-8                b  bytes (struct text, which is then freed)
//   B  the same after a 16-bit length            r  the bytes of a string, with no zero
void pack(struct text *bytes, const char *pattern, ...);
struct text packed(const char *pattern, ...);
#define U64(number) ((uint64_t)(number))

struct test_event {
    uint32_t metadata_id;
    uint32_t sequence;
    uint64_t thread; // also the capture thread, unless that is set
    uint64_t capture_thread;
    uint64_t stack_id;
    uint64_t timestamp;
    uint8_t activity; // every byte of the id, or in format 6 the label list
    uint8_t related_activity;
    bool is_sorted;
    struct text payload; // freed by write_event
};

struct test_writer {
    struct text bytes;
    bool is_v6;
    bool plain_headers;
    struct text rows;
    struct test_event previous;
    uint64_t oldest, newest; // of the rows
    int minor_version;
    uint64_t keywords; // for metadata of format 4, beside 0x1
    bool is_verbose;   // the same, in place of level 4
};

// The clock runs at 1 MHz from tick 1000, and the process is 77.
void write_header(struct test_writer *writer, int pointer_size);
// `kind` is as in format 6.
void write_block(struct test_writer *writer, int kind, struct text content);
void write_metadata(struct test_writer *writer, int metadata_id, const char *provider, int id,
                    const char *name, int version, struct text fields);
void write_event(struct test_writer *writer, struct test_event event);
void end_event_block(struct test_writer *writer);
void write_end(struct test_writer *writer);

enum {
    EVENT_BLOCK = 2,
    METADATA_BLOCK,
    SEQUENCE_POINT,
    STACK_BLOCK,
    THREAD_BLOCK,
    REMOVAL_BLOCK,
    LABEL_BLOCK,
};

// The traces in fixtures/traces.
struct text sample_v4(int pointer_size, bool plain_headers);
struct text sample_v6(bool plain_headers);

#define assert_holds(text, part) cr_assert(strstr(text, part), "'%s' lacks '%s'", text, part)

#endif
