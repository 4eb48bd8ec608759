#include "trace/test_faults.h"

#include <criterion/criterion.h>
#include <errno.h>

TestSuite(invariants, .timeout = 120);

Test(invariants, other_formats_are_refused_by_name)
{
    struct {
        struct text bytes;
        const char *words;
    } cases[] = {
        {packed("4r", 20, "!FastSerialization.1"), "this is NetPerf"},
        {packed("1r", 0xfd, "7zXZ"), "xz"},
        {packed("11", 0x1f, 0x8b), "gzip"},
        {packed("4", 0xfd2fb528), "zstd"},
        {packed("r", "PK\3\4"), "zip"},
        {packed("2w", 0xfeff, "Nettrace"), "saved as UTF-16"},
        {packed("r", "hello"), "not a NetTrace file"},
        {packed("r4444", "Nettrace", 0, 7, 1, 0), "NetTrace 7.1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_bytes(&cases[i].bytes, NETTRACE_FRAMING, NETTRACE_UNREADABLE, cases[i].words);
    expect_bytes(&(struct text){0}, NETTRACE_FRAMING, NETTRACE_DAMAGED, "empty");
}

Test(invariants, each_damaged_part_of_the_framing_is_named)
{
    // The header ends at 102. The first block has its name at 117, size at 131 and content at 136.
    static const struct {
        bool is_v6;
        size_t offset;
        int size;
        uint32_t value;
        const char *words;
    } cases[] = {
        {false, 8, 4, 21, "is 21, not 20 or 0"},
        {false, 8, 4, 20 << 24, "byte-swapped"},
        {false, 12, 1, 0, "'!FastSerialization.1' should be here"},
        {false, 39, 4, 4 << 24, "byte-swapped"},
        {false, 47, 1, 't', "the first object is not 'Trace'"},
        {false, 77, 4, 0, "frequency is 0"},
        {false, 85, 4, 3, "pointer size is 3"},
        {false, 85, 4, 8 << 24, "byte-swapped"},
        {false, 101, 1, 0, "should end here with the byte 06"},
        {false, 102, 1, 9, "an object should start here"},
        {false, 109, 4, 3, "needs a reader of version 3"},
        {false, 113, 4, 1000, "name cannot be 1000 bytes long"},
        {false, 117, 1, 'X', "no kind of object called 'XetadataBlock'"},
        {false, 130, 1, 0, "an object's type should end here"},
        {false, 131, 4, 0x7fffffff, "the limit is 16777216"},
        {false, 131, 4, 0x70000000, "byte-swapped"},
        {false, 131, 4, 0xffffff, "cut short"},
        {false, 131, 4, 30, "runs past the end of its block"},
        {false, 136, 2, 4, "claims 4 bytes"},
        {false, 136, 2, 20 << 8, "byte-swapped"},
        {false, 136, 2, 4000, "runs past its end"},
        {true, 12, 4, 6 << 24, "byte-swapped"},
        {true, 23, 1, 2, "the first block is not the header"},
        {true, 60, 4, 9, "the content of the header runs past its end"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text bytes = cases[i].is_v6 ? sample_v6(false) : sample_v4(8, false);
        for (int j = 0; j < cases[i].size; j++)
            bytes.bytes[cases[i].offset + j] = (char)(cases[i].value >> 8 * j);
        expect_bytes(&bytes, NETTRACE_FRAMING, NETTRACE_DAMAGED, cases[i].words);
    }
}

Test(invariants, a_malformed_block_ends_the_reading)
{
    struct {
        bool is_v6;
        int kind;
        struct text content;
        const char *words;
    } cases[] = {
        {false, STACK_BLOCK, packed("444", 1, 1, 8), "stack 1 runs past the end"},
        {false, STACK_BLOCK, packed("444", 1, 0, 0), "4 bytes are left over"},
        {false, SEQUENCE_POINT, packed("84", U64(1), -1), "sequence point runs past its end"},
        {false, EVENT_BLOCK,
         packed("22881 884", 20, 1, U64(0), U64(0), 0, UINT64_MAX, UINT64_MAX, 0),
         "more than ten bytes"},
        {true, 1, packed(""), "second header"},
        {true, THREAD_BLOCK, packed("B", packed("11", 1, 2)), "a thread's row is cut short"},
        {true, REMOVAL_BLOCK, packed("11", 8, 1), "thread index 8 is used"},
        {true, LABEL_BLOCK, packed("441", 1, 1, 0x7f), "no kind of label numbered 127"},
        {true, LABEL_BLOCK, packed("44", 1, -1), "label list block runs past its end"},
        {true, EVENT_BLOCK, packed("2288 1111", 20, 1, U64(0), U64(0), 0x11, 1, 0, 3),
         "label list 3 is used"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct test_writer writer = begin(cases[i].is_v6);
        write_block(&writer, cases[i].kind, cases[i].content);
        expect(&writer, NETTRACE_FRAMING, NETTRACE_DAMAGED, cases[i].words);
    }
}

Test(invariants, the_end_marker_comes_and_comes_last)
{
    struct test_writer writer = begin(false);
    expect_bytes(&writer.bytes, NETTRACE_END_MARKER, NETTRACE_DAMAGED, "no end marker");
    writer = begin(false);
    write_end(&writer);
    expect(&writer, NETTRACE_END_MARKER, NETTRACE_DAMAGED, "more bytes follow");
}

Test(invariants, metadata_comes_before_use_and_is_not_redefined)
{
    struct test_writer writer = begin(false);
    write_event(&writer, (struct test_event){2, 1, .thread = 7});
    expect(&writer, NETTRACE_METADATA, NETTRACE_DAMAGED, "id 2 is used before it is defined");
    writer = begin(false);
    write_metadata(&writer, 1, "Other", 1, "Name", 0, packed("4", 0));
    expect(&writer, NETTRACE_METADATA, NETTRACE_NO_FAULT, "GCSuspendEEBegin and is now Other/Name");
    writer = begin(true);
    write_block(&writer, METADATA_BLOCK, packed("2B", 0, packed("11", 2, 50)));
    expect(&writer, NETTRACE_METADATA, NETTRACE_DAMAGED, "record is cut short");
    writer = begin(false);
    write_metadata(&writer, 2, "\u5300\u6100\u6d00\u7000\u6c00\u6500", 1, "", 0, packed("4", 0));
    expect(&writer, NETTRACE_METADATA, NETTRACE_DAMAGED, "byte-swapped");
}

Test(invariants, wrong_fields_in_metadata_do_not_end_the_reading)
{
    struct text nested = {0};
    for (int i = 0; i < 40; i++)
        pack(&nested, "44", 1, 1);
    struct {
        struct text fields;
        const char *words;
    } cases[] = {
        {packed("4", INT32_MAX), "no room for the 2147483647 fields"},
        {packed("44w", 1, 19, "x"), "type code 19"},
        {packed("44w", 1, 9 << 24, "x"), "byte-swapped"},
        {packed("44", 1, 9), "cut short"},
        {packed("4 41", 0, 5, 2), "a tag runs past"},
        {nested, "nested more than 32 deep"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct test_writer writer = begin(false);
        write_metadata(&writer, 2, "Sample", 1, "Odd", 0, cases[i].fields);
        write_event(&writer, (struct test_event){2, 1, 7, .payload = packed("4", 1)});
        expect(&writer, NETTRACE_METADATA, NETTRACE_NO_FAULT, cases[i].words);
    }
}

Test(invariants, a_sequence_point_ends_the_scope_of_stacks)
{
    struct test_writer writer = begin(false);
    write_block(&writer, STACK_BLOCK, packed("44 48", 1, 1, 8, U64(1)));
    suspend(&writer, 1, 10, 1);
    end_event_block(&writer);
    write_block(&writer, SEQUENCE_POINT, packed("84", U64(20), 0));
    suspend(&writer, 2, 30, 1);
    expect(&writer, NETTRACE_STACK_IDS, NETTRACE_NO_FAULT, "uses stack 1, which was not defined");
    writer = begin(false);
    write_block(&writer, STACK_BLOCK, packed("44 44", 1, 1, 4, 1));
    expect(&writer, NETTRACE_STACK_IDS, NETTRACE_NO_FAULT, "not a whole number of pointers");
}

Test(invariants, time_does_not_go_back)
{
    struct test_writer writer = begin(false);
    suspend(&writer, 1, 30, 0);
    suspend(&writer, 2, 25, 0);
    expect(&writer, NETTRACE_TIME_ORDER, NETTRACE_NO_FAULT, "5 ticks older than the event before");
    writer = begin(false);
    suspend(&writer, 1, 30, 0);
    end_event_block(&writer);
    write_block(&writer, SEQUENCE_POINT, packed("84 84", U64(20), 1, U64(7), 1));
    expect(&writer, NETTRACE_TIME_ORDER, NETTRACE_NO_FAULT,
           "10 ticks older than an event before it");
    writer = begin(false);
    write_block(&writer, SEQUENCE_POINT, packed("84", U64(20), 0));
    write_block(&writer, SEQUENCE_POINT, packed("84", U64(19), 0));
    expect(&writer, NETTRACE_TIME_ORDER, NETTRACE_NO_FAULT, "older than the one before it");
}

static uint64_t lost_in(const uint32_t *sequences, size_t count, bool is_v6, const char *words)
{
    struct test_writer writer = begin(is_v6);
    for (size_t i = 0; i < count; i++)
        suspend(&writer, sequences[i], 10, 0);
    return expect(&writer, NETTRACE_SEQUENCE, NETTRACE_NO_FAULT, words);
}

Test(invariants, a_gap_is_loss_and_a_step_back_is_a_violation)
{
    cr_assert_eq(lost_in((uint32_t[]){3, 4, 9}, 3, false, NULL), 6);
    cr_assert_eq(lost_in((uint32_t[]){1, 2, 2}, 3, false, "number 2, after 2"), 0);
    // A reused thread id starts again, except in format 6, where it has a new index.
    cr_assert_eq(lost_in((uint32_t[]){1, 2, 1, 2}, 4, false, NULL), 0);
    cr_assert_eq(lost_in((uint32_t[]){1, 2, 1, 2}, 4, true, "number 1, after 2"), 0);
    cr_assert_eq(lost_in((uint32_t[]){INT32_MAX, UINT32_MAX, 0, 1}, 4, false, NULL),
                 UINT32_MAX - 2);
}

// One thread writes five events and ends. Another gets its id, and writes two and then one more.
static uint64_t lost_with_reused_id(uint32_t first_entry, uint32_t second_entry, uint32_t next)
{
    struct test_writer writer = begin(false);
    for (uint32_t i = 0; i < 7; i++)
        suspend(&writer, i % 5 + 1, 10, 0);
    end_event_block(&writer);
    for (int i = 0; i < 2; i++)
        write_block(&writer, SEQUENCE_POINT,
                    packed("84 84 84", U64(11), 2, U64(7), first_entry, U64(7), second_entry));
    suspend(&writer, next, 12, 0);
    return expect(&writer, NETTRACE_SEQUENCE, NETTRACE_NO_FAULT, NULL);
}

Test(invariants, a_sequence_point_may_list_both_threads_that_had_an_id)
{
    cr_assert_eq(lost_with_reused_id(5, 2, 3), 0);
    cr_assert_eq(lost_with_reused_id(2, 5, 3), 0);
    cr_assert_eq(lost_with_reused_id(7, 2, 3), 2);
    cr_assert_eq(lost_with_reused_id(2, 7, 3), 2);
    cr_assert_eq(lost_with_reused_id(5, 9, 10), 7);
}

Test(invariants, format_4_has_one_byte_booleans)
{
    struct test_writer writer = begin(false);
    write_metadata(&writer, 2, "P", 1, "E", 0, packed("4 4w 4w", 2, 26, "flag", 9, "after"));
    write_event(&writer, (struct test_event){2, 1, 7, .payload = packed("14", 1, 1234567)});
    expect(&writer, NETTRACE_METADATA, NETTRACE_NO_FAULT, NULL);
    writer = begin(false);
    write_metadata(&writer, 2, "P", 1, "E", 0, packed("4 4w", 1, 26, "flag"));
    write_event(&writer, (struct test_event){2, 1, 7, .payload = packed("4", 1)});
    expect(&writer, NETTRACE_PAYLOAD, NETTRACE_NO_FAULT, "4 bytes, and its fields take only 1");
}

Test(invariants, payloads_decode_to_their_last_byte)
{
    struct {
        int id;
        int version;
        struct text good;
        struct text bad;
        const char *words;
    } cases[] = {
        {9, 1, packed("442", 1, 0, 0), packed("44", 1, 0), "inside the field 'ClrInstanceID'"},
        {9, 1, packed("442", 1, 0, 0), packed("4422", 1, 0, 0, 0),
         "12 bytes, and its fields take only 10"},
        {9, 2, packed("4422", 1, 0, 0, 0), packed("4", 1), "inside the field 'Count'"},
        {299, 0, packed("2w", 0, "text"), packed("2r", 0, "no end"), "inside the field 'Message'"},
        {19, 0, packed("442", 0, 0, 0), packed("442", 0, -1, 0), "inside the field 'Values'"},
        {19, 0, packed("442", 0, 0, 0), packed("442 84", 0, 1 << 24, 0, U64(1), 0), "byte-swapped"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct test_writer writer = begin(false);
        write_metadata(&writer, 2, RUNTIME, cases[i].id, "", cases[i].version, packed("4", 0));
        // Enough good ones that the bad one meets the quick path.
        for (uint32_t sequence = 1; sequence <= 20; sequence++) {
            struct text copy = {0};
            text_append_bytes(&copy, cases[i].good.bytes, cases[i].good.length);
            write_event(&writer, (struct test_event){2, sequence, 7, .payload = copy});
        }
        write_event(&writer, (struct test_event){2, 21, 7, .payload = cases[i].bad});
        expect(&writer, NETTRACE_PAYLOAD, NETTRACE_NO_FAULT, cases[i].words);
        text_free(&cases[i].good);
    }
}

Test(invariants, swapped_fields_are_found_though_their_size_is_right)
{
    struct test_writer writer = begin(false);
    write_event(&writer, (struct test_event){1, 1, 7, .payload = packed("442", 1 << 24, 0, 0)});
    expect(&writer, NETTRACE_PAYLOAD, NETTRACE_NO_FAULT, "'Reason' is byte-swapped");
    const char *texts[] = {"\u5300\u7900\u7300\u7400\u6500\u6d00",
                           "\u4e00\u4e00\u4e00\u4e00\u4e00\u4e00"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        writer = begin(false);
        write_metadata(&writer, 2, RUNTIME, 299, "", 0, packed("4", 0));
        write_event(&writer, (struct test_event){2, 1, 7, .payload = packed("2w", 0, texts[i])});
        expect(&writer, NETTRACE_PAYLOAD, NETTRACE_NO_FAULT,
               i ? NULL : "'Message' is byte-swapped");
    }
}

Test(invariants, empty_elements_cannot_multiply_without_bound)
{
    struct test_writer writer = begin(true);
    write_metadata(&writer, 2, "Sample", 1, "Bomb", 0,
                   packed("2BB", 2, packed("s 111 12 222", "x", 22, 22, 22, 1, 0, 900, 900, 900),
                          packed("s1", "y", 18)));
    struct text payload = {0};
    for (int i = 0; i < 1000; i++)
        pack(&payload, "2", 0);
    write_event(&writer, (struct test_event){2, 1, 7, .payload = payload});
    expect(&writer, NETTRACE_PAYLOAD, NETTRACE_NO_FAULT, "more than 262144 values");
}

Test(invariants, a_trace_past_a_limit_is_refused)
{
    struct test_writer writer = begin(true);
    for (int id = 2; id < 70000; id++)
        write_block(&writer, METADATA_BLOCK,
                    packed("2B", 0, packed("vs vs 22", U64(id), "", U64(id), "", 0, 0)));
    expect(&writer, NETTRACE_FRAMING, NETTRACE_UNREADABLE, "limit of 65536 event types");
}

static ssize_t read_failing(void *context, void *buffer, size_t size)
{
    (void)context, (void)buffer, (void)size;
    errno = EIO;
    return -1;
}

Test(invariants, a_failed_read_is_final)
{
    struct nettrace_reader *reader = nettrace_reader_create(
        (struct nettrace_source){.read = read_failing}, (struct nettrace_options){0});
    cr_assert_eq(nettrace_reader_skip(reader), NETTRACE_FAULT);
    cr_assert_eq(nettrace_reader_skip(reader), NETTRACE_FAULT);
    cr_assert_str_eq(nettrace_reader_summary(reader)->cause.message,
                     "cannot read: Input/output error");
    cr_assert_eq(nettrace_reader_summary(reader)->violations[NETTRACE_FRAMING].count, 1);
    nettrace_reader_free(reader);
}
