// What the two specifications promise to readers, beyond bytes that can be parsed.
#include "trace/print.h"
#include "trace/test_faults.h"

TestSuite(format_rules, .timeout = 120);

#define expect_violation(writer, invariant, words)                                                 \
    expect(writer, invariant, NETTRACE_NO_FAULT, words)

static void suspend_on(struct test_writer *writer, uint64_t thread, uint64_t time, bool is_sorted)
{
    write_event(writer, (struct test_event){1, 1, thread, 0, 0, time, .is_sorted = is_sorted,
                                            .payload = packed("442", 1, 0, 0)});
}

static void write_point(struct test_writer *writer, uint64_t time)
{
    write_block(writer, SEQUENCE_POINT, packed(writer->is_v6 ? "844" : "84", time, 0, 0));
}

static void pose_as_collect_linux(struct test_writer *writer)
{
    write_metadata(writer, 9, "Universal.System", 2, "ProcessExit", 0, packed("2", 0));
}

Test(format_rules, nothing_older_follows_an_event_marked_as_sorted)
{
    for (int test_case = 0; test_case < 6; test_case++) {
        struct test_writer writer = begin(false);
        writer.plain_headers = test_case >= 3;
        suspend_on(&writer, 7, 30, test_case % 3 != 0);
        suspend_on(&writer, 8, test_case % 3 == 1 ? 30 : 29, false);
        expect_violation(&writer, NETTRACE_TIME_ORDER,
                         test_case % 3 == 2 ? "1 ticks older than an event marked as sorted"
                                            : NULL);
    }
}

Test(format_rules, a_sequence_point_parts_earlier_events_from_later_ones)
{
    for (int test_case = 0; test_case < 4; test_case++) {
        bool is_wrong = test_case & 1;
        struct test_writer writer = begin(test_case & 2);
        write_point(&writer, 30);
        suspend(&writer, 1, 30 - is_wrong, 0);
        expect_violation(&writer, NETTRACE_TIME_ORDER,
                         is_wrong ? "1 ticks older than the sequence point" : NULL);
        // The sequence point does not list the thread.
        writer = begin(test_case & 2);
        suspend(&writer, 1, 30 + is_wrong, 0);
        end_event_block(&writer);
        write_point(&writer, 30);
        expect_violation(&writer, NETTRACE_TIME_ORDER,
                         is_wrong ? "point is 1 ticks older than an event" : NULL);
    }
}

Test(format_rules, a_block_gives_the_times_of_its_events)
{
    static const struct {
        uint64_t oldest, newest;
        bool is_bound;
    } claims[] = {{11, 20, false}, {10, 19, false}, {9, 20, true}, {10, 21, true}};
    for (size_t i = 0; i < 3 * COUNT_OF(claims); i++) {
        bool is_lenient = i % 3 == 2;
        struct test_writer writer = begin(i % 3 > 0);
        if (is_lenient)
            pose_as_collect_linux(&writer);
        suspend(&writer, 1, 10, 0);
        suspend(&writer, 2, 20, 0);
        writer.oldest = claims[i / 3].oldest;
        writer.newest = claims[i / 3].newest;
        expect_violation(&writer, NETTRACE_TIME_ORDER,
                         is_lenient && claims[i / 3].is_bound ? NULL : "have those from 10 to 20");
    }
}

Test(format_rules, each_id_is_defined_once_in_its_scope)
{
    for (int is_v6 = 0; is_v6 < 2; is_v6++) {
        struct test_writer writer = begin(is_v6);
        write_metadata(&writer, 1, RUNTIME, 9, "", 1, packed(is_v6 ? "2" : "4", 0));
        expect_violation(&writer, NETTRACE_METADATA, "metadata id 1 is defined again");
    }
    for (int test_case = 0; test_case < 4; test_case++) {
        bool is_stack = test_case & 1;
        bool ends_scope = test_case & 2;
        struct test_writer writer = begin(true);
        for (int i = 0; i < 2; i++) {
            if (ends_scope)
                write_point(&writer, 1);
            write_block(&writer, is_stack ? STACK_BLOCK : LABEL_BLOCK,
                        is_stack ? packed("444", 5, 1, 0) : packed("4411", 5, 1, 0x87, 1));
        }
        expect_violation(&writer, is_stack ? NETTRACE_STACK_IDS : NETTRACE_FRAMING,
                         ends_scope ? NULL : "5 is defined twice");
    }
    for (int removes = 0; removes < 2; removes++) {
        struct test_writer writer = begin(true);
        if (removes)
            write_block(&writer, REMOVAL_BLOCK, packed("11", 7, 0));
        write_block(&writer, THREAD_BLOCK, packed("B", packed("1", 7)));
        expect_violation(&writer, NETTRACE_FRAMING,
                         removes ? NULL : "thread index 7 is defined again");
    }
}

Test(format_rules, a_block_that_breaks_one_is_named_and_reading_goes_on)
{
    const uint64_t too_wide = UINT64_C(1) << 32;
    struct text record = packed("4w4w8444", 2, "P", 1, "E", U64(0), 0, 4, 0);
    struct {
        bool is_v6;
        int kind;
        struct text content;
        enum nettrace_invariant invariant;
        const char *words;
    } cases[] = {
        {false, EVENT_BLOCK, packed("2288", 20, 1, U64(0), U64(0)), NETTRACE_FRAMING,
         "event block is empty"},
        {true, EVENT_BLOCK, packed("2288", 20, 1, U64(0), U64(0)), NETTRACE_FRAMING,
         "event block is empty"},
        {false, METADATA_BLOCK, packed("2288", 20, 1, U64(0), U64(0)), NETTRACE_FRAMING,
         "metadata block is empty"},
        {false, STACK_BLOCK, packed("44", 1, 0), NETTRACE_FRAMING, "stack block is empty"},
        {true, STACK_BLOCK, packed("44", 1, 0), NETTRACE_FRAMING, NULL},
        {false, METADATA_BLOCK,
         packed("2288 1111b", 20, 1, U64(0), U64(0), 0x81, 3, 0, (int)record.length, record),
         NETTRACE_METADATA, "has the metadata id 3, not 0"},
        {true, SEQUENCE_POINT, packed("844 1", U64(1), 0, 0, 0), NETTRACE_FRAMING,
         "1 bytes are left over"},
        {true, SEQUENCE_POINT, packed("844 1v", U64(1), 0, 1, 7, too_wide), NETTRACE_FRAMING,
         "more than 32 bits"},
        {true, METADATA_BLOCK, packed("2B", 0, packed("1s vs 22", 2, "P", too_wide, "E", 0, 0)),
         NETTRACE_METADATA, "more than 32 bits"},
        {true, METADATA_BLOCK, packed("2B", 0, packed("1s 1s 22", 2, "P\xff", 1, "E", 0, 0)),
         NETTRACE_METADATA, "not UTF-8"},
        {true, THREAD_BLOCK, packed("B", packed("11s", 8, 1, "\xc3")), NETTRACE_FRAMING,
         "not UTF-8"},
        {true, THREAD_BLOCK, packed("B", packed("11", 8, 9)), NETTRACE_FRAMING, "unknown kind 9"},
        {true, LABEL_BLOCK, packed("441ss", 1, 1, 0x85, "key", "\x80"), NETTRACE_FRAMING,
         "not UTF-8"},
        {true, LABEL_BLOCK, packed("4411", 0, 1, 0x87, 1), NETTRACE_FRAMING,
         "label list 0 is the empty one"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct test_writer writer = begin(cases[i].is_v6);
        write_block(&writer, cases[i].kind, cases[i].content);
        expect_violation(&writer, cases[i].invariant, cases[i].words);
    }
}

Test(format_rules, only_a_later_minor_version_may_add_bytes)
{
    for (int minor = 0; minor < 2; minor++) {
        struct test_writer writer = {.is_v6 = true, .minor_version = minor};
        write_header(&writer, 8);
        write_block(&writer, 0, packed("2", 0));
        expect_bytes(&writer.bytes, NETTRACE_FRAMING, NETTRACE_NO_FAULT,
                     minor ? NULL : "2 bytes are left over at the end of this end marker");
        writer = (struct test_writer){.is_v6 = true, .minor_version = minor};
        write_header(&writer, 8);
        writer.bytes.bytes[20]++;
        pack(&writer.bytes, "1", 0);
        if (minor)
            write_block(&writer, THREAD_BLOCK, packed("B", packed("11", 8, 9)));
        expect_violation(&writer, NETTRACE_FRAMING, minor ? NULL : "at the end of this header");
    }
}

Test(format_rules, the_header_and_the_framing_hold_what_they_should)
{
    // The header's date is at 53. The first block has its version at 105, and padding at 135.
    static const struct {
        size_t offset;
        uint8_t value;
        const char *words;
    } cases[] = {
        {35, 3, "header has the version 3, and must have at least 4"},
        {39, 5, "header has the version 4, and must have at least 5"},
        {105, 1, "block has the version 1, and must have at least 2"},
        {105, 3, NULL},
        {55, 0, "no date"},
        {55, 13, "no date"},
        {59, 32, "no date"},
        {59, 31, NULL},
        {61, 24, "no date"},
        {63, 60, "no date"},
        {65, 60, "no date"},
        {68, 4, "no date"},
        {135, 1, "padding is not all zeros"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct test_writer writer = begin(false);
        writer.bytes.bytes[cases[i].offset] = (char)cases[i].value;
        expect_violation(&writer, NETTRACE_FRAMING, cases[i].words);
    }
}

Test(format_rules, an_event_header_holds_what_it_should)
{
    for (int test_case = 0; test_case < 3; test_case++) {
        static const char *const words[] = {NULL, "claims 87 bytes, and has 86",
                                            "padding is not all zeros"};
        struct test_writer writer = begin(false);
        writer.plain_headers = true;
        suspend(&writer, 1, 10, 0);
        writer.rows.bytes[0] = test_case == 1 ? 87 : 86;
        writer.rows.bytes[writer.rows.length - 1] = (char)(test_case == 2);
        expect_violation(&writer, NETTRACE_FRAMING, words[test_case]);
    }
    struct test_writer writer = begin(false);
    write_block(&writer, EVENT_BLOCK,
                packed("2288 1v1", 20, 1, U64(0), U64(0), 1, U64(1) << 32 | 1, 0));
    expect(&writer, NETTRACE_FRAMING, NETTRACE_DAMAGED, "more than 32 bits");
}

Test(format_rules, a_removed_thread_ends_on_its_last_sequence_number)
{
    for (int last = 1; last <= 3; last++) {
        struct test_writer writer = begin(true);
        suspend(&writer, 1, 10, 0);
        suspend(&writer, 2, 10, 0);
        end_event_block(&writer);
        write_block(&writer, REMOVAL_BLOCK, packed("11", 7, last));
        cr_assert_eq(
            expect_violation(&writer, NETTRACE_SEQUENCE,
                             last == 1 ? "ends with the sequence number 1, after 2" : NULL),
            last == 3);
    }
}

Test(format_rules, metadata_describes_what_can_be_read)
{
    struct {
        bool is_v6;
        int id;
        struct text fields;
        const char *words;
    } cases[] = {
        {true, 2, packed("2B", 1, packed("s11", "x", 24, 18)), "those of a RelLoc may not"},
        {true, 2, packed("2B", 1, packed("s111", "x", 25, 19, 6)), "those of a DataLoc may not"},
        {true, 2, packed("2B", 1, packed("s11 2B", "x", 24, 1, 1, packed("s1", "y", 18))),
         "vary in size"},
        {true, 2, packed("2B", 1, packed("s1112", "x", 24, 22, 6, 4)), NULL},
        {false, 2, packed("44w 414", 1, 9, "x", 4, 2, 0), "two lists of fields"},
        {false, 2, packed("4 41", 0, 0, 1), "opcode tag is empty"},
        {false, 0, packed("4", 0), "metadata id 0 marks"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct test_writer writer = begin(cases[i].is_v6);
        write_metadata(&writer, cases[i].id, "Sample", 1, "Odd", 0, cases[i].fields);
        expect_violation(&writer, NETTRACE_METADATA, cases[i].words);
    }
}

Test(format_rules, a_payload_of_format_6_is_as_described)
{
    for (int test_case = 0; test_case < 4; test_case++) {
        static const char *const words[] = {NULL, "neither 0 nor 1", "its fields take only 1",
                                            NULL};
        struct test_writer writer = begin(true);
        write_metadata(&writer, 2, "Sample", 1, "Flag", 0, packed("2B", 1, packed("s1", "on", 26)));
        if (test_case == 3)
            pose_as_collect_linux(&writer);
        // Enough good ones that the last meets the quick path.
        for (uint32_t sequence = 1; sequence <= 20; sequence++)
            write_event(&writer, (struct test_event){2, sequence, 7, .payload = packed("1", 1)});
        write_event(&writer, (struct test_event){2, 21, 7,
                                                 .payload = packed(test_case >= 2 ? "2" : "1",
                                                                   test_case == 1 ? 2 : 0)});
        expect_violation(&writer, NETTRACE_PAYLOAD, words[test_case]);
    }
}

Test(format_rules, an_event_with_no_version_gets_the_one_that_fits)
{
    struct test_writer writer = begin(true);
    write_block(&writer, METADATA_BLOCK,
                packed("2B", 0, packed("1s 1s 22", 2, RUNTIME, 9, "", 0, 0)));
    write_event(&writer, (struct test_event){2, 1, 7, .payload = packed("442", 1, 5, 0)});
    write_event(&writer, (struct test_event){2, 2, 7, .payload = packed("2", 1)});
    write_event(&writer, (struct test_event){2, 3, 7, .payload = packed("4428", 1, 6, 0, U64(0))});
    write_event(&writer, (struct test_event){2, 4, 7, .payload = packed("4", 1)});
    write_end(&writer);
    struct test_trace trace;
    test_load(&trace, &writer.bytes);
    const struct nettrace_event *events = trace.events.items;
    cr_assert(events[0].type->version == 1 && events[1].type->version == 0);
    cr_assert_str_eq(test_fields(&events[0]), "{Reason=SuspendForGC, Count=5, ClrInstanceID=0}");
    cr_assert_str_eq(test_fields(&events[1]), "{Reason=SuspendForGC}");
    assert_holds(test_fields(&events[2]), "Count=6");
    cr_assert_eq(trace.summary->violations[NETTRACE_PAYLOAD].count, 1);
    cr_assert_eq(trace.summary->violations[NETTRACE_PAYLOAD].examples[0].offset, events[3].offset);
    test_trace_free(&trace);
}

Test(format_rules, threads_fields_and_labels_can_be_told_apart)
{
    struct test_writer writer = begin(true);
    write_block(&writer, THREAD_BLOCK, packed("B", packed("1", 8)));
    write_metadata(
        &writer, 2, "Sample", 1, "Twins", 0,
        packed("2BBB", 3, packed("s1", "x", 6), packed("s1", "x#2", 6), packed("s1", "x", 6)));
    write_block(&writer, LABEL_BLOCK, packed("44 1ss 1ss", 1, 1, 5, "k", "a", 0x85, "k", "b"));
    suspend(&writer, 1, 10, 0);
    write_event(&writer,
                (struct test_event){2, 1, 8, 0, 0, 20, 1, .payload = packed("111", 1, 2, 3)});
    write_end(&writer);
    struct test_trace trace;
    test_load(&trace, &writer.bytes);
    struct nettrace_printer printer = {.header = &trace.summary->header};
    for (size_t i = 0; i < trace.events.count; i++)
        nettrace_print_json(&printer, &trace.events.items[i]);
    assert_holds(text_string(&printer.output), "\"thread\":10000000007,");
    assert_holds(text_string(&printer.output), "\"thread\":10000000008,");
    assert_holds(text_string(&printer.output),
                 "{\"x\":1,\"x#2\":2,\"x#3\":3},\"labels\":{\"k\":\"a\",\"k#2\":\"b\"}");
    nettrace_printer_free(&printer);
    test_trace_free(&trace);
}
