#include "nettrace/test_writer.h"
#include "trace/test_readings.h"

enum {
    THREADS = 4,
    TYPES = 5,
    STACKS = 3,
    LABEL_LISTS = 2,
};

// A trace breaks rules of one kind, so that no other makes the reader look at a block more closely.
enum flaw {
    TIME_GOES_BACK,
    THREAD_GOES_BACK,
    SORTED_TOO_SOON,
    SEQUENCE_GOES_BACK,
    THREAD_RESTARTS,
    STACK_IS_MISSING,
    PAYLOAD_IS_LONGER,
    PAYLOAD_IS_SWAPPED,
    TYPE_IS_MISSING,
    TYPE_IS_REDEFINED,
    THREAD_IS_MISSING,
    LABELS_ARE_MISSING,
    LABELS_OVERRIDE,
    TURNS_COLLECT_LINUX,
    BYTES_CHANGE,
    BYTES_END,
    FLAW_COUNT,
};

struct generator {
    uint64_t random;
    enum flaw flaw; // FLAW_COUNT or more for none
    struct test_writer writer;
    uint64_t now;
    uint32_t sequences[THREADS + 1];
    uint32_t first_stack;
};

uint32_t random_below(uint64_t *state, uint32_t limit)
{
    uint64_t mixed = *state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    return (uint32_t)((mixed ^ mixed >> 27) * 0x94d049bb133111eb >> 32) % limit;
}

static uint32_t below(struct generator *generator, uint32_t limit)
{
    return random_below(&generator->random, limit);
}

static bool strikes(struct generator *generator, enum flaw flaw, uint32_t one_in)
{
    return generator->flaw == flaw && below(generator, one_in) == 0;
}

static void declare_one_field(struct test_writer *writer, int id, const char *name, int code)
{
    write_metadata(writer, id, "Sample", id, name, 0,
                   writer->is_v6 ? packed("2B", 1, packed("s1", "value", code))
                                 : packed("4 4w", 1, code, "value"));
}

static void declare_types(struct test_writer *writer)
{
    const char *none = writer->is_v6 ? "2" : "4";
    declare_one_field(writer, 1, "Number", 9);
    declare_one_field(writer, 2, "Text", 18);
    write_metadata(writer, 3, "Sample", 3, "Undescribed", 0, packed(none, 0));
    write_metadata(writer, 4, "Microsoft-Windows-DotNETRuntime", 9, "", 1, packed(none, 0));
    write_metadata(writer, 5, "Microsoft-Windows-DotNETRuntime", 19, "", 0, packed(none, 0));
    for (uint64_t i = 1; writer->is_v6 && i <= THREADS; i++)
        write_block(writer, THREAD_BLOCK, packed("B", packed("v 1v", i, 3, 100 + i)));
}

static struct text make_payload(struct generator *generator, uint32_t type)
{
    struct text payload = {0};
    uint32_t count = below(generator, 3);
    if (type == 1)
        pack(&payload, "4", below(generator, 1000));
    else if (type == 2)
        pack(&payload, "w", &"some ##[text] to print"[below(generator, 20)]);
    else if (type == 4)
        pack(&payload, "442", strikes(generator, PAYLOAD_IS_SWAPPED, 4) ? 1 << 24 : 1, 5, 0);
    else if (type == 5)
        pack(&payload, "442", 0, count, 0);
    for (uint32_t i = 0; (type == 3 || type == 5) && i < count; i++)
        pack(&payload, "84", U64(0x5000), 0);
    if (strikes(generator, PAYLOAD_IS_LONGER, 40) || strikes(generator, TURNS_COLLECT_LINUX, 40))
        pack(&payload, "1", 7);
    return payload;
}

static void add_event(struct generator *generator, uint32_t thread, uint64_t *time, bool is_sorted)
{
    uint32_t *sequence = &generator->sequences[thread];
    *sequence += below(generator, 20) == 0 ? 1 + below(generator, 300) : 1;
    *sequence -= strikes(generator, SEQUENCE_GOES_BACK, 60) ? 2 : 0;
    *sequence = strikes(generator, THREAD_RESTARTS, 60) ? 1 : *sequence;
    *time += below(generator, 200);
    uint32_t type = 1 + below(generator, TYPES);
    struct test_event event = {type, *sequence, .capture_thread = thread};
    event.thread = below(generator, 4) ? thread : 1 + below(generator, THREADS);
    event.stack_id = below(generator, 4) ? generator->first_stack + below(generator, STACKS) : 0;
    event.timestamp = *time - (strikes(generator, TIME_GOES_BACK, 40) ? below(generator, 3000) : 0);
    event.activity = (uint8_t)below(generator, LABEL_LISTS + 1);
    event.is_sorted = is_sorted || strikes(generator, SORTED_TOO_SOON, 30);
    event.payload = make_payload(generator, type);
    if (strikes(generator, STACK_IS_MISSING, 60))
        event.stack_id = generator->first_stack + (below(generator, 2) ? STACKS : UINT32_MAX);
    event.metadata_id += strikes(generator, TYPE_IS_MISSING, 200) ? TYPES : 0;
    event.thread += strikes(generator, THREAD_IS_MISSING, 200) ? THREADS : 0;
    event.activity += strikes(generator, LABELS_ARE_MISSING, 200) ? LABEL_LISTS + 1 : 0;
    write_event(&generator->writer, event);
}

// Each thread writes its events of one stretch of time, and a block may end after any of them.
static void add_stretch(struct generator *generator)
{
    uint64_t start = generator->now;
    for (uint32_t thread = 1; thread <= THREADS; thread++) {
        uint64_t time = start - (strikes(generator, THREAD_GOES_BACK, 12) ? 600 : 0);
        if (thread == 1)
            start += 200;
        bool is_oldest = thread == 1 && generator->flaw != THREAD_GOES_BACK;
        for (uint32_t i = 0, count = below(generator, 5); i < count; i++) {
            add_event(generator, thread, &time, is_oldest && i == 0);
            if (below(generator, 12) == 0)
                end_event_block(&generator->writer);
        }
        generator->now = time > generator->now ? time : generator->now;
    }
}

static void add_interval(struct generator *generator)
{
    struct test_writer *writer = &generator->writer;
    struct text stacks = packed("44", generator->first_stack, STACKS);
    for (int i = 0; i < STACKS; i++)
        pack(&stacks, "488", 16, U64(below(generator, 4)), U64(0x9000));
    write_block(writer, STACK_BLOCK, stacks);
    if (writer->is_v6)
        write_block(writer, LABEL_BLOCK,
                    strikes(generator, LABELS_OVERRIDE, 2)
                        ? packed("44 11 11", 1, LABEL_LISTS, 0x80 | 9, 2, 0x80 | 7, 1)
                        : packed("44 1ss 18", 1, LABEL_LISTS, 0x80 | 5, "key", "value", 0x80 | 4,
                                 U64(below(generator, 9))));
    for (uint32_t left = 1 + below(generator, 8); left > 0; left--)
        add_stretch(generator);
    if (writer->rows.length > 0)
        end_event_block(writer);
    write_block(writer, SEQUENCE_POINT, packed(writer->is_v6 ? "844" : "84", generator->now, 0, 0));
    generator->first_stack += below(generator, 2) ? STACKS : 0;
    if (strikes(generator, TYPE_IS_REDEFINED, 4))
        declare_one_field(writer, 1, "Wider", 11);
    if (strikes(generator, TURNS_COLLECT_LINUX, 4))
        write_metadata(writer, 9, "Universal.System", 1, "Late", 0,
                       packed(writer->is_v6 ? "2" : "4", 0));
}

struct text random_trace(uint64_t seed)
{
    struct generator generator = {seed, (enum flaw)(seed % (FLAW_COUNT + 6)), .now = 5000,
                                  .first_stack = 1};
    generator.writer.is_v6 = below(&generator, 2);
    generator.writer.plain_headers = below(&generator, 12) == 0;
    write_header(&generator.writer, 8);
    declare_types(&generator.writer);
    for (int i = 0; i < 8; i++)
        add_interval(&generator);
    write_end(&generator.writer);
    struct text trace = generator.writer.bytes;
    for (int i = 0; generator.flaw == BYTES_CHANGE && i < 2; i++)
        trace.bytes[below(&generator, (uint32_t)trace.length)] ^= (char)(1 << below(&generator, 8));
    if (generator.flaw == BYTES_END)
        text_truncate(&trace, below(&generator, (uint32_t)trace.length));
    return trace;
}
