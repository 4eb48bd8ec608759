#include "base/file.h"
#include "base/home.h"
#include "trace/order.h"
#include "trace/print.h"
#include "trace/test_trace.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>

TestSuite(reader, .timeout = 120);

static void assert_clean(const struct nettrace_summary *summary)
{
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        cr_assert_eq(summary->violations[i].count, 0, "%s",
                     summary->violations[i].examples[0].message);
    cr_assert(summary->has_end_marker);
}

static void assert_v4_sample(const struct test_trace *trace)
{
    static const char *const fields[] = {
        "{Reason=SuspendForGC, Count=5, ClrInstanceID=0}",
        "{Type=Managed}",
        ("{flag=true, letter=\"\xce\xa9\", small=-5, large=18446744073709551615, single=1.5, "
         "time=\"2001-02-03T04:05:06.0000000Z\", guid=01020304-0506-0708-090a-0b0c0d0e0f10, "
         "point={x=-7, label=\"a\\x1b\\\"\xf0\x9f\x98\x80\"}}"),
        "{Type=External}",
        "{numbers=[-2.25], points=[{x=1, label=\"p\"}, {x=-2, label=\"\"}]}",
        "{Index=0, Count=1, ClrInstanceID=0, Values=[{Value=0x5000, ReferencingFieldID=0}]}",
    };
    const struct nettrace_event *events = trace->events.items;
    assert_clean(trace->summary);
    cr_assert_eq(trace->events.count, 7);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        cr_assert_str_eq(test_fields(&events[i]), fields[i]);
    assert_holds(test_fields(&events[6]), "MethodFlags=Dynamic|Jitted");
    cr_assert(events[1].thread == 10 && events[1].capture_thread == 20 && events[1].is_sorted);
    cr_assert(events[2].activity.bytes[0] == 0xaa && events[2].related_activity.bytes[15] == 0xbb);
    cr_assert(nettrace_guid_is_zero(&events[4].related_activity) && events[4].type->opcode == 11);
    cr_assert(events[0].stack_depth == 0 && events[1].stack_depth == 2);
    cr_assert_str_eq(nettrace_methods_find(&trace->methods, events[1].stack[0]), "Space.Type.Spin");
    cr_assert_null(nettrace_methods_find(&trace->methods, 0x1020));
    cr_assert_null(nettrace_methods_find(&trace->methods, 0xfff));
    cr_assert_eq(trace->summary->threads.items[0].lost, 2);
    cr_assert_eq(trace->summary->threads.items[1].lost, 3);
    cr_assert_eq(trace->summary->lost, 5);
    cr_assert_eq(trace->summary->header.sampling_interval_ns, 2000000);
    cr_assert_float_eq(nettrace_milliseconds(&trace->summary->header, events[0].timestamp), 1,
                       1e-9);
}

Test(reader, reads_format_4_with_either_header_and_pointer)
{
    for (int test_case = 0; test_case < 4; test_case++) {
        struct text bytes = sample_v4(test_case & 1 ? 4 : 8, test_case & 2);
        struct test_trace trace;
        test_load(&trace, &bytes);
        assert_v4_sample(&trace);
        test_trace_free(&trace);
    }
}

Test(reader, reads_format_6_with_either_header)
{
    for (int plain = 0; plain < 2; plain++) {
        struct text bytes = sample_v6(plain);
        struct test_trace trace;
        test_load(&trace, &bytes);
        const struct nettrace_event *events = trace.events.items;
        assert_clean(trace.summary);
        cr_assert_eq(trace.events.count, 5);
        cr_assert_str_eq(test_fields(&events[0]),
                         "{Reason=SuspendForGC, Count=5, ClrInstanceID=0}");
        cr_assert_str_eq(test_fields(&events[1]),
                         "{signed=-300, unsigned=300, flag=true, "
                         "pair=[-1, 2], name=\"hi\", near=[7, 8], far=[9]}");
        cr_assert_str_eq(test_fields(&events[3]), "{Reason=SuspendForAppDomainShutdown}");
        cr_assert(events[1].activity.bytes[8] == 2 && events[1].label_count == 4);
        cr_assert_str_eq(events[1].labels[0].value, "03000000000000000400000000000000");
        cr_assert_str_eq(events[1].labels[3].value, "-2");
        cr_assert(events[3].thread == 20 && events[3].process == 78 && events[3].label_count == 0);
        cr_assert_str_eq(nettrace_methods_find_in(&trace.methods, 77, 0x1010), "main");
        cr_assert_null(nettrace_methods_find_in(&trace.methods, 78, 0x1010));
        cr_assert_str_eq(events[4].type->name, "Again");
        cr_assert(trace.summary->lost == 2 && trace.summary->threads.count == 2);
        test_trace_free(&trace);
    }
}

// RECORD_TRACES=1 writes the files afresh.
Test(reader, the_fixtures_are_the_samples)
{
    static const char *const names[] = {"format-4", "format-4-plain-32-bit", "format-6"};
    struct text samples[] = {sample_v4(8, false), sample_v4(4, true), sample_v6(false)};
    struct home home;
    struct error error;
    cr_assert(home_find(&home, &error));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct text path = {0};
        struct text stored = {0};
        text_format(&path, "%s/fixtures/traces/%s.nettrace", home.data, names[i]);
        if (getenv("RECORD_TRACES"))
            cr_assert(
                file_write_atomically(path.bytes, samples[i].bytes, samples[i].length, &error));
        cr_assert(file_read(path.bytes, 1 << 20, &stored, &error), "%s", error.message);
        cr_assert_eq(stored.length, samples[i].length);
        cr_assert_arr_eq(stored.bytes, samples[i].bytes, stored.length);
        text_free(&path);
        text_free(&stored);
        text_free(&samples[i]);
    }
}

static uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(*state >> 33);
}

// Gives the bytes in pieces of random size, and often says that there are none yet.
struct chunked_source {
    struct nettrace_bytes bytes;
    uint64_t random;
    uint32_t largest;
};

static ssize_t read_trickle(void *context, void *buffer, size_t size)
{
    struct chunked_source *chunked_source = context;
    if (next_random(&chunked_source->random) % 3 == 0) {
        errno = EAGAIN;
        return -1;
    }
    size_t piece = 1 + next_random(&chunked_source->random) % chunked_source->largest;
    return nettrace_source_of_bytes(&chunked_source->bytes)
        .read(&chunked_source->bytes, buffer, piece < size ? piece : size);
}

// Every event as JSON in the order written, and in `ending` all that the summary says.
static struct text transcribe(struct nettrace_source source, bool skips, struct text *ending)
{
    struct nettrace_reader *reader = nettrace_reader_create(
        source, (struct nettrace_options){.lookup = catalogue_lookup(test_catalogue())});
    const struct nettrace_summary *summary = nettrace_reader_summary(reader);
    struct nettrace_printer printer = {.header = &summary->header};
    const struct nettrace_event *event = NULL;
    enum nettrace_status status;
    do {
        status = skips ? nettrace_reader_skip(reader) : nettrace_reader_next(reader, &event);
        if (status == NETTRACE_EVENT)
            nettrace_print_json(&printer, event);
    } while (status == NETTRACE_EVENT || status == NETTRACE_WAITING);
    text_truncate(ending, 0);
    text_format(ending, "fault %d, events %d, lost %d", summary->fault, (int)summary->event_count,
                (int)summary->lost);
    for (size_t i = 0; i < NETTRACE_INVARIANT_COUNT; i++)
        text_format(ending, ", %d at %d: %s", (int)summary->violations[i].count,
                    (int)summary->violations[i].examples[0].offset,
                    summary->violations[i].examples[0].message);
    struct text lines = packed("r", text_string(&printer.output));
    nettrace_printer_free(&printer);
    nettrace_reader_free(reader);
    return lines;
}

// Threads take turns to write runs of like events, whose times overlap as a runtime's do.
static struct text random_trace(uint64_t seed, int rounds, int longest_run)
{
    struct test_writer writer = {0};
    uint32_t sequences[3] = {0};
    uint64_t round_start = 1000;
    write_header(&writer, 8);
    write_metadata(&writer, 1, "Sample", 1, "Tick", 0, packed("4 4w", 1, 9, "index"));
    for (int round = 0; round < rounds; round++, round_start += 1000000) {
        for (uint64_t thread = 0; thread < 3; thread++) {
            uint64_t time = round_start + thread;
            int count = 1 + next_random(&seed) % longest_run;
            for (int i = 0; i < count; i++, time += next_random(&seed) % 200) {
                sequences[thread] += 1 + (next_random(&seed) % 50 == 0);
                write_event(&writer,
                            (struct test_event){1, sequences[thread], thread + 1, 0, 0, time,
                                                .is_sorted = i == 0, .payload = packed("4", i)});
            }
        }
        end_event_block(&writer);
    }
    write_end(&writer);
    return writer.bytes;
}

static struct text any_sample(uint64_t seed)
{
    if (seed % 3 == 0)
        return sample_v4(seed & 4 ? 4 : 8, seed & 8);
    return seed % 3 == 1 ? sample_v6(seed & 4) : random_trace(seed, 3, 40);
}

Test(reader, neither_chunking_nor_skipping_changes_the_result_even_of_a_damaged_trace)
{
    struct text endings[2] = {0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        struct text bytes = seed == 2 ? random_trace(seed, 12, 9000) : any_sample(seed);
        uint64_t random = seed;
        for (uint64_t left = seed / 30 % 4; left > 0; left--)
            bytes.bytes[next_random(&random) % bytes.length] = (char)next_random(&random);
        struct nettrace_bytes whole = {bytes.bytes, bytes.length};
        struct chunked_source trickles[] = {{whole, seed, seed % 2 ? 3 : 700},
                                            {whole, seed + 1, 90000}};
        struct text expected = transcribe(nettrace_source_of_bytes(&whole), false, &endings[0]);
        for (int skips = 0; skips < 2; skips++) {
            struct nettrace_source source = {.read = read_trickle, .context = &trickles[skips]};
            struct text lines = transcribe(source, skips, &endings[1]);
            cr_assert(skips || strcmp(lines.bytes, expected.bytes) == 0, "seed %d", (int)seed);
            cr_assert_str_eq(endings[1].bytes, endings[0].bytes);
            text_free(&lines);
        }
        text_free(&expected);
        text_free(&bytes);
    }
    text_free(&endings[0]);
    text_free(&endings[1]);
}

Test(reader, a_trace_cut_at_any_byte_gives_every_whole_event_and_an_error)
{
    struct text samples[] = {sample_v4(8, false), sample_v4(4, true), sample_v6(false)};
    struct text ending = {0};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        struct nettrace_bytes bytes = {samples[i].bytes, samples[i].length};
        struct text whole = transcribe(nettrace_source_of_bytes(&bytes), false, &ending);
        size_t steps = 0;
        size_t last_length = 0;
        for (size_t size = 1; size < samples[i].length; size++) {
            bytes = (struct nettrace_bytes){samples[i].bytes, size};
            struct text part = transcribe(nettrace_source_of_bytes(&bytes), false, &ending);
            cr_assert(text_starts_with(whole.bytes, part.bytes) && part.length >= last_length);
            cr_assert(strstr(ending.bytes, "cut short") || strstr(ending.bytes, "no end marker"));
            assert_holds(ending.bytes, "fault 1");
            steps += part.length > last_length;
            last_length = part.length;
            text_free(&part);
        }
        // Events appear one at a time, not a block at a time.
        cr_assert_eq(steps, i < 2 ? 7 : 5);
        text_free(&whole);
        text_free(&samples[i]);
    }
    text_free(&ending);
}

Test(reader, follows_a_file_that_is_still_growing)
{
    struct text whole = sample_v4(8, false);
    struct nettrace_bytes bytes = {whole.bytes, 0};
    struct test_trace trace;
    test_trace_begin(&trace, nettrace_source_of_bytes(&bytes), test_catalogue());
    nettrace_reader_follow(trace.reader, true);
    for (size_t i = 0; i < whole.length; i++) {
        bytes.left++;
        test_trace_read(&trace);
        cr_assert(!trace.finished);
    }
    cr_assert_eq(trace.events.count, 7);
    nettrace_reader_follow(trace.reader, false);
    test_trace_read(&trace);
    cr_assert(trace.finished);
    assert_v4_sample(&trace);
    test_trace_free(&trace);
    text_free(&whole);
}

Test(reader, streams_in_time_order_without_holding_the_whole_trace)
{
    struct text whole = random_trace(5, 60, 700);
    struct chunked_source chunked_source = {{whole.bytes, whole.length}, 1, 5000};
    struct nettrace_order order = {
        .reader = nettrace_reader_create(
            (struct nettrace_source){.read = read_trickle, .context = &chunked_source},
            (struct nettrace_options){.skip_payload_check = true})};
    struct text copy = random_trace(5, 60, 700);
    struct test_trace sorted;
    test_load(&sorted, &copy);
    size_t count = 0;
    size_t most_held = 0;
    bool agrees = true;
    const struct nettrace_event *event = NULL;
    for (enum nettrace_status status;
         (status = nettrace_order_next(&order, &event)) < NETTRACE_END;) {
        agrees &=
            status == NETTRACE_WAITING || event->offset == sorted.events.items[count++].offset;
        most_held = order.held_size > most_held ? order.held_size : most_held;
    }
    cr_assert(agrees);
    cr_assert_eq(count, sorted.events.count);
    cr_assert_lt(most_held, count * sizeof *event / 10);
    nettrace_reader_free(order.reader);
    nettrace_order_free(&order);
    test_trace_free(&sorted);
    text_free(&whole);
}
