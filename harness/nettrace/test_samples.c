// Two small traces that between them use every part of the formats.
#include "nettrace/test_writer.h"

#define RUNTIME "Microsoft-Windows-DotNETRuntime"

static struct text v2_field(struct text content)
{
    return packed("4b", (int)content.length + 4, content);
}

static void write_v4_metadata(struct test_writer *writer)
{
    write_metadata(writer, 1, RUNTIME, 9, "", 1, packed("4", 0));
    write_metadata(writer, 2, "Microsoft-DotNETCore-SampleProfiler", 0, "", 0, packed("4", 0));
    write_metadata(writer, 3, RUNTIME "Rundown", 144, "", 1, packed("4", 0));
    write_metadata(writer, 4, "Sample", 1, "Scalars", 0,
                   packed("4 4w 4w 4w 4w 4w 4w 4w 4 4 4w 4w w", 8, 3, "flag", 4, "letter", 5,
                          "small", 12, "large", 13, "single", 16, "time", 17, "guid", 1, 2, 9, "x",
                          18, "label", "point"));
    struct text point =
        packed("4 bb", 2, v2_field(packed("w4", "x", 7)), v2_field(packed("w4", "label", 18)));
    struct text fields = packed("4 bb", 2, v2_field(packed("w44", "numbers", 19, 14)),
                                v2_field(packed("w44b", "points", 19, 1, point)));
    write_metadata(writer, 5, "Sample", 2, "Arrays", 0,
                   packed("4 411 41b", 0, 1, 1, 11, (int)fields.length, 2, fields));
    writer->keywords = 0x100000;
    writer->is_verbose = true;
    write_metadata(writer, 6, RUNTIME, 19, "", 0, packed("4", 0));
}

struct text sample_v4(int pointer_size, bool plain_headers)
{
    struct test_writer writer = {.plain_headers = plain_headers};
    write_header(&writer, pointer_size);
    write_v4_metadata(&writer);
    struct text stack =
        pointer_size == 4 ? packed("44", 0x1010, 0x9000) : packed("88", U64(0x1010), U64(0x9000));
    write_block(&writer, STACK_BLOCK, packed("44 4 4b", 1, 2, 0, 2 * pointer_size, stack));
    struct text scalars =
        packed("4 2 1 8 4 8 88 4w", 1, 0x3a9, -5, UINT64_MAX, 0x3fc00000, U64(126256467060000000),
               U64(0x0708050601020304), U64(0x100f0e0d0c0b0a09), -7, "a\x1b\"\xf0\x9f\x98\x80");
    struct text edges = packed("442 4", 0, 1, 0, 0x5000);
    pack(&edges, pointer_size == 4 ? "4" : "44", 0, 0);
    struct test_event events[] = {
        {1, 1, 10, 0, 1, 2000, .is_sorted = true, .payload = packed("442", 1, 5, 0)},
        {4, 2, 10, 0, 1, 4000, 0xaa, 0xbb, .payload = scalars},
        {5, 5, 10, 0, 0, 5000, 0xaa,
         .payload = packed("2 8 2 2w 2w", 1, U64(0xc002000000000000), 2, 1, "p", -2, "")},
        {2, 1, 10, 20, 2, 3000, .is_sorted = true, .payload = packed("4", 2)},
        {2, 2, 10, 20, 2, 4000, .payload = packed("4", 1)},
        {6, 3, 20, 0, 0, 6000, .payload = edges},
    };
    for (size_t i = 0; i < COUNT_OF(events); i++)
        write_event(&writer, events[i]);
    end_event_block(&writer);
    write_block(&writer, SEQUENCE_POINT, packed("84 84 84", U64(7000), 2, U64(10), 5, U64(20), 6));
    struct text method = packed("888 444 www 2", U64(0x100), U64(0x200), U64(0x1000), 0x20, 1, 9,
                                "Space.Type", "Spin", "void ()", 0);
    write_event(&writer,
                (struct test_event){3, 6, 10, 0, 0, 8000, .is_sorted = true, .payload = method});
    write_end(&writer);
    return writer.bytes;
}

static void write_v6_metadata(struct test_writer *writer)
{
    write_metadata(writer, 1, RUNTIME, 9, "", 0, packed("2", 0));
    write_metadata(writer, 2, "Sample", 1, "New", 0,
                   packed("2 BBBBB BB", 7, packed("s1", "signed", 20), packed("s1", "unsigned", 21),
                          packed("s1", "flag", 26), packed("s112", "pair", 22, 7, 2),
                          packed("s11", "name", 19, 23), packed("s11", "near", 24, 8),
                          packed("s11", "far", 25, 6)));
    write_metadata(writer, 3, "Universal.System", 4, "ProcessSymbol", 0,
                   packed("2 BBBBB", 5, packed("s1", "Id", 21), packed("s1", "MappingId", 21),
                          packed("s1", "StartAddress", 21), packed("s1", "EndAddress", 21),
                          packed("s1", "Name", 23)));
}

struct text sample_v6(bool plain_headers)
{
    struct test_writer writer = {.is_v6 = true, .plain_headers = plain_headers};
    write_header(&writer, 8);
    write_v6_metadata(&writer);
    write_block(&writer, 99, packed("r", "from a later minor version"));
    write_block(&writer, THREAD_BLOCK,
                packed("BB", packed("v 1s 1v 1v", U64(1), 1, "main", 2, U64(77), 3, U64(10)),
                       packed("v 1v 1v", U64(2), 2, U64(78), 3, U64(20))));
    write_block(&writer, STACK_BLOCK, packed("44 48", 1, 1, 8, U64(0x1010)));
    write_block(&writer, LABEL_BLOCK,
                packed("44 11 188 188 18 1ss 1sv", 1, 2, 0x80 | 10, 1, 1, U64(1), U64(2), 3, U64(3),
                       U64(4), 4, U64(5), 5, "key", "value", 0x80 | 6, "number", U64(3)));
    struct text fields = packed("vv 1 22 2r 22 22 22 1", U64(599), U64(300), 1, -1, 2, 2, "hi", 4,
                                4, 25, 1, 7, 8, 9);
    struct test_event events[] = {
        {1, 1, 1, 0, 0, 2000, 1, .is_sorted = true, .payload = packed("442", 1, 5, 0)},
        {2, 2, 1, 0, 1, 3000, 2, .payload = fields},
        {3, 3, 1, 0, 0, 3500,
         .payload = packed("vvvv 2r", U64(1), U64(1), U64(0x1000), U64(0x1100), 4, "main")},
        {1, 1, 2, 0, 1, 4000, .is_sorted = true, .payload = packed("2", 2)},
    };
    for (size_t i = 0; i < COUNT_OF(events); i++)
        write_event(&writer, events[i]);
    end_event_block(&writer);
    write_block(&writer, REMOVAL_BLOCK, packed("vv", U64(2), U64(3)));
    write_block(&writer, SEQUENCE_POINT, packed("844 vv", U64(5000), 3, 1, U64(1), U64(3)));
    write_metadata(&writer, 1, "Sample", 2, "Again", 0, packed("2", 0));
    write_block(&writer, THREAD_BLOCK,
                packed("B", packed("v 1v 1v", U64(5), 2, U64(77), 3, U64(10))));
    write_event(&writer, (struct test_event){1, 1, 5, 0, 0, 6000, .is_sorted = true});
    write_end(&writer);
    return writer.bytes;
}
